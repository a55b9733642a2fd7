//! A substance's texture sets at a row of places. `maps.wgsl` mirrors it.
//!
//! The light and the view have one direction everywhere, so a texel is lit once, and kept until the light moves.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use glam::{Vec3, Vec4};
use material_pbr::mirror::{scramble, smoothstep};
use matter_core::SurfaceMapping;

use super::lanes::{
    Floats, Picks, SLACK, Words, corner_weights, each, float, lanes, saturate, splat, weighted,
    weighted_bytes, whole,
};
use crate::library::records::{NO_LAYER, SetRecord, SurfaceRecord, brightness, flag};
use crate::{RenderLibrary, WorldLight};

const MAX_LEVELS: usize = 12;
/// A lit texel multiplies its cell's colour by up to 4, in 10 bits.
const FACTOR_STEPS: f32 = 255.0;

/// The levels of a set's base and detail maps, each lit when it is first drawn.
type LitSet = [[OnceLock<Lit>; MAX_LEVELS]; 2];

/// One level, lowest row first. Rows wrap round into their slack, and the first comes again after the last.
struct Lit {
    stride: usize,
    factors: Vec<u32>,
    /// Height, and opacity in the next byte.
    shapes: Vec<u32>,
    emissions: Vec<u32>,
}

pub struct LitMaps {
    direction: Vec3,
    ambient: f32,
    sets: Vec<OnceLock<Box<LitSet>>>,
}

impl LitMaps {
    pub fn new(library: &RenderLibrary, light: &WorldLight) -> Self {
        let sets = library.sets.iter().map(|_| OnceLock::new()).collect();
        Self { direction: light.unit_direction(), ambient: light.ambient, sets }
    }

    pub fn is_for(&self, light: &WorldLight) -> bool {
        (self.direction, self.ambient) == (light.unit_direction(), light.ambient)
    }

    #[cold]
    fn light(
        &self,
        [albedos, shapes, emissions]: &[Vec<[u8; 4]>; 3],
        surface: &SurfaceRecord,
        mean: Vec3,
        influence: f32,
    ) -> Lit {
        let (side, light, half) =
            (albedos.len().isqrt(), self.direction, (self.direction + Vec3::Z).normalize_or(Vec3::Z));
        let factor = |(albedo, shape): (&[u8; 4], &[u8; 4])| {
            let [albedo, shape] = [albedo, shape].map(|texel| Vec4::from(texel.map(f32::from)) / 255.0);
            let (albedo, tilt) = (albedo.truncate(), shape.truncate().truncate() * 2.0 - 1.0);
            let (normal, gloss, occlusion) =
                (tilt.extend((1.0 - tilt.length_squared()).max(0.0).sqrt()), shape.z, shape.w);
            let ratio = Vec3::splat(brightness(albedo) / brightness(mean)).lerp(albedo / mean, influence);
            let diffuse = self.ambient * occlusion
                + (1.0 - self.ambient) * normal.dot(light).max(0.0) / light.z.max(0.3);
            // The root stands for the encoding of sRGB.
            let lit = (1.0 + (diffuse - 1.0) * surface.light_response).max(0.01).sqrt();
            let highlight = normal.dot(half).max(1e-3).powf(4.0 + 90.0 * gloss * gloss) * gloss * gloss;
            let factor = ratio * lit + 0.6 * highlight * surface.surface_response / brightness(mean);
            let [red, green, blue] =
                factor.to_array().map(|part| (part.min(4.0) * FACTOR_STEPS + 0.5) as u32);
            red | green << 10 | blue << 20
        };
        let laid_out = |texels: Vec<u32>| {
            let rows = texels.chunks_exact(side).rev().cycle().take(side + 1);
            rows.flat_map(|row| row.iter().cycle().take(side + SLACK)).copied().collect()
        };
        let shape =
            |(albedo, emission): (&[u8; 4], &[u8; 4])| u32::from_le_bytes([emission[3], albedo[3], 0, 0]);
        let glows = surface.has(flag::HAS_EMISSION);
        Lit {
            stride: side + SLACK,
            factors: laid_out(albedos.iter().zip(shapes).map(factor).collect()),
            shapes: laid_out(albedos.iter().zip(emissions).map(shape).collect()),
            emissions: if glows {
                laid_out(emissions.iter().copied().map(u32::from_le_bytes).collect())
            } else {
                Vec::new()
            },
        }
    }
}

/// What the maps hold.
#[derive(Clone, Copy)]
pub struct Texels<S: Simd> {
    /// Of the cell's colour.
    pub factor: [Floats<S>; 3],
    pub emission: [Floats<S>; 3],
    pub height: Floats<S>,
    pub opacity: Floats<S>,
}

