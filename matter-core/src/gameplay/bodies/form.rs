//! The shape of a body, and the cells that it covers: those whose middles lie in it.

use std::sync::Arc;

use super::lifted::{Cargo, Lifted};
use super::pose::{PoseRecord, coarse_point, fine_point};
use crate::base::bitmap::Bitmap;
use crate::base::error::{SimulationError, in_range};
use crate::base::geometry::{FINE, Place, Rect, Size};
use crate::base::id_map::{Digest, digest_words, word_of};

/// A shape that blocks and displaces cells. Lengths are in cells, and it covers the cells whose middles lie in it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Body {
    /// None for a capsule.
    corners: Option<Vec<[f32; 2]>>,
    half_length: f32,
    radius: f32,
    pub(crate) layers: u32,
}

impl Body {
    /// The greatest coordinate, half length or radius.
    pub const REACH: f32 = 256.0;
    /// The most corners of a polygon.
    pub const MAX_CORNERS: usize = 64;

    /// The longest move in one tick, in cells along either axis, that is swept. A longer one is a teleport.
    pub const MAX_SWEEP: u32 = 1024;

    /// A box round its origin.
    pub fn rect([x, y]: [f32; 2]) -> Self {
        Self::polygon(&[[-x, -y], [x, -y], [x, y], [-x, y]])
    }

    /// A circle round its origin.
    pub fn circle(radius: f32) -> Self {
        Self::capsule(0.0, radius)
    }

    /// A capsule, whose two circles have their middles `half_length` above and below its origin.
    pub fn capsule(half_length: f32, radius: f32) -> Self {
        Self { corners: None, half_length, radius, layers: 1 }
    }

    /// A polygon, in either order. It need not be convex.
    pub fn polygon(corners: &[[f32; 2]]) -> Self {
        Self { corners: Some(corners.to_vec()), ..Self::circle(0.0) }
    }

    /// The layers that it is on, one bit each; by default the first. It acts on the substances whose
    /// `displacement_mask` has one of them.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    pub(crate) fn outline(&self) -> Result<Outline, SimulationError> {
        if let Some(corners) = &self.corners {
            in_range("the number of corners", corners.len(), 3..=Self::MAX_CORNERS)?;
            let corners =
                corners.iter().map(|&corner| fine_point("a corner's coordinate", corner, Self::REACH));
            return corners.collect::<Result<_, _>>().map(Outline::Polygon);
        }
        let half_length = in_range("the half length", self.half_length, 0.0..=Self::REACH)?;
        let radius = in_range("the radius", self.radius, 0.5..=Self::REACH)?;
        fine_point("a length", [half_length, radius], Self::REACH).map(Outline::Capsule)
    }
}

/// A body's shape, in parts of [`FINE`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outline {
    Polygon(Arc<[Place]>),
    /// The capsule's half length and radius.
    Capsule([i32; 2]),
}

impl Outline {
    pub fn check(&self) -> Result<(), SimulationError> {
        let body = match self {
            Self::Polygon(corners) => {
                Body::polygon(&corners.iter().copied().map(coarse_point).collect::<Vec<_>>())
            }
            Self::Capsule(lengths) => Body::capsule(coarse_point(*lengths)[0], coarse_point(*lengths)[1]),
        };
        body.outline().map(drop)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Outline(Outline),
    Lifted(Arc<Lifted>),
}

impl Digest for Form {
    fn digest(&self) -> u64 {
        match self {
            Self::Outline(Outline::Polygon(corners)) => digest_words(corners.iter().copied().map(word_of)),
            Self::Outline(Outline::Capsule(lengths)) => !word_of(*lengths),
            Self::Lifted(lifted) => lifted.digest,
        }
    }
}

impl Form {
    pub fn lifted(&self) -> Option<&Lifted> {
        if let Self::Lifted(lifted) = self { Some(lifted) } else { None }
    }

