//! Waves, jets and pressure: what liquids do because they keep their momentum.

use std::f64::consts::PI;

use matter_core::{Phase, Substance};

use crate::stage::{PLACEMENTS, Stage, basics, database, mean, spread, starter};

const GRAVITY: f64 = 0.25;

#[test]
fn a_tilted_tank_sloshes_at_the_period_of_wave_theory_and_then_sleeps() {
    for ([width, depth], placement) in [[256, 40], [128, 20], [512, 40]].into_iter().zip(PLACEMENTS) {
        let mut stage = Stage::new(&basics(), width, depth + 24, placement);
        let mode = |x: i32| (PI * (f64::from(x) + 0.5) / f64::from(width)).cos();
        (0..width).for_each(|x| {
            stage.fill("water", [x, 0, 1, (f64::from(depth) + 0.4 + 8.0 * mode(x)).round() as i32])
        });
        let wavenumber = PI / f64::from(width);
        let period = 2.0 * PI / (GRAVITY * wavenumber * (wavenumber * f64::from(depth)).tanh()).sqrt();
        let tilt = |stage: &Stage| {
            (0..).zip(stage.surface("water")).map(|(x, top)| f64::from(top) * mode(x)).sum::<f64>()
        };
        let crossings: Vec<u64> = [1.0, -1.0]
            .into_iter()
            .cycle()
            .take(7)
            .map(|side| stage.run_until((5.0 * period) as u64, |stage| tilt(stage) * side < 0.0))
            .collect();
        for swing in crossings.windows(3).step_by(2) {
            assert!(((swing[2] - swing[0]) as f64 / period - 1.0).abs() < 0.12, "{crossings:?} for {period}");
        }
        stage.run_until_asleep((20.0 * period) as u64);
        assert!(spread(&stage.surface("water")) <= 1);
    }
}

#[test]
fn a_crest_crosses_a_pool_at_the_speed_of_a_shallow_wave_and_comes_back() {
    let mut stage = Stage::new(&basics(), 512, 80, PLACEMENTS[1]);
    stage.fill("water", [0, 0, 512, 30]);
    stage.fill("water", [0, 34, 40, 10]);
    // The tick at which the water round a column is highest, within some ticks.
    let mut crest_at = |x: usize, until: u64| {
        let heights = (stage.world.tick()..until).map(|tick| {
            stage.run(1);
            (stage.surface("water")[x - 12..x + 12].iter().sum::<i32>(), tick)
        });
        heights.max().unwrap()
    };
    let [first, second, back] = [(150, 90), (380, 185), (300, 320)].map(|(x, until)| crest_at(x, until));
    let speeds = [230.0 / (second.1 - first.1) as f64, 344.0 / (back.1 - second.1) as f64];
    assert!(speeds.iter().all(|speed| (speed / (GRAVITY * 30.0).sqrt() - 1.0).abs() < 0.2), "{speeds:?}");
    assert!(back.0 >= 24 * 31, "{back:?}");
}

#[test]
fn a_jet_reaches_most_of_its_range_and_is_faster_from_a_deeper_hole() {
    for placement in PLACEMENTS {
        let reaches = [110, 70].map(|hole| {
            let mut stage = Stage::new(&basics(), 256, 160, placement);
            stage.fill("wall", [0, 0, 84, 160]);
            stage.fill("empty", [0, 50, 80, 110]);
            stage.fill("water", [0, 50, 80, 100]);
            stage.run(60);
            stage.fill("empty", [80, hole, 4, 4]);
            stage.run(35);
            // How far the jet has got when it has fallen 30 cells.
            let mut columns = Vec::new();
            for _ in 0..20 {
                stage.run(1);
                let is_there = |place: &&[i32; 2]| place[0] >= 84 && (place[1] - (hole + 2 - 30)).abs() <= 3;
                columns.extend(stage.places("water").iter().filter(is_there).map(|place| place[0] - 84));
            }
            let (reach, torricelli) = (mean(columns), 2.0 * (f64::from(148 - hole) * 30.0).sqrt());
            assert!((0.55..1.25).contains(&(reach / torricelli)), "{reach} of {torricelli}");
            reach
        });
        assert!(reaches[1] > reaches[0], "{reaches:?}");
    }
}

#[test]
fn a_u_tube_overshoots_and_swings_back() {
    for mut stage in Stage::each(&basics(), 96, 128) {
        stage.fill("wall", [16, 8, 64, 120]);
        stage.fill("water", [0, 0, 96, 8]);
        stage.fill("water", [0, 0, 16, 100]);
        let right = |stage: &Stage| stage.places("water").iter().filter(|place| place[0] >= 80).count() / 16;
        stage.run_until(200, |stage| right(stage) >= 54 + 4);
        stage.run_until(400, |stage| right(stage) <= 54 - 3);
    }
}

