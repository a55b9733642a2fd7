//! How powders, liquids and gases move.

use std::collections::BTreeSet;

use matter_core::{Phase, Substance};
use matter_tests::assert_same;

use crate::stage::{PLACEMENTS, Placement, Stage, basics, database, mean, spread, starter};

#[test]
fn a_grain_accelerates_down_its_column() {
    for name in ["sand", "water"] {
        for mut stage in Stage::each(&basics(), 9, 201) {
            stage.fill(name, [4, 200, 1, 1]);
            let mut heights = vec![200];
            let ticks = stage.run_until(45, |stage| {
                let [[4, y]] = stage.places(name)[..] else { panic!("it left its column") };
                heights.push(y);
                y == 0
            });
            assert!(ticks >= 35, "{ticks}");
            let steps: Vec<i32> = heights.windows(2).map(|pair| pair[0] - pair[1]).collect();
            assert!(steps[..steps.len() - 1].is_sorted() && steps.iter().max() == Some(&8), "{steps:?}");
        }
    }
}

#[test]
fn gravity_sets_the_time_of_a_fall() {
    let times = [0.01, 0.05, 0.1, 0.25, 1.0].map(|gravity| {
        let mut stage = Stage::new(&basics(), 1, 101, PLACEMENTS[0]);
        stage.configure(|settings| settings.gravity = gravity);
        stage.fill("sand", [0, 100, 1, 1]);
        let ticks = stage.run_until(200, |stage| stage.holds("sand", 0, 0)) as f64;
        ticks / (200.0 / gravity).sqrt()
    });
    assert!(times.iter().all(|ratio| (0.85..1.2).contains(ratio)), "against free fall: {times:?}");
}

#[test]
fn without_gravity_nothing_moves_until_it_returns() {
    let mut stage = Stage::new(&basics(), 20, 100, PLACEMENTS[1]);
    stage.configure(|settings| settings.gravity = 0.0);
    stage.fill("sand", [5, 90, 1, 1]);
    stage.run_until_asleep(10);
    assert_eq!(stage.places("sand"), [[5, 90]]);
    stage.configure(|settings| settings.gravity = 0.25);
    stage.run(40);
    assert_eq!(stage.places("sand"), [[5, 0]]);
}

#[test]
fn a_block_falls_in_one_piece() {
    for ([width, height], gravity) in [([40, 80], 0.25), ([7, 150], 0.25), ([70, 9], 0.07)] {
        for mut stage in Stage::each(&basics(), 100, 400) {
            stage.configure(|settings| settings.gravity = gravity);
            stage.fill("sand", [13, 240, width, height]);
            stage.run_until(100, |stage| {
                let places = stage.places("sand");
                let bottom = places[0][1];
                let in_block = |&[x, y]: &[i32; 2]| (13..13 + width).contains(&x) && y < bottom + height;
                assert!(places.len() == (width * height) as usize && places.iter().all(in_block));
                bottom == 0
            });
        }
    }
}

#[test]
fn a_poured_pile_is_even_and_sleeps() {
    let mut halves = [0.0; 2];
    for seed in 1..=8 {
        let placement = Placement { seed, mirrored: false, ..PLACEMENTS[seed as usize % 4] };
        let mut stage = Stage::new(&basics(), 341, 170, placement);
        for _ in 0..20_000 {
            stage.run_until(u64::MAX, |stage| stage.cell(170, 169).is_empty());
            stage.fill("sand", [170, 169, 1, 1]);
        }
        stage.run_until_asleep(stage.world.tick() + 600);
        let places = stage.places("sand");
        assert_eq!(places.len(), 20_000);
        let [left, right] = [-1, 1]
            .map(|side| places.iter().filter(|place| (place[0] - 170).signum() == side).count() as f64);
        assert!((left - right).abs() < 0.05 * (left + right), "{left} against {right}");
        halves = [halves[0] + left, halves[1] + right];
    }
    assert!((halves[0] / halves[1] - 1.0).abs() < 0.02, "{halves:?}");
}

#[test]
fn drops_on_a_floor_gather_at_neither_wall() {
    let mut columns = Vec::new();
    for seed in 1..=16 {
        let mut stage = Stage::new(
            &basics(),
            201,
            40,
            Placement { seed, mirrored: false, ..PLACEMENTS[seed as usize % 4] },
        );
        for _ in 0..60 {
            stage.fill("water", [100, 39, 1, 1]);
            stage.run(2);
        }
        stage.run_until_asleep(600);
        columns.extend(stage.places("water").iter().map(|place| place[0]));
    }
    assert!(columns.iter().all(|x| (20..=180).contains(x)));
    assert!((mean(columns) - 100.0).abs() < 2.0);
}

