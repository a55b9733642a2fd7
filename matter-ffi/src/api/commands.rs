//! Commands
//!
//! The same commands before the same ticks give the same cells everywhere, so peers need only exchange these.

use matter_core::{Command, Paint, SourceId, SubstanceId};

use super::prelude::*;

/// A change to a world, in a form that can be scheduled and sent. It never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterCommand {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterCommand => Command);

/// What one colour of an image paints.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterKeyColor {
    /// Its opacity is not read.
    pub color: MatterColor,
    /// An ID.
    pub substance: u16,
}

/// One that paints or erases.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_paint(
    paint: *const MatterPaint,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::paint(&paint_from(paint)?)?))
}

/// One that paints `rect` from an image of its size, top row first, with the substance that `key` gives each colour.
/// A pixel that is less than half opaque leaves its cell alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_paint_image(
    rect: MatterRect,
    pixels: *const MatterColor,
    pixel_count: usize,
    key: *const MatterKeyColor,
    key_count: usize,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || {
        let rgba = bytemuck::cast_slice(elements(pixels, pixel_count, "pixels")?);
        let entry =
            |&MatterKeyColor { color, substance }| ([color.r, color.g, color.b], SubstanceId(substance));
        let key: Vec<_> = elements(key, key_count, "key")?.iter().map(entry).collect();
        Ok(Command::paint(&Paint::image(rect.into(), rgba, &key)?)?)
    })
}

/// One that adds the source with this ID, which you choose, or replaces it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_set_source(
    source_id: u32,
    source: *const MatterThermalSource,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::set_source(SourceId(source_id), &source_from(source)?)?))
}

/// One that removes the source with this ID, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_remove_source(
    source_id: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::remove_source(SourceId(source_id))))
}

/// One that changes the settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_set_settings(
    settings: *const MatterSettings,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::set_settings(&settings_from(settings)?)?))
}

/// What to send a peer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_to_bytes(
    command: MatterCommand,
    bytes: *mut MatterBytes,
) -> MatterStatus {
    create(bytes, || Ok(command.get()?.to_bytes()))
}

/// Applies a command now, before the next tick.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_apply(
    simulation: MatterSimulation,
    command: MatterCommand,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.apply(&*command.get()?)?)))
}

/// Applies a command as soon as `tick` ticks have run, after those that were scheduled for then before it.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_schedule(
    simulation: MatterSimulation,
    tick: u64,
    command: MatterCommand,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.schedule(tick, Command::clone(&*command.get()?))?)))
}

/// Reads what a peer sent, which need not be trusted. `limits` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_from_bytes(
    data: *const u8,
    length: usize,
    limits: *const MatterLoadLimits,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::from_bytes(elements(data, length, "data")?, limits_from(limits)?)?))
}
