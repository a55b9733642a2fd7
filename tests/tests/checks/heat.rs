//! Conduction, active heating, sources and phase changes.

use std::f64::consts::PI;

use matter_core::{Database, Phase, SourceMode, Substance, ThermalSource};

use crate::stage::{PLACEMENTS, Stage, database, mean, starter};

fn insulator(name: &str) -> Substance {
    Substance::new(name, Phase::Solid).conductivity(0.0)
}

/// The temperature at `x` in an insulated bar whose halves started at 220 and 20 °C.
fn bar_temperature(x: f64, length: f64, diffusivity: f64, ticks: f64) -> f64 {
    let term = |n: f64| {
        let wave = n * PI / length;
        400.0 / (n * PI)
            * (n * PI / 2.0).sin()
            * (wave * x).cos()
            * (-diffusivity * wave * wave * ticks).exp()
    };
    120.0 + (1..200).map(|n| term(n.into())).sum::<f64>()
}

#[test]
fn two_blocks_follow_the_heat_equation_then_sleep() {
    for (conductivity, side, axis) in [(0.5, 32, 0), (0.5, 32, 1), (1.0, 32, 0), (0.1, 32, 0), (0.5, 45, 1)] {
        let database = database([Substance::new("metal", Phase::Solid).conductivity(conductivity)], []);
        let [width, height] = if axis == 0 { [2 * side, side] } else { [side, 2 * side] };
        for mut stage in Stage::each(&database, width, height) {
            stage.fill_at("metal", [0, 0, width, height], 20);
            stage.fill_at("metal", [0, 0, side, side], 220);
            for tick in [100, 400, 1500, 4000] {
                stage.run(tick - stage.world.tick());
                let cells = stage.cells();
                for along in 0..2 * side {
                    let slice = cells.iter().filter(|(place, _)| place[axis] == along);
                    let measured = mean(slice.map(|(_, cell)| cell.temperature()));
                    let expected = bar_temperature(
                        f64::from(along) + 0.5,
                        f64::from(2 * side),
                        conductivity / 4.0,
                        tick as f64,
                    );
                    assert!(
                        (measured - expected).abs() <= 4.0,
                        "{measured} for {expected} at {along}, tick {tick}"
                    );
                }
            }
            stage.run_until_asleep(200_000);
            assert!(stage.cells().iter().all(|(_, cell)| (cell.temperature() - 120).abs() <= 2));
        }
    }
}

#[test]
fn an_insulator_a_gap_and_the_edge_pass_no_heat() {
    let database = database([Substance::new("metal", Phase::Solid).conductivity(1.0)], []);
    for barrier in ["wall", "empty"] {
        for mut stage in Stage::each(&database, 21, 10) {
            stage.fill_at("metal", [0, 0, 10, 10], 250);
            stage.fill(barrier, [10, 0, 1, 10]);
            stage.fill_at("metal", [11, 0, 10, 10], 5);
            stage.run_until_asleep(5);
            assert_eq!([9, 11].map(|x| stage.cell(x, 0).temperature()), [250, 5]);
        }
    }
}

/// The temperatures of a lone self-heating cell after each tick.
fn self_heating(
    from: i16,
    target: i16,
    strength: f64,
    tick_hz: u32,
    iterations: u32,
    ticks: u32,
) -> Vec<i16> {
    let database = database([insulator("heater").temperature_control(target, strength, 0.0)], []);
    let mut stage = Stage::new(&database, 3, 3, PLACEMENTS[iterations as usize % 4]);
    stage.configure(|settings| (settings.tick_hz, settings.pressure_iterations) = (tick_hz, iterations));
    stage.fill_at("heater", [1, 1, 1, 1], from);
    let step = |_| {
        stage.run(1);
        stage.cell(1, 1).temperature()
    };
    (0..ticks).map(step).collect()
}

#[test]
fn self_strength_is_per_second_and_stops_at_the_target() {
    for tick_hz in [1, 30, 60, 240, 1000] {
        for iterations in [0, 1, 7] {
            assert_eq!(self_heating(20, 200, 10.0, tick_hz, iterations, 5 * tick_hz).last(), Some(&70));
            assert_eq!(self_heating(200, 20, 10.0, tick_hz, iterations, 5 * tick_hz).last(), Some(&150));
        }
        let course = self_heating(20, 45, 170.0, tick_hz, 1, tick_hz + 3);
        assert!(course.is_sorted() && course.last() == Some(&45), "{course:?}");
    }
}

