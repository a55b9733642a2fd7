//! Powder that drifts down, and gas that sinks.

use std::collections::BTreeSet;

use matter_core::{Blast, Phase, Substance};

use crate::stage::{PLACEMENTS, Stage, database, mean, spread, starter};

/// How far a substance falls in a tick, once it is up to speed.
fn falling_speeds<const N: usize>(stage: &mut Stage, names: [&str; N]) -> [f64; N] {
    stage.run(32);
    let before = names.map(|name| stage.mean_height(name));
    stage.run(20);
    std::array::from_fn(|index| (before[index] - stage.mean_height(names[index])) / 20.0)
}

#[test]
fn snow_and_ash_flutter_down_each_at_its_own_speed_while_gold_drops() {
    for mut stage in Stage::each(&starter(), 100, 400) {
        let names = ["snow", "ash", "gold"];
        for (x, name) in (20..80).step_by(4).zip(names.into_iter().cycle()) {
            stage.fill(name, [x, 390, 1, 1]);
        }
        let [snow, ash, gold] = falling_speeds(&mut stage, names);
        assert!(
            (0.6..0.9).contains(&snow) && (1.1..1.4).contains(&ash) && gold > 7.5,
            "{snow}, {ash}, {gold}"
        );
        let columns =
            |name| stage.places(name).iter().map(|place| place[0] % 12).collect::<BTreeSet<_>>().len();
        assert!(columns("snow") > 1 && columns("ash") > 1 && columns("gold") == 1);
    }
}

#[test]
fn drag_sets_the_documented_top_speed_and_the_pile_then_sleeps() {
    for (drag, placement) in [0.25, 0.5, 0.75, 1.0].into_iter().zip(PLACEMENTS) {
        let flakes = database([Substance::new("flake", Phase::Powder).drag(drag)], []);
        let mut stage = Stage::new(&flakes, 100, 260, placement);
        stage.fill_with("flake", [10, 250, 80, 8], |paint| paint.coverage(0.05));
        let count = stage.count("flake");
        let ([speed], documented) =
            (falling_speeds(&mut stage, ["flake"]), f64::max(8.0 * (1.0 - drag) * (1.0 - drag), 0.25));
        assert!((speed / documented - 1.0).abs() < 0.1, "{speed} for a drag of {drag}");
        stage.run_until_asleep(1200);
        assert!(stage.count("flake") == count && stage.mean_height("flake") < 1.0);
    }
}

#[test]
fn snow_that_is_thrown_or_blasted_up_drifts_down() {
    for (is_blasted, mut stage) in [false, true].into_iter().cycle().zip(Stage::each(&starter(), 300, 200)) {
        let velocity = if is_blasted { [0.0; 2] } else { [1.0, 7.0] };
        stage.fill_with("snow", [148, if is_blasted { 0 } else { 10 }, 4, 4], |paint| {
            paint.velocity(velocity)
        });
        if is_blasted {
            stage.world.blast(&Blast::wave(stage.place([150, 0]), 20, 150)).unwrap();
        }
        let height = |stage: &Stage| {
            let flying =
                stage.world.particles().map(|flake| flake.position[1] as i32 - stage.placement.offset[1]);
            mean(stage.places("snow").iter().map(|place| place[1]).chain(flying))
        };
        stage.run(40);
        let top = height(&stage);
        stage.run(20);
        assert!(top > 20.0 && (8.0..20.0).contains(&(top - height(&stage))), "{top}, {}", height(&stage));
    }
}

#[test]
fn a_heavy_gas_pools_on_the_floor_while_a_light_one_rises() {
    let gases = [
        Substance::new("heavy", Phase::Gas).buoyancy(-1.0).density(2.0),
        Substance::new("light", Phase::Gas),
    ];
    for mut stage in Stage::each(&database(gases, []), 80, 100) {
        stage.fill("heavy", [10, 60, 20, 32]);
        stage.fill("light", [40, 10, 20, 32]);
        stage.run(1500);
        assert!(spread(&stage.surface("heavy")) <= 2 && stage.mean_height("heavy") < 4.0);
        assert!(stage.count("heavy") == 640 && stage.mean_height("light") > 95.0);
    }
}

#[test]
fn less_buoyancy_makes_a_gas_rise_more_slowly_and_then_sink() {
    let rises = [1.0, 0.5, 0.0, -0.5, -1.0].map(|buoyancy| {
        let gas = database([Substance::new("gas", Phase::Gas).buoyancy(buoyancy)], []);
        let mut stage = Stage::new(&gas, 100, 200, PLACEMENTS[1]);
        stage.fill_with("gas", [0, 90, 100, 20], |paint| paint.coverage(0.1));
        let start = stage.mean_height("gas");
        stage.run(100);
        stage.mean_height("gas") - start
    });
    assert!(rises.is_sorted_by(|more, less| *more > less + 8.0) && rises[2].abs() < 2.0, "{rises:?}");
}
