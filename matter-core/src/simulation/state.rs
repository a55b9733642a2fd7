//! All of a world's state that its backend does not hold. A clone costs the same whatever it holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::SourceId;
use super::queue::Queue;
use super::settings::SettingsRecord;
use crate::backend::SourceRecord;
use crate::geometry::Size;
use crate::rules::chance::mix64;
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
    pub queue: Queue,
}

impl State {
    pub fn new(size: Size, seed: u64, settings: SettingsRecord) -> Self {
        Self {
            size,
            seed,
            tick: 0,
            paints_this_tick: 0,
            settings,
            clock: ThermalClock::new(settings.tick_hz),
            sources: Arc::default(),
            next_source: 0,
            queue: Queue::default(),
        }
    }

    pub fn set_settings(&mut self, settings: SettingsRecord) {
        (self.clock, self.settings) = (self.clock.at_rate(settings.tick_hz), settings);
    }

    /// The world's hash, from that of its cells and the fingerprint of its database.
    pub fn hash(&self, cells: u64, fingerprint: u64) -> u64 {
        let (SettingsRecord { tick_hz, gravity, pressure_iterations }, Size([width, height])) =
            (self.settings, self.size);
        let narrow =
            [width, height, tick_hz, gravity, pressure_iterations, self.clock.ticks(), self.paints_this_tick];
        let sources =
            self.sources.iter().flat_map(|(&SourceId(id), source)| [id].into_iter().chain(source.words()));
        let words = [cells, fingerprint, self.seed, self.tick]
            .into_iter()
            .chain(narrow.into_iter().chain(sources).map(u64::from));
        words.fold(0, |hash, word| mix64(hash ^ word))
    }
}
