//! The cells that are outside the grid, in a form that lasts: particles, and then the cells of lifted bodies.

use serde::Serialize;

use super::Stamp;
use super::error::require;
use super::stamp::Sheet;
use crate::geometry::Size;
use crate::row::SIDE;
use crate::simulation::flight::Flier;
use crate::simulation::state::State;
use crate::{BakedDatabase, Cell, SimulationError};

/// What fits a sheet. Throwing and lifting stop well short of it.
pub(super) const MOST_CELLS: usize = SIDE * crate::Simulation::MAX_SIDE as usize;

/// What is read before its checks.
pub(super) type StoredAloft = (Sheet, Vec<[[i32; 2]; 2]>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Aloft {
    /// One chunk wide, with the cells in order.
    pub(super) cells: Stamp,
    /// The position and velocity of each.
    motions: Vec<[[i32; 2]; 2]>,
}

fn size_for(cells: usize) -> Size {
    Size([SIDE as u32, cells.div_ceil(SIDE) as u32])
}

impl Aloft {
    pub(super) fn of(state: &State, database: &BakedDatabase) -> Self {
        let fliers: Vec<Flier> = state.aloft().collect();
        let cells = Stamp::gather(size_for(fliers.len()), database, |chunk| {
            let fliers = fliers.chunks(SIDE * SIDE).nth(chunk)?;
            let mut cells: Vec<Cell> = fliers.iter().map(|flier| Cell::from_state(flier.cell)).collect();
            cells.resize(cells.len().next_multiple_of(SIDE), Cell::EMPTY);
            Some(cells)
        });
        Self { cells, motions: fliers.iter().map(|flier| [flier.position, flier.velocity]).collect() }
    }

    pub(super) fn checked((sheet, motions): StoredAloft, size: Size) -> Result<Self, String> {
        require(sheet.size == size_for(motions.len()), "its particles are not as many as their cells")?;
        for &[position, velocity] in &motions {
            Flier { position, velocity, cell: Default::default() }
                .check_motion(size)
                .map_err(|error| error.to_string())?;
        }
        Ok(Self { cells: Stamp::checked(sheet)?, motions })
    }

    pub(super) fn replace(&self, name: &str, replacement: &str) -> Self {
        Self { cells: self.cells.replace(name, replacement), motions: self.motions.clone() }
    }

    pub fn fliers(&self, database: &BakedDatabase) -> Result<Vec<Flier>, SimulationError> {
        self.cells.check(database)?;
        let (reader, chunks) = (self.cells.reader(database), self.motions.chunks(SIDE * SIDE).enumerate());
        let all = chunks.flat_map(|(chunk, motions)| reader.cells(chunk).into_iter().zip(motions));
        let held = all.filter(|(cell, _)| !cell.is_empty());
        Ok(held
            .map(|(cell, &[position, velocity])| Flier { position, velocity, cell: cell.state() })
            .collect())
    }
}
