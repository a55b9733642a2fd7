//! Finds the way out for a character that is inside the ground.

use std::f64::consts::FRAC_1_SQRT_2 as SLANT;

use super::obstacles::{Firmness, Obstacles};
use crate::base::geometry::steps_between;
use crate::query::hull::Solid;

/// How far the search reaches beyond the hull's own height, in cells.
const SIGHT: f64 = 24.0;

/// Each heading, with the share of a search's distance that it gets. So a way up wins over a slightly shorter way down.
const WAYS: [([f64; 2], f64); 8] = [
    ([0.0, 1.0], 1.0),
    ([-SLANT, SLANT], 0.8),
    ([SLANT, SLANT], 0.8),
    ([-1.0, 0.0], 0.7),
    ([1.0, 0.0], 0.7),
    ([0.0, -1.0], 0.5),
    ([-SLANT, -SLANT], 0.5),
    ([SLANT, -SLANT], 0.5),
];

/// The farthest that an exit can be.
pub(super) fn reach(solid: &Solid) -> f64 {
    SIGHT + 2.0 * solid.reach(1)
}

impl Obstacles<'_> {
    /// The heading and distance to a near place in which a hull overlaps no obstacle of this firmness.
    ///
    /// The way there is straight, and crosses no solid or body.
    pub fn exit(&self, firmness: Firmness, solid: &Solid) -> Option<([f64; 2], f64)> {
        // A hull that is in both a wall and a floor has to brush along them. No wall can be crossed in half its width.
        let brush = if firmness == Firmness::Hard { solid.reach(0).min(solid.reach(1)) } else { 0.0 };
        let limits =
            WAYS.map(|(heading, _)| self.clearance(Firmness::Hard, solid, heading, reach(solid)).distance);
        let searches = std::iter::successors(Some(0.25), |&last: &f64| Some(last + (last / 8.0).max(0.25)));
        searches.take_while(|&search| search <= reach(solid)).find_map(|search| {
            let ways = WAYS.iter().zip(limits);
            ways.map(|(&(heading, share), limit)| (heading, (search * share).min(limit.max(brush)))).find(
                |&(heading, distance)| {
                    let end = solid.moved(heading, distance);
                    !self.overlap(firmness, &end)
                        && !self.leaves_world(solid, &end)
                        && !self.enters_wall(solid, &end)
                },
            )
        })
    }

    /// There is nothing beyond the world's sides and floor, but they are no way out.
    fn leaves_world(&self, start: &Solid, end: &Solid) -> bool {
        let width = f64::from(self.sieve.size.0[0]);
        let margins = |solid: &Solid| {
            [solid.bottom(), solid.center[0] - solid.reach(0), width - solid.center[0] - solid.reach(0)]
        };
        margins(start).into_iter().zip(margins(end)).any(|(before, after)| after < before.min(0.0))
    }

    /// Whether the centre enters a solid or a body. A sweep ignores the part of a wall that is inside the hull already.
    fn enters_wall(&self, start: &Solid, end: &Solid) -> bool {
        let [from, to] = [start, end].map(|solid| solid.center.map(|at| at.floor() as i32));
        let way = std::iter::once(from).chain(steps_between(from, to).map(|(_, place)| place));
        way.map(|place| self.contains(Firmness::Hard, place))
            .skip_while(|&is_wall| is_wall)
            .any(|is_wall| is_wall)
    }
}
