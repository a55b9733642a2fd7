//! The binary formats. The checksum is renewed, so that changes reach the checks behind it.

use std::sync::{Arc, LazyLock};

use matter_core::{
    BakedDatabase, Command, Database, FileKind, LoadLimits, Paint, Replay, SavedWorld, Simulation, Snapshot,
    Stamp,
};
use matter_render::{LibraryBaker, RenderLibrary};
use matter_tests::samples::{Samples, samples};
use matter_tests::{BODY, renew_checksum};

use crate::texts::{SURFACES, draw, mixture};
use crate::{Outcome, check_sound};

/// A replay may ask for any number.
const MAX_TICKS: usize = 40;

static SAMPLES: LazyLock<Samples> =
    LazyLock::new(|| matter_portable::database().and_then(samples).expect("the samples can be made"));
static SURFACED: LazyLock<Database> =
    LazyLock::new(|| Database::from_toml(SURFACES, "").expect("it is valid"));
static SURFACED_BAKE: LazyLock<Arc<BakedDatabase>> =
    LazyLock::new(|| SURFACED.bake().expect("it is valid").into());

/// The samples whose names start with these.
pub fn files(names: &[&str]) -> Vec<Vec<u8>> {
    let library = LibraryBaker::default().size(4).bake(&SURFACED).expect("it is valid");
    let all = SAMPLES.files.iter().cloned().chain([("pair", library.to_bytes())]);
    all.filter(|(name, _)| names.iter().any(|start| name.starts_with(start)))
        .map(|(_, bytes)| bytes)
        .collect()
}

pub fn load(bytes: &[u8]) -> Outcome {
    let (mut bytes, limits) = (bytes.to_vec(), LoadLimits::cells(10_000));
    if bytes.len() >= BODY {
        renew_checksum(&mut bytes);
    }
    let mut world = SAMPLES.snapshot.builder().threads(1).build()?;
    let database = world.database().clone();
    match FileKind::of(&bytes).ok_or("it is of no kind")? {
        FileKind::BakedDatabase => {
            let baked = Arc::new(BakedDatabase::from_bytes(&bytes)?);
            draw(&mixture(baked.clone())?, None)?;
            world = mixture(baked)?;
        }
        FileKind::RenderLibrary => {
            return draw(&mixture(SURFACED_BAKE.clone())?, Some(RenderLibrary::from_bytes(&bytes)?));
        }
        FileKind::Handshake => return Ok(database.check_handshake(&bytes)?),
        FileKind::World => {
            world = SavedWorld::from_bytes(&bytes, limits)?.builder(database).threads(1).build()?
        }
        FileKind::Stamp => world.paint(&Paint::stamp(&Stamp::from_bytes(&bytes, limits)?, [1, 1]))?,
        FileKind::Snapshot => {
            SavedWorld::from_bytes(&bytes, limits)?;
            world = Snapshot::from_bytes(&bytes, database, limits)?.builder().threads(1).build()?;
        }
        FileKind::Delta => world.restore(&world.snapshot().patched(&bytes, limits)?)?,
        FileKind::Command => world.apply(&Command::from_bytes(&bytes, limits)?)?,
        _ => return play(&Replay::from_bytes(&bytes, limits)?),
    }
    check_sound(world, 4);
    Ok(())
}

fn play(replay: &Replay) -> Outcome {
    let mut playback = replay.play(|builder| builder.threads(1))?;
    for _ in 0..MAX_TICKS {
        playback.step()?;
    }
    let world: &Simulation = playback.simulation();
    draw(world, None)
}
