//! A character walks, climbs, swims and gets out of the ground, passes no wall, and knows what it is in.

use matter_core::{Body, Character, Filter, Hull, Movement, Mover, Pose, SimulationError};

use crate::stage::{Stage, starter};

/// A capsule, a box, a small ball and a wide capsule, as half sizes and a radius.
const SHAPES: [([f32; 2], f32); 4] =
    [([0.0, 3.5], 3.5), ([3.0, 6.0], 0.0), ([0.0, 0.0], 1.5), ([0.0, 2.0], 9.0)];

/// A character on a stage that has a floor 4 cells thick. Coordinates are the stage's own.
struct Actor {
    stage: Stage,
    mover: Mover,
    character: Character,
}

impl Actor {
    fn each(shapes: &[([f32; 2], f32)]) -> impl Iterator<Item = Self> {
        let database = starter();
        shapes.iter().flat_map(move |&(half_size, radius)| {
            Stage::each(&database, 160, 120).map(move |mut stage| {
                println!("{half_size:?} and a radius of {radius}");
                for rect in [[0, 0, 160, 4], [0, 0, 2, 120], [158, 0, 2, 120]] {
                    stage.fill("wall", rect);
                }
                let mut hull = Hull::rect([0.0; 2], half_size);
                hull.radius = radius;
                let mut actor = Self { stage, mover: Mover::default(), character: Character::new(hull) };
                actor.put(20.3, 4.0);
                actor
            })
        })
    }

    fn side(&self) -> f32 {
        if self.stage.placement.mirrored { -1.0 } else { 1.0 }
    }

    fn point(&self, x: f32, y: f32) -> [f32; 2] {
        let [left, bottom] = self.stage.placement.offset.map(|at| at as f32);
        [left + 80.0 + self.side() * (x - 80.0), bottom + y]
    }

    fn reach(&self, axis: usize) -> f32 {
        self.character.hull.half_size[axis] + self.character.hull.radius
    }

    fn put(&mut self, x: f32, feet: f32) {
        self.character.hull.center = self.point(x, feet + self.reach(1));
        self.character.velocity = [0.0; 2];
    }

    fn x(&self) -> f32 {
        (self.character.hull.center[0] - self.point(0.0, 0.0)[0]) * self.side()
    }

    fn feet(&self) -> f32 {
        self.character.hull.center[1] - self.point(0.0, 0.0)[1] - self.reach(1)
    }

    fn add_body(&mut self) {
        let hull = self.character.hull;
        let body = Body::capsule(hull.half_size[1], hull.radius - 1.0);
        self.character.body = Some(self.stage.world.add_body(&body, Pose::new(hull.center, 0.0)).unwrap());
    }

    fn tick(&mut self, speed: f32) -> Movement {
        self.character.velocity[0] = speed * self.side();
        let world = &mut self.stage.world;
        let movement =
            world.query(&Filter::ground()).unwrap().move_character(&self.mover, &self.character).unwrap();
        self.character = movement.character;
        if let Some(id) = self.character.body {
            world.move_body(id, Pose::new(self.character.hull.center, 0.0)).unwrap();
        }
        world.step();
        movement
    }

    fn run(&mut self, speed: f32, ticks: usize) -> Movement {
        (0..ticks).map(|_| self.tick(speed)).last().unwrap()
    }

    /// Walks, and never leaves the ground or slows down.
    fn stroll(&mut self, speed: f32, distance: f32) {
        let start = self.x();
        let ticks = (distance / speed.abs()).round();
        for _ in 0..ticks as u32 {
            let movement = self.tick(speed);
            assert!(movement.ground.is_some() && movement.wall.is_none(), "at {}, {}", self.x(), self.feet());
        }
        assert!((self.x() - start - speed * ticks).abs() < 0.1, "{}", self.x());
    }

    /// Rises from x = 40 to a plateau.
    fn ramp(&mut self, slope: f32, height: i32) {
        for x in 40..158 {
            self.stage.fill("wall", [x, 0, 1, 4 + (((x - 39) as f32 * slope) as i32).min(height)]);
        }
    }

    fn touched(&self, name: &str) -> u64 {
        let counts = self.stage.world.query(&Filter::ground()).unwrap().touched(&self.character).unwrap();
        counts[usize::from(self.stage.id(name).0)]
    }
}

