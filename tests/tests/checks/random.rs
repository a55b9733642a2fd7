//! Random worlds and commands for the property tests.

use std::sync::Arc;

use matter_core::{
    BakedDatabase, Blast, Body, BodyId, Command, Edit, EmitterId, Filter, OpenEdges, Paint, Phase, Pose,
    Rect, Settings, Shape, Simulation, SimulationBuilder, SourceId, SourceMode, SubstanceId, ThermalSource,
};
use matter_tests::marked;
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
        edit: Option<Editing>,
    },
    RemoveEmitter(u32),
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
    Settings(u32, f64, u32, [bool; 4], f64),
    /// It moves by `velocity` and turns for some ticks, and may be stamped at the end.
    Body {
        id: u32,
        /// The last lifts whatever island is there.
        shape: u8,
        layers: u32,
        place: [i32; 2],
        size: [f32; 2],
        velocity: [f32; 3],
        ticks: u64,
        stays: bool,
    },
    Blast {
        center: [i32; 2],
        radius: u32,
        strength: u32,
        layers: u32,
        flames: Option<Index>,
    },
}

/// What makes an edit of a paint.
#[derive(Clone, Debug)]
struct Editing {
    filter: Sorting,
    floods: bool,
    emitter: Option<u32>,
    /// A flag for each of the narrower conditions and options, the effect, and a value for them all.
    refinement: Option<([bool; 6], u8, u8)>,
}

/// A filter for any database. Each of the flags turns on one condition.
#[derive(Clone, Debug)]
pub struct Sorting([bool; 9], Index);

pub fn sorting() -> impl Strategy<Value = Sorting> {
    (prop::array::uniform(prop::bool::weighted(0.25)), any::<Index>())
        .prop_map(|(flags, index)| Sorting(flags, index))
}

impl Sorting {
    #[allow(dead_code, reason = "the GPU tests share this file")]
    pub fn without_at_rest(&self) -> Self {
        let mut sorting = self.clone();
        sorting.0[8] = false;
        sorting
    }

    pub fn filter(&self, database: &BakedDatabase) -> Filter {
        let id = SubstanceId(self.1.index(database.id_count()) as u16);
        let conditions: [&dyn Fn(Filter) -> Filter; 9] = [
            &|filter| filter.phase(Phase::Solid),
            &|filter| filter.phase(Phase::Powder),
            &|filter| filter.phase(Phase::Liquid),
            &|filter| filter.phase(Phase::Gas),
            &|filter| filter.substance(id),
            &|filter| filter.substance(SubstanceId::EMPTY),
            &|filter| filter.tag("marked"),
            &Filter::terrain,
            &Filter::at_rest,
        ];
        conditions
            .into_iter()
            .zip(self.0)
            .filter(|&(_, is_on)| is_on)
            .fold(Filter::new(), |filter, (add, _)| add(filter))
    }
}

fn refined(shape: Shape, filter: Filter, id: SubstanceId, refinement: Option<([bool; 6], u8, u8)>) -> Edit {
    let Some((flags, effect, value)) = refinement else { return Edit::replace(shape, filter, id) };
    let conditions: [&dyn Fn(Filter) -> Filter; 4] = [
        &|filter| filter.except_tags(["marked"]).except_substances([id]),
        &|filter| filter.temperature(i16::from(value / 4)..=value.into()),
        &|filter| filter.hardness(value / 16..=value),
        &|filter| filter.burning(value % 2 == 0),
    ];
    let filter = conditions
        .into_iter()
        .zip(flags)
        .filter(|&(_, is_on)| is_on)
        .fold(filter, |filter, (add, _)| add(filter));
    let edit = match effect {
        0 => Edit::heat(shape, filter, value),
        1 => Edit::cool(shape, filter, value),
        2 => Edit::ignite(shape, filter),
        3 => Edit::extinguish(shape, filter),
        _ => Edit::replace(shape, filter, id),
    };
    let edit = if flags[4] { edit.strength(value) } else { edit };
    if flags[5] { edit.max_cells(value.into()) } else { edit }
}