/// The empty cells that the air over the water does not reach, as a share of the water.
fn voids(stage: &Stage) -> f64 {
    let mut empty: BTreeSet<[i32; 2]> = stage.places("empty").into_iter().collect();
    let mut reached: Vec<[i32; 2]> = (0..stage.width).map(|x| [x, stage.height - 1]).collect();
    while let Some([x, y]) = reached.pop() {
        if empty.remove(&[x, y]) {
            reached.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        }
    }
    empty.len() as f64 / stage.count("water") as f64
}

/// Martin and Moyce's 1952 experiment, scaled to these cells and this gravity, arrives at tick 37.
#[test]
fn a_dam_breaks_levels_and_sleeps() {
    for database in [basics(), starter()] {
        for mut stage in Stage::each(&database, 256, 256) {
            stage.fill("water", [0, 0, 63, 128]);
            let arrival = stage.run_until(46, |stage| {
                assert!(voids(stage) < 0.03, "{} at tick {}", voids(stage), stage.world.tick());
                stage.surface("water")[255] > 0
            });
            assert!(arrival >= 28, "{arrival}");
            stage.run_until(100, |stage| stage.surface("water")[255] >= 64);
            stage.run_until_asleep(2000);
            assert!(spread(&stage.surface("water")) <= 2);
        }
    }
}

#[test]
fn the_front_of_a_dam_is_near_that_of_the_experiment() {
    for (width, seed) in [(24, 1), (32, 1), (48, 2), (64, 3), (64, 4), (128, 1)] {
        let errors = matter_tests::dam::errors(&matter_tests::dam::front(width, seed).unwrap());
        println!("{width} wide: {errors:.2?}");
        assert!(errors.iter().all(|error| error.abs() < 0.3) && errors[7].abs() < 0.15);
    }
}

#[test]
fn dams_of_other_sizes_level_and_sleep_even_without_pressure() {
    for ([width, height], water, iterations) in
        [([100, 90], [0, 0, 31, 70], 1), ([400, 200], [150, 0, 77, 190], 1), ([256, 256], [0, 0, 63, 128], 0)]
    {
        for mut stage in Stage::each(&basics(), width, height) {
            stage.configure(|settings| settings.pressure_iterations = iterations);
            stage.fill("water", water);
            stage.run_until_asleep(if iterations == 0 { 600 } else { 2000 });
            assert!(spread(&stage.surface("water")) <= 1 && voids(&stage) == 0.0);
        }
    }
}

/// Two arms `arm` wide at the sides of a solid box, joined by `pipe`, with the left one filled.
fn vessels(mut stage: Stage, arm: i32, pipe: &[[i32; 4]], fill: i32) -> Stage {
    stage.fill("wall", [arm, 0, stage.width - 2 * arm, stage.height]);
    pipe.iter().for_each(|&rect| stage.fill("empty", rect));
    stage.fill("water", [0, 0, arm, fill]);
    stage
}

fn arm_levels(stage: &Stage, name: &str, arm: usize) -> Vec<i32> {
    let surface = stage.surface(name);
    [&surface[..arm], &surface[surface.len() - arm..]].concat()
}

#[test]
fn a_u_tube_levels_and_sleeps() {
    for (arm, apart, channel, fill) in
        [(16, 64, 8, 100), (16, 48, 8, 100), (5, 20, 2, 70), (30, 100, 12, 110)]
    {
        for stage in Stage::each(&basics(), 2 * arm + apart, 128) {
            let mut stage = vessels(stage, arm, &[[arm, 0, apart, channel]], fill);
            stage.run_until_asleep(2000);
            let levels = arm_levels(&stage, "water", arm as usize);
            assert!(spread(&levels) <= 1 && levels[0] > channel, "{levels:?}");
        }
    }
}

const BENT_PIPE: [[i32; 4]; 5] =
    [[16, 0, 16, 4], [28, 0, 4, 24], [28, 20, 24, 4], [48, 2, 4, 22], [48, 2, 32, 4]];

