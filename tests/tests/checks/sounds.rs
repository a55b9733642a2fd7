//! What a game needs for sound and effects: more kinds of event, a reading of a region, and events after a rollback.

use std::sync::Arc;

use matter_core::{Activity, Blast, Event, EventKind, Filter, Rect, Simulation};

use crate::stage::{Stage, starter};

fn listening(kinds: &[EventKind]) -> impl Iterator<Item = Stage> {
    Stage::each(&starter(), 140, 120).map(|mut stage| {
        stage.world.set_event_capacity(100_000).unwrap();
        stage.world.set_event_kinds(kinds);
        stage
    })
}

fn sum(stage: &Stage, kind: EventKind, name: &str) -> u32 {
    let events = stage
        .world
        .events()
        .iter()
        .filter(|event| event.kind == kind && event.substances[0] == stage.id(name));
    events.map(|event| event.count).sum()
}

fn activity(stage: &Stage) -> Activity {
    stage.world.query(&Filter::new()).unwrap().activity(Rect::new(-9, -9, 999, 999))
}

#[test]
fn powder_is_heard_when_it_lands_and_liquid_while_it_flows() {
    for mut stage in listening(&[EventKind::Landing, EventKind::Flow]) {
        stage.fill("wall", [70, 0, 1, 120]);
        stage.fill("sand", [10, 80, 50, 1]);
        stage.run(15);
        assert!(stage.world.events().is_empty() && activity(&stage).falling == 50);
        stage.run(20);
        assert_eq!(sum(&stage, EventKind::Landing, "sand"), 50);
        stage.fill("water", [71, 0, 20, 50]);
        stage.run(20);
        assert!(
            sum(&stage, EventKind::Flow, "water") > 1200 && activity(&stage).flowing > 100,
            "{:?}",
            activity(&stage)
        );
        stage.run_until_asleep(3000);
        stage.world.clear_events();
        stage.run(5);
        assert!(stage.world.events().is_empty() && activity(&stage) == Activity::default());
    }
}

#[test]
fn every_solid_that_burns_or_is_blasted_away_is_counted_once() {
    for mut stage in listening(EventKind::ALL) {
        stage.fill("wood", [20, 20, 10, 10]);
        stage.fill("glass", [100, 60, 8, 8]);
        stage.fill("fire", [20, 16, 10, 4]);
        stage.run(1);
        stage.world.blast(&Blast::new(stage.place([104, 64]), 12, 200)).unwrap();
        stage.run_until(3000, |stage| stage.world.tick() > 1 && stage.count("wood") == 0);
        assert_eq!(["wood", "glass"].map(|name| sum(&stage, EventKind::SolidLost, name)), [100, 64]);
        let blast = stage.world.events().iter().find(|event| event.kind == EventKind::Blast).unwrap();
        assert_eq!([blast.radius, blast.strength], [12, 200]);
    }
}

#[test]
fn a_steady_fire_and_a_boiling_pot_are_heard_in_every_tick() {
    for mut stage in listening(&[]) {
        stage.fill("wall", [70, 0, 1, 120]);
        stage.fill_at("coal", [0, 0, 70, 6], 240);
        stage.fill("heater", [71, 0, 69, 2]);
        stage.fill_at("water", [71, 2, 69, 60], 98);
        stage.run(100);
        for _ in 0..100 {
            stage.run(1);
            assert!(activity(&stage).burning >= 40 && activity(&stage).boiling > 0, "{:?}", activity(&stage));
        }
        assert!(stage.world.events().is_empty());
    }
}

#[test]
fn events_that_were_cleared_before_a_rollback_come_again_as_repeats() {
    let play = |world: &mut Simulation, ticks: u64| -> Vec<Event> {
        (0..ticks).for_each(|_| world.step());
        let events = world.events().to_vec();
        world.clear_events();
        events
    };
    for mut stage in listening(EventKind::ALL) {
        stage.fill("wood", [20, 20, 30, 10]);
        stage.fill("fire", [20, 16, 30, 4]);
        stage.fill("sand", [100, 20, 8, 30]);
        play(&mut stage.world, 5);
        let snapshot = stage.world.snapshot();
        let first = play(&mut stage.world, 10);
        stage.world.restore(&snapshot).unwrap();
        stage.world.blast(&Blast::wave(stage.place([70, 100]), 5, 9)).unwrap();
        let (repeats, new): (Vec<Event>, Vec<Event>) =
            play(&mut stage.world, 12).into_iter().partition(|event| event.is_repeat);
        assert!(
            first.len() > 10 && first.iter().all(|event| !event.is_repeat) && repeats.len() == first.len()
        );
        assert!(
            new[0].kind == EventKind::Blast && new.len() > 1 && new[1..].iter().all(|event| event.tick >= 15)
        );

        let bounds = stage.world.bounds();
        let builder = Simulation::builder(Arc::clone(stage.world.database()), bounds.width, bounds.height);
        let mut reference = builder.reference(true).build().unwrap();
        reference.set_event_kinds(EventKind::ALL);
        reference.set_event_capacity(100_000).unwrap();
        reference.restore(&snapshot).unwrap();
        assert_eq!(play(&mut reference, 10), first);
    }
}

#[test]
fn a_lift_loses_no_solid_and_a_blast_loses_what_it_breaks_off_the_body() {
    for mut stage in listening(&[EventKind::SolidLost]) {
        stage.fill("rock", [40, 40, 40, 20]);
        stage.run(1);
        stage.world.lift(&Filter::new().substance(stage.id("rock")), stage.place([40, 40]), 1).unwrap();
        stage.run(1);
        assert_eq!(sum(&stage, EventKind::SolidLost, "rock"), 0);
        stage.world.blast(&Blast::new(stage.place([60, 50]), 12, 150)).unwrap();
        stage.run(1);
        let left: u32 = stage.world.lifted_bodies().map(|body| body.cells).sum();
        assert!(left < 700 && sum(&stage, EventKind::SolidLost, "rock") == 800 - left, "{left}");
    }
}
