//! Blasts and particles
//!
//! A blast spreads from one cell in straight lines, and acts at once. The blast's force equals its strength at the
//! centre, and falls to zero at its radius. A cell whose `hardness` is less than the force gives way, and any other
//! cell stops the blast. Thrown cells fly as particles, which are counted, saved and drawn, and which rejoin the grid
//! when they land.

use matter_core::{Blast, Command, Particle, SubstanceId};

use super::prelude::*;

/// The settings of a blast. If `breaks` and `ignites` are off and `temperature` is 0, the blast is an impact wave,
/// which only throws cells.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterBlast {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The x coordinate of the cell at the centre of the blast.
    pub x: i32,
    /// The y coordinate of the cell at the centre of the blast.
    pub y: i32,
    /// The blast's radius, in cells, from 1 to 256. The default is 16.
    pub radius: u32,
    /// The blast's force at its centre, from 1 to 255, on the same scale as a substance's `hardness`. The default is
    /// 100.
    pub strength: u32,
    /// The blast's layer bits. The blast throws the powders and liquids whose `impact_wave_mask` has one of these bits.
    /// The default is 1.
    pub layers: u32,
    /// A flag: whether the blast shatters solids. If not, every solid stops the blast. The default is 1.
    pub breaks: u32,
    /// A flag: whether the blast sets fuel on fire. The default is 1.
    pub ignites: u32,
    /// The temperature to which the blast heats cells at full force, from 0 to 255 degrees Celsius. A blast never cools
    /// a cell. The default is 150.
    pub temperature: i16,
    /// The ID of a substance, such as fire, that the blast leaves in up to half of the empty cells. The default is
    /// `MATTER_EMPTY`.
    pub flames: u16,
}

impl Growing for MatterBlast {
    const FIRST_SIZE: usize = 36;

    fn defaults() -> Self {
        Self {
            radius: 16,
            strength: 100,
            layers: 1,
            breaks: 1,
            ignites: 1,
            temperature: 150,
            ..Self::zeroed()
        }
    }
}

/// A particle: a cell that has been thrown and is in flight.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterParticle {
    /// The particle's position, in cells. If the world's top edge is open, the position may be above the world.
    pub position: MatterVec2,
    /// The particle's velocity, in cells per tick.
    pub velocity: MatterVec2,
    /// The cell that the particle carries. The cell ages and burns, but does not cool or react until it lands.
    pub cell: MatterCell,
}

unsafe fn command_from(blast: *const MatterBlast) -> Outcome<Command> {
    let given = options(blast, "blast")?;
    let start = if flag(given.breaks, "breaks")? { Blast::new } else { Blast::wave };
    let blast =
        start([given.x, given.y], given.radius, given.strength).ignites(flag(given.ignites, "ignites")?);
    Ok(Command::blast(
        &blast.layers(given.layers).temperature(given.temperature).flames(SubstanceId(given.flames)),
    )?)
}

/// Fills a `MatterBlast` with the default values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_blast_defaults(blast: *mut MatterBlast, struct_size: usize) -> MatterStatus {
    describe(blast, struct_size, || Ok(Growing::defaults()))
}

/// Sets off a blast now. On a GPU, the call waits for the cells within the blast's reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_blast(
    simulation: MatterSimulation,
    blast: *const MatterBlast,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.apply(&command_from(blast)?)?)))
}

/// Creates a command that sets off a blast.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_blast(
    blast: *const MatterBlast,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || command_from(blast))
}

/// Gets the particles: the cells that are in flight or have not yet found room to land. A renderer draws particles, but
/// the calls that read cells leave them out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_particles(
    simulation: MatterSimulation,
    particles: *mut MatterParticle,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        inspecting(simulation, |world| {
            let flying = world.particles().map(|Particle { position, velocity, cell, .. }| MatterParticle {
                position: position.into(),
                velocity: velocity.into(),
                cell: MatterCell::of(cell, world.database()),
            });
            give(&flying.collect::<Vec<_>>(), particles, capacity, count)
        })
    })
}