#[test]
fn oil_and_water_side_by_side_form_layers() {
    for mut stage in Stage::each(&starter(), 128, 80) {
        stage.fill("water", [0, 0, 64, 64]);
        stage.fill("oil", [64, 0, 64, 64]);
        stage.run(600);
        // The boundary still rocks, so each column counts for itself.
        let mut depths = [0; 128];
        stage.places("water").iter().for_each(|place| depths[place[0] as usize] += 1);
        let strays = stage.places("oil").iter().filter(|&&[x, y]| y < depths[x as usize]).count();
        assert!(strays < 40 && spread(&depths) <= 20, "{strays} cells of oil lie in {depths:?}");
    }
}

#[test]
fn an_upturned_cup_keeps_its_gas_and_lets_water_into_its_empty_cells() {
    for mut stage in Stage::each(&database([Substance::new("air", Phase::Gas)], []), 128, 128) {
        stage.fill("water", [0, 0, 128, 100]);
        stage.fill("wall", [40, 20, 42, 41]);
        stage.fill("empty", [41, 20, 40, 40]);
        stage.fill("air", [41, 30, 40, 30]);
        stage.run(600);
        let in_cup = |name| {
            stage
                .places(name)
                .iter()
                .filter(|&&[x, y]| (41..81).contains(&x) && (20..60).contains(&y))
                .count()
        };
        assert_eq!(in_cup("air"), 1200);
        assert!(in_cup("water") >= 360, "{}", in_cup("water"));
    }
}

#[test]
fn a_full_tube_siphons_a_tank_down_to_its_inlet() {
    for mut stage in Stage::each(&basics(), 96, 100) {
        for rect in [[0, 0, 44, 50], [40, 50, 4, 30]] {
            stage.fill("wall", rect);
        }
        stage.fill("water", [0, 50, 40, 26]);
        for rect in [[28, 54, 7, 37], [28, 84, 29, 7], [50, 30, 7, 58]] {
            stage.fill("wall", rect);
        }
        for rect in [[30, 54, 3, 35], [30, 86, 25, 3], [52, 30, 3, 57]] {
            stage.fill("water", rect);
        }
        stage.run_until_asleep(4000);
        let depth = stage.surface("water")[5] - 50;
        assert!((2..=7).contains(&depth), "{depth} cells are left, and the inlet is at 4");
    }
}

#[test]
fn a_wave_in_one_tank_leaves_the_tank_beside_it_still() {
    for mut stage in Stage::each(&basics(), 121, 80) {
        stage.fill("wall", [60, 0, 1, 80]);
        stage.fill("water", [61, 0, 60, 30]);
        stage.fill("water", [0, 0, 25, 70]);
        let still = |stage: &Stage| -> Vec<_> {
            stage
                .cells()
                .into_iter()
                .filter(|(place, _)| place[0] > 60)
                .map(|(_, cell)| cell.grain())
                .collect()
        };
        let before = still(&stage);
        stage.run_until(2000, |stage| {
            assert!(still(stage) == before, "at tick {}", stage.world.tick());
            stage.world.awake_chunks() == 0
        });
    }
}

#[test]
fn water_in_a_random_cave_keeps_its_cells_gains_no_height_and_sleeps() {
    for (seed, mut stage) in (1_u64..).zip(Stage::each(&basics(), 120, 100)) {
        let mut state = seed;
        let mut draw = |bound: u64| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            ((state >> 33) % bound) as i32
        };
        for _ in 0..16 {
            let from = [draw(120), draw(60)];
            let to = [(from[0] + draw(40) - 20).clamp(0, 119), (from[1] + draw(16) - 8).clamp(0, 60)];
            stage.line("wall", from, to);
        }
        stage.fill("water", [10, 66, 60, 30]);
        let start = stage.mean_height("water");
        stage.run_until(10_000, |stage| {
            assert!(stage.world.tick() % 10 != 0 || stage.mean_height("water") <= start);
            stage.world.awake_chunks() == 0
        });
        assert_eq!(stage.count("water"), 1800);
    }
}

#[test]
fn a_deep_lake_on_a_new_bed_of_sand_is_born_at_rest() {
    for mut stage in Stage::each(&basics(), 70, 640) {
        stage.fill("water", [0, 0, 70, 600]);
        stage.fill("sand", [0, 0, 70, 100]);
        let grains =
            |stage: &Stage| -> Vec<u8> { stage.cells().iter().map(|(_, cell)| cell.grain()).collect() };
        let before = grains(&stage);
        stage.run_until_asleep(60);
        assert!(grains(&stage) == before);
    }
}

