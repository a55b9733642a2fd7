//! Gas under a liquid rises as bubbles.

use std::collections::BTreeSet;

use matter_core::{Phase, Reaction, Substance};

use crate::stage::{Stage, database};

const DEPTH: i32 = 150;

fn lakes(liquid: &'static str) -> impl Iterator<Item = Stage> {
    let substances = [
        Substance::new("air", Phase::Gas),
        Substance::new("syrup", Phase::Liquid).viscosity(0.5),
        Substance::new("dry_ice", Phase::Solid).melts(50, "air").conductivity(0.0),
        Substance::new("tablet", Phase::Solid).lifetime(5).decays_to("air"),
        Substance::new("chalk", Phase::Solid),
    ];
    let fizz = Reaction::new(["chalk", liquid], ["air", "unchanged"]).bidirectional(true);
    Stage::each(&database(substances, [fizz]), 41, DEPTH + 20).map(move |mut stage| {
        stage.fill(liquid, [0, 0, 41, DEPTH]);
        stage
    })
}

/// Runs until the gas is out, and checks that none of it has outrun one cell a tick from row `top`.
#[track_caller]
fn assert_rises_slowly(stage: &mut Stage, top: i32) {
    let start = stage.world.tick();
    stage.run_until(start + 3000, |stage| {
        let (places, ticks) = (stage.places("air"), (stage.world.tick() - start) as i32);
        assert!(places.iter().all(|place| place[1] <= top + ticks), "after {ticks} ticks: {places:?}");
        !places.is_empty() && places.iter().all(|place| place[1] >= DEPTH - 2)
    });
}

#[test]
fn gas_that_is_painted_under_a_liquid_rises_a_cell_a_tick_at_most() {
    for (liquid, wait, [x, y, width, height]) in [
        ("water", 30, [20, 12, 1, 1]),
        ("water", 0, [14, 20, 9, 9]),
        ("water", 7, [0, 0, 41, 2]),
        ("syrup", 4, [3, 0, 4, 12]),
    ] {
        for mut stage in lakes(liquid) {
            stage.run(wait);
            stage.fill("air", [x, y, width, height]);
            assert_rises_slowly(&mut stage, y + height - 1);
            assert_eq!(stage.count("air") as i32, width * height);
        }
    }
}

#[test]
fn gas_that_is_made_from_a_submerged_solid_rises_as_slowly() {
    for solid in ["dry_ice", "tablet", "chalk"] {
        for mut stage in lakes("water") {
            stage.run(5);
            stage.fill_at(solid, [18, 0, 5, 1], 60);
            assert_rises_slowly(&mut stage, 0);
        }
    }
}

#[test]
fn a_hole_that_closes_under_a_bubble_does_not_throw_it_to_the_surface() {
    for mut stage in lakes("water") {
        stage.run(5);
        stage.fill("air", [20, 40, 1, 1]);
        stage.fill("empty", [0, 10, 41, 2]);
        stage.run(1);
        assert!(stage.places("air")[0][1] <= 41);
    }
}

#[test]
fn gas_that_slips_out_from_under_a_ledge_rises_as_bubbles() {
    for ([width, height], mut stage) in [[1, 1], [3, 1], [12, 1], [12, 4]].into_iter().zip(lakes("water")) {
        stage.fill("wall", [10, 40, 20, 2]);
        stage.run(100);
        stage.fill("air", [14, 30, width, height]);
        let mut top = 40;
        stage.run_until(3000, |stage| {
            let places = stage.places("air");
            let highest = places.iter().map(|place| place[1]).max().unwrap();
            assert!(highest <= top + 4, "from {top} to {highest}");
            top = top.max(highest);
            places.iter().all(|place| place[1] >= DEPTH - 2)
        });
    }
}

#[test]
fn a_bubble_wobbles_and_the_lake_then_sleeps() {
    for mut stage in lakes("water") {
        stage.fill("air", [20, 0, 1, 1]);
        let (mut last, mut steps) = (20, BTreeSet::new());
        stage.run_until(1000, |stage| {
            let [x, y] = stage.places("air")[0];
            steps.insert(x - std::mem::replace(&mut last, x));
            y > DEPTH - 10
        });
        assert_eq!(steps, BTreeSet::from([-1, 0, 1]));
        stage.fill("empty", [0, DEPTH - 10, 41, 30]);
        stage.run_until_asleep(stage.world.tick() + 2000);
    }
}

#[test]
fn a_flame_that_is_painted_into_a_resting_keg_lights_it() {
    for mut stage in Stage::each(&crate::stage::starter(), 60, 60) {
        stage.fill("soil", [0, 0, 60, 50]);
        stage.fill("gunpowder", [20, 10, 20, 20]);
        stage.run(6);
        stage.fill("fire", [30, 20, 2, 2]);
        stage.run(100);
        assert!(stage.count("gunpowder") < 40, "{} cells are left", stage.count("gunpowder"));
    }
}
