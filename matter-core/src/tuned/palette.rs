//! The substances in a chunk, which tell cheaply that a pass has nothing to do there.

use bytemuck::Zeroable;

use crate::BakedDatabase;
use crate::baked::key;
use crate::rules::react::have_rules;

const CAPACITY: usize = 12;

/// Every substance in a chunk, and perhaps some that have left it.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Palette {
    ids: [u16; CAPACITY],
    len: usize,
    /// It overflowed, so the chunk may hold anything.
    pub crowded: bool,
    /// Whether any of them heats or cools actively.
    pub controls: bool,
    /// The lowest and highest temperature at which none of them changes phase.
    pub stable: [i16; 2],
}

impl Palette {
    pub const EMPTY: Self = Self { stable: [0, 255], ..bytemuck::zeroed() };

    #[inline(always)]
    pub fn ids(&self) -> &[u16] {
        &self.ids[..self.len]
    }

    #[cold]
    pub fn add(&mut self, id: u16, database: &BakedDatabase) {
        if self.len == CAPACITY {
            (self.crowded, self.controls, self.stable) = (true, true, [256, -1]);
            return;
        }
        self.ids[self.len] = id;
        self.len += 1;
        let record = database.record(id);
        self.controls |= record.key & key::CONTROLS != 0;
        self.stable = [self.stable[0].max(record.stable_min), self.stable[1].min(record.stable_max)];
    }

    pub fn may_react_with(&self, other: &Self, database: &BakedDatabase) -> bool {
        let reacts = |&first: &u16| other.ids().iter().any(|&second| have_rules(database, first, second));
        self.crowded || other.crowded || self.ids().iter().any(reacts)
    }
}
