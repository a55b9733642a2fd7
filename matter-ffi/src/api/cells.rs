//! Reading cells
//!
//! A region must lie inside the world. The region's lowest row comes first. `stride` is the distance from one row of
//! your buffer to the next, in elements, or 0 for no gap. The read calls wait for a GPU, and the request calls do not.

use std::sync::{Arc, Mutex};
use std::task::Poll;

use matter_core::{BakedDatabase, Cell, CellPlane, CellRequest, Rect, Simulation, SimulationError};

use super::prelude::*;

/// A request for cells, which may still be on their way from the backend. A request takes one call at a time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterRequest {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterRequest => Mutex<Request>);

/// The bit of a cell's `flags` that means the cell is on fire.
pub const MATTER_CELL_BURNING: u16 = 1;
/// The bit of a cell's `flags` that means the cell's lifetime or fuel is running out. `life` says how much is left.
pub const MATTER_CELL_HAS_LIFE: u16 = 2;

/// The plane that holds each cell's substance ID, as a `uint16_t`.
pub const MATTER_PLANE_SUBSTANCE: u32 = 0;
/// The plane that holds each cell's temperature in degrees Celsius, as an `int16_t`.
pub const MATTER_PLANE_TEMPERATURE: u32 = 1;
/// The plane that holds each cell's `grain`, as a `uint8_t`.
pub const MATTER_PLANE_GRAIN: u32 = 2;
/// The plane that holds each cell's `life`, as a `uint8_t`.
pub const MATTER_PLANE_LIFE: u32 = 3;
/// The plane that holds each cell's `flags`, as a `uint16_t`.
pub const MATTER_PLANE_FLAGS: u32 = 4;
/// The plane that holds 8 bytes per cell, in the layout of the `cells` binding of this release's exported shaders.
pub const MATTER_PLANE_SHADER: u32 = 5;
/// The plane that holds each cell's foam, as a `uint8_t`: 0 in calm liquid and in all else, and up to 255 where a
/// liquid is fast or has just landed.
pub const MATTER_PLANE_FOAM: u32 = 6;

/// The contents of one cell of the world. An empty cell is all zeros.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterCell {
    /// The ID of the cell's substance.
    pub substance: u16,
    /// The cell's temperature, in degrees Celsius.
    pub temperature: i16,
    /// A random value that moves with the cell, and is used to vary the cell's colour.
    pub grain: u8,
    /// The cell's remaining lifetime or burn time, from 255 for the longest that the cell can have, down to 0.
    pub life: u8,
    /// The cell's `MATTER_CELL_*` bits.
    pub flags: u16,
}

impl MatterCell {
    #[inline]
    pub(crate) fn of(cell: Cell, database: &BakedDatabase) -> Self {
        let life = cell.life(database);
        Self {
            substance: cell.substance().0,
            temperature: cell.temperature(),
            grain: cell.grain(),
            life: life.unwrap_or(0),
            flags: (u16::from(cell.is_burning()) * MATTER_CELL_BURNING)
                | (u16::from(life.is_some()) * MATTER_CELL_HAS_LIFE),
        }
    }
}

// `CellPlane::All` is written straight into a caller's cells.
const _: () = assert!(
    size_of::<MatterCell>() == CellPlane::All.bytes()
        && MATTER_CELL_BURNING == CellPlane::BURNING
        && MATTER_CELL_HAS_LIFE == CellPlane::HAS_LIFE
);

/// What a `MatterRequest` names.
pub struct Request {
    cells: CellRequest,
    rect: Rect,
    database: Arc<BakedDatabase>,
}

/// The part of a caller's buffer that a region takes, and the distance between its rows. A cell takes `per_cell`
/// elements.
unsafe fn rows_of<'a, T: Pod>(
    rect: Rect,
    per_cell: usize,
    (buffer, capacity, stride): (*mut T, usize, usize),
) -> Outcome<(&'a mut [T], usize)> {
    let row_length = rect.width as usize * per_cell;
    let stride =
        if stride == 0 { row_length } else { within(stride, "stride", row_length..=u32::MAX as usize)? };
    let gaps = (rect.height as usize).checked_sub(1).filter(|_| row_length > 0);
    let needed = gaps.map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(row_length));
    Ok((elements_mut(buffer, capacity, needed, "the buffer")?, stride))
}

unsafe fn read<T: Pod>(
    simulation: MatterSimulation,
    rect: Rect,
    plane: CellPlane,
    buffer: (*mut T, usize, usize),
) -> Outcome {
    inspecting(simulation, |world| {
        check_inside(world, rect)?;
        let (rows, stride) = rows_of(rect, plane.bytes() / size_of::<T>(), buffer)?;
        let stride = stride.saturating_mul(size_of::<T>());
        Ok(world.read_plane(rect, plane, bytemuck::cast_slice_mut(rows), stride)?)
    })
}