fn step() -> impl Strategy<Value = Step> {
    let place = || -100..1100;
    let refinement = (prop::array::uniform(prop::bool::weighted(0.25)), 0..7_u8, any::<u8>());
    let paint = (
        weighted(0.8, any::<Index>()),
        0..6_u8,
        [place(), place(), place(), place()],
        0..12_u32,
        weighted(0.15, 0..=255_i16),
        share(1.0),
        weighted(0.2, (sorting(), any::<bool>(), weighted(0.3, 0..3_u32), weighted(0.5, refinement))),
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
    let gravity = select(vec![0.0, 0.01, 0.1, 0.25, 0.25, 1.3, 8.0]);
    let settings =
        (1..=1000_u32, gravity, 0..4_u32, prop::array::uniform(prop::bool::weighted(0.25)), share(0.0));
    let (size, velocity) = ([0.5..20.0_f32, 0.5..20.0], [-3.0..3.0_f32, -3.0..3.0, -0.3..0.3]);
    let body = (0..3_u32, 0..4_u8, 1..4_u32, [place(), place()], size, velocity, 0..30_u64, any::<bool>());
    let blast = ([place(), place()], 1..40_u32, 1..256_u32, 1..4_u32, weighted(0.6, any::<Index>()));
    prop_oneof![
        24 => paint.prop_map(|(substance, shape, corners, radius, temperature, coverage, edit)| {
            let edit = edit.map(|(filter, floods, emitter, refinement)| Editing { filter, floods, emitter, refinement });
            Step::Paint { substance, shape, corners, radius, temperature, coverage, edit }
        }),
        1 => (0..3_u32).prop_map(Step::RemoveEmitter),
        2 => source.prop_map(|(id, center, radius, target, strength, mode, falloff, enabled)| {
            Step::Source { id, center, radius, target, strength, mode, falloff, enabled: enabled > 0 }
        }),
        1 => (0..3_u32).prop_map(Step::RemoveSource),
        2 => settings.prop_map(|(tick_hz, gravity, iterations, edges, splashing)| {
            Step::Settings(tick_hz, gravity, iterations, edges, splashing)
        }),
        3 => body.prop_map(|(id, shape, layers, place, size, velocity, ticks, stays)| {
            Step::Body { id, shape, layers, place, size, velocity, ticks, stays }
        }),
        2 => blast.prop_map(|(center, radius, strength, layers, flames)| {
            Step::Blast { center, radius, strength, layers, flames }
        }),
    ]
}

/// With `passive`, nothing reacts, changes phase, makes heat or leaves the world.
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
            let lasts = |step: &Step| {
                matches!(
                    step,
                    Step::Source { .. } | Step::Paint { edit: Some(Editing { emitter: Some(_), .. }), .. }
                )
            };
            steps.retain(|(_, step)| !passive || !lasts(step));
            for (_, step) in steps.iter_mut().filter(|_| passive) {
                if let Step::Settings(.., edges, _) = step {
                    *edges = [false; 4];
                }
            }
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
        let (mut tick, mut last) = (0, 0);
        for (pause, step) in &self.steps {
            tick += pause;
            let commands = [self.command(step, world.database())].into_iter().chain(self.sequel(step));
            for (command, tick) in commands.zip(tick..) {
                world.schedule(tick, command).unwrap();
                last = tick.max(last);
            }
        }
        last
    }

    fn scale(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [x * self.size[0] as i32 / 1000, y * self.size[1] as i32 / 1000]
    }

    /// What follows a step, a command a tick.
    fn sequel(&self, step: &Step) -> Vec<Command> {
        let Step::Body { id, place, velocity, ticks, stays, .. } = *step else { return Vec::new() };
        let pose = |tick: u64| {
            let position = [0, 1].map(|axis| self.scale(place)[axis] as f32 + velocity[axis] * tick as f32);
            Command::move_body(BodyId(id), Pose::new(position, velocity[2] * tick as f32)).unwrap()
        };
        (0..ticks).map(pose).chain((!stays).then(|| Command::stamp_body(BodyId(id)))).collect()
    }

    fn command(&self, step: &Step, database: &Arc<BakedDatabase>) -> Command {
        let scale = |place: [i32; 2]| self.scale(place);
        match *step {
            Step::Paint {
                substance,
                shape,
                corners: [a, b, c, d],
                radius,
                temperature,
                coverage,
                ref edit,
            } => {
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
                if let Some(Editing { filter, floods, emitter, refinement }) = edit {
                    let edit = refined(shape, filter.filter(database), id, *refinement).coverage(coverage);
                    let edit = temperature.into_iter().fold(edit, Edit::temperature);
                    let command = match emitter {
                        Some(id) => Command::set_emitter(EmitterId(*id), &edit, database),
                        None => Command::edit(&if *floods { edit.flood_from(from) } else { edit }, database),
                    };
                    return command.unwrap();
                }
                let paint = Paint::new(id, shape).coverage(coverage);
                let paint = temperature.into_iter().fold(paint, Paint::temperature);
                // Half of the worlds use an optional plane, for half of their paints.
                if self.seed.is_multiple_of(2) || a % 2 == 0 || id == SubstanceId::EMPTY {
                    return Command::paint(&paint).unwrap();
                }
                let mut canvas = self.builder(database).build().unwrap();
                canvas.paint(&paint).unwrap();
                Command::paint(&Paint::overlay(&marked(&canvas.copy(canvas.bounds()).unwrap()), [0, 0]))
                    .unwrap()
            }
            Step::Source { id, center, radius, target, strength, mode, falloff, enabled } => {
                let mut source =
                    ThermalSource::new(scale(center), radius, target, strength).mode(mode).falloff(falloff);
                source.enabled = enabled;
                Command::set_source(SourceId(id), &source).unwrap()
            }
            Step::RemoveEmitter(id) => Command::remove_emitter(EmitterId(id)),
            Step::RemoveSource(id) => Command::remove_source(SourceId(id)),
            Step::Body { id, shape, layers, place, size: size @ [x, y], .. } => {
                let body = match shape {
                    0 => Body::rect(size),
                    1 => Body::capsule(x, y / 2.0 + 0.5),
                    2 => Body::polygon(&[[-x, y], [0.0, -y], [x, y], [0.0, 0.0]]),
                    _ => {
                        let there = Filter::new()
                            .substance(SubstanceId(database.id_count() as u16 - 1))
                            .phase(Phase::Solid);
                        return Command::lift(BodyId(id), &there, scale(place), layers, database).unwrap();
                    }
                };
                Command::set_body(
                    BodyId(id),
                    &body.layers(layers),
                    Pose::new(scale(place).map(|at| at as f32), 0.0),
                )
                .unwrap()
            }
            Step::Blast { center, radius, strength, layers, flames } => {
                let blast = match flames.and_then(|index| database.id(&self.library.name(index))) {
                    Some(flames) => Blast::new(scale(center), radius, strength).flames(flames),
                    None => Blast::wave(scale(center), radius, strength),
                };
                Command::blast(&blast.layers(layers)).unwrap()
            }
            Step::Settings(tick_hz, gravity, pressure_iterations, [left, right, bottom, top], splashing) => {
                let mut settings = Settings::default();
                (settings.open_edges, settings.splashing) =
                    (OpenEdges { left, right, bottom, top }, splashing);
                (settings.tick_hz, settings.gravity, settings.pressure_iterations) =
                    (tick_hz, gravity, pressure_iterations);
                Command::set_settings(&settings).unwrap()
            }
        }
    }
}