#[test]
fn a_sealed_arm_that_is_full_of_gas_holds_the_water_back() {
    for mut stage in Stage::each(&database([Substance::new("air", Phase::Gas)], []), 96, 128) {
        stage.fill("wall", [16, 8, 80, 120]);
        stage.fill("air", [80, 8, 16, 60]);
        stage.fill("water", [0, 0, 96, 10]);
        stage.fill("wall", [16, 8, 64, 2]);
        stage.fill("water", [0, 0, 16, 110]);
        stage.run_until_asleep(2000);
        let surface = stage.surface("water");
        assert!(surface[..16] == [110; 16] && surface[80..] == [10; 16], "{surface:?}");
    }
}

#[test]
fn water_levels_under_a_pool_of_heavy_gas() {
    let heavy = Substance::new("heavy", Phase::Gas).buoyancy(-1.0);
    for mut stage in Stage::each(&database([heavy], []), 100, 70) {
        stage.fill("heavy", [0, 0, 100, 30]);
        stage.fill("water", [0, 0, 30, 60]);
        stage.run(1500);
        assert!(spread(&stage.surface("water")) <= 3, "{:?}", stage.surface("water"));
    }
}

#[test]
fn lava_and_honey_spread_as_a_low_smooth_tongue_that_never_runs_back() {
    let lava = Substance::new("thick", Phase::Liquid).density(2500.0).viscosity(0.55).dispersion(0.5);
    let honey = Substance::new("thick", Phase::Liquid).density(1400.0).viscosity(0.8);
    for (substance, placement) in [lava.clone(), honey.clone(), lava, honey].into_iter().zip(PLACEMENTS) {
        let mut stage = Stage::new(&database([substance], []), 300, 60, placement);
        for _ in 0..300 {
            stage.fill("thick", [148, 50, 4, 1]);
            stage.run(1);
        }
        let (mut width, mut peak) = (0, i32::MAX);
        for round in 0..8 {
            stage.run(100);
            let surface = stage.surface("thick");
            let now = (surface.iter().filter(|&&top| top > 0).count() as i32, *surface.iter().max().unwrap());
            assert!(now.0 >= width && now.1 - 1 <= peak, "{now:?} after {width} and {peak}");
            assert!(round > 0 || (6 * now.1..250).contains(&now.0), "{now:?}");
            let steps = surface.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 1).count() as i32;
            assert!(steps * 10 < now.0, "{steps} steps in {surface:?}");
            (width, peak) = now;
        }
    }
}

/// How many cells of a substance each row has, from the floor up.
fn row_counts(stage: &Stage, name: &str) -> Vec<i32> {
    let mut counts = vec![0; stage.height as usize];
    stage.places(name).iter().for_each(|place| counts[place[1] as usize] += 1);
    counts
}

#[test]
fn a_tap_pours_an_unbroken_stream_that_narrows_and_its_pool_does_not_heap_up() {
    for (height, placement) in [2, 3, 8, 4].into_iter().zip(PLACEMENTS) {
        let mut stage = Stage::new(&basics(), 240, 112, placement);
        let mut frames = Vec::new();
        for _ in 0..160 {
            stage.fill("water", [116, 100, 8, height]);
            stage.run(1);
            frames.push(row_counts(&stage, "water"));
        }
        let share = |rows: std::ops::Range<usize>, of: fn(i32) -> i32| {
            mean(frames[40..].iter().flat_map(|counts| counts[rows.clone()].iter().map(|&count| of(count))))
        };
        let (filled, widths) =
            (share(30..100, |count| count.min(1)), [90..100, 30..40].map(|rows| share(rows, |count| count)));
        assert!(filled > 0.9 && widths[1] < widths[0] / 2.0 && widths[1] > 1.0, "{filled}, {widths:?}");
        let depths: Vec<i32> =
            stage.surface("water").chunks(20).map(|tops| *tops.iter().min().unwrap()).collect();
        assert!(depths[5].min(depths[6]) <= mean(depths.iter().copied()) as i32 + 2, "{depths:?}");
    }
}

#[test]
fn a_tap_of_sand_pours_a_loose_stream_with_no_bars() {
    for mut stage in Stage::each(&basics(), 120, 104) {
        for _ in 0..40 {
            stage.fill("sand", [56, 100, 8, 1]);
            stage.run(1);
        }
        let counts = &row_counts(&stage, "sand")[25..80];
        let in_bars: i32 = counts.iter().filter(|&&count| count >= 6).sum();
        let filled = counts.iter().filter(|&&count| count > 0).count();
        assert!(in_bars * 4 < counts.iter().sum() && filled >= 33, "{counts:?}");
    }
}