#[test]
fn water_levels_through_several_bends() {
    for stage in Stage::each(&basics(), 96, 128) {
        let mut stage = vessels(stage, 16, &BENT_PIPE, 100);
        stage.run_until_asleep(2000);
        let levels = arm_levels(&stage, "water", 16);
        assert!(spread(&levels) <= 1 && levels[0] > 24, "{levels:?}");

        // Once the pipe is full, it levels as fast as a straight one.
        stage.fill("water", [0, 0, 16, 120]);
        stage.run_until_asleep(stage.world.tick() + 2000);
        assert!(spread(&arm_levels(&stage, "water", 16)) <= 1);
    }
}

/// Such a pipe lets the water creep, and a creeping level stops short of the other.
#[test]
fn water_levels_through_a_bent_pipe_one_cell_wide() {
    for stretch in [3, 10, 30] {
        let pipe = [
            [16, 0, 10, 1],
            [25, 0, 1, 20],
            [25, 19, stretch, 1],
            [25 + stretch, 0, 1, 20],
            [25 + stretch, 0, 55 - stretch, 1],
        ];
        for stage in Stage::each(&basics(), 96, 128) {
            let mut stage = vessels(stage, 16, &pipe, 100);
            stage.run_until_asleep(8000);
            let levels = arm_levels(&stage, "water", 16);
            assert!(spread(&levels) <= 3, "{levels:?}");
        }
    }
}

#[test]
fn nothing_passes_a_cut_pipe_or_rises_without_pressure() {
    let right_side = |stage: &Stage| stage.places("water").iter().filter(|place| place[0] > 40).count();
    for stage in Stage::each(&basics(), 96, 128) {
        let mut stage = vessels(stage, 16, &[[16, 0, 64, 8]], 120);
        stage.run_until(300, |stage| stage.surface("water")[90] > 12);
        stage.fill("wall", [40, 0, 1, 8]);
        let before = right_side(&stage);
        stage.run_until_asleep(2000);
        assert_eq!(right_side(&stage), before);

        stage.configure(|settings| settings.pressure_iterations = 0);
        stage.fill("water", [40, 0, 1, 8]);
        stage.run_until_asleep(stage.world.tick() + 400);
        assert!(spread(&arm_levels(&stage, "water", 16)) > 20);

        stage.configure(|settings| settings.pressure_iterations = 4);
        stage.run(1);
        stage.run_until_asleep(stage.world.tick() + 2000);
        assert!(spread(&arm_levels(&stage, "water", 16)) <= 1);
    }
}

#[test]
fn oil_in_one_arm_stands_higher_than_the_water_by_their_densities() {
    for thickness in [1, 10, 40] {
        for stage in Stage::each(&starter(), 96, 128) {
            let mut stage = vessels(stage, 16, &[[16, 0, 64, 8]], 70);
            stage.fill("water", [0, 0, 96, 8]);
            stage.fill("water", [80, 0, 16, 70]);
            stage.fill("oil", [80, 70, 16, thickness]);
            stage.run_until_asleep(2000);
            assert!(stage.places("oil").iter().all(|place| place[0] >= 80));
            let levels = arm_levels(&stage, "water", 16);
            let step = mean(levels[..16].iter().copied()) - mean(levels[16..].iter().copied());
            assert!((step - 0.85 * f64::from(thickness)).abs() <= 2.0, "{step} under {thickness} of oil");
        }
    }
}

/// `overlap` is 0 where the layers may share a row, and -1 where they may not.
#[track_caller]
fn assert_layered(stage: &Stage, lower: &str, upper: &str, overlap: i32) {
    let (top, bottom) = (stage.places(lower).last().unwrap()[1], stage.places(upper)[0][1]);
    assert!(top - bottom <= overlap, "{lower} reaches row {top} and {upper} starts at row {bottom}");
}

#[test]
fn shuffled_liquids_and_gases_form_layers() {
    let database = database(
        [
            Substance::new("oil", Phase::Liquid).density(850.0).viscosity(0.25),
            Substance::new("helium", Phase::Gas).density(0.2),
            Substance::new("smoke", Phase::Gas).density(1.5),
        ],
        [],
    );
    for (heavy, light) in [("water", "oil"), ("smoke", "helium")] {
        for mut stage in Stage::each(&database, 90, 80) {
            stage.fill(heavy, [0, 10, 90, 60]);
            stage.fill_with(light, [0, 10, 90, 60], |paint| paint.coverage(0.4));
            if heavy == "water" {
                stage.run_until_asleep(800);
            } else {
                // The last few cells of gas find their row by drifting.
                stage.run(1500);
                assert_layered(&stage, heavy, light, 3);
                stage.run(10_000);
            }
            assert_layered(&stage, heavy, light, 0);
        }
    }
}

