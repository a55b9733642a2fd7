//! Queries, colliders and edits give the CPU's answers.

use std::time::{Duration, Instant};

use matter_core::{
    Census, Character, Colliders, Database, Edit, Filter, Hit, Hull, Movement, Mover, Phase, Query, Shape,
};
use matter_tests::{BenchScene, assert_same};

use crate::drivers::{assert_on_gpu, on_each_driver};

fn answers(query: &Query<'_>) -> Vec<(Option<Hit>, Option<Hit>, Census)> {
    let ask = |step: u8| {
        let (hull, travel) = (Hull::circle([f32::from(step) * 7.3, 140.0], 2.5), [9.0, -150.0]);
        let ray = query.raycast(hull.center, travel).unwrap();
        (ray, query.sweep(&hull, travel).unwrap(), query.census(&hull).unwrap())
    };
    (0..20).map(ask).collect()
}

/// A character that drops into the cells and runs through them.
fn run_through(query: &Query<'_>) -> Vec<Movement> {
    let mut character = Character::new(Hull::capsule([20.0, 120.0], 3.0, 3.0));
    let advance = |_| {
        character.velocity[0] = 1.0;
        let movement = query.move_character(&Mover::default(), &character).unwrap();
        character = movement.character;
        movement
    };
    (0..60).map(advance).collect()
}

#[test]
fn queries_colliders_and_edits_match_the_cpu() {
    on_each_driver(|gpu| {
        let mut cpu = BenchScene::Storm.start(150, |builder| builder).unwrap().world;
        let mut world = cpu.snapshot().builder().backend(gpu).build().unwrap();
        let mut colliders = [(); 2].map(|()| Colliders::new(1.0).unwrap());
        let shape = Shape::Circle { center: [66, 20], radius: 30 };
        let edits = [
            Edit::dig(shape, Filter::ground()).coverage(0.5),
            Edit::replace(shape, Filter::new().phase(Phase::Liquid), cpu.database().id("oil").unwrap()),
            Edit::pour(cpu.bounds(), cpu.database().id("smoke").unwrap()).flood_from([66, 149]),
            Edit::heat(shape, Filter::new().except_phases([Phase::Gas]), 40).coverage(0.7),
            Edit::dig(cpu.bounds(), Filter::new().temperature(50..=120).burning(false))
                .strength(60)
                .coverage(0.3),
            Edit::ignite(cpu.bounds(), Filter::new()).max_cells(300),
            Edit::dig(cpu.bounds(), Filter::new().burning(true)).coverage(0.5),
            Edit::extinguish(cpu.bounds(), Filter::new()),
            Edit::pour(cpu.bounds(), cpu.database().id("water").unwrap()).max_cells(77),
        ];
        for edit in edits.iter().cycle().take(12) {
            let [expected, found] = [(&mut cpu, 0), (&mut world, 1)].map(|(world, index)| {
                (0..8).for_each(|_| world.step());
                let (taken, query) = (world.edit(edit).unwrap(), world.query(&Filter::ground()).unwrap());
                let changed = colliders[index].update(&query).to_vec();
                let chains = (0..9).flat_map(|chunk| colliders[index].chains(chunk)).collect::<Vec<_>>();
                (taken, query.tick(), answers(&query), run_through(&query), changed, format!("{chains:?}"))
            });
            assert_eq!(expected, found);
        }
        assert_same(&cpu, &world, "after edits");
        assert_on_gpu(&world);
    });
}

#[test]
fn a_recent_query_describes_the_tick_that_it_names() {
    on_each_driver(|gpu| {
        let mut cpu = BenchScene::Churn.start(150, |builder| builder).unwrap().world;
        let (start, filter) = (cpu.snapshot(), Filter::new().phase(Phase::Powder));
        let mut world = start.builder().backend(gpu).build().unwrap();
        let mut history = Vec::new();
        for _ in 0..30 {
            history.push(answers(&cpu.query(&filter).unwrap()));
            let query = world.recent_query(&filter).unwrap();
            assert_eq!(answers(&query), history[query.tick() as usize]);
            drop(query);
            cpu.step();
            world.step();
        }
        let began = Instant::now();
        while world.recent_query(&filter).unwrap().tick() < 30 {
            assert!(began.elapsed() < Duration::from_secs(60), "it never catches up");
            std::thread::yield_now();
        }
        world.restore(&start).unwrap();
        assert_eq!(answers(&world.recent_query(&filter).unwrap()), history[0]);
        let text = "substance = [{ name = 'water', phase = 'liquid' }, { name = 'sand', phase = 'powder' }]";
        world.reload(Database::from_toml(text, "test").unwrap().bake().unwrap(), &[]).unwrap();
        let everything = Hull::circle([0.0; 2], 999.0);
        assert_eq!(
            world.recent_query(&Filter::new()).unwrap().counts(&everything).unwrap()[1..],
            world.counts()[1..]
        );
        assert_on_gpu(&world);
    });
}
