//! A sparse set of cells.

use std::collections::BTreeMap;

use super::geometry::{Place, SIDE, Size};

/// A word for each row of a chunk.
pub(crate) type Mask = [u64; SIDE];

/// A set of cells anywhere in a world, which takes memory only for the chunks that have one.
pub(crate) struct CellSet {
    pub by_chunk: BTreeMap<usize, Mask>,
    columns: usize,
}

impl CellSet {
    pub fn new(size: Size) -> Self {
        Self { by_chunk: BTreeMap::new(), columns: size.columns() }
    }

    pub fn word(&self, column: usize, y: usize) -> u64 {
        self.by_chunk.get(&(y / SIDE * self.columns + column)).map_or(0, |mask| mask[y % SIDE])
    }

    pub fn contains(&self, [x, y]: Place) -> bool {
        self.word(x as usize / SIDE, y as usize) >> (x as usize % SIDE) & 1 != 0
    }

    pub fn add(&mut self, column: usize, y: usize, lanes: u64) {
        self.by_chunk.entry(y / SIDE * self.columns + column).or_insert([0; SIDE])[y % SIDE] |= lanes;
    }

    pub fn insert(&mut self, [x, y]: Place) {
        self.add(x as usize / SIDE, y as usize, 1 << (x as usize % SIDE));
    }

    pub fn add_all(&mut self, other: &Self) {
        for (&chunk, mask) in &other.by_chunk {
            self.by_chunk
                .entry(chunk)
                .or_insert([0; SIDE])
                .iter_mut()
                .zip(mask)
                .for_each(|(own, row)| *own |= row);
        }
    }
}
