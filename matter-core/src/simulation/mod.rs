//! A running world: commands go in, ticks run, cells come out.

pub(crate) mod builder;
mod command;
pub(crate) mod error;
mod fixed_step;
pub(crate) mod paint;
pub(crate) mod queue;
mod reads;
pub(crate) mod recording;
pub(crate) mod reload;
mod requests;
pub(crate) mod settings;
mod snapshots;
mod source;
pub(crate) mod state;
pub(crate) mod stroke;
mod switch;

use std::sync::Arc;

pub use builder::SimulationBuilder;
use command::Action;
pub use command::Command;
pub use error::SimulationError;
pub use fixed_step::FixedStep;
pub use paint::Paint;
use recording::{Event, Recording};
pub use requests::{ChangesRequest, Patch, RegionRequest};
pub use settings::Settings;
pub use source::{SourceId, SourceMode, ThermalSource};
use state::State;

use crate::backend::{Backend, CpuOptions, SourceRecord, Tick};
use crate::rules::chance::{Purpose, Stream};
use crate::rules::tick::PassSet;
use crate::{BakedDatabase, Rect};

/// A world of cells and the stepper that runs it.
///
/// A call that returns an error has changed nothing.
pub struct Simulation {
    database: Arc<BakedDatabase>,
    state: State,
    /// The sources as the backend last got them.
    active_sources: Vec<SourceRecord>,
    sources_changed: bool,
    recording: Option<Recording>,
    passes: PassSet,
    cpu: CpuOptions,
    backend: Box<dyn Backend>,
    /// No other world in the process has it.
    pub(crate) serial: u64,
}

impl Simulation {
    /// The greatest width and height of a world.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most threads that a simulation takes.
    pub const MAX_THREADS: usize = 256;

    /// An empty world with the default options.
    ///
    /// # Errors
    /// If a side is 0 or above [`Self::MAX_SIDE`], or threads cannot be started.
    pub fn new(
        database: impl Into<Arc<BakedDatabase>>,
        width: u32,
        height: u32,
    ) -> Result<Self, SimulationError> {
        Self::builder(database, width, height).build()
    }

    /// Starts configuring a world.
    pub fn builder(database: impl Into<Arc<BakedDatabase>>, width: u32, height: u32) -> SimulationBuilder {
        SimulationBuilder::new(database.into(), width, height)
    }

    /// The substances and reactions that it runs.
    pub fn database(&self) -> &Arc<BakedDatabase> {
        &self.database
    }

    /// The whole world as a rectangle.
    pub fn bounds(&self) -> Rect {
        self.state.size.bounds()
    }

    /// How many ticks have run, which is also the number of the next one.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The settings in force, with gravity rounded to 1/1024.
    pub fn settings(&self) -> Settings {
        self.state.settings.settings()
    }

    /// Runs one tick, then applies the commands that are scheduled for the next.
    pub fn step(&mut self) {
        if std::mem::take(&mut self.sources_changed) {
            self.active_sources.clear();
            self.active_sources.extend(self.state.sources.values().filter(|source| source.rate > 0));
            self.backend.set_sources(&self.active_sources);
        }
        let state = &mut self.state;
        self.backend.step(&Tick::new(state.seed, state.tick, state.settings, state.clock, self.passes));
        state.tick += 1;
        state.paints_this_tick = 0;
        state.clock.advance();
        let due = state.queue.advance();
        self.record(|world| Event::Step(world.hash()));
        for command in due.iter().flat_map(|commands| commands.iter()) {
            self.execute(command);
        }
    }

    /// Applies a command now, before the next tick.
    ///
    /// # Errors
    /// If it names a substance that the database lacks, or goes past a limit.
    pub fn apply(&mut self, command: &Command) -> Result<(), SimulationError> {
        command.check(&self.database)?;
        if matches!(command.0, Action::SetSource(id, _) if !self.state.sources.contains_key(&id)) {
            self.check_room_for_source()?;
        }
        self.execute(command);
        Ok(())
    }

