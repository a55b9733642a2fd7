//! A running world: commands go in, ticks run, cells come out.

pub(crate) mod blast;
pub(crate) mod bodies;
pub(crate) mod builder;
pub(crate) mod command;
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
mod room;
pub(crate) mod roster;
pub(crate) mod settings;
mod snapshots;
mod source;
pub(crate) mod state;
pub(crate) mod stroke;
mod surgery;
mod switch;

use std::sync::{Arc, Mutex, OnceLock};

pub use blast::Blast;
use bodies::Shells;
pub use bodies::{Body, BodyId, Immersion, Pose};
pub use builder::SimulationBuilder;
use command::Action;
pub use command::Command;
use edit::EmitterSelections;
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
use crate::query::flood::CellSet;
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
    emitter_selections: EmitterSelections,
    shells: Shells,
    /// The cells that the bodies covered in the last tick, once a query has needed them.
    cover: OnceLock<CellSet>,
    /// The backend's revision at which no particle flew or found room. While it lasts, none has to look again.
    stalled_at: Option<u64>,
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
        let state = &mut self.state;
        self.events.end_tick(tick.number(), &state.pending_events);
        if !state.pending_events.is_empty() {
            state.pending_events = Arc::default();
        }
        state.tick += 1;
        state.paints_this_tick = 0;
        state.clock.advance();
        self.record(|world| Happening::Step(world.hash()));
        while let Some(command) = self.state.queue.pop_due(self.state.tick) {
            self.execute(&command);
        }
    }

    /// Applies a command now, before the next tick.
    ///
    /// # Errors
    /// If it names a substance that the database lacks, or goes past a limit.
    pub fn apply(&mut self, command: &Command) -> Result<(), SimulationError> {
        command.check(&self.database)?;
        if matches!(command.0, Action::SetSource(id, _) if !self.state.sources.contains(id)) {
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
        let id = self.state.free_source_id();
        self.apply(&Command::set_source(id, source)?).map(|()| id)
    }

    /// Replaces a source, to move, retune, disable or enable it.
    ///
    /// # Errors
    /// If there is no such source, or a value is out of range.
    pub fn set_source(&mut self, id: SourceId, source: &ThermalSource) -> Result<(), SimulationError> {
        self.source(id)?;
        self.apply(&Command::set_source(id, source)?)
    }

    /// Removes a source.
    ///
    /// # Errors
    /// If there is no such source.
    pub fn remove_source(&mut self, id: SourceId) -> Result<(), SimulationError> {
        self.source(id)?;
        self.apply(&Command::remove_source(id))
    }

    /// A source as the world holds it, with its values rounded. One that is disabled has a strength of 0.
    ///
    /// # Errors
    /// If there is no such source.
    pub fn source(&self, id: SourceId) -> Result<ThermalSource, SimulationError> {
        self.state.sources.get(id).map(SourceRecord::source).ok_or(SimulationError::UnknownSource { id })
    }

    /// The IDs of its sources, in rising order.
    pub fn source_ids(&self) -> impl Iterator<Item = SourceId> {
        self.state.sources.keys()
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    fn check_room_for_source(&self) -> Result<(), SimulationError> {
        let limit = ThermalSource::LIMIT;
        if self.state.sources.len() + self.state.queue.sources >= limit {
            return Err(SimulationError::TooManySources { limit });
        }
        Ok(())
    }

    /// Whether a command is known to leave the state as it is. Hosts repeat such commands in every frame.
    fn is_idle(&self, command: &Command) -> bool {
        let state = &self.state;
        match &command.0 {
            Action::SetSource(id, source) => state.sources.get(*id) == Some(source),
            Action::RemoveSource(id) => !state.sources.contains(*id),
            Action::SetSettings(settings) => state.settings == *settings,
            Action::SetEmitter(id, edit) => state.emitters.get(*id) == Some(edit),
            Action::RemoveEmitter(id) => !state.emitters.contains(*id),
            Action::SetBody(id, outline, layers, pose) => state
                .bodies
                .get(*id)
                .is_some_and(|body| body.is_like(outline, *layers) && body.stays_at(*pose)),
            Action::MoveBody(id, pose) => state.bodies.get(*id).is_none_or(|body| body.pose == *pose),
            Action::TeleportBody(id, pose) => state.bodies.get(*id).is_none_or(|body| body.stays_at(*pose)),
            Action::RemoveBody(id) | Action::DiscardBody(id) => !state.bodies.contains(*id),
            Action::Paint(_) | Action::Edit(_) | Action::Lift(_) | Action::Blast(_) => false,
        }
    }

    fn execute(&mut self, command: &Command) {
        if self.is_idle(command) {
            return;
        }
        self.record(|_| Happening::Command(command.clone()));
        let state = &mut self.state;
        match &command.0 {
            Action::Paint(paint) => self.without_burying_particles(paint, |world| {
                let streams = world.state.next_streams();
                paint.strokes(&world.database, world.state.size, streams, |stroke| {
                    world.backend.paint(stroke)
                });
            }),
            &Action::SetSource(id, source) => {
                state.sources.insert(id, source);
                state.next_source = state.free_source_id().0;
                self.sources_changed = true;
            }
            Action::RemoveSource(id) => {
                state.sources.remove(*id);
                self.sources_changed = true;
            }
            Action::SetSettings(settings) => state.set_settings(*settings),
            Action::Edit(edit) => self.execute_edit(edit, &edit.selection(&self.database)),
            Action::SetEmitter(id, edit) => _ = state.emitters.insert(*id, edit.clone()),
            Action::RemoveEmitter(id) => _ = state.emitters.remove(*id),
            Action::SetBody(id, outline, layers, pose) => self.execute_set_body(*id, outline, *layers, *pose),
            Action::MoveBody(id, pose) => {
                state.bodies.get_mut(*id).into_iter().for_each(|body| body.pose = *pose)
            }
            Action::TeleportBody(id, pose) => self.execute_teleport(*id, *pose),
            Action::RemoveBody(id) => self.execute_stamp(*id),
            Action::DiscardBody(id) => _ = self.take_body(*id),
            Action::Lift(lift) => self.execute_lift(lift),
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
