//! Lifted cells burn, melt, dissolve and break, and bodies float by themselves and stop rays and blasts.

use std::sync::Arc;

use matter_core::{
    Blast, Body, BodyId, BodyOptions, Character, Command, Edit, Filter, Hull, LiftedBody, LoadLimits, Mover,
    Pose, Rect, Replay, SavedWorld, Scene, Simulation, Snapshot,
};
use matter_tests::assert_same;

use crate::stage::{Stage, starter};

fn stages() -> impl Iterator<Item = Stage> {
    Stage::each(&starter(), 140, 120)
}

fn lift(stage: &mut Stage, name: &str, rect @ [x, y, ..]: [i32; 4]) -> BodyId {
    stage.fill(name, rect);
    stage.world.lift(&Filter::new().substance(stage.id(name)), stage.place([x, y]), 1).unwrap()
}

fn info(world: &Simulation, id: BodyId) -> LiftedBody {
    world.lifted_bodies().find(|body| body.id == id).unwrap()
}

fn total(stage: &Stage, name: &str) -> u64 {
    stage.world.counts()[usize::from(stage.id(name).0)]
}

fn options(change: impl Fn(&mut BodyOptions)) -> BodyOptions {
    let mut options = BodyOptions::default();
    change(&mut options);
    options
}

#[test]
fn a_crate_catches_fire_lights_what_it_touches_and_burns_away() {
    for mut stage in stages() {
        let id = lift(&mut stage, "wood", [40, 40, 20, 20]);
        let whole = info(&stage.world, id);
        assert_eq!((whole.cells, whole.mass, whole.burning), (400, 400.0 * 700.0, 0));
        assert!((whole.inertia / whole.mass - 400.0 / 6.0).abs() < 0.01, "{whole:?}");
        stage.fill("fuse", [60, 41, 30, 1]);
        stage.fill("fire", [40, 36, 8, 4]);
        stage.run_until(100, |stage| info(&stage.world, id).burning > 20);
        assert!(
            stage.count("fire") > 0
                && stage.world.query(&Filter::new()).unwrap().activity(stage.world.bounds()).burning > 20
        );
        stage.run_until(400, |stage| info(&stage.world, id).cells < 300);
        assert!(info(&stage.world, id).shape != whole.shape && info(&stage.world, id).mass < 300.0 * 700.0);
        stage.run_until(3000, |stage| total(stage, "wood") == 0 && total(stage, "fuse") == 0);
    }
}

#[test]
fn ice_melts_in_warm_water_and_limestone_dissolves_in_acid() {
    for (mut stage, [name, bath]) in
        stages().zip([["ice", "water"], ["limestone", "acid"]].into_iter().cycle())
    {
        stage.fill_at(bath, [0, 0, 140, 60], 60);
        let id = lift(&mut stage, name, [40, 20, 12, 12]);
        let water = total(&stage, "water");
        stage.run_until(3000, |stage| total(stage, name) == 0);
        assert!(
            info(&stage.world, id).cells == 0 && (name != "ice" || total(&stage, "water") == water + 144)
        );
    }
}

#[test]
fn heat_passes_through_a_body_and_none_is_lost() {
    for mut stage in stages() {
        let id = lift(&mut stage, "metal", [40, 40, 8, 6]);
        stage.fill_at("rock", [30, 40, 10, 6], 140);
        stage.fill("rock", [48, 40, 10, 6]);
        let heat = |stage: &Stage| {
            let rock = stage.places("rock").into_iter().map(|[x, y]| stage.cell(x, y));
            rock.chain(stage.world.lifted_cells(id).unwrap().map(|(_, cell)| cell))
                .map(|cell| i32::from(cell.temperature()))
                .sum::<i32>()
        };
        let before = heat(&stage);
        stage.run(3000);
        assert!(
            heat(&stage) == before && stage.cell(55, 42).temperature() > 40,
            "{}",
            stage.cell(55, 42).temperature()
        );
    }
}

#[test]
fn a_blast_cuts_a_plank_in_two_and_the_pieces_stay_where_they_were() {
    for (mut stage, angle) in stages().zip([0.0, 0.5, 2.0, -1.0]) {
        let id = lift(&mut stage, "wood", [30, 57, 81, 5]);
        let pose = Pose::new(stage.world.body_pose(id).unwrap().position, angle);
        stage.world.teleport_body(id, pose).unwrap();
        stage.world.set_body_options(id, options(|options| options.stops_rays = true)).unwrap();
        stage.world.blast(&Blast::new(pose.position.map(|at| at as i32), 10, 255).ignites(false)).unwrap();
        let pieces: Vec<LiftedBody> = stage.world.lifted_bodies().collect();
        assert!(pieces.len() == 2 && pieces[1].parent == Some(id), "{pieces:?}");
        assert!(pieces.iter().all(|piece| (140..170).contains(&piece.cells)), "{pieces:?}");
        let ends = [-30.0, 30.0].map(|along: f32| {
            let place = [pose.position[0] + along * angle.cos(), pose.position[1] + along * angle.sin()];
            stage.world.body_at(place.map(|at| at as i32)).unwrap()
        });
        assert!(ends[0] != ends[1] && stage.world.body_options(pieces[1].id).unwrap().stops_rays);
    }
}

