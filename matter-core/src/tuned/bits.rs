//! Rows of flags as 64-bit words, with lane 0 in the lowest bit.

use std::ops::Range;

/// The indices of the set bits, lowest first.
pub(super) struct Ones(pub u64);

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
pub(super) fn lowest(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The part of `range` that falls in word `index` of a long row.
#[inline(always)]
pub(super) fn within(range: &Range<i32>, index: usize) -> u64 {
    let below = |x: i32| lowest((x - index as i32 * 64).max(0) as usize);
    below(range.end) & !below(range.start)
}

/// The words that a range touches. It must not be empty or negative.
#[inline(always)]
pub(super) fn words_of(range: &Range<i32>) -> Range<usize> {
    range.start as usize / 64..(range.end as usize).div_ceil(64)
}

/// Each bit replaced by the one below it, where `previous` is the word before.
#[inline(always)]
pub(super) fn from_below(word: u64, previous: u64) -> u64 {
    word << 1 | previous >> 63
}

/// Each bit replaced by the one above it, where `next` is the word after.
#[inline(always)]
pub(super) fn from_above(word: u64, next: u64) -> u64 {
    word >> 1 | next << 63
}

/// `word` with the bits next to its set bits set too.
#[inline(always)]
pub(super) fn widened(previous: u64, word: u64, next: u64) -> u64 {
    word | from_below(word, previous) | from_above(word, next)
}

/// Every second bit, starting from bit `parity`.
#[inline(always)]
pub(super) fn alternate(parity: i32) -> u64 {
    0x5555_5555_5555_5555 << parity
}
