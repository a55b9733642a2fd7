//! The public face of a running world: commands go in, ticks run, cells come out.

pub(crate) mod bodies;
pub(crate) mod builder;
mod effects;
pub(crate) mod fixed_step;
mod floating;
mod memory;
pub(crate) mod playback;
pub(crate) mod profile;
mod reads;
mod snapshots;

use std::any::Any;
use std::sync::Arc;

use builder::SimulationBuilder;
use profile::TickProfile;

use crate::backend::paint::Paint;
use crate::backend::setup::{CpuOptions, Setup, Started, Stepper};
use crate::backend::sources::SourceLog;
use crate::backend::{Backend, Demand, SourceSet, Wanted, WorldReader};
use crate::baked::BakedDatabase;
use crate::base::error::SimulationError;
use crate::base::executor::{Executor, MAX_THREADS};
use crate::base::geometry::{MAX_SIDE, Rect};
use crate::base::memory::or_panic;
use crate::cell::planes::OptionalPlanes;
use crate::formats::recording::{Happening, Recording};
use crate::gameplay::Scratch;
use crate::gameplay::stopwatch::Duty;
use crate::rules::passes::{Pass, PassSet};
use crate::rules::settings::Settings;
use crate::state::State;
use crate::state::command::{Action, Command};

/// A world of cells and the stepper that runs it.
///
/// A call that returns an error has changed nothing.
pub struct Simulation {
    database: Arc<BakedDatabase>,
    state: State,
    source_log: SourceLog,
    recording: Option<Recording>,
    passes: PassSet,
    cpu: CpuOptions,
    planes: OptionalPlanes,
    backend: Box<dyn Backend>,
    stepper: Arc<dyn Stepper>,
    attachment: Option<Box<dyn Any + Send + Sync>>,
    memory_budget: u64,
    /// Where the command or tick in hand may fill empty cells. It is kept for its memory.
    areas: Vec<Rect>,
    pub(crate) scratch: Scratch,
    is_profiling: bool,
    profile: TickProfile,
}

impl Simulation {
    /// The greatest width and height of a world.
    pub const MAX_SIDE: u32 = MAX_SIDE;
    /// The most threads that a simulation takes.
    pub const MAX_THREADS: usize = MAX_THREADS;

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
    ///
    /// # Panics
    /// Where [`Self::try_step`] returns an error. The world is then as it was.
    pub fn step(&mut self) {
        or_panic(self.try_step());
    }

    /// Runs a tick as [`Self::step`] does, unless memory is short.
    ///
    /// # Errors
    /// If the tick could take the world past its [memory budget](Self::set_memory_budget), or needs memory that the
    /// system cannot give. The tick has then not run, and can be tried again.
    pub fn try_step(&mut self) -> Result<(), SimulationError> {
        if self.is_profiling {
            self.scratch.start_timing();
        }
        if !self.state.emitters.is_empty() {
            self.scratch.emitters.sleepers.wake_for_changes(self.backend.arena(), self.state.size);
        }
        self.reserve_for_tick().inspect_err(|_| _ = self.scratch.stop_timing())?;
        self.float_bodies();
        let all = SourceSet(self.state.sources.clone());
        let sources = self.source_log.send(&all);
        self.state.run_tick(self.passes, sources, &mut *self.backend, &self.database, &mut self.scratch);
        // A change to the sources copies nothing once they are no longer shared.
        drop(all);
        self.executor().rest();
        self.record(|world| Happening::Step(world.hash()));
        self.scratch.stopwatch.lap(Duty::Other);
        while let Some(command) = self.state.queue.pop_due(self.state.tick) {
            self.execute(&command, None);
        }
        self.scratch.stopwatch.lap(Duty::Commands);
        if self.is_profiling
            && let Some((laps, backend)) = self.scratch.stop_timing()
        {
            self.profile.add_step(laps, &backend);
        }
        Ok(())
    }

