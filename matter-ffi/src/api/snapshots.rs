//! Snapshots, deltas and replays
//!
//! Deltas and repairs need the same rules version and database fingerprint. Bytes that are read need not be
//! trusted. Chunks are 64 x 64 cells, numbered row by row from the bottom-left.

use std::sync::Arc;

use matter_core::Snapshot;

use super::prelude::*;

/// All that decides a world's future. It never changes. Those of one world share what is equal in them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterSnapshot {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterSnapshot => Snapshot);

/// Facts about a snapshot.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterSnapshotInfo {
    /// In bytes.
    pub struct_size: u32,
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
    /// It is 0.
    pub reserved: u32,
    /// How many ticks had run.
    pub tick: u64,
    /// What `matter_simulation_hash` gave.
    pub hash: u64,
    /// A flag. It is 0 if the snapshot was read under other rules or another database than it was saved under. It is
    /// then whole, but may take another course than the world that it was taken from.
    pub is_exact: u32,
    /// It is 0.
    pub padding: u32,
}

impl Growing for MatterSnapshotInfo {
    const FIRST_SIZE: usize = 32;
}

/// The exact state. On the CPU it copies only what has changed since the last snapshot or restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_snapshot(
    simulation: MatterSimulation,
    snapshot: *mut MatterSnapshot,
) -> MatterStatus {
    create(snapshot, || running(simulation, |world| Ok(world.snapshot())))
}

/// Rolls back, or forward, to a snapshot of the same size and database.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_restore(
    simulation: MatterSimulation,
    snapshot: MatterSnapshot,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.restore(&*snapshot.get()?)?)))
}

/// Describes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_snapshot_info(
    snapshot: MatterSnapshot,
    info: *mut MatterSnapshotInfo,
    struct_size: usize,
) -> MatterStatus {
    describe(info, struct_size, || {
        let snapshot = snapshot.get()?;
        let MatterRect { width, height, .. } = snapshot.bounds().into();
        Ok(MatterSnapshotInfo {
            width,
            height,
            tick: snapshot.tick(),
            hash: snapshot.hash(),
            is_exact: snapshot.is_exact().into(),
            ..Zeroable::zeroed()
        })
    })
}

/// Builds a world that carries on from it, as a late joiner does. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_snapshot_start(
    snapshot: MatterSnapshot,
    options: *const MatterSimulationOptions,
    simulation: *mut MatterSimulation,
) -> MatterStatus {
    create(simulation, || Ok(World::of(configured(snapshot.get()?.builder(), options)?.build()?)))
}

/// Compressed bytes that any platform can read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_snapshot_to_bytes(
    snapshot: MatterSnapshot,
    bytes: *mut MatterBytes,
) -> MatterStatus {
    create(bytes, || Ok(snapshot.get()?.to_bytes()))
}

/// Reads the bytes of a snapshot, from this release or an earlier one. Its substances are found in `baked` by name.
/// `limits` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_snapshot_from_bytes(
    baked: MatterBakedDatabase,
    data: *const u8,
    length: usize,
    limits: *const MatterLoadLimits,
    snapshot: *mut MatterSnapshot,
) -> MatterStatus {
    create(snapshot, || {
        Ok(Snapshot::from_bytes(
            elements(data, length, "data")?,
            Arc::clone(&*baked.get()?),
            limits_from(limits)?,
        )?)
    })
}

/// The delta with which `matter_snapshot_patched` makes `snapshot` from `earlier`, however many ticks apart they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_snapshot_delta_from(
    snapshot: MatterSnapshot,
    earlier: MatterSnapshot,
    bytes: *mut MatterBytes,
) -> MatterStatus {
    create(bytes, || Ok(snapshot.get()?.delta_from(&*earlier.get()?)?))
}

/// A hash of each chunk, to find where two peers differ.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_snapshot_chunk_hashes(
    snapshot: MatterSnapshot,
    hashes: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| give(&snapshot.get()?.chunk_hashes(), hashes, capacity, count))
}

/// The repair with which `matter_snapshot_patched` puts these chunks into any snapshot of the same tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_snapshot_repair(
    snapshot: MatterSnapshot,
    chunks: *const u32,
    count: usize,
    bytes: *mut MatterBytes,
) -> MatterStatus {
    create(bytes, || {
        Ok(snapshot.get()?.repair(elements(chunks, count, "chunks")?.iter().map(|&chunk| chunk as usize))?)
    })
}

/// A copy with a delta or a repair applied. `limits` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_snapshot_patched(
    snapshot: MatterSnapshot,
    data: *const u8,
    length: usize,
    limits: *const MatterLoadLimits,
    patched: *mut MatterSnapshot,
) -> MatterStatus {
    create(patched, || Ok(snapshot.get()?.patched(elements(data, length, "data")?, limits_from(limits)?)?))
}

/// Starts noting every command and the hash after every tick, and drops any earlier recording.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_start_recording(simulation: MatterSimulation) -> MatterStatus {
    guard(|| {
        running(simulation, |world| {
            world.start_recording();
            Ok(())
        })
    })
}

/// Stops recording, and gives the contents of a `.matterreplay` file, which the `matter replay` command checks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_finish_recording(
    simulation: MatterSimulation,
    bytes: *mut MatterBytes,
) -> MatterStatus {
    create(bytes, || {
        let message = "the simulation is not recording; call matter_simulation_start_recording first";
        let replay = running(simulation, |world| Ok(world.finish_recording()))?;
        Ok(replay.ok_or_else(|| Failure::new(MATTER_ERROR_NOT_FOUND, message))?.to_bytes())
    })
}
