//! Moves the cells of one row, across the borders of chunks.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::Cell;
use crate::rules::movement::{MAX_PUSH, Push, RIGHT};
use crate::tuned::bits::{lowest, within, words_of};
use crate::tuned::chunk::{Chunk, Pool, Row, SIDE, plane};
use crate::tuned::lanes::load;
use crate::tuned::slot::Slot;

/// Up to this many cells, moving them one by one beats moving a whole row of vectors.
const FEW: u32 = 3;

pub(super) struct LineCells<'a> {
    pub slots: &'a mut [Slot],
    pub pool: &'a Pool<Chunk>,
    /// The row within the band.
    pub row: usize,
}

impl LineCells<'_> {
    #[inline(always)]
    pub fn row(&self, column: usize) -> &Row {
        &self.slots[column].chunk()[self.row % SIDE]
    }

    #[inline(always)]
    fn row_mut(&mut self, column: usize) -> &mut Row {
        let slot = &mut self.slots[column];
        slot.changed(1 << self.row);
        &mut slot.chunk_mut(self.pool)[self.row % SIDE]
    }

    #[inline(always)]
    pub fn id(&self, x: i32) -> u16 {
        self.row(x as usize / SIDE).id(x as usize % SIDE)
    }

    #[inline(always)]
    pub fn get(&self, x: i32) -> Cell {
        self.row(x as usize / SIDE).get(x as usize % SIDE)
    }

    #[inline(always)]
    pub fn set(&mut self, x: i32, cell: Cell) {
        self.row_mut(x as usize / SIDE).set(x as usize % SIDE, cell);
    }

    #[inline(always)]
    pub fn keep_awake(&mut self, x: i32) {
        self.slots[x as usize / SIDE].motion.mark(1 << self.row);
    }

    #[inline(always)]
    pub fn swap(&mut self, first: i32, second: i32) {
        let [(column, a), (other_column, b)] =
            [first, second].map(|x| (x as usize / SIDE, x as usize % SIDE));
        if column == other_column {
            self.row_mut(column).0.iter_mut().for_each(|plane| plane.swap(a, b));
        } else {
            let cells = [self.get(first), self.get(second)];
            self.set(first, cells[1]);
            self.set(second, cells[0]);
        }
    }

    /// Swaps each of `lanes` with the cell to its right. No two of them are neighbours.
    #[inline(always)]
    pub fn swap_with_next<S: Simd>(&mut self, simd: S, column: usize, mut lanes: u64) {
        if lanes.count_ones() > FEW {
            let inner = lanes & lowest(SIDE - 1);
            let (lefts, rights) =
                (mask8x64::from_bitmask(simd, inner), mask8x64::from_bitmask(simd, inner << 1));
            let row = self.row_mut(column);
            for plane in 0..plane::COUNT {
                let bytes = load(simd, row, plane);
                let kept = rights.select(bytes.shift_elements_right::<1>(0), bytes);
                lefts.select(bytes.shift_elements_left::<1>(0), kept).store_array(&mut row.0[plane]);
            }
            lanes &= !inner;
        }
        for lane in crate::tuned::bits::Ones(lanes) {
            let x = (column * SIDE + lane) as i32;
            self.swap(x, x + 1);
        }
    }

    /// Rotates the cells of a push.
    #[inline(always)]
    pub fn rotate<S: Simd>(&mut self, simd: S, &Push { ref cells, side, distance }: &Push) {
        let (front, back, targets) = if side == RIGHT {
            (cells.end - distance, cells.start, cells.start + distance..cells.end)
        } else {
            (cells.start, cells.end - distance, cells.start..cells.end - distance)
        };
        let mut displaced = [Cell::EMPTY; MAX_PUSH as usize];
        for (cell, x) in displaced.iter_mut().zip(front..front + distance) {
            *cell = self.get(x);
        }
        // From the front backwards, so that each cell is read before it is overwritten.
        let columns = words_of(&targets);
        for step in 0..columns.len() {
            let column = if side == RIGHT { columns.end - 1 - step } else { columns.start + step };
            self.shift(simd, column, &targets, side * distance);
        }
        for (cell, x) in displaced.into_iter().zip(back..back + distance) {
            self.set(x, cell);
        }
    }

    /// Fills the `targets` that lie in one chunk from the cells `offset` to their left.
    #[inline(always)]
    fn shift<S: Simd>(&mut self, simd: S, column: usize, targets: &Range<i32>, offset: i32) {
        const MARGIN: usize = MAX_PUSH as usize;
        let mut lanes = within(targets, column);
        let inner = lanes & if offset > 0 { u64::MAX << offset } else { u64::MAX >> -offset };
        if inner.count_ones() > FEW {
            let (row, mask) = (self.row_mut(column), mask8x64::from_bitmask(simd, inner));
            let mut padded = [0; size_of::<Row>() + 2 * MARGIN];
            padded[MARGIN..][..size_of::<Row>()].copy_from_slice(row.0.as_flattened());
            let sources = &padded[(MARGIN as i32 - offset) as usize..][..size_of::<Row>()];
            for plane in 0..plane::COUNT {
                let shifted = u8x64::from_slice(simd, &sources[plane * SIDE..][..SIDE]);
                mask.select(shifted, load(simd, row, plane)).store_array(&mut row.0[plane]);
            }
            lanes &= !inner;
        }
        while lanes != 0 {
            let lane = if offset > 0 { lanes.ilog2() } else { lanes.trailing_zeros() };
            lanes ^= 1 << lane;
            let x = (column * SIDE) as i32 + lane as i32;
            self.set(x, self.get(x - offset));
        }
    }
}
