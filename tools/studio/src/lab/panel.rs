//! The Lab's layout, and its middle: the preview, the explanation, the formulas and the JSON.

use eframe::egui::{CentralPanel, DragValue, Image, Panel, ScrollArea, Sense, TextEdit, Ui, Vec2};
use material_pbr::editing::formulas;
use matter_render::{Rig, Shape};

use crate::database::Source;
use crate::form::{Change, Form, Row, named};
use crate::panels::file_editor_id;
use crate::studio::Studio;
use crate::text;

const SHAPES: [(Option<Shape>, &str); 5] = [
    (Some(Shape::Sphere), "Sphere"),
    (Some(Shape::Cube), "Cube"),
    (Some(Shape::Plane), "Plane"),
    (Some(Shape::Grass), "Grass"),
    (None, "Terrain"),
];
const RIGS: [(Rig, &str); 5] = [
    (Rig::Studio, "Studio"),
    (Rig::Daylight, "Daylight"),
    (Rig::Sunset, "Sunset"),
    (Rig::Overcast, "Overcast"),
    (Rig::Night, "Night"),
];

impl Studio {
    pub fn show_lab(&mut self, ui: &mut Ui) {
        Panel::left("gallery")
            .default_size(290.0)
            .size_range(200.0..=700.0)
            .show(ui, |ui| self.show_gallery(ui));
        Panel::right("material").default_size(440.0).size_range(400.0..=900.0).show(ui, |ui| {
            self.show_identity(ui);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.section(ui, "Apply", true, Self::show_application);
                self.section(ui, "Random material", true, Self::show_chaos);
                self.show_material_settings(ui);
            });
        });
        CentralPanel::default().show(ui, |ui| {
            self.show_preview(ui);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.section(ui, "Lighting", false, Self::show_lighting);
                self.section(ui, "Explanation", true, |studio, ui| {
                    studio.lab.material.explain().into_iter().for_each(|sentence| _ = ui.label(sentence));
                });
                self.section(ui, "Formulas", true, Self::show_formulas);
                self.section(ui, "Material JSON", true, Self::show_json);
            });
        });
    }

    fn show_identity(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        self.show_material_key(ui, "name");
        let (schema, id) = (
            serde_json::json!({ "type": "string", "description": "What it is saved as." }),
            self.lab.draft.id.as_str().into(),
        );
        let row = Row {
            key: "ID",
            schema: &schema,
            value: Some(&id),
            source: Source::Written,
            can_reset: false,
            is_mixed: false,
        };
        if let Some(Change::Set(id)) = Form::default().row(ui, &row) {
            let id = id.as_str().unwrap_or_default().trim_start_matches(super::library::SCHEME).to_owned();
            self.actions.later(|studio| {
                studio.edit_draft("set the ID", |draft| {
                    draft.id = id;
                    Ok(())
                })
            });
        }
        ui.horizontal(|ui| {
            if ui.button("Save to library").clicked() {
                self.actions.later(|studio| studio.save_material(crate::saving::nothing()));
            }
            ui.weak(if self.lab.saved().is_some() {
                "The library has it."
            } else {
                "Nothing is on disk until you save."
            });
        });
        let (lab, visuals) = (&self.lab, ui.visuals().clone());
        ui.scope(|ui| {
            let errors = lab.errors.iter().map(ToString::to_string).chain(lab.previews.error.clone());
            errors.take(4).for_each(|error| _ = ui.colored_label(visuals.error_fg_color, error));
            for warning in lab.material.warnings("").iter().chain(&lab.previews.warnings) {
                ui.colored_label(
                    visuals.warn_fg_color,
                    format!("{}: {}; {}", warning.key, warning.message, warning.cure),
                );
            }
        });
        ui.separator();
    }

    fn show_preview(&mut self, ui: &mut Ui) {
        let setting = &mut self.lab.setting;
        ui.horizontal_wrapped(|ui| {
            SHAPES
                .into_iter()
                .for_each(|(shape, name)| _ = ui.selectable_value(&mut setting.shape, shape, name));
            ui.separator();
            for (rig, name) in RIGS {
                if ui.selectable_value(&mut setting.rig, rig, name).clicked() {
                    self.lab.draft.lighting = rig.lighting();
                }
            }
            if setting.shape == Some(Shape::Grass) {
                let time = DragValue::new(&mut setting.seconds)
                    .speed(0.01)
                    .range(0.0..=3600.0)
                    .prefix("Wind at ")
                    .suffix(" s");
                named(ui.add(time), "Time of the wind");
            }
        });
        let side = ui.available_width().min(ui.available_height() * 0.55).min(512.0);
        ui.vertical_centered(|ui| match &self.lab.previews.main {
            Some(texture) => {
                let image = Image::new((texture.id(), Vec2::splat(side))).alt_text("Material preview");
                let response = ui
                    .add(image.corner_radius(4.0).sense(Sense::drag()))
                    .on_hover_text("Drag to go round it");
                setting.turn = (setting.turn - response.drag_delta().x * 0.6) % 360.0;
            }
            None => drop(ui.allocate_space(Vec2::splat(side))),
        });
    }

    fn show_formulas(&mut self, ui: &mut Ui) {
        for (formula, value) in formulas(&self.lab.material.parameters) {
            ui.monospace(format!("{value:.3}   {formula}"));
        }
    }

    fn show_json(&mut self, ui: &mut Ui) {
        let mut typed = text::for_typing(&self.lab.draft.text);
        let editor = TextEdit::multiline(&mut typed).id(file_editor_id()).code_editor();
        if named(ui.add(editor.desired_width(f32::INFINITY)), "JSON text").changed() {
            self.actions.later(move |studio| {
                studio.edit_draft("type in the JSON", |draft| {
                    draft.text = text::from_typing(&draft.text, &typed).into();
                    Ok(())
                })
            });
        }
    }
}
