//! The awake stretch of one row as the masks that the row passes ask about.

use std::ops::Range;

use fearless_simd::Simd;

use super::cells::LineCells;
use crate::backend::Tick;
use crate::rules::chance::Purpose;
use crate::rules::movement::{Push, RIGHT, Side};
use crate::tuned::bits::{from_above, from_below, within, words_of};
use crate::tuned::chunk::SIDE;
use crate::tuned::survey::Surveys;

/// 64 cells of the row, as they were before the row passes.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub open: u64,
    pub open_below: u64,
    pub free_gas: u64,
    pub carried: u64,
    pub settled: u64,
    pub pooled: u64,
    /// Resting liquid with a resting cell on it.
    pub loaded: u64,
    /// Resting liquid with its own substance on it.
    pub covered: u64,
    /// Resting liquid with its own substance under it.
    pub deep: u64,
    /// Resting liquid with its own resting substance to its left.
    pub joined: u64,
    /// Resting powder that is not afloat.
    pub grounded: u64,
    pub powder: u64,
    /// The cells that an earlier pass has moved in this tick.
    pub moved: u64,
}

/// Which passes could have work in the row.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospects {
    pub jam: bool,
    pub flow: bool,
    pub spread: bool,
    pub dry_slide: bool,
    pub wet_slide: bool,
    pub gas: bool,
}

pub(super) struct Line {
    /// One for each column of chunks, after one for the left wall and before one for the right.
    words: Vec<Word>,
    /// The columns of chunks that are loaded. The word on each side of them knows only what is open.
    pub span: Range<usize>,
    pub y: i32,
    pub prospects: Prospects,
}

impl Line {
    pub fn new(columns: usize) -> Self {
        Self { words: vec![Word::default(); columns + 2], span: 0..0, y: 0, prospects: Prospects::default() }
    }

    /// Loads `span` of row `y`, widened so that it cuts no run of liquid.
    #[inline(always)]
    pub fn load(&mut self, surveys: &Surveys, y: usize, mut span: Range<usize>) {
        let (below, own, above) = (surveys.line(y.wrapping_sub(1)), surveys.line(y), surveys.line(y + 1));
        let cuts_run =
            |column: usize| own.at(column).carried() & own.at(column.wrapping_sub(1)).carried() >> 63 != 0;
        while cuts_run(span.start) {
            span.start -= 1;
        }
        while cuts_run(span.end) {
            span.end += 1;
        }
        let mut any = Word::default();
        let (mut interfaces, mut falling_powder) = (0, 0);
        let mut pooled_before = 0;
        for (word, column) in self.words[span.start + 1..=span.end].iter_mut().zip(span.clone()) {
            let (masks, over) = (own.at(column), above.at(column));
            let pooled = masks.pooled();
            *word = Word {
                open: masks.open,
                open_below: below.at(column).open,
                free_gas: masks.free_gas,
                carried: masks.carried(),
                settled: masks.settled(),
                pooled,
                loaded: pooled & over.settled(),
                covered: pooled & over.same_below,
                deep: pooled & masks.same_below,
                joined: own.joined(column),
                grounded: masks.powder & masks.resting & !masks.afloat,
                powder: masks.powder,
                moved: 0,
            };
            interfaces |= pooled & from_below(pooled, pooled_before) & !word.joined;
            pooled_before = pooled;
            any.open |= word.open;
            any.free_gas |= word.free_gas;
            any.pooled |= word.pooled;
            any.deep |= word.deep;
            falling_powder |= word.powder & !word.settled;
            any.grounded |= word.grounded;
        }
        for column in [span.start.wrapping_sub(1), span.end] {
            let (open, free_gas, open_below) =
                (own.at(column).open, own.at(column).free_gas, below.at(column).open);
            self.words[column.wrapping_add(1)] = Word { open, open_below, free_gas, ..Word::default() };
            any.open |= open;
        }
        self.prospects = Prospects {
            jam: falling_powder != 0,
            flow: any.open != 0 && any.pooled != 0,
            spread: interfaces != 0,
            dry_slide: any.open != 0,
            wet_slide: any.grounded != 0 && any.deep != 0,
            gas: any.free_gas != 0,
        };
        (self.span, self.y) = (span, y as i32);
    }

