//! A million ticks of random commands, rollbacks and reloads, across tick 2^32 and many wraps of the thermal clock.
//! The world stays sound and equal to the reference, and the heap does not grow.

use std::alloc::System;
use std::sync::Arc;

use cap::Cap;
use matter_core::{
    BakedDatabase, Blast, Body, BodyId, Command, Database, Edit, EmitterId, Filter, LoadLimits, Paint, Phase,
    Pose, Rect, Settings, Shape, Simulation, SimulationError, Snapshot, SourceId, Substance, SubstanceId,
    ThermalSource,
};
use matter_tests::assert_same;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

const ROUNDS: u64 = 1000;
const TICKS_A_ROUND: u64 = 1000;
const SIZE: [u32; 2] = [70, 24];

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }
}

fn main() {
    if matter_tests::is_listing("soak") {
        return;
    }
    // The second has every substance under another ID.
    let mut shifted = Database::new();
    shifted.add_substance(Substance::new("first", Phase::Powder)).append(Database::starter());
    let databases = [BakedDatabase::starter(), shifted.bake().unwrap()].map(Arc::new);
    let first_tick = (1 << 32) - ROUNDS * TICKS_A_ROUND / 2 - 10;
    let builder =
        Simulation::builder(databases[0].clone(), SIZE[0], SIZE[1]).threads(1).first_tick(first_tick);
    let (mut world, mut dice, mut heap) =
        (builder.build().unwrap(), Dice(1), Vec::with_capacity(ROUNDS as usize));
    world.set_event_capacity(64).unwrap();
    for round in 0..ROUNDS {
        world.reload(databases[round as usize % 2].clone(), &[("first", "sand")]).unwrap();
        for _ in 0..20 {
            let (command, delay) = (command(&mut dice, world.database()).unwrap(), dice.below(1500));
            world.schedule(world.tick() + u64::from(delay), command).unwrap();
        }
        check_against_reference_and_roll_back(&mut world);
        (0..TICKS_A_ROUND).for_each(|_| world.step());
        world.clear_events();
        let mut counted = vec![0; world.database().id_count()];
        world
            .cells(world.bounds())
            .unwrap()
            .iter()
            .for_each(|cell| counted[usize::from(cell.substance().0)] += 1);
        let lifted = world.body_ids().flat_map(|id| world.lifted_cells(id).unwrap()).map(|(_, cell)| cell);
        let aloft = lifted.chain(world.particles().map(|particle| particle.cell));
        aloft.for_each(|cell| counted[usize::from(cell.substance().0)] += 1);
        assert_eq!(counted, world.counts());
        heap.push(HEAP.allocated());
    }
    assert_eq!(world.tick(), first_tick + ROUNDS * TICKS_A_ROUND);
    let means: Vec<_> =
        heap.chunks(heap.len() / 5).map(|part| part.iter().sum::<usize>() / part.len()).collect();
    println!("the mean heap in each fifth of the run: {means:?} bytes");
    // Scratch lists still reach a new greatest length now and then, which takes some 3 million ticks to end. Keeping
    // just one command from each round would add more than this.
    assert!(means[4] < means[1] + size_of::<Command>() * 3 * ROUNDS as usize / 5);
}

fn check_against_reference_and_roll_back(world: &mut Simulation) {
    let start = world.snapshot();
    let sent =
        Snapshot::from_bytes(&start.to_bytes(), world.database().clone(), LoadLimits::default()).unwrap();
    let mut reference = sent.builder().reference(true).build().unwrap();
    for _ in 0..16 {
        world.step();
        reference.step();
    }
    assert_same(&reference, world, "the soak");
    let patched =
        start.patched(&world.snapshot().delta_from(&start).unwrap(), LoadLimits::default()).unwrap();
    assert_eq!(patched.hash(), world.hash());
    world.restore(&start).unwrap();
    assert_eq!(world.hash(), start.hash());
}

fn command(dice: &mut Dice, database: &BakedDatabase) -> Result<Command, SimulationError> {
    let center = SIZE.map(|side| dice.below(side + 8) as i32 - 4);
    let (id, radius) = (dice.below(3), dice.below(7));
    let (shape, substance) =
        (Shape::Circle { center, radius }, SubstanceId(dice.below(database.id_count() as u32) as u16));
    let pose = Pose::new(center.map(|place| place as f32), dice.below(7) as f32);
    match dice.below(16) {
        0..=3 => Command::paint(&Paint::new(substance, shape).temperature(dice.below(256) as i16)),
        4 | 5 => Command::paint(&Paint::erase(Rect::new(center[0] - 20, 0, 40, SIZE[1]))),
        6 => Command::set_source(
            SourceId(id),
            &ThermalSource::new(center, radius.into(), dice.below(256) as i16, 9.3),
        ),
        7 => Ok(Command::remove_source(SourceId(id))),
        8 => Command::set_emitter(
            EmitterId(id),
            &Edit::pour(Rect::new(center[0], 20, 1, 1), substance),
            database,
        ),
        9 => Ok(Command::remove_emitter(EmitterId(id))),
        10 => Command::set_body(BodyId(id), &Body::rect([3.0, 2.0]), pose),
        11 => Command::move_body(BodyId(id), pose),
        12 => Command::lift(BodyId(id), &Filter::ground(), center, 1, database),
        13 => Ok(if radius < 3 { Command::stamp_body(BodyId(id)) } else { Command::remove_body(BodyId(id)) }),
        14 => Command::blast(&Blast::new(center, 2 * radius + 1, 90)),
        _ => {
            let mut settings = Settings::default();
            // At 1 tick a second the thermal clock wraps every 4,096 ticks.
            (settings.tick_hz, settings.splashing) = ([1, 60, 1000][id as usize], f64::from(radius % 2));
            settings.open_edges.bottom = radius == 0;
            Command::set_settings(&settings)
        }
    }
}
