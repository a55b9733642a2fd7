//! What snapshots and deltas store beyond a saved world, and its checks.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::require;
use super::header::Header;
use super::planes::Planes;
use crate::backend::SourceRecord;
use crate::geometry::Size;
use crate::nature::Nature;
use crate::rules::heat::ThermalClock;
use crate::simulation::queue::Queue;
use crate::simulation::state::State;
use crate::{BakedDatabase, Cell, SourceId, ThermalSource};

/// Leaves room to count on for ever.
const MAX_TICK: u64 = 1 << 62;

/// The part of a [`State`] that is in neither its [`Header`] nor its queue.
#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    paints_this_tick: u32,
    clock: u32,
    sources: Vec<(SourceId, SourceRecord)>,
    next_source: u32,
}

impl Progress {
    pub fn of(state: &State) -> Self {
        Self {
            paints_this_tick: state.paints_this_tick,
            clock: state.clock.ticks(),
            sources: state.sources.iter().map(|(&id, &source)| (id, source)).collect(),
            next_source: state.next_source,
        }
    }

    /// `queue` is asked for once the tick is known to be sound.
    pub fn state(
        self,
        size: Size,
        header: Header,
        queue: impl FnOnce() -> Result<Queue, String>,
    ) -> Result<State, String> {
        let Header { tick, seed, settings, .. } = header;
        require(tick < MAX_TICK, "its tick is too great")?;
        settings.settings().record().map_err(|error| error.to_string())?;
        let clock = ThermalClock::reading(self.clock, settings.tick_hz).ok_or("its clock is out of range")?;
        let queue = queue()?;
        require(
            self.sources.len() + queue.sources <= ThermalSource::LIMIT,
            "it has too many thermal sources",
        )?;
        for (SourceId(id), source) in &self.sources {
            source.check().map_err(|error| format!("in thermal source {id}, {error}"))?;
        }
        let Self { paints_this_tick, next_source, sources, .. } = self;
        let sources = Arc::new(sources.into_iter().collect());
        Ok(State { size, seed, tick, paints_this_tick, settings, clock, sources, next_source, queue })
    }
}

/// The cells of `planes`, if `database` could have made them.
pub(super) fn checked_cells(planes: &Planes, database: &BakedDatabase) -> Result<Vec<Cell>, String> {
    let is_sound = |&cell: &Cell| {
        database
            .records
            .substances
            .get(usize::from(cell.id))
            .is_some_and(|record| Nature::of(record).admits(cell))
    };
    let cells: Vec<Cell> = planes.cells().collect();
    require(cells.iter().all(is_sound), "a cell has an unknown ID or an impossible state").map(|()| cells)
}
