//! The sum of [`HashSum::of_cell`] over a chunk, with every fourth cell of a row in one vector.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::chunk::{Chunk, Row, plane};
use super::lanes::{counting, load, mix};
use crate::baked::key;
use crate::rules::hash::HashSum;

#[inline(always)]
pub(super) fn hash_chunk<S: Simd>(simd: S, chunk: &Chunk, left: usize, bottom: usize) -> HashSum {
    let zero = u32x16::splat(simd, 0);
    let mut sums = [zero; 2];
    for (row, y) in chunk.iter().zip(bottom..) {
        if load(simd, row, plane::KEY).simd_eq(0).all_true() {
            continue;
        }
        for offset in 0..4 {
            let id = bytes(simd, row, plane::ID_LOW, offset) | bytes(simd, row, plane::ID_HIGH, offset) << 8;
            let first = id
                | bytes(simd, row, plane::TEMPERATURE, offset) << 16
                | bytes(simd, row, plane::MOTION, offset) << 24;
            let second = bytes(simd, row, plane::LIFE, offset)
                | bytes(simd, row, plane::GRAIN, offset) << 8
                | (bytes(simd, row, plane::KEY, offset) & u32::from(key::BURNING)) << 16;
            let places = (counting(simd, 0) << 2) + ((y << 14 | left) as u32 + offset);
            for (sum, salt) in sums.iter_mut().zip(HashSum::SALTS) {
                *sum += id.simd_eq(0).select(zero, mix(mix(mix(places + salt) ^ first) + second));
            }
        }
    }
    HashSum([sums[0].reduce_sum(), sums[1].reduce_sum()])
}

/// Every fourth byte of a plane, from `offset`.
#[inline(always)]
fn bytes<S: Simd>(simd: S, row: &Row, plane: usize, offset: u32) -> u32x16<S> {
    load(simd, row, plane).bitcast::<u32x16<S>>() >> (8 * offset) & 0xff
}
