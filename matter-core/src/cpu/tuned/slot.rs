//! One entry of the page table: a chunk, if it holds anything, and which of its rows are awake.

use super::chunk::Pool;
use crate::cell::row::{Chunk, EMPTY_CHUNK};
use crate::rules::heat::Timer;

/// The rows in which a group of passes changed something, or could have, had chance fallen otherwise.
///
/// Pairings alternate from tick to tick, so a row sleeps only after two quiet ticks.
#[derive(Clone, Copy, Default)]
pub(super) struct Wake {
    now: u64,
    last: u64,
    last_two: u64,
}

impl Wake {
    #[inline(always)]
    pub fn rows(&self) -> u64 {
        self.now | self.last_two
    }

    /// The rows that this tick has marked so far.
    #[inline(always)]
    pub fn marked_now(&self) -> u64 {
        self.now
    }

    #[inline(always)]
    pub fn mark(&mut self, rows: u64) {
        self.now |= rows;
    }

    pub fn end_tick(&mut self) {
        *self = Self { now: 0, last: self.now, last_two: self.now | self.last };
    }
}

#[derive(Default)]
pub(super) struct Slot {
    pub cells: Option<Box<Chunk>>,
    /// The rows that are awake for the passes that move cells.
    pub motion: Wake,
    /// The rows that are awake for conduction.
    pub heat: Wake,
    /// The rows that are awake for phase changes, ageing, active heating, fire and reactions.
    pub chemistry: Wake,
    /// The rows that have changed since they were surveyed.
    pub unsurveyed: u64,
    /// The rows that held anything when they were surveyed.
    pub occupied: u64,
    pub timer: Timer,
    /// The rows that have changed since `stamp` was set.
    pub written: u64,
    /// The revision of the last change.
    pub stamp: u64,
}

impl Slot {
    #[inline(always)]
    pub fn chunk(&self) -> &Chunk {
        self.cells.as_deref().unwrap_or(&EMPTY_CHUNK)
    }

    #[inline(always)]
    pub fn chunk_mut(&mut self, pool: &Pool<Chunk>) -> &mut Chunk {
        self.cells.get_or_insert_with(|| pool.take())
    }

    /// Notes that cells in `rows` moved or were replaced.
    #[inline(always)]
    pub fn changed(&mut self, rows: u64) {
        self.motion.mark(rows);
        self.unsurveyed |= rows;
        self.heated(rows);
    }

    /// Notes that only temperatures or lives in `rows` changed.
    #[inline(always)]
    pub fn heated(&mut self, rows: u64) {
        self.heat.mark(rows);
        self.chemistry.mark(rows);
        self.written |= rows;
    }

    /// The rows outside which all is empty. Most awake rows of a stream or a spray are, and need not be read.
    #[inline(always)]
    pub fn filled_rows(&self) -> u64 {
        self.occupied | self.unsurveyed
    }

    pub fn awake_rows(&self) -> u64 {
        self.motion.rows() | self.heat.rows() | self.chemistry.rows()
    }
}
