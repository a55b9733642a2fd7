//! ChangePhase and React: the passes that change what a cell holds.

use super::grid::Grid;
use crate::BakedDatabase;
use crate::backend::Tick;
use crate::rules::Axis;
use crate::rules::transform::{phase_change, reaction, reaction_product};

pub(super) fn change_phase(grid: &mut Grid, database: &BakedDatabase) {
    for cell in &mut grid.cells {
        *cell = phase_change(database, *cell).unwrap_or(*cell);
    }
}

/// Tries every touching pair of `before`, and writes the products to `grid`.
pub(super) fn react(before: &Grid, grid: &mut Grid, database: &BakedDatabase, tick: &Tick) {
    for (x, y) in before.places() {
        for axis in Axis::BOTH {
            let Some(products) = reaction(database, tick, before, [x, y], axis) else { continue };
            for ((x, y), product) in [(x, y), axis.next(x, y)].into_iter().zip(products) {
                *grid.at_mut(x, y) = reaction_product(database, before.at(x, y), product);
            }
        }
    }
}
