//! The keys of the material, by purpose.

use std::path::Path;

use eframe::egui::Ui;
use material_pbr::{Material, Slot};
use serde_json::json;

use super::library::lighting_keys;
use crate::dialog::{Dialog, Purpose};
use crate::form::{Change, Form, MATERIAL, Row};
use crate::studio::Studio;
use crate::text::{self, Json};

/// Titles, whether each starts open, and dotted keys. A bare key of a table stands for the switch that adds it.
pub const SECTIONS: [(&str, bool, &str); 7] = [
    (
        "Surface settings",
        true,
        "parameters.base_color parameters.roughness parameters.metallic parameters.opacity parameters.wetness
         parameters.clearcoat parameters.clearcoat_roughness parameters.emission_color parameters.emission_strength",
    ),
    ("Surface character", true, "character character.kind character.scale character.relief"),
    ("Fine detail", true, "fine_relief fine_relief.seed fine_relief.frequency fine_relief.strength"),
    (
        "Material maps",
        true,
        "textures mapping normal_map_convention parameters.tiling parameters.normal_strength parameters.normal_scale
         parameters.ambient_occlusion_strength parameters.detail_strength parameters.detail_tiling",
    ),
    (
        "Render state",
        true,
        "render_state.blend render_state.cull render_state.alpha_cutoff render_state.depth_test
         render_state.depth_write shader fallback",
    ),
    ("Texture coordinates", false, "parameters.uv_transform parameters.uv_rotation"),
    (
        "Terrain and foliage",
        false,
        "parameters.height_blend_strength parameters.macro_variation_strength parameters.macro_variation_scale
         parameters.foliage_transmission parameters.wind_strength parameters.wind_frequency parameters.wind_height",
    ),
];

/// The schema of a top-level table. Those of the built-in shaders are stated under a condition.
fn schema_of(table: &str) -> &'static Json {
    MATERIAL["else"]["properties"].get(table).unwrap_or(&MATERIAL["properties"][table])
}

impl Studio {
    pub(super) fn show_material_settings(&mut self, ui: &mut Ui) {
        for (title, starts_open, keys) in SECTIONS {
            self.section(ui, title, starts_open, |studio, ui| {
                keys.split_whitespace().for_each(|key| studio.show_material_key(ui, key));
            });
        }
    }

    pub(super) fn show_material_key(&mut self, ui: &mut Ui, key: &'static str) {
        match key.split_once('.') {
            _ if key == "textures" => {
                Slot::ALL.iter().for_each(|slot| self.show_row_of(ui, &[key, slot.keyword()]))
            }
            None if schema_of(key)["type"] == "object" => {
                let mut is_on = self.lab.keys.get(key).is_some();
                if ui.checkbox(&mut is_on, format!("Enable {}", key.replace('_', " "))).changed() {
                    self.actions
                        .later(move |studio| studio.set_material_key(&[key], is_on.then_some(&json!({}))));
                }
            }
            None => self.show_row_of(ui, &[key]),
            Some((table, _))
                if schema_of(table).get("default").is_none() && self.lab.keys.get(table).is_none() => {}
            Some((table, key)) => self.show_row_of(ui, &[table, key]),
        }
    }

    fn show_row_of(&mut self, ui: &mut Ui, path: &[&'static str]) {
        let Some((&key, tables)) = path.split_last() else { return };
        let schema = tables.first().map_or(&*MATERIAL, |table| schema_of(table));
        let row = Row::of(text::at(&self.lab.keys, tables).unwrap_or(&Json::Null), key, schema);
        let form = Form { maps: &self.lab.library.maps, ..Form::default() };
        let Some(change) = ui.push_id(tables, |ui| form.row(ui, &row)).inner else { return };
        let path = path.to_vec();
        self.actions.later(move |studio| match change {
            Change::Set(value) => studio.set_material_key(&path, Some(&value)),
            Change::Reset => studio.set_material_key(&path, None),
            Change::Browse => {
                let pick = move |studio: &mut Studio, image: &Path, _| studio.use_image(key, image);
                let folder = studio.lab.library.folder.join("");
                studio.ask(
                    Dialog::path(&format!("Pick the {key} map"), Purpose::Read, &folder, pick)
                        .button("Use it"),
                )
            }
        });
    }

    pub(super) fn show_lighting(&mut self, ui: &mut Ui) {
        let (mut keys, form) = (lighting_keys(&self.lab.draft.lighting), Form::default());
        let rows = ["light_color", "light_direction", "horizon_color", "exposure"]
            .map(|key| Some((key, form.row(ui, &Row::of(&keys, key, schema_of("lighting")).required())?)));
        let Some((key, Change::Set(value))) = rows.into_iter().flatten().next() else { return };
        keys[key] = value;
        self.actions.later(move |studio| {
            let lit = Material::from_json(
                json!({ "format_version": 1, "lighting": keys }).to_string(),
                "the preview",
            )?;
            studio.edit_draft("change the light", |draft| {
                draft.lighting = lit.lighting.unwrap_or_default();
                Ok(())
            })
        });
    }
}