    /// Whether both cover the same cells.
    pub fn covers_as(&self, other: &Self) -> bool {
        self.lifted()
            .zip(other.lifted())
            .map_or_else(|| self == other, |(own, other)| own.shape == other.shape)
    }

    pub fn cargo(&self) -> &[Cargo] {
        self.lifted().map_or(&[], |lifted| &lifted.cells)
    }

    pub fn check(&self) -> Result<(), SimulationError> {
        for &(offset, _) in self.cargo() {
            fine_point("a lifted cell's coordinate", offset.map(f32::from), Body::REACH)?;
        }
        if let Self::Outline(outline) = self { outline.check() } else { Ok(()) }
    }

    /// A rectangle round its origin that holds it, before any turn.
    pub fn extent(&self) -> Rect {
        match *self {
            Self::Outline(Outline::Polygon(ref corners)) => covered(corners, 0),
            Self::Outline(Outline::Capsule([half, radius])) => covered(&[[0, -half], [0, half]], radius),
            Self::Lifted(ref lifted) => lifted.extent,
        }
    }

    /// Replaces `cells` with those that it covers at `pose`.
    pub fn draw(&self, pose: PoseRecord, size: Size, cells: &mut Bitmap) {
        match *self {
            Self::Outline(Outline::Polygon(ref corners)) => {
                let mut placed = [[0; 2]; Body::MAX_CORNERS];
                let (placed, place) = (&mut placed[..corners.len()], pose.placing());
                placed.iter_mut().zip(corners.iter()).for_each(|(placed, &corner)| *placed = place(corner));
                cells.reset(size, covered(placed, 0));
                add_polygon(cells, placed);
            }
            Self::Outline(Outline::Capsule([half, radius])) => {
                let place = pose.placing();
                let ends = [[0, -half], [0, half]].map(&place);
                let trunk = [[-radius, -half], [radius, -half], [radius, half], [-radius, half]].map(&place);
                cells.reset(size, covered(&ends, radius));
                add_polygon(cells, &trunk[..if half > 0 { 4 } else { 0 }]);
                ends[..1 + usize::from(half > 0)].iter().for_each(|&end| add_circle(cells, end, radius));
            }
            Self::Lifted(ref lifted) => {
                let place = pose.shearing();
                let places = lifted.cells.iter().map(|&(offset, _)| place(offset));
                cells.reset(size, Rect::around(places.clone()));
                places.for_each(|[x, y]| cells.add(x..x + 1, y));
            }
        }
    }
}

/// The first cell whose middle is not before a fine coordinate.
fn first_cell(fine: i32) -> i32 {
    (fine + FINE / 2 - 1).div_euclid(FINE)
}

fn middle(cell: i64) -> i64 {
    cell * i64::from(FINE) + i64::from(FINE / 2)
}

fn covered(points: &[Place], margin: i32) -> Rect {
    Rect::around(points.iter().flat_map(|point| {
        [point.map(|at| first_cell(at - margin)), point.map(|at| first_cell(at + margin) - 1)]
    }))
}

/// Each edge flips the cells to its right.
fn add_polygon(cells: &mut Bitmap, corners: &[Place]) {
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [low, high] = if from[1] < to[1] { [from, to] } else { [to, from] };
        let [across, up] = [0, 1].map(|axis| i64::from(high[axis] - low[axis]));
        for y in first_cell(low[1])..first_cell(high[1]) {
            let x = low[0] + ((middle(y.into()) - i64::from(low[1])) * across / up) as i32;
            cells.change(first_cell(x)..i32::MAX, y, |word, lanes| word ^ lanes);
        }
    }
}

fn add_circle(cells: &mut Bitmap, [x, y]: Place, radius: i32) {
    for row in first_cell(y - radius)..first_cell(y + radius) {
        let half = (i64::from(radius).pow(2) - (middle(row.into()) - i64::from(y)).pow(2)).isqrt() as i32;
        cells.add(first_cell(x - half)..first_cell(x + half), row);
    }
}
