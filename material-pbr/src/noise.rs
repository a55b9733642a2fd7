//! Periodic noise from integer hashes, so that every platform and shader gets the same.
//!
//! Saved materials depend on these values. Other noise needs another version of fine relief.

use glam::Vec2;

/// Chris Wellons's `lowbias32`.
pub fn scramble(mut bits: u32) -> u32 {
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}

/// From 0 to below 1.
pub fn unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Rises from 0 at `low` to 1 at `high`, level at both.
pub fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let along = ((value - low) / (high - low)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// A grid of random values that repeats with the unit square.
#[derive(Clone, Copy)]
pub struct Lattice {
    cells: [i32; 2],
    seed: u32,
}

/// The two nearest of a lattice's scattered points. Distances are in cells.
pub struct Nearest {
    pub first: f32,
    pub second: f32,
    /// Random bits of the nearest point.
    pub bits: u32,
    /// From that point.
    pub offset: Vec2,
}

impl Lattice {
    pub fn new(cells: u32, seed: u32) -> Self {
        Self::stretched([cells; 2], seed)
    }

    pub fn stretched(cells: [u32; 2], seed: u32) -> Self {
        Self { cells: cells.map(|count| count.clamp(1, 1 << 20) as i32), seed: scramble(seed ^ 0x9e37_79b9) }
    }

    fn bits(self, x: i32, y: i32) -> u32 {
        corner_bits(self.seed, x.rem_euclid(self.cells[0]), y.rem_euclid(self.cells[1]))
    }

    /// The cell of a place, and the place within it.
    fn locate(self, uv: Vec2) -> (i32, i32, Vec2) {
        let place = (uv - uv.floor()) * Vec2::new(self.cells[0] as f32, self.cells[1] as f32);
        let (x, y) = (place.x as i32, place.y as i32);
        (x, y, place - Vec2::new(x as f32, y as f32))
    }

    /// Gradient noise, about -1 to 1.
    pub fn smooth(self, uv: Vec2) -> f32 {
        let (x, y, within) = self.locate(uv);
        let slope = |right: i32, down: i32| {
            let gradient = halves(self.bits(x + right, y + down)) * 2.0 - 1.0;
            gradient.dot(within - Vec2::new(right as f32, down as f32))
        };
        let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        1.8 * mix(mix(slope(0, 0), slope(1, 0), fade.x), mix(slope(0, 1), slope(1, 1), fade.x), fade.y)
    }

    /// Octaves of [`Self::smooth`], each twice as fine and `gain` times as strong.
    pub fn fractal(mut self, mut uv: Vec2, octaves: u32, gain: f32) -> f32 {
        let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
        for _ in 0..octaves.min(8) {
            sum += weight * self.smooth(uv);
            total += weight * weight;
            weight *= gain;
            // Shifted, or every octave would be 0 at the same points.
            uv += Vec2::new(0.317, 0.571);
            self =
                Self { cells: self.cells.map(|count| count * 2), seed: scramble(self.seed.wrapping_add(1)) };
        }
        sum / f32::sqrt(total).max(1.0)
    }

    /// Cellular noise. With a `jitter` of 0 the points lie on a square grid.
    pub fn nearest(self, uv: Vec2, jitter: f32) -> Nearest {
        let (x, y, within) = self.locate(uv);
        let mut found = Nearest { first: 9.0, second: 9.0, bits: 0, offset: Vec2::ZERO };
        for (right, down) in (-1..=1).flat_map(|down| (-1..=1).map(move |right| (right, down))) {
            let bits = self.bits(x + right, y + down);
            let offset =
                within - (Vec2::new(right as f32, down as f32) + 0.5 + (halves(bits) - 0.5) * jitter);
            let distance = offset.length();
            if distance < found.first {
                found = Nearest { first: distance, second: found.first, bits: scramble(bits), offset };
            } else {
                found.second = found.second.min(distance);
            }
        }
        found
    }
}

/// Value noise from 0 to 1 that does not repeat, with one random value to the unit.
pub fn unbounded(place: Vec2) -> f32 {
    let (corner, within) = (place.floor(), (place - place.floor()).map(|part| smoothstep(0.0, 1.0, part)));
    let value = |right: i32, down: i32| {
        unit(corner_bits(
            0x6d61_6372,
            (corner.x as i32).wrapping_add(right),
            (corner.y as i32).wrapping_add(down),
        ))
    };
    mix(mix(value(0, 0), value(1, 0), within.x), mix(value(0, 1), value(1, 1), within.x), within.y)
}

fn corner_bits(seed: u32, x: i32, y: i32) -> u32 {
    scramble(scramble(seed.wrapping_add(x as u32)).wrapping_add(y as u32))
}

/// Two values from 0 to 1.
fn halves(bits: u32) -> Vec2 {
    Vec2::new((bits & 0xffff) as f32, (bits >> 16) as f32) / 65_535.0
}
