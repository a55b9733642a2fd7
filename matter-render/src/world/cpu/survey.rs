//! The first pass of shading: what each cell is by itself, summed over blocks. `survey.wgsl` mirrors it.

use std::ops::Range;

use fearless_simd::prelude::*;
use matter_core::Transparency;
use matter_core::baked::key;
use matter_core::drawing::SIDE;

use super::Job;
use super::cells::Group;
use super::lanes::{
    Floats, Rgba, SLACK, Words, counting, each, first_of, float, lanes, load, pack, saturate, splat, store,
    unpack, whole,
};
use super::maps::{Maps, Places};
use crate::library::records::SurfaceRecord;
use crate::world::layout::BLOCK;

/// The bits of a cell's traits, above its ID. A gas has none of them, and no ID.
pub mod traits {
    pub const EMISSION_SHIFT: u32 = 16;
    pub const SOLID_SHIFT: u32 = 24;
    pub const LIQUID_SHIFT: u32 = 25;
}

/// For each row of cells its colours, traits and hazes, and after each fourth row the sums of its blocks.
#[derive(Default)]
pub struct Survey {
    pub cells: [Range<i32>; 2],
    words: Vec<u32>,
}

/// One row of cells.
#[derive(Clone, Copy)]
pub struct Surveyed<'a> {
    /// With straight alpha. Of a gas, the part that stays in its cell, premultiplied and lit.
    pub colors: &'a [u32],
    pub traits: &'a [u32],
    /// The part of a gas that spreads. It is empty if the row has none.
    pub hazes: &'a [u32],
}

/// The rows that a strip has: three for each row of cells, two of sums, and one that says which have hazes.
const STRIP_ROWS: usize = 3 * BLOCK as usize + 3;

impl Survey {
    fn stride(&self) -> usize {
        self.cells[0].len() + SLACK
    }

    /// Makes room for these cells, and gives each row of blocks with its lowest row of cells.
    pub fn strips(&mut self, cells: [Range<i32>; 2]) -> impl ExactSizeIterator<Item = (i32, &mut [u32])> {
        self.cells = cells;
        let (strip, rows) = (STRIP_ROWS * self.stride(), self.cells[1].clone().step_by(BLOCK as usize));
        self.words.resize(self.words.len().max(strip * rows.len()), 0);
        rows.zip(self.words.chunks_exact_mut(strip))
    }

    #[inline(always)]
    fn line(&self, strip: usize, row: usize) -> &[u32] {
        &self.words[(strip * STRIP_ROWS + row) * self.stride()..][..self.stride()]
    }

    #[inline(always)]
    pub fn row(&self, y: i32) -> Surveyed<'_> {
        let y = (y - self.cells[1].start) as usize;
        let (strip, row) = (y / BLOCK as usize, y % BLOCK as usize);
        let hazes =
            if self.line(strip, STRIP_ROWS - 1)[row] == 0 { &[] } else { self.line(strip, 3 * row + 2) };
        Surveyed { colors: self.line(strip, 3 * row), traits: self.line(strip, 3 * row + 1), hazes }
    }

    /// For each column of a strip: red and green glow in 16 bits each; then blue, and solid and liquid cells in 8.
    #[inline(always)]
    pub fn sums(&self, strip: usize) -> [&[u32]; 2] {
        [self.line(strip, STRIP_ROWS - 3), self.line(strip, STRIP_ROWS - 2)]
    }
}

/// Fills the strip whose lowest row is `bottom`.
#[inline(always)]
pub fn survey<S: Simd>(
    simd: S,
    job: &Job<'_>,
    maps: &Maps<'_>,
    columns: &Range<i32>,
    bottom: i32,
    strip: &mut [u32],
) {
    let stride = columns.len() + SLACK;
    let (rows, sums) = strip.split_at_mut(3 * BLOCK as usize * stride);
    sums.fill(0);
    let (nothing, mut spare) = (<Words<S>>::splat(simd, 0), bytemuck::zeroed());
    for (row, words) in rows.chunks_exact_mut(3 * stride).enumerate() {
        let (y, mut any_haze) = (bottom + row as i32, nothing);
        for column in columns.start.div_euclid(SIDE as i32)..=(columns.end - 1).div_euclid(SIDE as i32) {
            let (cells, left) = (job.cells.row(column, y, &mut spare), column * SIDE as i32);
            for x in (left.max(columns.start)..columns.end.min(left + SIDE as i32)).step_by(lanes::<S>()) {
                let (first, mut found) = ((x - columns.start) as usize, [nothing; 3]);
                if let Some(group) = Group::of(simd, cells, (x - left) as usize, job.palette) {
                    let x = (float::<S>(counting(simd)) + x as f32).max(0.0) + 0.5;
                    let places = Places { simd, x, y: y.max(0) as f32 + 0.5, footprint: [1.0; 2] };
                    let glow;
                    (found, glow) = describe(job, maps, &group, &places);
                    let kinds =
                        (found[1] >> traits::SOLID_SHIFT & 1) << 16 | found[1] >> traits::LIQUID_SHIFT << 24;
                    store::<S>(load(simd, sums, first) + (glow[0] | glow[1] << 16), sums, first);
                    store::<S>(load(simd, sums, stride + first) + (glow[2] | kinds), sums, stride + first);
                    any_haze |= found[2];
                }
                for (plane, found) in found.into_iter().enumerate() {
                    store::<S>(found, words, plane * stride + first);
                }
            }
        }
        sums[2 * stride + row] = any_haze.simd_ne(0).any_true().into();
    }
}

