//! Saved worlds and stamps
//!
//! Both know their substances by name, so they outlast their database and this release. Bytes that are read need not
//! be trusted.

use std::sync::Arc;

use matter_core::{Command, Paint, SavedWorld, Stamp};

use super::prelude::*;

/// A whole game world: its cells, tick, settings, sources, emitters, bodies, particles and scheduled commands. It never
/// changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterSavedWorld {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterSavedWorld => SavedWorld);

/// Cells to paste into any world, compressed. It never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterStamp {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterStamp => Stamp);

/// Facts about a stamp.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterStampInfo {
    /// In bytes.
    pub struct_size: u32,
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
}

impl Growing for MatterStampInfo {
    const FIRST_SIZE: usize = 12;
}

/// Copies the world. The slow part of saving can then be left to another thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_saved_world(
    simulation: MatterSimulation,
    saved: *mut MatterSavedWorld,
) -> MatterStatus {
    create(saved, || running(simulation, |world| Ok(SavedWorld::of(world))))
}

/// Writes a `.matterworld` file. A crash or a full disk leaves an older one whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_saved_world_save(
    saved: MatterSavedWorld,
    path: *const c_char,
) -> MatterStatus {
    guard(|| Ok(saved.get()?.save(text(path, "path")?)?))
}

/// The contents of that file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_saved_world_to_bytes(
    saved: MatterSavedWorld,
    bytes: *mut MatterBytes,
) -> MatterStatus {
    create(bytes, || Ok(saved.get()?.to_bytes()))
}

/// Reads the file of a saved world, or of a snapshot. `limits` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_saved_world_load(
    path: *const c_char,
    limits: *const MatterLoadLimits,
    saved: *mut MatterSavedWorld,
) -> MatterStatus {
    create(saved, || Ok(SavedWorld::load(text(path, "path")?, limits_from(limits)?)?))
}

/// The same from memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_saved_world_from_bytes(
    data: *const u8,
    length: usize,
    limits: *const MatterLoadLimits,
    saved: *mut MatterSavedWorld,
) -> MatterStatus {
    create(saved, || Ok(SavedWorld::from_bytes(elements(data, length, "data")?, limits_from(limits)?)?))
}

/// A copy with `replacement`, which may be "empty", wherever it has the substance `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_saved_world_replace(
    saved: MatterSavedWorld,
    name: *const c_char,
    replacement: *const c_char,
    replaced: *mut MatterSavedWorld,
) -> MatterStatus {
    create(replaced, || Ok(saved.get()?.replace(text(name, "name")?, text(replacement, "replacement")?)))
}

/// Builds the world, which carries on from its saved tick. It gives `MATTER_ERROR_MISMATCH` if `baked` lacks a
/// substance. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_saved_world_start(
    saved: MatterSavedWorld,
    baked: MatterBakedDatabase,
    options: *const MatterSimulationOptions,
    simulation: *mut MatterSimulation,
) -> MatterStatus {
    create(simulation, || {
        let builder = saved.get()?.builder(Arc::clone(&*baked.get()?));
        Ok(World::of(configured(builder, options)?.build()?))
    })
}

/// Copies the cells of a region.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_copy(
    simulation: MatterSimulation,
    rect: MatterRect,
    stamp: *mut MatterStamp,
) -> MatterStatus {
    create(stamp, || running(simulation, |world| Ok(world.copy(rect.into())?)))
}

/// Describes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_stamp_info(
    stamp: MatterStamp,
    info: *mut MatterStampInfo,
    struct_size: usize,
) -> MatterStatus {
    describe(info, struct_size, || {
        let bounds = stamp.get()?.bounds();
        Ok(MatterStampInfo { struct_size: 0, width: bounds.width, height: bounds.height })
    })
}

/// The contents of a `.matterstamp` file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_stamp_to_bytes(stamp: MatterStamp, bytes: *mut MatterBytes) -> MatterStatus {
    create(bytes, || Ok(stamp.get()?.to_bytes()))
}

/// Reads a stamp, or the cells of a saved world or a snapshot. `limits` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_stamp_from_bytes(
    data: *const u8,
    length: usize,
    limits: *const MatterLoadLimits,
    stamp: *mut MatterStamp,
) -> MatterStatus {
    create(stamp, || Ok(Stamp::from_bytes(elements(data, length, "data")?, limits_from(limits)?)?))
}

/// A command that pastes a stamp with its bottom-left cell at (`x`, `y`). With the flag `overlay`, its empty cells
/// leave the world alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_paint_stamp(
    stamp: MatterStamp,
    x: i32,
    y: i32,
    overlay: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || {
        let paste = if flag(overlay, "overlay")? { Paint::overlay } else { Paint::stamp };
        Ok(Command::paint(&paste(&*stamp.get()?, [x, y]))?)
    })
}
