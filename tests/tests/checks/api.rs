//! Painting, reading and refusals, on both CPU steppers.

use std::task::Poll;
use std::time::Duration;

use matter_core::{
    Cell, Command, FixedStep, Paint, Phase, Reaction, Rect, Settings, Shape, Simulation, SourceId, Substance,
    SubstanceId, ThermalSource,
};

use crate::stage::{basics, database};

const WALL: SubstanceId = SubstanceId(1);
const SAND: SubstanceId = SubstanceId(2);
const WATER: SubstanceId = SubstanceId(3);

fn worlds(width: u32, height: u32) -> [Simulation; 2] {
    [true, false]
        .map(|reference| Simulation::builder(basics(), width, height).reference(reference).build().unwrap())
}

/// The IDs as digits, top row first.
fn picture(world: &Simulation) -> Vec<String> {
    let cells = world.cells(world.bounds()).unwrap();
    let row = |row: &[Cell]| row.iter().map(|cell| cell.substance().0.to_string()).collect();
    cells.chunks(world.bounds().width as usize).rev().map(row).collect()
}

#[test]
fn shapes_cover_their_cells_and_are_cut_at_the_edge() {
    for mut world in worlds(9, 5) {
        world.paint(&Paint::new(WALL, Shape::Circle { center: [2, 2], radius: 2 })).unwrap();
        world.paint(&Paint::new(SAND, Rect::new(7, -3, 50, 5))).unwrap();
        world.paint(&Paint::new(WATER, Shape::Line { from: [5, 2], to: [10, 7], radius: 0 })).unwrap();
        world.paint(&Paint::erase(Rect::new(2, 2, 1, 1))).unwrap();
        assert_eq!(picture(&world), ["001000030", "011100300", "110113000", "011100022", "001000022"]);
        assert_eq!(world.counts(), [26, 12, 4, 3]);
    }
}

#[test]
fn extreme_shapes_are_cut_and_not_wrapped() {
    for mut world in worlds(3, 2) {
        for outside in [
            Rect::new(i32::MAX, i32::MAX, u32::MAX, u32::MAX).into(),
            Rect::new(0, 0, 0, 2).into(),
            Shape::Circle { center: [i32::MIN, i32::MIN], radius: 1 << 31 },
            Shape::Line { from: [-1 << 24, 9], to: [1 << 24, 1 << 24], radius: 3 },
        ] {
            world.paint(&Paint::new(WALL, outside)).unwrap();
        }
        assert_eq!(picture(&world), ["000", "000"]);
        for (id, covering) in [
            (WALL, Rect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX).into()),
            (SAND, Shape::Circle { center: [i32::MAX, i32::MIN], radius: u32::MAX }),
            (WATER, Shape::Line { from: [-1 << 24, -1 << 24], to: [1 << 24, 1 << 24], radius: 1 << 24 }),
        ] {
            world.paint(&Paint::new(id, covering)).unwrap();
            assert_eq!(world.counts()[usize::from(id.0)], 6);
        }
    }
}

#[test]
fn an_image_paints_by_colour_with_its_top_row_first() {
    let (red, blue, black, clear) = ([255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255], [9, 9, 9, 0]);
    let pixels = [red, blue, clear, blue, black, red].concat();
    let key = [([255, 0, 0], SAND), ([0, 0, 255], WATER), ([0, 0, 0], SubstanceId::EMPTY)];
    for mut world in worlds(3, 3) {
        world.paint(&Paint::new(WALL, world.bounds())).unwrap();
        world.paint(&Paint::image(Rect::new(-1, 1, 3, 2), &pixels, &key).unwrap().temperature(77)).unwrap();
        assert_eq!(picture(&world), ["311", "021", "111"]);
        assert_eq!(world.cell(1, 1).map(Cell::temperature), Some(77));
    }
    let error = Paint::image(Rect::new(0, 0, 3, 2), &pixels, &key[..2]).unwrap_err().to_string();
    assert!(error.contains("column 1, row 1") && error.contains("#000000"), "{error}");
    assert!(Paint::image(Rect::new(0, 0, 3, 3), &pixels, &key).is_err());
}

