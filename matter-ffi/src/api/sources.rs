//! Thermal sources
//!
//! A source is named by an ID within its simulation, which holds up to 16384. Snapshots and saved worlds carry
//! their sources.

use matter_core::{SourceId, SourceMode, ThermalSource};

use super::prelude::*;

/// Heats or cools towards the target.
pub const MATTER_SOURCE_MAINTAIN: u32 = 0;
/// Heats cells that are below the target.
pub const MATTER_SOURCE_HEAT_ONLY: u32 = 1;
/// Cools cells that are above the target.
pub const MATTER_SOURCE_COOL_ONLY: u32 = 2;

/// A disc that drives the occupied cells in it towards a temperature. It paints nothing.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterThermalSource {
    /// In bytes.
    pub struct_size: u32,
    /// A `MATTER_SOURCE_*`; the first by default.
    pub mode: u32,
    /// The middle cell, which may lie outside the world.
    pub x: i32,
    /// The middle cell.
    pub y: i32,
    /// In degrees Celsius, from 0 to 255.
    pub target: i32,
    /// A flag, 1 by default. A disabled source stays in the world and does nothing.
    pub enabled: u32,
    /// In cells, from 0 to 65535.
    pub radius: f64,
    /// In degrees a simulated second, from 0 to 65535.
    pub strength: f64,
    /// The share of its strength that is lost from the middle to the rim, from 0 to 1.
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

/// Fills the struct with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_thermal_source_defaults(
    source: *mut MatterThermalSource,
    struct_size: usize,
) -> MatterStatus {
    describe(source, struct_size, || Ok(Growing::defaults()))
}

/// Adds a source, which acts from the next tick on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_add_source(
    simulation: MatterSimulation,
    source: *const MatterThermalSource,
    source_id: *mut u32,
) -> MatterStatus {
    query(source_id, || running(simulation, |world| Ok(world.add_source(&source_from(source)?)?.0)))
}

/// Replaces a source, to move, retune, disable or enable it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_set_source(
    simulation: MatterSimulation,
    source_id: u32,
    source: *const MatterThermalSource,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.set_source(SourceId(source_id), &source_from(source)?)?)))
}

/// Reads a source as the world holds it, with its values rounded. One that is disabled has a strength of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_source(
    simulation: MatterSimulation,
    source_id: u32,
    source: *mut MatterThermalSource,
    struct_size: usize,
) -> MatterStatus {
    describe(source, struct_size, || {
        let ThermalSource { center: [x, y], radius, target, strength, mode, falloff, enabled, .. } =
            running(simulation, |world| Ok(world.source(SourceId(source_id))?))?;
        let mode = MODES.iter().find(|known| known.1 == mode).map_or(MATTER_SOURCE_MAINTAIN, |known| known.0);
        let (target, enabled) = (target.into(), enabled.into());
        Ok(MatterThermalSource { struct_size: 0, mode, x, y, target, enabled, radius, strength, falloff })
    })
}

/// The IDs of its sources, in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_source_ids(
    simulation: MatterSimulation,
    source_ids: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        let all: Vec<u32> = running(simulation, |world| Ok(world.source_ids().map(|id| id.0).collect()))?;
        give(&all, source_ids, capacity, count)
    })
}

/// Removes a source.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_remove_source(
    simulation: MatterSimulation,
    source_id: u32,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.remove_source(SourceId(source_id))?)))
}
