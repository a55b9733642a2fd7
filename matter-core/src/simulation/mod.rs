//! A running world: commands go in, ticks run, cells come out.

mod blast;
pub(crate) mod bodies;
pub(crate) mod builder;
mod command;
mod edges;
pub(crate) mod edit;
pub(crate) mod error;
pub(crate) mod events;
mod fixed_step;
pub(crate) mod flight;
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
mod surgery;
mod switch;

use std::sync::{Arc, Mutex};

pub use blast::Blast;
pub use bodies::{Body, BodyId, Immersion, Pose};
use bodies::{BodyState, Form, Shells};
pub use builder::SimulationBuilder;
use command::Action;
pub use command::Command;
pub use edit::{Edit, EmitterId};
pub use error::SimulationError;
use events::EventLog;
pub use events::{Event, EventKind};
pub use fixed_step::FixedStep;
pub use flight::Particle;
pub use paint::Paint;
use recording::{Happening, Recording};
pub use requests::{CellRequest, ChangesRequest, Patch};
pub use settings::{OpenEdges, Settings};
pub use source::{SourceId, SourceMode, ThermalSource};
use state::State;

use crate::backend::{Backend, CpuOptions, Mode, Report, SourceRecord, Tick};
use crate::query::view::Follower;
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
    shells: Shells,
    events: EventLog,
    /// Kept for its memory.
    report: Report,
    /// For queries, if the backend does not lend its cells.
    pub(crate) follower: Mutex<Follower>,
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

    /// Runs the emitters, the bodies and one tick, then applies the commands that are scheduled for the next.
    pub fn step(&mut self) {
        self.run_emitters();
        self.drain_edges();
        self.run_bodies();
        if std::mem::take(&mut self.sources_changed) {
            self.active_sources.clear();
            self.active_sources.extend(self.state.sources.values().filter(|source| source.rate > 0));
            self.backend.set_sources(&self.active_sources);
        }
        let (state, passes) = (&self.state, self.passes.with(Mode::Listening, self.events.listens()));
        let tick = Tick::new(state.seed, state.tick, state.settings, state.clock, passes);
        self.backend.step(&tick);
        self.run_aftermath(&tick);
        self.events.end_tick(tick.number());
        let state = &mut self.state;
        state.tick += 1;
        state.paints_this_tick = 0;
        state.clock.advance();
        let due = state.queue.advance();
        self.record(|world| Happening::Step(world.hash()));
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

    /// The IDs of its sources, in rising order.
    pub fn source_ids(&self) -> impl Iterator<Item = SourceId> {
        self.state.sources.keys().copied()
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
        self.record(|_| Happening::Command(command.clone()));
        let state = &mut self.state;
        match &command.0 {
            Action::Paint(paint) => {
                let streams = state.next_streams();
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
            Action::Edit(edit) => self.execute_edit(edit),
            Action::SetEmitter(id, edit) => _ = Arc::make_mut(&mut state.emitters).insert(*id, edit.clone()),
            Action::RemoveEmitter(id) => _ = Arc::make_mut(&mut state.emitters).remove(id),
            Action::SetBody(id, outline, layers, pose) => {
                let body = BodyState::new(Form::Outline(outline.clone()), *layers, *pose, state.tick);
                Arc::make_mut(&mut state.bodies).insert(*id, body);
            }
            Action::MoveBody(id, pose) => {
                if let Some(body) = Arc::make_mut(&mut state.bodies).get_mut(id) {
                    body.move_to(*pose, state.tick);
                }
            }
            Action::RemoveBody(id) => _ = Arc::make_mut(&mut state.bodies).remove(id),
            Action::Lift(lift) => self.execute_lift(lift),
            Action::StampBody(id) => self.execute_stamp(*id),
            Action::Blast(blast) => self.execute_blast(blast),
        }
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Simulation");
        fields.field("bounds", &self.bounds()).field("tick", &self.state.tick).finish_non_exhaustive()
    }
}