#[test]
fn coverage_is_drawn_anew_for_each_paint() {
    for mut world in worlds(200, 200) {
        for id in [SAND, WATER] {
            world.paint(&Paint::new(id, world.bounds()).coverage(0.5)).unwrap();
        }
        world.paint(&Paint::new(WALL, world.bounds()).coverage(0.0)).unwrap();
        let counts = world.counts();
        assert!(
            counts[1] == 0 && counts[2].abs_diff(10_000) < 400 && counts[3].abs_diff(20_000) < 400,
            "{counts:?}"
        );
    }
}

#[test]
fn a_refused_call_names_the_value_and_changes_nothing() {
    let mut world = Simulation::new(basics(), 8, 8).unwrap();
    world.step();
    let hash = world.hash();
    let everywhere = world.bounds();
    let source = ThermalSource::new([0, 0], 1.0, 100, 1.0);
    let settings = |change: fn(&mut Settings)| {
        let mut settings = Settings::default();
        change(&mut settings);
        settings
    };
    let refusals = [
        (world.paint(&Paint::new(SubstanceId(4), everywhere)), "substance ID 4"),
        (
            world.paint(&Paint::new(SAND, everywhere).temperature(256)),
            "temperature is 256; use a value from 0 to 255",
        ),
        (world.paint(&Paint::new(SAND, everywhere).coverage(f64::NAN)), "coverage is NaN"),
        (
            world.paint(&Paint::new(SAND, Shape::Line { from: [i32::MIN, 0], to: [0, 0], radius: 0 })),
            "-2147483648",
        ),
        (
            world.set_settings(&settings(|settings| settings.tick_hz = 0)),
            "tick_hz is 0; use a value from 1 to 1000",
        ),
        (world.set_settings(&settings(|settings| settings.gravity = -1.0)), "gravity is -1"),
        (
            world.set_settings(&settings(|settings| settings.pressure_iterations = 65)),
            "pressure_iterations is 65",
        ),
        (world.add_source(&source.falloff(1.5)).map(drop), "falloff is 1.5"),
        (world.add_source(&ThermalSource::new([0, 0], f64::INFINITY, 0, 1.0)).map(drop), "radius is inf"),
        (world.add_source(&ThermalSource::new([0, 0], 1.0, -1, 1.0)).map(drop), "target is -1"),
        (world.set_source(SourceId(3), &source), "no thermal source 3"),
        (world.remove_source(SourceId(0)), "no thermal source 0"),
        (world.schedule(0, Command::remove_source(SourceId(0))), "tick 0 has already run"),
        (world.cells(Rect::new(1, 0, 8, 1)).map(drop), "8 x 1 at (1, 0) is not inside"),
        (world.read_cells(everywhere, &mut [Cell::EMPTY; 3]), "has length 3; it needs 64"),
        (Simulation::new(basics(), 0, 1).map(drop), "width is 0"),
        (Simulation::new(basics(), 1, 16_385).map(drop), "height is 16385; use a value from 1 to 16384"),
        (Simulation::builder(basics(), 1, 1).threads(0).build().map(drop), "threads is 0"),
    ];
    for (result, expected) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(world.hash(), hash);
    assert_eq!([world.cell(-1, 0), world.cell(0, 8), world.cell(i32::MAX, i32::MIN)], [None; 3]);
}

#[test]
fn sources_are_limited_and_their_ids_are_not_reused() {
    let mut world = Simulation::new(basics(), 8, 8).unwrap();
    let source = ThermalSource::new([i32::MIN, i32::MAX], 65_535.0, 100, 1.0);
    let ids: Vec<SourceId> = (0..ThermalSource::LIMIT).map(|_| world.add_source(&source).unwrap()).collect();
    assert!(world.add_source(&source).unwrap_err().to_string().contains("16384 thermal sources"));
    world.step();
    world.remove_source(ids[0]).unwrap();
    assert!(!ids.contains(&world.add_source(&source).unwrap()));
}

#[test]
fn a_scheduled_command_equals_one_applied_at_that_tick() {
    let [mut early, mut punctual] = worlds(40, 40);
    let commands = [SAND, WATER]
        .map(|id| Command::paint(&Paint::new(id, Rect::new(5, 20, 20, 20)).coverage(0.6)).unwrap());
    commands.iter().for_each(|command| early.schedule(7, command.clone()).unwrap());
    for tick in 0..30 {
        if tick == 7 {
            commands.iter().for_each(|command| punctual.apply(command).unwrap());
        }
        assert_eq!(early.hash(), punctual.hash());
        early.step();
        punctual.step();
    }
    assert!(early.counts()[2] > 0);
}

