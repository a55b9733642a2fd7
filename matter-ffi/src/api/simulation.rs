//! Simulations

use std::sync::{Arc, Mutex};
use std::time::Duration;

use matter_core::{Cell, FixedStep, OpenEdges, Settings, Simulation, SimulationBuilder};

use super::prelude::*;

/// A world of cells, and the stepper that runs it. It takes one call at a time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterSimulation {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterSimulation => Mutex<World>);

/// How a simulation is run. None of it changes the cells.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterSimulationOptions {
    /// In bytes.
    pub struct_size: u32,
    /// How many threads step it, up to 256. With 1 it starts none, and with 0, the default, one for each core.
    pub threads: u32,
}

impl Growing for MatterSimulationOptions {
    const FIRST_SIZE: usize = 8;
}

/// In `open_edges`: the edge at x = 0.
pub const MATTER_EDGE_LEFT: u32 = 1;
/// That at the greatest x.
pub const MATTER_EDGE_RIGHT: u32 = 2;
/// That at y = 0.
pub const MATTER_EDGE_BOTTOM: u32 = 4;
/// That at the greatest y.
pub const MATTER_EDGE_TOP: u32 = 8;

/// What may change while a world runs.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterSettings {
    /// In bytes.
    pub struct_size: u32,
    /// Ticks in a simulated second, from 1 to 1000; 60 by default.
    pub tick_hz: u32,
    /// In cells a tick squared, from 0 to 8; 0.25 by default.
    pub gravity: f64,
    /// Rounds of levelling through pipes on every fourth tick, from 0 to 64; 1 by default.
    pub pressure_iterations: u32,
    /// The `MATTER_EDGE_*` through which matter leaves the world; none by default. The others are walls.
    pub open_edges: u32,
    /// The chance, from 0 to 1, that a cell splashes where it falls fast onto a surface, or where a fast body displaces
    /// it. It is 0 by default. Above that, each tick on a GPU waits for the chunks in which cells fall.
    pub splashing: f64,
}

impl Growing for MatterSettings {
    const FIRST_SIZE: usize = 32;

    fn defaults() -> Self {
        Settings::default().into()
    }
}

const EDGES: [u32; 4] = [MATTER_EDGE_LEFT, MATTER_EDGE_RIGHT, MATTER_EDGE_BOTTOM, MATTER_EDGE_TOP];

impl From<Settings> for MatterSettings {
    fn from(Settings { tick_hz, gravity, pressure_iterations, open_edges, splashing, .. }: Settings) -> Self {
        let OpenEdges { left, right, bottom, top } = open_edges;
        let open_edges = [left, right, bottom, top]
            .into_iter()
            .zip(EDGES)
            .map(|(is_open, bit)| u32::from(is_open) * bit)
            .sum();
        Self { struct_size: 0, tick_hz, gravity, pressure_iterations, open_edges, splashing }
    }
}

pub(crate) unsafe fn settings_from(given: *const MatterSettings) -> Outcome<Settings> {
    let (given, mut settings) = (options(given, "settings")?, Settings::default());
    let bits = within(given.open_edges, "open_edges", 0..=EDGES.iter().sum())?;
    let [left, right, bottom, top] = EDGES.map(|bit| bits & bit != 0);
    (settings.open_edges, settings.splashing) = (OpenEdges { left, right, bottom, top }, given.splashing);
    (settings.tick_hz, settings.gravity) = (given.tick_hz, given.gravity);
    settings.pressure_iterations = given.pressure_iterations;
    Ok(settings)
}

/// Facts about a simulation.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterSimulationInfo {
    /// In bytes.
    pub struct_size: u32,
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
    /// A flag: whether a GPU runs it now.
    pub is_on_gpu: u32,
    /// How many ticks have run.
    pub tick: u64,
    /// Marks the present for a later `matter_simulation_dirty_rects`.
    pub revision: u64,
}

impl Growing for MatterSimulationInfo {
    const FIRST_SIZE: usize = 32;
}

/// A simulation, with what its calls keep between them.
pub struct World {
    pub(crate) simulation: Simulation,
    pub(crate) scratch: Vec<Cell>,
    timer: FixedStep,
}

impl World {
    pub(crate) fn of(simulation: Simulation) -> Mutex<Self> {
        Self { simulation, scratch: Vec::new(), timer: FixedStep::default() }.into()
    }
}

pub(crate) unsafe fn configured(
    builder: SimulationBuilder,
    options: *const MatterSimulationOptions,
) -> Outcome<SimulationBuilder> {
    let MatterSimulationOptions { threads, .. } = options_or_defaults(options, "options")?;
    Ok(if threads == 0 { builder } else { builder.threads(threads as usize) })
}

pub(crate) fn running<T>(
    simulation: MatterSimulation,
    work: impl FnOnce(&mut Simulation) -> Outcome<T>,
) -> Outcome<T> {
    exclusive(simulation, |world| work(&mut world.simulation))
}

