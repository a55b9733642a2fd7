//! A host can ask whether its bake still matches the database that it edits.

use matter_core::{BakedDatabase, Database, Phase, Reaction, Staleness, Substance};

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
        Database::starter().add_substance(Substance::new("brick", Phase::Solid)).clone(),
        Database::starter().add_reaction(Reaction::new(["oil", "oil"], ["oil", "sand"])).clone(),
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
    ] {
        assert_eq!(edited.staleness(&baked), Staleness::Presentation);
        assert_eq!(edited.bake().unwrap().fingerprint(), baked.fingerprint());
    }
    assert_ne!(
        starter_with_water(|water| water.viscosity(0.5)).bake().unwrap().fingerprint(),
        baked.fingerprint()
    );
}
