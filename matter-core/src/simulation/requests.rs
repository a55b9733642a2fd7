//! Reading cells without waiting for the backend.

use std::task::Poll;

use super::Simulation;
use super::error::SimulationError;
use crate::backend::{PendingRead, Wanted};
use crate::{Cell, Rect};

impl Simulation {
    /// Asks for the cells of `rect` as they are now, without waiting for the backend.
    ///
    /// # Errors
    /// As [`Self::cells`].
    pub fn request_cells(&self, rect: Rect) -> Result<CellRequest, SimulationError> {
        self.check_region(rect)?;
        let deferred = (rect.area() > 0).then(|| self.backend.defer(Wanted::Region(rect))).flatten();
        let read = match deferred {
            Some(read) => read,
            None => Box::new(vec![Patch { rect, cells: self.cells(rect)? }]),
        };
        Ok(CellRequest { tick: self.tick(), read })
    }

    /// Asks for the cells that have changed since `revision`, as they are now, without waiting for the backend.
    ///
    /// To keep a copy of the world, start from revision 0 and pass each request's revision to the next.
    pub fn request_changes(&self, revision: u64) -> ChangesRequest {
        let wanted = Wanted::Changes(revision);
        let read = self.backend.defer(wanted).unwrap_or_else(|| Box::new(wanted.answer(&*self.backend)));
        ChangesRequest { tick: self.tick(), revision: self.revision(), read }
    }
}

/// A rectangle of the world, with its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// Where it lies.
    pub rect: Rect,
    /// Lowest row first.
    pub cells: Vec<Cell>,
}

/// Cells on their way from the backend. The CPU steppers answer at once.
pub struct CellRequest {
    tick: u64,
    read: Box<dyn PendingRead>,
}

impl CellRequest {
    /// How many ticks had run when the cells were asked for.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The cells, lowest row first, once they have arrived.
    pub fn poll(&mut self) -> Poll<&[Cell]> {
        self.read.poll().map(only_cells)
    }

    /// The cells, lowest row first, however long they take.
    pub fn wait(&mut self) -> &[Cell] {
        only_cells(self.read.wait())
    }
}

fn only_cells(patches: &[Patch]) -> &[Cell] {
    patches.first().map_or(&[], |patch| &patch.cells)
}

/// Changed cells on their way from the backend. The CPU steppers answer at once.
pub struct ChangesRequest {
    tick: u64,
    revision: u64,
    read: Box<dyn PendingRead>,
}

impl ChangesRequest {
    /// How many ticks had run when the cells were asked for.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The revision that the patches bring a copy of the world up to.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Patches that do not overlap and cover every changed cell, once they have arrived.
    pub fn poll(&mut self) -> Poll<&[Patch]> {
        self.read.poll()
    }

    /// The same patches, however long they take.
    pub fn wait(&mut self) -> &[Patch] {
        self.read.wait()
    }
}

impl std::fmt::Debug for CellRequest {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("CellRequest").field("tick", &self.tick).finish_non_exhaustive()
    }
}

impl std::fmt::Debug for ChangesRequest {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("ChangesRequest").field("tick", &self.tick).finish_non_exhaustive()
    }
}
