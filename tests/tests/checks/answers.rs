//! Every query, collider and event follows from the state alone, however a world has come to that state.

use matter_core::{
    Blast, Body, Event, Filter, LoadLimits, Phase, Pose, Rect, SavedWorld, Simulation, Snapshot,
};
use matter_tests::answers::{Asker, assert_same_answers};
use matter_tests::game;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::playground::{Playground, world};
use crate::random::{case, config};

fn events_of_next_tick(world: &mut Simulation) -> (Vec<Event>, u64) {
    world.set_event_capacity(300).unwrap();
    world.clear_events();
    world.step();
    (world.events().to_vec(), world.hash())
}

/// Runs `straight` on, and holds to it a world that rolls back, a late joiner, and a loaded world on other threads.
fn assert_all_agree(mut straight: Simulation, mut rolled: Simulation, gaps: &[u32]) {
    let (mut asker, limits) = (Asker::default(), LoadLimits::default());
    for &gap in gaps {
        straight.run(gap);
        rolled.run(gap);
        let snapshot = rolled.snapshot();
        let middle = [rolled.bounds().width, rolled.bounds().height].map(|side| side as f32 / 2.0);
        rolled.add_body(&Body::circle(9.0), Pose::new(middle, 0.0)).unwrap();
        rolled.run(gap % 7 + 1);
        asker.ask(&rolled);
        rolled.restore(&snapshot).unwrap();

        let database = straight.database().clone();
        let received = Snapshot::from_bytes(&snapshot.to_bytes(), database.clone(), limits).unwrap();
        let saved = SavedWorld::from_bytes(&SavedWorld::of(&rolled).to_bytes(), limits).unwrap();
        let mut joiner = received.builder().reference(true).build().unwrap();
        let mut loaded = saved.builder(database).threads(3).always_threaded().build().unwrap();
        for _ in 0..2 {
            let expected = Asker::default().ask(&straight);
            assert_same_answers(&expected, &asker.ask(&rolled), "rolled back");
            assert_same_answers(&expected, &Asker::default().ask(&joiner), "joined");
            assert_same_answers(&expected, &Asker::default().ask(&loaded), "loaded");
            let expected = events_of_next_tick(&mut straight);
            for world in [&mut rolled, &mut joiner, &mut loaded] {
                assert_eq!(events_of_next_tick(world), expected);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn random_worlds_answer_alike_after_a_restore_a_join_or_a_load(case in case(false), gaps in vec(0..25_u32, 1..8)) {
        let builder = case.builder(&case.database());
        let [straight, rolled] = [(); 2].map(|()| {
            let mut world = builder.clone().build().unwrap();
            case.schedule(&mut world);
            world
        });
        assert_all_agree(straight, rolled, &gaps);
    }
}

/// The gaps stop just after the blasts of ticks 12 and 45, and just before the stamp of tick 90.
#[test]
fn a_game_answers_alike_after_a_restore_a_join_or_a_load() {
    let [straight, rolled] = [(); 2].map(|()| game::start(|builder| builder).unwrap());
    assert_all_agree(straight, rolled, &[2, 8, 0, 5, 22, 13, 27, 20]);
}

#[test]
fn two_floating_crates_answer_alike() {
    let [straight, rolled] = [(); 2].map(|()| {
        let mut world = world(128, 128);
        world.fill("water", Rect::new(0, 0, 128, 40));
        for x in [40.0, 60.0] {
            world.add_body(&Body::rect([8.0, 8.0]), Pose::new([x, 40.0], 0.0)).unwrap();
        }
        world
    });
    assert_all_agree(straight, rolled, &[2, 0, 1, 30]);
}

/// A restored world has not yet blocked the cells that its bodies cover.
#[test]
fn commands_find_the_same_room_beside_a_body_in_a_world_that_has_just_been_restored() {
    let mut straight = world(90, 90);
    straight.fill("water", Rect::new(0, 0, 90, 50));
    straight.fill("rock", Rect::new(10, 70, 12, 12));
    let boulder = straight.lift(&Filter::new().phase(Phase::Solid), [10, 70], 1).unwrap();
    straight.add_body(&Body::rect([8.0, 8.0]), Pose::new([45.0, 25.0], 0.0)).unwrap();
    straight.blast(&Blast::wave([60, 25], 9, 60)).unwrap();
    straight.run(3);
    let mut joiner = straight.snapshot().builder().build().unwrap();
    for world in [&mut straight, &mut joiner] {
        world.teleport_body(boulder, Pose::new([31.0, 25.0], 0.0)).unwrap();
        world.stamp_body(boulder).unwrap();
        world.fill("wall", Rect::new(53, 15, 20, 25));
    }
    matter_tests::assert_same(&straight, &joiner, "after a stamp and a paint");
}
