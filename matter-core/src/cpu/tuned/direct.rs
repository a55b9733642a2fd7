//! Lets the host read and write cells in place between ticks.

use super::Tuned;
use super::world::World;
use crate::base::bits::Ones;
use crate::base::geometry::SIDE;
use crate::cell::Cell;
use crate::cell::row::{Row, plane};

pub(crate) struct Direct<'a>(&'a mut World);

impl Tuned {
    pub fn directly<T>(&mut self, work: impl FnOnce(Direct<'_>) -> T) -> T {
        let world = &mut self.engine_mut().world;
        let outcome = work(Direct(world));
        world.commit(0..world.bands.len());
        outcome
    }
}

impl Direct<'_> {
    pub fn revision(&self) -> u64 {
        self.0.revision
    }

    pub fn chunks_changed_since(&self, revision: u64) -> Vec<usize> {
        let slots = self.0.bands.iter().flat_map(|band| &band.slots).enumerate();
        slots.filter(|(_, slot)| slot.stamp > revision || slot.written != 0).map(|(chunk, _)| chunk).collect()
    }

    #[inline(always)]
    pub fn row(&self, column: usize, y: usize) -> &Row {
        self.0.row(column, y)
    }

    #[inline(always)]
    pub fn set(&mut self, x: usize, y: usize, cell: Cell) {
        self.0.set(x, y, cell);
    }

    /// Sets the keys of lanes that hold no substance.
    #[inline(always)]
    pub fn set_keys(&mut self, column: usize, y: usize, lanes: u64, key: u8) {
        let band = &mut self.0.bands[y / SIDE];
        let slot = &mut band.slots[column];
        let keys = &mut slot.chunk_mut(&self.0.spare_chunks)[y % SIDE].0[plane::KEY];
        Ones(lanes).for_each(|lane| keys[lane] = key);
        slot.changed(1 << (y % SIDE));
        band.enliven(column..column + 1);
    }
}
