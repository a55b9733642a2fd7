//! The cells that are drawn over the grid: particles, and those of lifted bodies.

use matter_core::drawing::{self, SIDE};
use matter_core::{Cell, Rect, Simulation};

/// By chunk, and with one cell for each place.
#[derive(Default, PartialEq)]
pub struct Aloft(Vec<([usize; 2], Cell)>);

fn chunk_of([x, y]: [usize; 2]) -> [usize; 2] {
    [y / SIDE, x / SIDE]
}

impl Aloft {
    pub fn of(world: &Simulation) -> Self {
        let mut cells: Vec<_> =
            drawing::aloft(world).map(|(place, cell)| (place.map(|at| at as usize), cell)).collect();
        cells.sort_by_key(|&(place, _)| (chunk_of(place), place));
        cells.dedup_by_key(|&mut (place, _)| place);
        Self(cells)
    }

    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub fn cells(&self) -> &[([usize; 2], Cell)] {
        &self.0
    }

    /// The band and column of each chunk that has some, with those.
    pub fn by_chunk(&self) -> impl Iterator<Item = ([usize; 2], &[([usize; 2], Cell)])> {
        self.0.chunk_by(|a, b| chunk_of(a.0) == chunk_of(b.0)).map(|cells| (chunk_of(cells[0].0), cells))
    }

    /// The chunks whose picture may differ under `other`. They may reach past the world's edge.
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rect> {
        let chunks = (self != other).then(|| self.by_chunk().chain(other.by_chunk())).into_iter().flatten();
        chunks.map(|([band, column], _)| {
            Rect::new((column * SIDE) as i32, (band * SIDE) as i32, SIDE as u32, SIDE as u32)
        })
    }
}
