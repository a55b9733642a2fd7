//! Bodies
//!
//! A body blocks and displaces the substances whose `displacement_mask` has one of its `layers`, and deletes none. Your
//! physics engine moves it, and tells it where it is before each tick. It covers the cells whose middles lie in it. A
//! simulation holds up to 4096. Snapshots carry them, and saved worlds do not. On a GPU each tick of a world that has
//! bodies waits for the cells round them.

use matter_core::{Body, BodyId, Command, Immersion, Pose};

use super::prelude::*;

/// The shape and layers of a body, for any number of them. Its lengths are in cells, up to 256. It never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterBody {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterBody => Body);

/// Where a body is. It is rounded to 1/1024 of a cell and 1/65536 of a turn.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterPose {
    /// Of its origin, up to a million cells either way.
    pub position: MatterVec2,
    /// In radians, anticlockwise.
    pub angle: f32,
}

/// What you need for buoyancy and drag.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterImmersion {
    /// How many cells of the world the body covers.
    pub area: f32,
    /// How many of those are submerged.
    pub submerged: f32,
    /// The mean density of what they are submerged in, in kg a cubic metre; 0 if they are none.
    pub density: f32,
    /// Their middle, where buoyancy acts; the body's position if they are none.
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

/// A box round its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_body_rect(
    half_size: MatterVec2,
    layers: u32,
    body: *mut MatterBody,
) -> MatterStatus {
    create(body, || checked(Body::rect(half_size.into()), layers))
}

/// A capsule, whose two circles have their middles `half_length` above and below its origin. With 0 it is a circle.
/// The radius is at least 0.5.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_body_capsule(
    half_length: f32,
    radius: f32,
    layers: u32,
    body: *mut MatterBody,
) -> MatterStatus {
    create(body, || checked(Body::capsule(half_length, radius), layers))
}

/// A polygon of 3 to 64 corners, in either order. It need not be convex.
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

/// Adds a body, which acts from the next tick on. It gets the lowest free ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_add_body(
    simulation: MatterSimulation,
    body: MatterBody,
    pose: MatterPose,
    body_id: *mut u32,
) -> MatterStatus {
    query(body_id, || running(simulation, |world| Ok(world.add_body(&*body.get()?, pose.into())?.0)))
}

/// Gives a body another shape or other layers, and puts it at `pose` without sweeping the way there. Cells that it had
/// lifted return to the world.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_set_body(
    simulation: MatterSimulation,
    body_id: u32,
    body: MatterBody,
    pose: MatterPose,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.set_body(BodyId(body_id), &*body.get()?, pose.into())?)))
}

/// Moves each body to where it is to be in the next tick. It pushes aside the cells on the straight way from where it was
/// in the last tick, unless that is over 1024 cells long.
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

/// The IDs of its bodies, in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_body_ids(
    simulation: MatterSimulation,
    body_ids: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        running(simulation, |world| {
            give(&world.body_ids().map(|id| id.0).collect::<Vec<_>>(), body_ids, capacity, count)
        })
    })
}

/// Where a body is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_body_pose(
    simulation: MatterSimulation,
    body_id: u32,
    pose: *mut MatterPose,
) -> MatterStatus {
    query(pose, || {
        let Pose { position, angle, .. } =
            running(simulation, |world| Ok(world.body_pose(BodyId(body_id))?))?;
        Ok(MatterPose { position: position.into(), angle })
    })
}

/// A query of how far each body is submerged in the chosen cells, which for buoyancy are the liquids. A row of a body
/// is submerged if chosen cells rest beside it, or beside the bodies that touch it.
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
                let Immersion { area, submerged, density, center, .. } = query.immersion(BodyId(id))?;
                Ok(MatterImmersion { area, submerged, density, center: center.into() })
            })
        })
    })
}

/// A command that adds the body with this ID, which you choose below 4096, or replaces it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_set_body(
    body_id: u32,
    body: MatterBody,
    pose: MatterPose,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::set_body(BodyId(body_id), &*body.get()?, pose.into())?))
}

/// One that moves the body with this ID, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_move_body(
    body_id: u32,
    pose: MatterPose,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::move_body(BodyId(body_id), pose.into())?))
}

/// A command that puts the body with this ID, if there is one, at `pose` without sweeping the way there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_teleport_body(
    body_id: u32,
    pose: MatterPose,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::teleport_body(BodyId(body_id), pose.into())?))
}

/// A command that removes the body with this ID, if there is one, and deletes the cells that it has lifted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_discard_body(
    body_id: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::discard_body(BodyId(body_id))))
}

/// A command that removes the body with this ID, if there is one. Cells that it has lifted return to the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_remove_body(
    body_id: u32,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || Ok(Command::remove_body(BodyId(body_id))))
}
