//! A world of the starter library in which a game uses everything at once.

use matter_core::{
    BakedDatabase, Blast, Body, BodyId, Command, Edit, Filter, OpenEdges, Paint, Phase, Pose, Rect, Settings,
    Simulation, SimulationBuilder, SimulationError,
};

/// The ticks until its last scheduled command.
pub const TICKS: u64 = 120;

/// Builds it, with all of its commands scheduled and events on.
pub fn start(
    configure: impl FnOnce(SimulationBuilder) -> SimulationBuilder,
) -> Result<Simulation, SimulationError> {
    let mut settings = Settings::default();
    (settings.open_edges, settings.splashing) = (OpenEdges { left: false, ..OpenEdges::ALL }, 0.5);
    let mut world =
        configure(Simulation::builder(BakedDatabase::starter(), 150, 100).settings(settings)).build()?;
    let database = world.database().clone();
    let id = |name: &str| database.id(name).expect("the starter library has it");
    for (name, rect) in [
        ("rock", Rect::new(0, 0, 135, 12)),
        ("rock", Rect::new(80, 0, 4, 45)),
        ("water", Rect::new(0, 12, 80, 25)),
        ("sand", Rect::new(84, 12, 45, 18)),
        ("gunpowder", Rect::new(118, 30, 8, 3)),
        ("wood", Rect::new(20, 70, 22, 6)),
        ("lava", Rect::new(70, 60, 4, 4)),
    ] {
        world.paint(&Paint::new(id(name), rect))?;
    }
    let first = world.tick();
    world.set_event_capacity(4096)?;
    world.add_emitter(&Edit::pour(Rect::new(8, 95, 2, 1), id("water")))?;
    let bodies = [Body::rect([7.0, 4.0]), Body::capsule(4.0, 3.0)];
    for (body, id) in bodies.iter().zip(0..) {
        world.apply(&Command::set_body(BodyId(id), body, Pose::default())?)?;
    }
    world.schedule(
        first + 4,
        Command::lift(BodyId(2), &Filter::new().phase(Phase::Solid), [20, 70], 1, &database)?,
    )?;
    world.schedule(first + 12, Command::blast(&Blast::new([108, 28], 18, 110).flames(id("fire")))?)?;
    world.schedule(first + 45, Command::blast(&Blast::wave([50, 35], 14, 90))?)?;
    world.schedule(first + 90, Command::stamp_body(BodyId(2)))?;
    for tick in 0..=TICKS {
        // To and fro by steps of 1, in arithmetic that is the same everywhere.
        let (time, swing) = (tick as f32, (tick % 60).abs_diff(30) as f32);
        let poses = [
            ([62.0, 20.0 + swing], time / 16.0),
            ([88.0 + swing, 22.0], 0.5),
            ([31.0, 73.0 - time / 2.0], time / 64.0),
        ];
        for ((position, angle), id) in poses.into_iter().zip(0..) {
            world.schedule(first + tick, Command::move_body(BodyId(id), Pose::new(position, angle))?)?;
        }
    }
    Ok(world)
}