/// Fills the struct with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_options_defaults(
    options: *mut MatterSimulationOptions,
    struct_size: usize,
) -> MatterStatus {
    describe(options, struct_size, || Ok(Growing::defaults()))
}

/// Fills the struct with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_settings_defaults(
    settings: *mut MatterSettings,
    struct_size: usize,
) -> MatterStatus {
    describe(settings, struct_size, || Ok(Growing::defaults()))
}

/// An empty world on the CPU, from 1 to 16384 cells each way. `seed` decides all chance. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_create(
    baked: MatterBakedDatabase,
    width: u32,
    height: u32,
    seed: u64,
    options: *const MatterSimulationOptions,
    simulation: *mut MatterSimulation,
) -> MatterStatus {
    create(simulation, || {
        let builder = Simulation::builder(Arc::clone(&*baked.get()?), width, height).seed(seed);
        Ok(World::of(configured(builder, options)?.build()?))
    })
}

/// Describes it, without waiting for a GPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_info(
    simulation: MatterSimulation,
    info: *mut MatterSimulationInfo,
    struct_size: usize,
) -> MatterStatus {
    describe(info, struct_size, || {
        running(simulation, |world| {
            Ok(MatterSimulationInfo {
                struct_size: 0,
                width: world.bounds().width,
                height: world.bounds().height,
                is_on_gpu: placement(world).is_on_gpu.into(),
                tick: world.tick(),
                revision: world.revision(),
            })
        })
    })
}

/// Runs so many ticks. On a GPU it only queues them.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_step(simulation: MatterSimulation, ticks: u32) -> MatterStatus {
    guard(|| {
        running(simulation, |world| {
            (0..ticks).for_each(|_| world.step());
            Ok(())
        })
    })
}

/// Runs the ticks that a frame of `seconds` is worth, says how many, and keeps the rest for the next frame. A frame
/// counts for at most a quarter of a second, so that one stall does not bring a longer one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_advance(
    simulation: MatterSimulation,
    seconds: f64,
    ticks: *mut u32,
) -> MatterStatus {
    query(ticks, || {
        let elapsed = Duration::from_secs_f64(within(seconds, "seconds", 0.0..=1e9)?);
        exclusive(simulation, |World { simulation, timer, .. }| {
            let ticks = timer.ticks(elapsed, simulation.settings().tick_hz);
            (0..ticks).for_each(|_| simulation.step());
            Ok(ticks)
        })
    })
}

/// Waits until every tick so far has run. Reads wait by themselves, so only a measurement of time needs this.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_wait(simulation: MatterSimulation) -> MatterStatus {
    guard(|| {
        running(simulation, |world| {
            world.wait();
            Ok(())
        })
    })
}

/// The settings in force, with gravity rounded to 1/1024.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_settings(
    simulation: MatterSimulation,
    settings: *mut MatterSettings,
    struct_size: usize,
) -> MatterStatus {
    describe(settings, struct_size, || running(simulation, |world| Ok(world.settings().into())))
}

/// Changes the settings from the next tick on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_set_settings(
    simulation: MatterSimulation,
    settings: *const MatterSettings,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.set_settings(&settings_from(settings)?)?)))
}

/// A new handle to the database that it runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_database(
    simulation: MatterSimulation,
    baked: *mut MatterBakedDatabase,
) -> MatterStatus {
    create(baked, || running(simulation, |world| Ok(Arc::clone(world.database()))))
}

/// Hot reload: carries on under another database, matching substances by name. IDs may change. `replacements` holds
/// `2 * pair_count` names: one that `baked` may lack, then what to use instead, which may be "empty". A world that
/// holds any other missing substance gives `MATTER_ERROR_MISMATCH`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_reload(
    simulation: MatterSimulation,
    baked: MatterBakedDatabase,
    replacements: *const *const c_char,
    pair_count: usize,
) -> MatterStatus {
    guard(|| {
        let pairs = elements(replacements.cast::<[*const c_char; 2]>(), pair_count, "replacements")?.iter();
        let pairs =
            pairs.map(|&[name, new]| Ok((text(name, "a replaced name")?, text(new, "a replacement")?)));
        let pairs = pairs.collect::<Outcome<Vec<_>>>()?;
        running(simulation, |world| Ok(world.reload(Arc::clone(&*baked.get()?), &pairs)?))
    })
}

/// A hash of all that decides the next tick. Equal worlds have equal hashes on every backend and platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_hash(
    simulation: MatterSimulation,
    hash: *mut u64,
) -> MatterStatus {
    query(hash, || running(simulation, |world| Ok(world.hash())))
}

/// How many chunks of 64 x 64 cells are awake; 0 when the world is at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_awake_chunks(
    simulation: MatterSimulation,
    count: *mut usize,
) -> MatterStatus {
    query(count, || running(simulation, |world| Ok(world.awake_chunks())))
}
