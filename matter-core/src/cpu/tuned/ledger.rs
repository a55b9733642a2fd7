//! Keeps the hash and the last snapshot, and brings them up to date from the stripes that have changed since.

use fearless_simd::{Level, dispatch};

use super::hash::hash_rows;
use super::slot::Slot;
use super::world::Band;
use crate::base::bits::Ones;
use crate::base::geometry::{SIDE, Size};
use crate::cell::row::{STRIPE, STRIPES};
use crate::frozen::Frozen;
use crate::frozen::hash::HashSum;
use crate::frozen::packing::pack;
use crate::frozen::page::{Page, Scratch, Terms};

/// In a set of a chunk's parts, the bit after those of its stripes.
pub(super) const TIMER: u16 = 1 << STRIPES;

/// The parts that hold any of `rows`.
pub(super) fn stripes_of(rows: u64) -> u16 {
    rows.to_le_bytes().into_iter().rfold(0, |stripes, rows| stripes << 1 | u16::from(rows != 0))
}

/// Parts of chunks, which can be listed without a walk through the world.
pub(super) struct Changes {
    parts: Vec<u16>,
    chunks: Vec<u32>,
}

impl Changes {
    fn new(chunks: usize) -> Self {
        Self { parts: vec![0; chunks], chunks: Vec::with_capacity(chunks) }
    }

    pub fn add(&mut self, chunk: usize, parts: u16) {
        if self.parts[chunk] == 0 && parts != 0 {
            self.chunks.push(chunk as u32);
        }
        self.parts[chunk] |= parts;
    }

    pub fn pop(&mut self) -> Option<(usize, u16)> {
        let chunk = self.chunks.pop()? as usize;
        Some((chunk, std::mem::take(&mut self.parts[chunk])))
    }
}

pub(super) struct Ledger {
    terms: Vec<Terms>,
    hash: HashSum,
    /// What has changed since `terms`. It is part of `unfrozen`.
    unhashed: Changes,
    pub frozen: Frozen,
    /// What has changed since `frozen`.
    pub unfrozen: Changes,
    scratch: Option<Box<Scratch>>,
}

impl Ledger {
    pub fn new(size: Size) -> Self {
        Self {
            terms: vec![Terms::default(); size.chunks()],
            hash: HashSum::default(),
            unhashed: Changes::new(size.chunks()),
            frozen: Frozen::empty(size),
            unfrozen: Changes::new(size.chunks()),
            scratch: None,
        }
    }

    pub fn note(&mut self, chunk: usize, parts: u16) {
        self.unhashed.add(chunk, parts);
        self.unfrozen.add(chunk, parts);
    }

    pub fn hash(&mut self, bands: &[Band], level: Level) -> u64 {
        while let Some((chunk, parts)) = self.unhashed.pop() {
            self.rehash(chunk, parts, self.slot(bands, chunk), level);
        }
        self.hash.value()
    }

    pub fn chunk_hashes(&mut self, bands: &[Band], level: Level) -> Vec<u64> {
        self.hash(bands, level);
        self.terms.iter().map(|terms| terms.iter().copied().sum::<HashSum>().value()).collect()
    }

    pub fn freeze(&mut self, bands: &[Band], level: Level) -> Frozen {
        let mut pages = Vec::with_capacity(self.unfrozen.chunks.len());
        while let Some((chunk, parts)) = self.unfrozen.pop() {
            // Hashing it now leaves the chunk in the cache for the copy.
            let (slot, unhashed) = (self.slot(bands, chunk), std::mem::take(&mut self.unhashed.parts[chunk]));
            self.rehash(chunk, unhashed, slot, level);
            let (stripes, scratch) =
                (slot.chunk().as_chunks().0, self.scratch.get_or_insert_with(bytemuck::zeroed_box));
            let pack =
                |stripe: usize, out: &mut _| dispatch!(level, simd => pack(simd, &stripes[stripe], out));
            let page = self.frozen.page(chunk).revised(
                parts as u8,
                (slot.timer.until, self.terms[chunk]),
                scratch,
                pack,
            );
            pages.push((chunk, page));
        }
        // Each of these waits for all earlier stores, which would otherwise overlap with the next chunk's work.
        pages.into_iter().for_each(|(chunk, page)| self.frozen.set_page(chunk, page));
        self.unhashed.chunks.clear();
        self.frozen.clone()
    }

    /// Takes the word of `page` for a chunk that now equals it.
    pub fn adopt(&mut self, chunk: usize, page: &Page) {
        self.hash.exchange(self.terms[chunk].into_iter().sum(), page.hash());
        self.terms[chunk] = page.terms;
    }

    /// Forgets all changes, once every chunk that had any has been adopted from `frozen`.
    pub fn settle(&mut self, frozen: &Frozen) {
        while self.unhashed.pop().or_else(|| self.unfrozen.pop()).is_some() {}
        self.frozen = frozen.clone();
    }

    fn slot<'a>(&self, bands: &'a [Band], chunk: usize) -> &'a Slot {
        let columns = self.frozen.size.columns();
        &bands[chunk / columns].slots[chunk % columns]
    }

    fn rehash(&mut self, chunk: usize, parts: u16, slot: &Slot, level: Level) {
        let columns = self.frozen.size.columns();
        let terms = &mut self.terms[chunk];
        let before = terms.iter().copied().sum();
        for stripe in Ones((parts & !TIMER).into()) {
            let (rows, place) = (
                &slot.chunk()[stripe * STRIPE..][..STRIPE],
                [chunk % columns * SIDE, chunk / columns * SIDE + stripe * STRIPE],
            );
            terms[stripe] = dispatch!(level, simd => hash_rows(simd, rows, place));
        }
        terms[STRIPES] = HashSum::of_timer(chunk, slot.timer.until);
        self.hash.exchange(before, terms.iter().copied().sum());
    }
}
