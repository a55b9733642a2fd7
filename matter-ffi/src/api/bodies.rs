//! Bodies
//!
//! A body blocks and displaces the substances whose `displacement_mask` has one of the body's `layers`. A body deletes
//! no cells. Your physics engine moves the body, and you pass its pose to Matter before each tick. A body covers the
//! cells whose centres lie inside its shape. A simulation holds up to 4096 bodies, and both snapshots and saved worlds
//! include them. On a GPU, each tick of a world that has bodies waits for the cells around the bodies.

use matter_core::{Body, BodyId, BodyOptions, Command, Immersion, Pose};

use super::prelude::*;

/// The body's lifted cells do not burn, melt, react, conduct heat or take damage.
pub const MATTER_BODY_INERT: u32 = 1;
/// A ray hits the body whatever the filter, unless the ray starts inside the body.
pub const MATTER_BODY_STOPS_RAYS: u32 = 2;
/// The body shields what lies behind it from a blast: lifted cells by their hardness, and any other shape wholly.
pub const MATTER_BODY_STOPS_BLASTS: u32 = 4;
/// Matter moves the body by the weight and the buoyancy of its lifted cells, and stops the body at the ground.
pub const MATTER_BODY_FLOATS: u32 = 8;
/// When the body is stamped, its cells stay a piece of their own, which does not join the solids that it touches.
pub const MATTER_BODY_STAYS_LOOSE: u32 = 16;

/// The shape and layers of a body. Any number of bodies can share one `MatterBody`. Lengths are in cells, up to 256. A
/// `MatterBody` never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterBody {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterBody => Body);

/// The position and angle of a body. A pose is rounded to 1/1024 of a cell and 1/65536 of a turn.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterPose {
    /// The position of the body's origin, in cells, up to a million in either direction.
    pub position: MatterVec2,
    /// The body's angle, in radians, anticlockwise.
    pub angle: f32,
}

/// A measurement of how far a body is submerged, from which you can compute buoyancy and drag.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterImmersion {
    /// The number of world cells that the body covers.
    pub area: f32,
    /// The number of cells of liquid that the body displaces. The dry cells in the hold of a boat count, so this can be
    /// more than `area`.
    pub submerged: f32,
    /// The mean density of the matter in which the body is submerged, in kilograms per cubic metre, or 0 if the body is
    /// not submerged.
    pub density: f32,
    /// The centre of buoyancy, in cells: the centre of the body's submerged part, or the body's position if no part is
    /// submerged.
    pub center: MatterVec2,
}

impl From<MatterPose> for Pose {
    fn from(MatterPose { position, angle }: MatterPose) -> Self {
        Self::new(position.into(), angle)
    }
}

fn checked(body: Body, layers: u32) -> Outcome<Body> {
    Command::set_body(BodyId(0), &body, Pose::default())?;
    Ok(body.layers(layers))
}

/// Creates a box shape that is centred on the body's origin. `half_size` is half the width and height, in cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_body_rect(
    half_size: MatterVec2,
    layers: u32,
    body: *mut MatterBody,
) -> MatterStatus {
    create(body, || checked(Body::rect(half_size.into()), layers))
}

/// Creates a capsule shape. The centres of its two circles are `half_length` cells above and below the body's origin,
/// so a `half_length` of 0 makes a circle. `radius` is at least 0.5 cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_body_capsule(
    half_length: f32,
    radius: f32,
    layers: u32,
    body: *mut MatterBody,
) -> MatterStatus {
    create(body, || checked(Body::capsule(half_length, radius), layers))
}

/// Creates a polygon shape from 3 to 64 corners, in cells, clockwise or anticlockwise. The polygon may be concave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_body_polygon(
    corners: *const MatterVec2,
    count: usize,
    layers: u32,
    body: *mut MatterBody,
) -> MatterStatus {
    create(body, || {
        let corners = elements(corners, within(count, "count", 3..=Body::MAX_CORNERS)?, "corners")?;
        checked(Body::polygon(bytemuck::cast_slice(corners)), layers)
    })
}

/// Adds a body, which acts from the next tick on. The body gets the lowest free body ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_add_body(
    simulation: MatterSimulation,
    body: MatterBody,
    pose: MatterPose,
    body_id: *mut u32,
) -> MatterStatus {
    query(body_id, || running(simulation, |world| Ok(world.add_body(&*body.get()?, pose.into())?.0)))
}

/// Gives a body another shape or other layers, and puts the body at `pose` without touching the cells on the way. Any
/// cells that the body had lifted return to the world.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_set_body(
    simulation: MatterSimulation,
    body_id: u32,
    body: MatterBody,
    pose: MatterPose,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.set_body(BodyId(body_id), &*body.get()?, pose.into())?)))
}

/// Moves each listed body to its pose for the next tick. A body pushes aside the cells on the straight line from its
/// pose in the last tick, unless that line is more than 1024 cells long.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_move_bodies(
    simulation: MatterSimulation,
    body_ids: *const u32,
    poses: *const MatterPose,
    count: usize,
) -> MatterStatus {
    guard(|| {
        let (ids, poses) = (elements(body_ids, count, "body_ids")?, elements(poses, count, "poses")?);
        running(simulation, |world| {
            let command = |(&id, &pose): (&u32, &MatterPose)| {
                world.body_pose(BodyId(id)).and(Command::move_body(BodyId(id), pose.into()))
            };
            let commands: Vec<Command> = ids.iter().zip(poses).map(command).collect::<Result<_, _>>()?;
            Ok(commands.iter().try_for_each(|command| world.apply(command))?)
        })
    })
}

