//! Giving a saved material to substances or to a terrain role. Both are edits, which Save then writes.

use anyhow::{Context, Result, ensure};
use eframe::egui::{Button, Ui};
use material_pbr::terrain::{MaterialSet, Role};
use material_pbr::{AssetId, Resolver};
use serde_json::json;

use crate::documents::Document;
use crate::form::choose;
use crate::history::Changes;
use crate::studio::Studio;
use crate::text::json;

const NEW_SET: &str = "asset://terrain";

pub struct Application {
    keeps_color: bool,
    role: Role,
    set: Option<String>,
}

impl Default for Application {
    fn default() -> Self {
        Self { keeps_color: true, role: Role::Ground, set: None }
    }
}

impl Studio {
    pub(super) fn show_application(&mut self, ui: &mut Ui) {
        if self.lab.saved().is_none() {
            ui.weak("Save the material to apply it.");
            ui.disable();
        }
        ui.push_id("substance", |ui| ui.horizontal_wrapped(|ui| self.show_substance_target(ui)));
        let objections = self.lab.material.terrain_objections();
        ui.push_id("terrain", |ui| {
            ui.add_enabled_ui(objections.is_empty(), |ui| self.show_terrain_target(ui))
        });
        if !objections.is_empty() {
            ui.weak(format!("Terrain does not accept it: {}.", objections.join("; ")));
        }
    }

    fn show_substance_target(&mut self, ui: &mut Ui) {
        let (indices, names, label) = (self.selection.indices(), &self.reading.names, ui.label("Substance"));
        let current =
            self.selection.only().map_or(format!("{} selected", indices.len()), |index| names[index].clone());
        let chosen = choose(ui, Some(&current), names.iter().map(String::as_str), label.id);
        if let Some(index) = chosen.and_then(|name| self.reading.index_of(name)) {
            self.selection.select_only(index, &self.reading);
        }
        ui.checkbox(&mut self.lab.application.keeps_color, "Keep its colour");
        if ui.add_enabled(!indices.is_empty(), Button::new("Apply to substance")).clicked() {
            self.actions.later(Self::apply_to_substances);
        }
    }

    fn show_terrain_target(&mut self, ui: &mut Ui) {
        let (application, known) = (&mut self.lab.application, &self.lab.library.sets);
        let sets = || known.iter().map(|(id, _)| id.as_str()).chain(known.is_empty().then_some(NEW_SET));
        let set =
            sets().find(|&id| application.set.as_deref() == Some(id)).or(sets().next()).unwrap_or(NEW_SET);
        ui.horizontal_wrapped(|ui| {
            let label = ui.label("Terrain set");
            application.set = Some(choose(ui, Some(set), sets(), label.id).unwrap_or(set).into());
        });
        let role = |ui: &mut Ui| {
            let (label, roles) = (ui.label("Role"), Role::ALL.iter().map(|role| role.keyword()));
            let chosen = choose(ui, Some(application.role.keyword()), roles, label.id);
            application.role = Role::ALL
                .iter()
                .copied()
                .find(|role| Some(role.keyword()) == chosen)
                .unwrap_or(application.role);
            ui.button("Apply to role").clicked()
        };
        if ui.push_id("role", |ui| ui.horizontal_wrapped(role).inner).inner {
            self.actions.later(Self::apply_to_role);
        }
    }

    fn apply_to_substances(&mut self) -> Result<()> {
        let (saved, mut changes) = (self.lab.saved().context("save the material first")?, Changes::new());
        let influence = u8::from(!self.lab.application.keeps_color).into();
        for index in self.selection.indices() {
            let sets = json!([{ "material": self.texture_home(index).link_to(&saved.path) }]);
            self.set_substance_key(&mut changes, index, "surface.texture_color_influence", Some(&influence))?;
            self.set_substance_key(&mut changes, index, "surface.texture_set", Some(&sets))?;
        }
        let names: Vec<_> =
            self.selection.indices().into_iter().map(|index| self.reading.names[index].as_str()).collect();
        self.notice = format!("Applied {} to {}", saved.id, names.join(", "));
        self.note_override(&self.selection.indices(), "surface.texture_set");
        self.edit("apply a material", changes);
        Ok(())
    }

    fn apply_to_role(&mut self) -> Result<()> {
        let material = self.lab.saved().context("save the material first")?.id.clone();
        let (library, role) = (&mut self.lab.library, self.lab.application.role.keyword());
        let set =
            AssetId::new(self.lab.application.set.as_deref().unwrap_or(NEW_SET)).context("choose a set")?;
        if library.sets.iter().all(|(id, _)| *id != set) {
            let path = library.folder.join("terrain.set.json");
            let is_free = !path.exists() && library.catalog.resolve(&set)?.is_none();
            ensure!(is_free, "{set} or {} is something else already; rename that", path.display());
            library.sets.push((set.clone(), path));
        }
        let path = &library.sets.iter().find(|(id, _)| *id == set).context("choose a set")?.1;
        let document = match self.documents.find(path) {
            None if !path.exists() => {
                let mut empty = MaterialSet::default();
                empty.name = "Terrain".into();
                self.documents.add(Document::unwritten(path, &empty.to_json()))
            }
            _ => self.documents.open(path)?,
        };
        let text =
            json::assign(&self.documents[document].text, &["roles", role], Some(&material.as_str().into()))?;
        self.notice = format!(
            "Applied {material} to {role} in {}, which Save will write",
            self.documents[document].name()
        );
        self.edit("apply a material to a role", vec![(document, text)]);
        Ok(())
    }
}
