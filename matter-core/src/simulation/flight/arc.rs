//! One tick of each particle's flight.

use std::sync::Arc;

use super::{Air, CEILING, Flier, TOP_SPEED};
use crate::Cell;
use crate::geometry::{FINE, Place, steps_between};
use crate::rules::movement::MAX_SPEED;
use crate::simulation::settings::{GRAVITY_UNIT, edge};
use crate::simulation::surgery::Surgery;

const _: () = assert!(GRAVITY_UNIT == FINE as u32);

/// Below this speed towards what it meets, it lands.
const BOUNCE_SPEED: i32 = 3 * FINE / 2;

enum Fate {
    Flies,
    Lands,
    Leaves,
}

impl Air<'_> {
    /// Every particle flies through the same cells, and only then do any land. So their order does not matter.
    pub(super) fn fly(&mut self, surgery: &mut Surgery<'_>) {
        if self.fliers.is_empty() {
            return;
        }
        let (mut fliers, mut landing) = (std::mem::take(Arc::make_mut(self.fliers)), Vec::new());
        fliers.retain_mut(|flier| {
            let cell = Cell::whole(flier.cell, surgery.database);
            if flier.is_waiting() || !cell.is_loose() {
                landing.push((Flier::waiting(surgery.size.nearest(flier.place()), flier.cell), false));
                return false;
            }
            match self.advance(surgery, flier) {
                Fate::Flies => {
                    flier.velocity[1] -= i32::from(flier.is_waiting());
                    return true;
                }
                Fate::Leaves => {}
                Fate::Lands => {
                    let motion = (-4 * flier.velocity[1] / FINE).clamp(0, MAX_SPEED.into()) as u8;
                    let place = surgery.size.nearest(flier.place());
                    landing.push((Flier::waiting(place, Cell { motion, ..cell }.state()), true));
                }
            }
            false
        });
        *Arc::make_mut(self.fliers) = fliers;
        self.land(surgery, landing);
    }

    fn is_free(&self, surgery: &mut Surgery<'_>, place: Place) -> bool {
        surgery.get(place).is_open() || place[1] >= surgery.size.0[1] as i32
    }

    /// It goes from cell to cell by their sides, so it passes no wall.
    fn advance(&self, surgery: &mut Surgery<'_>, flier: &mut Flier) -> Fate {
        let (gravity, [width, height]) =
            (self.settings.gravity as i32, surgery.size.0.map(|side| side as i32));
        if gravity == 0 {
            return Fate::Flies;
        }
        flier.velocity[1] = (flier.velocity[1] - gravity).max(-TOP_SPEED);
        let target =
            [flier.position[0] + flier.velocity[0], (flier.position[1] + flier.velocity[1]).min(CEILING)];
        let mut place = flier.place();
        for (axis, next) in steps_between(place, target.map(|at| at.div_euclid(FINE))) {
            let crossed = match next {
                [..0, _] => edge::LEFT,
                [_, ..0] => edge::BOTTOM,
                [x, _] if x >= width => edge::RIGHT,
                [_, y] if y == height && place[1] < height => edge::TOP,
                _ => 0,
            };
            if self.settings.open_edges & crossed & !edge::TOP != 0 {
                return Fate::Leaves;
            }
            // Or a splash would be caught by what has made it, and a blast under water would throw up nothing.
            let surfaces = flier.velocity[1] > 0 && surgery.get(next).is_liquid();
            if self.settings.open_edges & crossed == crossed && (surfaces || self.is_free(surgery, next)) {
                place = next;
                continue;
            }
            flier.position = Flier::waiting(place, flier.cell).position;
            if flier.velocity[axis].abs() < BOUNCE_SPEED || surgery.get(next).is_liquid() {
                return Fate::Lands;
            }
            flier.velocity[axis] /= -4;
            flier.velocity[1 - axis] -= flier.velocity[1 - axis] / 4;
            return Fate::Flies;
        }
        flier.position = target;
        Fate::Flies
    }
}