/// Puts a body at `pose` without touching the cells on the way, as for a respawn.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_teleport_body(
    simulation: MatterSimulation,
    body_id: u32,
    pose: MatterPose,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.teleport_body(BodyId(body_id), pose.into())?)))
}

/// Removes a body, and deletes the cells that it has lifted. Use it for a body that has fallen out of the world.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_discard_body(simulation: MatterSimulation, body_id: u32) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.discard_body(BodyId(body_id))?)))
}

/// Removes a body. Cells that it has lifted return to the world.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_remove_body(simulation: MatterSimulation, body_id: u32) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.remove_body(BodyId(body_id))?)))
}

/// Sets how a body acts, as a sum of `MATTER_BODY_*`. A new body has none. The pieces that a body breaks into get the
/// same options.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_set_body_options(
    simulation: MatterSimulation,
    body_id: u32,
    options: u32,
) -> MatterStatus {
    guard(|| {
        running(simulation, |world| {
            Ok(world.set_body_options(BodyId(body_id), BodyOptions::from_bits(options)?)?)
        })
    })
}

/// Gets how a body acts, as a sum of `MATTER_BODY_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_body_options(
    simulation: MatterSimulation,
    body_id: u32,
    options: *mut u32,
) -> MatterStatus {
    query(options, || inspecting(simulation, |world| Ok(world.body_options(BodyId(body_id))?.bits())))
}

/// Gets the ID of the body that covers cell (`x`, `y`), such as the cell that a ray has hit, or -1 if no body does. Of
/// several bodies, one that stops rays comes first, and then the lowest ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_body_at(
    simulation: MatterSimulation,
    x: i32,
    y: i32,
    body_id: *mut i32,
) -> MatterStatus {
    query(body_id, || inspecting(simulation, |world| Ok(world.body_at([x, y]).map_or(-1, |id| id.0 as i32))))
}

/// Gets the IDs of the simulation's bodies, in ascending order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_body_ids(
    simulation: MatterSimulation,
    body_ids: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        inspecting(simulation, |world| {
            give(&world.body_ids().map(|id| id.0).collect::<Vec<_>>(), body_ids, capacity, count)
        })
    })
}

/// Gets the position and angle of a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_body_pose(
    simulation: MatterSimulation,
    body_id: u32,
    pose: *mut MatterPose,
) -> MatterStatus {
    query(pose, || {
        let Pose { position, angle, .. } =
            inspecting(simulation, |world| Ok(world.body_pose(BodyId(body_id))?))?;
        Ok(MatterPose { position: position.into(), angle })
    })
}

/// Measures how far each listed body is submerged in the cells that the filter selects. For buoyancy, select the
/// liquids. A row of a body is submerged if selected cells rest beside that row, or beside the bodies that touch that
/// row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_immersion(
    simulation: MatterSimulation,
    filter: MatterFilter,
    when: u32,
    body_ids: *const u32,
    count: usize,
    immersions: *mut MatterImmersion,
    capacity: usize,
    tick: *mut u64,
) -> MatterStatus {
    query(tick, || {
        asking(simulation, filter, when, |query| {
            answer_each((body_ids, count, "body_ids"), (immersions, capacity), |&id| {
                let Immersion { area, submerged, density, center, .. } =
                    query.immersion_without_current(BodyId(id))?;
                Ok(MatterImmersion { area, submerged, density, center: center.into() })
            })
        })
    })
}

/// Measures the current around each listed body: the mean velocity, in cells per tick, of the selected cells beside and
/// under the body. The current is 0 for a body that is not submerged. Apply drag to the body's velocity minus the
/// current, and a river carries the body. On a GPU, the call waits if the cells around a body are moving.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_currents(
    simulation: MatterSimulation,
    filter: MatterFilter,
    when: u32,
    body_ids: *const u32,
    count: usize,
    currents: *mut MatterVec2,
    capacity: usize,
    tick: *mut u64,
) -> MatterStatus {
    query(tick, || {
        asking(simulation, filter, when, |query| {
            answer_each((body_ids, count, "body_ids"), (currents, capacity), |&id| {
                Ok(query.immersion(BodyId(id))?.current.into())
            })
        })
    })
}

/// Creates a command that adds or replaces the body with this ID. You choose the ID, below 4096.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_set_body(
    body_id: u32,
    body: MatterBody,
    pose: MatterPose,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::set_body(BodyId(body_id), &*body.get()?, pose.into())?))
}

/// Creates a command that moves the body with this ID, if that body exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_move_body(
    body_id: u32,
    pose: MatterPose,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::move_body(BodyId(body_id), pose.into())?))
}

/// Creates a command that puts the body with this ID, if that body exists, at `pose` without touching the cells on the
/// way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_teleport_body(
    body_id: u32,
    pose: MatterPose,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::teleport_body(BodyId(body_id), pose.into())?))
}

/// Creates a command that sets the options of the body with this ID, if that body exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_set_body_options(
    body_id: u32,
    options: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::set_body_options(BodyId(body_id), BodyOptions::from_bits(options)?)))
}

/// Creates a command that removes the body with this ID, if that body exists, and deletes the cells that the body has
/// lifted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_discard_body(
    body_id: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::discard_body(BodyId(body_id))))
}

/// Creates a command that removes the body with this ID, if that body exists. Any cells that the body has lifted return
/// to the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_remove_body(
    body_id: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::remove_body(BodyId(body_id))))
}
