//! How much of a body lies under the level of what is round it.

use super::BodyId;
use crate::geometry::Place;
use crate::tuned::Ones;
use crate::{Query, SimulationError};

/// How far it looks to each side, past other bodies and the hollow that a fast body leaves.
const SIGHT: i32 = 32;
/// Fewer cells than this with air beyond them are no level. They are the heap that a sinking body has just thrown up.
const BREADTH: u32 = 8;

/// What a host needs for buoyancy and drag.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Immersion {
    /// How many cells of the world the body covers.
    pub area: f32,
    /// How many of those are submerged.
    pub submerged: f32,
    /// The mean density of what they are submerged in, in kg/m³; 0 if they are none.
    pub density: f32,
    /// Their middle, where buoyancy acts; the body's position if they are none.
    pub center: [f32; 2],
}

/// What lies to one side of a row of a body.
#[derive(Clone, Copy)]
enum Beside {
    Nothing,
    Wall,
    /// With its density.
    Chosen(u32),
}

impl Query<'_> {
    /// How far a body is submerged in the chosen cells, which for buoyancy are the liquids.
    ///
    /// A row of the body is submerged if chosen cells rest beside it, and by half if they do on one side and nothing
    /// does on the other. Between two walls it is as the row above it.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn immersion(&self, id: BodyId) -> Result<Immersion, SimulationError> {
        let (world, body) = (self.world, self.world.body(id)?);
        let footprint = world.shells.footprint(id, body, world.state.size);
        // Each side of a row counts for half of it.
        let (mut sides, mut halves, mut mass, mut moments) = ([Beside::Nothing; 2], 0, 0, [0; 2]);
        for y in footprint.bounds.rows().rev().map(|y| y as i32) {
            let cells =
                footprint.row(y).flat_map(|(left, lanes)| Ones(lanes).map(move |lane| left + lane as i32));
            let (count, sum, first, last) = cells.fold((0, 0, i32::MAX, 0), |(count, sum, first, _), x| {
                (count + 1, sum + x as u64, first.min(x), x)
            });
            sides = match count {
                0 => continue,
                _ => match [self.beside([first, y], -1), self.beside([last, y], 1)] {
                    [Beside::Wall, Beside::Wall] => sides,
                    [Beside::Wall, other] | [other, Beside::Wall] => [other; 2],
                    both => both,
                },
            };
            for side in sides {
                if let Beside::Chosen(density) = side {
                    (halves, mass) = (halves + count, mass + count * u64::from(density));
                    moments = [moments[0] + sum, moments[1] + count * y as u64];
                }
            }
        }
        let mean = |sum: u64| sum as f64 / halves.max(1) as f64;
        Ok(Immersion {
            area: footprint.count() as f32,
            submerged: halves as f32 / 2.0,
            density: (mean(mass) / 1000.0) as f32,
            center: if halves == 0 {
                body.pose.pose().position
            } else {
                moments.map(|sum| (mean(sum) + 0.5) as f32)
            },
        })
    }

    fn beside(&self, [x, y]: Place, side: i32) -> Beside {
        let (mut nearest, mut breadth) = (None, 0);
        let chosen = |id: u16| Beside::Chosen(self.world.database.record(id).density);
        for x in (1..=SIGHT).map(|steps| x + side * steps) {
            if !self.sieve.size.contains([x, y]) {
                return nearest.map_or(Beside::Wall, chosen);
            }
            let (row, lane) = self.sieve.row(x as usize, y as usize);
            match row.get(lane) {
                cell if cell.is_open() => (nearest, breadth) = (None, 0),
                cell if cell.is_empty() || !cell.is_solid() && !cell.is_settled() => {}
                cell if !self.sieve.selection.has(cell.id) => return nearest.map_or(Beside::Wall, chosen),
                cell => (nearest, breadth) = (nearest.or(Some(cell.id)), breadth + 1),
            }
            if breadth == BREADTH {
                break;
            }
        }
        nearest.map_or(Beside::Nothing, chosen)
    }
}