#[test]
fn a_character_walks_up_and_down_slopes_without_leaving_them_and_stands_still_on_them() {
    for (slope, speed) in [(0.3, 0.2), (0.7, 3.0), (1.0, 0.7), (1.25, 1.0)] {
        for mut actor in Actor::each(&SHAPES) {
            actor.ramp(slope, 60);
            actor.stroll(speed, 45.0);
            actor.tick(0.0);
            let place = actor.character.hull.center;
            assert!(actor.run(0.0, 30).ground.is_some() && actor.character.hull.center == place);
            actor.stroll(speed, 60.0);
            assert!(actor.feet() > 28.0);
            actor.stroll(-speed, 105.0);
            assert!((actor.feet() - 4.0).abs() < 0.02);
        }
    }
}

#[test]
fn a_steep_slope_stops_a_character_which_slides_back_down_it() {
    for slope in [1.6, 2.0, 3.0, 6.0] {
        for mut actor in Actor::each(&SHAPES) {
            actor.ramp(slope, 90);
            actor.run(1.0, 60);
            for _ in 0..20 {
                let movement = actor.tick(1.0);
                assert!(
                    movement.ground.is_some() && movement.wall.is_some() && actor.feet() < 13.0,
                    "{slope}"
                );
            }
            actor.put(40.0 + 45.0 / slope - actor.reach(0), 60.0);
            assert!(actor.run(0.0, 90).ground.is_some() && actor.feet() < 13.0, "{slope}: {}", actor.feet());
        }
    }
}

#[test]
fn a_character_takes_a_step_of_its_step_height_and_no_higher_one() {
    for (step, height, speed) in [(3.0, 3, 0.05), (3.0, 4, 0.3), (5.0, 5, 2.0), (5.0, 6, 2.0), (2.0, 3, 1.0)]
    {
        for mut actor in Actor::each(&SHAPES) {
            actor.mover.step_height = step;
            actor.stage.fill("wall", [32, 4, 126, height]);
            let movement = actor.run(speed, (30.0 / speed) as usize);
            let climbs = height as f32 <= step;
            assert!(movement.ground.is_some() && movement.wall.is_none() == climbs, "{step}, {height}");
            assert!((actor.feet() - if climbs { 4.0 + height as f32 } else { 4.0 }).abs() < 0.02);
        }
    }
}

#[test]
fn a_jump_slides_along_a_wall_and_ends_at_a_ceiling() {
    for mut actor in Actor::each(&SHAPES) {
        actor.stage.fill("wall", [40, 0, 1, 60]);
        actor.stage.fill("wall", [0, 44, 40, 1]);
        actor.run(1.0, 30);
        actor.character.velocity[1] = 6.0;
        let bump = (0..20).map(|_| actor.tick(1.0)).find(|movement| movement.ceiling.is_some()).unwrap();
        assert!(bump.wall.is_some() && (actor.feet() + 2.0 * actor.reach(1) - 44.0).abs() < 0.02);
        assert!(actor.run(1.0, 30).ground.is_some() && (actor.x() + actor.reach(0) - 40.0).abs() < 0.02);
    }
}

#[test]
fn a_character_that_is_wedged_between_steep_slopes_stands_and_can_jump() {
    for mut actor in Actor::each(&SHAPES) {
        for x in 50..110_i32 {
            actor.stage.fill("wall", [x, 0, 1, 4 + 3 * (x - 80).abs()]);
        }
        actor.put(76.0, 70.0);
        assert!(actor.run(0.0, 90).ground.is_some());
        let feet = actor.feet();
        actor.character.velocity[1] = 3.0;
        actor.run(0.0, 8);
        assert!(actor.feet() > feet + 10.0);
    }
}

#[test]
fn no_speed_or_burial_takes_a_character_out_of_a_cage_one_cell_thick() {
    for mut actor in Actor::each(&SHAPES) {
        let corners = [[80, 10], [130, 60], [80, 110], [30, 60], [80, 10]];
        corners.windows(2).for_each(|ends| actor.stage.line("wall", ends[0], ends[1]));
        actor.put(80.0, 50.0);
        let mut state = actor.stage.placement.seed;
        let mut draw = |below: u64| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) % below
        };
        for tick in 0..1500 {
            let top = [0.01, 1.0, 8.0, 256.0][draw(4) as usize];
            let [across, up] = [(); 2].map(|()| top * (draw(2001) as f32 / 1000.0 - 1.0));
            if tick > 700 && tick % 8 == 0 {
                let place = [68 + draw(20) as i32, 50 + draw(20) as i32];
                actor.stage.fill(if tick % 64 == 0 { "wall" } else { "sand" }, [place[0], place[1], 6, 6]);
            }
            actor.character.velocity[1] = up;
            let movement = actor.tick(across);
            let distance = (actor.x() - 80.5).abs() + (actor.feet() + actor.reach(1) - 60.5).abs();
            assert!(distance < 50.0 && (tick > 700 || !movement.is_buried), "tick {tick}: {movement:?}");
        }
    }
}

