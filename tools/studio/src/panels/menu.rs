//! The menu bar, the two tabs and the shortcuts.

use anyhow::{Context, Result};
use eframe::egui::{Button, Key, KeyboardShortcut, MenuBar, Modifiers, Ui};
use matter_core::Scene;

use crate::opening::{blank_scene, built_in_scene};
use crate::saving::nothing;
use crate::studio::{Studio, Tab};

type Command = fn(&mut Studio) -> Result<()>;

const OPEN: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::O);
const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
const OTHER_REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);

impl Studio {
    pub(super) fn show_menu(&mut self, ui: &mut Ui) {
        if self.dialog.is_none() {
            self.take_shortcuts(ui);
        }
        MenuBar::new().ui(ui, |ui| {
            ui.menu_button("File", |ui| self.show_file_menu(ui));
            ui.menu_button("Edit", |ui| {
                let steps = [("Undo", self.history.next_undo()), ("Redo", self.history.next_redo())];
                let [undo, redo] = steps
                    .map(|(verb, step)| (step.is_some(), format!("{verb} {}", step.unwrap_or_default())));
                ui.add_enabled_ui(undo.0, |ui| self.item(ui, undo.1.trim(), Some(UNDO), Self::undo));
                ui.add_enabled_ui(redo.0, |ui| self.item(ui, redo.1.trim(), Some(REDO), Self::redo));
            });
            ui.separator();
            ui.selectable_value(&mut self.tab, Tab::World, "Substances and world");
            ui.selectable_value(&mut self.tab, Tab::Lab, "Material Lab");
            let unsaved: Vec<_> = self.unsaved().into_iter().map(|work| self.title_of(work)).collect();
            if !unsaved.is_empty() {
                ui.separator();
                ui.colored_label(ui.visuals().warn_fg_color, "Unsaved changes")
                    .on_hover_text(unsaved.join("\n"));
            }
        });
    }

    fn show_file_menu(&mut self, ui: &mut Ui) {
        self.item(ui, "New database…", None, Self::ask_to_create_database);
        self.item(ui, "New scene", None, |studio| studio.open_scene(|| Ok(blank_scene())));
        self.item(ui, "Open…", Some(OPEN), Self::ask_to_open);
        ui.menu_button("Built-in scenes", |ui| {
            for name in Scene::built_in_names().filter(|&name| ui.button(name).clicked()) {
                let scene = move || built_in_scene(name).context("there is no such scene");
                self.actions.later(move |studio| studio.open_scene(scene));
            }
        });
        ui.separator();
        self.item(ui, "Save", Some(SAVE), Self::save);
        let is_scene = self.stage.origin.is_none();
        let save_scene =
            |ui: &mut Ui| self.item(ui, "Save scene as…", None, |studio| studio.save_scene_as(nothing()));
        ui.add_enabled_ui(is_scene, save_scene)
            .response
            .on_disabled_hover_text("A scene cannot hold a saved world's cells");
        self.item(ui, "Save world as…", None, |studio| studio.save_world_as(nothing()));
        ui.separator();
        self.item(ui, "Quit", None, Self::quit);
    }

    fn item(&mut self, ui: &mut Ui, text: &str, shortcut: Option<KeyboardShortcut>, command: Command) {
        let keys = shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut));
        if ui.add(keys.into_iter().fold(Button::new(text), Button::shortcut_text)).clicked() {
            self.actions.later(command);
        }
    }

    fn take_shortcuts(&mut self, ui: &Ui) {
        let pressed = |shortcut: KeyboardShortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut));
        let always: [(_, Command); 2] = [(SAVE, Self::save), (OPEN, Self::ask_to_open)];
        for (_, command) in always.into_iter().filter(|&(shortcut, _)| pressed(shortcut)) {
            // What is being typed is committed in this frame, and so comes first.
            ui.memory_mut(|memory| memory.stop_text_input());
            self.actions.later(move |studio| {
                studio.actions.later(command);
                Ok(())
            });
        }
        if ui.ctx().text_edit_focused() {
            return;
        }
        // Shift comes first, since a shortcut also matches with it held.
        let history: [(_, Command); 3] = [(REDO, Self::redo), (OTHER_REDO, Self::redo), (UNDO, Self::undo)];
        history
            .into_iter()
            .filter(|&(shortcut, _)| pressed(shortcut))
            .for_each(|(_, command)| self.actions.later(command));
        if self.tab == Tab::World && ui.memory(|memory| memory.focused().is_none()) {
            self.stage.is_playing ^= pressed(KeyboardShortcut::new(Modifiers::NONE, Key::Space));
            if pressed(KeyboardShortcut::new(Modifiers::NONE, Key::Period)) {
                self.step_once();
            }
        }
    }
}
