//! One tick of each particle's flight, and its landing.

use std::sync::Arc;

use super::splash::Impact;
use super::{Air, CEILING, Flier, TOP_SPEED};
use crate::baked::key;
use crate::geometry::{FINE, Place, steps_between};
use crate::rules::movement::MAX_SPEED;
use crate::simulation::settings::{GRAVITY_UNIT, edge};
use crate::simulation::surgery::{Room, Surgery};
use crate::{BakedDatabase, Cell};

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

/// The nearest place of a row and column whose cell is `wanted`.
fn way_out(surgery: &mut Surgery<'_>, [x, y]: Place, wanted: impl Fn(Cell) -> bool) -> Option<Place> {
    let size = surgery.size;
    (0..size.0[0].max(size.0[1]) as i32)
        .flat_map(|steps| [[x, y + steps], [x - steps, y], [x + steps, y], [x, y - steps]])
        .find(|&place| size.contains(place) && wanted(surgery.get(place)))
}

/// Whether it is a flame or smoke, which goes out where it has no room. It would never age while it waited.
fn is_fleeting(database: &BakedDatabase, cell: Cell) -> bool {
    let mut products = database.record(cell.id).decay.of(&database.records.products).iter();
    cell.is_gas()
        && cell.key & key::AGES != 0
        && products.all(|product| product.id == 0 || database.record(product.id).key & key::GAS != 0)
}

/// Finds room for a cell whose place is taken, and returns what is left over, with where that waits.
fn settle(room: &mut Room, surgery: &mut Surgery<'_>, taken: Place, mut cell: Cell) -> Option<Flier> {
    // A body's shell is empty too.
    let Some(place) = way_out(surgery, taken, |there| there.is_empty() || !there.is_solid()) else {
        let next = [0, 1].map(|axis| (taken[axis] + 1) % surgery.size.0[axis] as i32);
        return Some(Flier::waiting(next, cell.state()));
    };
    let is_buried = place != taken || cell.is_solid();
    // A solid stays with its kind and sends the loose cell off. Otherwise it would be laid on top of a lake.
    if cell.is_solid() {
        let there = surgery.get(place);
        surgery.set(place, std::mem::replace(&mut cell, there));
    }
    let left = if cell.is_empty() { None } else { room.house(surgery, place, cell) }?;
    if is_fleeting(surgery.database, left) {
        return None;
    }
    // One from inside a solid belongs to no side of it, so a sealed pocket does not hold it.
    match is_buried.then(|| way_out(surgery, place, |there| there == Cell::EMPTY)).flatten() {
        Some(outside) => {
            surgery.set(outside, left);
            None
        }
        None => Some(Flier::waiting(place, left.state())),
    }
}

impl Air<'_> {
    pub(super) fn fly(&mut self, surgery: &mut Surgery<'_>) {
        if self.fliers.is_empty() {
            return;
        }
        let mut fliers = std::mem::take(Arc::make_mut(self.fliers));
        let (mut room, mut homeless, mut impacts) = (Room::new(), Vec::new(), Vec::new());
        fliers.retain_mut(|flier| {
            let cell = Cell::whole(flier.cell, surgery.database);
            let is_waiting =
                !cell.is_loose() || flier.velocity == [0; 2] && !self.is_free(surgery, flier.place());
            match if is_waiting { Fate::Lands } else { self.advance(surgery, flier) } {
                Fate::Flies => return true,
                Fate::Leaves => return false,
                Fate::Lands => {}
            }
            let (place, speed) =
                (surgery.size.nearest(flier.place()), (-4 * flier.velocity[1] / FINE).max(0));
            let cell =
                if is_waiting { cell } else { Cell { motion: speed.min(MAX_SPEED.into()) as u8, ..cell } };
            if surgery.get(place) == Cell::EMPTY {
                surgery.set(place, cell);
                impacts.extend(Impact::of(surgery, place));
                return false;
            }
            if homeless.len() == MOST_FAILURES {
                *flier = Flier::waiting(place, cell.state());
                return true;
            }
            homeless.extend(settle(&mut room, surgery, place, cell));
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
