//! A choice of cells by their substances and states.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::chunk::Row;
use super::planes::plane;
use super::vectors::{Ids, load};
use super::{Cell, motion};
use crate::baked::index::IdBits;
use crate::baked::{BakedDatabase, key};
use crate::base::geometry::SIDE;

/// A filter as it is under one database.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// A bit for each ID.
    pub ids: Arc<[u32]>,
    /// Whether a cell also has to be solid, or a resting powder or liquid.
    pub at_rest: bool,
    /// The least and the greatest temperature of a cell, if that matters.
    pub temperatures: Option<[u8; 2]>,
    /// Whether a cell has to be on fire or must not be, if that matters.
    pub burning: Option<bool>,
    /// The key bits of the phases of which it takes every substance, and of those of which it takes some.
    whole_phases: u8,
    mixed_phases: u8,
}

impl Selection {
    pub(crate) fn new(ids: IdBits, at_rest: bool, database: &BakedDatabase) -> Self {
        let (mut taken, mut left_out) = (0, 0);
        for (bit, members) in &database.index.phases {
            let words = members.iter().zip(&ids);
            let (any_in, any_out) = words.fold((0, 0), |(any_in, any_out), (members, ids)| {
                (any_in | members & ids, any_out | members & !ids)
            });
            taken |= bit * u8::from(any_in != 0);
            left_out |= bit * u8::from(any_out != 0);
        }
        let (whole_phases, mixed_phases) = (taken & !left_out, taken & left_out);
        Self { ids: ids.into(), at_rest, temperatures: None, burning: None, whole_phases, mixed_phases }
    }

    pub(crate) fn by_state(self, temperatures: Option<[u8; 2]>, burning: Option<bool>) -> Self {
        Self { temperatures, burning, ..self }
    }

    /// Keeps only the substances of a set.
    pub(crate) fn within(self, kept: &IdBits, database: &BakedDatabase) -> Self {
        let ids = self.ids.iter().zip(kept).map(|(word, kept)| word & kept).collect();
        Self::new(ids, self.at_rest, database).by_state(self.temperatures, self.burning)
    }

    /// `phases` are key bits.
    pub(crate) fn of_phases(phases: u8, database: &BakedDatabase) -> Self {
        Self::new(database.index.of_phases(phases), false, database)
    }

    #[inline(always)]
    pub(crate) fn has(&self, id: u16) -> bool {
        self.ids.get(usize::from(id / 32)).is_some_and(|word| word >> (id % 32) & 1 != 0)
    }

    /// Whether it admits a cell, at rest or not.
    #[inline(always)]
    pub(crate) fn matches(&self, cell: Cell) -> bool {
        self.has(cell.id)
            && self
                .temperatures
                .is_none_or(|[least, greatest]| (least..=greatest).contains(&cell.temperature))
            && self.burning.is_none_or(|burning| burning == cell.is_burning())
    }

    /// Judges a cell by itself. A query also asks how deep powder lies over liquid, which takes the cells around it.
    #[inline(always)]
    pub(crate) fn admits(&self, cell: Cell) -> bool {
        self.matches(cell) && (!self.at_rest || cell.seen().is_solid() || cell.is_settled())
    }

    /// The lanes of a row that it [admits](Self::admits).
    #[inline(always)]
    pub(crate) fn admitted_lanes<S: Simd>(&self, simd: S, row: &Row) -> u64 {
        let mut keys = load(simd, row, plane::KEY);
        if (keys & key::SOLID).simd_eq(0).any_false() {
            // Some may be the shells of bodies.
            keys = Ids::of(simd, row).are(0).select(u8x64::splat(simd, 0), keys);
        }
        let having = |bits: u8| !(keys & bits).simd_eq(0).to_bitmask();
        // Most filters take whole phases, which the keys tell without a look at the IDs.
        let mut chosen = having(self.whole_phases) | if self.has(0) { !having(u8::MAX) } else { 0 };
        let mut doubtful = having(self.mixed_phases);
        while doubtful != 0 {
            let id = row.id(doubtful.trailing_zeros() as usize % SIDE);
            let alike = Ids::of(simd, row).are(id).to_bitmask();
            chosen |= if self.has(id) { alike } else { 0 };
            doubtful &= !alike;
        }
        if self.at_rest && chosen != 0 {
            let resting = !(load(simd, row, plane::MOTION) & motion::RESTING).simd_eq(0).to_bitmask();
            chosen &= having(key::SOLID) | having(key::POWDER | key::LIQUID) & resting;
        }
        if let Some([least, greatest]) = self.temperatures {
            let temperatures = load(simd, row, plane::TEMPERATURE);
            chosen &= (temperatures.simd_ge(least) & temperatures.simd_le(greatest)).to_bitmask();
        }
        if let Some(burning) = self.burning {
            chosen &= if burning { having(key::BURNING) } else { !having(key::BURNING) };
        }
        chosen
    }
}