impl<S: Simd> Texels<S> {
    #[inline(always)]
    fn all(simd: S, factor: f32, height: f32, opacity: f32) -> Self {
        let (factor, emission) = ([splat(simd, factor); 3], [splat(simd, 0.0); 3]);
        Self { factor, emission, height: splat(simd, height), opacity: splat(simd, opacity) }
    }

    #[inline(always)]
    fn plus(self, other: &Self, weight: Floats<S>) -> Self {
        Self {
            factor: each!(channel in 3 => other.factor[channel].mul_add(weight, self.factor[channel])),
            emission: each!(channel in 3 => other.emission[channel].mul_add(weight, self.emission[channel])),
            height: other.height.mul_add(weight, self.height),
            opacity: other.opacity.mul_add(weight, self.opacity),
        }
    }
}

/// Places in the world along one row, in cells.
#[derive(Clone, Copy)]
pub struct Places<S: Simd> {
    pub simd: S,
    /// They rise.
    pub x: Floats<S>,
    pub y: f32,
    /// From one place to the next, across and up.
    pub footprint: [f32; 2],
}

pub struct Maps<'a> {
    pub library: &'a RenderLibrary,
    pub lit: &'a LitMaps,
    pub world_size: [f32; 2],
}

impl Maps<'_> {
    /// The height is 0.5 unless it is wanted.
    #[inline(always)]
    pub fn sample<S: Simd>(
        &self,
        surface: &SurfaceRecord,
        places: &Places<S>,
        wants_height: bool,
    ) -> Texels<S> {
        let simd = places.simd;
        if surface.set_count == 0 {
            return Texels::all(simd, 1.0, 0.5, 1.0);
        }
        // Each region fades in over the first part of its side.
        let (scale, blend) = (surface.patch_size.recip(), surface.patch_blend);
        let has_regions = surface.set_count > 1 || surface.mapping == SurfaceMapping::StochasticPatch as u32;
        let scale = if has_regions { scale } else { 0.0 };
        let (x, y) = (places.x.mul_add(scale, 1.0 + blend), places.y * scale + 1.0 + blend);
        let last_x = x[lanes::<S>() - 1].min(self.world_size[0] * scale + 1.0 + blend).max(x[0]);
        let [columns, rows] =
            [[x[0], last_x], [y, y]].map(|[first, last]| (first - blend + 1e-6) as u32..last as u32 + 1);
        let is_one = columns.len() * rows.len() == 1;
        let wants_height = (wants_height || !is_one) && surface.height_blend > 0.0;

        let (mut sum, mut total) = (Texels::all(simd, 0.0, 0.0, 0.0), splat(simd, 1e-20));
        for row in rows {
            for column in columns.clone() {
                let texels = self.region(surface, [column, row], places, wants_height);
                if is_one {
                    return texels;
                }
                let faded_in = |from: u32| {
                    let along = saturate::<S>((x - from as f32) * blend.recip());
                    along * along * along.mul_add(-2.0, 3.0)
                };
                let vertical =
                    smoothstep(0.0, blend, y - row as f32) - smoothstep(0.0, blend, y - (row + 1) as f32);
                let rise = (texels.height - 0.5).mul_add(1.6 * surface.height_blend, 1.0);
                let weight = (faded_in(column) - faded_in(column + 1)) * vertical * rise * rise;
                (sum, total) = (sum.plus(&texels, weight * weight), weight.mul_add(weight, total));
            }
        }
        Texels::all(simd, 0.0, 0.0, 0.0).plus(&sum, total.recip())
    }

    #[inline(always)]
    fn region<S: Simd>(
        &self,
        surface: &SurfaceRecord,
        [column, row]: [u32; 2],
        places: &Places<S>,
        wants_height: bool,
    ) -> Texels<S> {
        let bits = scramble(scramble(surface.variation_seed.wrapping_add(column)).wrapping_add(row));
        let sets = &self.library.sets[surface.first_set as usize..][..surface.set_count as usize];
        let index = sets[..sets.len() - 1].iter().filter(|set| set.threshold < bits).count();
        let set = &sets[index];
        let (shift, is_clamped) = (scramble(bits), surface.mapping == SurfaceMapping::WorldClamp as u32);
        let (repeats, offset) = match surface.mapping {
            _ if is_clamped => (self.world_size.map(f32::recip), [0.0; 2]),
            mapping if mapping == SurfaceMapping::Repeat as u32 => (set.repeats, set.offset),
            _ => (
                set.repeats,
                [
                    set.offset[0] + (shift & 0xffff) as f32 / 65_536.0,
                    set.offset[1] + (shift >> 16) as f32 / 65_536.0,
                ],
            ),
        };
        let lit = self.lit.sets[surface.first_set as usize + index].get_or_init(Box::default);
        let mut texels = Texels::all(places.simd, 1.0, 0.5, 1.0);
        for (is_detail, levels) in
            [false, true].into_iter().zip(&**lit).take(1 + usize::from(set.detail_layer != NO_LAYER))
        {
            let tiling = if is_detail { set.detail_tiling } else { 1.0 };
            let (repeats, offset) =
                (repeats.map(|repeats| repeats * tiling), offset.map(|offset| offset * tiling));
            let level = self.level(repeats, places.footprint);
            let lit = levels[level].get_or_init(|| self.light(surface, set, is_detail, level));
            let own = lit.sample(
                places,
                [repeats, offset],
                is_clamped && !is_detail,
                wants_height || surface.has(flag::HAS_HOLES),
            );
            if !is_detail {
                texels = own;
                continue;
            }
            let strength = set.detail_strength;
            texels.factor = each!(channel in 3 => texels.factor[channel] * (own.factor[channel] - 1.0).mul_add(strength, 1.0));
            texels.emission =
                each!(channel in 3 => own.emission[channel].mul_add(strength, texels.emission[channel]));
            texels.height = saturate::<S>((own.height - 0.5).mul_add(0.5 * strength, texels.height));
        }
        texels
    }

    /// The one whose texels are nearest in size to the footprint.
    #[inline(always)]
    fn level(&self, repeats: [f32; 2], footprint: [f32; 2]) -> usize {
        let size = self.library.size;
        let texels = (repeats[0] * footprint[0]).max(repeats[1] * footprint[1]) * size as f32;
        ((texels * 1.414) as u32).clamp(1, size).ilog2() as usize
    }

    fn light(&self, surface: &SurfaceRecord, set: &SetRecord, is_detail: bool, level: usize) -> Lit {
        let (layer, mean, influence) = match is_detail {
            true => (set.detail_layer, Vec3::splat(set.detail_mean), 0.0),
            false => (set.layer, surface.mean_color, surface.color_influence),
        };
        self.lit.light(&self.library.layers[layer as usize].levels[level], surface, mean, influence)
    }
}

