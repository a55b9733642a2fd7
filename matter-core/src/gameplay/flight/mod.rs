//! Cells that have been thrown out of the grid, until they rejoin it.

mod arc;
mod burial;
mod landing;
mod splash;

use std::sync::Arc;

use super::Gameplay;
use super::blast::charges::Charges;
use super::bodies::damage::Fleet;
use super::editor::CellEditor;
use super::events::EventLog;
use super::room::sealed::SealedRegions;
use super::stopwatch::Duty;
use crate::backend::Sources;
use crate::base::chance::Stream;
use crate::base::geometry::{Place, Rect};
use crate::cell::Cell;
use crate::cell::particle::{Particle, ParticleState, TOP_SPEED};
use crate::rules::passes::Purpose;
use crate::rules::settings::SettingsRecord;
use crate::rules::tick::Tick;

/// What work on the cells needs besides them.
pub(crate) struct EffectContext<'a> {
    pub tick: u64,
    pub events: &'a mut EventLog,
    pub sealed: &'a mut SealedRegions,
    pub fleet: Fleet<'a>,
    particles: &'a mut Arc<Vec<ParticleState>>,
    settings: SettingsRecord,
    chances: Stream,
}

impl EffectContext<'_> {
    pub fn add(&mut self, particle: ParticleState) {
        Arc::make_mut(self.particles).push(particle);
    }

    /// Sends a powder or liquid off from the middle of a place, and says whether it could. The caller empties its cell.
    pub fn throw(&mut self, cell: Cell, from: Place, velocity: [i32; 2]) -> bool {
        let can = cell.is_loose() && self.particles.len() < Particle::LIMIT && self.settings.gravity > 0;
        if can {
            let velocity = velocity.map(|part| part.clamp(-TOP_SPEED, TOP_SPEED));
            self.add(ParticleState {
                velocity,
                ..ParticleState::waiting(from, Cell { motion: 0, ..cell }.state())
            });
        }
        can
    }
}

impl Gameplay<'_> {
    pub(crate) fn operate<T>(
        &mut self,
        work: impl FnOnce(&mut CellEditor<'_>, &mut EffectContext<'_>) -> T,
    ) -> T {
        let outcome = self.operate_on_bodies(work);
        self.scratch.disturb_changed_bodies();
        outcome
    }

    /// As [`Self::operate`], for a caller that has taken the bodies' scratch memory. It has to wake those that changed.
    pub(crate) fn operate_on_bodies<T>(
        &mut self,
        work: impl FnOnce(&mut CellEditor<'_>, &mut EffectContext<'_>) -> T,
    ) -> T {
        self.scratch.particle_tiles.take();
        let mut effects = EffectContext {
            tick: self.tick,
            events: &mut self.scratch.events,
            sealed: &mut self.scratch.sealed,
            fleet: Fleet {
                bodies: self.bodies,
                extras: self.body_extras,
                changed: &mut self.scratch.changed_bodies,
            },
            particles: self.particles,
            settings: self.settings,
            chances: Stream::new(self.seed, self.tick, Purpose::Splash as usize),
        };
        CellEditor::on(&mut *self.backend, self.database, self.size, |editor| work(editor, &mut effects))
    }

    /// Runs the passes, and then the explosives, splashes and particles.
    pub(crate) fn run_passes(&mut self, tick: &Tick, sources: Sources<'_>) {
        let mut report = std::mem::take(&mut self.scratch.report);
        report.clear();
        self.backend.step(tick, sources, &mut report);
        self.scratch.stopwatch.lap(Duty::Other);
        self.scratch.events.note_report(&report);
        self.scratch.stopwatch.lap(Duty::Events);
        let revision = self.backend.revision();
        if !report.chunks.is_empty()
            || !self.particles.is_empty() && self.scratch.stalled_at != Some(revision)
        {
            let waiting =
                self.particles.iter().all(ParticleState::is_waiting).then_some(self.particles.len());
            let mut stopwatch = std::mem::take(&mut self.scratch.stopwatch);
            self.operate(|editor, effects| {
                let size = editor.size;
                let paths =
                    effects.particles.iter().map(|particle| Rect::around([particle.place()]).grown(16));
                editor.expect(report.chunks.iter().map(|&chunk| size.chunk(chunk).grown(1)).chain(paths));
                stopwatch.lap(Duty::Particles);
                // Both are found before either acts, since a backend may name more chunks than it has to.
                let charges = Charges::lit(editor, tick, &report.chunks);
                stopwatch.lap(Duty::Blasts);
                let impacts = splash::impacts(editor, tick, &report.chunks);
                stopwatch.lap(Duty::Particles);
                charges.detonate(editor, effects, tick);
                stopwatch.lap(Duty::Blasts);
                impacts.into_iter().for_each(|impact| effects.splash_from_fall(editor, impact));
                effects.fly(editor, tick);
            });
            stopwatch.lap(Duty::Particles);
            self.scratch.stopwatch = stopwatch;
            self.scratch.stalled_at = (waiting == Some(self.particles.len())).then_some(revision);
        }
        self.scratch.report = report;
    }
}
