//! The range of each of a substance's own values.

use crate::authoring::Substance;
use crate::authoring::text::Entry;
use crate::baked::invariants::{MAX_GRADIENT_COLORS, MAX_STRENGTH};

const MAX_DENSITY: f64 = 1_000_000.0;

pub(super) fn check(substance: &Substance, entry: &mut Entry<'_>) {
    entry.color("base_color", &substance.base_color);
    let gradient = &substance.temperature_gradient;
    if gradient.len() > MAX_GRADIENT_COLORS {
        let message = format!("temperature_gradient has {} colours", gradient.len());
        entry.error("temperature_gradient", message, format!("use at most {MAX_GRADIENT_COLORS}"));
    }
    for color in gradient.iter().take(MAX_GRADIENT_COLORS) {
        entry.color("temperature_gradient", color);
    }

    let physics = &substance.physics;
    entry.positive("density", physics.density, MAX_DENSITY, " kg/m³");
    for (key, share) in [
        ("viscosity", physics.viscosity),
        ("flow_rate", physics.flow_rate),
        ("dispersion", physics.dispersion),
        ("compressibility", physics.compressibility),
        ("conductivity", physics.conductivity),
        ("flammability", physics.flammability),
    ] {
        entry.within(key, share, 0.0..=1.0, "");
    }
    entry.temperature("starting_temperature", physics.starting_temperature);
    if let Some(target) = physics.target_temperature {
        entry.temperature("target_temperature", target);
    }
    for (key, strength) in
        [("self_strength", physics.self_strength), ("surrounding_strength", physics.surrounding_strength)]
    {
        entry.within(key, strength, 0.0..=MAX_STRENGTH.into(), " °C/s");
    }
    for (key, mask) in
        [("displacement_mask", physics.displacement_mask), ("impact_wave_mask", physics.impact_wave_mask)]
    {
        entry.within(key, mask, 0..=u32::MAX.into(), ", one bit for each layer");
    }
}
