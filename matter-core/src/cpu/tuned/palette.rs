//! The substances in a chunk, which tell cheaply that a pass has nothing to do there.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::lanes::shuffle;
use crate::baked::BakedDatabase;
use crate::base::bits::Ones;
use crate::cell::vectors::Ids;

const CAPACITY: usize = 16;

/// Every substance in a chunk, and perhaps some that have left it.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Palette {
    ids: [u16; CAPACITY],
    len: usize,
    /// The low and high byte of one of `ids` for each value of the lowest four bits, to check a row at once.
    by_nibble: [[u8; 16]; 2],
    /// The palette overflowed, so the chunk may hold anything.
    pub crowded: bool,
    /// The bits that any of their keys has.
    pub keys: u8,
}

impl Palette {
    pub const EMPTY: Self = bytemuck::zeroed();

    #[inline(always)]
    pub fn ids(&self) -> &[u16] {
        &self.ids[..self.len]
    }

    /// `ids` rise.
    pub fn may_hold(&self, ids: &[u16]) -> bool {
        self.crowded || self.ids().iter().any(|id| ids.binary_search(id).is_ok())
    }

    /// Adds the substances in the `occupied` lanes of a row.
    #[inline(always)]
    pub fn add_row<S: Simd>(&mut self, simd: S, row: Ids<S>, occupied: u64, database: &BakedDatabase) {
        let nibbles = row.low & 15;
        let known = Ids {
            low: shuffle(simd, &self.by_nibble[0], nibbles),
            high: shuffle(simd, &self.by_nibble[1], nibbles),
        };
        let mut unchecked = if self.crowded { 0 } else { occupied & !row.equal(known).to_bitmask() };
        while let Some(lane) = Ones(unchecked).next() {
            let id = row.at(lane);
            unchecked &= !row.are(id).to_bitmask();
            if !self.ids().contains(&id) {
                self.add(id, database);
            }
        }
    }

    #[cold]
    fn add(&mut self, id: u16, database: &BakedDatabase) {
        if self.len == CAPACITY {
            (self.crowded, self.keys) = (true, u8::MAX);
            return;
        }
        self.ids[self.len] = id;
        self.len += 1;
        let nibble = usize::from(id & 15);
        [self.by_nibble[0][nibble], self.by_nibble[1][nibble]] = id.to_le_bytes();
        self.keys |= database.record(id).key;
    }
}