#[test]
fn the_hash_covers_the_seed_settings_sources_and_cells() {
    let hash = |seed: u64, change: &dyn Fn(&mut Simulation)| {
        let mut world = Simulation::builder(basics(), 70, 70).seed(seed).build().unwrap();
        change(&mut world);
        world.hash()
    };
    let dot = |id, x, temperature| {
        move |world: &mut Simulation| {
            world.paint(&Paint::new(id, Rect::new(x, 0, 1, 1)).temperature(temperature)).unwrap()
        }
    };
    let mut faster = Settings::default();
    faster.tick_hz = 61;
    let mut hashes = vec![
        hash(1, &|_| ()),
        hash(2, &|_| ()),
        hash(1, &Simulation::step),
        hash(1, &|world| world.set_settings(&faster).unwrap()),
        hash(1, &|world| assert!(world.add_source(&ThermalSource::new([0, 0], 1.0, 9, 1.0)).is_ok())),
        hash(1, &dot(WALL, 0, 20)),
        hash(1, &dot(WALL, 64, 20)),
        hash(1, &dot(WALL, 0, 21)),
        hash(1, &dot(SAND, 0, 20)),
    ];
    hashes.sort_unstable();
    hashes.dedup();
    assert_eq!(hashes.len(), 9);
}

#[test]
fn a_request_holds_the_cells_of_its_tick() {
    for mut world in worlds(4, 30) {
        world.paint(&Paint::new(SAND, Rect::new(0, 29, 4, 1))).unwrap();
        world.step();
        let (expected, mut request) =
            (world.cells(world.bounds()).unwrap(), world.request_cells(world.bounds()).unwrap());
        world.step();
        assert_eq!((request.tick(), request.poll()), (1, Poll::Ready(&expected[..])));
    }
}

#[test]
fn dirty_rects_are_local_and_end_when_the_world_rests() {
    let mut world = Simulation::new(basics(), 300, 100).unwrap();
    world.paint(&Paint::new(SAND, Rect::new(250, 0, 50, 2))).unwrap();
    assert_eq!(world.dirty_rects(0), [Rect::new(192, 0, 108, 64)]);
    (0..20).for_each(|_| world.step());
    let revision = world.revision();
    world.step();
    assert_eq!((world.dirty_rects(revision), world.revision()), (vec![], revision));
}

#[test]
fn the_smallest_and_largest_worlds_run() {
    for [width, height] in [[1, 1], [1, 16_384], [16_384, 1], [16_384, 16_384]] {
        let mut world = Simulation::new(basics(), width, height).unwrap();
        let [right, top] = [width, height].map(|side| side as i32 - 1);
        world.paint(&Paint::new(WATER, Rect::new(right, top, 1, 1))).unwrap();
        (0..2100).for_each(|_| world.step());
        assert_eq!(world.cell(right, 0).map(Cell::substance), Some(WATER));
        assert_eq!((world.awake_chunks(), world.counts()[3]), (0, 1));
    }
}

#[test]
fn thousands_of_substances_layer_and_react() {
    let name = |index: u32| format!("liquid{index}");
    let liquids =
        (0..2000).map(|index| Substance::new(name(index), Phase::Liquid).density(f64::from(3000 - index)));
    let database = database(liquids, [Reaction::new([name(1999), name(1998)], [name(1999), name(1999)])]);
    let mut world = Simulation::new(database, 1, 2000).unwrap();
    for y in 0..2000 {
        world.paint(&Paint::new(SubstanceId(4 + (y as u16 ^ 15)), Rect::new(0, y, 1, 1))).unwrap();
    }
    (0..200).for_each(|_| world.step());
    let ids: Vec<u16> =
        world.cells(world.bounds()).unwrap().iter().map(|cell| cell.substance().0 - 4).collect();
    assert!(ids.is_sorted() && ids[1997..] == [1997, 1999, 1999]);
}

#[test]
fn fixed_step_keeps_time_and_caps_a_stall() {
    let mut timer = FixedStep::default();
    let ticks: u32 =
        (0..7000).map(|frame| timer.ticks(Duration::from_micros([3000, 17_000][frame % 2]), 144)).sum();
    assert_eq!(ticks, 70 * 144);
    assert_eq!(timer.ticks(Duration::MAX, 60), 15);
}
