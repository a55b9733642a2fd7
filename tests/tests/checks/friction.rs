//! The slopes that powders rest at.

use matter_core::{Phase, Substance};

use crate::stage::{PLACEMENTS, Placement, Stage, database, mean, starter};

/// Pours 6,000 grains at one point, and gives the slope in degrees of the triangle that they make.
pub fn angle_of_repose(mut stage: Stage, name: &str) -> f64 {
    let (middle, top) = (stage.width / 2, stage.height - 1);
    while stage.world.counts()[usize::from(stage.id(name).0)] < 6000 {
        stage.fill(name, [middle - 1, top, 2, 1]);
        stage.run(2);
    }
    stage.run_until_asleep(stage.world.tick() + 3000);
    let places = stage.places(name);
    let half = places.iter().filter(|place| place[0] < middle).count() as f64 / places.len() as f64;
    assert!((0.4..0.6).contains(&half), "{half} of {name} went to one side");
    // A triangle's centroid is at a third of its height, and its area is the height² over the slope.
    let height = 3.0 * mean(places.iter().map(|place| f64::from(place[1]) + 0.5));
    (height * height / places.len() as f64).atan().to_degrees()
}

fn angle(friction: f64, placement: Placement) -> f64 {
    let database = database([Substance::new("grit", Phase::Powder).friction(friction)], []);
    angle_of_repose(Stage::new(&database, 400, 200, placement), "grit")
}

#[test]
fn friction_sets_the_documented_angle_of_repose() {
    let documented =
        [(0.0, 14.0), (0.25, 22.0), (0.4, 31.0), (0.5, 43.0), (0.6, 55.0), (0.75, 66.0), (1.0, 75.0)];
    let measured = documented.map(|(friction, _)| [0, 1].map(|index| angle(friction, PLACEMENTS[index])));
    for ((_, expected), angles) in documented.into_iter().zip(measured) {
        assert!(angles.iter().all(|angle| (angle - expected).abs() < 3.0), "{measured:.1?}");
    }
}

#[test]
fn starter_sand_gravel_and_snow_pile_differently() {
    let angles = ["sand", "gravel", "snow"]
        .map(|name| angle_of_repose(Stage::new(&starter(), 400, 200, PLACEMENTS[1]), name));
    assert!(angles[0] + 8.0 < angles[1] && angles[1] + 8.0 < angles[2], "{angles:.1?}");
}