#[test]
fn a_light_powder_floats_and_a_heavy_one_sinks() {
    let database = database([Substance::new("sawdust", Phase::Powder).density(400.0)], []);
    for mut stage in Stage::each(&database, 70, 90) {
        stage.fill("water", [0, 0, 70, 50]);
        stage.fill("sawdust", [0, 0, 70, 4]);
        stage.run_until_asleep(1000);
        let water = stage.surface("water");
        assert!(stage.places("sawdust").iter().all(|&[x, y]| y >= water[x as usize]));

        stage.fill("water", [0, 0, 70, 46]);
        stage.fill("empty", [0, 46, 70, 44]);
        stage.fill("sand", [0, 60, 70, 10]);
        stage.run_until_asleep(3000);
        let surface = stage.surface("sand");
        assert!(
            surface.iter().sum::<i32>() == 700 && surface.iter().all(|&height| height < 20),
            "{surface:?}"
        );
    }
}

#[test]
fn rising_and_sinking_powders_pass_each_other() {
    let database = database([Substance::new("cork", Phase::Powder).density(300.0)], []);
    for mut stage in Stage::each(&database, 60, 120) {
        stage.fill("water", [0, 0, 60, 100]);
        stage.fill("cork", [0, 20, 60, 4]);
        stage.fill("sand", [0, 80, 60, 4]);
        stage.run_until_asleep(2000);
        assert!(stage.places("sand").iter().all(|place| place[1] < 12));
        let water = stage.surface("water");
        assert!(stage.places("cork").iter().all(|&[x, y]| y >= water[x as usize]));
    }
}

#[test]
fn nothing_passes_a_thin_wall_or_a_corner() {
    let database = database([Substance::new("gas", Phase::Gas).compressibility(1.0)], []);
    for name in ["water", "sand", "gas"] {
        for mut stage in Stage::each(&database, 130, 300) {
            stage.configure(|settings| settings.gravity = 8.0);
            // A tall room of one-cell walls, with a floor and a roof that are joined only at corners.
            let corners = [[64, 10], [114, 60], [114, 230], [64, 280], [14, 230], [14, 60], [64, 10]];
            corners.windows(2).for_each(|pair| stage.line("wall", pair[0], pair[1]));
            stage.fill(name, [15, 120, 60, 110]);
            let inside = |&[x, y]: &[i32; 2]| (x - 64).abs() < 50.min(y - 10).min(280 - y);
            for _ in 0..60 {
                stage.run(5);
                let places = stage.places(name);
                assert!(places.len() == 6600 && places.iter().all(inside), "{name}");
            }
        }
    }
}

#[test]
fn powders_keep_their_layers_and_gas_bears_no_weight() {
    let database = database(
        [
            Substance::new("lead", Phase::Powder).density(11_000.0),
            Substance::new("fog", Phase::Gas).density(5000.0),
        ],
        [],
    );
    for mut stage in Stage::each(&database, 70, 120) {
        stage.fill("sand", [0, 0, 70, 20]);
        stage.fill("lead", [0, 20, 70, 20]);
        stage.run_until_asleep(20);
        assert_layered(&stage, "sand", "lead", -1);

        stage.fill("fog", [0, 0, 70, 120]);
        stage.fill("sand", [0, 100, 70, 20]);
        // As soon as through a void.
        stage.run(28);
        assert_layered(&stage, "sand", "fog", -1);
    }
}

#[test]
fn a_pool_rises_round_sand_and_does_not_climb_it() {
    for (width, drop) in [(256, 60), (128, 150), (180, 30)] {
        for mut stage in Stage::each(&basics(), width, 256) {
            stage.fill("water", [0, 0, width, 30]);
            stage.fill("sand", [width / 2 - 20, drop, 40, 80]);
            let mut history = Vec::new();
            stage.run_until(1500, |stage| {
                let sand = stage.surface("sand");
                let held = stage.places("water").into_iter().filter(|&[x, y]| y <= sand[x as usize]);
                history.push(held.map(|place| place[1] as u8).collect::<Vec<u8>>());
                stage.world.awake_chunks() == 0
            });
            let level = stage.surface("water")[0];
            assert!(level >= 30 + 2400 / width, "{level}");
            for heights in history {
                let high = heights.iter().filter(|&&y| i32::from(y) >= level + 15).count();
                assert!((high as f64) < 0.02 * f64::from(30 * width), "{high}");
            }
        }
    }
}

