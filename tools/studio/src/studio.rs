//! The whole state, and what a frame does with it.

use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Result, anyhow};
use eframe::egui::{Context, Ui, ViewportCommand};
use matter_core::LoadLimits;

use crate::database::{Bakes, Reading, Selection};
use crate::dialog::Dialog;
use crate::documents::{Document, DocumentId, Documents};
use crate::history::History;
use crate::lab::Lab;
use crate::panels::{FileView, Page};
use crate::preferences::Preferences;
use crate::world::{Stage, Viewport};
use crate::{opening, panels};

/// How often files are checked for changes.
const WATCH_PERIOD: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    World,
    Lab,
}

/// Something that the user has asked for. Its error is shown in a dialog.
pub type Action = Box<dyn FnOnce(&mut Studio) -> Result<()>>;

/// Actions wait for the end of the frame, so that every panel draws one state.
#[derive(Default)]
pub struct Actions(Vec<Action>);

impl Actions {
    pub fn later(&mut self, action: impl FnOnce(&mut Studio) -> Result<()> + 'static) {
        self.0.push(Box::new(action));
    }
}

pub struct Studio {
    pub context: Context,
    pub preferences: Preferences,
    /// On the saved worlds that it opens.
    pub limits: LoadLimits,
    pub documents: Documents,
    pub history: History,
    pub reading: Reading,
    pub bakes: Bakes,
    pub selection: Selection,
    pub stage: Stage,
    pub viewport: Viewport,
    pub lab: Lab,
    pub tab: Tab,
    pub page: Page,
    pub file_view: Option<FileView>,
    pub dialog: Option<Dialog>,
    /// The last thing that happened, for the status bar.
    pub notice: String,
    pub actions: Actions,
    /// Each gives a notice.
    pub tasks: Vec<JoinHandle<Result<String>>>,
    may_close: bool,
    watched_at: f64,
}

impl Studio {
    pub fn new(context: &Context, preferences: Preferences, limits: LoadLimits, files: Vec<PathBuf>) -> Self {
        panels::set_style(context);
        let mut documents = opening::starter_documents();
        let mut studio = Self {
            context: context.clone(),
            preferences,
            limits,
            history: History::default(),
            reading: Reading::new(&mut documents, &[]),
            documents,
            bakes: Bakes::new(context),
            selection: Selection::default(),
            stage: Stage::new(context),
            viewport: Viewport::default(),
            lab: Lab::new(context),
            tab: Tab::World,
            page: Page::Substance,
            file_view: None,
            dialog: None,
            notice: String::new(),
            actions: Actions::default(),
            tasks: Vec::new(),
            may_close: false,
            watched_at: 0.0,
        };
        studio.start_on_database();
        files.into_iter().for_each(|file| studio.actions.later(move |studio| studio.open(&file)));
        studio.run_actions();
        studio
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.watch_files();
        self.refresh();
        self.take_requests();
        panels::show(self, ui);
        self.show_dialog();
        self.run_actions();
        let is_typing_in_file = self.context.memory(|memory| memory.has_focus(panels::file_editor_id()));
        if !self.context.input(|input| input.pointer.any_down()) && !is_typing_in_file {
            self.history.end_gesture();
        }
        self.context.request_repaint_after(WATCH_PERIOD);
    }

    /// Brings all that follows from the texts up to date.
    pub fn refresh(&mut self) {
        if self.reading.is_stale(&self.documents) {
            self.read_database();
        }
        let has_new_bake = self.bakes.receive();
        // While a bake is due, the scene may name what only that bake has.
        if let Some(baked) =
            self.bakes.baked.as_ref().filter(|_| has_new_bake || !self.bakes.is_simulation_due())
        {
            let notice = self.stage.follow(&self.documents[DocumentId::SCENE], baked);
            self.notice = notice.unwrap_or(std::mem::take(&mut self.notice));
        }
        self.lab.refresh(self.tab == Tab::Lab);
        for task in self.tasks.extract_if(.., |task| task.is_finished()).collect::<Vec<_>>() {
            self.actions.later(|studio| {
                studio.notice = task.join().map_err(|_| anyhow!("the work failed unexpectedly"))??;
                studio.validate()
            });
        }
    }

    fn watch_files(&mut self) {
        let now = self.context.input(|input| input.time);
        // A repaint may come a little early, and must not miss its turn.
        if now - self.watched_at < WATCH_PERIOD.as_secs_f64() / 2.0 {
            return;
        }
        self.watched_at = now;
        for id in self.documents.ids() {
            if self.documents[id].poll() {
                self.actions.later(move |studio| studio.reload(id));
            }
        }
        if self.bakes.poll_maps() {
            self.request_bakes();
        }
    }

    /// Takes a file as it is on disk. Undo brings back what the studio had.
    pub fn reload(&mut self, id: DocumentId) -> Result<()> {
        let fresh = Document::open(&self.documents[id].path)?;
        let old = &self.documents[id];
        if id == DocumentId::SCENE
            && opening::named_database(old) != opening::named_database(&fresh)
            && !fresh.text.is_empty()
        {
            return self.open_scene_file(fresh);
        }
        let (label, changes) = (format!("reload {}", fresh.name()), vec![(id, fresh.text.to_string())]);
        self.history.end_gesture();
        if id == DocumentId::SCENE {
            self.edit_with_world(&label, changes);
            self.stage.restart();
        } else {
            self.edit(&label, changes);
        }
        self.notice = format!("Reloaded {}", fresh.name());
        self.documents[id] = fresh;
        Ok(())
    }

    fn take_requests(&mut self) {
        if self.context.input(|input| input.viewport().close_requested()) && !self.may_close {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.context.memory_mut(|memory| memory.stop_text_input());
            self.actions.later(Self::quit);
        }
        for file in self.context.input(|input| input.raw.dropped_files.clone()) {
            let path = file.path().to_owned();
            self.actions.later(move |studio| studio.open(&path));
        }
    }

    pub fn quit(&mut self) -> Result<()> {
        self.after_asking(self.unsaved(), |studio| {
            // A bake that is under way would be lost.
            studio.tasks.drain(..).for_each(|task| drop(task.join()));
            studio.may_close = true;
            studio.context.send_viewport_cmd(ViewportCommand::Close);
            Ok(())
        })
    }

    fn run_actions(&mut self) {
        for action in std::mem::take(&mut self.actions.0) {
            if let Err(error) = action(self) {
                self.dialog = Some(Dialog::error(&error));
            }
            // The next action may rely on the places of entries.
            if self.reading.is_stale(&self.documents) {
                self.read_database();
            }
            self.context.request_repaint();
        }
    }
}

impl eframe::App for Studio {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.preferences.store(storage);
    }
}
