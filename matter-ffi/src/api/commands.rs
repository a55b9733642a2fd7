//! Commands
//!
//! The same commands before the same ticks give the same cells everywhere, so peers need to exchange only commands.

use matter_core::{Command, Paint, SourceId, SubstanceId};

use super::prelude::*;

/// A command: a change to a world, in a form that can be scheduled and sent to peers. A command never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterCommand {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterCommand => Command);

/// One entry of a colour key, which says what substance one colour of an image paints.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterKeyColor {
    /// The colour to match in the image. The colour's alpha is ignored.
    pub color: MatterColor,
    /// The ID of the substance that the colour paints.
    pub substance: u16,
}

/// Creates a command that paints or erases cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_paint(
    paint: *const MatterPaint,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::paint(&paint_from(paint)?)?))
}

/// Creates a command that paints `rect` from an image of the same size, top row first. `key` gives the substance for
/// each colour. A pixel that is less than half opaque leaves its cell unchanged.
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

/// Creates a command that adds or replaces the thermal source with this ID. You choose the ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_set_source(
    source_id: u32,
    source: *const MatterThermalSource,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::set_source(SourceId(source_id), &source_from(source)?)?))
}

/// Creates a command that removes the thermal source with this ID, if that source exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_remove_source(
    source_id: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::remove_source(SourceId(source_id))))
}

/// Creates a command that changes the simulation's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_set_settings(
    settings: *const MatterSettings,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::set_settings(&settings_from(settings)?)?))
}

/// Serialises the command as bytes to send to a peer.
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

/// Schedules a command to be applied as soon as the world has run `tick` ticks in total. Commands for the same tick are
/// applied in the order in which they were scheduled.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_schedule(
    simulation: MatterSimulation,
    tick: u64,
    command: MatterCommand,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.schedule(tick, Command::clone(&*command.get()?))?)))
}

/// Reads a command from the bytes that a peer sent. Untrusted bytes are safe to pass. `limits` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_from_bytes(
    data: *const u8,
    length: usize,
    limits: *const MatterLoadLimits,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::from_bytes(elements(data, length, "data")?, limits_from(limits)?)?))
}
