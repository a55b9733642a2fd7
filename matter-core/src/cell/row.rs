//! The layout of cells that the tuned stepper and snapshots share: a row holds each byte of the cell as one vector.

use bytemuck::{Pod, Zeroable};

use super::Cell;
use crate::base::geometry::SIDE;

/// A stripe is this many rows of a chunk: what the row passes take at once, and what a snapshot copies.
pub(crate) const STRIPE: usize = 8;
pub(crate) const STRIPES: usize = SIDE / STRIPE;

/// The planes of a [`Row`]. Those that are read together share a pair of cache lines.
#[allow(missing_docs, reason = "they are named after the fields of a cell")]
pub mod plane {
    pub const ID_LOW: usize = 0;
    pub const ID_HIGH: usize = 1;
    pub const KEY: usize = 2;
    pub const MOTION: usize = 3;
    pub const TEMPERATURE: usize = 4;
    pub const CONDUCTANCE: usize = 5;
    pub const LIFE: usize = 6;
    pub const GRAIN: usize = 7;
    pub const COUNT: usize = 8;
}

/// 64 cells side by side.
#[repr(C, align(128))]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Row(pub [[u8; SIDE]; plane::COUNT]);

impl Row {
    /// The substance of one cell.
    #[inline(always)]
    pub fn id(&self, lane: usize) -> u16 {
        u16::from_le_bytes([self.0[plane::ID_LOW][lane], self.0[plane::ID_HIGH][lane]])
    }

    /// One cell.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Cell {
        Cell {
            id: self.id(lane),
            key: self.0[plane::KEY][lane],
            motion: self.0[plane::MOTION][lane],
            temperature: self.0[plane::TEMPERATURE][lane],
            conductance: self.0[plane::CONDUCTANCE][lane],
            life: self.0[plane::LIFE][lane],
            grain: self.0[plane::GRAIN][lane],
        }
    }

    /// Replaces one cell.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, cell: Cell) {
        [self.0[plane::ID_LOW][lane], self.0[plane::ID_HIGH][lane]] = cell.id.to_le_bytes();
        self.0[plane::KEY][lane] = cell.key;
        self.0[plane::MOTION][lane] = cell.motion;
        self.0[plane::TEMPERATURE][lane] = cell.temperature;
        self.0[plane::CONDUCTANCE][lane] = cell.conductance;
        self.0[plane::LIFE][lane] = cell.life;
        self.0[plane::GRAIN][lane] = cell.grain;
    }
}

pub(crate) type Chunk = [Row; SIDE];

/// Stands in for every chunk that holds nothing.
pub(crate) static EMPTY_CHUNK: Chunk = bytemuck::zeroed();