/// Measures a scene for each value of one property, averaged over the placements.
fn sweep(
    values: &[f64],
    substance: impl Fn(f64) -> Substance,
    size: [i32; 2],
    measure: impl Fn(&mut Stage) -> f64,
) -> Vec<f64> {
    let run = |&value: &f64| {
        mean(
            Stage::each(&database([substance(value)], []), size[0], size[1])
                .map(|mut stage| measure(&mut stage)),
        )
    };
    values.iter().map(run).collect()
}

#[track_caller]
fn assert_rising(values: &[f64]) {
    assert!(values.is_sorted_by(|a, b| a < b), "{values:?}");
}

const UP: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
const DOWN: [f64; 5] = [1.0, 0.75, 0.5, 0.25, 0.0];

fn subject(phase: Phase) -> Substance {
    Substance::new("subject", phase)
}

/// How far a column of the subject has spread after `ticks`.
fn slump(ticks: u64) -> impl Fn(&mut Stage) -> f64 {
    move |stage| {
        stage.fill("subject", [0, 0, 30, 80]);
        stage.run(ticks);
        mean(stage.places("subject").iter().map(|place| place[0]))
    }
}

#[test]
fn density_sets_the_layer() {
    let heights = [1500.0, 1100.0, 900.0, 500.0].map(|density| {
        let layers = [("light", 700.0), ("heavy", 1300.0), ("subject", density)];
        let database =
            database(layers.map(|(name, density)| Substance::new(name, Phase::Liquid).density(density)), []);
        let mut stage = Stage::new(&database, 30, 50, PLACEMENTS[1]);
        for (name, y) in [("heavy", 0), ("water", 10), ("subject", 20), ("light", 30)] {
            stage.fill(name, [0, y, 30, 10]);
        }
        stage.run_until_asleep(1000);
        stage.mean_height("subject")
    });
    assert_eq!(heights, [4.5, 14.5, 24.5, 34.5]);
}

#[test]
fn viscosity_slows_flow_and_what_sinks_through() {
    let liquid = |value| subject(Phase::Liquid).viscosity(value);
    assert_rising(&sweep(&DOWN, liquid, [300, 80], slump(30)));
    assert_rising(&sweep(&UP, liquid, [80, 100], sinking_grains));
}

fn sinking_grains(stage: &mut Stage) -> f64 {
    stage.fill("subject", [0, 0, 80, 100]);
    stage.fill("sand", [0, 99, 80, 1]);
    stage.run(100);
    stage.mean_height("sand")
}

#[test]
fn flow_rate_speeds_flow_slumping_and_rising_but_not_sinking() {
    for phase in [Phase::Liquid, Phase::Powder] {
        let spreads = sweep(&UP, |value| subject(phase).flow_rate(value), [300, 80], slump(30));
        assert_rising(&spreads);
        assert_eq!(spreads[0], 14.5);
    }
    assert_rising(&sweep(
        &UP,
        |value| subject(Phase::Gas).flow_rate(value),
        [80, 100],
        |stage| {
            stage.fill("subject", [0, 0, 80, 1]);
            stage.run(100);
            stage.mean_height("subject")
        },
    ));
    let depths = sweep(&UP, |value| subject(Phase::Liquid).flow_rate(value), [80, 100], sinking_grains);
    assert!(depths.iter().all(|depth| (depth - depths[0]).abs() < 2.0), "{depths:?}");
}

#[test]
fn dispersion_widens_every_phase() {
    assert_rising(&sweep(&UP, |value| subject(Phase::Liquid).dispersion(value), [300, 80], slump(30)));
    assert_rising(&sweep(
        &[0.0, 0.5, 1.0],
        |value| subject(Phase::Powder).dispersion(value),
        [300, 80],
        slump(60),
    ));
    assert_rising(&sweep(
        &UP,
        |value| subject(Phase::Gas).dispersion(value),
        [201, 300],
        |stage| {
            stage.fill("subject", [100, 0, 1, 200]);
            stage.run(60);
            mean(stage.places("subject").iter().map(|place| (place[0] - 100).abs()))
        },
    ));
}

