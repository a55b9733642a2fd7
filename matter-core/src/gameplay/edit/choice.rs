//! Finds the cells of an edit on the host, for an edit that a backend cannot paint from its filter alone.

use std::collections::BinaryHeap;

use fearless_simd::{Level, dispatch};

use super::EditRecord;
use crate::baked::BakedDatabase;
use crate::base::bits::{Ones, lowest};
use crate::base::cell_set::CellSet;
use crate::base::chance::Stream;
use crate::base::geometry::{Place, SIDE, Shape, Size, by_chunk, clip};
use crate::cell::chunk::Chunk;
use crate::cell::selection::Selection;
use crate::query::sieve::Sieve;

impl EditRecord {
    /// The column of chunks, row and lanes of each piece of its shape.
    pub fn pieces(&self, Size([width, height]): Size) -> impl Iterator<Item = (usize, usize, u64)> {
        clip(self.shape.rows(), height as usize).flat_map(move |y| {
            let pieces = by_chunk(self.shape.columns(y as i64, width as usize));
            pieces.map(move |piece| (piece.start / SIDE, y, lowest(piece.len()) << (piece.start % SIDE)))
        })
    }

    /// Those of some `lanes` of the world's row `y`, in one chunk, that the edit would change, whatever its coverage and limit.
    pub fn changeable(
        &self,
        chunk: &Chunk,
        y: usize,
        lanes: u64,
        only: &Selection,
        database: &BakedDatabase,
    ) -> u64 {
        let lanes = dispatch!(Level::new(), simd => only.admitted_lanes(simd, &chunk[y % SIDE])) & lanes;
        if self.extras.treatment.is_none() {
            return lanes;
        }
        let stays = |cell| self.treated(cell, database) == Some(cell);
        let unchanged = Ones(lanes).filter(|&lane| stays(chunk.cell(y % SIDE, lane)));
        unchanged.fold(lanes, |lanes, lane| lanes & !(1 << lane))
    }

    /// Exactly the cells that the edit changes. `streams` are those of coverage and grain.
    ///
    /// Under a limit each cell has a rank that follows from its place alone, so the order of visiting decides nothing.
    pub fn chosen(
        &self,
        sieve: &Sieve<'_>,
        database: &BakedDatabase,
        [coverage, grain]: [Stream; 2],
    ) -> CellSet {
        let (flooded, middle) = (self.flood_from.map(|start| self.flooded(sieve, start)), self.middle());
        let (mut chosen, mut nearest) = (CellSet::new(sieve.size), BinaryHeap::new());
        for (column, y, lanes) in self.pieces(sieve.size) {
            let lanes = lanes & flooded.as_ref().map_or(u64::MAX, |flooded| flooded.word(column, y));
            let chunk = sieve.view.chunk(y / SIDE * sieve.size.columns() + column);
            let place = |lane: usize| [(column * SIDE + lane) as i32, y as i32];
            let covered = Ones(self.changeable(chunk, y, lanes, &sieve.selection, database))
                .filter(|&lane| coverage.word(place(lane)[0], y as i32) >> 1 < self.coverage);
            let Some(limit) = self.extras.max_cells else {
                let lanes = covered.fold(0, |lanes, lane| lanes | 1 << lane);
                if lanes != 0 {
                    chosen.add(column, y, lanes);
                }
                continue;
            };
            for place @ [x, y] in covered.map(place) {
                let offset = [0, 1].map(|axis| 2 * i64::from(place[axis]) - middle[axis]);
                let rank = (offset[0].pow(2) + offset[1].pow(2), grain.word(x, y), place);
                if nearest.len() < limit as usize {
                    nearest.push(rank);
                } else if let Some(mut farthest) = nearest.peek_mut().filter(|farthest| rank < **farthest) {
                    *farthest = rank;
                }
            }
        }
        nearest.into_iter().for_each(|(_, _, place)| chosen.insert(place));
        chosen
    }

    /// The point from which a limit counts, in half cells.
    fn middle(&self) -> [i64; 2] {
        let doubled = |place: Place| place.map(|at| 2 * i64::from(at));
        let middle = match (self.flood_from, self.shape) {
            (Some(start), _)
            | (None, Shape::Circle { center: start, .. } | Shape::Line { from: start, .. }) => doubled(start),
            (None, Shape::Rect(rect)) => {
                [rect.columns(), rect.rows()].map(|cells| cells.start + cells.end - 1)
            }
        };
        // So that squared distances fit.
        middle.map(|at| at.clamp(-(1 << 30), 1 << 30))
    }
}
