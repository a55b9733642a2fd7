//! Paints a stroke a row of a chunk at a time.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};
use fearless_simd_macros::simd;

use super::lanes::{any_of, having, lane_numbers, noise, prefetch, swept};
use crate::backend::paint::FULL_COVERAGE;
use crate::backend::stroke::{Ink, Stroke};
use crate::backend::throw::Launch;
use crate::baked::key;
use crate::base::bits::{Ones, within};
use crate::base::geometry::{SIDE, by_chunk, spanning};
use crate::base::vectors::is_zero;
use crate::cell::arena::Arena;
use crate::cell::chunk::{Chunk, Line};
use crate::cell::counter::Counter;
use crate::cell::motion;
use crate::cell::planes::plane;
use crate::cell::pool::Pool;
use crate::cell::slot::Slot;
use crate::cell::vectors::{Ids, counting, mix};

/// How far ahead of the row in hand the old cells are fetched.
const ROWS_AHEAD: usize = 4;

/// Every plane of a row, the optional ones too.
type Planes<S> = [u8x64<S>; plane::ALL];

/// Adds the cells that it replaces to `taken`, by ID, unless that is empty. Returns how many rows of chunks it has changed.
#[simd]
#[inline(never)]
pub(super) fn paint<S: Simd>(simd: S, arena: &mut Arena, stroke: &Stroke<'_>, taken: &mut [u64]) -> usize {
    let (mut spans, mut changed_rows) = ([const { 0..0 }; SIDE], 0);
    for rows in by_chunk(stroke.rows()) {
        let (band, mut reach) = (rows.start / SIDE, 0..0);
        for y in rows.clone() {
            let columns = stroke.columns(y);
            spans[y % SIDE] = columns.start as i32..columns.end as i32;
            reach = spanning(reach, columns);
        }
        for column in by_chunk(reach).map(|piece| piece.start / SIDE) {
            let (chunk, mut changed) = (band * arena.columns + column, 0);
            if stroke.erases() && arena.slots[chunk].cells.is_none() {
                continue;
            }
            let (Arena { slots, pool, counts, .. }, [mut lost, mut gained]) =
                (&mut *arena, <[Counter; 2]>::default());
            let mut lose = |counts: &mut [u64], id: u16, count: u32| {
                counts[usize::from(id)] -= u64::from(count);
                taken.get_mut(usize::from(id)).into_iter().for_each(|taken| *taken += u64::from(count));
            };
            let gain = |counts: &mut [u64], id: u16, count: u32| counts[usize::from(id)] += u64::from(count);
            for y in rows.clone() {
                if y + ROWS_AHEAD < rows.end {
                    prefetch(simd, &slots[chunk].chunk()[(y + ROWS_AHEAD) % SIDE]);
                }
                let lanes = within(&spans[y % SIDE], column);
                let Some([old, new]) =
                    paint_row(simd, &mut slots[chunk], pool, stroke, [column * SIDE, y], lanes)
                else {
                    continue;
                };
                let replaced = !old.equal(new).to_bitmask();
                lost.count(old, replaced, |id, count| lose(counts, id, count));
                gained.count(new, replaced, |id, count| gain(counts, id, count));
                changed |= 1 << (y % SIDE);
            }
            lost.finish(|id, count| lose(counts, id, count));
            gained.finish(|id, count| gain(counts, id, count));
            if changed != 0 {
                arena.wake(column, band).changed(changed);
                changed_rows += changed.count_ones() as usize;
            }
        }
    }
    changed_rows
}

/// Paints some `lanes` of the row from (`x`, `y`). If a cell has changed, it gives the IDs before and after.
#[inline(always)]
fn paint_row<S: Simd>(
    simd: S,
    slot: &mut Slot,
    pool: &Pool<Chunk>,
    stroke: &Stroke<'_>,
    [x, y]: [usize; 2],
    mut lanes: u64,
) -> Option<[Ids<S>; 2]> {
    let row = y % SIDE;
    lanes &= stroke.mask.map_or(u64::MAX, |mask| mask[row]);
    if lanes != 0 && stroke.paint.coverage < FULL_COVERAGE {
        lanes &= covered(simd, stroke, x, y);
    }
    if let Some(only) = stroke.only.filter(|_| lanes != 0) {
        lanes &= only.admitted_lanes(simd, &slot.chunk()[row]);
    }
    if lanes == 0 {
        return None;
    }
    let (old, (mut new, inked)) =
        (planes_of(simd, slot.chunk(), row), new_cells(simd, stroke, [x, y], lanes));
    // As in `Cell::painted_over`.
    let is_held = any_of(old[plane::KEY], key::LIQUID)
        | having(old[plane::MOTION], motion::RESTING)
            & (any_of(old[plane::KEY], key::GAS) | any_of(new[plane::KEY], key::AGES));
    new[plane::MOTION] = (having(new[plane::KEY], key::GAS) & is_held)
        .select(u8x64::splat(simd, motion::RESTING), new[plane::MOTION]);
    let goes_on = having(new[plane::KEY] & old[plane::KEY], key::LIQUID)
        & new[plane::MOTION].simd_eq(0)
        & (swept(old[plane::MOTION]) | having(old[plane::MOTION], motion::RESTING));
    new[plane::MOTION] = goes_on.select(old[plane::MOTION], new[plane::MOTION]);
    let (chosen, mut differences) = (mask8x64::from_bitmask(simd, lanes & inked), u8x64::splat(simd, 0));
    for (new, old) in new.iter_mut().zip(old) {
        *new = chosen.select(*new, old);
        differences |= *new ^ old;
    }
    if is_zero(differences) {
        return None;
    }
    let chunk = slot.chunk_mut(pool);
    for (plane, bytes) in new.into_iter().enumerate() {
        chunk.set_line(plane, row, &bytes.into());
    }
    let ids = [plane::ID_LOW, plane::ID_HIGH];
    Some([Ids { low: old[ids[0]], high: old[ids[1]] }, Ids { low: new[ids[0]], high: new[ids[1]] }])
}