    /// The word of a column of chunks, where a wrapped -1 is the left wall.
    #[inline(always)]
    pub fn word(&self, column: usize) -> &Word {
        &self.words[column.wrapping_add(1)]
    }

    #[inline(always)]
    pub fn word_mut(&mut self, column: usize) -> &mut Word {
        &mut self.words[column.wrapping_add(1)]
    }

    /// For each cell of a column of chunks, whether the cell on its `side` is in `mask`.
    #[inline(always)]
    pub fn beside(&self, column: usize, side: Side, mask: impl Fn(&Word) -> u64) -> u64 {
        if side == RIGHT {
            from_above(mask(self.word(column)), mask(self.word(column + 1)))
        } else {
            from_below(mask(self.word(column)), mask(self.word(column.wrapping_sub(1))))
        }
    }

    #[inline(always)]
    pub fn has(&self, x: i32, mask: impl Fn(&Word) -> u64) -> bool {
        mask(self.word((x >> 6) as usize)) >> (x & 63) & 1 != 0
    }

    /// The first cell in `mask` from `x` towards `side`, `x` included. There must be one.
    #[inline(always)]
    pub fn find(&self, mut x: i32, side: Side, mask: impl Fn(&Word) -> u64) -> i32 {
        loop {
            let (word, lane) = (mask(self.word((x >> 6) as usize)), x & 63);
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
    pub fn stretch(&self, x: i32, side: Side, mask: impl Fn(&Word) -> u64) -> i32 {
        let (index, lane) = (((x >> 6) + 1) as usize, x & 63);
        let word = |index: usize| u128::from(self.words.get(index).map_or(0, &mask));
        if side == RIGHT {
            (((word(index + 1) << 64 | word(index)) >> lane) as u64).trailing_ones() as i32
        } else {
            (((word(index) << 64 | word(index.wrapping_sub(1))) << (63 - lane) >> 64) as u64).leading_ones()
                as i32
        }
    }

    /// How many `cells` are in `mask`.
    #[inline(always)]
    pub fn count(&self, cells: &Range<i32>, mask: impl Fn(&Word) -> u64) -> u32 {
        words_of(cells).map(|column| (mask(self.word(column)) & within(cells, column)).count_ones()).sum()
    }

    /// The cell in `mask` that has `skip` others between it and `x`, to the right. There must be one.
    #[inline(always)]
    pub fn nth(&self, x: i32, mut skip: u32, mask: impl Fn(&Word) -> u64) -> i32 {
        let mut column = x as usize / SIDE;
        let mut word = mask(self.word(column)) & u64::MAX << (x & 63);
        while skip >= word.count_ones() {
            skip -= word.count_ones();
            column += 1;
            word = mask(self.word(column));
        }
        (0..skip).for_each(|_| word &= word - 1);
        (column * SIDE) as i32 + word.trailing_zeros() as i32
    }

    #[inline(always)]
    pub fn rotate<S: Simd>(&mut self, simd: S, cells: &mut LineCells<'_>, push: &Push) {
        cells.rotate(simd, push);
        for column in words_of(&push.cells) {
            self.word_mut(column).moved |= within(&push.cells, column);
        }
    }

    /// Swaps two cells that have not moved, by `chance`, and keeps the row awake if it might have.
    #[inline(always)]
    pub fn try_swap(
        &mut self,
        cells: &mut LineCells<'_>,
        tick: &Tick,
        purpose: Purpose,
        chance: u8,
        [from, to]: [i32; 2],
    ) {
        if chance == 0 {
            return;
        }
        cells.keep_awake(from);
        if tick.stream(purpose).allows(chance, from, self.y) {
            cells.swap(from, to);
            for x in [from, to] {
                self.word_mut((x >> 6) as usize).moved |= 1 << (x & 63);
            }
        }
    }
}