#[test]
fn a_character_crosses_a_dune_under_falling_sand_with_or_without_a_body() {
    for has_body in [false, true] {
        for mut actor in Actor::each(&SHAPES[..1]) {
            actor.stage.fill("sand", [70, 4, 20, 40]);
            actor.stage.run(300);
            if has_body {
                actor.add_body();
            }
            let mut highest = 0.0_f32;
            for _ in 0..240 {
                let above = [actor.x() as i32 - 4, actor.feet() as i32 + 20, 16, 1];
                actor.stage.fill_with("sand", above, |paint| paint.coverage(0.1));
                assert!(!actor.tick(0.5).is_buried);
                highest = highest.max(actor.feet());
            }
            assert!(actor.x() > 135.0 && (18.0..45.0).contains(&highest), "{}, {highest}", actor.x());
        }
    }
}

#[test]
fn sand_on_a_characters_head_neither_lifts_it_nor_stops_its_jump() {
    for mut actor in Actor::each(&SHAPES[..1]) {
        actor.add_body();
        actor.stage.fill("sand", [19, 19, 3, 3]);
        actor.run(0.0, 30);
        assert!(actor.feet() < 6.0);
        actor.character.velocity[1] = 3.0;
        actor.run(0.0, 8);
        assert!(actor.feet() > 18.0);
    }
}

#[test]
fn a_buried_character_rises_out_of_sand_or_wades_out_from_under_a_lid() {
    for has_lid in [false, true] {
        for mut actor in Actor::each(&SHAPES) {
            actor.stage.fill("wall", [100, 4, 1, if has_lid { 0 } else { 90 }].map(|at| at.max(1)));
            actor.stage.fill("sand", [2, 4, 98, if has_lid { 30 } else { 80 }]);
            if has_lid {
                actor.stage.fill("wall", [0, 34, 160, 1]);
            }
            actor.stage.run(3);
            assert!(actor.tick(0.0).is_buried);
            let movement = actor.run(if has_lid { 1.0 } else { 0.0 }, 300);
            assert!(!movement.is_buried && movement.ground.is_some(), "{}, {}", actor.x(), actor.feet());
            assert!(if has_lid { actor.feet() < 30.0 && actor.x() > 100.0 } else { actor.feet() > 83.0 });
        }
    }
}

#[test]
fn a_character_leaves_the_solid_that_it_starts_in_unless_it_is_entombed() {
    for mut actor in Actor::each(&SHAPES) {
        actor.put(actor.reach(0) + 1.3, 3.3);
        assert!(
            actor.run(0.0, 10).ground.is_some() && actor.x() >= actor.reach(0) + 2.0 && actor.feet() >= 4.0
        );
        actor.put(80.0, 40.0);
        actor.stage.fill("wall", [65, 35, 30, 35]);
        assert!(actor.run(1.0, 10).is_buried && actor.x() == 80.0);
    }
}

#[test]
fn a_swimmer_floats_dives_and_climbs_ashore() {
    for has_body in [false, true] {
        for mut actor in Actor::each(&SHAPES[..1]) {
            actor.stage.fill("water", [2, 4, 156, 40]);
            (100..158).for_each(|x| actor.stage.fill("wall", [x, 0, 1, x - 90]));
            actor.put(40.0, 70.0);
            if has_body {
                actor.add_body();
            }
            actor.mover.density = 700.0;
            actor.run(0.0, 300);
            let mean = (0..100).map(|_| actor.tick(0.0).submerged).sum::<f32>() / 100.0;
            assert!(
                (mean - 0.7).abs() < 0.08 && (31.0..38.0).contains(&actor.feet()),
                "{mean}, {}",
                actor.feet()
            );
            for _ in 0..60 {
                actor.character.velocity[1] = -0.7;
                actor.tick(0.0);
            }
            let bottom = actor.tick(0.0);
            assert!(actor.feet() < 6.0 && bottom.submerged > 0.9 && bottom.liquid == actor.stage.id("water"));
            assert!(actor.run(0.5, 260).ground.is_some() && actor.feet() > 55.0);
        }
    }
}

