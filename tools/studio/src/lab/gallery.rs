//! The saved materials and the built-in presets, as pictures.

use eframe::egui::{Align2, Color32, FontId, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use material_pbr::lab;

use super::Draft;
use super::library::SCHEME;
use crate::studio::Studio;

const SIDE: f32 = 80.0;
const CAPTION: f32 = 16.0;

impl Studio {
    pub(super) fn show_gallery(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.heading("Library");
                if ui.button("Folder…").clicked() {
                    self.actions.later(Self::ask_for_material_folder);
                }
                self.lab.library.is_scanned &= !ui.button("Rescan").clicked();
            });
            let folder = &self.lab.library.folder;
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            ui.weak(format!("In {name}/")).on_hover_text(folder.display().to_string());
            self.lab
                .library
                .problems
                .iter()
                .for_each(|problem| _ = ui.colored_label(ui.visuals().error_fg_color, problem));
            if self.lab.library.materials.is_empty() {
                ui.label("Materials that you save appear here.");
            }
            ui.horizontal_wrapped(|ui| {
                for saved in &self.lab.library.materials {
                    let (id, path) = (saved.id.as_str(), saved.path.clone());
                    let is_open = self.lab.draft.source.as_ref().is_some_and(|(_, own)| *own == path);
                    if self.show_tile(ui, id, is_open) {
                        self.actions.later(move |studio| studio.open_material(&path));
                    }
                }
            });
            ui.separator();
            ui.heading("Presets");
            ui.horizontal_wrapped(|ui| {
                for name in lab::preset_names() {
                    if self.show_tile(ui, name, self.lab.draft.source.is_none() && self.lab.draft.id == name)
                    {
                        self.actions.later(move |studio| studio.open_draft(Draft::preset(name)));
                    }
                }
            });
        });
    }

    /// Whether it was clicked.
    fn show_tile(&self, ui: &mut Ui, name: &str, is_open: bool) -> bool {
        let (tile, response) = ui.allocate_exact_size(vec2(SIDE, SIDE + CAPTION), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
        let (visuals, painter) = (ui.style().interact_selectable(&response, is_open), ui.painter_at(tile));
        painter.rect_filled(tile, 3.0, visuals.weak_bg_fill);
        if let Some(texture) = self.lab.previews.thumbnails.get(name) {
            let picture = Rect::from_min_size(tile.min, vec2(SIDE, SIDE)).shrink(2.0);
            painter.image(
                texture.id(),
                picture,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        let (caption, place) = (name.trim_start_matches(SCHEME), tile.center_bottom() - vec2(0.0, 2.0));
        painter.text(place, Align2::CENTER_BOTTOM, caption, FontId::proportional(11.0), visuals.text_color());
        response.on_hover_text(name).clicked()
    }
}
