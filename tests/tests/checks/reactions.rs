//! How often reactions fire, and between which cells.

use std::sync::Arc;

use matter_core::{BakedDatabase, Phase, Reaction, Substance};
use matter_tests::assert_same;

use crate::stage::{PLACEMENTS, Placement, Stage, database, starter};

pub fn solids(reactions: impl IntoIterator<Item = Reaction>) -> Arc<BakedDatabase> {
    database(["a", "b", "c", "d", "e"].map(|name| Substance::new(name, Phase::Solid)), reactions)
}

/// 10,000 separate copies of a pattern of cells around a centre.
pub fn lattice(database: &Arc<BakedDatabase>, placement: Placement, pattern: &[(&str, [i32; 2])]) -> Stage {
    let mut stage = Stage::new(database, 500, 500, placement);
    for index in 0..10_000 {
        for &(name, [x, y]) in pattern {
            stage.fill(name, [index % 100 * 5 + 2 + x, index / 100 * 5 + 2 + y, 1, 1]);
        }
    }
    stage
}

/// Within four standard deviations of 10,000 trials.
#[track_caller]
pub fn assert_frequency(count: usize, chance: f64) {
    assert_frequency_in(10_000.0, count, chance);
}

#[track_caller]
fn assert_frequency_in(trials: f64, count: usize, chance: f64) {
    let (expected, deviation) = (trials * chance, (trials * chance * (1.0 - chance)).sqrt());
    assert!((count as f64 - expected).abs() <= 4.0 * deviation, "{count} for {expected}");
}

pub const DIRECTIONS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

#[test]
fn pairs_react_at_their_rate_in_every_direction() {
    for (rate, ticks) in
        [(1.0, 1), (0.5, 1), (0.1, 5), (0.01, 40), (0.001, 100), (0.0001, 400), (0.00002, 1000)]
    {
        for bidirectional in [true, false] {
            let database =
                solids([Reaction::new(["a", "b"], ["c", "d"]).rate(rate).bidirectional(bidirectional)]);
            for (index, direction) in DIRECTIONS.into_iter().enumerate() {
                // Short runs can afford every placement, which halves the error that goes unseen.
                let placements = if ticks <= 40 { &PLACEMENTS[..] } else { &PLACEMENTS[index..=index] };
                let counts = placements.iter().map(|&placement| {
                    let placement = Placement { mirrored: false, ..placement };
                    let mut stage = lattice(&database, placement, &[("a", [0, 0]), ("b", direction)]);
                    stage.run(ticks);
                    assert_eq!(stage.count("c"), stage.count("d"));
                    assert!(stage.places("c").iter().all(|&[x, y]| [x % 5, y % 5] == [2, 2]), "c replaces a");
                    stage.count("c")
                });
                let chance: f64 = if bidirectional { rate } else { rate / 2.0 };
                let trials = 10_000.0 * placements.len() as f64;
                assert_frequency_in(trials, counts.sum(), 1.0 - (1.0 - chance).powi(ticks as i32));
            }
        }
    }
}

#[test]
fn the_two_orders_of_a_pair_may_have_different_rules() {
    let database = solids([
        Reaction::new(["a", "b"], ["c", "b"]).rate(1.0),
        Reaction::new(["b", "a"], ["b", "d"]).rate(0.4),
    ]);
    let mut stage = lattice(&database, PLACEMENTS[1], &[("a", [0, 0]), ("b", [0, 1])]);
    stage.run(1);
    assert_frequency(stage.count("c"), 0.5);
    assert_frequency(stage.count("d"), 0.2);
}

#[test]
fn a_cell_between_partners_reacts_once_and_favours_neither() {
    let database = solids([Reaction::new(["a", "b"], ["c", "d"]).rate(1.0).bidirectional(true)]);
    for (index, first) in DIRECTIONS.into_iter().enumerate() {
        for &second in &DIRECTIONS[index + 1..] {
            let mut stage =
                lattice(&database, PLACEMENTS[index], &[("a", [0, 0]), ("b", first), ("b", second)]);
            stage.run(1);
            assert_eq!(["b", "c", "d"].map(|name| stage.count(name)), [10_000; 3]);
            assert_frequency(
                stage.places("d").iter().filter(|&&[x, y]| [x % 5 - 2, y % 5 - 2] == first).count(),
                0.5,
            );
        }
    }
}

#[test]
fn each_acid_cell_eats_one_cell() {
    let database = database(
        [Substance::new("acid", Phase::Liquid), Substance::new("stone", Phase::Solid)],
        [Reaction::new(["acid", "stone"], ["empty", "empty"]).rate(1.0).bidirectional(true)],
    );
    for mut stage in Stage::each(&database, 70, 70) {
        stage.fill("stone", [0, 0, 70, 70]);
        stage.fill_with("acid", [5, 5, 60, 60], |paint| paint.coverage(0.2));
        let (acid, stone) = (stage.count("acid"), stage.count("stone"));
        stage.run_until_asleep(500);
        assert_eq!([stage.count("acid"), stage.count("stone")], [0, stone - acid]);
    }
}

#[test]
fn a_rare_reaction_in_a_still_world_does_not_sleep() {
    let database = solids([Reaction::new(["a", "b"], ["c", "d"]).rate(0.0005).bidirectional(true)]);
    for placement in PLACEMENTS {
        let [awake, sleepy] = [false, true].map(|sleeping| {
            let mut stage = Stage::new(&database, 200, 130, Placement { sleeping, ..placement });
            stage.fill("a", [0, 0, 200, 64]);
            stage.fill("b", [0, 64, 200, 66]);
            stage.run(1400);
            stage
        });
        assert_same(&awake.world, &sleepy.world, "sleeping");
        assert!((70..=130).contains(&sleepy.count("c")), "{}", sleepy.count("c"));
    }
}

#[test]
fn a_product_keeps_the_temperature_as_far_as_it_is_stable() {
    let mut stage =
        Stage::new(&solids([Reaction::new(["a", "b"], ["c", "d"]).bidirectional(true)]), 2, 1, PLACEMENTS[0]);
    stage.fill_at("a", [0, 0, 1, 1], 77);
    stage.fill_at("b", [1, 0, 1, 1], 77);
    stage.run_until_asleep(100);
    assert_eq!((stage.count("c"), stage.cell(0, 0).temperature()), (1, 77));

    // Steam at the water's 20 °C would be water again at once.
    let mut stage = Stage::new(&starter(), 2, 1, PLACEMENTS[0]);
    stage.fill("water", [0, 0, 1, 1]);
    stage.fill("lava", [1, 0, 1, 1]);
    stage.run_until(20, |stage| stage.count("rock") == 1);
    stage.run(2);
    assert!(stage.holds("steam", 0, 0));
}
