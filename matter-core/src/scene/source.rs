//! The keys of `[[thermal_source]]`.

use super::shape;
use crate::authoring::text::{Entry, Table};
use crate::{Diagnostics, SourceMode, ThermalSource};

const MODES: [(&str, SourceMode); 3] = [
    ("maintain", SourceMode::Maintain),
    ("heat_only", SourceMode::HeatOnly),
    ("cool_only", SourceMode::CoolOnly),
];

pub(super) fn read(mut table: Table<'_>, diagnostics: &mut Diagnostics) -> ThermalSource {
    table.require("center", "[128, 20]");
    let center = table.integers("center", "[x, y]").unwrap_or_default();
    let radius = table.number("radius").unwrap_or(8.0);
    let target = table.integer("target").unwrap_or(150);
    let strength = table.number("strength").unwrap_or(20.0);
    let mode = table.keyword("mode", &MODES).unwrap_or_default();
    let falloff = table.number("falloff").unwrap_or(0.0);
    let origin = table.finish();

    let mut entry = Entry { origin: &origin, subject: "thermal source".into(), diagnostics };
    let center = shape::point(&mut entry, "center", center).unwrap_or_default();
    entry.within("radius", radius, ThermalSource::RADIUS, " cells");
    entry.temperature("target", target);
    entry.within("strength", strength, ThermalSource::STRENGTH, " °C/s");
    entry.within("falloff", falloff, 0.0..=1.0, "");
    ThermalSource::new(center, radius, target as i16, strength).mode(mode).falloff(falloff)
}
