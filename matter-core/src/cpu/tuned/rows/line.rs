//! One row of a stripe, for the moves that are worked out one by one.

use std::ops::Range;

use fearless_simd::Simd;

use super::cells::BandCells;
use super::stripe::{Mask, Word};
use crate::base::bits::{within, words_of};
use crate::base::geometry::SIDE;
use crate::cell::chunk::STRIPE;
use crate::cell::motion;
use crate::cell::planes::plane;
use crate::rules::movement::{MAX_PUSH, Push, RIGHT, Side, beyond};
use crate::rules::passes::Purpose;
use crate::rules::tick::Tick;

pub(super) struct Line<'a, 'b> {
    pub words: &'a mut [Word],
    pub cells: &'a mut BandCells<'b>,
    pub y: i32,
}

impl Line<'_, '_> {
    /// A wrapped column -1 is the left wall.
    #[inline(always)]
    pub fn word(&self, column: usize, mask: Mask) -> u64 {
        self.words[column.wrapping_add(1)].0[mask as usize][self.y as usize % STRIPE]
    }

    #[inline(always)]
    fn mark_moved(&mut self, column: usize, lanes: u64) {
        self.words[column + 1].0[Mask::Moved as usize][self.y as usize % STRIPE] |= lanes;
    }

    #[inline(always)]
    pub fn id(&self, x: i32) -> u16 {
        self.cells.row(x as usize / SIDE, self.y).id(x as usize % SIDE)
    }

    /// Whether Pressure, and not Flow, moves `part` out at its `side`.
    #[inline(always)]
    pub fn is_left_to_pressure(&self, part: &Range<i32>, side: Side) -> bool {
        let ahead = beyond(part, side);
        let front = (ahead - side) as usize;
        motion::is_swept(self.cells.row(front / SIDE, self.y).0[plane::MOTION][front % SIDE])
            && !self.has(ahead, Mask::FreeGas)
    }

    /// Turns the gas in some cells, which have just been moved, into bubbles.
    #[cold]
    pub fn submerge(&mut self, cells: Range<i32>) {
        for x in cells.map(|x| x as usize) {
            let (chunk, y) = (self.cells.slots[x / SIDE].chunk_mut(self.cells.pool), self.y as usize % SIDE);
            chunk.set_cell(y, x % SIDE, chunk.cell(y, x % SIDE).submerged());
        }
    }

    #[inline(always)]
    pub fn keep_awake(&mut self, x: i32) {
        self.cells.slots[x as usize / SIDE].motion.mark(1 << (self.y & 63));
    }

    #[inline(always)]
    pub fn has(&self, x: i32, mask: Mask) -> bool {
        self.word((x >> 6) as usize, mask) >> (x & 63) & 1 != 0
    }

    /// The first cell outside `mask` from `x` towards `side`, `x` included. There must be one.
    #[inline(always)]
    pub fn past(&self, mut x: i32, side: Side, mask: Mask) -> i32 {
        loop {
            let (word, lane) = (!self.word((x >> 6) as usize, mask), x & 63);
            let ahead = if side == RIGHT { word >> lane } else { word << (63 - lane) };
            if ahead != 0 {
                return if side == RIGHT {
                    x + ahead.trailing_zeros() as i32
                } else {
                    x - ahead.leading_zeros() as i32
                };
            }
            x = if side == RIGHT { (x | 63) + 1 } else { (x & !63) - 1 };
        }
    }

    /// How many cells in `mask` follow one another from `x` towards `side`. It is exact up to 64.
    #[inline(always)]
    pub fn stretch(&self, x: i32, side: Side, mask: Mask) -> i32 {
        let (index, lane) = (((x >> 6) + 1) as usize, x & 63);
        let word = |index: usize| {
            u128::from(
                self.words.get(index).map_or(0, |word| word.0[mask as usize][self.y as usize % STRIPE]),
            )
        };
        if side == RIGHT {
            (((word(index + 1) << 64 | word(index)) >> lane) as u64).trailing_ones() as i32
        } else {
            (((word(index) << 64 | word(index.wrapping_sub(1))) << (63 - lane) >> 64) as u64).leading_ones()
                as i32
        }
    }

    /// The steps over open cells from a run's end, past which lies `x`, to the first with an open cell under it.
    #[inline(always)]
    pub fn steps_to_drop(&self, x: i32, side: Side) -> i32 {
        let level = self.stretch(x, side, Mask::Level);
        if level < 2 * MAX_PUSH && self.has(x + side * level, Mask::Open) { level + 1 } else { i32::MAX }
    }

    /// How many `cells` are in `mask`.
    #[inline(always)]
    pub fn count(&self, cells: &Range<i32>, mask: Mask) -> u32 {
        words_of(cells).map(|column| (self.word(column, mask) & within(cells, column)).count_ones()).sum()
    }

    /// The cell in `mask` that has `skip` others between it and `x`, to the right. There must be one.
    #[inline(always)]
    pub fn nth(&self, x: i32, mut skip: u32, mask: Mask) -> i32 {
        let mut column = x as usize / SIDE;
        let mut word = self.word(column, mask) & u64::MAX << (x & 63);
        while skip >= word.count_ones() {
            skip -= word.count_ones();
            column += 1;
            word = self.word(column, mask);
        }
        (0..skip).for_each(|_| word &= word - 1);
        (column * SIDE) as i32 + word.trailing_zeros() as i32
    }

    #[inline(always)]
    pub fn rotate<S: Simd>(&mut self, simd: S, push: &Push) {
        self.cells.rotate(simd, self.y, push);
        for column in words_of(&push.cells) {
            self.mark_moved(column, within(&push.cells, column));
        }
    }

    /// Swaps two cells that have not moved, by `chance`, and keeps the row awake if it might have.
    #[inline(always)]
    pub fn try_swap(&mut self, tick: &Tick, purpose: Purpose, chance: u8, [from, to]: [i32; 2]) {
        if chance == 0 {
            return;
        }
        self.keep_awake(from);
        if tick.stream(purpose).allows(chance, from, self.y) {
            self.cells.swap(self.y, from, to);
            for x in [from, to] {
                self.mark_moved(x as usize / SIDE, 1 << (x & 63));
            }
        }
    }
}
