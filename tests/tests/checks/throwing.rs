//! Paints and emitters start powders and liquids at a velocity, and hosts can read how fast liquid moves.

use std::sync::Arc;

use matter_core::{
    Body, Command, Edit, EmitterId, Filter, LoadLimits, Paint, Phase, Pose, Rect, Replay, SavedWorld, Scene,
    Simulation, Snapshot, SubstanceId,
};
use matter_tests::assert_same;

use crate::playground::{Playground, world};

const GRAVITY: f32 = 0.25;
const LOOSE: [&str; 2] = ["water", "sand"];

fn id(world: &Simulation, name: &str) -> SubstanceId {
    world.database().id(name).unwrap()
}

fn throw(world: &mut Simulation, name: &str, rect: Rect, velocity: [f32; 2]) {
    world.paint(&Paint::new(id(world, name), rect).velocity(velocity)).unwrap();
}

fn mean(values: impl ExactSizeIterator<Item = [f32; 2]>) -> [f32; 2] {
    let count = values.len() as f32;
    values.fold([0.0; 2], |sum, value| [sum[0] + value[0], sum[1] + value[1]]).map(|sum| sum / count)
}

fn middle(world: &Simulation, name: &str) -> [f32; 2] {
    mean(world.places(name).into_iter().map(|place| place.map(|at| at as f32)))
}

fn mean_velocity(world: &Simulation, name: &str) -> [f32; 2] {
    mean(world.places(name).into_iter().map(|[x, y]| world.velocity(x, y).unwrap()))
}

/// A world with a hose, a thrown edit and thrown paints of each kind, none of which has moved yet.
fn start_throwing(world: &mut Simulation) {
    let [water, sand, wall] = ["water", "sand", "wall"].map(|name| id(world, name));
    world.fill("water", Rect::new(0, 0, 150, 12));
    world.add_emitter(&Edit::pour(Rect::new(4, 40, 3, 3), water).coverage(0.8).velocity([3.0, 2.0])).unwrap();
    world.add_emitter(&Edit::pour(Rect::new(100, 90, 2, 1), sand)).unwrap();
    world.edit(&Edit::pour(Rect::new(120, 8, 9, 9), sand).velocity([-8.0, 8.0])).unwrap();
    throw(world, "oil", Rect::new(59, 59, 11, 9), [8.0, -8.0]);
    let pixels = [[1, 1, 1, 255], [2, 2, 2, 255], [3, 3, 3, 255], [0; 4]].repeat(6).concat();
    let key = [([1; 3], water), ([2; 3], sand), ([3; 3], wall)];
    world
        .paint(&Paint::image(Rect::new(30, 70, 6, 4), &pixels, &key).unwrap().velocity([-1.5, 1.0]))
        .unwrap();
    let stamp = world.copy(Rect::new(28, 68, 10, 8)).unwrap();
    world.paint(&Paint::stamp(&stamp, [61, 80]).velocity([2.0, -0.5])).unwrap();
}

