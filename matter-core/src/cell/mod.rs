//! What a cell holds, and how a world's cells are stored.

pub(crate) mod arena;
mod budget;
pub(crate) mod chunk;
pub(crate) mod counter;
pub(crate) mod motion;
pub(crate) mod particle;
pub(crate) mod planes;
pub(crate) mod pool;
pub(crate) mod readout;
pub(crate) mod selection;
pub(crate) mod slot;
pub(crate) mod tile;
pub(crate) mod vectors;
pub mod wgsl;

pub use planes::Cell;
use planes::CellState;

use crate::baked::{BakedDatabase, SubstanceId, SubstanceRecord, key};
use crate::base::error::SimulationError;

impl Cell {
    /// A cell that holds nothing.
    pub const EMPTY: Self = bytemuck::zeroed();

    /// What the passes find beyond the world's edge.
    pub(crate) const WALL: Self = Self { key: key::SOLID, ..Self::EMPTY };

    /// An empty cell that a body blocks. The passes that move cells take it for a wall, and all else for empty.
    pub(crate) const SHELL: Self = Self::WALL;

    /// The substance here.
    pub fn substance(self) -> SubstanceId {
        SubstanceId(self.id)
    }

    /// Whole degrees Celsius; 0 for an empty cell.
    pub fn temperature(self) -> i16 {
        self.temperature.into()
    }

    /// A random value that is drawn at painting and travels with the cell, to vary its colour.
    pub fn grain(self) -> u8 {
        self.grain
    }

    /// How much is left of the cell's lifetime, or of its fuel while it burns: 255 for the longest that it can have,
    /// down to 0. `None` if neither is running, or `database` lacks its substance.
    #[inline]
    pub fn life(self, database: &BakedDatabase) -> Option<u8> {
        if self.key & (key::AGES | key::BURNING) == 0 {
            return None;
        }
        let record = database.records.substances.get(usize::from(self.id))?;
        let longest = record.longest_life(self.is_burning());
        let left = if self.life == 0 { longest } else { u32::from(self.life).min(longest) };
        Some((255 * left).checked_div(longest)? as u8)
    }

    /// Whether the cell is on fire.
    pub fn is_burning(self) -> bool {
        self.key & key::BURNING != 0
    }

    /// How white a liquid is from running fast or from just having landed: 0 in calm liquid, up to 255.
    pub fn foam(self) -> u8 {
        motion::whiteness(self.key, self.motion)
    }

    /// The cell's byte in the optional plane with which tests follow cells.
    #[doc(hidden)]
    pub fn marker(self) -> u8 {
        self.marker
    }

    /// Whether the cell holds nothing.
    pub fn is_empty(self) -> bool {
        self.id == 0
    }

    pub(crate) fn new(id: u16, record: &SubstanceRecord, temperature: u8, grain: u8) -> Self {
        if id == 0 {
            return Self::EMPTY;
        }
        Self { id, key: record.key, conductance: record.conductance, temperature, grain, ..Self::EMPTY }
    }

    /// The reverse of [`Self::state`], with the cached bytes filled in from `database`.
    pub(crate) fn whole(state: CellState, database: &BakedDatabase) -> Self {
        let cell = Self::from_state(state);
        let record = database.record(cell.id);
        Self { key: cell.key | record.key, conductance: record.conductance, ..cell }
    }

    /// The cell as a host sees it, which shows a shell as an empty cell.
    #[inline]
    pub(crate) fn seen(self) -> Self {
        if self.is_empty() { Self::EMPTY } else { self }
    }

    /// A new cell of the substance `id`, with this cell's temperature, grain and optional planes.
    #[inline(always)]
    pub(crate) fn remade_as(self, id: u16, record: &SubstanceRecord) -> Self {
        let cell = Self::new(id, record, self.temperature, self.grain);
        if cell.is_empty() { cell } else { cell.with_optional_planes_of(self) }
    }