#[test]
fn the_strongest_and_weakest_rates_work() {
    assert_eq!(self_heating(0, 255, 65_535.0, 1, 1, 2), [255, 255]);
    assert_eq!(self_heating(255, 3, 65_535.0, 1000, 1, 5), [190, 124, 59, 3, 3]);
    let slowest = self_heating(20, 200, 1e-9, 1, 1, 8192);
    assert_eq!([slowest[4094], slowest[4095], slowest[8191]], [20, 21, 22]);
}

#[test]
fn a_change_of_tick_rate_keeps_the_fraction_of_a_degree() {
    let mut stage = Stage::new(
        &database([insulator("heater").temperature_control(200, 1.0, 0.0)], []),
        1,
        1,
        PLACEMENTS[0],
    );
    stage.fill_at("heater", [0, 0, 1, 1], 20);
    stage.run(45);
    stage.configure(|settings| settings.tick_hz = 240);
    assert_eq!(stage.run_until(400, |stage| stage.cell(0, 0).temperature() == 21), 45 + 60);
}

#[test]
fn surrounding_strength_reaches_the_occupied_edge_neighbours() {
    let database = database([insulator("stone"), insulator("stove").temperature_control(200, 0.0, 30.0)], []);
    for [x, y] in [[1, 1], [63, 63], [64, 64], [27, 43]] {
        for mut stage in Stage::each(&database, 70, 70) {
            stage.fill_at("stone", [0, 0, 70, 70], 20);
            stage.run_until_asleep(5);
            stage.fill_at("stove", [x, y, 1, 1], 20);
            stage.run(60);
            for ([cell_x, cell_y], cell) in stage.cells() {
                let touches = (cell_x - x).abs() + (cell_y - y).abs() == 1;
                assert_eq!(cell.temperature(), if touches { 50 } else { 20 });
            }
            stage.fill("empty", [x + 1, y, 1, 1]);
            stage.run(60);
            assert_eq!(
                (stage.cell(x + 1, y), stage.cell(x - 1, y).temperature()),
                (matter_core::Cell::EMPTY, 80)
            );
        }
    }
}

/// The temperature of a stone after `ticks` under sources of (target, strength, mode), in either order.
fn under_sources(start: i16, sources: &[(i16, f64, SourceMode)], ticks: u64) -> i16 {
    let results = [false, true].map(|reversed| {
        let mut stage =
            Stage::new(&database([insulator("stone")], []), 5, 5, PLACEMENTS[usize::from(reversed)]);
        stage.fill_at("stone", [2, 2, 1, 1], start);
        let mut sources = sources.to_vec();
        if reversed {
            sources.reverse();
        }
        for (target, strength, mode) in sources {
            stage.add_source(ThermalSource::new([2, 2], 2.0, target, strength).mode(mode));
        }
        stage.run(ticks);
        stage.cell(2, 2).temperature()
    });
    assert_eq!(results[0], results[1]);
    results[0]
}

#[test]
fn overlapping_sources_add_rates_and_weigh_targets() {
    use SourceMode::{CoolOnly, HeatOnly, Maintain};
    let pair = [(200, 30.0, Maintain), (100, 10.0, Maintain)];
    assert_eq!(under_sources(20, &pair, 60), 60);
    assert_eq!(under_sources(20, &pair, 600), 175);
    assert_eq!(under_sources(0, &[(255, 65_535.0, Maintain); 200], 1), 255);
    // The cell cools, and the heater adds nothing to that step.
    assert_eq!(under_sources(150, &[(0, 30.0, Maintain), (200, 10.0, HeatOnly)], 60), 120);
    assert_eq!(under_sources(50, &[(250, 30.0, Maintain), (0, 10.0, CoolOnly)], 60), 80);
    // Past its target a one-way source does not hold the cell back either.
    assert_eq!(under_sources(150, &[(250, 10.0, Maintain), (100, 500.0, HeatOnly)], 60), 160);
}

#[test]
fn controls_combine_with_each_other_and_with_sources() {
    let database = database(
        [
            insulator("core").temperature_control(100, 10.0, 0.0),
            insulator("stove").temperature_control(250, 0.0, 20.0),
            insulator("fridge").temperature_control(0, 0.0, 5.0),
        ],
        [],
    );
    for mut stage in Stage::each(&database, 3, 3) {
        for (name, x) in [("stove", 0), ("core", 1), ("fridge", 2)] {
            stage.fill_at(name, [x, 1, 1, 1], 20);
        }
        stage.add_source(ThermalSource::new([1, 1], 0.0, 200, 15.0));
        stage.run(60);
        assert_eq!(stage.cell(1, 1).temperature(), 20 + 10 + 20 + 5 + 15);
        stage.run_until_asleep(800);
        assert_eq!(stage.cell(1, 1).temperature(), (100 * 10 + 250 * 20 + 200 * 15) / 50);
    }
}

