//! Saving, and asking before work is lost. A save may need a question, so each takes what is to follow it.

use std::path::Path;

use anyhow::{Context, Result};

use crate::dialog::{Dialog, Purpose};
use crate::documents::{Document, DocumentId};
use crate::opening::{binary_kind, named_database, unassigned_beside};
use crate::studio::{Action, Studio, Tab};
use crate::text::{items, toml};
use crate::world::Origin;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unsaved {
    Document(DocumentId),
    Material,
}

pub fn nothing() -> Action {
    Box::new(|_| Ok(()))
}

impl Studio {
    /// The database first, since the others are placed beside it or name it.
    pub fn unsaved(&self) -> Vec<Unsaved> {
        let documents = self.documents.ids().filter(|&id| self.documents[id].is_modified());
        documents.map(Unsaved::Document).chain(self.lab.is_modified().then_some(Unsaved::Material)).collect()
    }

    pub fn title_of(&self, work: Unsaved) -> String {
        match (work, &self.stage.origin) {
            (Unsaved::Material, _) => format!("the material {}", self.lab.draft.id),
            (Unsaved::Document(DocumentId::SCENE), Some(origin)) => origin.path.display().to_string(),
            (Unsaved::Document(id), _) if self.documents[id].is_untitled => {
                format!("{} (never saved)", self.documents[id].name())
            }
            (Unsaved::Document(id), _) => self.documents[id].path.display().to_string(),
        }
    }

    /// Runs `action` once the user has saved or given up `work`.
    pub fn after_asking(
        &mut self,
        work: Vec<Unsaved>,
        action: impl FnOnce(&mut Studio) -> Result<()> + Clone + 'static,
    ) -> Result<()> {
        if work.is_empty() {
            return action(self);
        }
        let (lines, after_saving) = (work.iter().map(|&work| self.title_of(work)).collect(), action.clone());
        let question = Dialog::question("Save your changes?", lines)
            .choice("Save all", |studio| studio.save_each(work, Box::new(after_saving)))
            .choice("Discard", action);
        self.ask(question)
    }

    /// The Save command. Strokes in a scene that was never saved are only play, until the user says otherwise.
    pub fn save(&mut self) -> Result<()> {
        let is_play = self.documents[DocumentId::SCENE].is_untitled && self.stage.origin.is_none();
        let mut work = self.unsaved();
        work.retain(|&work| match work {
            Unsaved::Document(id) => id != DocumentId::SCENE || !is_play,
            Unsaved::Material => self.tab == Tab::Lab,
        });
        match work[..] {
            [] if is_play && self.documents[DocumentId::SCENE].is_modified() => self.save_scene_as(nothing()),
            [] if self.tab == Tab::World && self.stage.origin.is_some() => self.save_world_as(nothing()),
            [] if self.tab == Tab::World && self.documents[DocumentId::DATABASE].is_untitled => {
                self.save_database_as(nothing())
            }
            [] => {
                self.notice = "Nothing has changed".into();
                Ok(())
            }
            _ => self.save_each(work, nothing()),
        }
    }

    fn save_each(&mut self, mut work: Vec<Unsaved>, then: Action) -> Result<()> {
        if work.is_empty() {
            return then(self);
        }
        let first = work.remove(0);
        let rest: Action = Box::new(|studio| studio.save_each(work, then));
        match first {
            Unsaved::Material => self.save_material(rest),
            Unsaved::Document(id) => self.save_document(id, rest),
        }
    }

    fn save_document(&mut self, id: DocumentId, then: Action) -> Result<()> {
        let document = &self.documents[id];
        match id {
            DocumentId::SCENE if self.stage.origin.is_some() => self.save_world_as(then),
            DocumentId::SCENE if document.is_untitled => self.save_scene_as(then),
            DocumentId::DATABASE if document.is_untitled => self.save_database_as(then),
            _ if document.is_untitled => {
                self.save_database_as(Box::new(move |studio| studio.save_document(id, then)))
            }
            _ => {
                let (path, is_changed) = (document.path.clone(), document.is_changed_on_disk());
                let lines =
                    vec![format!("Something else has written {} since the studio read it.", path.display())];
                let write = move |studio: &mut Studio| {
                    studio.write(id, &path)?;
                    then(studio)
                };
                let question = Dialog::question("The file has changed on disk", lines);
                if is_changed { self.ask(question.choice("Overwrite it", write)) } else { write(self) }
            }
        }
    }

    fn write(&mut self, id: DocumentId, path: &Path) -> Result<()> {
        self.documents.check_unused(path, Some(id))?;
        self.documents[id].save_as(path)?;
        self.notice = format!("Saved {}", path.display());
        self.lab.note_saved(&self.documents[id])
    }

