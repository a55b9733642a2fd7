//! Stores a [`State`], and checks one that has been read.

use std::sync::Arc;

use super::commands::CommandTable;
use super::error::{SaveError, invalid};
use super::file::LoadLimits;
use super::wire;
use crate::backend::throw::Throw;
use crate::baked::SubstanceId;
use crate::base::envelope::FileKind;
use crate::base::error::require;
use crate::base::geometry::{MAX_SIDE, SIDE, Size};
use crate::base::id_map::{Digest, Id, IdMap};
use crate::base::ids::{EmitterId, SourceId};
use crate::base::wire::Wire;
use crate::cell::Cell;
use crate::cell::planes::{CellState, REQUIRED_STATE};
use crate::gameplay::bodies::form::Form;
use crate::gameplay::bodies::lifted::Lifted;
use crate::rules::heat::ThermalClock;
use crate::rules::nature::Nature;
use crate::rules::settings::SettingsRecord;
use crate::rules::source::ThermalSource;
use crate::state::State;
use crate::state::queue::Queue;

/// Leaves room to count on for ever.
const MAX_TICK: u64 = 1 << 62;
/// The limit on particles and lifted cells together. Throwing and lifting stop well short of it.
const MOST_ALOFT: usize = SIDE * MAX_SIDE as usize;

impl<K: Id, M: Clone + Digest, W: Wire<M>> Wire<IdMap<K, M>> for Vec<(u32, W)>
where
    u32: Wire<K>,
{
    fn of(map: &IdMap<K, M>) -> Self {
        map.iter().map(|(id, value)| (Wire::of(&id), W::of(value))).collect()
    }

    fn read(self) -> IdMap<K, M> {
        self.into_iter().map(|(id, value)| (id.read(), value.read())).collect()
    }
}

impl State {
    pub(super) fn stored(&self, terms: wire::state::Terms, with_queue: bool) -> wire::state::State {
        let (tick, seed, settings) = (self.tick, self.seed, Wire::of(&self.settings));
        wire::state::State {
            header: wire::state::Header { terms, tick, seed, settings },
            counters: wire::state::Counters {
                paints_this_tick: self.paints_this_tick,
                thermal_clock: self.clock.ticks(),
                next_source: self.next_source,
            },
            sources: Wire::of(&self.sources),
            emitters: Wire::of(&self.emitters),
            throws: (self.emitters.iter())
                .filter(|(_, edit)| !edit.throw.is_zero())
                .map(|(id, edit)| (id.0, edit.throw.0))
                .collect(),
            refinements: (self.emitters.iter())
                .filter_map(|(id, edit)| Some((id.0, wire::command::Refinement::of(edit)?)))
                .collect(),
            bodies: Wire::of(&self.bodies),
            particles: Wire::of(&*self.particles),
            optional_planes: (0..)
                .zip(self.states_aloft())
                .filter(|(_, cell)| !cell.optional().is_empty())
                .map(|(number, cell)| (number, cell.optional().to_vec()))
                .collect(),
            events: Wire::of(&self.pending_events),
            queue: with_queue.then(|| {
                let mut table = CommandTable::default();
                let entries = self.queue.iter().map(|(tick, command)| (tick, table.add(command))).collect();
                let commands = table.commands.iter().map(wire::command::Command::of).collect();
                wire::state::Queue { commands, entries }
            }),
        }
    }

    /// Checks every value that does not depend on the substances; [`Self::check_substances`] does the rest. If no queue
    /// is stored, `kept` is the one to carry on with.
    pub(super) fn of_stored(
        mut stored: wire::state::State,
        size: Size,
        kept: Option<Queue>,
        kind: FileKind,
        limits: LoadLimits,
    ) -> Result<Self, SaveError> {
        let tick = stored.header.tick;
        require(tick < MAX_TICK, "its tick number is too large").map_err(invalid(kind))?;
        let queue = match stored.queue.take() {
            Some(queue) => {
                read_queue(&CommandTable::read(queue.commands, kind, limits)?, &queue.entries, tick)
            }
            None => kept.ok_or_else(|| "its scheduled commands are missing".into()),
        };
        queue.and_then(|queue| Self::assemble(stored, size, queue)).map_err(invalid(kind))
    }