#[test]
fn a_source_keeps_to_its_mode_and_its_disc() {
    for (mode, cold, hot) in [
        (SourceMode::Maintain, 1.0, -1.0),
        (SourceMode::HeatOnly, 1.0, 0.0),
        (SourceMode::CoolOnly, 0.0, -1.0),
    ] {
        for falloff in [0.0, 0.5, 1.0] {
            for mut stage in Stage::each(&database([insulator("stone")], []), 80, 80) {
                stage.fill_at("stone", [0, 0, 80, 40], 20);
                stage.fill_at("stone", [0, 41, 80, 39], 220);
                stage.run_until_asleep(5);
                stage.add_source(ThermalSource::new([44, 40], 25.0, 120, 40.0).mode(mode).falloff(falloff));
                stage.run(120);
                for ([x, y], cell) in stage.cells() {
                    let distance = f64::from(x - 44).hypot(f64::from(y - 40)) / 25.0;
                    let change = if distance > 1.0 { 0.0 } else { 80.0 * (1.0 - falloff * distance) };
                    let expected = if y < 40 { 20.0 + cold * change } else { 220.0 + hot * change };
                    assert_eq!(cell.is_empty(), y == 40);
                    let tolerance = if change == 0.0 { 0.0 } else { 1.0 };
                    assert!(
                        y == 40 || (f64::from(cell.temperature()) - expected).abs() <= tolerance,
                        "({x}, {y})"
                    );
                }
            }
        }
    }
}

#[test]
fn a_source_can_be_moved_disabled_and_removed() {
    let mut stage = Stage::new(&database([insulator("stone")], []), 200, 10, PLACEMENTS[0]);
    stage.fill_at("stone", [0, 0, 200, 10], 0);
    let mut source = ThermalSource::new([5, 5], 3.0, 255, 60.0);
    let id = stage.add_source(source);
    let after_ten_ticks = |stage: &mut Stage| {
        stage.run(10);
        [5, 190].map(|x| stage.cell(x, 5).temperature())
    };
    assert_eq!(after_ten_ticks(&mut stage), [10, 0]);
    source.center = [190, 5];
    for (enabled, expected) in [(true, [10, 10]), (false, [10, 10]), (true, [10, 20])] {
        source.enabled = enabled;
        stage.world.set_source(id, &source).unwrap();
        assert_eq!(after_ten_ticks(&mut stage), expected);
    }
    stage.world.remove_source(id).unwrap();
    assert_eq!(after_ten_ticks(&mut stage), [10, 20]);
    assert_eq!(stage.world.awake_chunks(), 0);
}

#[test]
fn a_cooler_sets_lava() {
    let mut database = Database::starter();
    database.add_substance(insulator("wall"));
    database.add_substance(Substance::new("cooler", Phase::Solid).temperature_control(0, 200.0, 200.0));
    for mut stage in Stage::each(&database.bake().unwrap().into(), 12, 12) {
        stage.fill("wall", [10, 0, 2, 10]);
        stage.fill("lava", [0, 0, 10, 10]);
        stage.run(200);
        assert_eq!(stage.count("lava"), 100);
        stage.fill("cooler", [10, 0, 2, 10]);
        stage.run_until(10_000, |stage| stage.count("rock") == 100);
    }
}

#[test]
fn water_boils_over_heated_rock_and_rains_from_a_cold_lid() {
    for mut stage in Stage::each(&starter(), 30, 60) {
        stage.fill("rock", [0, 0, 30, 6]);
        stage.fill("water", [0, 6, 30, 8]);
        stage.fill("rock", [0, 57, 30, 3]);
        for x in (0..30).step_by(3) {
            stage.add_source(ThermalSource::new([x, 0], 3.0, 255, 2000.0).mode(SourceMode::HeatOnly));
            stage.add_source(ThermalSource::new([x, 59], 2.0, 10, 2000.0).mode(SourceMode::CoolOnly));
        }
        stage.run_until(10_000, |stage| stage.count("steam") > 0);
        stage.run_until(12_000, |stage| stage.places("water").iter().any(|place| place[1] >= 54));
        assert_eq!(stage.count("water") + stage.count("steam"), 240);
    }
}

