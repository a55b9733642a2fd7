//! The page table of chunks, and access to single cells.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::bits::widened;
use super::chunk::Pool;
use super::ledger::{Ledger, TIMER, stripes_of};
use super::palette::Palette;
use super::slot::Slot;
use super::survey::{Survey, Surveys};
use crate::backend::reload::Reload;
use crate::base::bits::lowest;
use crate::base::geometry::{Rect, SIDE, Size, by_chunk, clip};
use crate::cell::Cell;
use crate::cell::row::{Chunk, EMPTY_CHUNK, Row, plane};
use crate::rules::Cells;
use crate::rules::tick::ends_pairing_period;

/// A row of chunks.
pub(super) struct Band {
    pub slots: Vec<Slot>,
    /// The columns outside which no slot is awake. It spares a sparse world a search of every slot in every pass.
    pub live: Range<usize>,
    /// Whether Pressure must look at its liquids again.
    pub pools_changed: bool,
}

impl Band {
    pub fn is_live(&self) -> bool {
        !self.live.is_empty()
    }

    /// Notes that slots in `columns` may be awake.
    #[inline(always)]
    pub fn enliven(&mut self, columns: Range<usize>) {
        self.live = spanning(self.live.clone(), columns);
    }

    /// The live slots, each with its column.
    pub fn live_slots(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.live.clone().zip(&self.slots[self.live.clone()])
    }
}

pub(super) struct World {
    pub width: usize,
    pub height: usize,
    pub bands: Vec<Band>,
    pub surveys: Surveys,
    pub spare_chunks: Pool<Chunk>,
    pub spare_surveys: Pool<Survey>,
    pub counts: Vec<u64>,
    pub revision: u64,
    /// Behind a lock, so that hashes and snapshots can be taken of a shared world.
    ledger: Mutex<Ledger>,
}

impl World {
    pub fn new(size: [usize; 2], substances: usize, revision: u64) -> Self {
        let [width, height] = size;
        let slots =
            || (0..width.div_ceil(SIDE)).map(|_| Slot { stamp: revision, ..Slot::default() }).collect();
        let mut counts = vec![0; substances];
        counts[0] = (width * height) as u64;
        Self {
            width,
            height,
            bands: (0..height.div_ceil(SIDE))
                .map(|_| Band { slots: slots(), live: 0..0, pools_changed: false })
                .collect(),
            surveys: Surveys::new(size),
            spare_chunks: Pool::new(),
            spare_surveys: Pool::new(),
            counts,
            revision,
            ledger: Mutex::new(Ledger::new(Size([width as u32, height as u32]))),
        }
    }

    pub fn columns(&self) -> usize {
        self.width.div_ceil(SIDE)
    }

    /// The slot of a chunk, or `None` beyond the edge, where a wrapped -1 lies too.
    #[inline(always)]
    pub fn slot(&self, column: usize, band: usize) -> Option<&Slot> {
        self.bands.get(band)?.slots.get(column)
    }

    /// A slot that is about to be woken.
    pub fn wake(&mut self, column: usize, band: usize) -> &mut Slot {
        let band = &mut self.bands[band];
        band.enliven(column..column + 1);
        &mut band.slots[column]
    }

    /// The columns of `band` that may be awake, or touch a slot that is.
    pub fn live_near(&self, band: usize) -> Range<usize> {
        let bands = self.bands[band.saturating_sub(1)..].iter().take(3 - usize::from(band == 0));
        grown(bands.map(|band| band.live.clone()).fold(0..0, spanning), 1, self.columns())
    }

    /// The rows of a chunk that are within two cells of one that is awake for chemistry, as a catalyst may be.
    pub fn chemistry_near(&self, column: usize, band: usize) -> u64 {
        let of_slot =
            |column: usize, band: usize| self.slot(column, band).map_or(0, |slot| slot.chemistry.rows());
        let of_band = |band: usize| {
            of_slot(column.wrapping_sub(1), band) | of_slot(column, band) | of_slot(column + 1, band)
        };
        let (below, own, above) = (of_band(band.wrapping_sub(1)), of_band(band), of_band(band + 1));
        let rows = widened(below << 1 | below, widened(below, own, above), above >> 1 | above);
        rows & lowest(self.height - band * SIDE)
    }

