//! The styles that give each cell one colour. `plain.wgsl` mirrors it.

use fearless_simd::prelude::*;
use matter_core::baked::key;
use matter_core::drawing::{Row, SIDE};

use super::Job;
use super::canvas::{Band, write};
use super::cells::Group;
use super::lanes::{
    Floats, Picks, Rgba, SLACK, Words, counting, each, float, lanes, only, splat, store, unpack,
};
use crate::world::layout::{FRACTION, ONE};

/// What covers an awake chunk, and its border. They are premultiplied by how much shows.
const AWAKE: [f32; 4] = [0.2, 1.0, 0.3, 1.0];

/// Draws a band. `line` holds the colours of one row of cells.
#[inline(always)]
pub fn draw<S: Simd>(simd: S, job: &Job<'_>, line: &mut Vec<u32>, mut band: Band<'_>) {
    let ([across, up], columns) = (job.layout.axes, &job.piece.pixels[0]);
    let [first_chunk, last_chunk] =
        [columns.start, columns.end - 1].map(|pixel| (across.place(pixel) >> FRACTION) as usize / SIDE);
    let start = (across.place(columns.start) - (first_chunk * SIDE) as i64 * ONE) as u32;
    line.resize((last_chunk + 1 - first_chunk) * SIDE + SLACK, 0);
    let (mut spare, mut colored) = (bytemuck::zeroed(), None);
    for row in band.rows.clone() {
        let y = (up.place(row) >> FRACTION) as usize;
        if colored.replace(y) != Some(y) {
            for (column, words) in (first_chunk..=last_chunk).zip(line.chunks_exact_mut(SIDE)) {
                color_row(simd, job, job.cells.row(column as i32, y as i32, &mut spare), [column, y], words);
            }
        }
        let pixels = band.row(row);
        if across.step == ONE {
            pixels
                .copy_from_slice(bytemuck::cast_slice(&line[(start >> FRACTION) as usize..][..pixels.len()]));
            continue;
        }
        let steps = counting(simd) * across.step as u32;
        for first in (0..pixels.len()).step_by(lanes::<S>()) {
            let place = start + first as u32 * across.step as u32;
            let offsets = (steps + (place & (ONE as u32 - 1))) >> FRACTION;
            let picks = Picks::new(simd, (place >> FRACTION) as usize, offsets, across.footprint());
            write::<S>(picks.read(line, 0), pixels, first);
        }
    }
}

#[inline(always)]
fn color_row<S: Simd>(simd: S, job: &Job<'_>, row: &Row, [column, y]: [usize; 2], words: &mut [u32]) {
    let chunk = y / SIDE * (job.layout.world_size[0] as usize).div_ceil(SIDE) + column;
    let is_awake = job.awake.get(chunk) == Some(&true);
    for first in (0..SIDE).step_by(lanes::<S>()) {
        let mut color = match Group::of(simd, row, first, job.palette) {
            Some(group) => grained(simd, &group, job.palette.is_natural()),
            None if is_awake => [splat(simd, 0.0); 4],
            None => {
                store::<S>(<Words<S>>::splat(simd, job.finish.blank), words, first);
                continue;
            }
        };
        if is_awake {
            let is_border = (counting(simd) + first as u32).min(y as u32 % SIDE as u32).simd_eq(0);
            let share = is_border.select(splat(simd, 0.8), splat(simd, 0.25));
            color = each!(channel in 4 => (-color[channel] + AWAKE[channel]).mul_add(share, color[channel]));
        }
        store::<S>(job.finish.apply::<S>(color), words, first);
    }
}

/// Premultiplied. Brightness has four steps, which keeps a picture's palette small.
#[inline(always)]
fn grained<S: Simd>(simd: S, group: &Group<S>, shows_grain: bool) -> Rgba<S> {
    let is = |phase: u8| (group.keys & u32::from(phase)).simd_ne(0);
    let variation: Floats<S> = only(simd, is(key::POWDER), splat(simd, 0.06))
        + only(simd, is(key::SOLID), splat(simd, 0.035))
        + 0.023;
    let shade = float::<S>(group.grains >> 6).mul_add(2.0 / 3.0, -1.0) * f32::from(u8::from(shows_grain));
    let (brightness, color) = (shade.mul_add(variation, 1.0), unpack::<S>(group.colors));
    let [red, green, blue] = each!(channel in 3 => (color[channel] * brightness).min(1.0) * color[3]);
    [red, green, blue, color[3]]
}
