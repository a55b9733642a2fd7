//! Hashes that every platform and backend must reproduce.
//!
//! When the rules change on purpose, raise `RULES_VERSION` and renew them. The database is this
//! file's own, so that retuning the starter library leaves them alone.

use matter_core::{Phase, RULES_VERSION, Reaction, SourceMode, Substance, ThermalSource};

use crate::stage::{PLACEMENTS, Stage, database};

const GOLDEN: (u32, [u64; 3]) = (1, [0x9c7a_2a00_e9aa_1122, 0xc48d_a63f_258e_41a9, 0xbfc9_ef4a_f85f_eb2b]);

#[test]
fn a_world_with_every_pass_at_work_keeps_its_hashes() {
    let database = database(
        [
            Substance::new("wax", Phase::Solid).melts(90, "oil").conductivity(0.3),
            Substance::new("oil", Phase::Liquid)
                .density(800.0)
                .viscosity(0.3)
                .dispersion(0.6)
                .freezes(10, "wax")
                .boils(180, "fume"),
            Substance::new("fume", Phase::Gas)
                .compressibility(0.4)
                .starting_temperature(200)
                .condenses(60, "oil"),
            Substance::new("ember", Phase::Powder).density(500.0).temperature_control(240, 90.0, 33.3),
        ],
        [Reaction::new(["ember", "water"], ["sand", "fume"]).rate(0.01)],
    );
    let mut stage = Stage::new(&database, 150, 140, PLACEMENTS[1]);
    for name in ["wax", "water", "sand", "oil", "fume", "ember"] {
        stage.fill_with(name, [0, 30, 100, 110], |paint| paint.coverage(0.15));
    }
    stage.fill("water", [110, 0, 40, 120]);
    stage.fill("wall", [108, 6, 2, 130]);
    stage.add_source(ThermalSource::new([50, 20], 25.5, 230, 300.0).mode(SourceMode::HeatOnly).falloff(0.7));
    let hashes = [1, 49, 450].map(|ticks| {
        stage.run(ticks);
        stage.world.hash()
    });
    assert_eq!((RULES_VERSION, hashes), GOLDEN, "{hashes:#x?}");
}
