//! [`HashSum::of_cells`] for a stripe, with the words of a plane in one vector.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::lanes::{counting, mix};
use crate::baked::key;
use crate::base::chance::MIXERS;
use crate::cell::row::{Row, plane};
use crate::cell::vectors::load;
use crate::frozen::hash::HashSum;

/// The first cell of the rows is at (`left`, `bottom`).
#[inline(always)]
pub(super) fn hash_rows<S: Simd>(simd: S, rows: &[Row], [left, bottom]: [usize; 2]) -> HashSum {
    let zero = u32x16::splat(simd, 0);
    let mut sums = [zero; 2];
    for (row, y) in rows.iter().zip(bottom..) {
        let keys = load(simd, row, plane::KEY);
        if keys.simd_eq(0).all_true() {
            continue;
        }
        // The bytes of `Cell::state`.
        let words: [u32x16<S>; 7] = [
            load(simd, row, plane::ID_LOW).bitcast(),
            load(simd, row, plane::ID_HIGH).bitcast(),
            load(simd, row, plane::TEMPERATURE).bitcast(),
            load(simd, row, plane::MOTION).bitcast(),
            load(simd, row, plane::LIFE).bitcast(),
            load(simd, row, plane::GRAIN).bitcast(),
            (keys & key::BURNING).bitcast(),
        ];
        let mut chains = [counting(simd, (y << 12 | left >> 2) as u32 + 1) * HashSum::SPREAD; 2];
        for (index, &word) in words.iter().enumerate() {
            let product = (chains[index % 2] ^ word) * MIXERS[index % 2];
            chains[index % 2] = product ^ product >> 15;
        }
        let empty = (words[0] | words[1]).simd_eq(0);
        sums[0] += empty.select(zero, mix(chains[0] + chains[1]));
        sums[1] += empty.select(zero, mix(chains[0] ^ chains[1]));
    }
    HashSum([sums[0].reduce_sum(), sums[1].reduce_sum()])
}
