//! The cells and bodies that stop a character.

use std::ops::Range;
use std::sync::Arc;

use super::Obstacle;
use crate::base::bitmap::Bitmap;
use crate::base::bits::{Ones, lowest};
use crate::base::geometry::{Place, Rect, SIDE, by_chunk};
use crate::base::ids::BodyId;
use crate::query::Query;
use crate::query::hull::{Contact, SKIN, Solid};
use crate::query::sieve::Sieve;
use crate::query::sweep::sweep;

/// Powder is tested for support only this far to each side of a character. Farther off it counts as the filter says.
const NEARBY: u32 = 8;

/// Which obstacles count.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Firmness {
    Any,
    /// Solids and bodies, which a buried character is never pushed through.
    Hard,
}

pub(super) struct Obstacles<'a> {
    pub sieve: &'a Sieve<'a>,
    bodies: Vec<(BodyId, Arc<Bitmap>)>,
    /// Powder that counts as resting, but has air under it or stands one grain wide. Such grains lie on the character's
    /// own body or lean on it, and would pin the character down.
    unsupported: Bitmap,
}

/// How far a hull can move, and what stops it there.
#[derive(Clone, Copy)]
pub(super) struct Clearance {
    pub distance: f64,
    pub stop: Option<(Place, Contact)>,
}

impl<'a> Obstacles<'a> {
    /// The character starts as `solid`, and stays within `area`.
    pub fn new(
        query: &'a Query<'a>,
        solid: &Solid,
        area: Rect,
        layers: u32,
        own_body: Option<BodyId>,
    ) -> Self {
        let bodies = query.world.bodies.near(area, layers, own_body);
        let mut obstacles = Self { sieve: &query.sieve, bodies, unsupported: Bitmap::default() };
        obstacles.find_unsupported(solid, area);
        obstacles
    }

    /// What is under the character's feet is left alone, so that the ground does not give way before it moves.
    fn find_unsupported(&mut self, solid: &Solid, area: Rect) {
        let (sieve, near) = (self.sieve, solid.bounds().grown(NEARBY));
        let feet = solid.bounds().y.max(1);
        let height = (area.rows().end - i64::from(feet)).max(0) as u32;
        let window = sieve.size.cut(Rect { y: feet, height, ..near });
        for y in window.rows().map(|y| y as usize) {
            let mut has_found = false;
            for (left, chosen) in sieve.pieces(y, window.x as usize..window.columns().end as usize) {
                let under =
                    self.pieces(Firmness::Any, y - 1, left..left + SIDE).next().map_or(0, |piece| piece.1);
                let flanked = (chosen << 1 | chosen >> 1) & chosen;
                for x in Ones(chosen & !(under & flanked)).map(|lane| left + lane) {
                    let is_chosen = |x: usize| {
                        sieve
                            .mask(x / SIDE, y / SIDE)
                            .is_some_and(|mask| mask[y % SIDE] >> (x % SIDE) & 1 != 0)
                    };
                    let below = sieve.cell(x, y - 1);
                    let is_over_air = under >> (x % SIDE) & 1 == 0
                        && (below.is_open() || below.is_powder() && !below.is_afloat());
                    let is_lone = !is_chosen(x.wrapping_sub(1)) && !is_chosen(x + 1);
                    if (is_over_air || is_lone) && sieve.cell(x, y).is_powder() {
                        if self.unsupported.bounds != window {
                            self.unsupported.reset(sieve.size, window);
                        }
                        self.unsupported.add(x as i32..x as i32 + 1, y as i32);
                        has_found = true;
                    }
                }
            }
            if !has_found && y as i64 >= near.rows().end {
                break;
            }
        }
    }

    /// As [`Sieve::pieces`].
    pub fn pieces(
        &self,
        firmness: Firmness,
        y: usize,
        columns: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        by_chunk(columns).filter_map(move |piece| {
            let (column, lanes) = (piece.start / SIDE, lowest(piece.len()) << (piece.start % SIDE));
            let mut chosen = self.sieve.mask(column, y / SIDE).map_or(0, |mask| mask[y % SIDE]) & lanes;
            chosen &= !self.unsupported.word(column, y as i32);
            if firmness == Firmness::Hard {
                let loose = Ones(chosen).filter(|lane| !self.sieve.cell(column * SIDE + lane, y).is_solid());
                chosen = loose.fold(chosen, |chosen, lane| chosen & !(1 << lane));
            }
            let all =
                self.bodies.iter().fold(chosen, |all, (_, body)| all | body.word(column, y as i32) & lanes);
            (all != 0).then_some((column * SIDE, all))
        })
    }

    pub fn contains(&self, firmness: Firmness, place @ [x, y]: Place) -> bool {
        self.sieve.size.contains(place)
            && self.pieces(firmness, y as usize, x as usize..x as usize + 1).next().is_some()
    }

    /// Whether an obstacle is deeper in a hull than rounding can have left it.
    pub fn overlap(&self, firmness: Firmness, solid: &Solid) -> bool {
        let (solid, [width, height]) = (solid.grown(-SKIN / 2.0), self.sieve.size.0);
        solid.rows(height).any(|y| self.pieces(firmness, y, solid.columns(y, width)).next().is_some())
    }

    /// Sweeps a hull by up to `distance` along `heading`, which has length 1.
    ///
    /// The gap is left along the heading, and not along the normal, so that a character on a slope does not creep.
    pub fn clearance(
        &self,
        firmness: Firmness,
        solid: &Solid,
        heading: [f64; 2],
        distance: f64,
    ) -> Clearance {
        let (length, pieces) = (distance + SKIN, |y, columns| self.pieces(firmness, y, columns));
        match sweep(self.sieve.size, pieces, solid, heading.map(|part| part * length)) {
            Some((cell, contact)) => Clearance {
                distance: (contact.share * length - SKIN).max(0.0),
                stop: Some((cell.map(|at| at as i32), contact)),
            },
            None => Clearance { distance, stop: None },
        }
    }

    pub fn describe(&self, place: Place) -> Obstacle {
        let body = self.bodies.iter().find(|(_, body)| body.contains(place)).map(|&(id, _)| id);
        Obstacle { place, cell: self.sieve.cell(place[0] as usize, place[1] as usize), body }
    }
}
