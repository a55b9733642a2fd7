//! Mips of a cut-out that cover as much as its largest level does. Plain mips fill in or dissolve.
//!
//! Coverage is measured after filtering, as it is drawn. Counting texels is not enough: a thin bar whose alpha
//! only just reaches the cutoff falls below it everywhere but on its centre line.

use glam::{Vec2, Vec4};

use super::{Filter, Format, Level, Purpose, Sampler, fringe, mips};
use crate::noise::{scramble, unit};

/// A level is good enough when its coverage is off by this share of the covered or the clear area.
const TOLERANCE: f32 = 0.03;
/// Half way between two levels, a trilinear filter must still draw this share of the coverage.
const LEAST_BETWEEN: f32 = 1.0 / 3.0;
/// Added to alpha with the noise, so that a bar that is opaque already can still be widened.
const FLOOR: f32 = 1.0 / 64.0;
/// Alpha is scaled by at most this power of two, up or down.
const MAX_STOPS: f32 = 10.0;

pub fn chain(top: &Level, format: Format, sampler: Sampler, cutoff: f32) -> Option<Vec<Level>> {
    let mut alphas: Vec<Vec<f32>> = Vec::new();
    let mut levels = mips::chain(top, format, Purpose::Color, |level, row| {
        alphas.resize_with(alphas.len().max(level + 1), Vec::new);
        alphas[level].extend(row.iter().map(|sum| sum.w));
    })?;
    let stored =
        |level: &Level| Probes::new(level, sampler, cutoff, |index| format.read(&level.bytes, index).w);
    let mut finer = stored(top);
    let wanted = finer.coverage(1.0, None);
    for (level, mut alphas) in levels.iter_mut().zip(alphas) {
        let blended = (sampler.filter == Filter::Trilinear).then(|| finer.filtered(1.0).collect::<Vec<_>>());
        let fit = |alphas: &[f32]| {
            Probes::new(level, sampler, cutoff, |index| alphas[index]).fit(wanted, blended.as_deref())
        };
        let (mut scale, error) = fit(&alphas);
        // A regular pattern averages to one value, which any scale shows or hides whole. Noise breaks the tie.
        if !is_near(error, wanted) && alphas.len() > 1 {
            let dither = |(alpha, index)| (alpha + FLOOR) * (0.5 + unit(scramble(index)));
            let dithered: Vec<f32> = alphas.iter().zip(0..).map(dither).collect();
            let (other_scale, other_error) = fit(&dithered);
            if other_error < error {
                // The floor may lift clear texels, which must have their colour by then.
                fringe::remove(level, format, sampler.wrap, Some(cutoff));
                (alphas, scale) = (dithered, other_scale);
            }
        }
        for (index, alpha) in alphas.into_iter().enumerate() {
            let color = format.read(&level.bytes, index);
            format.write(&mut level.bytes, index, color.with_w(scaled(Vec4::splat(alpha), scale).x));
        }
        finer = stored(level);
    }
    Some(levels)
}

fn is_near(error: f32, wanted: f32) -> bool {
    error <= TOLERANCE * wanted.min(1.0 - wanted)
}

/// Rounded to bytes, so that storing or exporting a level cannot carry alpha across the cutoff.
fn scaled(alphas: Vec4, scale: f32) -> Vec4 {
    ((alphas * scale).min(Vec4::ONE) * 255.0).round() / 255.0
}

/// Places spread evenly over a level, each with the four alphas that the filter mixes there and their weights.
struct Probes {
    taps: Vec<[Vec4; 2]>,
    cutoff: f32,
}

impl Probes {
    fn new(level: &Level, sampler: Sampler, cutoff: f32, alpha: impl Fn(usize) -> f32) -> Self {
        let count = (level.width * level.height).clamp(256, 2048) * 4;
        let probe = |index: u32| {
            // Roberts's R2 sequence, which cannot fall into step with a regular pattern as a grid would.
            let place = [0xc13f_a9a9, 0x91e1_0da5].map(|step| unit(index.wrapping_mul(step)));
            let (texels, weights) = sampler.taps(level, Vec2::from(place));
            [Vec4::from(texels.map(&alpha)), weights]
        };
        Self { taps: (1..=count).map(probe).collect(), cutoff }
    }

    fn filtered(&self, scale: f32) -> impl Iterator<Item = f32> {
        self.taps.iter().map(move |&[alphas, weights]| {
            // Mixing differences keeps four equal alphas exact.
            let alphas = scaled(alphas, scale);
            alphas.x + (alphas - alphas.x).dot(weights)
        })
    }

    /// The share of the level that is drawn when its alpha is scaled.
    ///
    /// `finer` has the filtered alphas of the level before. Thin lines lie elsewhere in each level, so a blend of the
    /// two can lose them. Such a level counts for less, and so is made to cover more.
    fn coverage(&self, scale: f32, finer: Option<&[f32]>) -> f32 {
        let (mut shown, mut between) = (0_u32, 0_u32);
        for (index, alpha) in self.filtered(scale).enumerate() {
            shown += u32::from(alpha >= self.cutoff);
            between += u32::from(finer.is_none_or(|finer| alpha + finer[index] >= 2.0 * self.cutoff));
        }
        (shown as f32).min(between as f32 / LEAST_BETWEEN) / self.taps.len() as f32
    }

    /// The scale whose coverage comes nearest to `wanted`, and by how much it misses. It tries 1 first.
    fn fit(&self, wanted: f32, finer: Option<&[f32]>) -> (f32, f32) {
        let (mut stops, mut step, mut best) = (0.0, MAX_STOPS / 2.0, (1.0, f32::MAX));
        while step > 1e-3 && !is_near(4.0 * best.1, wanted) {
            let excess = self.coverage(libm::exp2f(stops), finer) - wanted;
            if excess.abs() < best.1 {
                best = (libm::exp2f(stops), excess.abs());
            }
            (stops, step) = (stops - step.copysign(excess), step / 2.0);
        }
        best
    }
}
