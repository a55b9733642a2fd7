//! Damaged bytes of every format give an error, and forged ones at worst a sound world.

use std::sync::Arc;

use matter_core::{
    BakedDatabase, Command, FileKind, LoadLimits, Paint, Rect, Replay, SaveError, SavedWorld, Simulation,
    Snapshot, SourceId, Stamp, ThermalSource,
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
        FileKind::Stamp => world.paint(&Paint::stamp(&Stamp::from_bytes(bytes, LIMITS())?, [1, 1]))?,
        FileKind::Snapshot => world.restore(&Snapshot::from_bytes(bytes, database, LIMITS())?)?,
        FileKind::Delta => world.restore(&world.snapshot().patched(bytes, LIMITS())?)?,
        FileKind::Command => world.apply(&Command::from_bytes(bytes, LIMITS())?)?,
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

fn small_world() -> Simulation {
    Simulation::builder(BakedDatabase::starter(), 8, 8).threads(1).build().unwrap()
}

/// `bytes` with the encoding of `new` in the place of that of `old`.
fn forge(bytes: &[u8], old: &impl serde::Serialize, new: &impl serde::Serialize) -> Vec<u8> {
    let (old, new) = (postcard::to_allocvec(old).unwrap(), postcard::to_allocvec(new).unwrap());
    let place = bytes.windows(old.len()).rposition(|window| window == old).unwrap();
    let mut forged = [&bytes[..place], &new, &bytes[place + old.len()..]].concat();
    renew_checksum(&mut forged);
    forged
}

/// A snapshot, delta and replay of [`small_world`], each of which holds `command`.
fn holders(command: Command) -> [(FileKind, Vec<u8>); 3] {
    let mut world = small_world();
    let base = world.snapshot();
    world.start_recording();
    world.schedule(1, command).unwrap();
    let snapshot = world.snapshot();
    world.step();
    [
        (FileKind::Snapshot, snapshot.to_bytes()),
        (FileKind::Delta, snapshot.delta_from(&base).unwrap()),
        (FileKind::Replay, world.finish_recording().unwrap().to_bytes()),
    ]
}

#[test]
fn the_limit_covers_the_stamps_in_commands() {
    let source = Simulation::builder(BakedDatabase::starter(), 100, 101).threads(1).build().unwrap();
    let paste = |height| {
        Command::paint(&Paint::stamp(&source.copy(Rect::new(0, 0, 100, height)).unwrap(), [0, 0])).unwrap()
    };
    for (kind, bytes) in holders(paste(100)) {
        load(kind, &bytes, &mut small_world()).unwrap();
    }
    for (kind, bytes) in holders(paste(101)) {
        let message = load(kind, &bytes, &mut small_world()).unwrap_err().to_string();
        let expected = format!("the {kind} holds a stamp of 100 x 101, and the limit is 10000 cells");
        assert!(message.contains(&expected), "{message}");
    }
}

#[test]
fn a_stamp_may_not_list_chunks_of_no_bytes() {
    let sheet = |chunks: &[(u32, &[u8])]| {
        postcard::to_allocvec(&([64_u32; 2], 0_u8, Vec::<()>::new(), chunks)).unwrap()
    };
    assert!(postcard::from_bytes::<Stamp>(&sheet(&[])).is_ok());
    assert!(postcard::from_bytes::<Stamp>(&sheet(&[(0, &[])])).is_err());
}

#[test]
fn a_source_out_of_range_is_refused_wherever_it_is_stored() {
    let widest = ThermalSource::new([i32::MIN, i32::MAX], 65_535.0, 255, 65_535.0).falloff(1.0);
    let command = Command::set_source(SourceId(3), &widest).unwrap();
    let mut world = small_world();
    let base = world.snapshot();
    world.apply(&command).unwrap();
    let placed = world.snapshot();
    let files = holders(command.clone()).into_iter().chain([
        (FileKind::Command, command.to_bytes()),
        (FileKind::Snapshot, placed.to_bytes()),
        (FileKind::Delta, placed.delta_from(&base).unwrap()),
        (FileKind::Delta, placed.repair([]).unwrap()),
    ]);
    // The radius and the rate as they are stored. Every value of the other fields is in range.
    let most @ [radius, rate] = [65_535_u32 * 16, 65_535 * 4096];
    let beyond =
        [([radius + 1, rate], "radius is 65535.0625;"), ([radius, rate + 1], "strength is 65535.0002")];
    for (kind, bytes) in files {
        load(kind, &bytes, &mut small_world()).unwrap();
        for (values, reason) in beyond {
            let error = load(kind, &forge(&bytes, &most, &values), &mut small_world()).unwrap_err();
            assert!(error.to_string().contains(reason), "{error}");
        }
    }
    for (values, reason) in beyond {
        let sent = postcard::to_allocvec(&(1_u8, 3_u32, widest.center, values, u16::MAX, 255_u8, 0_u8));
        let received: Command = postcard::from_bytes(&sent.unwrap()).unwrap();
        for error in [world.apply(&received).unwrap_err(), world.schedule(9, received).unwrap_err()] {
            assert!(error.to_string().contains(reason), "{error}");
        }
    }
    assert_eq!(world.snapshot().to_bytes(), placed.to_bytes());
}
