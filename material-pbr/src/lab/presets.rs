//! Ready-made materials that need no maps.

use super::{Character, CharacterKind, FineRelief, Lighting};
use crate::{Blend, Cull, Material};

type Recipe = (&'static str, &'static str, u32, f64, fn(&mut Material));

/// The ID, name, sRGB colour and roughness of each, and what else it has.
const PRESETS: &[Recipe] = &[
    ("wet-frog", "Wet frog skin", 0x547e38, 0.3, |frog| {
        frog.parameters.wetness = Some(0.95);
        character(frog, CharacterKind::Skin, 16, 0.6);
    }),
    ("dry-toad", "Dry toad skin", 0x7a6643, 0.75, |toad| character(toad, CharacterKind::Skin, 12, 1.0)),
    ("snake-scales", "Snake scales", 0x3d6b4a, 0.38, |snake| {
        character(snake, CharacterKind::Scales, 24, 0.7)
    }),
    ("fish-scales", "Fish scales", 0xb4c6cc, 0.42, |fish| {
        (fish.parameters.metallic, fish.parameters.wetness) = (0.8, Some(0.55));
        character(fish, CharacterKind::Scales, 32, 0.5);
    }),
    ("turtle-shell", "Turtle shell", 0x5a4a26, 0.5, |shell| {
        character(shell, CharacterKind::Plates, 8, 0.8);
        bumps(shell, 48, 0.15);
    }),
    ("elephant-hide", "Elephant hide", 0x77726e, 0.85, |hide| {
        character(hide, CharacterKind::Wrinkles, 24, 0.8);
        bumps(hide, 64, 0.3);
    }),
    ("short-fur", "Short fur", 0xa8713a, 0.65, |fur| character(fur, CharacterKind::Fur, 32, 0.8)),
    ("leather", "Leather", 0x5c3420, 0.52, |leather| bumps(leather, 64, 0.3)),
    ("granite", "Granite", 0x8d8a88, 0.7, |granite| bumps(granite, 24, 0.5)),
    ("river-stone", "Wet river stone", 0x4a4f54, 0.6, |stone| {
        stone.parameters.wetness = Some(0.7);
        bumps(stone, 8, 0.3);
    }),
    ("sandstone", "Sandstone", 0xc9a36c, 0.92, |stone| bumps(stone, 48, 0.45)),
    ("mud", "Wet mud", 0x3f2e1f, 0.85, |mud| {
        mud.parameters.wetness = Some(0.55);
        bumps(mud, 10, 0.7);
    }),
    ("snow", "Snow", 0xf0f4fa, 0.7, |snow| bumps(snow, 32, 0.35)),
    ("porcelain", "Glazed porcelain", 0xeeebe2, 0.45, |glazed| coat(glazed, 0.05)),
    ("car-paint", "Red car paint", 0xa3121a, 0.4, |paint| {
        paint.parameters.metallic = 0.6;
        coat(paint, 0.04);
    }),
    ("rubber", "Rubber", 0x2b2b2d, 0.8, |_| {}),
    ("gold", "Polished gold", 0xffe29b, 0.15, |gold| gold.parameters.metallic = 1.0),
    ("copper", "Hammered copper", 0xf2b393, 0.3, |copper| {
        copper.parameters.metallic = 1.0;
        bumps(copper, 12, 0.2);
    }),
    ("cast-iron", "Cast iron", 0x77787a, 0.6, |iron| {
        iron.parameters.metallic = 1.0;
        bumps(iron, 64, 0.35);
    }),
    ("glass", "Glass", 0xdcefee, 0.04, |glass| see_through(glass, 0.2)),
    ("ice", "Ice", 0xb8dcf0, 0.15, |ice| {
        see_through(ice, 0.7);
        bumps(ice, 6, 0.25);
    }),
    ("ember", "Glowing ember", 0x2a1510, 0.9, |ember| {
        (ember.parameters.emission_color, ember.parameters.emission_strength) =
            (Some([1.0, 0.33, 0.05, 1.0]), 0.75);
        bumps(ember, 12, 0.9);
    }),
    ("leaf", "Leaf", 0x4d7a2c, 0.5, |leaf| {
        (leaf.parameters.foliage_transmission, leaf.parameters.wind_strength) = (0.7, 0.06);
        leaf.render_state.cull = Cull::None;
        bumps(leaf, 20, 0.15);
    }),
];

fn character(material: &mut Material, kind: CharacterKind, scale: u32, relief: f64) {
    material.character = Some(Character { kind, scale, relief });
}

fn bumps(material: &mut Material, frequency: u32, strength: f64) {
    material.fine_relief = Some(FineRelief { seed: frequency, frequency, strength, ..FineRelief::default() });
}

fn coat(material: &mut Material, roughness: f64) {
    (material.parameters.clearcoat, material.parameters.clearcoat_roughness) = (1.0, roughness);
}

pub(super) fn see_through(material: &mut Material, opacity: f64) {
    let is_opaque = opacity == 1.0;
    material.parameters.opacity = opacity;
    material.render_state.blend = if is_opaque { Blend::Opaque } else { Blend::Alpha };
    material.render_state.depth_write = is_opaque;
}

/// Returns the IDs that [`preset`] accepts, such as `wet-frog`.
pub fn preset_names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|&(id, ..)| id)
}

/// Returns a copy of the built-in material that has this ID.
pub fn preset(id: &str) -> Option<Material> {
    let &(_, name, color, roughness, complete) =
        PRESETS.iter().find(|recipe| recipe.0.eq_ignore_ascii_case(id))?;
    let mut material =
        Material { name: Some(name.into()), lighting: Some(Lighting::default()), ..Material::default() };
    let channel = |shift: u32| (f64::from(color >> shift & 0xff) / 255.0 * 1e4).round() / 1e4;
    material.parameters.base_color = [channel(16), channel(8), channel(0), 1.0];
    material.parameters.roughness = roughness;
    complete(&mut material);
    Some(material)
}
