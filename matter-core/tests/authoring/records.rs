//! What the bake makes of valid definitions.

use matter_core::baked::{RATE_UNIT, SubstanceRecord, key};
use matter_core::{BakedDatabase, Color, Database, Phase, Reaction, Substance, SubstanceId};

use crate::{bake, record};

fn bake_alone(substance: Substance) -> SubstanceRecord {
    Database::new().add_substance(substance).bake().unwrap().records().substances[1]
}

fn solids(names: &[&str]) -> Database {
    let mut database = Database::new();
    for &name in names {
        database.add_substance(Substance::new(name, Phase::Solid));
    }
    database
}

#[test]
fn the_starter_library_keeps_its_ids_and_has_no_warnings() {
    let diagnostics = Database::starter().check();
    assert!(diagnostics.is_empty(), "{diagnostics}");
    let baked = BakedDatabase::starter();
    let names: Vec<_> = baked.names().map(|(_, name)| name).take(8).collect();
    assert_eq!(names, ["empty", "sand", "water", "oil", "rock", "lava", "ice", "steam"]);
    assert_eq!(baked.id("water"), Some(SubstanceId(2)));
    assert_eq!(baked.phase(SubstanceId(2)), Some(Phase::Liquid));
    assert_eq!(baked.phase(SubstanceId::EMPTY), None);
    assert_eq!(baked.name(SubstanceId(u16::MAX)), None);
}

#[test]
fn every_key_bakes_as_its_setter_does() {
    let from_text = bake(
        r##"
        [[substance]]
        name = "wax"
        display_name = "Candle wax"
        phase = "powder"
        base_color = "#eeddcc"
        temperature_gradient = ["#000", "#ff000080"]
        density = 900
        viscosity = 0.1
        flow_rate = 0.2
        dispersion = 0.3
        compressibility = 0.4
        conductivity = 0.6
        starting_temperature = 30
        freeze_point = 10
        frozen = "empty"
        melt_point = 60
        melted = "fume"
        target_temperature = 40
        self_strength = 2
        surrounding_strength = 3
        flammability = 1
        terrain_collision = false
        displacement_mask = 0b101
        impact_wave_mask = 0xffff0000

        [[substance]]
        name = "fume"
        phase = "gas"
        boil_point = 50
        condensed = "wax"

        [[reaction]]
        inputs = ["wax", "fume"]
        products = ["empty", "wax"]
        rate = 0.25
        bidirectional = true
        "##,
    )
    .unwrap();
    let wax = Substance::new("wax", Phase::Powder)
        .display_name("Candle wax")
        .base_color("#edc")
        .temperature_gradient(["#000000", "#ff000080"])
        .density(900.0)
        .viscosity(0.1)
        .flow_rate(0.2)
        .dispersion(0.3)
        .compressibility(0.4)
        .conductivity(0.6)
        .starting_temperature(30)
        .freezes(10, "empty")
        .melts(60, "fume")
        .temperature_control(40, 2.0, 3.0)
        .flammability(1.0)
        .terrain_collision(false)
        .displacement_mask(5)
        .impact_wave_mask(0xffff_0000);
    let built = Database::new()
        .add_substance(wax)
        .add_substance(Substance::new("fume", Phase::Gas).condenses(50, "wax"))
        .add_reaction(Reaction::new(["wax", "fume"], ["empty", "wax"]).rate(0.25).bidirectional(true))
        .bake()
        .unwrap();
    assert_eq!(from_text.to_bytes(), built.to_bytes());

    let wax = record(&built, "wax");
    assert_eq!(wax.key, key::POWDER | key::CONTROLS | key::FUEL);
    assert_eq!((wax.stable_min, wax.cold_product, wax.stable_max, wax.hot_product), (11, 0, 59, 2));
    assert_eq!(
        (wax.target_temperature, wax.self_rate, wax.surrounding_rate),
        (40, 2 * RATE_UNIT, 3 * RATE_UNIT)
    );
    assert_eq!((wax.flammability, wax.terrain_collision), (u32::MAX, 0));
    assert_eq!((wax.displacement_mask, wax.impact_wave_mask), (5, 0xffff_0000));
    let fume = record(&built, "fume");
    assert_eq!((fume.stable_min, fume.cold_product, fume.stable_max), (50, 1, 255));
    assert_eq!(built.display_name(SubstanceId(1)), Some("Candle wax"));
    assert_eq!(built.display_name(SubstanceId(2)), Some("fume"));
    assert_eq!(built.base_color(SubstanceId(1)), Some(Color([0xee, 0xdd, 0xcc, 255])));
    assert_eq!(built.temperature_gradient(SubstanceId(1)).unwrap()[1], Color([255, 0, 0, 128]));
}

