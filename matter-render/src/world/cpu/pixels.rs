//! The last pass: each pixel from the four cells round it and their maps. `pixels.wgsl` mirrors it.
//!
//! A vector of pixels goes through its substances one by one, so that each one's record is read as scalars.

use fearless_simd::prelude::*;

use super::canvas::{Band, write};
use super::lanes::{
    Floats, Picks, Rgba, Words, bytes, corner_weights, counting, each, first_of, float, lanes, only,
    saturate, splat, weighted, weighted_bytes,
};
use super::maps::{Maps, Places};
use super::shade::{Columns, Shaded, Shader};
use crate::Edges;
use crate::library::records::flag;
use crate::world::layout::{FRACTION, ONE};

#[derive(Default)]
pub struct Scratch {
    columns: Columns,
    rows: [Shaded; 2],
}

#[inline(always)]
pub fn draw<S: Simd>(
    simd: S,
    shader: &Shader<'_>,
    maps: &Maps<'_>,
    scratch: &mut Scratch,
    mut band: Band<'_>,
) {
    let (job, Scratch { columns, rows }) = (shader.job, scratch);
    let ([across, up], is_crisp) = (job.layout.axes, job.view.edges == Edges::Crisp);
    let (first_corner, footprint) = (job.piece.corners[0].start, [across.footprint(), up.footprint()]);
    let start = (across.place(job.piece.pixels[0].start) - ONE / 2 - i64::from(first_corner) * ONE) as u32;
    let steps = counting(simd) * across.step as u32;
    let share_of = |fraction: u32| {
        if is_crisp { (fraction >> (FRACTION - 1)) as f32 } else { fraction as f32 / ONE as f32 }
    };

    for row in band.rows.clone() {
        let height = up.place(row) - ONE / 2;
        let (y, fraction) = ((height >> FRACTION) as i32, (height & (ONE - 1)) as u32);
        if rows[1].y == Some(y) {
            rows.swap(0, 1);
        }
        for (shaded, y) in rows.iter_mut().zip(y..) {
            if shaded.y != Some(y) {
                shader.shade(simd, y, columns, shaded);
            }
        }
        let ([lower, upper], pixels) = (&*rows, band.row(row));
        let (up_share, world_y) = (share_of(fraction), y as f32 + 0.5 + fraction as f32 / ONE as f32);
        for first in (0..pixels.len()).step_by(lanes::<S>()) {
            let place = start + first as u32 * across.step as u32;
            let (corner, places) = (place >> FRACTION, steps + (place & (ONE as u32 - 1)));
            let picks = Picks::new(simd, corner as usize, places >> FRACTION, footprint[0]);
            let ids = picks.square([&lower.ids, &upper.ids]);
            let has_body = (ids[0] | ids[1] | ids[2] | ids[3]).simd_ne(0).any_true();
            let mut overlays = None;
            if lower.has_overlay || upper.has_overlay {
                let found = picks.square([&lower.overlays, &upper.overlays]);
                overlays = (found[0] | found[1] | found[2] | found[3]).simd_ne(0).any_true().then_some(found);
            }
            if !has_body && overlays.is_none() {
                write::<S>(<Words<S>>::splat(simd, job.finish.blank), pixels, first);
                continue;
            }

            let fractions = places & (ONE as u32 - 1);
            let within = float::<S>(fractions) * (1.0 / ONE as f32);
            let weights = corner_weights::<S>(
                if is_crisp { float::<S>(fractions >> (FRACTION - 1)) } else { within },
                up_share,
            );
            let mut color = [splat(simd, 0.0); 4];
            if has_body {
                let x =
                    float::<S>(places >> FRACTION) + ((first_corner + corner as i32) as f32 + 0.5) + within;
                let places = Places { simd, x, y: world_y, footprint };
                color = body(maps, &places, ids, picks.square([&lower.bodies, &upper.bodies]), &weights);
            }
            if let Some(overlays) = overlays {
                let overlay = weighted_bytes::<S>(overlays, &weights);
                let rest = overlay[3].mul_add(-1.0 / 255.0, 1.0);
                color = each!(channel in 4 => overlay[channel].mul_add(1.0 / 255.0, color[channel] * rest));
            }
            write::<S>(job.finish.apply::<S>(color), pixels, first);
        }
    }
}

/// All but gas, premultiplied. A substance shows where its corners have more than half of the weight.
#[inline(always)]
fn body<S: Simd>(
    maps: &Maps<'_>,
    places: &Places<S>,
    ids: [Words<S>; 4],
    colors: [Words<S>; 4],
    weights: &[Floats<S>; 4],
) -> Rgba<S> {
    let (simd, pixel) = (places.simd, places.footprint[0].max(places.footprint[1]).min(1.0));
    let colors = each!(corner in 4 => bytes::<S>(colors[corner]));
    let (mut sum, mut total, mut scores) = ([splat(simd, 0.0); 4], splat(simd, 1e-20), splat(simd, 0.0));
    let mut pending = ids;
    loop {
        let highest = pending[0].max(pending[1]).max(pending[2].max(pending[3]));
        if highest.simd_eq(0).all_true() {
            break;
        }
        let id = first_of::<S>(highest, highest.simd_ne(0));
        let (surface, is_own) =
            (&maps.library.surfaces[id as usize], each!(corner in 4 => ids[corner].simd_eq(id)));
        pending = each!(corner in 4 => is_own[corner].select(<Words<S>>::splat(simd, 0), pending[corner]));
        let is_everywhere = (is_own[0] & is_own[1] & is_own[2] & is_own[3]).all_true();

        let mut own = each!(corner in 4 => only(simd, is_own[corner], weights[corner]));
        let cover = own[0] + own[1] + own[2] + own[3];
        if surface.has(flag::GRANULAR) {
            own = each!(corner in 4 => own[corner] * own[corner] * own[corner]);
        }
        let scale = (own[0] + own[1] + own[2] + own[3] + 1e-20).recip() * (1.0 / 255.0);
        let color =
            each!(channel in 4 => weighted::<S>(each!(corner in 4 => colors[corner][channel]), &own) * scale);
        let texels = maps.sample(surface, places, !is_everywhere);
        let alpha =
            if surface.is(matter_core::Transparency::Opaque) { color[3] } else { color[3] * texels.opacity };
        let [red, green, blue] = each!(channel in 3 => {
            texels.emission[channel].mul_add(surface.emission_response, color[channel] * texels.factor[channel]).min(1.0) * alpha
        });
        let color = [red, green, blue, alpha];
        if is_everywhere {
            return color;
        }

        let score =
            ((texels.height - 0.5) * (3.0 * surface.height_blend)).mul_add(cover - cover * cover, cover);
        let fourth = cover * cover * cover * cover;
        // Where three substances meet none has half, and the small term decides.
        let weight = (fourth * fourth).mul_add(
            0.01,
            saturate::<S>((score - 0.5).mul_add(pixel.max(surface.boundary_blend).recip(), 0.5)),
        );
        sum = each!(channel in 4 => color[channel].mul_add(weight, sum[channel]));
        (total, scores) = (total + weight, scores + score);
    }
    // Heights move the outline against open space, and open no gap between substances.
    let filled = each!(corner in 4 => only(simd, ids[corner].simd_ne(0), weights[corner]));
    let filled = filled[0] + filled[1] + filled[2] + filled[3];
    let score = (scores - filled).mul_add(saturate::<S>(filled.mul_add(-2.0, 2.0)), filled);
    let scale = saturate::<S>((score - 0.5).mul_add(pixel.recip(), 0.5)) / total;
    each!(channel in 4 => sum[channel] * scale)
}
