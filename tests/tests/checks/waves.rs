//! What bodies, blasts and falling sand do to a lake, and what a lake does to a boat.

use matter_core::{Blast, Body, BodyId, Filter, Immersion, Phase, Pose};

use crate::stage::{Stage, basics, spread};

const DEPTH: i32 = 40;
const HULL: [[f32; 2]; 8] =
    [[-30., 12.], [-22., -6.], [22., -6.], [30., 12.], [27., 12.], [20., -3.], [-20., -3.], [-27., 12.]];

fn lakes() -> impl Iterator<Item = Stage> {
    Stage::each(&basics(), 240, 100).map(|mut stage| {
        stage.fill("water", [0, 0, 240, DEPTH]);
        stage.run_until_asleep(100);
        stage
    })
}

fn pose(stage: &Stage, place: [i32; 2]) -> Pose {
    Pose::new(stage.place(place).map(|at| at as f32), 0.0)
}

/// The greatest height of a wave, within some ticks, at the end of the lake that is far from all that happens.
fn far_wave(stage: &mut Stage, ticks: u64) -> i32 {
    let heights = (0..ticks).map(|_| {
        stage.run(1);
        stage.surface("water")[230..].iter().sum::<i32>() / 10
    });
    spread(&heights.collect::<Vec<_>>())
}

/// A boat whose hull is twice as dense as water, moved as a physics engine would.
struct Boat {
    id: BodyId,
    pose: Pose,
    velocity: [f32; 2],
    spin: f32,
}

impl Boat {
    fn step(&mut self, stage: &mut Stage) -> Immersion {
        let wet = stage.world.query(&Filter::new().phase(Phase::Liquid)).unwrap().immersion(self.id).unwrap();
        let lift = wet.submerged / (2.0 * 231.0);
        self.velocity[1] += 0.25 * (lift - 1.0);
        for axis in 0..2 {
            self.velocity[axis] -= 0.12 * lift * (self.velocity[axis] - wet.current[axis]);
            self.pose.position[axis] += self.velocity[axis];
        }
        self.spin += lift * (0.25 * (wet.center[0] - self.pose.position[0]) / 350.0 - 0.12 * self.spin);
        self.pose.angle += self.spin;
        stage.world.move_body(self.id, self.pose).unwrap();
        stage.run(1);
        wet
    }
}

#[test]
fn a_hollow_boat_floats_rocks_on_a_wave_and_sinks_when_it_is_swamped() {
    for mut stage in lakes() {
        let (start, floor) = (pose(&stage, [120, DEPTH + 6]), stage.placement.offset[1] as f32);
        let id = stage.world.add_body(&Body::polygon(&HULL), start).unwrap();
        let mut boat = Boat { id, pose: start, velocity: [0.0; 2], spin: 0.0 };
        let wet = (0..400).map(|_| boat.step(&mut stage)).last().unwrap();
        let draught = DEPTH as f32 + 2.0 - (boat.pose.position[1] - floor - 6.0);
        assert!(wet.submerged > 1.5 * wet.area && (8.0..12.0).contains(&draught), "{wet:?}, {draught}");

        stage.fill("water", [0, DEPTH + 2, 40, 22]);
        let poses: Vec<Pose> = (0..300).map(|_| (boat.step(&mut stage), boat.pose).1).collect();
        let range = |of: fn(&Pose) -> f32| {
            spread(&Vec::from_iter(poses.iter().map(|pose| (of(pose) * 1000.0) as i32)))
        };
        let [heave, roll] = [range(|pose| pose.position[1]), range(|pose| pose.angle)];
        assert!(heave > 3000 && roll > 30, "{heave}, {roll}");
        assert!(boat.pose.position[1] - floor > DEPTH as f32 - 8.0);

        for tick in 0.. {
            assert!(tick < 400, "it still floats");
            let x = (boat.pose.position[0] as i32 - stage.placement.offset[0]).clamp(0, 239);
            stage.fill("water", [if stage.placement.mirrored { 239 - x } else { x } - 3, 90, 6, 2]);
            boat.step(&mut stage);
            if boat.pose.position[1] - floor < 12.0 {
                break;
            }
        }
    }
}

#[test]
fn a_paddle_raises_a_bow_wave_and_leaves_a_trough() {
    for mut stage in lakes() {
        let id = stage.world.add_body(&Body::rect([2.0, 12.0]), pose(&stage, [30, DEPTH])).unwrap();
        for x in 31..90 {
            stage.world.move_body(id, pose(&stage, [x, DEPTH])).unwrap();
            stage.run(1);
        }
        let surface = stage.surface("water");
        let [behind, ahead] = [70, 94].map(|x| surface[x..x + 12].iter().sum::<i32>() / 12 - DEPTH);
        assert!(behind <= -2 && ahead >= 3, "{behind}, {ahead}");
        assert!(far_wave(&mut stage, 100) >= 3);
    }
}

#[test]
fn a_submerged_body_draws_the_water_along_behind_it() {
    for mut stage in lakes() {
        let id = stage.world.add_body(&Body::rect([6.0, 6.0]), pose(&stage, [30, 20])).unwrap();
        for x in (32..100).step_by(2) {
            stage.world.move_body(id, pose(&stage, [x, 20])).unwrap();
            stage.run(1);
        }
        let along =
            |x: i32| stage.world.velocity(stage.place([x, 20])[0], stage.place([x, 20])[1]).unwrap()[0];
        let wake = (76..90).map(along).sum::<f32>() / if stage.placement.mirrored { -14.0 } else { 14.0 };
        assert!(wake > 0.1, "{wake}");
    }
}

#[test]
fn a_plunging_crate_a_blast_and_a_block_of_sand_each_make_waves() {
    let causes: [fn(&mut Stage); 3] = [
        |stage| {
            let id = stage.world.add_body(&Body::rect([10.0, 8.0]), pose(stage, [80, 50])).unwrap();
            for y in (26..50).rev().step_by(4) {
                stage.world.move_body(id, pose(stage, [80, y])).unwrap();
                stage.run(1);
            }
            stage.run(6);
            assert!(stage.surface("water").iter().any(|&top| top > DEPTH + 14), "no splash");
        },
        |stage| stage.world.blast(&Blast::wave(stage.place([80, 32]), 20, 100)).unwrap(),
        |stage| stage.fill("sand", [70, 70, 24, 24]),
    ];
    for (cause, mut stage) in causes.into_iter().zip(lakes()) {
        cause(&mut stage);
        assert!(far_wave(&mut stage, 150) >= 3);
        stage.run_until_asleep(3000);
        assert_eq!(stage.count("water") as i32, 240 * DEPTH);
    }
}
