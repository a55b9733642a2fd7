//! The Material Lab. It edits a snapshot of a material's text, which reaches the disk only through Save.

mod applying;
mod chaos;
mod gallery;
mod library;
mod panel;
mod previews;
mod settings;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use eframe::egui::Context;
use material_pbr::lab::{self, Lighting};
use material_pbr::{AssetId, Material, Problem};

use self::applying::Application;
use self::chaos::Chaos;
use self::library::Library;
use self::previews::{Previews, Setting};
#[cfg(test)]
pub use self::settings::SECTIONS;
use crate::history::Before;
use crate::studio::Studio;
use crate::text::{Json, json};

const FIRST_PRESET: &str = "wet-frog";

#[derive(Clone)]
pub struct Draft {
    /// What it will be saved as, without `asset://`.
    pub id: String,
    pub text: Arc<str>,
    /// The light of the preview, which a save keeps with it.
    lighting: Lighting,
    /// The text as it was opened or saved.
    clean: Arc<str>,
    /// The ID that it was opened under, and its file.
    source: Option<(String, PathBuf)>,
    /// Images that its maps name, and that a save copies into the library.
    images: Vec<(AssetId, PathBuf)>,
}

impl Draft {
    fn new(id: &str, text: &str) -> Self {
        let lighting =
            Material::from_json(text, id).ok().and_then(|material| material.lighting).unwrap_or_default();
        Self {
            id: id.into(),
            text: text.into(),
            lighting,
            clean: text.into(),
            source: None,
            images: Vec::new(),
        }
    }

    /// Undo goes back over edits, but not over what has been written since.
    pub fn follow_saves_of(&mut self, later: &Self) {
        if self.id == later.id && later.source.is_some() {
            (self.clean, self.source) = (later.clean.clone(), later.source.clone());
        }
    }

    fn preset(id: &str) -> Self {
        Self::new(id, &lab::preset(id).unwrap_or_default().to_json())
    }
}

pub struct Lab {
    pub draft: Draft,
    /// The last valid reading of the draft.
    pub material: Material,
    /// Why the draft is not valid.
    errors: Vec<Problem>,
    keys: Json,
    read: Option<Arc<str>>,
    library: Library,
    pub previews: Previews,
    setting: Setting,
    chaos: Chaos,
    application: Application,
}

impl Lab {
    pub fn new(context: &Context) -> Self {
        Self {
            draft: Draft::preset(FIRST_PRESET),
            material: Material::default(),
            errors: Vec::new(),
            keys: Json::Null,
            read: None,
            library: Library::default(),
            previews: Previews::new(context),
            setting: Setting::default(),
            chaos: Chaos::default(),
            application: Application::default(),
        }
    }

    pub fn is_modified(&self) -> bool {
        self.draft.text != self.draft.clean
    }

    /// Nothing is scanned or drawn until the Lab is shown.
    pub fn refresh(&mut self, is_shown: bool) {
        self.read_draft();
        if is_shown {
            self.library.scan_if_due();
            self.previews.refresh(&self.material, &self.draft, self.setting, &self.library);
        }
    }

    fn read_draft(&mut self) {
        if self.read.as_ref().is_some_and(|read| Arc::ptr_eq(read, &self.draft.text)) {
            return;
        }
        (self.read, self.errors) = (Some(self.draft.text.clone()), Vec::new());
        self.keys = json::read(&self.draft.text).unwrap_or_default();
        match Material::from_json(&*self.draft.text, &self.draft.id) {
            Ok(material) => self.material = material,
            Err(problems) => self.errors.extend(problems),
        }
    }
}

impl Studio {
    /// Changes the draft, as one step of the history.
    fn edit_draft(&mut self, label: &str, edit: impl FnOnce(&mut Draft) -> Result<()>) -> Result<()> {
        let mut draft = self.lab.draft.clone();
        edit(&mut draft)?;
        let before = std::mem::replace(&mut self.lab.draft, draft);
        self.history.record(label, Before { draft: Some(before), ..Before::default() });
        self.lab.read_draft();
        Ok(())
    }

    fn set_material_key(&mut self, path: &[&str], value: Option<&Json>) -> Result<()> {
        self.edit_draft(&format!("set {}", path.join(".")), |draft| {
            draft.text = json::assign(&draft.text, path, value)?.into();
            Ok(())
        })
    }

    /// Asks first if the present one has unsaved edits.
    fn open_draft(&mut self, draft: Draft) -> Result<()> {
        let work = Vec::from_iter(self.lab.is_modified().then_some(crate::saving::Unsaved::Material));
        self.tab = crate::studio::Tab::Lab;
        self.after_asking(work, move |studio| {
            studio.edit_draft(&format!("open {}", draft.id), |own| {
                *own = draft;
                Ok(())
            })
        })
    }
}
