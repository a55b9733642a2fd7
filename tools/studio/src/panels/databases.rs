//! The database selector, with the status and the command of each bake.

use eframe::egui::{Color32, ComboBox, Ui};

use super::validation::tally;
use crate::database::{BakeFile, Product};
use crate::documents::DocumentId;
use crate::form::named;
use crate::studio::Studio;

const GOOD: Color32 = Color32::from_rgb(130, 210, 140);
const STARTER: &str = "Starter library";

impl Studio {
    pub(super) fn show_database(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        let root = &self.documents[DocumentId::DATABASE];
        let name = if root.is_untitled { STARTER.into() } else { root.name() };
        let list =
            ComboBox::from_id_salt("database").selected_text(name).width(ui.available_width()).truncate();
        let list = list.show_ui(ui, |ui| {
            if ui.selectable_label(root.is_untitled, STARTER).clicked() {
                self.actions.later(Self::open_starter);
            }
            for path in self.preferences.recent_databases.clone() {
                if ui
                    .selectable_label(!root.is_untitled && root.path == path, path.display().to_string())
                    .clicked()
                {
                    self.actions.later(move |studio| studio.open(&path));
                }
            }
            ui.separator();
            if ui.selectable_label(false, "Open another…").clicked() {
                self.actions.later(Self::ask_to_open);
            }
            if ui.selectable_label(false, "Create a database…").clicked() {
                self.actions.later(Self::ask_to_create_database);
            }
        });
        named(list.response, "Database");
        self.show_status(ui, Product::Simulation, "Simulation");
        self.show_status(ui, Product::Presentation, "Presentation");
        ui.horizontal_wrapped(|ui| {
            for (product, text) in
                [(Product::Simulation, "Bake simulation"), (Product::Presentation, "Bake rendering")]
            {
                if ui.button(text).clicked() {
                    self.actions.later(move |studio| studio.ask_to_bake(product));
                }
            }
        });
        ui.separator();
    }

    fn show_status(&self, ui: &mut Ui, product: Product, name: &str) {
        let (status, visuals) = (&self.bakes.statuses[product as usize], ui.visuals());
        let is_unknown = product == Product::Presentation
            && (!self.reading.errors.is_empty() || self.bakes.library.is_none() && status.faults.is_empty());
        let file = match status.file {
            BakeFile::Missing => "not baked",
            BakeFile::Stale => "bake is stale",
            BakeFile::Fresh => "baked",
        };
        let (color, text) = match tally(status.faults.iter()) {
            _ if is_unknown => (visuals.weak_text_color(), "not checked yet".into()),
            Some(faults) if status.faults.has_errors() => (visuals.error_fg_color, faults),
            Some(faults) => (visuals.warn_fg_color, format!("{faults}, {file}")),
            None => (
                if status.file == BakeFile::Stale { visuals.warn_fg_color } else { GOOD },
                format!("valid, {file}"),
            ),
        };
        ui.colored_label(color, format!("{name}: {text}"));
    }
}