    fn assemble(stored: wire::state::State, size: Size, queue: Queue) -> Result<Self, String> {
        let (header, counters) = (stored.header, stored.counters);
        let settings: SettingsRecord = header.settings.read();
        settings.check().map_err(|error| error.to_string())?;
        let clock = ThermalClock::reading(counters.thermal_clock, settings.tick_hz);
        let mut state = Self {
            size,
            seed: header.seed,
            tick: header.tick,
            paints_this_tick: counters.paints_this_tick,
            settings,
            clock: clock.ok_or("its thermal clock is out of range")?,
            sources: stored.sources.read(),
            next_source: counters.next_source,
            emitters: stored.emitters.read(),
            bodies: stored.bodies.read(),
            particles: Arc::new(stored.particles.read()),
            pending_events: stored.events.read(),
            queue,
        };
        for (id, steps) in stored.throws {
            require(
                state.emitters.contains(EmitterId(id)),
                "it has the velocity of an emitter that it lacks",
            )?;
            state.emitters.update(EmitterId(id), |edit| edit.throw = Throw(steps));
        }
        for (id, refinement) in stored.refinements {
            let edit = state.emitters.get(EmitterId(id)).ok_or("it refines an emitter that it lacks")?;
            state.emitters.insert(EmitterId(id), refinement.added_to(edit.clone()));
        }
        state.read_optional_planes(&stored.optional_planes)?;
        state.check_values().map(|()| state)
    }

    fn read_optional_planes(&mut self, entries: &[(u32, Vec<u8>)]) -> Result<(), String> {
        if entries.is_empty() {
            return Ok(());
        }
        let (mut entries, mut numbers) = (entries.iter().peekable(), 0..);
        let mut read = |cell: &mut CellState| {
            let (number, room) = (numbers.next(), &mut cell.0[REQUIRED_STATE..]);
            if let Some((_, bytes)) =
                entries.next_if(|(own, bytes)| Some(*own) == number && bytes.len() <= room.len())
            {
                room[..bytes.len()].copy_from_slice(bytes);
            }
        };
        Arc::make_mut(&mut self.particles).iter_mut().for_each(|particle| read(&mut particle.cell));
        for id in self.bodies.keys().collect::<Vec<_>>() {
            self.bodies.update(id, |body| {
                if let Form::Lifted(lifted) = &mut body.form {
                    let mut cells = lifted.cells.clone();
                    cells.iter_mut().for_each(|(_, cell)| read(cell));
                    *lifted = Lifted::new(cells);
                }
            });
        }
        require(entries.next().is_none(), "it has an unknown plane, or a plane of a cell that it lacks")
    }

    pub(super) fn check_totals(&self) -> Result<(), String> {
        require(
            self.sources.len() + self.queue.sources <= ThermalSource::LIMIT,
            "it has too many thermal sources",
        )?;
        let lifted: usize = self.bodies.values().map(|body| body.form.cargo().len()).sum();
        require(self.particles.len() + lifted <= MOST_ALOFT, "it has too many particles and lifted cells")
    }

    fn check_values(&self) -> Result<(), String> {
        self.check_totals()?;
        for (SourceId(id), source) in self.sources.iter() {
            source.check().map_err(|error| format!("in thermal source {id}, {error}"))?;
        }
        for (id, edit) in self.emitters.iter() {
            edit.check_as_emitter(id).map_err(|error| format!("in emitter {}, {error}", id.0))?;
        }
        for (id, body) in self.bodies.iter() {
            id.check().and(body.check()).map_err(|error| format!("in body {}, {error}", id.0))?;
        }
        for particle in self.particles.iter() {
            particle.check_motion(self.size).map_err(|error| error.to_string())?;
        }
        let mut events = self.pending_events.iter();
        let are_sound = events.all(|note| note.count > 0 && self.size.contains(note.place.map(i32::from)));
        require(are_sound, "an event lies outside the world, or counts no cell")
    }

    /// `nature_of` describes each ID that exists.
    pub(super) fn check_substances(&self, nature_of: impl Fn(u16) -> Option<Nature>) -> Result<(), String> {
        let mut highest = SubstanceId::EMPTY;
        self.visit_ids(|id, _| highest = highest.max(id));
        require(nature_of(highest.0).is_some(), "it uses a substance that it does not list")?;
        let is_sound =
            |cell: Cell| !cell.is_empty() && nature_of(cell.id).is_some_and(|nature| nature.admits(cell));
        require(self.aloft().all(is_sound), "a particle or a lifted cell has an impossible state")
    }
}

fn read_queue(table: &CommandTable, entries: &[(u64, u32)], now: u64) -> Result<Queue, String> {
    table
        .commands
        .iter()
        .try_for_each(|command| command.check_values())
        .map_err(|error| error.to_string())?;
    let mut queue = Queue::starting_at(now);
    for &(tick, index) in entries {
        require(tick > now, "a command is scheduled in the past")?;
        queue.push(tick, table.get(index)?.clone());
    }
    Ok(queue)
}
