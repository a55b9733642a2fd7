//! What a game does to the cells between the passes: bodies, particles, blasts, edits and emitters.
//!
//! Each touches few cells, so it is written once, on the host, and gives the same cells on every backend.

pub(crate) mod blast;
pub(crate) mod bodies;
mod edges;
pub(crate) mod edit;
mod editor;
pub(crate) mod events;
mod flight;
pub(crate) mod listener;
mod room;
mod sleepers;
pub(crate) mod stopwatch;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use bodies::BodyState;
use bodies::options::Extras;
use bodies::shells::Shells;
use edges::OpenEdges;
use edit::emitters::Emitters;
use edit::{EditRecord, LastSelection};
use events::{EventLog, Note};
use listener::Listener;
use room::sealed::SealedRegions;
use sleepers::Sleepers;
use stopwatch::{Duty, Laps, Stopwatch};

use crate::backend::Backend;
use crate::backend::paint::PaintRecord;
use crate::backend::report::Report;
use crate::backend::timings::Timings;
use crate::baked::BakedDatabase;
use crate::base::cell_set::CellSet;
use crate::base::chance::Stream;
use crate::base::geometry::{Rect, Size};
use crate::base::id_map::IdMap;
use crate::base::ids::{BodyId, EmitterId};
use crate::cell::particle::ParticleState;
use crate::cell::selection::Selection;
use crate::query::particles::ParticleTiles;
use crate::query::sieve::Sieve;
use crate::query::view::{Follower, View};
use crate::rules::passes::Purpose;
use crate::rules::settings::SettingsRecord;
use crate::rules::tick::Tick;

/// Borrows the parts of a world that gameplay reads and changes.
pub(crate) struct Gameplay<'a> {
    pub backend: &'a mut dyn Backend,
    pub database: &'a BakedDatabase,
    pub size: Size,
    pub seed: u64,
    pub tick: u64,
    pub settings: SettingsRecord,
    pub paints_this_tick: &'a mut u32,
    pub emitters: &'a IdMap<EmitterId, EditRecord>,
    pub bodies: &'a mut IdMap<BodyId, BodyState>,
    pub body_extras: &'a mut IdMap<BodyId, Extras>,
    pub loose_pieces: &'a mut IdMap<BodyId, BodyState>,
    pub particles: &'a mut Arc<Vec<ParticleState>>,
    pub pending_events: &'a mut Arc<[Note]>,
    pub scratch: &'a mut Scratch,
}

/// What gameplay and queries keep between ticks. None of it decides the cells, so none of it is saved.
#[derive(Default)]
pub(crate) struct Scratch {
    /// No other world in the process has it.
    pub serial: u64,
    /// How often the state has been replaced, as by a restore.
    pub jumps: u64,
    pub events: EventLog,
    pub follower: Mutex<Follower>,
    pub emitters: Emitters,
    pub last_selection: LastSelection,
    open_edges: Option<OpenEdges>,
    pub shells: Shells,
    /// The bodies whose lifted cells may change.
    living: Sleepers,
    /// These two are empty between uses, and kept for their memory.
    awake_bodies: Vec<Rect>,
    changed_bodies: Vec<BodyId>,
    /// Present while the host listens for a kind of event that the passes do not report.
    pub listener: Option<Listener>,
    /// Present once a query has needed them, until a particle may have moved.
    pub particle_tiles: OnceLock<ParticleTiles>,
    /// The cells that the bodies covered in the last tick, once a query has needed them.
    cover: OnceLock<CellSet>,
    /// The backend's revision at which no particle flew or found room. While it lasts, none has to look again.
    stalled_at: Option<u64>,
    sealed: SealedRegions,
    /// Kept for its memory.
    report: Report,
    pub stopwatch: Stopwatch,
}

impl Scratch {
    pub fn new() -> Self {
        static BUILT: AtomicU64 = AtomicU64::new(0);
        Self { serial: BUILT.fetch_add(1, Ordering::Relaxed), ..Self::default() }
    }

    /// Times the gameplay and the backend in the step that starts now.
    pub fn start_timing(&mut self) {
        (self.stopwatch, self.report.timings) = (Stopwatch::started(), Some(Timings::default()));
    }

    pub fn stop_timing(&mut self) -> Option<(Laps, Timings)> {
        self.stopwatch.stop().zip(self.report.timings.take())
    }

    /// Takes note that a body has come, gone or changed.
    pub fn disturb_body(&mut self, id: BodyId) {
        self.shells.disturb(id);
        self.living.wake(id.0);
    }

    fn disturb_changed_bodies(&mut self) {
        while let Some(id) = self.changed_bodies.pop() {
            self.disturb_body(id);
            self.cover.take();
        }
    }

    /// Drops what was worked out from a database that has been replaced by one with other rules.
    pub fn forget_database(
        &mut self,
        emitters: impl Iterator<Item = EmitterId>,
        bodies: impl Iterator<Item = BodyId>,
    ) {
        emitters.for_each(|id| self.emitters.disturb(id));
        bodies.for_each(|id| self.disturb_body(id));
        (self.open_edges, self.stalled_at) = (None, None);
    }

    /// Drops what was worked out from a state that has been replaced.
    pub fn forget_state(&mut self) {
        (self.stalled_at, self.cover, self.particle_tiles) = Default::default();
        self.sealed.forget();
        Follower::note_jump(&mut self.follower);
    }

    /// Drops what was read from a backend that has been replaced.
    pub fn forget_backend(&mut self) {
        (self.stalled_at, self.follower, self.listener) = Default::default();
        self.sealed.forget();
    }
}

impl Gameplay<'_> {
    /// The chances of coverage and grain for one more paint.
    fn next_streams(&mut self) -> [Stream; 2] {
        let paint = std::mem::replace(self.paints_this_tick, self.paints_this_tick.wrapping_add(1));
        [Purpose::Coverage, Purpose::Grain]
            .map(|purpose| Stream::new(self.seed, self.tick, purpose as usize).branch(paint))
    }

    pub fn execute_paint(&mut self, paint: &PaintRecord) {
        self.without_burying_particles(paint, |world| {
            let (streams, has_momentum) = (world.next_streams(), world.settings.has_momentum());
            paint.strokes(world.database, world.size, streams, has_momentum, |stroke| {
                world.backend.paint(stroke)
            });
        });
    }

    /// What precedes the passes of a tick.
    pub fn run_prelude(&mut self, tick: &Tick) {
        self.scratch.stopwatch.lap(Duty::Other);
        self.run_emitters();
        self.scratch.stopwatch.lap(Duty::Emitters);
        self.drain_edges();
        self.scratch.stopwatch.lap(Duty::Edges);
        self.run_bodies();
        self.run_lifted_cells(tick);
        self.scratch.stopwatch.lap(Duty::Bodies);
    }

    /// The cells of `selection` as they are now.
    fn sieve(&self, selection: Selection) -> Sieve<'_> {
        let view = View::of(self.backend, &self.scratch.follower, self.size, self.tick, false);
        Sieve::new(view, self.size, selection)
    }
}
