//! What snapshots and deltas store beyond a saved world, and its checks.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::aloft::MOST_CELLS;
use super::error::require;
use super::header::Header;
use super::planes::Planes;
use crate::backend::SourceRecord;
use crate::geometry::Size;
use crate::nature::Nature;
use crate::rules::heat::ThermalClock;
use crate::simulation::bodies::BodyState;
use crate::simulation::edit::EditRecord;
use crate::simulation::flight::{Flier, check_carried};
use crate::simulation::queue::Queue;
use crate::simulation::state::State;
use crate::{BakedDatabase, BodyId, Cell, EmitterId, SourceId, ThermalSource};

/// Leaves room to count on for ever.
const MAX_TICK: u64 = 1 << 62;

/// The part of a [`State`] that is in neither its [`Header`] nor its queue.
#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    paints_this_tick: u32,
    clock: u32,
    sources: Vec<(SourceId, SourceRecord)>,
    next_source: u32,
    emitters: Vec<(EmitterId, EditRecord)>,
    bodies: Vec<(BodyId, BodyState)>,
    fliers: Vec<Flier>,
}

impl Progress {
    pub fn of(state: &State) -> Self {
        Self {
            paints_this_tick: state.paints_this_tick,
            clock: state.clock.ticks(),
            sources: state.sources.iter().map(|(&id, &source)| (id, source)).collect(),
            next_source: state.next_source,
            emitters: state.emitters.iter().map(|(&id, edit)| (id, edit.clone())).collect(),
            bodies: state.bodies.iter().map(|(&id, body)| (id, body.clone())).collect(),
            fliers: state.fliers.to_vec(),
        }
    }

    /// `queue` is asked for once the tick is known to be sound.
    pub fn state(
        self,
        size: Size,
        header: Header,
        database: &BakedDatabase,
        queue: impl FnOnce() -> Result<Queue, String>,
    ) -> Result<State, String> {
        let Header { tick, seed, settings, .. } = header;
        require(tick < MAX_TICK, "its tick is too great")?;
        settings.check().map_err(|error| error.to_string())?;
        let clock = ThermalClock::reading(self.clock, settings.tick_hz).ok_or("its clock is out of range")?;
        let queue = queue()?;
        require(
            self.sources.len() + queue.sources <= ThermalSource::LIMIT,
            "it has too many thermal sources",
        )?;
        for (SourceId(id), source) in &self.sources {
            source.check().map_err(|error| format!("in thermal source {id}, {error}"))?;
        }
        for (id, edit) in &self.emitters {
            edit.check_as_emitter(*id, database).map_err(|error| format!("in emitter {}, {error}", id.0))?;
        }
        for (id, body) in &self.bodies {
            id.check().and(body.check(database)).map_err(|error| format!("in body {}, {error}", id.0))?;
        }
        for flier in &self.fliers {
            flier
                .check_motion(size)
                .and(check_carried(flier.cell, database))
                .map_err(|error| error.to_string())?;
        }
        let lifted: usize = self.bodies.iter().map(|(_, body)| body.cargo().count()).sum();
        require(lifted + self.fliers.len() <= MOST_CELLS, "it has too many particles and lifted cells")?;
        Ok(State {
            size,
            seed,
            tick,
            paints_this_tick: self.paints_this_tick,
            settings,
            clock,
            sources: Arc::new(self.sources.into_iter().collect()),
            next_source: self.next_source,
            emitters: Arc::new(self.emitters.into_iter().collect()),
            bodies: Arc::new(self.bodies.into_iter().collect()),
            fliers: Arc::new(self.fliers),
            queue,
        })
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
