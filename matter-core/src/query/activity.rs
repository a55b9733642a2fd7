//! How much is going on in a region, for steady sounds.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Query;
use crate::baked::key;
use crate::base::bits::within;
use crate::base::geometry::{Rect, SIDE};
use crate::cell::chunk::Row;
use crate::cell::motion::{MOST_FOAM, RESTING, TOP_SPEED};
use crate::cell::planes::plane;
use crate::cell::vectors::load;

/// How many of the chosen cells in a region do each of four things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Activity {
    /// Cells that are on fire, lifted ones too.
    pub burning: u32,
    /// Bubbles of gas under a liquid, as boiling and fizzing make them.
    pub boiling: u32,
    /// Powder and liquid that nothing bears.
    pub falling: u32,
    /// Liquid that is borne, and runs at half a cell a tick or more.
    pub flowing: u32,
}

/// The lanes that do each thing, in the order of the fields.
#[inline(always)]
fn doings<S: Simd>(simd: S, row: &Row) -> [u64; 4] {
    let (keys, motions) = (load(simd, row, plane::KEY), load(simd, row, plane::MOTION));
    let having = |bits: u8| !(keys & bits).simd_eq(0).to_bitmask();
    let rests = !(motions & RESTING).simd_eq(0).to_bitmask();
    let moves = !motions.simd_eq(0).to_bitmask() & !rests;
    // A swept cell's foam shows its speed.
    let runs = (motions - (RESTING + TOP_SPEED + 2)).simd_lt(MOST_FOAM - 1).to_bitmask();
    [
        having(key::BURNING),
        having(key::GAS) & rests,
        having(key::POWDER | key::LIQUID) & moves,
        having(key::LIQUID) & runs,
    ]
}

impl Query<'_> {
    /// What the chosen cells in `area` are doing.
    pub fn activity(&self, area: Rect) -> Activity {
        let (size, area) = (self.sieve.size, self.sieve.size.cut(area));
        let mut sums = [self.world.bodies.burning_in(area, &self.sieve.selection), 0, 0, 0];
        for chunk in size.chunks_in(area) {
            let Some(rows) = self.sieve.view.occupied(chunk) else { continue };
            let part = area.within(size.chunk(chunk));
            let inside = within(&(part.x..part.columns().end as i32), chunk % size.columns());
            dispatch!(Level::new(), simd => for row in &rows[part.y as usize % SIDE..][..part.height as usize] {
                let doings = doings(simd, row);
                if (doings[0] | doings[1] | doings[2] | doings[3]) & inside != 0 {
                    let chosen = self.sieve.selection.admitted_lanes(simd, row) & inside;
                    sums.iter_mut().zip(doings).for_each(|(sum, lanes)| *sum += (lanes & chosen).count_ones());
                }
            });
        }
        let [burning, boiling, falling, flowing] = sums;
        Activity { burning, boiling, falling, flowing }
    }
}
