//! Questions and path prompts, one at a time, over the rest of the window.

use std::path::{Path, PathBuf};

use anyhow::Result;
use eframe::egui::{Button, Id, Key, Modal, ScrollArea, TextEdit, Ui};

use crate::documents::absolute;
use crate::studio::{Action, Studio};

const WIDTH: f32 = 520.0;

pub struct Dialog {
    title: String,
    lines: Vec<String>,
    prompt: Option<Prompt>,
    /// The buttons besides Cancel. With a prompt, one is chosen once the path is accepted.
    choices: Vec<(String, Action)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Read,
    Write,
    Folder,
}

type Accept = Box<dyn Fn(&mut Studio, &Path, usize) -> Result<()>>;

struct Prompt {
    purpose: Purpose,
    text: String,
    /// Gets the path and the option. If it fails, the prompt stays.
    accept: Accept,
    options: Vec<String>,
    option: usize,
    error: Option<String>,
    is_new: bool,
}

impl Dialog {
    pub fn question(title: impl Into<String>, lines: Vec<String>) -> Self {
        Self { title: title.into(), lines, prompt: None, choices: Vec::new() }
    }

    pub fn error(error: &anyhow::Error) -> Self {
        Self::question("That did not work", vec![format!("{error:#}")])
    }

    /// Asks for a path. Its button is the first [`choice`](Self::choice).
    pub fn path(
        title: &str,
        purpose: Purpose,
        suggestion: &Path,
        accept: impl Fn(&mut Studio, &Path, usize) -> Result<()> + 'static,
    ) -> Self {
        let (text, accept) = (suggestion.display().to_string(), Box::new(accept));
        let prompt =
            Prompt { purpose, text, accept, options: Vec::new(), option: 0, error: None, is_new: true };
        Self { prompt: Some(prompt), ..Self::question(title, Vec::new()) }
    }

    /// Lets the user pick one of `options` along with the path.
    pub fn options(mut self, options: impl IntoIterator<Item = impl Into<String>>, first: usize) -> Self {
        if let Some(prompt) = &mut self.prompt {
            (prompt.options, prompt.option) = (options.into_iter().map(Into::into).collect(), first);
        }
        self
    }

    pub fn choice(mut self, label: &str, action: impl FnOnce(&mut Studio) -> Result<()> + 'static) -> Self {
        self.choices.push((label.into(), Box::new(action)));
        self
    }

    /// A button that does nothing beyond accepting the path.
    pub fn button(self, label: &str) -> Self {
        self.choice(label, |_| Ok(()))
    }

    /// `Some(None)` is Cancel.
    fn show(&mut self, ui: &mut Ui) -> Option<Option<usize>> {
        ui.set_width(WIDTH);
        ui.heading(&self.title);
        ScrollArea::vertical()
            .max_height(360.0)
            .show(ui, |ui| self.lines.iter().for_each(|line| _ = ui.label(line)));
        let has_entered = self.prompt.as_mut().is_some_and(|prompt| prompt.show(ui));
        let replaces = self.prompt.as_ref().is_some_and(Prompt::replaces);
        let mut answer = (has_entered && !replaces).then_some(Some(0));
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            for (index, (label, _)) in self.choices.iter().enumerate() {
                if ui.add(Button::new(if replaces { "Replace" } else { label })).clicked() {
                    answer = Some(Some(index));
                }
            }
            if ui.button(if self.choices.is_empty() { "OK" } else { "Cancel" }).clicked() {
                answer = Some(None);
            }
        });
        answer
    }
}

impl Prompt {
    /// A path that was copied from a file manager may come in quotes.
    fn path(&self) -> PathBuf {
        absolute(Path::new(self.text.trim().trim_matches('"')))
    }

    fn replaces(&self) -> bool {
        self.purpose == Purpose::Write && self.path().is_file()
    }

    /// Whether Enter was pressed.
    fn show(&mut self, ui: &mut Ui) -> bool {
        let row = ui.horizontal(|ui| {
            let label = ui.label("Path");
            let field = ui
                .add(TextEdit::singleline(&mut self.text).desired_width(WIDTH - 120.0))
                .labelled_by(label.id);
            if std::mem::take(&mut self.is_new) {
                field.request_focus();
            }
            if ui.button("Browse…").clicked() {
                self.browse();
            }
            field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        });
        ui.horizontal_wrapped(|ui| {
            for (index, option) in self.options.iter().enumerate() {
                ui.radio_value(&mut self.option, index, option);
            }
        });
        if self.replaces() {
            ui.colored_label(ui.visuals().warn_fg_color, "A file of this name is there already.");
        }
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
        row.inner
    }

    fn browse(&mut self) {
        let path = self.path();
        let dialog =
            rfd::FileDialog::new().set_directory(path.ancestors().find(|one| one.is_dir()).unwrap_or(&path));
        let picked = match self.purpose {
            Purpose::Read => dialog.pick_file(),
            Purpose::Write => {
                dialog.set_file_name(path.file_name().unwrap_or_default().to_string_lossy()).save_file()
            }
            Purpose::Folder => dialog.pick_folder(),
        };
        if let Some(picked) = picked {
            self.text = picked.display().to_string();
        }
    }
}

impl Studio {
    pub fn ask(&mut self, dialog: Dialog) -> Result<()> {
        self.dialog = Some(dialog);
        Ok(())
    }

    pub fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal =
            Modal::new(Id::unique(("dialog", &dialog.title))).show(&self.context, |ui| dialog.show(ui));
        let is_escaped = self.context.input(|input| input.key_pressed(Key::Escape));
        match modal.inner {
            Some(Some(choice)) => self.actions.later(move |studio| studio.answer(dialog, choice)),
            None if !is_escaped => self.dialog = Some(dialog),
            _ => {}
        }
    }

    fn answer(&mut self, mut dialog: Dialog, choice: usize) -> Result<()> {
        if let Some(prompt) = &mut dialog.prompt
            && let Err(error) = (prompt.accept)(self, &prompt.path(), prompt.option)
        {
            (prompt.error, prompt.is_new) = (Some(format!("{error:#}")), true);
            return self.ask(dialog);
        }
        dialog.choices.swap_remove(choice).1(self)
    }
}
