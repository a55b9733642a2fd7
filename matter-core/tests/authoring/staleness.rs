//! A host can ask whether its bake still matches the database that it edits.

use matter_core::{BakedDatabase, Database, Direction, Phase, Reaction, Staleness, Substance};

fn starter_with_water(change: fn(Substance) -> Substance) -> Database {
    let mut database = Database::starter();
    database.substance_mut("water").unwrap().update(change);
    database
}

#[test]
fn a_simulation_edit_is_stale_until_rebaked() {
    let baked = BakedDatabase::from_bytes(&BakedDatabase::starter().to_bytes()).unwrap();
    assert_eq!(Database::starter().staleness(&baked), Staleness::Fresh);
    for edited in [
        starter_with_water(|water| water.temperature_control(90, 0.0, 5.0)),
        starter_with_water(|water| water.density(1000.001)),
        starter_with_water(|water| water.displacement_mask(1).base_color("#fff")),
        Database::starter().add_substance(Substance::new("test brick", Phase::Solid)).clone(),
        Database::starter().add_reaction(Reaction::new(["oil", "oil"], ["oil", "sand"]).priority(9)).clone(),
    ] {
        assert_eq!(edited.staleness(&baked), Staleness::Simulation);
        assert_eq!(edited.staleness(&edited.bake().unwrap()), Staleness::Fresh);
    }
}

#[test]
fn a_presentation_edit_leaves_the_fingerprint_alone() {
    let baked = BakedDatabase::starter();
    for edited in [
        starter_with_water(|water| water.display_name("Aqua")),
        starter_with_water(|water| water.base_color("#00f")),
        starter_with_water(|water| water.temperature_gradient(["#f00"])),
        starter_with_water(|water| water.lifetime_gradient(["#f00"])),
    ] {
        assert_eq!(edited.staleness(&baked), Staleness::Presentation);
        assert_eq!(edited.bake().unwrap().fingerprint(), baked.fingerprint());
    }
    assert_ne!(
        starter_with_water(|water| water.viscosity(0.5)).bake().unwrap().fingerprint(),
        baked.fingerprint()
    );
}

#[test]
fn every_key_of_fire_age_and_reactions_counts() {
    let database = |parent: fn(Substance) -> Substance, rule: fn(Reaction) -> Reaction| {
        let mut database = Database::new();
        database.add_substance(parent(Substance::new("a", Phase::Powder)));
        database.add_substance(Substance::extending("b", "a"));
        database.add_reaction(rule(Reaction::new(["a", "b"], ["b", "b"])));
        database
    };
    let baked = database(|a| a, |rule| rule).bake().unwrap();
    assert_eq!(database(|a| a.friction(0.5), |rule| rule.heat(0)).staleness(&baked), Staleness::Fresh);
    let substance_edits: [fn(Substance) -> Substance; 16] = [
        |a| a.tags(["metal"]),
        |a| a.friction(0.6),
        |a| a.lifetime(9),
        |a| a.lifetime_spread(0.0),
        |a| a.decays_to("b"),
        |a| a.flammability(0.1),
        |a| a.ignition_point(9),
        |a| a.burn_time(9),
        |a| a.burn_time_spread(0.0),
        |a| a.burn_temperature(9),
        |a| a.emits("b"),
        |a| a.emit_rate(0.1),
        |a| a.residue("b"),
        |a| a.needs_air(true),
        |a| a.ignites(true).extinguishes(true),
        |a| a.supplies_air(true),
    ];
    let rule_edits: [fn(Reaction) -> Reaction; 6] = [
        |rule| rule.min_temperature(9),
        |rule| rule.max_temperature(9),
        |rule| rule.direction([Direction::Left]),
        |rule| rule.catalyst("a"),
        |rule| rule.heat(9),
        |rule| rule.priority(9),
    ];
    let edited = substance_edits.map(|edit| database(edit, |rule| rule));
    for edited in edited.into_iter().chain(rule_edits.map(|edit| database(|a| a, edit))) {
        assert_eq!(edited.staleness(&baked), Staleness::Simulation);
    }
}