impl Lit {
    #[inline(always)]
    fn sample<S: Simd>(
        &self,
        places: &Places<S>,
        [repeats, offset]: [[f32; 2]; 2],
        is_clamped: bool,
        wants_shape: bool,
    ) -> Texels<S> {
        let (simd, side) = (places.simd, self.stride - SLACK);
        // One more repeat keeps both above 0, where a cast rounds down.
        let (extent, start) = (side as f32, side as f32 - 0.5);
        let mut u = places.x.mul_add(repeats[0] * extent, offset[0] * extent + start);
        let mut v = places.y * (repeats[1] * extent) + (offset[1] * extent + start);
        if is_clamped {
            (u, v) = (u.max(extent).min(2.0 * extent - 1.0), v.clamp(extent, 2.0 * extent - 1.0));
        }
        let (left, bottom) = (whole::<S>(u), v as u32);
        let weights = corner_weights::<S>(u - float::<S>(left), v - bottom as f32);
        let first = (bottom as usize & (side - 1)) * self.stride + (left[0] as usize & (side - 1));
        let picks = Picks::new(simd, first, left - left[0], 1.0);

        let factors: [Words<S>; 4] = picks.square([&self.factors, &self.factors[self.stride..]]);
        let mut texels = Texels::all(simd, 1.0, 0.5, 1.0);
        // Each field is converted where it lies, and its place is divided out afterwards.
        texels.factor = each!(channel in 3 => {
            let fields = each!(corner in 4 => float::<S>(factors[corner] & (1023 << (10 * channel))));
            weighted::<S>(fields, &weights) * (FACTOR_STEPS * (1 << (10 * channel)) as f32).recip()
        });
        if wants_shape {
            let shape =
                weighted_bytes::<S>(picks.square([&self.shapes, &self.shapes[self.stride..]]), &weights);
            (texels.height, texels.opacity) = (shape[0] * (1.0 / 255.0), shape[1] * (1.0 / 255.0));
        }
        if !self.emissions.is_empty() {
            let emission = weighted_bytes::<S>(
                picks.square([&self.emissions, &self.emissions[self.stride..]]),
                &weights,
            );
            texels.emission = each!(channel in 3 => emission[channel] * (1.0 / 255.0));
        }
        texels
    }
}