#[test]
fn compressibility_expands_a_gas_and_softens_a_liquid() {
    let gas = |value| subject(Phase::Gas).compressibility(value);
    let depths = sweep(&UP, gas, [64, 64], |stage| {
        stage.fill("subject", [0, 48, 16, 16]);
        stage.run(3000);
        63.0 - stage.mean_height("subject")
    });
    assert_rising(&depths);
    assert!(depths[0] < 2.0, "{depths:?}");

    for mut stage in Stage::each(&database([gas(1.0)], []), 64, 64) {
        stage.fill("subject", [0, 32, 32, 32]);
        stage.run(3000);
        let mut quarters = [0; 4];
        stage.places("subject").iter().for_each(|&[x, y]| quarters[(x / 32 + y / 32 * 2) as usize] += 1);
        assert!(quarters.iter().all(|count| (200..312).contains(count)), "{quarters:?}");
    }

    assert_rising(&sweep(
        &DOWN,
        |value| subject(Phase::Liquid).compressibility(value),
        [40, 128],
        |stage| {
            stage.fill("subject", [0, 0, 16, 120]);
            stage.fill("subject", [0, 0, 40, 8]);
            stage.fill("wall", [16, 8, 8, 120]);
            // The top of the first swing.
            let passed = (0..100).map(|_| {
                stage.run(1);
                stage.places("subject").iter().filter(|place| place[0] >= 24).count()
            });
            passed.max().unwrap() as f64
        },
    ));
}

#[test]
fn a_sleeping_pool_or_pile_drains_as_if_it_had_been_awake() {
    for name in ["water", "sand"] {
        for placement in PLACEMENTS {
            let mut stages = [false, true].map(|sleeping| {
                let mut stage = Stage::new(&basics(), 330, 400, Placement { sleeping, ..placement });
                stage.fill("wall", [0, 100, 330, 2]);
                stage.fill(name, [0, 102, 330, 270]);
                stage.run(60);
                stage
            });
            assert_eq!(stages[1].world.awake_chunks(), 0);
            stages.iter_mut().for_each(|stage| stage.fill("empty", [300, 100, 12, 2]));
            for _ in 0..300 {
                stages.iter_mut().for_each(|stage| stage.run(1));
                assert_eq!(stages[0].world.hash(), stages[1].world.hash());
            }
            assert_same(&stages[0].world, &stages[1].world, name);
            assert!(stages[1].places(name).iter().filter(|place| place[1] < 100).count() > 1000);
        }
    }
}

/// How far the gas from a steady source is to the right of it, on average.
fn lean(column: i32, every: u64, seed: u64) -> f64 {
    let database = database([Substance::new("smoke", Phase::Gas).lifetime(40)], []);
    let mut stage = Stage::new(&database, 128, 48, Placement { seed, ..PLACEMENTS[0] });
    let mut offsets = Vec::new();
    for tick in 0..12_000 {
        if tick % every == 0 {
            stage.fill("smoke", [column, 0, 1, 1]);
        }
        stage.run(1);
        if tick % 41 == 0 {
            offsets.extend(stage.places("smoke").iter().map(|place| place[0] - column));
        }
    }
    mean(offsets)
}

#[test]
fn a_plume_rises_straight_from_any_column() {
    for every in [1, 2] {
        let leans: Vec<f64> = (56..72).map(|column| lean(column, every, 1 + column as u64 % 3)).collect();
        println!("{leans:.2?}");
        assert!(leans.iter().all(|lean| lean.abs() < 0.4), "{leans:.2?}");
        assert!(mean(leans).abs() < 0.1);
    }
}

#[test]
fn a_change_on_any_tick_is_followed_up_as_with_sleeping_off() {
    let database = database([Substance::new("oil", Phase::Liquid).density(800.0).viscosity(1.0)], []);
    for (wait, x) in (20..70).flat_map(|wait| [(wait, 3), (wait, 8)]) {
        let [awake, sleepy] = [false, true].map(|sleeping| {
            let mut stage = Stage::new(&database, 12, 12, Placement { sleeping, ..PLACEMENTS[1] });
            stage.fill("water", [0, 0, 12, 12]);
            stage.run(wait);
            stage.fill("oil", [x, 2, 1, 1]);
            stage.run(400);
            stage
        });
        assert_same(&awake.world, &sleepy.world, &format!("painted at tick {wait}"));
    }
}