    fn save_database_as(&mut self, then: Action) -> Result<()> {
        let place = |studio: &mut Studio, path: &Path, _| {
            let (mut unassigned, old) = (unassigned_beside(path)?, &studio.documents[DocumentId::UNASSIGNED]);
            if old.is_modified() {
                unassigned = Document::unwritten(&unassigned.path, "");
                unassigned.text = old.text.clone();
            }
            studio.write(DocumentId::DATABASE, path)?;
            studio.documents[DocumentId::UNASSIGNED] = unassigned;
            studio.preferences.note_database(path);
            studio.keep_material_folder();
            if !studio.documents[DocumentId::SCENE].is_untitled {
                let scene = &studio.documents[DocumentId::SCENE];
                let scene = studio.scene_mover(&scene.path)(&scene.text)?;
                studio.edit("name the database in the scene", vec![(DocumentId::SCENE, scene)]);
            }
            studio.validate()
        };
        let suggestion = self.documents[DocumentId::DATABASE].path.clone();
        self.ask(
            Dialog::path("Save the database", Purpose::Write, &suggestion, place).choice("Save here", then),
        )
    }

    pub fn save_scene_as(&mut self, then: Action) -> Result<()> {
        let (database, scene) = (&self.documents[DocumentId::DATABASE], &self.documents[DocumentId::SCENE]);
        // The scene has to name a file, unless its database is the starter library as it ships.
        if database.is_untitled && database.is_modified() {
            return self.save_database_as(Box::new(|studio| studio.save_scene_as(then)));
        }
        let suggestion =
            if scene.is_untitled { database.folder().join(scene.name()) } else { scene.path.clone() };
        let place = |studio: &mut Studio, path: &Path, _| {
            let (relink, scene) = (studio.scene_mover(path), &mut studio.documents[DocumentId::SCENE].text);
            let old = std::mem::replace(scene, relink(scene)?.into());
            studio
                .write(DocumentId::SCENE, path)
                .inspect_err(|_| studio.documents[DocumentId::SCENE].text = old)?;
            studio.history.map_scene(relink);
            Ok(())
        };
        self.ask(Dialog::path("Save the scene", Purpose::Write, &suggestion, place).choice("Save here", then))
    }

    /// Makes a text of the scene name its database and images from `path`.
    fn scene_mover(&self, path: &Path) -> impl Fn(&str) -> Result<String> + use<> {
        let (database, scene) = (&self.documents[DocumentId::DATABASE], &self.documents[DocumentId::SCENE]);
        let (moved, folder) = (Document::unwritten(path, ""), scene.folder().to_owned());
        let baked = named_database(scene)
            .and_then(Result::ok)
            .filter(|named| binary_kind(named).is_ok_and(|kind| kind.is_some()));
        let database = baked.or_else(|| (!database.is_untitled).then(|| database.path.clone()));
        move |text| {
            let (keys, link) = (toml::read(text)?, database.as_ref().map(|own| moved.link_to(own).into()));
            let mut text = toml::assign(text, &["database"], link.as_ref())?;
            for (index, paint) in items(&keys["paint"]).iter().enumerate() {
                if let Some(image) = paint["image"].as_str() {
                    let link = moved.link_to(&folder.join(image.replace('\\', "/"))).into();
                    text = toml::assign(&text, &["paint", &index.to_string(), "image"], Some(&link))?;
                }
            }
            Ok(text)
        }
    }

    /// It always asks, since the cells have moved on since they were opened.
    pub fn save_world_as(&mut self, then: Action) -> Result<()> {
        let beside =
            self.documents[DocumentId::DATABASE].folder().join(self.documents[DocumentId::SCENE].name());
        let suggestion =
            self.stage.origin.as_ref().map_or(beside.with_extension("matterworld"), |own| own.path.clone());
        let write = |studio: &mut Studio, path: &Path, _| studio.write_world(path);
        let prompt = Dialog::path("Save the world as it is now", Purpose::Write, &suggestion, write);
        self.ask(prompt.choice("Save here", then))
    }

    fn write_world(&mut self, path: &Path) -> Result<()> {
        self.documents.check_unused(path, None)?;
        let world = self.stage.saved_world().context("no world is running")?;
        world.save(path)?;
        self.notice = format!("Saved {}", path.display());
        if let Some(origin) = &mut self.stage.origin {
            // Restart now goes back to this, which has the strokes in it.
            *origin = Origin { world, path: path.into() };
            let scene = toml::assign(&self.documents[DocumentId::SCENE].text, &["paint"], None)?;
            self.documents[DocumentId::SCENE] = Document::untitled("scene.toml", &scene);
            self.history.forget_scene();
        }
        Ok(())
    }
}