    /// Applies a command now, before the next tick.
    ///
    /// # Errors
    /// If it names a substance that the database lacks, goes past a limit, or needs more memory than the budget or
    /// the system allows.
    pub fn apply(&mut self, command: &Command) -> Result<(), SimulationError> {
        self.apply_counting(command, None)
    }

    /// An edit adds the cells that it replaces to `taken`, by ID.
    fn apply_counting(
        &mut self,
        command: &Command,
        taken: Option<&mut [u64]>,
    ) -> Result<(), SimulationError> {
        command.check(&self.database)?;
        if matches!(command.0, Action::SetSource(id, _) if !self.state.sources.contains(id)) {
            self.check_room_for_source()?;
        }
        self.reserve_for_command(command)?;
        self.execute(command, taken);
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
        // A waiting command cannot be taken back, so one that has no room would stop the world at its tick.
        self.reserve_for_command(&command)?;
        self.state.queue.push(tick, command);
        Ok(())
    }

    /// Paints or erases now.
    ///
    /// # Errors
    /// If the substance is not in the database, a value is out of range, or memory is short.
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

    /// Carries on with another backend, bit for bit. Requests that are under way still get their answers.
    ///
    /// # Errors
    /// If the backend cannot hold the world. It then stays where it was.
    pub fn set_backend(&mut self, stepper: &impl Stepper) -> Result<(), SimulationError> {
        self.move_to(stepper, self.planes)
    }

    fn move_to(&mut self, stepper: &dyn Stepper, planes: OptionalPlanes) -> Result<(), SimulationError> {
        let (database, size, cpu) = (Arc::clone(&self.database), self.state.size, self.cpu.clone());
        let Started { mut backend, stepper, attachment } =
            stepper.start(Setup { database, size, planes, revision: self.revision() + 1, cpu })?;
        let cells = self.try_snapshot()?.cells;
        backend.reserve(Demand::Restore(&cells), self.memory_budget)?;
        backend.restore(&cells, 0, self.tick());
        (self.backend, self.stepper, self.attachment, self.planes) = (backend, stepper, attachment, planes);
        self.scratch.forget_backend();
        self.listen_as_wanted();
        Ok(())
    }

    /// Waits until every tick and command so far has run. On the CPU they always have.
    ///
    /// Reads wait by themselves, so only a measurement of time needs this.
    pub fn wait(&self) {
        if let Some(mut read) = self.backend.defer(Wanted::Region(Rect::new(0, 0, 1, 1))) {
            read.wait();
        }
    }

    /// The cells as the backend holds them, for drawing.
    #[doc(hidden)]
    pub fn reader(&self) -> &dyn WorldReader {
        &*self.backend
    }

    /// What the backend's own crate has [attached](Started::attachment).
    #[doc(hidden)]
    pub fn attachment(&self) -> Option<&(dyn Any + Send + Sync)> {
        self.attachment.as_deref()
    }

    /// The optional planes that the world has.
    #[doc(hidden)]
    pub fn optional_planes(&self) -> OptionalPlanes {
        self.planes
    }

    /// The world's threads, which also draw it.
    #[doc(hidden)]
    pub fn executor(&self) -> &Executor {
        &self.cpu.tuned.executor
    }

    /// Runs only these passes from now on, to find the one in which two backends part.
    #[doc(hidden)]
    pub fn set_passes(&mut self, passes: &[Pass]) {
        self.passes = PassSet::of(passes);
    }

    fn execute(&mut self, command: &Command, taken: Option<&mut [u64]>) {
        if !self.state.is_idle(command) {
            self.record(|_| Happening::Command(command.clone()));
            match &command.0 {
                Action::SetSource(id, source) => {
                    self.source_log.note([self.state.sources.get(*id), Some(source)])
                }
                Action::RemoveSource(id) => self.source_log.note([self.state.sources.get(*id), None]),
                _ => {}
            }
            self.state.execute(command, &mut *self.backend, &self.database, &mut self.scratch, taken);
        }
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Simulation");
        fields.field("bounds", &self.bounds()).field("tick", &self.state.tick).finish_non_exhaustive()
    }
}
