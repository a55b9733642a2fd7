//! A restored world carries on bit for bit, however the snapshot reached it.

use matter_core::{
    BakedDatabase, Body, Command, Edit, Filter, LoadLimits, Paint, Pose, RULES_VERSION, Rect, SaveError,
    Simulation, SimulationError, Snapshot, ThermalSource,
};
use matter_portable::{database, world};
use matter_tests::assert_same;
use matter_tests::renew_checksum;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::random::{case, config};
use crate::saves::solids;
use crate::stage::{PLACEMENTS, Stage, basics};

pub fn run(world: &mut Simulation, ticks: u64) {
    (0..ticks).for_each(|_| world.step());
}

pub fn busy(ticks: u64) -> Simulation {
    let mut world = world(|builder| builder.threads(1)).unwrap();
    run(&mut world, ticks);
    world
}

proptest! {
    #![proptest_config(config(40))]

    /// Runs are long enough for rows to sleep and timers to end, which a restore must then undo.
    #[test]
    fn any_jump_between_snapshots_retraces_the_run(
        case in prop_oneof![case(false), case(true)],
        jumps in vec((any::<Index>(), prop_oneof![0..4_u64, 0..60_u64], any::<bool>()), 1..12),
    ) {
        let builder = case.builder(&case.database());
        let [mut straight, mut world] = [(); 2].map(|()| builder.clone().build().unwrap());
        case.schedule(&mut straight);
        let last = case.schedule(&mut world) + 400;
        let (mut hashes, mut snapshots) = (vec![straight.hash()], vec![world.snapshot()]);
        for tick in 1..=last + 60 {
            straight.step();
            hashes.push(straight.hash());
            if tick <= last {
                world.step();
                snapshots.extend((tick % 7 < 2).then(|| world.snapshot()));
            }
        }
        for (index, ticks, scribble) in jumps {
            if scribble {
                world.paint(&Paint::erase(Rect::new(0, 0, 90, 9))).unwrap();
                world.add_source(&ThermalSource::new([9, 9], 30.0, 200, 99.0)).unwrap();
                world.step();
            }
            let snapshot = index.get(&snapshots);
            world.restore(snapshot).unwrap();
            prop_assert_eq!([world.hash(), snapshot.hash()], [hashes[snapshot.tick() as usize]; 2]);
            for _ in 0..ticks {
                world.step();
                prop_assert_eq!(world.hash(), hashes[world.tick() as usize], "from {}", snapshot.tick());
            }
        }
        let ticks = straight.tick() - world.tick();
        run(&mut world, ticks);
        assert_same(&straight, &world, "restored");
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn bytes_and_deltas_carry_a_run_to_another_stepper(case in case(false), gaps in vec(0..30_u64, 3), reference: bool) {
        let database = case.database();
        let mut server = case.builder(&database).reference(reference).build().unwrap();
        case.schedule(&mut server);
        run(&mut server, gaps[0]);
        let mut sent = server.snapshot();
        let mut received = Snapshot::from_bytes(&sent.to_bytes(), database, LoadLimits::default()).unwrap();
        for &gap in &gaps[1..] {
            run(&mut server, gap);
            if gap % 2 == 0 {
                server.schedule(server.tick() + 33, Command::paint(&Paint::erase(Rect::new(0, 0, 9, 99))).unwrap()).unwrap();
            }
            let next = server.snapshot();
            let back = sent.delta_from(&next).unwrap();
            received = received.patched(&next.delta_from(&sent).unwrap(), LoadLimits::default()).unwrap();
            prop_assert_eq!(received.patched(&back, LoadLimits::default()).unwrap().to_bytes(), sent.to_bytes());
            sent = next;
        }
        let mut client = received.builder().threads(1).reference(!reference).build().unwrap();
        prop_assert_eq!(client.chunk_hashes(), server.chunk_hashes());
        run(&mut server, 40);
        run(&mut client, 40);
        assert_same(&server, &client, "joined");
    }
}

#[test]
fn going_back_restarts_a_conduction_timer_in_a_world_that_looks_the_same() {
    let mut stage = Stage::new(&crate::reactions::solids([]), 4, 1, PLACEMENTS[0]);
    stage.fill_at("a", [0, 0, 4, 1], 20);
    stage.fill_at("a", [0, 0, 1, 1], 22);
    let history: Vec<Snapshot> = (0..400).map(|_| (stage.world.snapshot(), stage.run(1)).0).collect();
    for start in &history[..300] {
        stage.world.restore(&history[399]).unwrap();
        stage.run(5);
        stage.world.restore(start).unwrap();
        stage.run(20);
        assert_eq!(stage.world.hash(), history[start.tick() as usize + 20].hash(), "{start:?}");
    }
}

#[test]
fn a_restore_marks_only_what_it_changed_as_dirty() {
    let mut stage = Stage::new(&basics(), 256, 256, PLACEMENTS[0]);
    stage.fill("wall", [0, 0, 256, 100]);
    let before = stage.world.snapshot();
    stage.fill("sand", [70, 140, 2, 2]);
    let revision = stage.world.revision();
    stage.world.restore(&before).unwrap();
    assert_eq!(stage.world.dirty_rects(revision), [Rect::new(64, 128, 64, 64)]);
    assert_eq!(stage.world.counts()[usize::from(stage.id("sand").0)], 0);
}

#[test]
fn a_server_repairs_a_client_with_the_chunks_that_differ() {
    let [mut server, mut client] = [20, 20].map(busy);
    client.paint(&Paint::erase(Rect::new(10, 10, 2, 2))).unwrap();
    client.add_source(&ThermalSource::new([9, 9], 3.0, 200, 99.0)).unwrap();
    let (truth, own) = (server.snapshot(), client.snapshot());
    let pairs = truth.chunk_hashes().into_iter().zip(client.chunk_hashes()).enumerate();
    let differing: Vec<usize> = pairs.filter(|(_, (a, b))| a != b).map(|(chunk, _)| chunk).collect();
    assert_eq!(differing, [0]);
    let repair = truth.repair(differing).unwrap();
    assert!(repair.len() < truth.to_bytes().len() / 4);
    client.restore(&own.patched(&repair, LoadLimits::default()).unwrap()).unwrap();
    run(&mut server, 60);
    run(&mut client, 60);
    assert_same(&server, &client, "repaired");

    assert!(matches!(
        client.snapshot().patched(&repair, LoadLimits::default()),
        Err(SaveError::OtherBase { .. })
    ));
    assert!(matches!(
        own.patched(&server.snapshot().delta_from(&truth).unwrap(), LoadLimits::default()),
        Err(SaveError::OtherBase { .. })
    ));
    assert!(truth.repair([9]).unwrap_err().to_string().contains("0 to 8"));
}

#[test]
fn a_diff_names_the_lowest_and_then_leftmost_cell() {
    let mut world = busy(0);
    let (base, wall) = (world.snapshot(), world.database().id("wall").unwrap());
    assert_eq!(base.diff(&busy(0).snapshot()), None);
    world.add_source(&ThermalSource::new([9, 9], 3.0, 200, 99.0)).unwrap();
    let difference = base.diff(&world.snapshot()).unwrap();
    assert!(difference.cell().is_none() && difference.to_string().starts_with("thermal source 1 is absent"));
    for place @ [x, y] in [[5, 70], [20, 9], [170, 3], [100, 3]] {
        world.paint(&Paint::new(wall, Rect::new(x, y, 1, 1))).unwrap();
        assert_eq!(base.diff(&world.snapshot()).unwrap().cell(), Some(place));
    }
    let text = base.diff(&world.snapshot()).unwrap().to_string();
    let expected = format!("cell (100, 3) is empty in one snapshot and \"wall\" (ID {}, 20 °C", wall.0);
    assert!(text.starts_with(&expected), "{text}");
}

#[test]
fn a_diff_names_the_next_source_id() {
    let mut world = busy(0);
    let base = world.snapshot();
    let id = world.add_source(&ThermalSource::new([9, 9], 3.0, 200, 99.0)).unwrap();
    world.remove_source(id).unwrap();
    assert_eq!(
        base.diff(&world.snapshot()).unwrap().to_string(),
        "the next source ID is 1 in one snapshot and 2 in the other"
    );
    assert_ne!(base.hash(), world.hash());
}

#[test]
fn peers_that_get_commands_join_late_roll_back_or_replay_hand_out_the_same_ids() {
    let (heater, drain) =
        (ThermalSource::new([9, 9], 3.0, 200, 99.0), Edit::dig(Rect::new(0, 0, 1, 1), Filter::new()));
    let add_all = |world: &mut Simulation| {
        let body = world.add_body(&Body::circle(2.0), Pose::default()).unwrap();
        (world.add_source(&heater).unwrap(), world.add_emitter(&drain).unwrap(), body)
    };
    let [mut host, mut peer] = [3, 3].map(busy);
    host.start_recording();
    for _ in 0..3 {
        let (source, emitter, body) = add_all(&mut host);
        let added = [
            Command::set_body(body, &Body::circle(2.0), Pose::default()),
            Command::set_source(source, &heater),
            Command::set_emitter(emitter, &drain, host.database()),
        ];
        added.into_iter().for_each(|command| peer.apply(&command.unwrap()).unwrap());
        [&mut host, &mut peer].into_iter().for_each(|world| world.remove_source(source).unwrap());
    }
    let (snapshot, replay) = (host.snapshot(), host.finish_recording().unwrap());
    let received =
        Snapshot::from_bytes(&snapshot.to_bytes(), host.database().clone(), LoadLimits::default()).unwrap();
    let replayed = replay.play(|builder| builder).unwrap().simulation().snapshot();
    let expected = add_all(&mut host);
    host.restore(&snapshot).unwrap();
    let [joiner, viewer] = [received, replayed].map(|snapshot| snapshot.builder().build().unwrap());
    for mut world in [host, peer, joiner, viewer] {
        assert_eq!((world.hash(), add_all(&mut world)), (snapshot.hash(), expected));
    }
}

#[test]
fn substances_that_behave_alike_are_told_apart_by_name() {
    let [own, reordered, renamed] =
        [["tin", "lead"], ["lead", "tin"], ["tin", "zinc"]].map(|names| solids(&names));
    assert!(![reordered.fingerprint(), renamed.fingerprint()].contains(&own.fingerprint()));
    assert!(matches!(own.check_handshake(&renamed.handshake()), Err(SaveError::OtherDatabase { .. })));
    let message = own.check_handshake(&reordered.handshake()).unwrap_err().to_string();
    let ids @ [first, second] = ["tin", "lead"].map(|name| own.id(name).unwrap().0);
    let expected = format!("\"lead\" has ID {first} in the peer's database and {second} in this one");
    assert!(message.contains(&expected), "{message}");

    let mut stage = Stage::new(&own, 2, 2, PLACEMENTS[0]);
    stage.fill("tin", [0, 0, 1, 1]);
    let (snapshot, saved) = (stage.world.snapshot(), matter_core::SavedWorld::of(&stage.world));
    let opened =
        Snapshot::from_bytes(&snapshot.to_bytes(), reordered.clone(), LoadLimits::default()).unwrap();
    stage.world = opened.builder().build().unwrap();
    assert_eq!((stage.count("tin"), stage.count("lead"), opened.is_exact()), (1, 0, false));
    assert!(matches!(stage.world.restore(&snapshot), Err(SimulationError::OtherDatabase { .. })));

    let [own, other] = [own, reordered].map(|database| saved.builder(database).build().unwrap().snapshot());
    let text = own.diff(&other).unwrap().to_string();
    assert!(ids.iter().all(|id| text.contains(&format!("\"tin\" (ID {id},"))), "{text}");
}

#[test]
fn a_peer_with_other_rules_or_substances_is_refused_with_the_reason() {
    let (own, other, snapshot) = (database().unwrap(), BakedDatabase::starter(), busy(3).snapshot());
    own.check_handshake(&own.handshake()).unwrap();
    let fingerprint = format!("{:016x}", own.fingerprint());
    let mut stranger = Simulation::new(other.clone(), 187, 161).unwrap();
    for message in [
        other.check_handshake(&own.handshake()).unwrap_err().to_string(),
        stranger
            .snapshot()
            .patched(&snapshot.repair([0]).unwrap(), LoadLimits::default())
            .unwrap_err()
            .to_string(),
        stranger.restore(&snapshot).unwrap_err().to_string(),
    ] {
        assert!(message.contains(&fingerprint), "{message}");
    }
    let smaller = Simulation::new(own.clone(), 9, 9).unwrap().restore(&snapshot);
    assert!(matches!(smaller, Err(SimulationError::OtherSize { .. })));

    // The rules version and the fingerprint lie together in each format.
    let terms = postcard::to_allocvec(&(RULES_VERSION, own.fingerprint())).unwrap();
    let of_rules_99 = |mut bytes: Vec<u8>| {
        let place = bytes.windows(terms.len()).position(|window| window == terms).unwrap();
        bytes[place] = 99;
        renew_checksum(&mut bytes);
        bytes
    };
    let stored = of_rules_99(snapshot.to_bytes());
    for error in [
        own.check_handshake(&of_rules_99(own.handshake())).unwrap_err(),
        snapshot.patched(&of_rules_99(snapshot.repair([0]).unwrap()), LoadLimits::default()).unwrap_err(),
    ] {
        assert!(matches!(error, SaveError::OtherRules { version: 99, .. }), "{error}");
    }
    // A stored snapshot still opens whole.
    let opened = Snapshot::from_bytes(&stored, own, LoadLimits::default()).unwrap();
    assert_eq!((opened.is_exact(), opened.diff(&snapshot)), (false, None));
}
