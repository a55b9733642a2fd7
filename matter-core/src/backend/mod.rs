//! What a stepper implements. Games use [`Simulation`](crate::Simulation) instead.
//!
//! The simulation owns the seed, clocks, settings, sources and queued commands, and checks all
//! input. A backend owns the cells and the conduction timers.
//!
//! This module changes with the rules. Only crates of the very same version may use it.

pub mod constants;
mod query;
mod setup;

use std::any::Any;

pub use query::{PendingRead, Query, patch};
pub(crate) use setup::CpuOptions;
pub use setup::{Cpu, Setup, Stepper};

pub use crate::frozen::Frozen;
pub use crate::geometry::Size;
use crate::row::{Row, SIDE};
pub use crate::rules::heat::SourceRecord;
pub use crate::rules::tick::{Pass, Tick, TickWords};
pub use crate::simulation::reload::Reload;
pub use crate::simulation::stroke::{Fill, KeptStroke, Stroke};
use crate::{Cell, Rect};

/// Stores a world's cells and runs ticks on them.
pub trait Backend: Any + Send + Sync {
    /// Writes the cells of a stroke.
    fn paint(&mut self, stroke: &Stroke<'_>);

    /// Replaces the thermal sources.
    fn set_sources(&mut self, sources: &[SourceRecord]);

    /// Takes another database, and passes every cell through [`Reload::cell`].
    fn reload(&mut self, reload: &Reload<'_>);

    /// Runs one tick.
    fn step(&mut self, tick: &Tick);

    /// Copies `rect`, which lies inside the world, to `cells`, lowest row first.
    fn read(&self, rect: Rect, cells: &mut [Cell]);

    /// The rows of a chunk, if it keeps them in this layout, so that drawing need not copy them.
    fn lend(&self, _chunk: usize) -> Option<&[Row; SIDE]> {
        None
    }

    /// Starts on a query without waiting, or gives `None` if reading costs no wait.
    fn defer(&self, _query: Query) -> Option<Box<dyn PendingRead>> {
        None
    }

    /// Returns when all that it was told to do is done.
    fn wait(&self) {}

    /// How many cells hold each substance, by ID.
    fn counts(&self) -> Vec<u64>;

    /// Whether `rect`, which lies inside the world, is known to be empty without reading it.
    fn is_vacant(&self, _rect: Rect) -> bool {
        false
    }

    /// The hash of the cells and timers.
    fn hash(&self) -> u64;

    /// Each chunk's part of it.
    fn chunk_hashes(&self) -> Vec<u64>;

    /// The cells and timers as they are now.
    fn freeze(&self) -> Frozen;

    /// Takes the cells and timers of a world of its size and database, which moves it `from` one tick `to` another.
    fn restore(&mut self, frozen: &Frozen, from: u64, to: u64);

    /// How many chunks the next tick will look at.
    fn awake_chunks(&self) -> usize;

    /// For each chunk, whether the next tick will look at it.
    fn awake_flags(&self) -> Vec<bool>;

    /// A number that has risen whenever a cell has changed.
    fn revision(&self) -> u64;

    /// Rectangles that cover every cell changed since `revision`.
    fn dirty_rects(&self, revision: u64) -> Vec<Rect>;
}
