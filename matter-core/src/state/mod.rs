//! All that affects the next tick, but for the cells that a backend holds, and the commands that change it.

mod areas;
pub(crate) mod command;
mod execute;
pub(crate) mod queue;
mod reload;

use std::sync::Arc;

use queue::Queue;

use crate::backend::roster::Need;
use crate::baked::SubstanceId;
use crate::base::envelope::digest;
use crate::base::geometry::Size;
use crate::base::id_map::{IdMap, digest_words};
use crate::base::ids::{BodyId, EmitterId, SourceId};
use crate::cell::Cell;
use crate::cell::particle::ParticleState;
use crate::cell::planes::{CellState, OptionalPlanes};
use crate::gameplay::bodies::BodyState;
use crate::gameplay::bodies::options::Extras;
use crate::gameplay::edit::EditRecord;
use crate::gameplay::events::Note;
use crate::rules::heat::{SourceRecord, ThermalClock};
use crate::rules::settings::SettingsRecord;

/// A clone costs the same whatever it holds.
#[derive(Clone)]
pub(crate) struct State {
    pub size: Size,
    pub seed: u64,
    pub tick: u64,
    /// Gives each paint before a tick its own chances.
    pub paints_this_tick: u32,
    pub settings: SettingsRecord,
    pub clock: ThermalClock,
    pub sources: IdMap<SourceId, SourceRecord>,
    /// Where the search for a free ID starts, so that the ID of a removed source is not soon given again. Only
    /// commands move it, so peers and replays agree on it.
    pub next_source: u32,
    pub emitters: IdMap<EmitterId, EditRecord>,
    pub bodies: IdMap<BodyId, BodyState>,
    /// The options of the bodies that have any.
    pub body_extras: IdMap<BodyId, Extras>,
    /// Each loose piece, as the body that it was when it was stamped. Their numbers are their own.
    pub loose_pieces: IdMap<BodyId, BodyState>,
    pub particles: Arc<Vec<ParticleState>>,
    /// The events of the commands since the last tick.
    pub pending_events: Arc<[Note]>,
    pub queue: Queue,
}

impl State {
    pub fn new(size: Size, seed: u64, tick: u64, settings: SettingsRecord) -> Self {
        Self {
            size,
            seed,
            tick,
            paints_this_tick: 0,
            settings,
            clock: ThermalClock::new(settings.tick_hz),
            sources: IdMap::default(),
            next_source: 0,
            emitters: IdMap::default(),
            bodies: IdMap::default(),
            body_extras: IdMap::default(),
            loose_pieces: IdMap::default(),
            particles: Arc::default(),
            pending_events: Arc::default(),
            queue: Queue::starting_at(tick),
        }
    }

    pub fn set_settings(&mut self, settings: SettingsRecord) {
        (self.clock, self.settings) = (self.clock.at_rate(settings.tick_hz), settings);
    }

    pub fn free_source_id(&self) -> SourceId {
        let mut id = SourceId(self.next_source);
        while self.sources.contains(id) {
            id.0 = id.0.wrapping_add(1);
        }
        id
    }

    /// The particles and the lifted cells, without their cached bytes.
    pub fn aloft(&self) -> impl Iterator<Item = Cell> {
        self.states_aloft().map(Cell::from_state)
    }

    pub fn states_aloft(&self) -> impl Iterator<Item = CellState> {
        let lifted = self.bodies.values().flat_map(|body| body.form.cargo()).map(|&(_, cell)| cell);
        self.particles.iter().map(|particle| particle.cell).chain(lifted)
    }

    /// The optional planes that its particles, lifted cells and scheduled commands use.
    pub fn optional_planes(&self) -> OptionalPlanes {
        self.queue
            .distinct()
            .fold(OptionalPlanes::used_by(self.aloft()), |all, command| all | command.optional_planes())
    }

    /// Calls `visit` with each ID that it holds.
    pub fn visit_ids(&self, mut visit: impl FnMut(SubstanceId, Need)) {
        self.aloft().for_each(|cell| visit(cell.substance(), Need::Written));
        self.emitters.values().for_each(|edit| edit.visit_ids(&mut visit));
        self.queue.distinct().for_each(|command| command.visit_ids(&mut visit));
        let noted = self.pending_events.iter().flat_map(|note| note.substances);
        let laid = self.loose_pieces.values().filter_map(|piece| piece.form.lifted());
        let laid = laid.flat_map(|lifted| &lifted.counts).map(|&(id, _)| id);
        noted.chain(laid).for_each(|id| visit(SubstanceId(id), Need::Mentioned));
    }

    /// The world's hash, from that of its cells and the fingerprint of its database.
    pub fn hash(&self, cells: u64, fingerprint: u64) -> u64 {
        let (
            SettingsRecord { tick_hz, gravity, pressure_iterations, open_edges, splashing },
            Size([width, height]),
        ) = (self.settings, self.size);
        let narrow = [
            width,
            height,
            tick_hz,
            gravity,
            pressure_iterations,
            open_edges.into(),
            splashing,
            self.clock.ticks(),
            self.paints_this_tick,
            self.next_source,
        ];
        let lists = [self.sources.digest(), self.emitters.digest(), self.bodies.digest()];
        let rare = [self.body_extras.digest(), self.loose_pieces.digest()];
        digest_words(
            [cells, fingerprint, self.seed, self.tick]
                .into_iter()
                .chain(narrow.map(u64::from))
                .chain(lists)
                .chain(rare.into_iter().filter(|_| rare != [0; 2]))
                .chain(self.particles.iter().map(ParticleState::digest))
                .chain(self.pending_events.iter().map(digest)),
        )
    }
}
