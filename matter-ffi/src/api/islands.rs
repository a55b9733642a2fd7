//! Islands
//!
//! An island is a group of up to 256 x 256 selected cells, usually solids, that are joined by sides or corners and
//! touch no other selected cell and no edge of the world. An island can be lifted out of the world as a body, and
//! stamped back later. Lifted cells are counted, saved and drawn. They burn, melt, react and break, and a body that is
//! cut becomes several.

use matter_core::{BodyId, Command, Island, LiftedBody};

use super::prelude::*;

/// An island: a group of selected cells that touches no other selected cell and no edge of the world.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterIsland {
    /// The x coordinate of one cell of the island.
    pub x: i32,
    /// The y coordinate of the island's cell whose x coordinate is `x`.
    pub y: i32,
    /// The smallest rectangle that contains the island, in cells.
    pub bounds: MatterRect,
    /// The number of cells in the island.
    pub cells: u32,
}

/// One cell of a lifted body.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterLiftedCell {
    /// The x offset from the body's origin to the cell's centre, in cells, before the body is rotated.
    pub x: i32,
    /// The y offset from the body's origin to the cell's centre, in cells, before the body is rotated.
    pub y: i32,
    /// The contents of the lifted cell.
    pub cell: MatterCell,
}

/// What a physics engine needs of a body that was lifted.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterLiftedBody {
    /// A digest of the body's outline. Build the body's collider again when this changes.
    pub shape: u64,
    /// The body's ID.
    pub body_id: u32,
    /// The ID of the body that this one broke off from, or -1.
    pub parent: i32,
    /// The number of cells that the body has. A body with none left stays until you remove it.
    pub cells: u32,
    /// The number of the body's cells that are on fire.
    pub burning: u32,
    /// The sum of the cells' densities, in kilograms per cubic metre. Multiply by the volume of a cell to get
    /// kilograms.
    pub mass: f32,
    /// The moment of inertia about the centre of mass, in the unit of `mass` times cells squared.
    pub inertia: f32,
    /// The centre of mass, in cells from the body's origin, before the body is rotated.
    pub center: MatterVec2,
}

impl From<Island> for MatterIsland {
    fn from(Island { place: [x, y], bounds, cells, .. }: Island) -> Self {
        Self { x, y, bounds: bounds.into(), cells }
    }
}

/// Finds the islands that have a cell in `area`, such as the area around a blast. On a GPU, the call waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_islands(
    simulation: MatterSimulation,
    filter: MatterFilter,
    area: MatterRect,
    islands: *mut MatterIsland,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        asking(simulation, filter, MATTER_QUERY_NOW, |query| {
            give(
                &query.islands(area.into()).into_iter().map(MatterIsland::from).collect::<Vec<_>>(),
                islands,
                capacity,
                count,
            )
        })
        .map(drop)
    })
}

/// Takes the island that contains cell (`x`, `y`) out of the world, and makes the island a body on `layers` with the
/// lowest free body ID. The body's origin, which `matter_simulation_body_pose` gives, is the centre of the cell nearest
/// to the island's centre of area. The island may be up to 512 cells wide and high.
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

/// Gets the cells that a body has lifted, lowest row first. Use them to build the body's shape in a physics engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_lifted_cells(
    simulation: MatterSimulation,
    body_id: u32,
    cells: *mut MatterLiftedCell,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        inspecting(simulation, |world| {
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

/// Gets what each lifted body is like now, in ascending order of ID. Call it after each tick, since lifted bodies lose
/// cells and split. A piece that breaks off gets the highest free body ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_lifted_bodies(
    simulation: MatterSimulation,
    bodies: *mut MatterLiftedBody,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    let body = |LiftedBody { id, parent, shape, cells, burning, mass, center, inertia, .. }| {
        let (parent, center) = (parent.map_or(-1, |parent| parent.0 as i32), center.into());
        MatterLiftedBody { shape, body_id: id.0, parent, cells, burning, mass, inertia, center }
    };
    guard(|| {
        inspecting(simulation, |world| {
            give(&world.lifted_bodies().map(body).collect::<Vec<_>>(), bodies, capacity, count)
        })
    })
}

/// Gets the corners of a lifted body's outline, in cells from the body's origin, before the body is rotated. Each loop
/// ends with its first corner again, and runs anticlockwise around cells or clockwise around a hole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_lifted_outline(
    simulation: MatterSimulation,
    body_id: u32,
    corners: *mut MatterVec2,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        inspecting(simulation, |world| {
            let loops = world.lifted_outline(BodyId(body_id))?;
            let all = loops.iter().flat_map(|corners| corners.iter().chain(corners.first()));
            give(&all.map(|&corner| corner.into()).collect::<Vec<_>>(), corners, capacity, count)
        })
    })
}

/// Removes a body, and puts its lifted cells back into the world at their current positions. No cell is lost: matter
/// that is in the way, and lifted cells that meet a solid, move to the nearest free place on the body's side of any
/// wall.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_stamp_body(simulation: MatterSimulation, body_id: u32) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.stamp_body(BodyId(body_id))?)))
}

/// Creates a command that lifts the island at cell (`x`, `y`) as the body with this ID, if the island exists and the ID
/// is free. The command is valid only for the database `baked`.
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

/// Creates a command that removes the body with this ID, if that body exists, and puts its lifted cells back into the
/// world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_stamp_body(
    body_id: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::stamp_body(BodyId(body_id))))
}
