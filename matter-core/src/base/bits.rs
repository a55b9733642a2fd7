//! Rows of flags as 64-bit words, with lane 0 in the lowest bit.

use std::ops::Range;

/// The indices of the set bits, lowest first.
pub(crate) struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let index = self.0.trailing_zeros() as usize & 63;
        self.0 &= self.0 - 1;
        Some(index)
    }
}

/// The lowest `count` bits, or all of them.
#[inline(always)]
pub(crate) fn lowest(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The part of `range` that falls in word `index` of a long row.
#[inline(always)]
pub(crate) fn within(range: &Range<i32>, index: usize) -> u64 {
    let below = |x: i32| lowest((x - index as i32 * 64).max(0) as usize);
    below(range.end) & !below(range.start)
}

/// The words that a range touches. It must not be negative, and an empty one may give one word.
#[inline(always)]
pub(crate) fn words_of(range: &Range<i32>) -> Range<usize> {
    range.start as usize / 64..(range.end as usize).div_ceil(64)
}

/// The runs of `open` that have one of the `seeds`.
pub(crate) fn runs(seeds: u64, open: u64) -> u64 {
    let seeds = seeds & open;
    upwards(seeds, open) | upwards(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}

/// The seeds, and the rest of each run of `open` above one. An addition carries along the run.
fn upwards(seeds: u64, open: u64) -> u64 {
    seeds | open & (open ^ open.wrapping_add(seeds))
}
