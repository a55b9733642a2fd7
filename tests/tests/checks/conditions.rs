//! Tags, products and conditions of reactions.

use matter_core::{Direction, Phase, Product, Reaction, Substance};

use crate::reactions::{DIRECTIONS, assert_frequency, lattice, solids};
use crate::stage::{PLACEMENTS, Placement, Stage, database};

fn both_ways(inputs: [&str; 2], products: [&str; 2]) -> Reaction {
    Reaction::new(inputs, products).bidirectional(true)
}

#[test]
fn a_tag_stands_for_its_substances_and_a_named_pair_beats_it_in_both_orders() {
    let metal = |name| Substance::new(name, Phase::Solid).tags(["metal"]);
    let plain = |name| Substance::new(name, Phase::Solid);
    let database = database(
        [
            plain("acid"),
            plain("rust"),
            plain("gilt"),
            metal("iron"),
            metal("tin"),
            metal("gold"),
            metal("steel"),
        ],
        [
            both_ways(["acid", "#metal"], ["unchanged", "rust"]),
            Reaction::new(["gold", "acid"], ["gilt", "unchanged"]),
            Reaction::new(["acid", "steel"], ["unchanged", "unchanged"]),
        ],
    );
    for mut stage in Stage::each(&database, 80, 5) {
        stage.fill("acid", [0, 0, 80, 1]);
        for (row, name) in ["iron", "tin", "gold", "steel"].into_iter().enumerate() {
            stage.fill(name, [row as i32 * 20, 1, 20, 1]);
        }
        stage.run_until_asleep(200);
        assert_eq!(["acid", "rust", "gilt", "steel"].map(|name| stage.count(name)), [80, 40, 20, 20]);
    }
}

#[test]
fn empty_is_an_input_inside_the_world_but_not_beyond_its_edge() {
    let database = database(
        [Substance::new("moss", Phase::Solid).starting_temperature(33).conductivity(0.0)],
        [both_ways(["moss", "empty"], ["unchanged", "moss"])],
    );
    for mut stage in Stage::each(&database, 150, 140) {
        stage.fill_at("moss", [70, 70, 1, 1], 90);
        stage.run_until_asleep(2000);
        assert_eq!(stage.count("moss"), 150 * 140);
        assert_eq!([stage.cell(70, 70).temperature(), stage.cell(0, 0).temperature()], [90, 33]);
    }

    let mut stage = Stage::new(&solids([both_ways(["a", "empty"], ["b", "empty"])]), 70, 70, PLACEMENTS[0]);
    stage.fill("a", [0, 0, 70, 70]);
    stage.run_until_asleep(10);
    assert_eq!(stage.count("b"), 0);
}

#[test]
fn weighted_products_are_drawn_by_weight_for_each_position_apart() {
    let lists = [
        Product::weighted([("c", 6.0), ("empty", 1.0), ("unchanged", 3.0)]),
        Product::weighted([("d", 1.0), ("e", 1.0)]),
    ];
    let database = solids([Reaction::new(["a", "b"], lists).bidirectional(true)]);
    for (direction, placement) in DIRECTIONS.into_iter().zip(PLACEMENTS) {
        let mut stage = lattice(&database, placement, &[("a", [0, 0]), ("b", direction)]);
        stage.run(1);
        for (name, share) in [("c", 0.6), ("a", 0.3), ("d", 0.5), ("e", 0.5)] {
            assert_frequency(stage.count(name), share);
        }
        let beside_d = |&&[x, y]: &&[i32; 2]| stage.holds("d", x + direction[0], y + direction[1]);
        assert_frequency(stage.places("c").iter().filter(beside_d).count(), 0.3);
    }
}

