//! A running world: commands go in, ticks run, cells come out.

mod builder;
mod command;
pub(crate) mod error;
mod fixed_step;
pub(crate) mod paint;
mod reads;
pub(crate) mod reload;
pub(crate) mod settings;
mod source;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use builder::SimulationBuilder;
use command::Action;
pub use command::Command;
pub use error::SimulationError;
pub use fixed_step::FixedStep;
pub use paint::Paint;
use paint::Stroke;
pub use reads::RegionRequest;
pub use settings::Settings;
use settings::SettingsRecord;
pub use source::{SourceId, SourceMode, ThermalSource};

use crate::backend::{Backend, SourceRecord, Tick};
use crate::rules::chance::{Purpose, Stream};
use crate::rules::heat::ThermalClock;
use crate::rules::tick::PassSet;
use crate::{BakedDatabase, Rect};

/// A world of cells and the stepper that runs it.
///
/// A call that returns an error has changed nothing.
pub struct Simulation {
    database: Arc<BakedDatabase>,
    width: u32,
    height: u32,
    seed: u64,
    tick: u64,
    /// Gives each paint before a tick its own chances.
    paints_this_tick: u32,
    settings: SettingsRecord,
    clock: ThermalClock,
    sources: BTreeMap<SourceId, SourceRecord>,
    /// Where the search for a free ID starts, so that a removed source's ID is not soon given again.
    next_source: u32,
    /// The sources as the backend last got them.
    active_sources: Vec<SourceRecord>,
    sources_changed: bool,
    queue: BTreeMap<u64, Vec<Command>>,
    /// Queued commands that may each add a source. They count towards the limit, so they cannot fail.
    queued_sources: usize,
    passes: PassSet,
    backend: Box<dyn Backend>,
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
        Rect::new(0, 0, self.width, self.height)
    }

    /// How many ticks have run, which is also the number of the next one.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The settings in force, with gravity rounded to 1/1024.
    pub fn settings(&self) -> Settings {
        self.settings.settings()
    }

    /// Runs one tick, then applies the commands that are scheduled for the next.
    pub fn step(&mut self) {
        if std::mem::take(&mut self.sources_changed) {
            self.active_sources.clear();
            self.active_sources.extend(self.sources.values().filter(|source| source.rate > 0));
            self.backend.set_sources(&self.active_sources);
        }
        self.backend.step(&Tick::new(self.seed, self.tick, self.settings, self.clock, self.passes));
        self.tick += 1;
        self.paints_this_tick = 0;
        self.clock.advance();
        for command in self.queue.remove(&self.tick).unwrap_or_default() {
            self.queued_sources -= usize::from(matches!(command.0, Action::SetSource(..)));
            self.execute(&command);
        }
    }

    /// Applies a command now, before the next tick.
    ///
    /// # Errors
    /// If it names a substance that the database lacks, or goes past a limit.
    pub fn apply(&mut self, command: &Command) -> Result<(), SimulationError> {
        command.check(&self.database)?;
        if matches!(command.0, Action::SetSource(id, _) if !self.sources.contains_key(&id)) {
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
        if tick < self.tick {
            return Err(SimulationError::TickInPast { tick, next: self.tick });
        }
        if tick == self.tick {
            return self.apply(&command);
        }
        command.check(&self.database)?;
        if matches!(command.0, Action::SetSource(..)) {
            self.check_room_for_source()?;
            self.queued_sources += 1;
        }
        self.queue.entry(tick).or_default().push(command);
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
        let mut id = SourceId(self.next_source);
        while self.sources.contains_key(&id) {
            id.0 = id.0.wrapping_add(1);
        }
        self.apply(&Command::set_source(id, source)?)?;
        self.next_source = id.0.wrapping_add(1);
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

    fn check_source(&self, id: SourceId) -> Result<(), SimulationError> {
        if self.sources.contains_key(&id) { Ok(()) } else { Err(SimulationError::UnknownSource { id }) }
    }

    fn check_room_for_source(&self) -> Result<(), SimulationError> {
        let limit = ThermalSource::LIMIT;
        if self.sources.len() + self.queued_sources >= limit {
            return Err(SimulationError::TooManySources { limit });
        }
        Ok(())
    }

    fn execute(&mut self, command: &Command) {
        match &command.0 {
            Action::Paint(paint) => {
                let [coverage, grain] = [Purpose::Coverage, Purpose::Grain].map(|purpose| {
                    Stream::new(self.seed, self.tick, purpose as usize).branch(self.paints_this_tick)
                });
                self.paints_this_tick = self.paints_this_tick.wrapping_add(1);
                let size = [self.width as usize, self.height as usize];
                self.backend.paint(&Stroke { paint, database: &self.database, size, coverage, grain });
            }
            Action::SetSource(id, source) => {
                self.sources_changed |= self.sources.insert(*id, *source) != Some(*source)
            }
            Action::RemoveSource(id) => self.sources_changed |= self.sources.remove(id).is_some(),
            Action::SetSettings(settings) => {
                self.clock = self.clock.at_rate(settings.tick_hz);
                self.settings = *settings;
            }
        }
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Simulation");
        fields.field("bounds", &self.bounds()).field("tick", &self.tick).finish_non_exhaustive()
    }
}
