//! Cells that expire, and what they leave.

use matter_core::{Direction, Phase, Product, Reaction, Substance};

use crate::reactions::assert_frequency;
use crate::stage::{PLACEMENTS, Stage, database, mean};

#[test]
fn a_moving_flame_leaves_its_product_exactly_once() {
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

fn mortal(name: &str) -> Substance {
    Substance::new(name, Phase::Solid).conductivity(0.0).lifetime(80).lifetime_spread(0.0).decays_to("bones")
}

fn bones() -> Substance {
    Substance::new("bones", Phase::Solid).conductivity(0.0)
}

fn walk(walker: &str, through: &str) -> Reaction {
    Reaction::new([walker, through], [through, walker]).rate(0.3).bidirectional(true)
}

#[test]
fn an_input_that_is_its_own_product_dies_on_time() {
    let fumes = Substance::new("fumes", Phase::Gas).lifetime(1);
    let smell = |own: Product| Reaction::new(["beetle", "empty"], [own, "fumes".into()]).bidirectional(true);
    let mixed = Product::weighted([("beetle", 1.0), ("unchanged", 1.0)]);
    let climb = walk("beetle", "empty").direction([Direction::Above]);
    for reaction in
        [smell("beetle".into()), smell(mixed), walk("beetle", "empty"), walk("beetle", "water"), climb]
    {
        let database = database([mortal("beetle"), bones(), fumes.clone()], [reaction]);
        for mut stage in Stage::each(&database, 80, 80) {
            stage.fill("water", [0, 0, 80, 40]);
            stage.fill_with("beetle", [0, 20, 80, 40], |paint| paint.coverage(0.05));
            let beetles = stage.count("beetle");
            stage.run(79);
            assert_eq!(stage.count("beetle"), beetles);
            stage.run(1);
            assert_eq!([stage.count("beetle"), stage.count("bones")], [0, beetles]);
        }
    }
}

#[test]
fn an_input_that_is_its_own_product_keeps_its_fire_heat_and_grain() {
    let torch = Substance::new("torch", Phase::Solid).ignition_point(150).burn_temperature(160).burn_time(60);
    let stay = Reaction::new(["torch", "empty"], ["torch", "empty"]).bidirectional(true);
    for (reaction, moves) in [(stay, false), (walk("torch", "empty"), true)] {
        let database = database([torch.clone().burn_time_spread(0.0).residue("bones"), bones()], [reaction]);
        for mut stage in Stage::each(&database, 9, 9) {
            stage.fill("wall", [0, 0, 9, 9]);
            stage.fill_at("torch", [4, 4, 1, 1], 200);
            stage.run(1);
            let grain = stage.cell(4, 4).grain();
            stage.fill("empty", [0, 0, 4, 9]);
            let mut has_moved = false;
            for _ in 0..59 {
                stage.run(1);
                let [[x, y]] = stage.places("torch")[..] else { panic!("there is not one torch") };
                let cell = stage.cell(x, y);
                assert_eq!((cell.is_burning(), cell.temperature(), cell.grain()), (true, 200, grain));
                has_moved |= [x, y] != [4, 4];
            }
            stage.run(1);
            assert_eq!((stage.count("bones"), has_moved), (1, moves));
        }
    }
}

#[test]
fn a_copy_of_an_input_starts_a_life_of_its_own() {
    let spread = Reaction::new(["moss", "empty"], ["moss", "moss"]).bidirectional(true);
    for mut stage in Stage::each(&database([mortal("moss"), bones()], [spread]), 2, 1) {
        stage.fill("wall", [1, 0, 1, 1]);
        stage.fill("moss", [0, 0, 1, 1]);
        stage.run(49);
        stage.fill("empty", [1, 0, 1, 1]);
        let deaths = [1, 2].map(|count| stage.run_until(200, |stage| stage.count("bones") == count));
        assert_eq!(deaths, [80, 130]);
    }
}

#[test]
fn a_phase_change_into_itself_does_not_restart_a_life() {
    for mut stage in Stage::each(&database([mortal("wax").melts(50, "wax"), bones()], []), 1, 1) {
        stage.fill_at("wax", [0, 0, 1, 1], 90);
        assert_eq!(stage.run_until(200, |stage| stage.count("bones") == 1), 80);
    }
}
