//! A stripe without its empty cells, cached bytes and planes of zeros. Copying is most of what a snapshot costs.
//!
//! It is one byte that says which planes follow, a word for each row that says which lanes are kept,
//! and then, row by row, the bytes of those lanes in each plane. An empty stripe has no bytes at all.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::baked::key;
use crate::base::geometry::SIDE;
use crate::cell::row::{Row, STRIPE, plane};

const PLANES: [usize; 7] =
    [plane::ID_LOW, plane::TEMPERATURE, plane::MOTION, plane::GRAIN, plane::ID_HIGH, plane::LIFE, plane::KEY];
/// The first planes are seldom all zeros, so they are kept without looking.
const USUAL: usize = 4;
const QUARTER: usize = SIDE / 4;
const HEAD: usize = 1 + STRIPE * size_of::<u64>();

/// The most that [`pack`] writes. Each vector is stored whole, and the next overwrites its tail.
pub(crate) const ROOM: usize = HEAD + STRIPE * PLANES.len() * SIDE;

#[inline(always)]
fn state<S: Simd>(simd: S, row: &Row, plane: usize) -> u8x64<S> {
    u8x64::load_array_ref(simd, &row.0[plane]) & if plane == plane::KEY { key::BURNING } else { u8::MAX }
}

/// Returns how many bytes of `out` it has filled.
#[inline(always)]
pub(crate) fn pack<S: Simd>(simd: S, rows: &[Row; STRIPE], out: &mut [u8; ROOM]) -> usize {
    let mut present = (1 << USUAL) - 1;
    for (bit, plane) in PLANES.into_iter().enumerate().skip(USUAL) {
        let mut any = u8x64::splat(simd, 0);
        for row in rows {
            any |= state(simd, row, plane);
        }
        present |= u8::from(any.simd_eq(0).any_false()) << bit;
    }
    out[0] = present;
    let mut end = HEAD;
    for (index, row) in rows.iter().enumerate() {
        let occupied = !(state(simd, row, plane::ID_LOW) | state(simd, row, plane::ID_HIGH)).simd_eq(0);
        let lanes = occupied.to_bitmask();
        // Narrower vectors cannot close up single bytes quickly, so they keep or drop whole quarters.
        let quarters = [0, 1, 2, 3].map(|quarter| (lanes >> (QUARTER * quarter)) as u16 != 0);
        let is_wide = S::u8s::LEN == SIDE;
        let kept = if is_wide {
            lanes
        } else {
            quarters.iter().rfold(0, |kept, &any| (kept << QUARTER) | (u64::from(any) * 0xffff))
        };
        out[1 + index * 8..][..8].copy_from_slice(&kept.to_le_bytes());
        if lanes == 0 {
            continue;
        }
        for (bit, plane) in PLANES.into_iter().enumerate() {
            if bit >= USUAL && present >> bit & 1 == 0 {
                continue;
            }
            let (bytes, out) = (state(simd, row, plane), &mut out[end..][..SIDE]);
            if is_wide {
                bytes.compress(occupied).store_slice(out);
            } else {
                let mut filled = 0;
                for (quarter, any) in <[u8; SIDE]>::from(bytes).as_chunks::<QUARTER>().0.iter().zip(quarters)
                {
                    out[filled..][..QUARTER].copy_from_slice(quarter);
                    filled += usize::from(any) * QUARTER;
                }
            }
            end += kept.count_ones() as usize;
        }
    }
    if end == HEAD { 0 } else { end }
}

/// The rows of a packed stripe, without their cached bytes.
#[inline(always)]
pub(crate) fn unpack<S: Simd>(simd: S, packed: &[u8], rows: &mut [Row; STRIPE]) {
    *rows = bytemuck::zeroed();
    let Some((head @ [present, ..], mut rest)) = packed.split_first_chunk::<HEAD>() else { return };
    for (row, lanes) in rows.iter_mut().zip(head[1..].as_chunks().0) {
        let lanes = u64::from_le_bytes(*lanes);
        for (bit, plane) in PLANES.into_iter().enumerate() {
            if present >> bit & 1 != 0 {
                let bytes = rest.first_chunk().copied().unwrap_or_else(|| {
                    let mut padded = [0; SIDE];
                    padded[..rest.len()].copy_from_slice(rest);
                    padded
                });
                u8x64::load_array(simd, bytes)
                    .expand(mask8x64::from_bitmask(simd, lanes))
                    .store_array(&mut row.0[plane]);
                rest = &rest[lanes.count_ones() as usize..];
            }
        }
    }
}
