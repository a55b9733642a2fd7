//! Tells ground that a character can stand on from ground that it slides off.
//!
//! Every slope is a staircase of cells, so the normal of a contact says nothing of its steepness. The heights of the
//! columns round the contact do.

use super::obstacles::Firmness;
use super::walker::Walker;
use crate::base::bits::Ones;
use crate::base::geometry::Place;
use crate::query::hull::{SKIN, Solid, cells_between};

/// A slope is measured over this many columns to each side of a contact.
const RUN: i32 = 4;
/// A character rests on the cells that are at most this far under it.
pub(super) const TOUCH: f64 = 0.125;
/// A character that has less room than this to slide in is wedged. It then stands, so that it can jump out.
const WEDGE: f64 = 0.25;

/// What is right under a hull.
#[derive(Clone, Copy)]
pub(super) enum Footing {
    Nothing,
    Firm(Place),
    /// The cell, and the side towards which the hull slides off it: -1 or 1.
    Slippery(Place, f64),
}

impl Walker<'_> {
    /// A step up is measured from the height `feet`.
    pub fn footing(&self, solid: &Solid, feet: f64) -> Footing {
        let ([x, y], [width, height]) = (solid.center, self.obstacles.sieve.size.0);
        let columns = cells_between(x - solid.reach(0), x + solid.reach(0), width);
        let (mut best, mut slides): (Option<((bool, f64), Footing)>, _) = (None, [false; 2]);
        for row in cells_between(y - solid.reach(1) - TOUCH, y - solid.half[1], height) {
            for (left, lanes) in self.obstacles.pieces(self.firmness, row, columns.clone()) {
                for column in Ones(lanes).map(|lane| left + lane) {
                    if solid.meet([column, row], [0.0, -TOUCH]).is_none_or(|contact| contact.share > 1.0) {
                        continue;
                    }
                    let (cell, offset) = ([column as i32, row as i32], x - column as f64 - 0.5);
                    let side = self.slides_off(cell, offset.signum(), feet);
                    side.iter().for_each(|&side| slides[usize::from(side > 0.0)] = true);
                    let rank = (side.is_some(), offset.abs());
                    if best.is_none_or(|(known, _)| rank < known) {
                        best = Some((
                            rank,
                            side.map_or(Footing::Firm(cell), |side| Footing::Slippery(cell, side)),
                        ));
                    }
                }
            }
        }
        match best {
            // It is wedged between two slopes.
            Some((_, Footing::Slippery(cell, _))) if slides == [true; 2] => Footing::Firm(cell),
            _ => best.map_or(Footing::Nothing, |(_, footing)| footing),
        }
    }

    /// As [`Self::footing`], for a hull that is at rest or falling.
    pub fn support(&self, solid: &Solid) -> Footing {
        match self.footing(solid, solid.bottom()) {
            Footing::Slippery(cell, side) if self.clearance(solid, [side, 0.0], WEDGE).stop.is_some() => {
                Footing::Firm(cell)
            }
            footing => footing,
        }
    }

    /// `side` is that of the hull's centre from the cell.
    fn slides_off(&self, cell @ [x, y]: Place, side: f64, feet: f64) -> Option<f64> {
        let is_within_step = f64::from(y + 1) - feet <= self.climb + SKIN;
        // A wide hull meets a slope well above its feet.
        let is_low_riser = || (1..=self.climb as i32).any(|down| self.is_filled([x + side as i32, y - down]));
        if !is_within_step && !is_low_riser() {
            return Some(side);
        }
        [-1, 1].into_iter().find(|&downhill| self.is_steep(cell, downhill)).map(f64::from)
    }

    /// Whether the ground both rises behind a cell and drops ahead of it by more than the steepest slope. The foot of a
    /// wall and the edge of a cliff each do only one of the two.
    fn is_steep(&self, [x, y]: Place, downhill: i32) -> bool {
        let least_changes = [
            (RUN, (self.max_slope * f64::from(RUN)).ceil() as i32 + 1),
            (RUN / 2, (self.max_slope * f64::from(RUN / 2)) as i32),
        ];
        least_changes.into_iter().all(|(run, change)| {
            (1..=change).all(|up| self.is_filled([x - downhill * run, y + up]))
                && !(0..change).any(|down| self.is_filled([x + downhill * run, y - down]))
        })
    }

    fn is_filled(&self, place: Place) -> bool {
        self.obstacles.contains(Firmness::Any, place)
    }
}
