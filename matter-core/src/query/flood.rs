//! Finds the chosen cells that are joined to one, a row of a chunk at a time.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::sieve::{Mask, Sieve};
use crate::geometry::{Place, Size};
use crate::row::SIDE;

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

/// `allowed` and `visit` take a column of chunks and a row. It says too whether `visit` let it finish.
pub(crate) fn flood(
    sieve: &Sieve<'_>,
    [x, y]: Place,
    by_corners: bool,
    allowed: impl Fn(usize, usize) -> u64,
    mut visit: impl FnMut(usize, usize, u64) -> ControlFlow<()>,
) -> (CellSet, bool) {
    let mut flooded = CellSet::new(sieve.size);
    // A place before the world wraps round to one far beyond it.
    let mut seeds = vec![(x as usize / SIDE, y as usize, 1_u64 << (x as usize % SIDE))];
    while let Some((column, y, lanes)) = seeds.pop() {
        let Some(mask) = (lanes != 0).then(|| sieve.mask(column, y / SIDE)).flatten() else { continue };
        let open = mask[y % SIDE] & allowed(column, y) & !flooded.word(column, y);
        let reached = runs(lanes, open);
        if reached == 0 {
            continue;
        }
        flooded.add(column, y, reached);
        if visit(column, y, reached).is_break() {
            return (flooded, false);
        }
        let beside = [(column.wrapping_sub(1), reached << (SIDE - 1)), (column + 1, reached >> (SIDE - 1))];
        seeds.extend(beside.map(|(column, lanes)| (column, y, lanes)));
        for y in [y + 1, y.wrapping_sub(1)] {
            seeds.push((column, y, if by_corners { reached | reached << 1 | reached >> 1 } else { reached }));
            seeds.extend(beside.into_iter().filter(|_| by_corners).map(|(column, lanes)| (column, y, lanes)));
        }
    }
    (flooded, true)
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
