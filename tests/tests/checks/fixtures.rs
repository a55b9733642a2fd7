//! The committed files of each format version still open. Never rewrite those of a released version.

use std::path::Path;

use matter_core::{
    BakedDatabase, BodyId, Command, Database, LoadLimits, Rect, Replay, SaveError, SavedWorld, Simulation,
    Snapshot, Stamp,
};
use matter_tests::assert_same;

use crate::snapshots::run;

fn read_from(version: u32, name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("fixtures/{version}/{name}"))).unwrap()
}

fn read(name: &str) -> Vec<u8> {
    read_from(1, name)
}

fn database() -> BakedDatabase {
    BakedDatabase::from_bytes(&read("database.matterbake")).unwrap()
}

#[test]
fn the_lasting_formats_of_version_1_open_whole() {
    let limits = LoadLimits::default();
    for name in ["world.matterworld", "snapshot"] {
        let saved = SavedWorld::from_bytes(&read(name), limits).unwrap();
        let settings = saved.settings();
        assert_eq!((saved.tick(), saved.seed(), settings.tick_hz, settings.gravity), (12, 5, 90, 0.5));
        let world = saved.builder(database()).build().unwrap();
        assert!(saved.counts_aloft().eq([("wall", 4), ("sand", 3)]));
        assert_eq!(world.particles().filter(|particle| particle.velocity[1] > 0.0).count(), 3);
        let cells = world.cells(Rect::new(0, 0, 70, 12)).unwrap();
        let weighted = |value: &dyn Fn(matter_core::Cell) -> i64| -> i64 {
            cells.iter().zip(1..).map(|(&cell, place)| value(cell) * place).sum()
        };
        let sums = [
            weighted(&|cell| cell.substance().0.into()),
            weighted(&|cell| cell.temperature().into()),
            weighted(&|cell| cell.grain().into()),
            weighted(&|cell| cell.life(world.database()).unwrap_or(0).into()),
            weighted(&|cell| cell.is_burning().into()),
        ];
        assert_eq!(sums, [209_382, 1_402_069, 3_744_457, 1_810_168, 1_291]);

        let stamp = Stamp::from_bytes(&read("stamp.matterstamp"), limits).unwrap();
        let mut pasted = matter_core::Simulation::new(database(), 12, 9).unwrap();
        pasted.paint(&matter_core::Paint::stamp(&stamp, [0, 0])).unwrap();
        assert_eq!(pasted.cells(stamp.bounds()), world.cells(Rect::new(56, 0, 12, 9)));
    }
}

fn played(replay: &Replay) -> Snapshot {
    let mut playback = replay.play(|builder| builder).unwrap();
    while playback.step().unwrap() {}
    playback.simulation().snapshot()
}

/// The sources, emitters and bodies before and after the scheduled commands of the samples have run.
fn assert_carries_on(mut world: Simulation) {
    let ids = |world: &Simulation| -> [Vec<u32>; 3] {
        let (sources, emitters) = (world.source_ids().map(|id| id.0), world.emitter_ids().map(|id| id.0));
        [sources.collect(), emitters.collect(), world.body_ids().map(|id| id.0).collect()]
    };
    assert_eq!((world.tick(), ids(&world)), (12, [vec![0], vec![0], vec![0]]));
    assert_eq!((world.lifted_cells(BodyId(0)).unwrap().count(), world.particles().len()), (4, 3));
    run(&mut world, 12);
    assert_eq!(ids(&world)[..2], [[7], [3]]);
    assert!(world.body_ids().any(|id| id == BodyId(1)) && world.body_pose(BodyId(0)).is_err());
    assert_eq!(world.settings().tick_hz, 60);
}

#[test]
fn a_snapshot_of_version_1_opens_whole_and_carries_on() {
    let limits = LoadLimits::default();
    let snapshot = Snapshot::from_bytes(&read("snapshot"), database(), limits).unwrap();
    assert!(!snapshot.is_exact());
    let saved = SavedWorld::from_bytes(&read("snapshot"), limits).unwrap();
    let saved_again = SavedWorld::from_bytes(&saved.to_bytes(), limits).unwrap();
    for builder in [snapshot.builder(), saved.builder(database()), saved_again.builder(database())] {
        let world = builder.build().unwrap();
        assert_eq!(world.hash(), snapshot.hash());
        assert_carries_on(world);
    }
}

