//! Blasts and particles
//!
//! A blast spreads from one cell in straight lines, and acts at once. Its force is its strength in the middle, and falls
//! to nothing at its radius. A cell whose `hardness` is less gives way, and any other stops it. What it throws flies as
//! particles, which are counted, saved and drawn, and rejoin the grid.

use matter_core::{Blast, Command, Particle, SubstanceId};

use super::prelude::*;

/// A blast. With `breaks`, `ignites` and `temperature` at 0 it is an impact wave, which only throws.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterBlast {
    /// In bytes.
    pub struct_size: u32,
    /// Of the middle cell.
    pub x: i32,
    /// Of the middle cell.
    pub y: i32,
    /// In cells, from 1 to 256; 16 by default.
    pub radius: u32,
    /// From 1 to 255; 100 by default.
    pub strength: u32,
    /// It throws the powders and liquids whose `impact_wave_mask` has one of these bits; 1 by default.
    pub layers: u32,
    /// A flag: whether it shatters solids, as by default. Otherwise every solid stops it.
    pub breaks: u32,
    /// A flag: whether it lights fuel, as by default.
    pub ignites: u32,
    /// What it heats cells to at full force, from 0 to 255 degrees Celsius; 150 by default. It cools none.
    pub temperature: i16,
    /// The ID of what it leaves in up to half of the empty cells, such as fire; `MATTER_EMPTY` by default.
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

/// A cell in flight.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterParticle {
    /// Over an open top it may lie above the world.
    pub position: MatterVec2,
    /// In cells a tick.
    pub velocity: MatterVec2,
    /// It does not cool, age or react until it lands.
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

/// Fills the struct with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_blast_defaults(blast: *mut MatterBlast, struct_size: usize) -> MatterStatus {
    describe(blast, struct_size, || Ok(Growing::defaults()))
}

/// Sets it off now. On a GPU it waits for the cells in its reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_blast(
    simulation: MatterSimulation,
    blast: *const MatterBlast,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.apply(&command_from(blast)?)?)))
}

/// A command that sets it off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_command_blast(
    blast: *const MatterBlast,
    command: *mut MatterCommand,
) -> MatterStatus {
    create(command, || command_from(blast))
}

/// The cells that are in flight, or have yet to find room. A renderer draws them; reads of cells leave them out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_particles(
    simulation: MatterSimulation,
    particles: *mut MatterParticle,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        running(simulation, |world| {
            let flying = world.particles().map(|Particle { position, velocity, cell, .. }| MatterParticle {
                position: position.into(),
                velocity: velocity.into(),
                cell: MatterCell::of(cell, world.database()),
            });
            give(&flying.collect::<Vec<_>>(), particles, capacity, count)
        })
    })
}
