//! Tells from its pixels which way green points in a normal map.

use glam::{Vec2, Vec4};

use super::{Image, Texture, load_normal};
use crate::NormalConvention;

/// A weaker correlation proves nothing, however many pixels show it.
const CONVINCING: f64 = 0.1;
/// In a small map, a correlation must also be this many standard deviations from chance.
const DEVIATIONS: f64 = 5.0;
/// The most places along each side that are looked at.
const PROBES: u32 = 128;
/// A normal that leans less than this up or down the image is lit alike in both conventions.
const LEVEL: f32 = 0.02;

/// An image or a texture.
pub trait Pixels {
    /// The width and height, in pixels.
    fn extent(&self) -> [u32; 2];
    /// The values that are stored in a column and a row.
    fn stored(&self, x: u32, y: u32) -> Option<Vec4>;
}

impl Pixels for Image {
    fn extent(&self) -> [u32; 2] {
        self.size()
    }

    fn stored(&self, x: u32, y: u32) -> Option<Vec4> {
        self.pixel(x, y)
    }
}

impl Pixels for Texture {
    fn extent(&self) -> [u32; 2] {
        self.size()
    }

    fn stored(&self, x: u32, y: u32) -> Option<Vec4> {
        self.texel(0, x, y)
    }
}

/// The convention of a normal map, from its height map or else from itself. `None` if the pixels do not tell.
///
/// A map whose green is level everywhere counts as OpenGL.
pub fn detect<P: Pixels>(normal: &P, height: Option<&P>) -> Option<NormalConvention> {
    let [across, down] = normal.extent().map(|side| side.min(PROBES));
    let place = |index: u32| {
        (Vec2::new((index % across) as f32, (index / across) as f32) + 0.5)
            / Vec2::new(across as f32, down as f32)
    };
    let places = || (0..across * down).map(place);
    let tilt = |uv: Vec2, offset: [i32; 2]| load_normal(near(normal, uv, offset));
    if places().all(|uv| tilt(uv, [0; 2]).y.abs() < LEVEL) {
        return Some(NormalConvention::OpenGl);
    }
    let least = CONVINCING.max(DEVIATIONS / f64::from(across * down).sqrt());
    let sign = |pair: &dyn Fn(Vec2) -> [f32; 2]| {
        Some(correlation(places().map(pair))).filter(|found| found.abs() > least).map(f64::signum)
    };
    let [right, left, below, above] = [[2, 0], [-2, 0], [0, 2], [0, -2]];
    let by_height = height.and_then(|height| {
        let rise =
            |uv: Vec2, way: [i32; 2]| near(height, uv, way).x - near(height, uv, way.map(|step| -step)).x;
        // With green up, a normal leans up the image where the height rises down it.
        let green = sign(&|uv| [tilt(uv, [0; 2]).y, rise(uv, below)])?;
        // Red is the same in both conventions, so it shows whether the map holds depth in place of height.
        Some(green * sign(&|uv| [tilt(uv, [0; 2]).x, -rise(uv, right)]).unwrap_or(1.0))
    });
    // The slopes of any height have no curl, which ties the two channels together.
    let by_curl =
        || sign(&|uv| [tilt(uv, right).y - tilt(uv, left).y, tilt(uv, above).x - tilt(uv, below).x]);
    let found = by_height.or_else(by_curl)?;
    Some(if found > 0.0 { NormalConvention::OpenGl } else { NormalConvention::DirectX })
}

/// The pixel that lies `offset` pixels from texture coordinates, or else the nearest at the edge.
fn near(map: &impl Pixels, uv: Vec2, offset: [i32; 2]) -> Vec4 {
    let [x, y] = [0, 1].map(|axis| {
        let side = map.extent()[axis];
        ((uv[axis] * side as f32) as u32).saturating_add_signed(offset[axis]).min(side - 1)
    });
    map.stored(x, y).unwrap_or_default()
}

/// NaN if either never varies from 0.
fn correlation(pairs: impl Iterator<Item = [f32; 2]>) -> f64 {
    let add =
        |[both, first, second]: [f64; 3], [a, b]: [f64; 2]| [both + a * b, first + a * a, second + b * b];
    let [both, first, second] = pairs.map(|pair| pair.map(f64::from)).fold([0.0; 3], add);
    both / (first * second).sqrt()
}
