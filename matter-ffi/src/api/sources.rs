//! Thermal sources
//!
//! Each thermal source has an ID within its simulation. A simulation holds up to 16384 sources, and both snapshots and
//! saved worlds include them.

use matter_core::{SourceId, SourceMode, ThermalSource};

use super::prelude::*;

/// The mode in which a thermal source heats or cools cells towards its target temperature.
pub const MATTER_SOURCE_MAINTAIN: u32 = 0;
/// The mode in which a thermal source only heats cells that are below its target temperature.
pub const MATTER_SOURCE_HEAT_ONLY: u32 = 1;
/// The mode in which a thermal source only cools cells that are above its target temperature.
pub const MATTER_SOURCE_COOL_ONLY: u32 = 2;

/// A thermal source: a disc that heats or cools the occupied cells inside it towards a target temperature. A source
/// paints no cells.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterThermalSource {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The source's mode, as a `MATTER_SOURCE_*`. The default is `MATTER_SOURCE_MAINTAIN`.
    pub mode: u32,
    /// The x coordinate of the source's centre cell, which may be outside the world.
    pub x: i32,
    /// The y coordinate of the source's centre cell, which may be outside the world.
    pub y: i32,
    /// The source's target temperature, in degrees Celsius, from 0 to 255.
    pub target: i32,
    /// A flag: whether the source is enabled. A disabled source stays in the world and does nothing. The default is 1.
    pub enabled: u32,
    /// The source's radius, in cells, from 0 to 65535.
    pub radius: f64,
    /// The rate at which the source changes temperatures, in degrees Celsius per simulated second, from 0 to 65535.
    pub strength: f64,
    /// The fraction of the source's strength that is lost between its centre and its rim, from 0 to 1.
    pub falloff: f64,
}

impl Growing for MatterThermalSource {
    const FIRST_SIZE: usize = 48;

    fn defaults() -> Self {
        Self { enabled: 1, ..Self::zeroed() }
    }
}

const MODES: [(u32, SourceMode); 3] = [
    (MATTER_SOURCE_MAINTAIN, SourceMode::Maintain),
    (MATTER_SOURCE_HEAT_ONLY, SourceMode::HeatOnly),
    (MATTER_SOURCE_COOL_ONLY, SourceMode::CoolOnly),
];

pub(crate) unsafe fn source_from(given: *const MatterThermalSource) -> Outcome<ThermalSource> {
    let given = options(given, "source")?;
    let target = within(given.target, "target", 0..=255)? as i16;
    let mut source = ThermalSource::new([given.x, given.y], given.radius, target, given.strength);
    source.enabled = flag(given.enabled, "enabled")?;
    Ok(source.mode(choice(given.mode, "mode", "MATTER_SOURCE", &MODES)?).falloff(given.falloff))
}

/// Fills a `MatterThermalSource` with the default values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_thermal_source_defaults(
    source: *mut MatterThermalSource,
    struct_size: usize,
) -> MatterStatus {
    describe(source, struct_size, || Ok(Growing::defaults()))
}

/// Adds a thermal source, which acts from the next tick on, and gives the source's ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_add_source(
    simulation: MatterSimulation,
    source: *const MatterThermalSource,
    source_id: *mut u32,
) -> MatterStatus {
    query(source_id, || running(simulation, |world| Ok(world.add_source(&source_from(source)?)?.0)))
}

/// Replaces a thermal source, to move, adjust, disable or enable the source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_set_source(
    simulation: MatterSimulation,
    source_id: u32,
    source: *const MatterThermalSource,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.set_source(SourceId(source_id), &source_from(source)?)?)))
}

/// Gets a thermal source as the world stores it, with rounded values. A disabled source has a strength of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_source(
    simulation: MatterSimulation,
    source_id: u32,
    source: *mut MatterThermalSource,
    struct_size: usize,
) -> MatterStatus {
    describe(source, struct_size, || {
        let ThermalSource { center: [x, y], radius, target, strength, mode, falloff, enabled, .. } =
            inspecting(simulation, |world| Ok(world.source(SourceId(source_id))?))?;
        let mode = MODES.iter().find(|known| known.1 == mode).map_or(MATTER_SOURCE_MAINTAIN, |known| known.0);
        let (target, enabled) = (target.into(), enabled.into());
        Ok(MatterThermalSource { struct_size: 0, mode, x, y, target, enabled, radius, strength, falloff })
    })
}

/// Gets the IDs of the simulation's thermal sources, in ascending order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_source_ids(
    simulation: MatterSimulation,
    source_ids: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        let all: Vec<u32> = inspecting(simulation, |world| Ok(world.source_ids().map(|id| id.0).collect()))?;
        give(&all, source_ids, capacity, count)
    })
}

/// Removes a thermal source.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_remove_source(
    simulation: MatterSimulation,
    source_id: u32,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.remove_source(SourceId(source_id))?)))
}
