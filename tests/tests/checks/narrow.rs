//! Drops, short runs and narrow places, which the passes for lakes leave to simpler rules.

use matter_core::{Phase, Substance};

use crate::stage::{Stage, basics, database, spread};

#[test]
fn a_few_cells_on_a_ledge_find_an_edge_within_sight_and_no_other() {
    for width in 1..=5 {
        for (distance, leaves) in [(1, true), (2, true), (4, true), (5, true), (16, true), (17, false)] {
            for mut stage in Stage::each(&basics(), 80, 12) {
                stage.fill("wall", [0, 0, 60, 8]);
                stage.fill("water", [61 - distance - width, 8, width, 1]);
                stage.run_until_asleep(300);
                let fallen = stage.places("water").iter().filter(|place| place[1] < 8).count();
                assert_eq!(
                    fallen as i32,
                    if leaves { width } else { 0 },
                    "{width} cells, {distance} from the edge"
                );
            }
        }
    }
}

#[test]
fn a_drop_without_dispersion_does_not_roll() {
    let database = database([Substance::new("paste", Phase::Liquid).dispersion(0.0)], []);
    for mut stage in Stage::each(&database, 20, 12) {
        stage.fill("wall", [0, 0, 10, 8]);
        stage.fill("paste", [8, 8, 1, 1]);
        stage.run_until_asleep(20);
        assert_eq!(stage.places("paste"), [[8, 8]]);
    }
}

#[test]
fn a_thin_tower_levels_in_a_pit_of_any_width() {
    for (tower, pit) in (1..=4).flat_map(|tower| (tower + 1..=10).map(move |pit| (tower, pit))) {
        for mut stage in Stage::each(&basics(), pit, 40) {
            stage.configure(|settings| settings.pressure_iterations = 0);
            stage.fill("water", [0, 0, tower, 30]);
            stage.run_until_asleep(600);
            assert!(spread(&stage.surface("water")) <= 1, "{tower} in {pit}: {:?}", stage.surface("water"));
        }
    }
}

#[test]
fn the_thinnest_u_tubes_level() {
    for (arm, apart) in (1..=3).flat_map(|arm| (1..=4).map(move |apart| (arm, apart))) {
        for mut stage in Stage::each(&basics(), 2 * arm + apart, 64) {
            stage.fill("wall", [arm, 1, apart, 63]);
            stage.fill("water", [0, 0, arm, 60]);
            stage.run_until_asleep(2000);
            let surface = stage.surface("water");
            let levels = [&surface[..arm as usize], &surface[(arm + apart) as usize..]].concat();
            assert!(spread(&levels) <= 1, "arms of {arm}, {apart} apart: {levels:?}");
        }
    }
}

#[test]
fn water_levels_through_a_gap_between_a_wall_and_a_bank_of_sand() {
    for mut stage in Stage::each(&basics(), 64, 80) {
        // The bank rises to the right from the foot of a partition, which leaves a gap of a few cells.
        stage.fill("wall", [20, 6, 2, 74]);
        (0..40).for_each(|step| stage.fill("sand", [24 + step, 0, 1, 1 + step.min(20)]));
        stage.run_until_asleep(200);
        stage.fill("water", [0, 0, 20, 78]);
        stage.run_until_asleep(3000);
        let surface = stage.surface("water");
        assert!((surface[5] - surface[60]).abs() <= 1 && surface[60] > 22, "{surface:?}");
    }
}

#[test]
fn water_levels_through_a_narrow_hole_in_a_bed_of_sand() {
    for hole in 1..=4 {
        for mut stage in Stage::each(&basics(), 80, 100) {
            // A tunnel along the floor joins a shaft on the left to a hole in the bed of a pool on the right.
            stage.fill("water", [0, 0, 80, 40]);
            stage.fill("wall", [20, 10, 4, 90]);
            stage.fill("wall", [24, 10, 56, 4]);
            stage.fill("water", [50, 10, hole, 4]);
            stage.fill("sand", [24, 14, 56, 3]);
            stage.run_until_asleep(1000);
            stage.fill("water", [0, 40, 20, 55]);
            stage.run_until_asleep(6000);
            let surface = stage.surface("water");
            assert!((surface[5] - surface[70]).abs() <= 2, "a hole of {hole}: {surface:?}");
        }
    }
}

#[test]
fn a_tank_drains_through_a_narrow_hole_wherever_that_lies() {
    for (x, width) in [(60, 1), (61, 1), (60, 2), (61, 2)] {
        for mut stage in Stage::each(&basics(), 128, 80).take(2) {
            stage.fill("wall", [0, 30, 128, 4]);
            stage.fill("water", [0, 34, 128, 40]);
            stage.fill("empty", [x, 30, width, 4]);
            stage.run(150);
            let drained = stage.places("water").iter().filter(|place| place[1] < 30).count() as i32;
            assert!(drained > 350 * width, "{drained} through a hole {width} wide at {x}");
        }
    }
}