/// A read into no buffer checks the region first, and copies nothing.
fn check_inside(world: &Simulation, rect: Rect) -> Outcome {
    match world.read_cells(rect, &mut []) {
        Err(SimulationError::WrongLength { .. }) => Ok(()),
        other => Ok(other?),
    }
}

/// Copies the cells of a region into your buffer, lowest row first. `capacity` and `stride` are in cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_read_cells(
    simulation: MatterSimulation,
    rect: MatterRect,
    cells: *mut MatterCell,
    capacity: usize,
    stride: usize,
) -> MatterStatus {
    guard(|| read(simulation, rect.into(), CellPlane::All, (cells, capacity, stride)))
}

/// Copies one value of each cell of a region into your buffer, ready for a texture. `plane` is a `MATTER_PLANE_*`.
/// `capacity` and `stride` are in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_read_plane(
    simulation: MatterSimulation,
    rect: MatterRect,
    plane: u32,
    buffer: *mut u8,
    capacity: usize,
    stride: usize,
) -> MatterStatus {
    guard(|| {
        let plane = match within(plane, "plane", MATTER_PLANE_SUBSTANCE..=MATTER_PLANE_FOAM)? {
            MATTER_PLANE_SUBSTANCE => CellPlane::Substance,
            MATTER_PLANE_TEMPERATURE => CellPlane::Temperature,
            MATTER_PLANE_GRAIN => CellPlane::Grain,
            MATTER_PLANE_LIFE => CellPlane::Life,
            MATTER_PLANE_FLAGS => CellPlane::Flags,
            MATTER_PLANE_SHADER => CellPlane::Shader,
            _ => CellPlane::Foam,
        };
        read(simulation, rect.into(), plane, (buffer, capacity, stride))
    })
}

/// Gets the velocity of the powder or liquid in one cell, in cells per tick. The velocity is 0 for a cell that is
/// still, empty, solid or gas. Liquid that flows has one velocity for each block of 2 x 2 cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_velocity(
    simulation: MatterSimulation,
    x: i32,
    y: i32,
    velocity: *mut MatterVec2,
) -> MatterStatus {
    query(velocity, || {
        inspecting(simulation, |world| {
            check_inside(world, Rect::new(x, y, 1, 1))?;
            Ok(world.velocity(x, y).unwrap_or_default().into())
        })
    })
}

/// Gets rectangles that cover every cell that has changed since `revision`, which comes from an earlier call of
/// `matter_simulation_info`. A new world is at revision 0. The rectangles do not overlap, and there is at most one for
/// each chunk of 64 x 64 cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_dirty_rects(
    simulation: MatterSimulation,
    revision: u64,
    rects: *mut MatterRect,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        let dirty = inspecting(simulation, |world| Ok(world.dirty_rects(revision)))?;
        give(&dirty.into_iter().map(MatterRect::from).collect::<Vec<_>>(), rects, capacity, count)
    })
}

/// Counts the cells of each substance. `counts` is indexed by substance ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_counts(
    simulation: MatterSimulation,
    counts: *mut u64,
    capacity: usize,
    id_count: *mut usize,
) -> MatterStatus {
    guard(|| give(&inspecting(simulation, |world| Ok(world.counts()))?, counts, capacity, id_count))
}

/// Requests the cells of a region as they are now, without waiting for a GPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_request_cells(
    simulation: MatterSimulation,
    rect: MatterRect,
    request: *mut MatterRequest,
) -> MatterStatus {
    create(request, || {
        inspecting(simulation, |world| {
            let (rect, database) = (rect.into(), Arc::clone(world.database()));
            Ok(Request { cells: world.request_cells(rect)?, rect, database }.into())
        })
    })
}

/// Sets `is_ready` to 1 if the requested cells have arrived, and to 0 if not. On the CPU they arrive at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_request_poll(request: MatterRequest, is_ready: *mut u32) -> MatterStatus {
    query(is_ready, || {
        exclusive(request, |request| Ok(matches!(request.cells.poll(), Poll::Ready(_)).into()))
    })
}

/// Copies the requested cells into your buffer, and waits for them if they have not arrived.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_request_read(
    request: MatterRequest,
    cells: *mut MatterCell,
    capacity: usize,
    stride: usize,
) -> MatterStatus {
    guard(|| {
        exclusive(request, |request| {
            let (rows, stride) = rows_of(request.rect, 1, (cells, capacity, stride))?;
            let given = request.cells.wait().chunks(request.rect.width.max(1) as usize);
            for (row, given) in rows.chunks_mut(stride.max(1)).zip(given) {
                row.iter_mut()
                    .zip(given)
                    .for_each(|(place, &cell)| *place = MatterCell::of(cell, &request.database));
            }
            Ok(())
        })
    })
}