#[test]
fn a_character_with_a_body_senses_what_one_without_does() {
    for mut actor in Actor::each(&SHAPES[..1]) {
        actor.stage.fill_at("oil", [2, 4, 156, 30], 60);
        actor.mover.density = 3000.0;
        let (bare, oil) = (actor.run(0.0, 20), actor.touched("oil"));
        actor.add_body();
        let bodied = actor.run(0.0, 100);
        assert!(oil > 100 && actor.touched("oil") == oil, "{oil}, {}", actor.touched("oil"));
        assert!(actor.touched("wall") > 0 && actor.touched("water") == 0);
        assert!(bodied.submerged == bare.submerged && bodied.liquid == actor.stage.id("oil"));
        assert!(bodied.max_temperature == 60 && bodied.mean_temperature > 50.0 && bodied.burning == 0);
        assert!((0..60).all(|_| actor.tick(1.0).submerged > 0.8));

        actor.stage.fill("empty", [2, 11, 156, 60]);
        assert!((actor.run(0.0, 100).submerged - 0.5).abs() < 0.1);
        actor.stage.fill("fire", [2, 11, 156, 3]);
        assert!((0..30).any(|_| actor.tick(0.0).burning > 0));
    }
}

#[test]
fn a_film_is_touched_but_submerges_nothing() {
    for mut actor in Actor::each(&SHAPES) {
        actor.stage.fill("water", [2, 4, 156, 1]);
        actor.run(0.0, 20);
        assert!(actor.tick(0.0).submerged == 0.0 && actor.touched("water") > 0);
    }
}

#[test]
fn a_body_on_the_movers_layers_carries_and_stops_a_character() {
    for mut actor in Actor::each(&SHAPES) {
        let mut place = actor.point(40.0, 40.0);
        let id = actor.stage.world.add_body(&Body::rect([16.0, 2.0]), Pose::new(place, 0.0)).unwrap();
        actor.put(40.0, 50.0);
        actor.run(0.0, 20);
        for tick in 0..60 {
            place = [place[0] + 0.75 * actor.side(), place[1] + if tick < 30 { 1.3 } else { -2.2 }];
            actor.stage.world.move_body(id, Pose::new(place, 0.0)).unwrap();
            assert_eq!(actor.tick(0.0).ground.and_then(|ground| ground.body), Some(id), "tick {tick}");
        }
        assert!((actor.x() - 85.0).abs() < 0.1 && (actor.feet() - 15.0).abs() < 0.6);
        actor.mover.body_layers = 2;
        assert!(actor.run(0.0, 30).ground.is_some() && actor.feet() < 4.1);

        actor.stage.fill("wood", [120, 5, 8, 30]);
        let wood = Filter::new().substance(actor.stage.id("wood"));
        let start = actor.stage.place([120, 5]);
        let lifted = actor.stage.world.lift(&wood, start, 2).unwrap();
        assert_eq!(actor.run(1.0, 60).wall.and_then(|wall| wall.body), Some(lifted));
    }
}

#[test]
fn a_value_out_of_range_is_named() {
    let Actor { stage, mut mover, mut character } = Actor::each(&SHAPES).next().unwrap();
    let query = stage.world.query(&Filter::ground()).unwrap();
    character.body = Some(matter_core::BodyId(7));
    assert!(matches!(query.touched(&character), Err(SimulationError::UnknownBody { .. })));
    character.velocity[1] = f32::NAN;
    let refusal = query.move_character(&mover, &character).unwrap_err();
    assert_eq!(refusal.to_string(), "the velocity's y is NaN; use a value from -256 to 256");
    mover.max_slope = 45.0;
    let refusal = query.move_character(&mover, &character).unwrap_err();
    assert_eq!(refusal.to_string(), "max_slope is 45; use a value from 0 to 8");
    for center in [[-1e6, 1e6], [1e6, -1e6], [0.0, 0.0]] {
        let mut far = Character::new(Hull::circle(center, 64.0));
        far.velocity = [256.0, -256.0];
        query.move_character(&Mover::default(), &far).unwrap();
    }
}