#[test]
fn water_held_near_its_boil_point_does_not_flicker() {
    for target in 93..=102 {
        for mut stage in Stage::each(&starter(), 24, 24) {
            // Without motion each place stays one cell, whose changes can be counted.
            stage.configure(|settings| settings.gravity = 0.0);
            stage.fill_at("water", [0, 0, 24, 24], 99);
            stage.fill_with("steam", [0, 0, 24, 24], |paint| paint.temperature(103).coverage(0.5));
            stage.add_source(ThermalSource::new([12, 12], 20.0, target, 5.0));
            let (mut before, mut last_change) = (stage.cells(), vec![-100; 24 * 24]);
            for tick in 0..300 {
                stage.run(1);
                let after = stage.cells();
                for index in (0..after.len())
                    .filter(|&index| after[index].1.substance() != before[index].1.substance())
                {
                    assert!(tick - last_change[index] > 3, "cell {index} at tick {tick}, held at {target}");
                    last_change[index] = tick;
                }
                before = after;
            }
        }
    }
}

#[test]
fn the_bake_warns_of_reverse_transitions_that_are_close() {
    let warnings = |melt_point| {
        let mut database = Database::new();
        database.add_substance(Substance::new("water", Phase::Liquid).freezes(2, "ice"));
        database.add_substance(
            Substance::new("ice", Phase::Solid).starting_temperature(0).melts(melt_point, "water"),
        );
        assert!(database.bake().is_ok());
        database.check().iter().count()
    };
    assert_eq!([3, 4, 5].map(warnings), [1, 1, 0]);
}

#[test]
fn a_phase_change_keeps_the_temperature() {
    let changes = [
        ("water", 2, "ice"),
        ("water", 3, "water"),
        ("water", 99, "water"),
        ("water", 100, "steam"),
        ("water", 230, "steam"),
    ];
    let reverse = [("ice", 4, "ice"), ("ice", 5, "water"), ("steam", 95, "steam"), ("steam", 94, "water")];
    for (from, temperature, to) in changes.into_iter().chain(reverse) {
        for mut stage in Stage::each(&starter(), 1, 1) {
            stage.fill_at(from, [0, 0, 1, 1], temperature);
            stage.run(1);
            assert_eq!(
                (stage.holds(to, 0, 0), stage.cell(0, 0).temperature()),
                (true, temperature),
                "{from} to {to}"
            );
        }
    }
}

#[test]
fn a_round_trip_through_another_phase_returns_the_same_count() {
    for (target, phase) in [(0, "ice"), (150, "steam")] {
        for mut stage in Stage::each(&starter(), 40, 40) {
            stage.fill("water", [0, 0, 33, 17]);
            for (target, name) in [(target, phase), (40, "water")] {
                let source = stage.add_source(ThermalSource::new([20, 20], 30.0, target, 120.0));
                stage.run(200);
                assert_eq!(stage.count(name), 33 * 17);
                stage.world.remove_source(source).unwrap();
            }
        }
    }
}

/// How often the middle cell of three changes in 600 ticks, once it has had 200 to warm up.
fn changes_between(mut stage: Stage, line: [&str; 3], upright: bool) -> usize {
    let place = |index: usize| if upright { [0, index as i32] } else { [index as i32, 0] };
    stage.fill("wall", [0, 0, stage.width, stage.height]);
    for (index, name) in line.iter().enumerate() {
        stage.fill(name, [place(index)[0], place(index)[1], 1, 1]);
    }
    stage.run(200);
    let [x, y] = place(1);
    let mut step = || {
        stage.run(1);
        stage.cell(x, y).substance()
    };
    let history: Vec<_> = (0..600).map(|_| step()).collect();
    history.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn water_between_a_heater_and_a_chiller_keeps_one_phase() {
    for upright in [false, true] {
        for stage in Stage::each(&starter(), 3, 3) {
            assert_eq!(changes_between(stage, ["heater", "water", "chiller"], upright), 0);
        }
    }
}

#[test]
fn no_substance_flickers_between_a_hot_and_a_cold_neighbour() {
    for hot in (120..=250).step_by(10) {
        for (conductivity, surrounding) in [(1.0, 0.0), (0.5, 0.0), (0.5, 200.0), (1.0, 900.0)] {
            let plate = |name, target| {
                let plate = Substance::new(name, Phase::Solid).conductivity(1.0).starting_temperature(target);
                plate.temperature_control(target, 60_000.0, surrounding)
            };
            let phase = |name| Substance::new(name, Phase::Solid).conductivity(conductivity);
            let (cool, warm) = (phase("cool").melts(100, "warm"), phase("warm").freezes(94, "cool"));
            let database =
                database([plate("hot", hot), plate("cold", 0), cool, warm.starting_temperature(120)], []);
            for (stage, upright) in Stage::each(&database, 3, 3).zip([false, false, true, true]) {
                let changes = changes_between(stage, ["hot", "cool", "cold"], upright);
                // A cell whose mean is just past its melting point may take a while to melt, once.
                assert!(changes <= 1, "{changes} beside {hot} °C, with {conductivity} and {surrounding}");
            }
        }
    }
}
