//! What holds of a world in which a game uses everything at once.

use std::collections::BTreeSet;

use matter_core::{Body, LoadLimits, Pose, Replay, Simulation};
use matter_render::{RenderLibrary, Renderer, Style, View};
use matter_tests::{assert_same, game};

use crate::playground::Playground;

#[test]
fn rollback_deltas_and_replays_hold_with_all_of_it_in_use() {
    let [mut straight, mut rolled] =
        [true, false].map(|reference| game::start(|builder| builder.reference(reference)).unwrap());
    let mut spectator = rolled.snapshot();
    rolled.start_recording();
    while straight.tick() < game::TICKS + 30 {
        let earlier = rolled.snapshot();
        rolled.add_body(&Body::circle(9.0), Pose::new([40.0, 38.0], 0.0)).unwrap();
        rolled.run(6);
        rolled.restore(&earlier).unwrap();
        rolled.run(5);
        straight.run(5);
        assert_same(&straight, &rolled, "rolled back");
        spectator = spectator
            .patched(&rolled.snapshot().delta_from(&spectator).unwrap(), LoadLimits::default())
            .unwrap();
    }
    assert_eq!(spectator.diff(&straight.snapshot()), None);
    assert_eq!(straight.events().iter().map(|event| event.kind).collect::<BTreeSet<_>>().len(), 5);
    let replay =
        Replay::from_bytes(&rolled.finish_recording().unwrap().to_bytes(), LoadLimits::default()).unwrap();
    let mut playback = replay.play(|builder| builder).unwrap();
    while playback.step().unwrap() {}
    assert_same(&straight, playback.simulation(), "replayed");
}

#[test]
fn what_is_aloft_is_drawn_and_redrawn_and_a_plain_body_is_not() {
    let mut renderer = Renderer::new(RenderLibrary::starter());
    for style in [Style::Plain, Style::Shaded] {
        let (mut world, view) =
            (game::start(|builder| builder).unwrap(), View::new(150, 100).style(style).flip(true));
        let mut fresh = |world: &Simulation| {
            let mut pixels = vec![0; 150 * 100 * 4];
            renderer.draw(world, &view, &mut pixels).map(|()| pixels).unwrap()
        };
        world.run(20);
        let (pixels, opacity) = (fresh(&world), |pixels: &[u8], [x, y]: [f32; 2]| {
            pixels[(y as usize * 150 + x as usize) * 4 + 3]
        });
        let flying: Vec<[f32; 2]> =
            world.particles().map(|particle| particle.position).filter(|[_, y]| *y < 100.0).collect();
        assert!(flying.len() > 100 && flying.iter().all(|&place| opacity(&pixels, place) > 0));
        assert_eq!(opacity(&pixels, [31.0, 63.0]), 255);
        // A world that is built from a snapshot has yet to block any cell for its bodies.
        assert!(fresh(&world.snapshot().builder().build().unwrap()) == pixels);

        let mut kept = fresh(&world);
        for _ in 0..30 {
            world.step();
            renderer.update(&world, &view, &mut kept).unwrap();
        }
        let mut whole = vec![0; kept.len()];
        renderer.draw(&world, &view, &mut whole).unwrap();
        assert!(kept == whole);
    }
}
