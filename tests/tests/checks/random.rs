//! Random worlds and commands for the property tests.

use std::sync::Arc;

use matter_core::{
    BakedDatabase, Command, Paint, Rect, Settings, Shape, Simulation, SimulationBuilder, SourceId,
    SourceMode, SubstanceId, ThermalSource,
};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::random_database::{Library, library, share, strength};

/// `MATTER_FUZZ=n` runs other cases, and twenty times as many.
pub fn config(cases: u32) -> ProptestConfig {
    let seed: Option<u64> = std::env::var("MATTER_FUZZ").ok().map(|seed| seed.parse().unwrap());
    ProptestConfig {
        cases: if seed.is_some() { cases * 20 } else { cases },
        rng_seed: RngSeed::Fixed(seed.unwrap_or(0)),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..ProptestConfig::default()
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub library: Library,
    size: [u32; 2],
    seed: u64,
    /// Each with the ticks that run before it.
    steps: Vec<(u64, Step)>,
    pub ticks_after: u64,
}

/// Places are in thousandths of the world's size.
#[derive(Clone, Debug)]
enum Step {
    Paint {
        substance: Option<Index>,
        shape: u8,
        corners: [i32; 4],
        radius: u32,
        temperature: Option<i16>,
        coverage: f64,
    },
    Source {
        id: u32,
        center: [i32; 2],
        radius: f64,
        target: i16,
        strength: f64,
        mode: SourceMode,
        falloff: f64,
        enabled: bool,
    },
    RemoveSource(u32),
    Settings(u32, f64, u32),
}

fn step() -> impl Strategy<Value = Step> {
    let place = || -100..1100;
    let paint = (
        weighted(0.8, any::<Index>()),
        0..6_u8,
        [place(), place(), place(), place()],
        0..12_u32,
        weighted(0.15, 0..=255_i16),
        share(1.0),
    );
    let modes = vec![SourceMode::Maintain, SourceMode::HeatOnly, SourceMode::CoolOnly];
    let source = (
        0..3_u32,
        [place(), place()],
        prop_oneof![3 => 0.0..50.0, 1 => 50.0..400.0],
        0..=255_i16,
        strength(),
        select(modes),
        share(0.0),
        0..5,
    );
    prop_oneof![
        24 => paint.prop_map(|(substance, shape, corners, radius, temperature, coverage)| {
            Step::Paint { substance, shape, corners, radius, temperature, coverage }
        }),
        2 => source.prop_map(|(id, center, radius, target, strength, mode, falloff, enabled)| {
            Step::Source { id, center, radius, target, strength, mode, falloff, enabled: enabled > 0 }
        }),
        1 => (0..3_u32).prop_map(Step::RemoveSource),
        1 => (1..=1000_u32, select(vec![0.0, 0.01, 0.1, 0.25, 0.25, 1.3, 8.0]), 0..4_u32)
            .prop_map(|(tick_hz, gravity, iterations)| Step::Settings(tick_hz, gravity, iterations)),
    ]
}

/// With `passive`, nothing reacts, changes phase or makes heat.
pub fn case(passive: bool) -> impl Strategy<Value = Case> {
    let side = || prop_oneof![1 => 1..4_u32, 2 => 1..64_u32, 2 => select(vec![63, 64, 65, 128, 129]), 4 => 65..200_u32];
    let pause = prop_oneof![6 => Just(0_u64), 3 => 0..8_u64, 1 => 0..120_u64];
    (
        library(passive),
        // Long worlds have chunks that sleep far from those that are awake.
        prop_oneof![6 => [side(), side()], 1 => [1..70_u32, 300..600], 1 => [300..600_u32, 1..70]],
        any::<u64>(),
        vec((pause, step()), 1..30),
        20..120_u64,
    )
        .prop_map(move |(library, size, seed, mut steps, ticks_after)| {
            steps.retain(|(_, step)| !passive || !matches!(step, Step::Source { .. }));
            Case { library, size, seed, steps, ticks_after }
        })
}

impl Case {
    pub fn database(&self) -> Arc<BakedDatabase> {
        self.library.bake()
    }

    pub fn builder(&self, database: &Arc<BakedDatabase>) -> SimulationBuilder {
        Simulation::builder(Arc::clone(database), self.size[0], self.size[1])
            .seed(self.seed)
            .threads(1)
            .always_threaded()
    }

    /// Schedules the commands, and returns the tick of the last.
    pub fn schedule(&self, world: &mut Simulation) -> u64 {
        let mut tick = 0;
        for (pause, step) in &self.steps {
            tick += pause;
            let command = self.command(step, world.database());
            world.schedule(tick, command).unwrap();
        }
        tick
    }

    fn command(&self, step: &Step, database: &BakedDatabase) -> Command {
        let scale = |[x, y]: [i32; 2]| [x * self.size[0] as i32 / 1000, y * self.size[1] as i32 / 1000];
        match *step {
            Step::Paint { substance, shape, corners: [a, b, c, d], radius, temperature, coverage } => {
                let (from, to) = (scale([a, b]), scale([c, d]));
                let (width, height) = (from[0].abs_diff(to[0]) + 1, from[1].abs_diff(to[1]) + 1);
                let shape = match shape {
                    0 => Shape::Circle { center: from, radius: radius * 2 },
                    1 => Shape::Line { from, to, radius: radius / 3 },
                    2 => Rect::new(0, 0, self.size[0], height / 2 + 1).into(),
                    _ => Rect::new(from[0].min(to[0]), from[1].min(to[1]), width, height).into(),
                };
                let id = substance
                    .map_or(SubstanceId::EMPTY, |index| database.id(&self.library.name(index)).unwrap());
                let paint = Paint::new(id, shape).coverage(coverage);
                Command::paint(&temperature.into_iter().fold(paint, Paint::temperature)).unwrap()
            }
            Step::Source { id, center, radius, target, strength, mode, falloff, enabled } => {
                let mut source =
                    ThermalSource::new(scale(center), radius, target, strength).mode(mode).falloff(falloff);
                source.enabled = enabled;
                Command::set_source(SourceId(id), &source).unwrap()
            }
            Step::RemoveSource(id) => Command::remove_source(SourceId(id)),
            Step::Settings(tick_hz, gravity, pressure_iterations) => {
                let mut settings = Settings::default();
                (settings.tick_hz, settings.gravity, settings.pressure_iterations) =
                    (tick_hz, gravity, pressure_iterations);
                Command::set_settings(&settings).unwrap()
            }
        }
    }
}
