//! Recording a run, and playing it back.

use matter_core::{
    Body, Edit, Filter, LoadLimits, Paint, Phase, Pose, Rect, Replay, Simulation, Substance, ThermalSource,
};
use matter_tests::assert_same;
use proptest::prelude::*;

use crate::random::{case, config};
use crate::random_database::library;
use crate::saves::solids;
use crate::snapshots::{busy, run};
use crate::stage::database;

/// Plays the recording of `world` on the reference stepper, holds the end to it, and gives the replay.
fn check_recording(world: &mut Simulation) -> Replay {
    let replay =
        Replay::from_bytes(&world.finish_recording().unwrap().to_bytes(), LoadLimits::default()).unwrap();
    let mut playback = replay.play(|builder| builder.reference(true)).unwrap();
    let ticks = std::iter::from_fn(|| playback.step().unwrap().then_some(())).count();
    assert_same(world, playback.simulation(), "replayed");
    assert_eq!(ticks as u64, replay.ticks());
    replay
}

proptest! {
    #![proptest_config(config(10))]

    #[test]
    fn a_replay_retraces_commands_and_a_reload(case in case(false), other in library(false)) {
        let database = case.database();
        let mut world = case.builder(&database).build().unwrap();
        case.schedule(&mut world);
        run(&mut world, 3);
        world.start_recording();
        run(&mut world, 40);
        let replacements: Vec<_> = database.names().map(|(_, name)| (name, "empty")).collect();
        world.reload(other.bake(), &replacements).unwrap();
        run(&mut world, 20);
        world.paint(&Paint::stamp(&world.copy(world.bounds()).unwrap(), [3, 1])).unwrap();
        prop_assert_eq!(check_recording(&mut world).ticks(), 60);
    }
}

#[test]
fn a_replay_leaves_out_what_a_rollback_undid() {
    let mut world = busy(0);
    assert!(world.finish_recording().is_none());
    world.start_recording();
    run(&mut world, 10);
    let kept = world.snapshot();
    world.paint(&Paint::erase(Rect::new(0, 0, 99, 99))).unwrap();
    run(&mut world, 5);
    let abandoned = world.snapshot();
    world.restore(&kept).unwrap();
    run(&mut world, 8);
    let replay = check_recording(&mut world);
    assert_eq!((replay.ticks(), replay.commands()), (18, 0));

    // A snapshot of another history is stored whole.
    world.start_recording();
    run(&mut world, 30);
    world.restore(&abandoned).unwrap();
    run(&mut world, 2);
    assert_eq!(check_recording(&mut world).ticks(), 32);
}

#[test]
fn a_rollback_past_a_recolouring_reload_keeps_the_new_colours() {
    let mut world = Simulation::builder(solids(&["tin"]), 9, 9).threads(1).build().unwrap();
    world.paint(&Paint::new(world.database().id("tin").unwrap(), Rect::new(0, 0, 2, 2))).unwrap();
    world.start_recording();
    run(&mut world, 2);
    let before = world.snapshot();
    let red = database([Substance::new("tin", Phase::Solid).base_color("#f00")], []);
    world.reload(red.clone(), &[]).unwrap();
    for _ in 0..2 {
        run(&mut world, 5);
        world.restore(&before).unwrap();
    }
    world.paint(&Paint::overlay(&world.copy(world.bounds()).unwrap(), [4, 4])).unwrap();
    run(&mut world, 1);
    let replay = check_recording(&mut world);
    let mut playback = replay.play(|builder| builder).unwrap();
    while playback.step().unwrap() {}
    assert!(replay.ticks() == 3 && *playback.simulation().database() == red);
}

#[test]
fn commands_that_change_nothing_are_left_out() {
    let mut world = busy(0);
    let (body, pose, heater) =
        (Body::circle(3.0), Pose::new([90.0, 150.0], 0.5), ThermalSource::new([9, 9], 3.0, 90, 9.0));
    let drain = Edit::dig(Rect::new(0, 0, 2, 2), Filter::new());
    world.start_recording();
    let ids = (
        world.add_body(&body, pose).unwrap(),
        world.add_source(&heater).unwrap(),
        world.add_emitter(&drain).unwrap(),
    );
    for _ in 0..5 {
        world.move_body(ids.0, pose).unwrap();
        world.teleport_body(ids.0, pose).unwrap();
        world.set_body(ids.0, &body, pose).unwrap();
        world.set_source(ids.1, &heater).unwrap();
        world.set_emitter(ids.2, &drain).unwrap();
        world.set_settings(&world.settings()).unwrap();
        world.step();
    }
    assert_eq!(check_recording(&mut world).commands(), 3);
}
