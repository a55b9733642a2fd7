//! Cells that expire, and what they leave.

use matter_core::{Phase, Product, Substance};

use crate::reactions::assert_frequency;
use crate::stage::{PLACEMENTS, Stage, database, mean};

#[test]
fn r4_a_moving_flame_leaves_its_product_exactly_once() {
    for phase in [Phase::Gas, Phase::Liquid, Phase::Powder] {
        let flame = Substance::new("flame", phase).lifetime(30).lifetime_spread(0.9).decays_to("soot");
        for mut stage in Stage::each(&database([flame, Substance::new("soot", Phase::Powder)], []), 100, 200)
        {
            stage.fill_with("flame", [10, 60, 80, 80], |paint| paint.coverage(0.3));
            let flames = stage.count("flame");
            for _ in 0..60 {
                stage.run(1);
                assert_eq!(stage.count("flame") + stage.count("soot"), flames);
            }
            assert_eq!(stage.count("soot"), flames);
        }
    }
}

#[test]
fn lifetimes_are_uniform_within_their_spread_and_do_not_sleep() {
    for (lifetime, spread) in [(1, 0.0), (20, 0.0), (40, 0.5), (255, 0.0), (600, 0.25), (9000, 0.1)] {
        let mayfly = Substance::new("mayfly", Phase::Solid).lifetime(lifetime).lifetime_spread(spread);
        let mut stage = Stage::new(&database([mayfly], []), 100, 100, PLACEMENTS[1]);
        stage.run(7);
        stage.fill("mayfly", [0, 0, 100, 100]);
        let (id, mut ages) = (usize::from(stage.id("mayfly").0), Vec::new());
        for age in (1..).take_while(|&age| age <= 2 * lifetime) {
            stage.run(1);
            ages.resize(10_000 - stage.world.counts()[id] as usize, f64::from(age));
        }
        let lifetime = f64::from(lifetime);
        for (age, expected) in
            [(ages[0], -1.0), (ages[2500], -0.5), (mean(ages.clone()), 0.0), (ages[9999], 1.0)]
        {
            let tolerance = lifetime * 0.012 + spread;
            assert!((age - lifetime * (1.0 + expected * spread)).abs() <= tolerance, "{age} of {lifetime}");
        }
        stage.run_until_asleep(stage.world.tick() + 5);
    }
}

#[test]
fn decay_draws_by_weight_and_unchanged_lives_again() {
    let products = Product::weighted([("sand", 1.0), ("empty", 1.0), ("unchanged", 2.0)]);
    let seed = Substance::new("seed", Phase::Solid).lifetime(10).lifetime_spread(0.0).decays_to(products);
    for mut stage in Stage::each(&database([seed], []), 100, 100) {
        stage.fill("seed", [0, 0, 100, 100]);
        stage.run(19);
        assert_frequency(stage.count("sand"), 0.25);
        assert_frequency(stage.count("seed"), 0.5);
        stage.run(1);
        assert_frequency(stage.count("seed"), 0.25);
    }
}
