//! Damaged bytes of every format give an error, and forged ones at worst a sound world.

use std::sync::Arc;

use matter_core::{
    BakedDatabase, FileKind, LoadLimits, Replay, SaveError, SavedWorld, Simulation, Snapshot, Stamp,
};
use matter_tests::samples::{Samples, samples};
use matter_tests::{BODY, renew_checksum};

use crate::snapshots::run;

const LIMITS: fn() -> LoadLimits = || LoadLimits::cells(10_000);

/// Uses `bytes` on `world` as a game would.
fn load(kind: FileKind, bytes: &[u8], world: &mut Simulation) -> Result<(), SaveError> {
    let database = Arc::clone(world.database());
    match kind {
        FileKind::World => {
            *world = SavedWorld::from_bytes(bytes, LIMITS())?.builder(database).threads(1).build()?
        }
        FileKind::Stamp => {
            world.paint(&matter_core::Paint::stamp(&Stamp::from_bytes(bytes, LIMITS())?, [1, 1]))?
        }
        FileKind::Snapshot => world.restore(&Snapshot::from_bytes(bytes, database, LIMITS())?)?,
        FileKind::Delta => world.restore(&world.snapshot().patched(bytes)?)?,
        FileKind::Handshake => database.check_handshake(bytes)?,
        _ => {
            let replay = Replay::from_bytes(bytes, LIMITS())?;
            let mut playback = replay.play(|builder| builder.threads(1))?;
            while playback.step()? {}
        }
    }
    Ok(())
}

fn each_format(check: impl Fn(FileKind, &[u8], &Snapshot)) {
    let Samples { files, snapshot } = samples(matter_portable::database().unwrap()).unwrap();
    for (_, bytes) in &files {
        let kind = FileKind::of(bytes).unwrap();
        if kind != FileKind::BakedDatabase {
            load(kind, bytes, &mut start(&snapshot)).unwrap();
            check(kind, bytes, &snapshot);
        }
    }
}

fn start(snapshot: &Snapshot) -> Simulation {
    snapshot.builder().threads(1).build().unwrap()
}

/// `bytes` with each one changed in turn, by a seeded amount.
fn changes(bytes: &[u8], from: usize, seed: u32) -> impl Iterator<Item = Vec<u8>> {
    (from..bytes.len()).map(move |place| {
        let mut changed = bytes.to_vec();
        changed[place] ^= ((place as u32 ^ seed << 16).wrapping_mul(0x9e37_79b9) >> 8) as u8 % 255 + 1;
        changed
    })
}

#[test]
fn every_truncation_and_changed_byte_is_refused_and_changes_nothing() {
    each_format(|kind, bytes, snapshot| {
        let mut world = start(snapshot);
        let truncations = (0..bytes.len()).map(|length| bytes[..length].to_vec());
        for damaged in truncations.chain(changes(bytes, 0, 1)).chain([[bytes, b"\n"].concat()]) {
            assert!(load(kind, &damaged, &mut world).is_err(), "{kind}");
        }
        assert_eq!(world.snapshot().to_bytes(), snapshot.to_bytes());
    });
}

#[test]
fn a_right_checksum_does_not_admit_what_would_break_a_world() {
    each_format(|kind, bytes, snapshot| {
        for mut forged in changes(bytes, BODY, 2).chain(changes(bytes, BODY, 3)) {
            renew_checksum(&mut forged);
            let mut world = start(snapshot);
            if load(kind, &forged, &mut world).is_err() {
                assert_eq!(world.hash(), snapshot.hash(), "{kind}");
                continue;
            }
            let mut reference = world.snapshot().builder().reference(true).build().unwrap();
            run(&mut world, 3);
            run(&mut reference, 3);
            assert_eq!((world.hash(), world.counts()), (reference.hash(), reference.counts()), "{kind}");
        }
    });
}

#[test]
fn errors_say_what_is_wrong() {
    let mut huge = Simulation::builder(BakedDatabase::starter(), 16_384, 16_384).threads(1).build().unwrap();
    huge.start_recording();
    let files = [
        (FileKind::World, SavedWorld::of(&huge).to_bytes()),
        (FileKind::Stamp, huge.copy(huge.bounds()).unwrap().to_bytes()),
        (FileKind::Snapshot, huge.snapshot().to_bytes()),
        (FileKind::Replay, huge.finish_recording().unwrap().to_bytes()),
    ];
    for (kind, mut bytes) in files {
        let mut message = |kind, bytes: &[u8]| load(kind, bytes, &mut huge).unwrap_err().to_string();
        assert!(message(kind, &bytes).contains("is 16384 x 16384, and the limit is 10000 cells"));
        assert!(
            message(FileKind::Delta, &bytes).contains(&format!("this is a {kind}, and a delta is needed"))
        );
        bytes[8] = 77;
        assert!(message(kind, &bytes).contains("has format version 77"));
    }
}
