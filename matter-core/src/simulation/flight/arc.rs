//! One tick of each particle's flight, and its landing.

use std::sync::Arc;

use super::splash::Impact;
use super::{Air, CEILING, Flier, TOP_SPEED};
use crate::Cell;
use crate::geometry::{FINE, Place, steps_between};
use crate::rules::movement::MAX_SPEED;
use crate::simulation::settings::{GRAVITY_UNIT, edge};
use crate::simulation::surgery::{Room, Surgery};

const _: () = assert!(GRAVITY_UNIT == FINE as u32);

/// Below this speed towards what it meets, it lands.
const BOUNCE_SPEED: i32 = 3 * FINE / 2;
/// After this many searches for room have failed in one tick, as in a sealed and full tank, the rest wait their turn.
const MOST_FAILURES: usize = 8;

enum Fate {
    Flies,
    Lands,
    Leaves,
}

/// A place and its neighbours.
fn around([x, y]: Place) -> [Place; 5] {
    [[x, y], [x, y - 1], [x - 1, y], [x + 1, y], [x, y + 1]]
}

/// Whether a place holds a solid or lies beyond the edge. A body's shell is no wall.
fn is_wall(surgery: &mut Surgery<'_>, place: Place) -> bool {
    let cell = surgery.get(place);
    !surgery.size.contains(place) || cell.is_solid() && !cell.is_empty()
}

/// Finds room for a cell whose place is taken, and returns what is left over.
fn settle(room: &mut Room, surgery: &mut Surgery<'_>, mut place: Place, mut cell: Cell) -> Option<Cell> {
    // A solid stays with its kind and sends the loose cell off. Otherwise it would be laid on top of a lake.
    if cell.is_solid()
        && let Some(near) = around(place).into_iter().find(|&near| !surgery.get(near).is_solid())
    {
        let there = surgery.get(near);
        surgery.set(near, cell);
        (place, cell) = (near, there);
    }
    if cell.is_empty() { None } else { room.house(surgery, place, cell) }
}

impl Air<'_> {
    pub(super) fn fly(&mut self, surgery: &mut Surgery<'_>) {
        if self.fliers.is_empty() {
            return;
        }
        let mut fliers = std::mem::take(Arc::make_mut(self.fliers));
        let (mut room, mut homeless, mut impacts, mut failures) = (Room::new(), Vec::new(), Vec::new(), 0);
        fliers.retain_mut(|flier| {
            let cell = Cell::whole(flier.cell, surgery.database);
            let is_waiting =
                !cell.is_loose() || flier.velocity == [0; 2] && !self.is_free(surgery, flier.place());
            match if is_waiting { Fate::Lands } else { self.advance(surgery, flier) } {
                Fate::Flies => return true,
                Fate::Leaves => return false,
                Fate::Lands => {}
            }
            let (mut place, speed) =
                (surgery.size.nearest(flier.place()), (-4 * flier.velocity[1] / FINE).max(0));
            let cell =
                if is_waiting { cell } else { Cell { motion: speed.min(MAX_SPEED.into()) as u8, ..cell } };
            if surgery.get(place) == Cell::EMPTY {
                surgery.set(place, cell);
                impacts.extend(Impact::of(surgery, place));
                return false;
            }
            let is_buried = around(place).into_iter().all(|place| is_wall(surgery, place));
            if !is_buried && failures == MOST_FAILURES {
                *flier = Flier::waiting(place, cell.state());
                return true;
            }
            let left = if is_buried { Some(cell) } else { settle(&mut room, surgery, place, cell) };
            if let Some(left) = left {
                failures += usize::from(!is_buried);
                // It rises out of a solid that has closed over it.
                place[1] += i32::from(is_wall(surgery, place));
                homeless.push(Flier::waiting(surgery.size.nearest(place), left.state()));
            }
            false
        });
        fliers.append(&mut homeless);
        *Arc::make_mut(self.fliers) = fliers;
        impacts.into_iter().for_each(|impact| self.splash_from_fall(surgery, impact));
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
            if self.settings.open_edges & crossed == crossed && self.is_free(surgery, next) {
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