#[test]
fn the_hotter_cell_picks_among_temperature_ranges_and_a_sleeping_pair_wakes_for_it() {
    let inert = |name| Substance::new(name, Phase::Solid).conductivity(0.0);
    let database = database(
        ["a", "b", "warm", "hot"].map(inert),
        [
            both_ways(["a", "b"], ["warm", "b"]).min_temperature(50).max_temperature(99),
            both_ways(["a", "b"], ["hot", "b"]).min_temperature(100),
        ],
    );
    for (temperatures, outcome) in [([49, 0], "a"), ([50, 0], "warm"), ([0, 99], "warm"), ([60, 100], "hot")]
    {
        for mut stage in Stage::each(&database, 2, 1) {
            stage.fill_at("a", [0, 0, 1, 1], temperatures[0]);
            stage.fill_at("b", [1, 0, 1, 1], temperatures[1]);
            stage.run_until_asleep(20);
            assert!(stage.holds(outcome, 0, 0), "{temperatures:?}");
            stage.add_source(matter_core::ThermalSource::new([1, 0], 0.0, 60, 600.0));
            stage.run(30);
            assert_eq!(stage.count("a"), 0);
        }
    }
}

#[test]
fn a_direction_says_where_the_second_input_lies() {
    use Direction::{Above, Below, Beside, Left, Right};
    for (direction, fires) in [
        (Right, [1, 0, 0, 0]),
        (Above, [0, 1, 0, 0]),
        (Left, [0, 0, 1, 0]),
        (Below, [0, 0, 0, 1]),
        (Beside, [1, 0, 1, 0]),
    ] {
        let database = solids([both_ways(["a", "b"], ["c", "d"]).direction([direction])]);
        for ([x, y], fires) in DIRECTIONS.into_iter().zip(fires) {
            let mut stage = Stage::new(&database, 3, 3, Placement { offset: [63, 62], ..PLACEMENTS[0] });
            stage.fill("a", [1, 1, 1, 1]);
            stage.fill("b", [1 + x, 1 + y, 1, 1]);
            stage.run(1);
            assert_eq!(usize::from(stage.holds("c", 1, 1)), fires, "{direction:?} at ({x}, {y})");
            stage.run_until_asleep(10);
        }
    }
}

#[test]
fn a_catalyst_on_any_side_of_the_pair_wakes_it_and_is_not_used_up() {
    let database = solids([both_ways(["a", "b"], ["c", "d"]).catalyst("e").rate(0.05)]);
    for second in [[3, 2], [2, 3]] {
        for place in
            (0..36).map(|index| [index % 6, index / 6]).filter(|place| ![[2, 2], second].contains(place))
        {
            for offset in [[61, 61], [60, 60], [62, 62]] {
                let mut stage = Stage::new(&database, 6, 6, Placement { offset, ..PLACEMENTS[0] });
                stage.fill("a", [2, 2, 1, 1]);
                stage.fill("b", [second[0], second[1], 1, 1]);
                stage.run_until_asleep(10);
                stage.fill("e", [place[0], place[1], 1, 1]);
                stage.run_until_asleep(1000);
                let touches = [[2, 2], second]
                    .iter()
                    .any(|cell| (cell[0] - place[0]).abs() + (cell[1] - place[1]).abs() == 1);
                assert_eq!([stage.count("c"), stage.count("e")], [usize::from(touches), 1], "{place:?}");
            }
        }
    }
}

#[test]
fn a_higher_priority_decides_only_while_its_conditions_hold() {
    let database = solids([
        both_ways(["a", "b"], ["c", "b"]),
        both_ways(["a", "b"], ["d", "b"]).catalyst("e").priority(1),
    ]);
    for (third, outcome) in [("e", "d"), ("empty", "c")] {
        let mut stage = lattice(&database, PLACEMENTS[1], &[("a", [0, 0]), ("b", [1, 0]), (third, [0, 1])]);
        stage.run(1);
        assert_eq!(stage.count(outcome), 10_000);
    }
}

#[test]
fn heat_is_added_to_both_cells_within_the_range() {
    for (heat, start, end) in [(40, 20, 60), (-15, 20, 5), (200, 100, 255), (-200, 100, 0)] {
        let mut stage =
            Stage::new(&solids([both_ways(["a", "b"], ["c", "unchanged"]).heat(heat)]), 2, 1, PLACEMENTS[2]);
        stage.fill_at("a", [0, 0, 1, 1], start);
        stage.fill_at("b", [1, 0, 1, 1], start);
        stage.run(1);
        assert!(stage.holds("c", 0, 0) && stage.holds("b", 1, 0));
        assert_eq!([0, 1].map(|x| stage.cell(x, 0).temperature()), [end; 2]);
    }
}
