//! All of a world's state that its backend does not hold. A clone costs the same whatever it holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::SourceId;
use super::bodies::Bodies;
use super::edit::Emitters;
use super::flight::Flier;
use super::queue::Queue;
use super::settings::SettingsRecord;
use crate::backend::SourceRecord;
use crate::envelope::digest;
use crate::geometry::Size;
use crate::rules::chance::{Purpose, Stream, mix64};
use crate::rules::heat::ThermalClock;

#[derive(Clone)]
pub(crate) struct State {
    pub size: Size,
    pub seed: u64,
    pub tick: u64,
    /// Gives each paint before a tick its own chances.
    pub paints_this_tick: u32,
    pub settings: SettingsRecord,
    pub clock: ThermalClock,
    pub sources: Arc<BTreeMap<SourceId, SourceRecord>>,
    /// Where the search for a free ID starts, so that a removed source's ID is not soon given again.
    pub next_source: u32,
    pub emitters: Emitters,
    pub bodies: Bodies,
    pub fliers: Arc<Vec<Flier>>,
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
            sources: Arc::default(),
            next_source: 0,
            emitters: Arc::default(),
            bodies: Arc::default(),
            fliers: Arc::default(),
            queue: Queue::starting_at(tick),
        }
    }

    pub fn set_settings(&mut self, settings: SettingsRecord) {
        (self.clock, self.settings) = (self.clock.at_rate(settings.tick_hz), settings);
    }

    /// Every cell that is outside the grid. Those of lifted bodies wait for room where they are.
    pub fn aloft(&self) -> impl Iterator<Item = Flier> {
        let lifted = self.bodies.values().flat_map(|body| body.cargo());
        self.fliers
            .iter()
            .copied()
            .chain(lifted.map(|(place, cell)| Flier::waiting(self.size.nearest(place), cell)))
    }

    /// The chances of coverage and grain for one more paint.
    pub fn next_streams(&mut self) -> [Stream; 2] {
        let paint = self.paints_this_tick;
        self.paints_this_tick = paint.wrapping_add(1);
        [Purpose::Coverage, Purpose::Grain]
            .map(|purpose| Stream::new(self.seed, self.tick, purpose as usize).branch(paint))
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
        ];
        let sources =
            self.sources.iter().flat_map(|(&SourceId(id), source)| [id].into_iter().chain(source.words()));
        let words = [cells, fingerprint, self.seed, self.tick]
            .into_iter()
            .chain(narrow.into_iter().chain(sources).map(u64::from))
            .chain(self.emitters.iter().map(|emitter| digest(&emitter)))
            .chain(
                (!self.bodies.is_empty() || !self.fliers.is_empty())
                    .then(|| digest(&(&self.bodies, &self.fliers))),
            );
        words.fold(0, |hash, word| mix64(hash ^ word))
    }
}
