//! Random materials, with their mode, seed and locks.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, ensure};
use eframe::egui::{DragValue, Ui};
use material_pbr::lab::{self, Group, Locks, Mode};

use crate::form::title;
use crate::studio::Studio;
use crate::text::json;

/// Short enough to write down.
const SEEDS: u64 = 1_000_000;

pub struct Chaos {
    mode: Mode,
    seed: u64,
    locks: Locks,
}

impl Default for Chaos {
    fn default() -> Self {
        Self { mode: Mode::Natural, seed: 1, locks: Locks::default() }
    }
}

impl Chaos {
    /// The advanced groups are those that start locked.
    fn show_locks(&mut self, ui: &mut Ui, advanced: bool) {
        ui.horizontal_wrapped(|ui| {
            for &group in Group::ALL.iter().filter(|&&group| Locks::default().is_locked(group) == advanced) {
                let mut is_locked = self.locks.is_locked(group);
                ui.checkbox(&mut is_locked, format!("Lock {}", group.keyword()));
                self.locks = self.locks.with(group, is_locked);
            }
        });
    }
}

impl Studio {
    pub(super) fn show_chaos(&mut self, ui: &mut Ui) {
        let chaos = &mut self.lab.chaos;
        ui.horizontal(|ui| {
            ui.label("Mode");
            Mode::ALL
                .iter()
                .for_each(|&mode| _ = ui.selectable_value(&mut chaos.mode, mode, title(mode.keyword())));
        });
        ui.horizontal(|ui| {
            let label = ui.label("Seed");
            ui.add(DragValue::new(&mut chaos.seed)).labelled_by(label.id);
            let repeats = ui.button("Use this seed").clicked();
            let draws = ui
                .button("Randomise")
                .on_hover_text("Draws all that is not locked, from a new seed")
                .clicked();
            if draws {
                chaos.seed = RandomState::new().hash_one(chaos.seed) % SEEDS;
            }
            if repeats || draws {
                self.actions.later(Self::randomise);
            }
        });
        chaos.show_locks(ui, false);
        self.section(ui, "Advanced generation groups", false, |studio, ui| {
            studio.lab.chaos.show_locks(ui, true);
            ui.weak("Terrain takes only opaque materials with no emission or character.");
        });
    }

    fn randomise(&mut self) -> Result<()> {
        ensure!(self.lab.errors.is_empty(), "mend the material first, since the locks keep parts of it");
        let Chaos { mode, seed, locks } = self.lab.chaos;
        let mut base = self.lab.material.clone();
        base.lighting = Some(self.lab.draft.lighting);
        let keys = json::read(&lab::random(&base, mode, seed, locks).to_json())?;
        self.edit_draft("randomise", |draft| {
            draft.text = json::assign(&draft.text, &[], Some(&keys))?.into();
            (draft.id, draft.source) = (format!("{}-{seed}", mode.keyword()), None);
            Ok(())
        })
    }
}
