//! The velocity that a moving body hands to the liquid which it displaces.

use super::BodyState;
use crate::base::geometry::{FINE, Place};
use crate::cell::Cell;
use crate::cell::motion::{self, THROW_STEPS};

/// A body that is slower than this hands on nothing, so that one which floats comes to rest. It is in parts of [`FINE`].
const LEAST_SPEED: i32 = FINE / 2;

impl BodyState {
    /// The velocity of the body's point in the middle of a cell, in parts of [`FINE`].
    fn velocity_at(&self, place: Place) -> [i32; 2] {
        let (_, turn) = self.pose.change_from(self.previous.unwrap_or(self.pose));
        let arm = [0, 1].map(|axis| i64::from(place[axis] * FINE + FINE / 2 - self.pose.position[axis]));
        // A turn has 65,536 parts, and 2 pi is about 44 / 7.
        let swing = [-arm[1], arm[0]].map(|length| (length * i64::from(turn) * 44 / (7 << 16)) as i32);
        [0, 1].map(|axis| self.velocity()[axis].saturating_add(swing[axis]))
    }

    /// A cell that the body has moved `from` its front into the trail behind it, where it follows the body.
    pub(super) fn trailed(&self, cell: Cell, from: Place) -> Cell {
        thrown(cell, || self.velocity_at(from))
    }

    /// A cell that the body has moved `from` its front `to` the surface. What it plunges into rises, and spreads.
    pub(super) fn pushed_aside(&self, cell: Cell, from: Place, to: Place) -> Cell {
        thrown(cell, || {
            let [across, up] = self.velocity_at(from).map(|part| part.clamp(-8 * FINE, 8 * FINE));
            let side = if to[0] * FINE < self.pose.position[0] { -1 } else { 1 };
            [across + side * (-up).max(0) / 3, up.abs() * 2 / 3]
        })
    }
}

/// Only liquid that Pressure already moves is thrown, so that a body in spray or in a fine mixture wakes no tile.
fn thrown(cell: Cell, velocity: impl FnOnce() -> [i32; 2]) -> Cell {
    if !cell.is_liquid() || !cell.is_swept() {
        return cell;
    }
    let velocity = velocity().map(|part| part.clamp(-8 * FINE, 8 * FINE));
    if velocity[0].abs().max(velocity[1].abs()) < LEAST_SPEED {
        return cell;
    }
    let steps = [0, 1].map(|axis| (velocity[axis] * THROW_STEPS[axis] / FINE).min(i8::MAX.into()) as i8);
    let [motion, grain] = motion::thrown(steps);
    Cell { motion, grain, ..cell }
}