#[inline(always)]
fn planes_of<S: Simd>(simd: S, chunk: &Chunk, row: usize) -> Planes<S> {
    let mut planes = [u8x64::splat(simd, 0); plane::ALL];
    for (plane, bytes) in planes.iter_mut().enumerate() {
        *bytes = u8x64::load_array_ref(simd, chunk.line(plane, row));
    }
    planes
}

/// The lanes from (`x`, `y`) that the stroke's coverage takes.
#[inline(always)]
fn covered<S: Simd>(simd: S, stroke: &Stroke<'_>, x: usize, y: usize) -> u64 {
    let mut lanes = 0;
    for first in (0..SIDE).step_by(16) {
        let words = mix(counting(simd, stroke.coverage.counter((x + first) as i32, y as i32)));
        lanes |= (words >> 1).simd_lt(stroke.paint.coverage).to_bitmask() << first;
    }
    lanes
}

/// [`Stroke::cell`] for at least some `lanes` from (`x`, `y`), and the lanes for which that is `Some`.
#[inline(always)]
fn new_cells<S: Simd>(simd: S, stroke: &Stroke<'_>, [x, y]: [usize; 2], lanes: u64) -> (Planes<S>, u64) {
    let mut planes = [u8x64::splat(simd, 0); plane::ALL];
    match stroke.ink {
        Ink::Fill(cell) => {
            for (bytes, byte) in planes.iter_mut().zip(cell.planes()) {
                *bytes = u8x64::splat(simd, byte);
            }
            if !cell.is_empty() && !motion::is_thrown(cell.motion) {
                planes[plane::GRAIN] = noise(simd, stroke.grain, x, y);
            }
            (planes, u64::MAX)
        }
        Ink::Pasted { cells, corner, erases } => {
            planes = planes_of(simd, cells, (y as i32 - corner[1]) as usize);
            if x as i32 != corner[0] {
                let from = (lane_numbers(simd) + (x as i32 - corner[0]) as u8) & (SIDE as u8 - 1);
                for bytes in &mut planes {
                    *bytes = bytes.swizzle_dyn(from);
                }
            }
            let is_occupied = any_of(planes[plane::KEY], u8::MAX);
            if let Some(temperature) = stroke.paint.temperature {
                planes[plane::TEMPERATURE] =
                    is_occupied.select(u8x64::splat(simd, temperature), planes[plane::TEMPERATURE]);
            }
            if let Some(Launch { motion, grain }) = stroke.launch {
                let is_loose = any_of(planes[plane::KEY], key::POWDER | key::LIQUID);
                planes[plane::MOTION] = is_loose.select(u8x64::splat(simd, motion), planes[plane::MOTION]);
                if let Some(grain) = grain {
                    planes[plane::GRAIN] = is_loose.select(u8x64::splat(simd, grain), planes[plane::GRAIN]);
                }
            }
            (planes, if erases { u64::MAX } else { is_occupied.to_bitmask() })
        }
        Ink::Image(..) => {
            let (mut lines, mut inked): ([Line; plane::ALL], _) = ([[0; SIDE]; plane::ALL], 0);
            for lane in Ones(lanes) {
                let Some(cell) = stroke.inked(x + lane, y) else { continue };
                lines.iter_mut().zip(cell.planes()).for_each(|(line, byte)| line[lane] = byte);
                inked |= 1 << lane;
            }
            for (bytes, line) in planes.iter_mut().zip(&lines) {
                *bytes = u8x64::load_array_ref(simd, line);
            }
            (planes, inked)
        }
    }
}
