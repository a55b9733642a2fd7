//! Edits and emitters
//!
//! An edit is a paint that writes only over the cells that a filter selects, and skips cells that already hold the
//! paint's substance. An edit with `MATTER_EMPTY` digs. An emitter is an edit that is repeated before every tick, such
//! as a spring or a drain. A simulation holds up to 4096 emitters, and both snapshots and saved worlds include them.
//!
//! A paint's `effect` makes an edit heat, cool, light or put out cells in place, its `strength` spares hard cells, and
//! its `max_cells` pours or scoops an exact number of cells. On a GPU, an edit or an emitter that has an `effect` or
//! `max_cells` waits for the cells.

use matter_core::{Command, Edit, EmitterId, SubstanceId};

use super::prelude::*;

unsafe fn edit_from(paint: *const MatterPaint, filter: MatterFilter) -> Outcome<Edit> {
    let given = options(paint, "paint")?;
    let (shape, filter) = (given.shape()?, Clone::clone(&*filter.get()?));
    let degrees = within(given.degrees, "degrees", 0..=255)? as u8;
    let mut edit = match within(given.effect, "effect", MATTER_EFFECT_REPLACE..=MATTER_EFFECT_EXTINGUISH)? {
        MATTER_EFFECT_HEAT => Edit::heat(shape, filter, degrees),
        MATTER_EFFECT_COOL => Edit::cool(shape, filter, degrees),
        MATTER_EFFECT_IGNITE => Edit::ignite(shape, filter),
        MATTER_EFFECT_EXTINGUISH => Edit::extinguish(shape, filter),
        _ => Edit::replace(shape, filter, SubstanceId(given.substance)),
    };
    if given.strength != MATTER_UNLIMITED {
        edit = edit.strength(within(given.strength, "strength", 0..=255)? as u8);
    }
    if given.max_cells != MATTER_UNLIMITED {
        edit = edit.max_cells(within(given.max_cells, "max_cells", 0..=Edit::CELL_LIMIT as i32)? as u32);
    }
    let edit = edit.coverage(given.coverage).velocity(given.velocity.into());
    Ok(given.temperature().into_iter().fold(edit, Edit::temperature))
}

/// The outputs are checked first, since a refused call changes nothing.
unsafe fn report(
    simulation: MatterSimulation,
    edit: &Edit,
    (taken, capacity, id_count): (*mut u64, usize, *mut usize),
) -> Outcome {
    running(simulation, |world| {
        let needed = world.database().id_count();
        if capacity < needed {
            return give(&vec![0; needed], taken, capacity, id_count);
        }
        let id_count = Output::new(id_count, "the output for the length")?;
        elements_mut(taken, capacity, needed, "the buffer")?.copy_from_slice(&world.edit(edit)?);
        id_count.put(needed);
        Ok(())
    })
}

/// Paints now, but only over the cells that the filter selects. `taken` receives the number of cells of each substance
/// that were replaced or changed, indexed by substance ID. On a GPU, the call waits for those counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_edit(
    simulation: MatterSimulation,
    paint: *const MatterPaint,
    filter: MatterFilter,
    taken: *mut u64,
    capacity: usize,
    id_count: *mut usize,
) -> MatterStatus {
    guard(|| report(simulation, &edit_from(paint, filter)?, (taken, capacity, id_count)))
}

/// Edits as `matter_simulation_edit` does, but only the cells that are connected to cell (`x`, `y`). Cells connect side
/// to side, through selected cells inside the paint's shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_flood(
    simulation: MatterSimulation,
    paint: *const MatterPaint,
    filter: MatterFilter,
    x: i32,
    y: i32,
    taken: *mut u64,
    capacity: usize,
    id_count: *mut usize,
) -> MatterStatus {
    guard(|| report(simulation, &edit_from(paint, filter)?.flood_from([x, y]), (taken, capacity, id_count)))
}

/// Adds an emitter, which repeats an edit before every tick. The paint's `coverage` sets the emitter's rate. The
/// emitter gets the lowest free emitter ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_add_emitter(
    simulation: MatterSimulation,
    paint: *const MatterPaint,
    filter: MatterFilter,
    emitter_id: *mut u32,
) -> MatterStatus {
    query(emitter_id, || running(simulation, |world| Ok(world.add_emitter(&edit_from(paint, filter)?)?.0)))
}

/// Replaces an emitter, to move the emitter or to change its settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_set_emitter(
    simulation: MatterSimulation,
    emitter_id: u32,
    paint: *const MatterPaint,
    filter: MatterFilter,
) -> MatterStatus {
    guard(|| {
        running(simulation, |world| Ok(world.set_emitter(EmitterId(emitter_id), &edit_from(paint, filter)?)?))
    })
}

/// Removes an emitter.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_remove_emitter(
    simulation: MatterSimulation,
    emitter_id: u32,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.remove_emitter(EmitterId(emitter_id))?)))
}

/// Gets the IDs of the world's emitters, in ascending order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_emitter_ids(
    simulation: MatterSimulation,
    emitter_ids: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        let all: Vec<u32> = inspecting(simulation, |world| Ok(world.emitter_ids().map(|id| id.0).collect()))?;
        give(&all, emitter_ids, capacity, count)
    })
}

/// Creates a command that paints over the cells that the filter selects. Applying the command waits for a GPU
/// only if the paint has an `effect` or `max_cells`. The substances and tags that the command names are checked against
/// `baked`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_edit(
    baked: MatterBakedDatabase,
    paint: *const MatterPaint,
    filter: MatterFilter,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::edit(&edit_from(paint, filter)?, &*baked.get()?)?))
}

/// Creates a command that edits only the cells connected to cell (`x`, `y`), as `matter_simulation_flood` does. On a
/// GPU, applying the command waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_flood(
    baked: MatterBakedDatabase,
    paint: *const MatterPaint,
    filter: MatterFilter,
    x: i32,
    y: i32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::edit(&edit_from(paint, filter)?.flood_from([x, y]), &*baked.get()?)?))
}

/// Creates a command that adds or replaces the emitter with this ID. You choose the ID, below 4096.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_set_emitter(
    baked: MatterBakedDatabase,
    emitter_id: u32,
    paint: *const MatterPaint,
    filter: MatterFilter,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || {
        Ok(Command::set_emitter(EmitterId(emitter_id), &edit_from(paint, filter)?, &*baked.get()?)?)
    })
}

/// Creates a command that removes the emitter with this ID, if that emitter exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_remove_emitter(
    emitter_id: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::remove_emitter(EmitterId(emitter_id))))
}
