//! Cell storage: 64 x 64 chunks whose rows hold each byte of the cell as one vector.

use std::sync::{Mutex, PoisonError};

use bytemuck::{Pod, Zeroable};

use crate::Cell;

/// The side of a chunk. A row of flags is one `u64`, and so is a flag for each row.
pub(super) const SIDE: usize = 64;
const _: () = assert!(SIDE == crate::rules::heat::TILE, "a chunk holds one conduction timer");

/// The planes of a [`Row`]. Those that are read together share a pair of cache lines.
pub(super) mod plane {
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

#[repr(C, align(128))]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Row(pub [[u8; SIDE]; plane::COUNT]);

pub(super) type Chunk = [Row; SIDE];

/// Stands in for every chunk that holds nothing.
pub(super) static EMPTY_CHUNK: Chunk = bytemuck::zeroed();

impl Row {
    #[inline(always)]
    pub fn id(&self, lane: usize) -> u16 {
        u16::from_le_bytes([self.0[plane::ID_LOW][lane], self.0[plane::ID_HIGH][lane]])
    }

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

/// Blocks that have emptied, kept so that matter moving on into new chunks allocates nothing.
pub(super) struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T: Zeroable> Pool<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// A block as it was given back, or a zeroed one.
    #[cold]
    pub fn take(&self) -> Box<T> {
        let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        // A host can catch a panic, but not the abort that a failed `Box::new` brings.
        spare.unwrap_or_else(|| bytemuck::try_zeroed_box().expect("out of memory for the world's cells"))
    }

    #[cold]
    pub fn give_back(&self, block: Box<T>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(block);
    }

    pub fn trim(&mut self, keep: usize) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).truncate(keep);
    }
}
