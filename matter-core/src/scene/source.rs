//! The keys of `[[thermal_source]]`.

use super::shape;
use crate::authoring::Diagnostics;
use crate::authoring::text::{Entry, Json, Keys, Limit, Table, Value, keys, schema};
use crate::rules::source::{SourceMode, ThermalSource};

pub(super) const HEADER: &str = "[[thermal_source]]";

const MODES: [(&str, SourceMode); 3] = [
    ("maintain", SourceMode::Maintain),
    ("heat_only", SourceMode::HeatOnly),
    ("cool_only", SourceMode::CoolOnly),
];

keys! {
    pub(super) struct SourceKeys(this) requires [("center", "[128, 20]")] {
        /// The middle cell, which may lie outside the world.
        center: [i64; 2], Limit::Like("[x, y]");
        /// How far the source reaches.
        radius: f64 = 8.0, Limit::number(ThermalSource::RADIUS, " cells");
        /// The temperature that the source drives cells towards.
        target: i64 = 150, Limit::CELSIUS;
        /// The change of temperature in one simulated second.
        strength: f64 = 20.0, Limit::number(ThermalSource::STRENGTH, " °C/s");
        /// Whether the source heats, cools or does both.
        mode: SourceMode = SourceMode::default(), Limit::Any;
        /// The share of the strength that is lost, linearly, from centre to rim.
        falloff: f64 = 0.0, Limit::SHARE;
    }
}

pub(super) fn read(mut table: Table<'_>, diagnostics: &mut Diagnostics) -> ThermalSource {
    let keys = SourceKeys::read(&mut table);
    let origin = table.finish();
    let mut entry = Entry { origin: &origin, subject: "thermal source".into(), diagnostics };
    keys.check(&mut entry);
    let center = shape::point(&mut entry, "center", keys.center.unwrap_or_default()).unwrap_or_default();
    let source = ThermalSource::new(center, keys.radius(), keys.target() as i16, keys.strength());
    source.mode(keys.mode()).falloff(keys.falloff())
}

impl Value for SourceMode {
    fn read(table: &mut Table<'_>, key: &'static str, _: Limit) -> Option<Self> {
        table.keyword(key, &MODES)
    }

    fn form(_: Limit) -> Json {
        schema::keywords(&MODES)
    }

    fn to_json(&self) -> Option<Json> {
        MODES.iter().find(|(_, mode)| mode == self).map(|&(word, _)| word.into())
    }
}