#[test]
fn thrown_liquid_and_powder_follow_a_parabola() {
    let mut misses = Vec::new();
    for (name, side) in LOOSE.into_iter().flat_map(|name| [1, 3, 8].map(|side| (name, side))) {
        for [across, up] in [[3.0, 2.0], [-2.0, 4.0], [6.0, 0.0], [0.0, 6.0], [1.0, -1.0], [-7.0, 7.0]] {
            let mut world = world(512, 320);
            throw(&mut world, name, Rect::new(255, 161, side, side), [across, up]);
            let (start, mut way, mut worst) = (middle(&world, name), 0.0, 0.0_f32);
            for tick in (1..=24).map(|tick| tick as f32) {
                world.step();
                way += f32::hypot(across, up - GRAVITY * tick);
                // As in Fall, gravity acts before the move.
                let ideal = [start[0] + across * tick, start[1] + (up - GRAVITY * (tick + 1.0) / 2.0) * tick];
                let found = middle(&world, name);
                // Whole cells cannot follow the first few ticks to a tenth.
                worst = worst.max(f32::hypot(found[0] - ideal[0], found[1] - ideal[1]) / way.max(30.0));
            }
            assert_eq!(world.count(name), u64::from(side * side));
            if worst > 0.1 {
                misses.push(format!(
                    "{side} x {side} of {name} at [{across}, {up}] strays by {worst:.3} of its way"
                ));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn a_wall_one_cell_thick_stops_what_is_thrown() {
    for (name, wall) in LOOSE.into_iter().flat_map(|name| [(name, 63), (name, 64), (name, 71)]) {
        let mut world = world(128, 128);
        world.fill("wall", Rect::new(wall, 0, 1, 128));
        world.fill("wall", Rect::new(0, wall + 20, 128, 1));
        throw(&mut world, name, Rect::new(30, 40, 10, 10), [8.0, 1.0]);
        throw(&mut world, name, Rect::new(10, 50, 10, 10), [1.0, 8.0]);
        for _ in 0..100 {
            world.step();
            let places = world.places(name);
            assert!(places.len() == 200 && places.iter().all(|&[x, y]| x < wall && y < wall + 20), "{name}");
        }
    }
}

#[test]
fn thrown_liquid_runs_on_where_it_lands() {
    let mut world = world(400, 64);
    throw(&mut world, "water", Rect::new(20, 12, 12, 12), [3.0, 0.0]);
    world.run(16);
    let landed = middle(&world, "water");
    assert!(landed[1] < 6.0, "{landed:?}");
    world.run(20);
    let run = middle(&world, "water")[0] - landed[0];
    assert!(run > 25.0, "it ran on for {run} cells");
}

#[test]
fn a_jet_of_liquid_or_powder_has_the_height_and_the_range_of_its_parabola() {
    for (name, [across, up]) in LOOSE.into_iter().flat_map(|name| [(name, [4.0, 4.0]), (name, [-3.0, 6.0])]) {
        let mut world = world(512, 320);
        let hose = Edit::pour(Rect::new(255, 199, 3, 3), id(&world, name)).velocity([across, up]);
        world.add_emitter(&hose).unwrap();
        world.run(60);
        let offsets = Vec::from_iter(
            world.places(name).into_iter().map(|[x, y]| [x - 256, y - 200].map(|at| at as f32)),
        );
        let mean_where = |holds: &dyn Fn([f32; 2]) -> bool| {
            mean(Vec::from_iter(offsets.iter().copied().filter(|&offset| holds(offset))).into_iter())
        };
        let (range, height) = (2.0 * across * up / GRAVITY, up * up / (2.0 * GRAVITY));
        let top = mean_where(&|[x, _]| (x - range / 2.0).abs() < 6.0)[1];
        let reach = mean_where(&|[x, y]| x.abs() > 30.0 && y.abs() < 6.0)[0];
        assert!((reach / range - 1.0).abs() < 0.1, "{name} reaches {reach}, and not {range}");
        assert!((top / height - 1.0).abs() < 0.1, "{name} rises {top}, and not {height}");
    }
}

#[test]
fn no_velocity_changes_nothing_and_solids_and_gases_ignore_one() {
    let rect = Rect::new(10, 10, 9, 9);
    for (name, velocity) in
        [("water", [0.0, -0.0]), ("sand", [0.01, 0.1]), ("rock", [3.0; 2]), ("dust", [3.0; 2])]
    {
        let [mut plain, mut thrown] = [world(64, 64), world(64, 64)];
        plain.fill(name, rect);
        throw(&mut thrown, name, rect, velocity);
        assert_same(&plain, &thrown, name);
    }
}

#[test]
fn without_momentum_only_the_downward_part_counts() {
    for (iterations, gravity) in [(0, 0.25), (1, 0.0)] {
        for (velocity, expected) in [([5.0, -3.0], -3.0), ([5.0, 3.0], 0.0), ([0.0, -8.0], -8.0)] {
            let [mut plain, mut thrown] = [world(64, 128), world(64, 128)];
            for world in [&mut plain, &mut thrown] {
                world.change(|settings| {
                    (settings.pressure_iterations, settings.gravity) = (iterations, gravity)
                });
            }
            plain.fill("sand", Rect::new(10, 100, 1, 1));
            throw(&mut thrown, "sand", Rect::new(10, 100, 1, 1), velocity);
            assert_eq!(thrown.velocity(10, 100), Some([0.0, expected]));
            assert_eq!(thrown.cell(10, 100).unwrap().grain(), plain.cell(10, 100).unwrap().grain());
            thrown.run(4);
            let [x, y] = thrown.places("sand")[0];
            assert!(x == 10 && if gravity > 0.0 { y <= 100 + 4 * expected as i32 } else { y == 100 });
        }
    }
}

#[test]
fn a_thrown_cell_falls_if_momentum_is_turned_off_before_it_moves() {
    for name in LOOSE {
        let mut world = world(64, 64);
        throw(&mut world, name, Rect::new(10, 40, 2, 2), [3.0, 3.0]);
        world.change(|settings| settings.pressure_iterations = 0);
        world.run(600);
        assert!(middle(&world, name)[1] < 1.0 && world.awake_chunks() == 0, "{name}");
    }
}

#[test]
fn the_steppers_agree_on_what_is_thrown() {
    for iterations in [1, 0] {
        let mut tuned = world(150, 100);
        let builder = Simulation::builder(Arc::clone(tuned.database()), 150, 100);
        let mut reference = builder.reference(true).build().unwrap();
        for world in [&mut reference, &mut tuned] {
            world.change(|settings| settings.pressure_iterations = iterations);
            start_throwing(world);
        }
        for _ in 0..80 {
            assert_same(&reference, &tuned, "the tuned stepper");
            assert_eq!(mean_velocity(&reference, "water"), mean_velocity(&tuned, "water"));
            reference.step();
            tuned.step();
        }
    }
}

#[test]
fn saves_snapshots_deltas_and_replays_keep_velocities() {
    let (mut original, limits) = (world(150, 100), LoadLimits::default());
    let (database, base) = (Arc::clone(original.database()), original.snapshot());
    original.start_recording();
    start_throwing(&mut original);
    let later = Paint::new(id(&original, "acid"), Rect::new(80, 60, 4, 4)).velocity([-2.0, 3.0]);
    original.schedule(5, Command::paint(&later).unwrap()).unwrap();

    let saved = SavedWorld::from_bytes(&SavedWorld::of(&original).to_bytes(), limits).unwrap();
    let mut copies = vec![saved.builder(Arc::clone(&database)).build().unwrap()];
    let snapshot = original.snapshot();
    let sent = Snapshot::from_bytes(&snapshot.to_bytes(), Arc::clone(&database), limits).unwrap();
    for snapshot in [sent, base.patched(&snapshot.delta_from(&base).unwrap(), limits).unwrap()] {
        copies.push(world(150, 100));
        copies.last_mut().unwrap().restore(&snapshot).unwrap();
    }
    original.run(30);
    for copy in &mut copies {
        copy.run(30);
        assert_same(&original, copy, "a copy");
    }
    let replay = Replay::from_bytes(&original.finish_recording().unwrap().to_bytes(), limits).unwrap();
    let mut playback = replay.play(|builder| builder).unwrap();
    while playback.step().unwrap() {}
    assert_same(&original, playback.simulation(), "the replay");
}

#[test]
fn commands_keep_their_velocity() {
    let world = world(64, 64);
    let (water, rect, database) = (id(&world, "water"), Rect::new(1, 2, 3, 4), world.database());
    let commands = |velocity: [f32; 2]| {
        let edit = Edit::pour(rect, water).velocity(velocity);
        let paint = Command::paint(&Paint::new(water, rect).velocity(velocity));
        [paint, Command::edit(&edit, database), Command::set_emitter(EmitterId(3), &edit, database)]
    };
    for velocity in [[8.0, 8.0], [-8.0, -8.0], [0.0625, 0.0], [0.0, 0.25]] {
        for (thrown, plain) in commands(velocity).into_iter().zip(commands([0.0; 2])) {
            let thrown = thrown.unwrap();
            assert_ne!(thrown, plain.unwrap());
            assert_eq!(Command::from_bytes(&thrown.to_bytes(), LoadLimits::default()).unwrap(), thrown);
        }
    }
    for (velocity, part) in
        [([8.5, 0.0], "x is 8.5"), ([0.0, -9.0], "y is -9"), ([f32::NAN, 0.0], "x is NaN")]
    {
        for refused in commands(velocity) {
            assert_eq!(
                refused.unwrap_err().to_string(),
                format!("the velocity's {part}; use a value from -8 to 8")
            );
        }
    }
}

#[test]
fn a_sent_velocity_that_is_out_of_range_is_refused() {
    let mut world = world(64, 64);
    let paint = Paint::new(id(&world, "water"), Rect::new(1, 2, 3, 4)).velocity([1.0, 1.0]);
    let mut bytes = Command::paint(&paint).unwrap().to_bytes();
    *bytes.last_mut().unwrap() = 32;
    matter_tests::renew_checksum(&mut bytes);
    let error = world.apply(&Command::from_bytes(&bytes, LoadLimits::default()).unwrap()).unwrap_err();
    assert!(error.to_string().contains("is 32"), "{error}");
}

#[test]
fn an_emitters_velocity_is_in_the_hash() {
    let hashes = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(|velocity| {
        let mut world = world(64, 64);
        world
            .add_emitter(&Edit::pour(Rect::new(1, 2, 3, 4), id(&world, "water")).velocity(velocity))
            .unwrap();
        world.hash()
    });
    assert!(hashes[0] != hashes[1] && hashes[1] != hashes[2] && hashes[0] != hashes[2]);
}

#[test]
fn a_scene_paints_with_a_velocity() {
    let scene = |velocity: &str| {
        let paint = format!("[[paint]]\nsubstance = \"water\"\nrect = [5, 5, 2, 2]\nvelocity = {velocity}");
        Scene::from_toml(&format!("format_version = 1\nwidth = 32\nheight = 32\n{paint}"), "scene.toml")
    };
    let thrown = scene("[3.0, -2]").unwrap();
    assert_eq!(thrown.start(thrown.builder()).unwrap().velocity(5, 5), Some([3.0, -2.0]));
    for wrong in ["[9.0, 0.0]", "[0.0, nan]"] {
        let message = scene(wrong).unwrap_err().to_string();
        assert!(message.contains("from -8 to 8 cells a tick"), "{message}");
    }
    assert!(scene("[1.0]").is_err());
}

#[test]
fn a_host_reads_the_velocity_of_a_cell() {
    let mut world = world(256, 200);
    world.fill("oil", Rect::new(0, 0, 256, 10));
    world.fill("rock", Rect::new(250, 100, 1, 1));
    world.run(200);
    for [x, y] in [[5, 5], [5, 50], [250, 100]] {
        assert_eq!(world.velocity(x, y), Some([0.0; 2]));
    }
    assert_eq!((world.velocity(-1, 0), world.velocity(0, 200)), (None, None));

    world.fill("sand", Rect::new(240, 190, 1, 1));
    throw(&mut world, "water", Rect::new(20, 100, 8, 8), [3.0, 2.0]);
    assert_eq!(world.velocity(20, 100), Some([3.0, 2.0]));
    for tick in (1..=20).map(|tick| tick as f32) {
        world.step();
        assert_eq!(mean_velocity(&world, "sand"), [0.0, -GRAVITY * tick]);
        let [across, up] = mean_velocity(&world, "water");
        assert!(
            f32::hypot(across - 3.0, up - 2.0 + GRAVITY * tick) < 0.35,
            "[{across}, {up}] at tick {tick}"
        );
    }
}

#[test]
fn a_river_carries_a_crate_and_a_pond_beside_it_does_not() {
    let mut world = world(512, 128);
    world.change(|settings| settings.open_edges.right = true);
    world.fill("wall", Rect::new(0, 60, 512, 1));
    world.fill("wall", Rect::new(100, 61, 1, 40));
    world.fill("water", Rect::new(0, 61, 100, 10));
    let spring = Edit::pour(Rect::new(0, 0, 4, 20), id(&world, "water")).velocity([2.0, 0.0]);
    world.add_emitter(&spring).unwrap();
    let moored = world.add_body(&Body::rect([4.0, 4.0]), Pose::new([50.0, 67.0], 0.0)).unwrap();
    world.run(400);

    let (mut place, mut velocity, mut currents) = ([100.0, 20.0], [0.0; 2], Vec::new());
    let afloat = world.add_body(&Body::rect([4.0, 3.0]), Pose::new(place, 0.0)).unwrap();
    let liquids = Filter::new().phase(Phase::Liquid);
    for _ in 0..120 {
        let wet = world.query(&liquids).unwrap().immersion(afloat).unwrap();
        let share = wet.submerged / wet.area;
        velocity[1] += GRAVITY * (share * wet.density / 500.0 - 1.0);
        for axis in 0..2 {
            velocity[axis] -= 0.2 * share * (velocity[axis] - wet.current[axis]);
            place[axis] += velocity[axis];
        }
        currents.push(wet.current);
        world.move_body(afloat, Pose::new(place, 0.0)).unwrap();
        world.step();
    }
    let (current, river) =
        (mean(currents.into_iter()), mean((40..90).map(|x| world.velocity(x, 4).unwrap())));
    let keeps_pace = |speed: f32| (0.7..1.4).contains(&(speed / river[0]));
    assert!(river[0] > 0.3 && keeps_pace(current[0]), "{current:?} in a river of {river:?}");
    assert!(keeps_pace((place[0] - 100.0) / 120.0), "it reached {place:?} in a river of {river:?}");

    let mut copy = self::world(512, 128);
    copy.restore(&world.snapshot()).unwrap();
    let [own, copied] =
        [&world, &copy].map(|world| world.query(&liquids).unwrap().immersion(afloat).unwrap());
    assert_eq!(own, copied);
    let pond = world.query(&liquids).unwrap().immersion(moored).unwrap();
    assert!(pond.submerged > 0.0 && pond.current.iter().all(|part| part.abs() < 0.05), "{pond:?}");
}
