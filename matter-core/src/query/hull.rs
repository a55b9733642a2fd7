//! The shape of a query, and how it meets one cell.

use std::ops::Range;

use crate::base::error::{SimulationError, in_range};
use crate::base::geometry::Rect;

/// A box with rounded corners, in cells. Cell (x, y) is the square from there to (x + 1, y + 1).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hull {
    /// The middle of the hull.
    pub center: [f32; 2],
    /// Half the width and height of the box, before `radius` is added all round.
    pub half_size: [f32; 2],
    /// How far the hull reaches beyond its box.
    pub radius: f32,
}

impl Hull {
    /// An upright box.
    pub fn rect(center: [f32; 2], half_size: [f32; 2]) -> Self {
        Self { center, half_size, radius: 0.0 }
    }

    /// A circle.
    pub fn circle(center: [f32; 2], radius: f32) -> Self {
        Self { center, half_size: [0.0; 2], radius }
    }

    /// An upright capsule, whose two circles have their middles `half_length` above and below `center`.
    pub fn capsule(center: [f32; 2], half_length: f32, radius: f32) -> Self {
        Self { center, half_size: [0.0, half_length], radius }
    }

    pub(super) fn checked(&self) -> Result<Solid, SimulationError> {
        let length = |name: &'static str, value: f32| in_range(name, value, 0.0..=REACH).map(f64::from);
        let radius = length("the radius", self.radius)?;
        let half =
            [length("the half width", self.half_size[0])?, length("the half height", self.half_size[1])?];
        let least = self.half_size[0].min(self.half_size[1]) + self.radius;
        in_range("the lesser half size plus the radius", least, 1.0 / 16.0..=2.0 * REACH)?;
        Ok(Solid { center: point("the centre", self.center)?, half, radius })
    }
}

/// The greatest coordinate or length.
const REACH: f32 = 1e6;

/// The gap that a sweep leaves, which is well above what an `f32` rounds by in the largest world.
pub(super) const SKIN: f64 = 1.0 / 128.0;

pub(super) fn point(name: &'static str, [x, y]: [f32; 2]) -> Result<[f64; 2], SimulationError> {
    Ok([in_range(name, x, -REACH..=REACH)?.into(), in_range(name, y, -REACH..=REACH)?.into()])
}

/// The cells, of `count`, that the open interval from `low` to `high` overlaps.
pub(super) fn cells_between(low: f64, high: f64, count: u32) -> Range<usize> {
    (low as usize).min(count as usize)..(high.ceil() as usize).min(count as usize)
}

/// A hull whose values are in range.
#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub center: [f64; 2],
    pub half: [f64; 2],
    pub radius: f64,
}

/// Where a moving shape first touches a cell.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The share of its travel.
    pub share: f64,
    pub normal: [f64; 2],
    /// Corner met corner, so a flat side that is touched at the same moment has the better normal.
    pub is_tie: bool,
}

impl Solid {
    pub fn reach(&self, axis: usize) -> f64 {
        self.half[axis] + self.radius
    }

    pub fn bottom(&self) -> f64 {
        self.center[1] - self.reach(1)
    }

    /// A rectangle of cells that holds it.
    pub fn bounds(&self) -> Rect {
        Rect::around(
            [-1.0, 1.0]
                .map(|side| [0, 1].map(|axis| (self.center[axis] + side * self.reach(axis)).floor() as i32)),
        )
    }

    pub fn moved(&self, heading: [f64; 2], distance: f64) -> Self {
        Self { center: [0, 1].map(|axis| self.center[axis] + heading[axis] * distance), ..*self }
    }

    /// The shape with a margin all round, which may be negative.
    pub fn grown(&self, margin: f64) -> Self {
        let radius = self.radius + margin;
        Self { half: self.half.map(|half| half + radius.min(0.0)), radius: radius.max(0.0), ..*self }
    }

    pub fn rows(&self, height: u32) -> Range<usize> {
        cells_between(self.center[1] - self.reach(1), self.center[1] + self.reach(1), height)
    }

