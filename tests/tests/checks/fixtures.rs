//! The committed files of each format version still open. Never rewrite those of a released version.

use std::path::Path;

use matter_core::{
    BakedDatabase, LoadLimits, RULES_VERSION, Rect, Replay, SaveError, SavedWorld, Snapshot, Stamp,
};

use crate::snapshots::run;

fn read(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/1").join(name)).unwrap()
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

#[test]
fn the_exact_formats_of_version_1_carry_on_under_their_rules() {
    let replay = Replay::from_bytes(&read("replay.matterreplay"), LoadLimits::default()).unwrap();
    assert_eq!((replay.ticks(), replay.commands()), (24, 23));
    let snapshot = Snapshot::from_bytes(&read("snapshot"), database(), LoadLimits::default());
    let (playback, handshake) =
        (replay.play(|builder| builder), database().check_handshake(&read("handshake")));
    if replay.rules_version() != RULES_VERSION {
        let errors = [snapshot.err(), playback.err(), handshake.err()];
        return assert!(errors.iter().all(|error| matches!(error, Some(SaveError::OtherRules { .. }))));
    }
    handshake.unwrap();
    let (snapshot, mut playback) = (snapshot.unwrap(), playback.unwrap());
    while playback.step().unwrap() {}
    let mut world =
        snapshot.patched(&read("repair"), LoadLimits::default()).unwrap().builder().build().unwrap();
    run(&mut world, 12);
    assert_eq!(
        [world.hash(), snapshot.patched(&read("delta"), LoadLimits::default()).unwrap().hash()],
        [playback.simulation().hash(); 2]
    );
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
