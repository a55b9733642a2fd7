//! Finds the chosen cells that are joined to one, a row of a chunk at a time.

use std::ops::ControlFlow;

use super::sieve::Sieve;
use crate::base::bits::runs;
use crate::base::cell_set::CellSet;
use crate::base::geometry::{Place, SIDE};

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
