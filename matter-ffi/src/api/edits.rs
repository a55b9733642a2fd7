//! Edits and emitters
//!
//! An edit is a paint that writes only over the cells that a filter chooses, and that do not hold its substance yet.
//! With `MATTER_EMPTY` it digs. An emitter is an edit that is repeated before every tick: a spring or a drain. A
//! simulation holds up to 4096. Snapshots carry them, and saved worlds do not.

use matter_core::{Command, Edit, EmitterId, SubstanceId};

use super::prelude::*;

unsafe fn edit_from(paint: *const MatterPaint, filter: MatterFilter) -> Outcome<Edit> {
    let given = options(paint, "paint")?;
    let edit = Edit::replace(given.shape()?, Clone::clone(&*filter.get()?), SubstanceId(given.substance));
    Ok(given.temperature().into_iter().fold(edit.coverage(given.coverage), Edit::temperature))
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

/// Edits now, and gives how many cells of each substance it has taken, by ID. On a GPU that count waits.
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

/// The same for only the cells that are joined to cell (`x`, `y`), side to side, by chosen cells of the paint's shape.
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

/// Adds an emitter, whose rate is the paint's coverage. It gets the lowest free ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_add_emitter(
    simulation: MatterSimulation,
    paint: *const MatterPaint,
    filter: MatterFilter,
    emitter_id: *mut u32,
) -> MatterStatus {
    query(emitter_id, || running(simulation, |world| Ok(world.add_emitter(&edit_from(paint, filter)?)?.0)))
}

/// Replaces an emitter, to move or retune it.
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

/// The IDs of the world's emitters, in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_emitter_ids(
    simulation: MatterSimulation,
    emitter_ids: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        let all: Vec<u32> = running(simulation, |world| Ok(world.emitter_ids().map(|id| id.0).collect()))?;
        give(&all, emitter_ids, capacity, count)
    })
}

/// A command that edits, and never waits for a GPU. The substances and tags that it names are checked against `baked`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_edit(
    baked: MatterBakedDatabase,
    paint: *const MatterPaint,
    filter: MatterFilter,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::edit(&edit_from(paint, filter)?, &*baked.get()?)?))
}

/// One that floods from cell (`x`, `y`), which does wait.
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

/// One that adds the emitter with this ID, which you choose below 4096, or replaces it.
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

/// One that removes the emitter with this ID, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_remove_emitter(
    emitter_id: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::remove_emitter(EmitterId(emitter_id))))
}