    /// The part of row `y` that lies in a column of chunks; empty beyond the edge.
    #[inline(always)]
    pub fn row(&self, column: usize, y: usize) -> &Row {
        &self.slot(column, y / SIDE).map_or(&EMPTY_CHUNK, Slot::chunk)[y % SIDE]
    }

    #[inline(always)]
    pub fn get(&self, x: usize, y: usize) -> Cell {
        self.row(x / SIDE, y).get(x % SIDE)
    }

    pub fn set(&mut self, x: usize, y: usize, cell: Cell) {
        self.write(y, x..x + 1, |_, _| Some(cell));
    }

    pub fn swap(&mut self, [x, y]: [usize; 2], [other_x, other_y]: [usize; 2]) {
        let (cell, other) = (self.get(x, y), self.get(other_x, other_y));
        self.set(x, y, other);
        self.set(other_x, other_y, cell);
    }

    /// Writes what `cell_at` gives for the `columns` of row `y`, which lie in one chunk, and for their old cells.
    #[inline(always)]
    pub fn write(&mut self, y: usize, columns: Range<usize>, cell_at: impl Fn(usize, Cell) -> Option<Cell>) {
        let (column, band) = (columns.start / SIDE, y / SIDE);
        let slot = &mut self.bands[band].slots[column];
        let mut changed = false;
        for x in columns {
            let old = slot.chunk()[y % SIDE].get(x % SIDE);
            let Some(cell) = cell_at(x, old).filter(|cell| *cell != old) else { continue };
            slot.chunk_mut(&self.spare_chunks)[y % SIDE].set(x % SIDE, cell);
            self.counts[usize::from(old.id)] -= 1;
            self.counts[usize::from(cell.id)] += 1;
            changed = true;
        }
        if changed {
            self.wake(column, band).changed(1 << (y % SIDE));
        }
    }

    pub fn read(&self, rect: Rect, cells: &mut [Cell]) {
        let columns = rect.x as usize..rect.x as usize + rect.width as usize;
        for (line, y) in cells.chunks_exact_mut(rect.width.max(1) as usize).zip(rect.y as usize..) {
            for piece in by_chunk(columns.clone()) {
                let row = self.row(piece.start / SIDE, y);
                let line = &mut line[piece.start - columns.start..piece.end - columns.start];
                for (cell, lane) in line.iter_mut().zip(piece.start % SIDE..SIDE) {
                    *cell = row.get(lane);
                }
            }
        }
    }

    /// Every slot with its column and band.
    fn slots(&self) -> impl Iterator<Item = (usize, usize, &Slot)> {
        let bands = self.bands.iter().enumerate();
        bands.flat_map(|(band, slots)| {
            slots.slots.iter().enumerate().map(move |(column, slot)| (column, band, slot))
        })
    }