/// The colours, traits and hazes of a group, and its glow.
#[inline(always)]
fn describe<S: Simd>(
    job: &Job<'_>,
    maps: &Maps<'_>,
    group: &Group<S>,
    places: &Places<S>,
) -> ([Words<S>; 3], [Words<S>; 3]) {
    let simd = places.simd;
    let (zero, nothing) = (splat(simd, 0.0), <Words<S>>::splat(simd, 0));
    let (authored, shade) = (unpack::<S>(group.colors), float::<S>(group.grains).mul_add(2.0 / 255.0, -1.0));
    let heat = (float::<S>(group.celsius) - 128.0).max(0.0) * (1.0 / 127.0);
    let burning = float::<S>(group.keys & u32::from(key::BURNING)).min(1.0);

    let (mut color, mut glow, mut traits, mut hazes) = ([zero; 4], zero, nothing, nothing);
    let mut pending = group.ids.simd_ne(0);
    while pending.any_true() {
        let id = first_of::<S>(group.ids, pending);
        let (surface, is_own) = (&maps.library.surfaces[id as usize], group.ids.simd_eq(id));
        pending &= !is_own;
        let emission = (heat * heat).mul_add(surface.heat_emission, surface.emission).max(burning).min(2.0);
        let brightness = shade.mul_add(surface.grain, 1.0);
        let [red, green, blue] = each!(channel in 3 => (authored[channel] * brightness).min(1.0));
        let alpha =
            if surface.is(Transparency::Opaque) { splat(simd, 1.0) } else { authored[3] * surface.opacity };
        let mut own = [red, green, blue, alpha];
        if surface.is(Transparency::Gas) {
            let lit = lit_gas(job, maps, surface, own, emission, places);
            hazes = is_own.select(pack::<S>(each!(channel in 4 => lit[channel] * surface.softness)), hazes);
            own = each!(channel in 4 => lit[channel] * (1.0 - surface.softness));
        } else {
            let kind =
                if surface.is(Transparency::Liquid) { traits::LIQUID_SHIFT } else { traits::SOLID_SHIFT };
            let level = whole::<S>(emission.min(1.0).mul_add(255.0, 0.5)) << traits::EMISSION_SHIFT;
            traits = is_own.select(level | (id | 1 << kind), traits);
        }
        color = each!(channel in 4 => is_own.select(own[channel], color[channel]));
        glow = is_own.select(emission * alpha, glow);
    }
    (
        [pack::<S>(color), traits, hazes],
        each!(channel in 3 => whole::<S>((authored[channel] * glow).mul_add(127.0, 0.5))),
    )
}

/// Premultiplied. What glows hides less of what is behind it, and so adds to that.
#[inline(always)]
fn lit_gas<S: Simd>(
    job: &Job<'_>,
    maps: &Maps<'_>,
    surface: &SurfaceRecord,
    color: Rgba<S>,
    emission: Floats<S>,
    places: &Places<S>,
) -> Rgba<S> {
    let (texels, unlit) = (maps.sample(surface, places, false), emission.min(1.0));
    let alpha = color[3] * texels.opacity;
    let [red, green, blue] = each!(channel in 3 => {
        let dimming = (1.0 - job.light_color[channel]) * surface.light_response.min(1.0);
        let lit = color[channel] * texels.factor[channel] * (unlit - 1.0).mul_add(dimming, 1.0);
        saturate::<S>(texels.emission[channel].mul_add(surface.emission_response, lit)) * alpha
    });
    [red, green, blue, alpha * unlit.mul_add(-0.4, 1.0)]
}
