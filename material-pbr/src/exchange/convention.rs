//! Tells from its pixels which way green points in a normal map.

use glam::Vec2;

use crate::maps::load_normal;
use crate::{Image, NormalConvention};

/// A weaker correlation could be chance.
const CONVINCING: f64 = 0.1;
/// How many places along each side are looked at.
const PROBES: u32 = 250;

/// `None` if the pixels do not tell.
pub fn detect(normal: &Image, height: Option<&Image>) -> Option<NormalConvention> {
    let step = 2.0 / Vec2::from(normal.size().map(|side| side as f32));
    let (right, down) = (Vec2::X * step, Vec2::Y * step);
    let tilt = |uv: Vec2| load_normal(normal.at_uv(uv));
    // With green up, a normal leans up the image where the height rises down it.
    let by_height = || {
        correlation(|uv| {
            height.map_or([0.0; 2], |height| {
                [tilt(uv).y, height.at_uv(uv + down).x - height.at_uv(uv - down).x]
            })
        })
    };
    // The slopes of any height have no curl, which ties the two channels together.
    let by_curl =
        || correlation(|uv| [tilt(uv + right).y - tilt(uv - right).y, tilt(uv - down).x - tilt(uv + down).x]);
    let found = Some(by_height()).filter(|found| found.abs() > CONVINCING).unwrap_or_else(by_curl);
    (found.abs() > CONVINCING).then_some(if found > 0.0 {
        NormalConvention::OpenGl
    } else {
        NormalConvention::DirectX
    })
}

/// NaN if either never varies from 0.
fn correlation(pair: impl Fn(Vec2) -> [f32; 2]) -> f64 {
    let places = (0..PROBES * PROBES)
        .map(|index| (Vec2::new((index % PROBES) as f32, (index / PROBES) as f32) + 0.5) / PROBES as f32);
    let add =
        |[both, first, second]: [f64; 3], [a, b]: [f64; 2]| [both + a * b, first + a * a, second + b * b];
    let [both, first, second] = places.map(|uv| pair(uv).map(f64::from)).fold([0.0; 3], add);
    both / (first * second).sqrt()
}