    /// The cells that it overlaps in one of its rows.
    pub fn columns(&self, y: usize, width: u32) -> Range<usize> {
        let reach = self.reach_in_row(y as f64);
        cells_between(self.center[0] - reach, self.center[0] + reach, width)
    }

    /// Whether a cell is in its [rows](Self::rows) and [columns](Self::columns). It neither rounds nor branches.
    pub fn covers(&self, cell: [i32; 2]) -> bool {
        let cell = cell.map(f64::from);
        let is_within = |axis: usize, reach: f64| {
            (self.center[axis] - reach < cell[axis] + 1.0) & (cell[axis] < self.center[axis] + reach)
        };
        is_within(0, self.reach_in_row(cell[1])) & is_within(1, self.reach(1))
    }

    fn reach_in_row(&self, y: f64) -> f64 {
        let gap = ((y + 0.5 - self.center[1]).abs() - 0.5 - self.half[1]).max(0.0);
        self.half[0] + (self.radius * self.radius - gap * gap).max(0.0).sqrt()
    }

    /// The test takes the centre as a point, and the cell as grown by the hull.
    pub fn meet(&self, cell: [usize; 2], travel: [f64; 2]) -> Option<Contact> {
        let start = [0, 1].map(|axis| self.center[axis] - cell[axis] as f64 - 0.5);
        let half = self.half.map(|half| half + 0.5);
        let beyond = [0, 1].map(|axis| start[axis].abs() - half[axis]);
        let outside = beyond.map(|beyond| beyond.max(0.0));
        let distance = dot(outside, outside).sqrt();
        let depth = self.radius - distance - beyond[0].max(beyond[1]).min(0.0);
        if depth > 0.0 {
            // Rounding may have left it a little way in. From there it may move along or out.
            let side = usize::from(beyond[1] >= beyond[0]);
            let away = [0, 1]
                .map(|axis| if distance > 0.0 { outside[axis] / distance } else { f64::from(axis == side) });
            let normal = [0, 1].map(|axis| away[axis].copysign(start[axis]));
            return (depth <= SKIN && dot(normal, travel) < 0.0).then_some(Contact {
                share: 0.0,
                normal,
                is_tie: false,
            });
        }
        let contact = enter_box(start, travel, half.map(|half| half + self.radius))?;
        let entry = [0, 1].map(|axis| start[axis] + travel[axis] * contact.share.max(0.0));
        if self.radius == 0.0 || entry[0].abs() <= half[0] || entry[1].abs() <= half[1] {
            return Some(Contact { share: contact.share.max(0.0), ..contact });
        }
        let from_corner = [0, 1].map(|axis| start[axis] - half[axis].copysign(entry[axis]));
        let (speed, closing) = (dot(travel, travel), -dot(from_corner, travel));
        let root = closing * closing - speed * (dot(from_corner, from_corner) - self.radius * self.radius);
        let share = ((closing - root.sqrt()) / speed).max(0.0);
        let normal = [0, 1].map(|axis| (from_corner[axis] + travel[axis] * share) / self.radius);
        (root > 0.0 && closing > 0.0).then_some(Contact { share, normal, is_tie: false })
    }
}

pub(super) fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// The shares of `travel` between which `start` is within `half` of 0. They are infinite if it does not move.
pub(super) fn slab(start: f64, travel: f64, half: f64) -> [f64; 2] {
    if travel == 0.0 {
        let entry = if start.abs() < half { f64::NEG_INFINITY } else { f64::INFINITY };
        return [entry, -entry];
    }
    [-half, half].map(|side| (side * travel.signum() - start) / travel)
}

/// Where a point enters an open box round the origin. The share is below 0 if it starts inside.
fn enter_box(start: [f64; 2], travel: [f64; 2], half: [f64; 2]) -> Option<Contact> {
    let [across, up] = [0, 1].map(|axis| slab(start[axis], travel[axis], half[axis]));
    let (share, exit) = (across[0].max(up[0]), across[1].min(up[1]));
    let normal = if up[0] >= across[0] { [0.0, -travel[1].signum()] } else { [-travel[0].signum(), 0.0] };
    (share < exit && exit > 0.0).then_some(Contact { share, normal, is_tie: up[0] == across[0] })
}
