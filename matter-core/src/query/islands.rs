//! Finds the pieces of the chosen cells that nothing holds up.

use std::ops::ControlFlow;

use super::Query;
use super::flood::flood;
use super::sieve::Sieve;
use crate::base::bits::{Ones, runs};
use crate::base::cell_set::CellSet;
use crate::base::geometry::{Place, Rect, SIDE, Size};

/// Chosen cells that are joined by sides or corners, and touch no other chosen cell and no edge of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Island {
    /// One of its cells, for [`Simulation::lift`](crate::Simulation::lift).
    pub place: [i32; 2],
    /// The least rectangle that holds it.
    pub bounds: Rect,
    /// How many cells the island has.
    pub cells: u32,
}

impl Island {
    /// [`Query::islands`] leaves out what is wider or higher than this.
    pub const MAX_SIDE: u32 = 256;
    /// What is wider or higher than this cannot be lifted.
    pub const MAX_LIFTED_SIDE: u32 = 512;
}

/// The bounds and the number of the cells that a flood has met.
pub(super) struct Tally {
    place: Place,
    ends: [Place; 2],
    cells: u32,
}

impl Tally {
    pub fn at(place: Place) -> Self {
        Self { place, ends: [place; 2], cells: 0 }
    }

    pub fn add(&mut self, column: usize, y: usize, lanes: u64) {
        let [first, last] =
            [lanes.trailing_zeros(), lanes.ilog2()].map(|lane| (column * SIDE) as i32 + lane as i32);
        let ([low, high], y) = (self.ends, y as i32);
        self.ends = [[low[0].min(first), low[1].min(y)], [high[0].max(last), high[1].max(y)]];
        self.cells += lanes.count_ones();
    }

    fn bounds(&self) -> Rect {
        Rect::around(self.ends)
    }

    pub fn touches_edge(&self, size: Size) -> bool {
        size.cut(self.bounds().grown(1)) != self.bounds().grown(1)
    }

    pub fn island(&self) -> Option<Island> {
        (self.cells > 0).then(|| Island { place: self.place, bounds: self.bounds(), cells: self.cells })
    }
}

impl Query<'_> {
    /// The islands that have a cell in `area`, such as the surroundings of a blast. The filter is usually of solids.
    pub fn islands(&self, area: Rect) -> Vec<Island> {
        let (area, mut seen, mut islands) =
            (self.sieve.size.cut(area), CellSet::new(self.sieve.size), Vec::new());
        for y in area.rows().map(|y| y as usize) {
            for (left, chosen) in self.sieve.pieces(y, area.x as usize..area.columns().end as usize) {
                // What stands on seen cells is held, or else is part of an island that has been found already.
                let column = left / SIDE;
                let under = y.checked_sub(1).map_or(u64::MAX, |below| seen.word(column, below));
                let known = runs(under | under << 1 | under >> 1, chosen);
                if known != 0 {
                    seen.add(column, y, known);
                }
                while known != chosen
                    && let Some(lane) = Ones(chosen & !seen.word(column, y)).next()
                {
                    let place = [(left + lane) as i32, y as i32];
                    let (island, cells) =
                        self.sieve.explore(place, (&seen, Island::MAX_SIDE), |_, _| u64::MAX);
                    islands.extend(island);
                    seen.add_all(&cells);
                }
            }
        }
        islands
    }
}

impl Sieve<'_> {
    /// Lowest row first. `joining` gives the lanes of a row that may be part of the island.
    pub(crate) fn island_cells(
        &self,
        start: Place,
        joining: impl Fn(usize, usize) -> u64,
    ) -> Option<Vec<Place>> {
        let (island, cells) =
            self.explore(start, (&CellSet::new(self.size), Island::MAX_LIFTED_SIDE), joining);
        Some(
            island?
                .bounds
                .places()
                .filter(|&[x, y]| cells.word(x as usize / SIDE, y as usize) >> (x & 63) & 1 != 0)
                .collect(),
        )
    }

    /// The search stops as soon as it meets an edge, or cells that are `held` since an earlier search stopped.
    fn explore(
        &self,
        place: Place,
        (held, longest): (&CellSet, u32),
        joining: impl Fn(usize, usize) -> u64,
    ) -> (Option<Island>, CellSet) {
        let mut tally = Tally::at(place);
        let (flooded, is_whole) = flood(self, place, true, joining, |column, y, lanes| {
            tally.add(column, y, lanes);
            let is_free = !tally.touches_edge(self.size) && lanes & held.word(column, y) == 0;
            if is_free && tally.bounds().width.max(tally.bounds().height) <= longest {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        (tally.island().filter(|_| is_whole), flooded)
    }
}