    /// The slots that may be awake, each with the number of its chunk.
    pub fn live_slots(&mut self) -> impl Iterator<Item = (usize, &mut Slot)> {
        live_slots(&mut self.bands, 0)
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn ledger_mut(&mut self) -> &mut Ledger {
        self.ledger.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether no chunk that `rect` touches holds anything.
    pub fn is_vacant(&self, rect: Rect) -> bool {
        let mut bands = by_chunk(clip(rect.rows(), self.height)).map(|rows| &self.bands[rows.start / SIDE]);
        bands.all(|band| {
            by_chunk(clip(rect.columns(), self.width))
                .all(|cells| band.slots[cells.start / SIDE].cells.is_none())
        })
    }

    pub fn dirty_rects(&self, revision: u64) -> Vec<Rect> {
        let changed = self.slots().filter(|(_, _, slot)| slot.stamp > revision);
        Size([self.width as u32, self.height as u32])
            .cover(changed.map(|(column, band, _)| band * self.columns() + column))
    }

    pub fn awake_chunks(&self) -> usize {
        self.bands.iter().flat_map(Band::live_slots).filter(|(_, slot)| slot.awake_rows() != 0).count()
    }

    pub fn wake_all(&mut self) {
        for band in &mut self.bands {
            (band.live, band.pools_changed) = (0..band.slots.len(), true);
            for slot in &mut band.slots {
                for wake in [&mut slot.motion, &mut slot.heat, &mut slot.chemistry] {
                    wake.mark(u64::MAX);
                }
            }
        }
    }

    /// Rewrites every cell. Each chunk counts as changed, since its colours may have.
    pub fn reload(&mut self, reload: &Reload<'_>) {
        for slot in self.bands.iter_mut().flat_map(|band| &mut band.slots) {
            let Some(chunk) = &mut slot.cells else { continue };
            for row in chunk.iter_mut() {
                (0..SIDE).for_each(|lane| row.set(lane, reload.cell(row.get(lane))));
            }
            slot.changed(u64::MAX);
        }
        self.surveys.bands.iter_mut().flatten().flatten().for_each(|survey| survey.palette = Palette::EMPTY);
        let counts = std::mem::replace(&mut self.counts, vec![0; reload.new.id_count()]);
        counts.into_iter().zip(&reload.ids).for_each(|(count, &id)| self.counts[usize::from(id)] += count);
        self.wake_all();
        self.commit(0..self.bands.len());
    }

    /// Stamps the written chunks of `bands` with a new revision.
    pub fn commit(&mut self, bands: Range<usize>) {
        let revision = self.revision + 1;
        let ledger = self.ledger.get_mut().unwrap_or_else(PoisonError::into_inner);
        for (chunk, slot) in
            live_slots(&mut self.bands[bands.clone()], bands.start).filter(|(_, slot)| slot.written != 0)
        {
            ledger.note(chunk, stripes_of(std::mem::take(&mut slot.written)));
            (slot.stamp, self.revision) = (revision, revision);
        }
    }

    /// Ages the marks and timers.
    pub fn end_tick(&mut self, tick: u64) {
        self.commit(0..self.bands.len());
        let mut awake = 0;
        let (columns, ledger) =
            (self.columns(), self.ledger.get_mut().unwrap_or_else(PoisonError::into_inner));
        for (index, band) in self.bands.iter_mut().enumerate() {
            for column in std::mem::take(&mut band.live) {
                let (slot, chunk) = (&mut band.slots[column], index * columns + column);
                if slot.timer.stirred {
                    ledger.note(chunk, TIMER);
                }
                if slot.timer.end_tick(tick) {
                    // Differences of 1 that were asleep anywhere in the tile now count.
                    slot.heat.mark(u64::MAX);
                }
                if ends_pairing_period(tick) {
                    slot.motion.mark(slot.motion.rows());
                }
                for wake in [&mut slot.motion, &mut slot.heat, &mut slot.chemistry] {
                    wake.end_tick();
                }
                if slot.awake_rows() != 0 {
                    band.enliven(column..column + 1);
                    awake += 1;
                }
            }
        }
        // Enough spares for what the awake chunks may move into; the rest goes back to the system.
        self.spare_chunks.trim(32 + awake / 4);
        self.spare_surveys.trim(32 + awake / 4);
    }
}

impl Cells for World {
    #[inline(always)]
    fn id(&self, x: i32, y: i32) -> u16 {
        let (x, y) = (x as usize, y as usize);
        self.row(x / SIDE, y).id(x % SIDE)
    }

    #[inline(always)]
    fn temperature(&self, x: i32, y: i32) -> u8 {
        let (x, y) = (x as usize, y as usize);
        self.row(x / SIDE, y).0[plane::TEMPERATURE][x % SIDE]
    }

    #[inline(always)]
    fn contains(&self, x: i32, y: i32) -> bool {
        (x as usize) < self.width && (y as usize) < self.height
    }
}

/// `bands` start from band `first` of the world.
fn live_slots(bands: &mut [Band], first: usize) -> impl Iterator<Item = (usize, &mut Slot)> {
    bands.iter_mut().zip(first..).flat_map(|(band, index)| {
        (index * band.slots.len() + band.live.start..).zip(&mut band.slots[band.live.clone()])
    })
}

/// The least range that holds both.
#[inline(always)]
pub(super) fn spanning(first: Range<usize>, second: Range<usize>) -> Range<usize> {
    match (first.is_empty(), second.is_empty()) {
        (true, _) => second,
        (_, true) => first,
        _ => first.start.min(second.start)..first.end.max(second.end),
    }
}

/// Grows a range by `margin` on each side, up to `limit`. An empty range stays so.
#[inline(always)]
pub(super) fn grown(range: Range<usize>, margin: usize, limit: usize) -> Range<usize> {
    if range.is_empty() { 0..0 } else { range.start.saturating_sub(margin)..limit.min(range.end + margin) }
}
