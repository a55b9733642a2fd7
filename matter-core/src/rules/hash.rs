//! The terms of the state hash. They add up in any order, so by chunk or by GPU reduction.

use super::chance::mix;
use crate::Cell;
use crate::baked::key;

/// Two 32-bit sums side by side, since WGSL has no 64-bit integers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HashSum(pub [u32; 2]);

impl HashSum {
    /// One for each of the two sums.
    pub const SALTS: [u32; 2] = [0x243f_6a88, 0xb7e1_5162];

    fn term(place: u32, first: u32, second: u32) -> Self {
        Self(Self::SALTS.map(|salt| mix(mix(mix(place.wrapping_add(salt)) ^ first).wrapping_add(second))))
    }

    /// An empty cell adds nothing, and what is cached from the record stays out.
    #[inline(always)]
    pub fn of_cell(cell: Cell, x: usize, y: usize) -> Self {
        if cell.is_empty() {
            return Self::default();
        }
        let first = u32::from(cell.id) | u32::from(cell.temperature) << 16 | u32::from(cell.motion) << 24;
        let second =
            u32::from(cell.life) | u32::from(cell.grain) << 8 | u32::from(cell.key & key::BURNING) << 16;
        Self::term((y << 14 | x) as u32, first, second)
    }

    /// The conduction timer of a tile, with `remaining` ticks to run.
    pub fn of_timer(tile: usize, remaining: u64) -> Self {
        if remaining == 0 {
            return Self::default();
        }
        Self::term(1 << 31 | tile as u32, remaining as u32, 0)
    }

    pub fn value(self) -> u64 {
        u64::from(self.0[0]) << 32 | u64::from(self.0[1])
    }
}

impl std::iter::Sum for HashSum {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), |sum, term| {
            Self([sum.0[0].wrapping_add(term.0[0]), sum.0[1].wrapping_add(term.0[1])])
        })
    }
}
