//! Islands
//!
//! An island is up to 256 x 256 chosen cells, usually solids, that are joined by sides or corners and touch no other
//! chosen cell and no edge of the world. It can be lifted out as a body, and stamped back. Meanwhile its cells are
//! counted, saved and drawn, but do not burn, melt or react.

use matter_core::{BodyId, Command, Island};

use super::prelude::*;

/// One that has been found.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterIsland {
    /// Of one of its cells.
    pub x: i32,
    /// Of that cell.
    pub y: i32,
    /// The least rectangle that holds it.
    pub bounds: MatterRect,
    /// How many cells it has.
    pub cells: u32,
}

/// One cell of a lifted body.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterLiftedCell {
    /// From the body's origin to the cell's middle, before any turn.
    pub x: i32,
    /// The same upwards.
    pub y: i32,
    /// What it holds.
    pub cell: MatterCell,
}

/// The islands that have a cell in `area`, such as the surroundings of a blast. On a GPU it waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_islands(
    simulation: MatterSimulation,
    filter: MatterFilter,
    area: MatterRect,
    islands: *mut MatterIsland,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    let found =
        |Island { place: [x, y], bounds, cells, .. }| MatterIsland { x, y, bounds: bounds.into(), cells };
    guard(|| {
        asking(simulation, filter, MATTER_QUERY_NOW, |query| {
            give(
                &query.islands(area.into()).into_iter().map(found).collect::<Vec<_>>(),
                islands,
                capacity,
                count,
            )
        })
        .map(drop)
    })
}

/// Takes the island that has cell (`x`, `y`) out of the world, as a body on `layers` with the lowest free ID. Its
/// origin, which `matter_simulation_body_pose` gives, is the middle of the cell nearest to its centre of area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_lift(
    simulation: MatterSimulation,
    filter: MatterFilter,
    x: i32,
    y: i32,
    layers: u32,
    body_id: *mut u32,
) -> MatterStatus {
    query(body_id, || running(simulation, |world| Ok(world.lift(&*filter.get()?, [x, y], layers)?.0)))
}

/// The cells that a body has lifted, lowest row first, from which to make its shape in a physics engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_lifted_cells(
    simulation: MatterSimulation,
    body_id: u32,
    cells: *mut MatterLiftedCell,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        running(simulation, |world| {
            let lifted = |([x, y], cell): ([i32; 2], _)| MatterLiftedCell {
                x,
                y,
                cell: MatterCell::of(cell, world.database()),
            };
            give(
                &world.lifted_cells(BodyId(body_id))?.map(lifted).collect::<Vec<_>>(),
                cells,
                capacity,
                count,
            )
        })
    })
}

/// Removes a body, and puts the cells that it has lifted back where they now are. None is lost: matter that is in
/// their way, and those that meet a solid, take the nearest room on the body's side of any wall.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_stamp_body(simulation: MatterSimulation, body_id: u32) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.stamp_body(BodyId(body_id))?)))
}

/// A command that lifts an island as the body with this ID, if there is such an island and the ID is free. It fits no
/// other database.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_lift(
    baked: MatterBakedDatabase,
    body_id: u32,
    filter: MatterFilter,
    x: i32,
    y: i32,
    layers: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::lift(BodyId(body_id), &*filter.get()?, [x, y], layers, &*baked.get()?)?))
}

/// One that stamps the body with this ID back, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_stamp_body(
    body_id: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::stamp_body(BodyId(body_id))))
}