    /// This cell as another substance.
    ///
    /// Gas made from a solid, a resting or a swept cell starts as a bubble, which Fall sets free unless something lies on it.
    pub(crate) fn turned_into(self, id: u16, record: &SubstanceRecord) -> Self {
        let mut cell = self.remade_as(id, record);
        if cell.is_powder() && (self.is_pooled() || self.is_afloat()) {
            cell.motion = motion::RESTING | motion::AFLOAT;
        } else if cell.is_liquid() && self.is_swept() {
            cell.motion = self.motion;
        } else if cell.is_loose() {
            cell.motion = self.motion & motion::RESTING | self.falling_speed();
        } else if cell.is_gas() && (self.is_resting() || self.is_swept() || self.seen().is_solid()) {
            cell.motion = motion::RESTING;
        }
        cell
    }

    /// This cell when it is painted in the place of `old`. Gas that is painted into a liquid starts as a bubble.
    ///
    /// So does gas with a lifetime in a heap, or a flame would be at the surface before it could light anything.
    ///
    /// New liquid goes on as the swept or resting liquid that it replaces, or a tap that is painted in every tick would never run.
    #[inline(always)]
    pub(crate) fn painted_over(self, old: Self) -> Self {
        if self.is_liquid() && self.motion == 0 && old.is_liquid() && (old.is_swept() || old.is_resting()) {
            return Self { motion: old.motion, ..self };
        }
        let is_buried = old.is_resting() && self.key & key::AGES != 0;
        if old.is_liquid() || old.is_bubble() || is_buried { self.submerged() } else { self }
    }

    /// This cell, as a bubble if it is gas.
    #[inline(always)]
    pub(crate) fn submerged(self) -> Self {
        if self.is_gas() { Self { motion: motion::RESTING, ..self } } else { self }
    }

    pub(crate) fn is_solid(self) -> bool {
        self.key & key::SOLID != 0
    }

    pub(crate) fn is_powder(self) -> bool {
        self.key & key::POWDER != 0
    }

    pub(crate) fn is_liquid(self) -> bool {
        self.key & key::LIQUID != 0
    }

    pub(crate) fn is_gas(self) -> bool {
        self.key & key::GAS != 0
    }

    /// Powder or liquid: what gravity pulls on.
    pub(crate) fn is_loose(self) -> bool {
        self.key & (key::POWDER | key::LIQUID) != 0
    }

    pub(crate) fn is_resting(self) -> bool {
        self.motion & motion::RESTING != 0
    }

    pub(crate) fn is_afloat(self) -> bool {
        self.motion & motion::AFLOAT != 0
    }

    pub(crate) fn is_swept(self) -> bool {
        motion::is_swept(self.motion)
    }

    /// In quarter cells a tick; 0 unless Fall is moving it.
    pub(crate) fn falling_speed(self) -> u8 {
        if self.motion <= motion::TOP_SPEED { self.motion } else { 0 }
    }

    pub(crate) fn is_bubble(self) -> bool {
        self.is_gas() && self.is_resting()
    }

    /// Empty, or free gas: what gives way to a powder or liquid at once.
    pub(crate) fn is_open(self) -> bool {
        self.key == 0 || (self.is_gas() && !self.is_resting())
    }

    /// A resting powder or liquid, which presses on what is under it.
    pub(crate) fn is_settled(self) -> bool {
        self.is_loose() && self.is_resting()
    }

    /// A resting liquid.
    pub(crate) fn is_pooled(self) -> bool {
        self.is_liquid() && self.is_resting()
    }
}

/// `count` empty cells, or an error if there is no memory for them.
pub(crate) fn empty_cells(count: u64) -> Result<Vec<Cell>, SimulationError> {
    let cells = usize::try_from(count).ok().and_then(|count| bytemuck::try_zeroed_vec(count).ok());
    cells.ok_or(SimulationError::OutOfMemory { bytes: count * size_of::<Cell>() as u64 })
}