#[test]
fn ways_of_saving_and_typing_a_file_do_not_change_its_bake() {
    let plain = "[[substance]]\nname = \"café\"\nphase = \"liquid\"\nbase_color = \"#3b7dd8\"\n\
                 flow_rate = 1.0\nviscosity = 0.0\nstarting_temperature = 20\ndensity = 1000\n";
    let expected = bake(plain).unwrap().to_bytes();
    for variant in [
        format!("\u{feff}{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace("1.0", "1").replace("= 20", "= 20.0").replace("0.0\ns", "-0.0\ns"),
        plain.replace("1000", "1e3"),
        plain.replace("liquid", "Liquid").replace("3b7dd8", "3B7DD8"),
        plain.replace('"', "'"),
    ] {
        assert_eq!(bake(&variant).unwrap().to_bytes(), expected, "{variant}");
    }
}

#[test]
fn a_small_positive_value_never_becomes_zero() {
    let liquid = Substance::new("tar", Phase::Liquid).viscosity(1.0).flow_rate(1e-9).dispersion(1e-9);
    let tar = bake_alone(liquid.conductivity(1e-9).temperature_control(99, 1e-9, 0.0));
    assert_eq!([tar.flow_chance, tar.pressure_chance, tar.reach, tar.conductance], [1; 4]);
    assert_eq!((tar.self_rate, tar.surrounding_rate), (1, 0));

    let still = bake_alone(Substance::new("gel", Phase::Liquid).flow_rate(0.0).conductivity(0.0));
    assert_eq!([still.flow_chance, still.pressure_chance, still.conductance], [0; 3]);
}

#[test]
fn the_greatest_values_fit_their_fields() {
    let gas = Substance::new("plasma", Phase::Gas).compressibility(1.0).conductivity(1.0);
    let gas = bake_alone(gas.temperature_control(255, 65_535.0, 0.0));
    assert_eq!([gas.rise_chance, gas.descend_chance, gas.drift_chance, gas.conductance], [176, 176, 160, 85]);
    assert_eq!(gas.self_rate, 65_535 * RATE_UNIT);
    let water = bake_alone(Substance::new("water", Phase::Liquid));
    assert_eq!(
        [water.flow_chance, water.pressure_chance, water.reach, water.sink_chance],
        [255, 255, 255, 192]
    );
}

#[test]
fn weights_rank_densities_with_every_gas_lightest() {
    let mut database = Database::new();
    let substances = [
        (Phase::Liquid, 2.0),
        (Phase::Gas, 9e3),
        (Phase::Powder, 2.0),
        (Phase::Powder, 2.001),
        (Phase::Gas, 0.5),
    ];
    for (index, (phase, density)) in substances.into_iter().enumerate() {
        database.add_substance(Substance::new(index.to_string(), phase).density(density));
    }
    let weights: Vec<_> =
        database.bake().unwrap().records().substances.iter().map(|record| record.weight).collect();
    assert_eq!(weights, [0, 3, 2, 3, 4, 1]);
}

#[test]
fn the_nearer_of_two_changes_wins() {
    let mut database = solids(&["near", "far"]);
    database.add_substance(Substance::new("wax", Phase::Solid).boils(200, "far").melts(60, "near"));
    database.add_substance(
        Substance::new("mist", Phase::Gas).starting_temperature(99).freezes(2, "far").condenses(95, "near"),
    );
    let baked = database.bake().unwrap();
    assert_eq!((record(&baked, "wax").stable_max, record(&baked, "wax").hot_product), (59, 1));
    assert_eq!((record(&baked, "mist").stable_min, record(&baked, "mist").cold_product), (95, 1));
    assert_eq!(database.check().warnings().count(), 2);
}

#[test]
fn a_point_without_a_product_does_nothing() {
    let baked =
        bake("[[substance]]\nname = 'a'\nphase = 'liquid'\nfreeze_point = 5\nboil_point = 90").unwrap();
    assert_eq!((record(&baked, "a").stable_min, record(&baked, "a").stable_max), (0, 255));
}