#[test]
fn an_inert_body_takes_no_damage_and_a_lit_keg_goes_off() {
    for mut stage in stages() {
        let inert = lift(&mut stage, "wood", [20, 40, 10, 10]);
        stage.world.set_body_options(inert, options(|options| options.inert = true)).unwrap();
        lift(&mut stage, "gunpowder", [34, 40, 6, 6]);
        stage.fill("fire", [34, 37, 6, 3]);
        stage.run(200);
        assert_eq!((total(&stage, "gunpowder"), total(&stage, "wood")), (0, 100));
    }
}

#[test]
fn the_outline_runs_round_the_cells_and_round_a_hole() {
    let mut stage = stages().next().unwrap();
    stage.fill("wood", [40, 40, 5, 5]);
    stage.fill("empty", [42, 42, 1, 1]);
    let id = lift(&mut stage, "wood", [40, 40, 1, 1]);
    let outer = vec![[2.5, -2.5], [2.5, 2.5], [-2.5, 2.5], [-2.5, -2.5]];
    let hole = vec![[-0.5, 0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, -0.5]];
    assert_eq!(stage.world.lifted_outline(id).unwrap(), [outer, hole]);
}

#[test]
fn a_body_stops_rays_and_blasts_only_if_it_is_told_to() {
    for (mut stage, stops) in stages().zip([true, false, true, false]) {
        let at = |stage: &Stage, place| stage.place(place).map(|at| at as f32 + 0.5);
        let shield =
            stage.world.add_body(&Body::rect([2.4, 30.0]), Pose::new(at(&stage, [60, 50]), 0.0)).unwrap();
        let chosen = options(|options| (options.stops_rays, options.stops_blasts) = (stops, stops));
        stage.world.set_body_options(shield, chosen).unwrap();
        stage.fill("glass", [66, 45, 3, 10]);
        let (query, travel) = (
            stage.world.query(&Filter::ground()).unwrap(),
            if stage.placement.mirrored { -50.0 } else { 50.0 },
        );
        let [outside, inside] =
            [50, 60].map(|x| query.raycast(at(&stage, [x, 50]), [travel, 0.0]).unwrap().unwrap());
        assert_eq!((outside.distance, inside.distance), (if stops { 7.5 } else { 15.5 }, 5.5));
        assert_eq!(stage.world.body_at(outside.place), stops.then_some(shield));
        drop(query);
        stage.world.blast(&Blast::new(stage.place([52, 50]), 40, 200)).unwrap();
        assert_eq!(stage.count("glass"), if stops { 30 } else { 0 });
    }
}

#[test]
fn embers_go_out_in_flight() {
    let mut stage = Stage::new(&starter(), 400, 400, crate::stage::PLACEMENTS[0]);
    stage.fill("ember", [190, 330, 20, 10]);
    stage.world.blast(&Blast::wave([200, 320], 60, 200)).unwrap();
    stage.run(50);
    let ash = stage.id("ash");
    assert!(stage.world.particles().any(|particle| particle.cell.substance() == ash));
}

#[test]
fn wood_floats_by_itself_and_comes_to_rest_while_rock_sinks_to_the_bed() {
    for mut stage in stages() {
        stage.fill("water", [0, 0, 140, 50]);
        let ids = [("wood", 20), ("rock", 90)].map(|(name, x)| lift(&mut stage, name, [x, 56, 30, 10]));
        ids.iter().for_each(|&id| {
            stage.world.set_body_options(id, options(|options| options.floats = true)).unwrap()
        });
        stage.run(10);
        stage.run_until_asleep(5000);
        let [wood, rock] =
            ids.map(|id| stage.world.body_pose(id).unwrap().position[1] - stage.placement.offset[1] as f32);
        assert!((wood - 52.0).abs() < 2.5 && rock < 7.0, "{wood}, {rock}");
    }
}

#[test]
fn the_ship_rides_the_swell_until_it_is_swamped() {
    let scene = Scene::built_in("ship").unwrap();
    let mut world = scene.start(scene.builder().threads(1)).unwrap();
    let mut heights = Vec::new();
    for _ in 0..2200 {
        world.step();
        heights.push(world.body_pose(BodyId(0)).unwrap().position[1]);
    }
    assert!(
        heights[..1200].iter().all(|&height| height > 75.0) && heights[2199] < 50.0,
        "{:?}",
        heights[2199]
    );
}

