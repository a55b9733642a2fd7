//! The scene's settings and its thermal sources.

use std::sync::Arc;

use eframe::egui::{CollapsingHeader, Ui};

use super::validation::Culprit;
use crate::database::Target;
use crate::documents::DocumentId;
use crate::form::{self, Row, SCENE};
use crate::studio::Studio;
use crate::text::{Json, items, toml};

const AT_RESTART: [&str; 3] = ["width", "height", "seed"];
const LIVE: [&str; 5] = ["tick_hz", "gravity", "pressure_iterations", "open_edges", "splashing"];
const OF_A_SOURCE: [&str; 5] = ["radius", "target", "strength", "mode", "falloff"];

impl Studio {
    pub(super) fn show_scene(&mut self, ui: &mut Ui) {
        let (scene, keys) = (&self.documents[DocumentId::SCENE], self.scene_keys(ui));
        let name = self.stage.origin.as_ref().and_then(|origin| origin.path.file_name());
        ui.heading(name.map_or(scene.name(), |name| name.to_string_lossy().into()));
        if ui.link("Show its text").clicked() {
            self.view_document(DocumentId::SCENE, 1);
        }
        self.show_faults_of(ui, &Culprit::Scene);
        let mut change = None;
        if self.stage.origin.is_none() {
            ui.weak("These take effect at Restart.");
            change = self.form().rows(ui, &keys, &SCENE, &AT_RESTART);
            ui.separator();
        }
        if let Some((key, change)) = self.form().rows(ui, &keys, &SCENE, &LIVE).or(change) {
            self.apply_later(Target::Scene, key, change);
        }
        ui.separator();
        ui.strong("Heating and cooling sources");
        if items(&keys["thermal_source"]).is_empty() {
            ui.weak("Place one with the Heat or Cool tool.");
        }
        for (index, source) in items(&keys["thermal_source"]).iter().enumerate() {
            let header =
                CollapsingHeader::new(format!("Source {} at {}", index + 1, source["center"])).id_salt(index);
            header.show_unindented(ui, |ui| self.show_source(ui, index, source));
        }
    }

    fn show_source(&mut self, ui: &mut Ui, index: usize, source: &Json) {
        let (form, schema) = (self.form(), form::field(&SCENE, "thermal_source"));
        let moved =
            form.row(ui, &Row::of(source, "center", schema).required()).map(|change| ("center", change));
        if let Some((key, change)) = form.rows(ui, source, schema, &OF_A_SOURCE).or(moved) {
            self.apply_later(Target::ThermalSource(index), key, change);
        }
        if ui.button("Delete this source").clicked() {
            self.actions.later(move |studio| studio.delete_source(index));
        }
    }

    /// Kept between frames, since a scene with many strokes is slow to parse.
    fn scene_keys(&self, ui: &Ui) -> Arc<Json> {
        let (id, text) = (ui.scope_id().with("keys"), &self.documents[DocumentId::SCENE].text);
        let kept = ui
            .data(|data| data.get_temp::<(Arc<str>, Arc<Json>)>(id))
            .filter(|(own, _)| Arc::ptr_eq(own, text));
        let keys = kept.map_or_else(|| toml::read(text).unwrap_or_default().into(), |(_, keys)| keys);
        ui.data_mut(|data| data.insert_temp(id, (text.clone(), keys.clone())));
        keys
    }
}