/// Such a file has only the IDs of the water and the snow that it is yet to paint.
#[test]
fn a_snapshot_of_version_1_asks_for_the_names_that_it_lacks_when_ids_have_moved() {
    let (old, saved) =
        (database(), SavedWorld::from_bytes(&read("snapshot"), LoadLimits::default()).unwrap());
    let mut reordered = Database::new();
    for (id, name) in old.names().skip(1).collect::<Vec<_>>().into_iter().rev() {
        reordered.add_substance(matter_core::Substance::new(name, old.phase(id).unwrap()));
    }
    let reordered = reordered.bake().unwrap();
    let missing = saved.missing_from(&reordered);
    assert!(missing.contains(&format!("#{}", old.id("snow").unwrap().0)), "{missing:?}");
    let name_of = |number: &str| old.name(matter_core::SubstanceId(number[1..].parse().unwrap())).unwrap();
    let named = missing.iter().fold(saved, |saved, number| saved.replace(number, name_of(number)));
    assert_carries_on(named.builder(reordered).build().unwrap());
}

#[test]
fn a_replay_of_version_1_plays_its_commands_unchecked() {
    let replay = Replay::from_bytes(&read("replay.matterreplay"), LoadLimits::default()).unwrap();
    assert_eq!((replay.ticks(), replay.commands(), replay.checks_hashes()), (24, 23, false));
    let end = played(&replay).builder().build().unwrap();
    assert_eq!((end.tick(), end.source_ids().count(), end.emitter_ids().count()), (24, 1, 1));
    let again = Replay::from_bytes(&replay.to_bytes(), LoadLimits::default()).unwrap();
    assert_eq!((played(&again).hash(), again.rules_version()), (end.hash(), 1));
}

#[test]
fn messages_from_a_peer_of_version_1_are_refused_with_the_cure() {
    let snapshot = Snapshot::from_bytes(&read("snapshot"), database(), LoadLimits::default()).unwrap();
    let patch = |name| snapshot.patched(&read(name), LoadLimits::default()).unwrap_err();
    for error in
        [database().check_handshake(&read("handshake")).unwrap_err(), patch("delta"), patch("repair")]
    {
        assert!(error.to_string().contains("same release"), "{error}");
    }
}

#[test]
fn the_files_of_version_2_open_whole() {
    let (limits, read) = (LoadLimits::default(), |name| read_from(2, name));
    let database = BakedDatabase::from_bytes(&read("database.matterbake")).unwrap();
    let snapshot = Snapshot::from_bytes(&read("snapshot"), database.clone(), limits).unwrap();
    let world = SavedWorld::from_bytes(&read("world.matterworld"), limits)
        .unwrap()
        .builder(database)
        .build()
        .unwrap();
    assert_same(&snapshot.builder().build().unwrap(), &world, "the snapshot and the saved world");
    let stamp = Stamp::from_bytes(&read("stamp.matterstamp"), limits).unwrap();
    assert_eq!(stamp, world.copy(Rect::new(56, 0, 12, 9)).unwrap());
    assert_carries_on(world);
    Command::from_bytes(&read("command"), limits).unwrap();
    assert_eq!(played(&Replay::from_bytes(&read("replay.matterreplay"), limits).unwrap()).tick(), 24);
}

/// Hosts may have put commands in their own files with serde, which wrote the body of the file.
#[test]
fn a_command_that_version_1_wrote_through_serde_is_read() {
    let through_serde: Command = postcard::from_bytes(&read("command")[matter_tests::BODY..]).unwrap();
    assert_eq!(through_serde, Command::from_bytes(&read("command"), LoadLimits::default()).unwrap());
}

#[test]
fn a_command_of_version_1_pastes_its_stamp() {
    let command = matter_core::Command::from_bytes(&read("command"), LoadLimits::default()).unwrap();
    let mut world = matter_core::Simulation::new(database(), 70, 12).unwrap();
    world.apply(&command).unwrap();
    let pasted = world.cells(Rect::new(40, 6, 3, 3)).unwrap().iter().filter(|cell| !cell.is_empty()).count();
    assert!(pasted > 0 && world.counts()[0] == 70 * 12 - pasted as u64);
    let refused = matter_core::Command::from_bytes(&read("command"), LoadLimits::cells(8));
    assert!(matches!(refused, Err(SaveError::StampTooLarge { .. })));
}
