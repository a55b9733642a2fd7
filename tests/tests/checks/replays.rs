//! Recording a run, and playing it back.

use matter_core::{LoadLimits, Paint, Rect, Replay, Simulation};
use matter_tests::assert_same;
use proptest::prelude::*;

use crate::random::{case, config};
use crate::random_database::library;
use crate::saves::solids;
use crate::snapshots::{busy, run};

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
fn a_rollback_past_a_renaming_reload_keeps_the_new_names() {
    let mut world = Simulation::builder(solids(&["tin"]), 9, 9).threads(1).build().unwrap();
    world.paint(&Paint::new(world.database().id("tin").unwrap(), Rect::new(0, 0, 2, 2))).unwrap();
    world.start_recording();
    run(&mut world, 2);
    let before = world.snapshot();
    world.reload(solids(&["pewter"]), &[("tin", "pewter")]).unwrap();
    for _ in 0..2 {
        run(&mut world, 5);
        world.restore(&before).unwrap();
    }
    world.paint(&Paint::overlay(&world.copy(world.bounds()).unwrap(), [4, 4])).unwrap();
    run(&mut world, 1);
    assert_eq!(check_recording(&mut world).ticks(), 3);
}
