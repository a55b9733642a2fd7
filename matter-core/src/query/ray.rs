//! Follows a ray a row at a time, with one test of bits for all that it crosses in the row.

use super::hull::{Contact, slab};
use crate::base::cell_set::Mask;
use crate::base::geometry::{SIDE, Size};

/// Columns are followed in fixed point, with this many bits after the point.
const FRACTION: u32 = 32;
const ONE: f64 = (1_u64 << FRACTION) as f64;

/// The ray's cells in one row end in the column in which those of the next begin, so it cannot pass between two
/// corners. `masks` gives the cells that stop it in the chunk of a column and a band.
#[inline(always)]
pub(super) fn cast<'a>(
    size: Size,
    masks: &impl Fn(usize, usize) -> Option<&'a Mask>,
    origin: [f64; 2],
    travel: [f64; 2],
) -> Option<([usize; 2], Contact)> {
    let sides = size.0.map(f64::from);
    let mut shares = [0.0_f64, 1.0];
    for axis in 0..2 {
        if travel[axis] != 0.0 {
            let [entry, exit] = slab(origin[axis] - sides[axis] / 2.0, travel[axis], sides[axis] / 2.0);
            shares = [shares[0].max(entry), shares[1].min(exit)];
        } else if !(0.0..sides[axis]).contains(&origin[axis]) {
            return None;
        }
    }
    if shares[0] > shares[1] || shares[1] == 0.0 {
        return None;
    }
    // On a border it is in the cell that it is heading into.
    let fixed = |axis: usize, place: f64| (place * ONE) as i64 - i64::from(travel[axis] < 0.0);
    let [start, end] = shares.map(|share| {
        [0, 1].map(|axis| {
            fixed(axis, origin[axis] + travel[axis] * share).clamp(0, (sides[axis] * ONE) as i64 - 1)
        })
    });
    let (first_row, rises) = ((start[1] >> FRACTION) as usize, travel[1] > 0.0);
    let slope = travel[0] / travel[1].abs();
    let first_border = first_row as f64 + f64::from(rises);
    // It crosses a second border only if that takes less than the width of the world.
    let exit = fixed(0, (origin[0] + slope * (first_border - origin[1]).abs()).clamp(0.0, sides[0]));
    let walk = Walk { start, end, exit, step: (slope.clamp(-sides[0], sides[0]) * ONE) as i64, rises };
    let cell = if travel[0] < 0.0 { walk.first::<true>(masks) } else { walk.first::<false>(masks) }?;

    let [across, up] = [0, 1].map(|axis| match travel[axis] {
        0.0 => f64::NEG_INFINITY,
        travel => slab(origin[axis] - cell[axis] as f64 - 0.5, travel, 0.5)[0],
    });
    let normal = match across.max(up) {
        ..0.0 => [0.0; 2],
        _ if up >= across => [0.0, -travel[1].signum()],
        _ => [-travel[0].signum(), 0.0],
    };
    Some((cell, Contact { share: across.max(up).clamp(0.0, 1.0), normal, is_tie: false }))
}

struct Walk {
    start: [i64; 2],
    end: [i64; 2],
    /// The x at which it leaves its first row, and what each further row adds.
    exit: i64,
    step: i64,
    rises: bool,
}

impl Walk {
    fn first<'a, const LEFTWARDS: bool>(
        &self,
        masks: &impl Fn(usize, usize) -> Option<&'a Mask>,
    ) -> Option<[usize; 2]> {
        let cell_of = |place: i64| (place >> FRACTION) as usize;
        let [[mut x, mut y], [last_x, last_y]] = [self.start, self.end].map(|place| place.map(cell_of));
        let (least, most) = (self.start[0].min(self.end[0]), self.start[0].max(self.end[0]));
        let (mut exit, rise) = (self.exit, if self.rises { 1 } else { usize::MAX });
        // Each round takes one chunk.
        loop {
            let (column, band) = (x / SIDE, y / SIDE);
            let far_x = column * SIDE + if LEFTWARDS { 0 } else { SIDE - 1 };
            let rows_after = y.abs_diff(last_y).min(if self.rises { SIDE - 1 - y % SIDE } else { y % SIDE });
            let mask = masks(column, band);
            let mut skipped = 0;
            if mask.is_none() {
                // The rows that it leaves before it leaves this column of chunks.
                let border = ((far_x + usize::from(!LEFTWARDS)) as i64) << FRACTION;
                let room = if LEFTWARDS { exit - border } else { border - 1 - exit };
                skipped = (room / self.step.abs().max(1)).clamp(0, rows_after as i64) as usize;
                (y, exit) = (y.wrapping_add(skipped.wrapping_mul(rise)), exit + self.step * skipped as i64);
            }
            let mask = mask.unwrap_or(&[0; SIDE]);
            for _ in skipped..=rows_after {
                let to = if y == last_y { last_x } else { cell_of(exit.max(least).min(most)) };
                let leaves = to / SIDE != column;
                let stop = if leaves { far_x } else { to };
                let (low, high) = if LEFTWARDS { (stop, x) } else { (x, stop) };
                let met =
                    mask[y % SIDE] & (u64::MAX << (low % SIDE)) & (u64::MAX >> (SIDE - 1 - high % SIDE));
                if met != 0 {
                    let lane = if LEFTWARDS { met.ilog2() } else { met.trailing_zeros() };
                    return Some([column * SIDE + lane as usize, y]);
                }
                if leaves {
                    x = if LEFTWARDS { far_x - 1 } else { far_x + 1 };
                    break;
                }
                if y == last_y {
                    return None;
                }
                (x, y, exit) = (to, y.wrapping_add(rise), exit + self.step);
            }
        }
    }
}
