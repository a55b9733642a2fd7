//! The keys of a database file. Their values are checked later, by the validator that the builder shares.

use super::text::Table;
use super::{Database, Reaction, Substance};
use crate::Phase;

pub(super) fn database(mut table: Table<'_>) -> Database {
    let substances = table.tables("[[substance]]").into_iter().map(substance).collect();
    let reactions = table.tables("[[reaction]]").into_iter().map(reaction).collect();
    table.finish();
    Database { substances, reactions }
}

fn substance(mut table: Table<'_>) -> Substance {
    table.require("name", "\"water\"");
    table.require("phase", "\"liquid\" (or solid, powder or gas)");
    let name = table.string("name").unwrap_or_default();
    let phase = table.keyword("phase", &Phase::KEYWORDS).unwrap_or(Phase::Solid);
    let mut substance = Substance::new(name, phase);

    substance.display_name = table.string("display_name");
    set(&mut substance.base_color, table.string("base_color"));
    set(
        &mut substance.temperature_gradient,
        table.strings("temperature_gradient", r##"["#402020", "#ffd040"]"##),
    );

    let physics = &mut substance.physics;
    set(&mut physics.density, table.number("density"));
    set(&mut physics.viscosity, table.number("viscosity"));
    set(&mut physics.flow_rate, table.number("flow_rate"));
    set(&mut physics.dispersion, table.number("dispersion"));
    set(&mut physics.compressibility, table.number("compressibility"));
    set(&mut physics.conductivity, table.number("conductivity"));
    set(&mut physics.starting_temperature, table.integer("starting_temperature"));
    physics.freeze_point = table.integer("freeze_point");
    physics.melt_point = table.integer("melt_point");
    physics.boil_point = table.integer("boil_point");
    physics.frozen = table.string("frozen");
    physics.melted = table.string("melted");
    physics.boiled = table.string("boiled");
    physics.condensed = table.string("condensed");
    physics.target_temperature = table.integer("target_temperature");
    set(&mut physics.self_strength, table.number("self_strength"));
    set(&mut physics.surrounding_strength, table.number("surrounding_strength"));
    set(&mut physics.flammability, table.number("flammability"));
    set(&mut physics.terrain_collision, table.boolean("terrain_collision"));
    set(&mut physics.displacement_mask, table.integer("displacement_mask"));
    set(&mut physics.impact_wave_mask, table.integer("impact_wave_mask"));

    substance.origin = table.finish();
    substance
}

fn reaction(mut table: Table<'_>) -> Reaction {
    table.require("inputs", r#"["water", "lava"]"#);
    table.require("products", r#"["steam", "rock"]"#);
    let inputs = table.name_pair("inputs").unwrap_or_default();
    let mut reaction = Reaction::new(inputs, table.name_pair("products").unwrap_or_default());
    set(&mut reaction.rate, table.number("rate"));
    set(&mut reaction.bidirectional, table.boolean("bidirectional"));
    reaction.origin = table.finish();
    reaction
}

fn set<T>(field: &mut T, written: Option<T>) {
    if let Some(value) = written {
        *field = value;
    }
}
