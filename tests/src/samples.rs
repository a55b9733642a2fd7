//! One small file of each binary format, which between them use every kind of command.

use std::error::Error;
use std::sync::Arc;

use matter_core::{
    BakedDatabase, Blast, Body, BodyId, Command, Edit, EmitterId, Filter, Paint, Pose, Rect, SavedWorld,
    Settings, Shape, Simulation, Snapshot, SourceId, ThermalSource,
};

/// The files, and the state that they were made from.
#[derive(Debug)]
pub struct Samples {
    /// Each with its name.
    pub files: [(&'static str, Vec<u8>); 9],
    /// The world and stamp hold its cells, and the delta and repair apply to it.
    pub snapshot: Snapshot,
}

/// `database` is that of the golden hashes.
pub fn samples(database: Arc<BakedDatabase>) -> Result<Samples, Box<dyn Error>> {
    let id = |name: &str| database.id(name).ok_or("unknown name");
    let mut world = Simulation::builder(Arc::clone(&database), 70, 12).seed(5).threads(1).build()?;
    for name in ["wax", "oil", "sand", "flame"] {
        world.paint(&Paint::new(id(name)?, Rect::new(56, 0, 12, 9)).coverage(0.3))?;
    }
    world.add_source(&ThermalSource::new([60, 2], 4.5, 240, 700.0).falloff(0.5))?;
    world.add_emitter(&Edit::dig(Rect::new(7, 7, 2, 2), Filter::new()).coverage(0.5))?;
    world.start_recording();
    let mut settings = Settings::default();
    (settings.tick_hz, settings.gravity) = (90, 0.5);
    world.set_settings(&settings)?;
    let commands = [
        Command::paint(
            &Paint::new(id("water")?, Shape::Circle { center: [9, 8], radius: 2 }).temperature(70),
        )?,
        Command::paint(&Paint::new(id("wall")?, Shape::Line { from: [20, 0], to: [24, 5], radius: 0 }))?,
        Command::paint(&Paint::erase(Rect::new(60, 0, 2, 2)))?,
        Command::paint(&Paint::image(
            Rect::new(30, 9, 2, 1),
            &[1, 2, 3, 255, 0, 0, 0, 0],
            &[([1, 2, 3], id("snow")?)],
        )?)?,
        Command::paint(&Paint::overlay(&world.copy(Rect::new(58, 2, 3, 3))?, [40, 6]))?,
        Command::set_source(SourceId(7), &ThermalSource::new([9, 0], 3.0, 0, 50.0))?,
        Command::remove_source(SourceId(0)),
        Command::set_settings(&Settings::default())?,
        Command::edit(&Edit::dig(Rect::new(0, 0, 30, 9), Filter::ground()).flood_from([20, 0]), &database)?,
        Command::set_emitter(EmitterId(3), &Edit::pour(Rect::new(3, 9, 1, 1), id("sand")?), &database)?,
        Command::remove_emitter(EmitterId(0)),
        Command::set_body(BodyId(1), &Body::rect([2.0, 1.5]), Pose::new([62.0, 3.0], 0.4))?,
        Command::set_body(BodyId(2), &Body::capsule(1.0, 2.0), Pose::default())?,
        Command::move_body(BodyId(0), Pose::new([33.0, 4.0], 1.0))?,
        Command::remove_body(BodyId(2)),
        Command::lift(BodyId(5), &Filter::new(), [30, 9], 3, &database)?,
        Command::stamp_body(BodyId(0)),
        Command::blast(&Blast::new([64, 4], 5, 90).flames(id("flame")?))?,
        Command::teleport_body(BodyId(1), Pose::new([50.0, 3.0], 0.0))?,
        Command::discard_body(BodyId(5)),
    ];
    let command = commands[4].to_bytes();
    for (command, tick) in commands.into_iter().zip((14..=24).cycle()) {
        world.schedule(tick, command)?;
    }
    (0..12).for_each(|_| world.step());
    // Four lifted cells, and three in flight.
    world.paint(&Paint::new(id("wall")?, Rect::new(34, 4, 2, 2)))?;
    world.lift(&Filter::new(), [34, 4], 1)?;
    world.paint(&Paint::new(id("sand")?, Rect::new(14, 0, 3, 1)))?;
    world.blast(&Blast::wave([15, 0], 4, 30))?;
    let (snapshot, saved, stamp) =
        (world.snapshot(), SavedWorld::of(&world), world.copy(Rect::new(56, 0, 12, 9))?);
    (0..12).for_each(|_| world.step());
    let files = [
        ("database.matterbake", database.to_bytes()),
        ("handshake", database.handshake()),
        ("world.matterworld", saved.to_bytes()),
        ("stamp.matterstamp", stamp.to_bytes()),
        ("command", command),
        ("snapshot", snapshot.to_bytes()),
        ("delta", world.snapshot().delta_from(&snapshot)?),
        ("repair", snapshot.repair([1])?),
        ("replay.matterreplay", world.finish_recording().ok_or("not recording")?.to_bytes()),
    ];
    Ok(Samples { files, snapshot })
}
