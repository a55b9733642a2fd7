//! Hashes that every platform and backend must reproduce, and one leg of a run that is handed between them.
//!
//! When the rules change on purpose, raise `RULES_VERSION` and renew [`GOLDEN`].

#[cfg(target_arch = "wasm32")]
mod wasm;

use std::error::Error;
use std::sync::Arc;

use matter_core::{
    BakedDatabase, Command, Database, LoadLimits, Paint, RULES_VERSION, Rect, Settings, Shape, Simulation,
    SimulationBuilder, Snapshot, SourceMode, ThermalSource,
};

/// The rules version, and the hash of [`world`] after some numbers of ticks.
pub const GOLDEN: (u32, [(u64, u64); 4]) = (
    2,
    [
        (0, 0x9b9f_7d8f_7b5e_2a29),
        (1, 0x5624_dfd4_3cf5_bcde),
        (50, 0x98c4_cfc2_0a54_ef54),
        (500, 0xd43a_6c66_d5dd_6176),
    ],
);

/// How many ticks [`carry_on`] runs.
pub const LEG: u64 = 70;

/// Whatever went wrong.
pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// The database of [`world`], baked on this platform.
pub fn database() -> Outcome<Arc<BakedDatabase>> {
    Ok(Arc::new(Database::from_toml(include_str!("golden.toml"), "golden.toml")?.bake()?))
}

/// A world with every pass at work, a source and scheduled commands, on the stepper that `configure` chooses.
pub fn world(configure: impl FnOnce(SimulationBuilder) -> SimulationBuilder) -> Outcome<Simulation> {
    let database = database()?;
    let mut world = configure(Simulation::builder(Arc::clone(&database), 187, 161).seed(2)).build()?;
    let paint =
        |name: &str, shape: Shape| database.id(name).map(|id| Paint::new(id, shape)).ok_or("unknown name");
    for name in ["wax", "water", "sand", "snow", "oil", "fume", "flame", "ember"] {
        world.paint(&paint(name, Rect::new(50, 40, 137, 115).into())?.coverage(0.12))?;
    }
    world.paint(&paint("water", Rect::new(0, 0, 40, 140).into())?)?;
    world.paint(&paint("wall", Shape::Line { from: [41, 6], to: [45, 150], radius: 1 })?)?;
    world.add_source(
        &ThermalSource::new([130, 20], 25.5, 230, 300.3).mode(SourceMode::HeatOnly).falloff(0.7),
    )?;
    for tick in (30..600).step_by(45) {
        let splash = paint("oil", Shape::Circle { center: [tick as i32 / 4 + 30, 140], radius: 9 })?;
        world.schedule(tick, Command::paint(&splash.temperature(40).coverage(0.7))?)?;
    }
    let mut settings = Settings::default();
    (settings.tick_hz, settings.gravity) = (144, 0.11);
    world.schedule(200, Command::set_settings(&settings)?)?;
    Ok(world)
}

/// Holds the stepper that `configure` chooses to [`GOLDEN`].
pub fn check_golden(configure: impl FnOnce(SimulationBuilder) -> SimulationBuilder) -> Outcome<()> {
    let mut world = world(configure)?;
    let hashes = GOLDEN.1.map(|(tick, _)| {
        (world.tick()..tick).for_each(|_| world.step());
        (tick, world.hash())
    });
    if (RULES_VERSION, hashes) != GOLDEN {
        return Err(format!(
            "the hashes under rules version {RULES_VERSION} are {:#x?}",
            hashes.map(|pair| pair.1)
        )
        .into());
    }
    Ok(())
}

/// Checks [`GOLDEN`], then runs a serialised snapshot for [`LEG`] ticks and gives the new one.
pub fn carry_on(snapshot: &[u8]) -> Outcome<Vec<u8>> {
    check_golden(|builder| builder)?;
    let mut world = Snapshot::from_bytes(snapshot, database()?, LoadLimits::default())?.builder().build()?;
    (0..LEG).for_each(|_| world.step());
    Ok(world.snapshot().to_bytes())
}
