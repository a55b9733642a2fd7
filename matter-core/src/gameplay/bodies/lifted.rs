//! The cells that a body has lifted out of the world.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::form::Body;
use crate::baked::BakedDatabase;
use crate::base::envelope::digest;
use crate::base::geometry::{Place, Rect};
use crate::base::id_map::{digest_words, word_of};
use crate::cell::Cell;
use crate::cell::planes::CellState;

/// A lifted cell's steps from the body's origin, and its state.
pub(crate) type Cargo = ([i16; 2], CellState);

/// A change to the cells makes a new one, so what follows from them is worked out once.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Lifted {
    /// First, so that two that differ are told apart at once.
    pub digest: u64,
    /// A rectangle round the body's origin that holds the cells.
    pub extent: Rect,
    /// Each substance's ID, with how many of the cells hold it.
    pub counts: Vec<(u16, u64)>,
    /// For each of those: the sums of its cells' x, of their y, and of their squared distances from the origin.
    moments: Vec<[i64; 3]>,
    /// A digest of the cells' places.
    pub shape: u64,
    /// The lowest and the highest temperature, and how many cells burn.
    pub temperatures: [u8; 2],
    pub burning: u32,
    pub cells: Vec<Cargo>,
}

/// How heavy a body is. Each cell weighs its density in g/m³.
#[derive(Clone, Copy)]
pub(crate) struct Weight {
    pub mass: i64,
    /// The sums of each cell's mass times its x, its y, and its squared distance from the origin.
    pub moments: [i128; 3],
}

impl Weight {
    /// The moment of inertia about the centre of mass.
    pub fn inertia(self) -> i128 {
        let ([x, y, squares], mass) = (self.moments, i128::from(self.mass.max(1)));
        squares - (x * x + y * y) / mass + mass / 6
    }
}

impl Lifted {
    pub fn new(cells: Vec<Cargo>) -> Arc<Self> {
        let mut sums: BTreeMap<u16, (u64, [i64; 3])> = BTreeMap::new();
        let (mut temperatures, mut burning) = ([u8::MAX, 0], 0);
        for run in cells.chunk_by(|first, next| Cell::from_state(first.1).id == Cell::from_state(next.1).id) {
            let (count, moments) = sums.entry(Cell::from_state(run[0].1).id).or_default();
            *count += run.len() as u64;
            for &(offset, state) in run {
                let ([x, y], cell) = (offset.map(i64::from), Cell::from_state(state));
                *moments = [moments[0] + x, moments[1] + y, moments[2] + x * x + y * y];
                temperatures = [temperatures[0].min(cell.temperature), temperatures[1].max(cell.temperature)];
                burning += u32::from(cell.is_burning());
            }
        }
        let places = cells.iter().map(|(offset, _)| offset.map(i32::from));
        Arc::new(Self {
            digest: digest(&cells),
            extent: Rect::around(places.clone()),
            counts: sums.iter().map(|(&id, &(count, _))| (id, count)).collect(),
            moments: sums.values().map(|&(_, moments)| moments).collect(),
            shape: digest_words(places.map(word_of)),
            temperatures,
            burning,
            cells,
        })
    }

    pub fn weight(&self, database: &BakedDatabase) -> Weight {
        let mut weight = Weight { mass: 0, moments: [0; 3] };
        for (&(id, count), moments) in self.counts.iter().zip(&self.moments) {
            let density = database.record(id).density;
            weight.mass += count as i64 * i64::from(density);
            weight.moments =
                [0, 1, 2].map(|sum| weight.moments[sum] + i128::from(moments[sum]) * i128::from(density));
        }
        weight
    }
}

/// The cell nearest to the centre of area of some places, from which none is farther than [`Body::REACH`].
pub(crate) fn middle_of(places: impl ExactSizeIterator<Item = Place> + Clone) -> Place {
    let (count, bounds, reach) =
        (places.len().max(1) as i64, Rect::around(places.clone()), Body::REACH as i64);
    [(0, bounds.columns()), (1, bounds.rows())].map(|(axis, cells)| {
        let sum: i64 = places.clone().map(|place| i64::from(place[axis])).sum();
        (sum + count / 2).div_euclid(count).max(cells.end - 1 - reach).min(cells.start + reach) as i32
    })
}