    /// Applies a command as soon as `tick` ticks have run, after those scheduled for then before it.
    ///
    /// # Errors
    /// As [`Self::apply`], or if more than `tick` ticks have run.
    pub fn schedule(&mut self, tick: u64, command: Command) -> Result<(), SimulationError> {
        if tick < self.state.tick {
            return Err(SimulationError::TickInPast { tick, next: self.state.tick });
        }
        if tick == self.state.tick {
            return self.apply(&command);
        }
        command.check(&self.database)?;
        if command.sets_source() {
            self.check_room_for_source()?;
        }
        self.state.queue.push(tick, command);
        Ok(())
    }

    /// Paints or erases now.
    ///
    /// # Errors
    /// If the substance is not in the database, or a value is out of range.
    pub fn paint(&mut self, paint: &Paint) -> Result<(), SimulationError> {
        self.apply(&Command::paint(paint)?)
    }

    /// Changes the settings from the next tick on.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn set_settings(&mut self, settings: &Settings) -> Result<(), SimulationError> {
        self.apply(&Command::set_settings(settings)?)
    }

    /// Adds a thermal source, which acts from the next tick on.
    ///
    /// # Errors
    /// If a value is out of range, or the world has [`ThermalSource::LIMIT`] sources.
    pub fn add_source(&mut self, source: &ThermalSource) -> Result<SourceId, SimulationError> {
        let mut id = SourceId(self.state.next_source);
        while self.state.sources.contains_key(&id) {
            id.0 = id.0.wrapping_add(1);
        }
        self.apply(&Command::set_source(id, source)?)?;
        self.state.next_source = id.0.wrapping_add(1);
        Ok(id)
    }

    /// Replaces a source, to move, retune, disable or enable it.
    ///
    /// # Errors
    /// If there is no such source, or a value is out of range.
    pub fn set_source(&mut self, id: SourceId, source: &ThermalSource) -> Result<(), SimulationError> {
        self.check_source(id)?;
        self.apply(&Command::set_source(id, source)?)
    }

    /// Removes a source.
    ///
    /// # Errors
    /// If there is no such source.
    pub fn remove_source(&mut self, id: SourceId) -> Result<(), SimulationError> {
        self.check_source(id)?;
        self.apply(&Command::remove_source(id))
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    fn check_source(&self, id: SourceId) -> Result<(), SimulationError> {
        if self.state.sources.contains_key(&id) { Ok(()) } else { Err(SimulationError::UnknownSource { id }) }
    }

    fn check_room_for_source(&self) -> Result<(), SimulationError> {
        let limit = ThermalSource::LIMIT;
        if self.state.sources.len() + self.state.queue.sources >= limit {
            return Err(SimulationError::TooManySources { limit });
        }
        Ok(())
    }

    fn execute(&mut self, command: &Command) {
        self.record(|_| Event::Command(command.clone()));
        let state = &mut self.state;
        match &command.0 {
            Action::Paint(paint) => {
                let streams = [Purpose::Coverage, Purpose::Grain].map(|purpose| {
                    Stream::new(state.seed, state.tick, purpose as usize).branch(state.paints_this_tick)
                });
                state.paints_this_tick = state.paints_this_tick.wrapping_add(1);
                paint.strokes(&self.database, state.size, streams, |stroke| self.backend.paint(stroke));
            }
            Action::SetSource(id, source) if state.sources.get(id) != Some(source) => {
                Arc::make_mut(&mut state.sources).insert(*id, *source);
                self.sources_changed = true;
            }
            Action::RemoveSource(id) if state.sources.contains_key(id) => {
                Arc::make_mut(&mut state.sources).remove(id);
                self.sources_changed = true;
            }
            Action::SetSource(..) | Action::RemoveSource(_) => {}
            Action::SetSettings(settings) => state.set_settings(*settings),
        }
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Simulation");
        fields.field("bounds", &self.bounds()).field("tick", &self.state.tick).finish_non_exhaustive()
    }
}