#[test]
fn living_bodies_are_the_same_on_every_stepper_and_after_every_kind_of_copy() {
    let database = starter();
    let builder = || Simulation::builder(Arc::clone(&database), 150, 100).threads(1);
    let start = |world: Simulation| {
        let mut stage = Stage { world, ..stages().next().unwrap() };
        stage.world.start_recording();
        stage.fill("water", [0, 0, 150, 20]);
        let ids = [("wood", 10), ("wood", 42), ("ice", 74), ("metal", 106)]
            .map(|(name, x)| lift(&mut stage, name, [x, 22, 30, 8]));
        for (id, bits) in ids.into_iter().zip([8, 4, 8, 16]) {
            stage.world.set_body_options(id, BodyOptions::from_bits(bits).unwrap()).unwrap();
        }
        stage.world.schedule(30, Command::blast(&Blast::new([57, 26], 9, 200)).unwrap()).unwrap();
        stage.world.schedule(35, Command::stamp_body(ids[3])).unwrap();
        stage.world
    };
    let [mut tuned, mut reference] =
        [false, true].map(|is_reference| start(builder().reference(is_reference).build().unwrap()));
    let (mut copies, limits) = (Vec::<Simulation>::new(), LoadLimits::default());
    let base = tuned.snapshot();
    for tick in 0..120 {
        if tick % 30 == 0 {
            let snapshot = tuned.snapshot();
            let saved = SavedWorld::from_bytes(&SavedWorld::of(&tuned).to_bytes(), limits).unwrap();
            copies.push(saved.builder(Arc::clone(&database)).threads(1).build().unwrap());
            let sent = Snapshot::from_bytes(&snapshot.to_bytes(), Arc::clone(&database), limits).unwrap();
            for snapshot in [sent, base.patched(&snapshot.delta_from(&base).unwrap(), limits).unwrap()] {
                copies.push(builder().build().unwrap());
                copies.last_mut().unwrap().restore(&snapshot).unwrap();
            }
        }
        [&mut tuned, &mut reference].into_iter().chain(&mut copies).for_each(Simulation::step);
        assert_same(&tuned, &reference, "the reference");
    }
    copies.iter().for_each(|copy| assert_same(&tuned, copy, "a copy"));
    assert!(
        tuned.lifted_bodies().any(|body| body.parent.is_some())
            && tuned.cells(Rect::new(106, 22, 1, 1)).unwrap()[0].substance() == database.id("metal").unwrap()
    );
    let replay = Replay::from_bytes(&tuned.finish_recording().unwrap().to_bytes(), limits).unwrap();
    let mut playback = replay.play(|builder| builder).unwrap();
    while playback.step().unwrap() {}
    assert_same(&tuned, playback.simulation(), "the replay");
}

#[test]
fn edits_dig_light_and_put_out_lifted_cells() {
    for mut stage in stages() {
        let (id, all) = (lift(&mut stage, "wood", [20, 40, 40, 10]), stage.world.bounds());
        let wood = usize::from(stage.id("wood").0);
        assert_eq!(stage.world.edit(&Edit::ignite(all, Filter::new())).unwrap()[wood], 400);
        assert_eq!(info(&stage.world, id).burning, 400);
        stage.run(5);
        stage.world.edit(&Edit::extinguish(all, Filter::new())).unwrap();
        stage.run(200);
        assert_eq!(total(&stage, "wood"), 400);
        let cut = Rect::new(stage.place([40, 0])[0], 0, 2, all.height);
        let only_wood = || Filter::new().substance(stage.id("wood"));
        let [weak, strong] = [10, 100].map(|strength| Edit::dig(cut, only_wood()).strength(strength));
        assert_eq!([weak, strong].map(|dig| stage.world.edit(&dig).unwrap()[wood]), [0, 20]);
        assert_eq!(stage.world.lifted_bodies().count(), 2);
    }
}

#[test]
fn a_character_senses_the_lifted_body_that_it_stands_on() {
    for mut stage in stages() {
        stage.fill_with("metal", [20, 40, 40, 10], |paint| paint.temperature(180));
        stage.world.lift(&Filter::new().substance(stage.id("metal")), stage.place([20, 40]), 1).unwrap();
        let mut hull = Hull::rect(stage.place([40, 57]).map(|at| at as f32), [0.0, 3.0]);
        hull.radius = 3.0;
        let (query, mut mover) = (stage.world.query(&Filter::ground()).unwrap(), Mover::default());
        mover.body_layers = 1;
        let mut moved = query.move_character(&mover, &Character::new(hull)).unwrap();
        (0..20).for_each(|_| moved = query.move_character(&mover, &moved.character).unwrap());
        assert_eq!((moved.ground.unwrap().cell.substance(), moved.max_temperature), (stage.id("metal"), 180));
    }
}
