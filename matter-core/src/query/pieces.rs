//! Loose pieces: cells that were stamped as one body, and do not join the solids that they touch.

use super::sieve::Sieve;
use crate::base::cell_set::CellSet;
use crate::base::geometry::Place;
use crate::base::ids::BodyId;

/// A piece's number, and the place and the substance of each cell as it was stamped.
pub(crate) type LaidCells = (BodyId, Vec<(Place, u16)>);

pub(crate) struct Piece {
    pub id: BodyId,
    /// Those of its places that still hold their substance.
    cells: CellSet,
    is_mostly_gone: bool,
}

/// The pieces in one part of a world. No two share a cell.
pub(crate) struct Pieces {
    pieces: Vec<Piece>,
    all: CellSet,
}

impl Pieces {
    pub fn of(sieve: &Sieve<'_>, laid: Vec<LaidCells>) -> Self {
        let mut all = CellSet::new(sieve.size);
        let piece = |(id, laid): LaidCells| {
            let (mut cells, mut left) = (CellSet::new(sieve.size), 0);
            for &(place @ [x, y], substance) in laid.iter().filter(|&&(place, _)| sieve.size.contains(place))
            {
                if sieve.cell(x as usize, y as usize).id == substance && !all.contains(place) {
                    cells.insert(place);
                    left += 1;
                }
            }
            all.add_all(&cells);
            Piece { id, cells, is_mostly_gone: 8 * left < laid.len() }
        };
        Self { pieces: laid.into_iter().map(piece).collect(), all }
    }

    pub fn at(&self, place: Place) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.cells.contains(place))
    }

    /// The lanes of a row that can join `piece`, or the cells that are in none.
    pub fn joining(&self, piece: Option<&Piece>, column: usize, y: usize) -> u64 {
        piece.map_or_else(|| !self.all.word(column, y), |piece| piece.cells.word(column, y))
    }

    pub fn mostly_gone(&self) -> impl Iterator<Item = BodyId> {
        self.pieces.iter().filter(|piece| piece.is_mostly_gone).map(|piece| piece.id)
    }
}
