//! Cells that have been thrown out of the grid, until they rejoin it.

mod arc;
mod burial;
mod landing;
mod splash;

use std::sync::Arc;

use serde::Serialize;
pub(crate) use splash::SPLASH_SPEED;

use super::error::in_range;
use super::events::EventLog;
use super::settings::SettingsRecord;
use super::surgery::Surgery;
use crate::backend::Tick;
use crate::geometry::{FINE, Place, Size};
use crate::rules::chance::{Purpose, Stream};
use crate::{Cell, Simulation, SimulationError};

/// In parts of [`FINE`] a tick, along each axis.
const TOP_SPEED: i32 = 12 * FINE;
/// In parts of [`FINE`]. Over an open top nothing rises farther.
const CEILING: i32 = 1 << 30;

/// A cell in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// In cells. Over an open top it may lie above the world.
    pub position: [f32; 2],
    /// In cells a tick.
    pub velocity: [f32; 2],
    /// It does not cool, age or react until it lands.
    pub cell: Cell,
}

impl Particle {
    /// While a world has this many, blasts and splashes throw no more.
    pub const LIMIT: usize = 65_536;
}

/// A particle in parts of [`FINE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Flier {
    pub position: Place,
    pub velocity: [i32; 2],
    pub cell: [u8; Cell::STATE_BYTES],
}

impl Flier {
    /// One that only looks for room.
    pub fn waiting(place: Place, cell: [u8; Cell::STATE_BYTES]) -> Self {
        Self { position: place.map(|at| at * FINE + FINE / 2), velocity: [0; 2], cell }
    }

    /// A particle in flight always has some speed.
    pub fn is_waiting(&self) -> bool {
        self.velocity == [0; 2]
    }

    pub fn place(&self) -> Place {
        self.position.map(|at| at.div_euclid(FINE))
    }

    pub fn check_motion(&self, size: Size) -> Result<(), SimulationError> {
        in_range("a particle's x", self.position[0], 0..=size.0[0] as i32 * FINE - 1)?;
        in_range("a particle's y", self.position[1], 0..=CEILING)?;
        self.velocity
            .iter()
            .try_for_each(|&part| in_range("a particle's speed", part, -TOP_SPEED..=TOP_SPEED).map(drop))
    }
}

/// What work on the cells needs besides them.
pub(super) struct Air<'a> {
    pub tick: u64,
    pub events: &'a mut EventLog,
    fliers: &'a mut Arc<Vec<Flier>>,
    settings: SettingsRecord,
    chances: Stream,
}

impl Air<'_> {
    pub fn add(&mut self, flier: Flier) {
        Arc::make_mut(self.fliers).push(flier);
    }

    /// Sends a powder or liquid off from the middle of a place, and says whether it could. The caller empties its cell.
    pub fn throw(&mut self, cell: Cell, from: Place, velocity: [i32; 2]) -> bool {
        let can = cell.is_loose() && self.fliers.len() < Particle::LIMIT && self.settings.gravity > 0;
        if can {
            let velocity = velocity.map(|part| part.clamp(-TOP_SPEED, TOP_SPEED));
            self.add(Flier { velocity, ..Flier::waiting(from, Cell { motion: 0, ..cell }.state()) });
        }
        can
    }
}

impl Simulation {
    /// The cells that blasts and splashes have thrown, and any that have yet to find room.
    pub fn particles(&self) -> impl ExactSizeIterator<Item = Particle> {
        self.state.fliers.iter().map(|flier| {
            let [position, velocity] =
                [flier.position, flier.velocity].map(|fine| fine.map(|at| at as f32 / FINE as f32));
            Particle { position, velocity, cell: Cell::whole(flier.cell, &self.database) }
        })
    }

    pub(super) fn operate<T>(&mut self, work: impl FnOnce(&mut Surgery<'_>, &mut Air<'_>) -> T) -> T {
        let state = &mut self.state;
        let mut air = Air {
            tick: state.tick,
            events: &mut self.events,
            fliers: &mut state.fliers,
            settings: state.settings,
            chances: Stream::new(state.seed, state.tick, Purpose::Splash as usize),
        };
        Surgery::on(&mut *self.backend, &self.database, state.size, |surgery| work(surgery, &mut air))
    }

    /// What follows the passes of a tick: explosives go off, falling cells splash, and particles fly.
    pub(super) fn run_aftermath(&mut self, tick: &Tick) {
        let mut report = std::mem::take(&mut self.report);
        report.clear();
        self.backend.report(tick, &mut report);
        self.events.note_report(&report);
        let revision = self.backend.revision();
        if !report.chunks.is_empty() || !self.state.fliers.is_empty() && self.stalled_at != Some(revision) {
            let waiting = self.state.fliers.iter().all(Flier::is_waiting).then_some(self.state.fliers.len());
            self.operate(|surgery, air| {
                let size = surgery.size;
                let paths = air.fliers.iter().map(|flier| crate::Rect::around([flier.place()]).grown(16));
                surgery.expect(report.chunks.iter().map(|&chunk| size.chunk(chunk).grown(1)).chain(paths));
                // Both are found before either acts, since a backend may name more chunks than it has to.
                let charges = super::blast::lit_charges(surgery, tick, &report.chunks);
                let impacts = splash::impacts(surgery, tick, &report.chunks);
                super::blast::detonate(surgery, air, tick, &charges);
                impacts.into_iter().for_each(|impact| air.splash_from_fall(surgery, impact));
                air.fly(surgery);
            });
            self.stalled_at = (waiting == Some(self.state.fliers.len())).then_some(revision);
        }
        self.report = report;
    }
}
