//! Bodies, blasts, particles, open edges and events, all at once.

use matter_core::{BakedDatabase, Blast, BodyOptions, EventKind, Filter, Paint, Rect, Simulation, Supports};
use matter_render::{GpuRenderer, RenderLibrary, Renderer, Style, View};
use matter_tests::{assert_same, game};

use crate::drivers::{assert_on_gpu, fresh, on_each_driver};
use crate::pictures::assert_alike;

fn play(worlds: &mut [Simulation; 2], ticks: u64) {
    for _ in 0..ticks {
        worlds.iter_mut().for_each(Simulation::step);
        let [cpu, gpu] = worlds.each_ref().map(|world| (world.events(), world.lost_events()));
        assert_eq!(cpu, gpu);
        worlds.iter_mut().for_each(Simulation::clear_events);
    }
    assert_same(&worlds[0], &worlds[1], "a game");
}

#[test]
fn a_game_gives_the_cpus_cells_and_events_through_rollbacks_and_a_lost_device() {
    on_each_driver(|shared| {
        let gpu = fresh(shared.adapter().backend).unwrap();
        let mut worlds = [game::start(|builder| builder), game::start(|builder| builder.backend(&gpu))]
            .map(Result::unwrap);
        for _ in 0..4 {
            play(&mut worlds, 17);
            let [earlier, _] = worlds.each_ref().map(Simulation::snapshot);
            play(&mut worlds, 8);
            worlds.iter_mut().for_each(|world| world.restore(&earlier).unwrap());
        }
        play(&mut worlds, 5);
        // The checkpoint from which the CPU takes over has bodies in it.
        worlds[1].snapshot();
        play(&mut worlds, 5);
        assert_on_gpu(&worlds[1]);
        gpu.device().destroy();
        play(&mut worlds, 20);
    });
}

#[test]
fn a_log_comes_loose_burns_floats_and_breaks_alike_with_every_kind_of_event() {
    on_each_driver(|gpu| {
        let builder = || Simulation::builder(BakedDatabase::starter(), 150, 100).threads(1);
        let mut worlds = [builder(), builder().backend(gpu)].map(|builder| builder.build().unwrap());
        let [wood, water, snow, fire] =
            ["wood", "water", "snow", "fire"].map(|name| worlds[0].database().id(name).unwrap());
        let falls = Filter::new().substance(wood);
        for world in &mut worlds {
            world.set_event_capacity(1024).unwrap();
            world.set_event_kinds(EventKind::ALL);
            let paints = [
                (water, [0, 0, 90, 20]),
                (snow, [110, 30, 20, 8]),
                (wood, [20, 30, 60, 9]),
                (fire, [20, 39, 9, 2]),
            ];
            for (substance, [x, y, width, height]) in paints {
                world.paint(&Paint::new(substance, Rect::new(x, y, width as u32, height as u32))).unwrap();
            }
            let islands = Supports::new()
                .update(&world.query(&falls).unwrap(), &world.query(&Filter::ground()).unwrap())
                .to_vec();
            let mut options = BodyOptions::default();
            (options.floats, options.stops_blasts) = (true, true);
            let log = world.lift(&falls, islands[0].place, 1).unwrap();
            world.set_body_options(log, options).unwrap();
        }
        play(&mut worlds, 6);
        worlds.iter_mut().for_each(|world| world.blast(&Blast::new([50, 30], 12, 200)).unwrap());
        assert!(worlds[1].lifted_bodies().any(|body| body.burning > 0));
        play(&mut worlds, 50);
        worlds.iter_mut().for_each(|world| assert!(world.lifted_bodies().count() > 1));
        let [cpu, mirror] = worlds.each_ref().map(|world| {
            let activity = world.query(&Filter::new()).unwrap().activity(world.bounds());
            (Vec::from_iter(world.lifted_bodies()), activity)
        });
        assert!(cpu == mirror && cpu.1.flowing > 0, "{cpu:?}, {mirror:?}");
        assert_on_gpu(&worlds[1]);
    });
}

#[test]
fn a_tick_of_many_events_is_told_alike_and_one_of_too_many_is_counted() {
    on_each_driver(|gpu| {
        let builder = Simulation::builder(matter_core::BakedDatabase::starter(), 600, 500);
        let mut worlds = [builder.clone(), builder.backend(gpu)].map(|builder| builder.build().unwrap());
        for (height, lost) in [(20, 0), (500, 300_000)] {
            for world in &mut worlds {
                world.set_event_capacity(1000).unwrap();
                world
                    .paint(
                        &Paint::new(world.database().id("ice").unwrap(), Rect::new(0, 0, 600, height))
                            .temperature(50),
                    )
                    .unwrap();
                // Phases change on every second tick.
                (0..2).for_each(|_| world.step());
                assert_eq!((world.events().is_empty(), world.lost_events()), (lost > 0, lost));
            }
            assert_eq!(worlds[0].events(), worlds[1].events());
            worlds.iter_mut().for_each(Simulation::clear_events);
        }
        assert_on_gpu(&worlds[1]);
    });
}

#[test]
fn particles_and_lifted_cells_are_drawn_as_on_the_cpu() {
    let library = std::sync::Arc::new(RenderLibrary::starter());
    on_each_driver(|gpu| {
        let mut worlds =
            [game::start(|builder| builder), game::start(|builder| builder.backend(gpu))].map(Result::unwrap);
        play(&mut worlds, 20);
        let (mut on_cpu, mut on_gpu) =
            (Renderer::new(library.clone()), GpuRenderer::on(gpu, Some(library.clone())).unwrap());
        for (world, style) in worlds.iter().flat_map(|world| [(world, Style::Shaded), (world, Style::Plain)])
        {
            let (view, [mut expected, mut found]) =
                (View::new(300, 200).style(style), [0, 1].map(|fill| vec![fill; 300 * 200 * 4]));
            on_cpu.draw(world, &view, &mut expected).unwrap();
            on_gpu.read(world, &view, &mut found).unwrap();
            assert_alike(&expected, &found, "a game");
        }
    });
}

#[test]
fn a_game_carries_on_alike_past_tick_2_to_the_32() {
    on_each_driver(|gpu| {
        let first = (1 << 32) - 20;
        let cpu = game::start(|builder| builder.first_tick(first).reference(true));
        let mut worlds =
            [cpu, game::start(|builder| builder.first_tick(first).backend(gpu))].map(Result::unwrap);
        play(&mut worlds, 40);
        assert_on_gpu(&worlds[1]);
    });
}
