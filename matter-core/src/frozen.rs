//! The cells and timers of a snapshot, as a tree whose unchanged parts are shared with other snapshots.

use std::sync::Arc;

use crate::Cell;
use crate::geometry::Size;
use crate::row::{Row, SIDE, STRIPE, STRIPES};
use crate::rules::hash::HashSum;

/// The hash terms of a chunk: one for each stripe, and then the timer's.
pub(crate) type Terms = [HashSum; STRIPES + 1];

/// One chunk.
#[derive(Clone, Default)]
pub(crate) struct Page {
    /// The bytes of each stripe's [`Row`]s, or `None` if it is empty.
    pub stripes: [Option<Arc<[u8]>>; STRIPES],
    pub timer: u64,
    pub terms: Terms,
}

static BLANK: Page =
    Page { stripes: [const { None }; STRIPES], timer: 0, terms: [HashSum([0; 2]); STRIPES + 1] };

impl Page {
    pub fn row(&self, row: usize) -> Row {
        let bytes = |stripe: &Arc<[u8]>| {
            bytemuck::pod_read_unaligned(&stripe.as_chunks::<{ size_of::<Row>() }>().0[row % STRIPE])
        };
        self.stripes[row / STRIPE].as_ref().map_or(bytemuck::zeroed(), bytes)
    }

    pub fn hash(&self) -> HashSum {
        self.terms.into_iter().sum()
    }

    pub fn is_empty(&self) -> bool {
        self.stripes.iter().all(Option::is_none)
    }
}

type Band = Arc<[Option<Arc<Page>>]>;

/// A backend's cells and conduction timers at one moment. A clone costs nothing.
#[derive(Clone)]
pub struct Frozen {
    pub(crate) size: Size,
    bands: Arc<[Band]>,
    hash: HashSum,
}

impl Frozen {
    pub(crate) fn empty(size: Size) -> Self {
        let band: Band = vec![None; size.columns()].into();
        Self { size, bands: vec![band; size.chunks() / size.columns()].into(), hash: HashSum::default() }
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash.value()
    }

    pub(crate) fn chunk_hashes(&self) -> Vec<u64> {
        (0..self.size.chunks()).map(|chunk| self.page(chunk).hash().value()).collect()
    }

    pub(crate) fn page(&self, chunk: usize) -> &Page {
        self.bands[chunk / self.size.columns()][chunk % self.size.columns()].as_deref().unwrap_or(&BLANK)
    }

    /// Copies the path to the page, where that is shared.
    pub(crate) fn set_page(&mut self, chunk: usize, page: Page) {
        self.hash.exchange(self.page(chunk).hash(), page.hash());
        let columns = self.size.columns();
        let band = Arc::make_mut(&mut Arc::make_mut(&mut self.bands)[chunk / columns]);
        band[chunk % columns] = (!page.is_empty() || page.timer != 0).then(|| Arc::new(page));
    }

    /// The cells of a chunk, cut at the world's edge, lowest row first.
    pub(crate) fn cells(&self, chunk: usize) -> Vec<Cell> {
        let (page, rect) = (self.page(chunk), self.size.chunk(chunk));
        let mut cells = Vec::with_capacity(rect.area() as usize);
        for row in (0..rect.height as usize).map(|row| page.row(row)) {
            cells.extend((0..rect.width as usize).map(|lane| row.get(lane)));
        }
        cells
    }

    /// The reverse of [`Self::cells`]. No cells at all make an empty chunk.
    pub(crate) fn set_chunk(&mut self, chunk: usize, cells: &[Cell], timer: u64) {
        let (rect, mut page) = (self.size.chunk(chunk), Page { timer, ..Page::default() });
        page.terms[STRIPES] = HashSum::of_timer(chunk, timer);
        let stripes = cells.chunks(rect.width as usize * STRIPE).enumerate();
        for (stripe, cells) in stripes.filter(|(_, cells)| !cells.iter().all(|cell| cell.is_empty())) {
            let mut rows: [Row; STRIPE] = bytemuck::zeroed();
            let lines = cells.chunks(rect.width as usize).zip(rect.y as usize + stripe * STRIPE..);
            for (row, (line, y)) in rows.iter_mut().zip(lines) {
                (0..SIDE).zip(line).for_each(|(lane, &cell)| row.set(lane, cell));
                page.terms[stripe].exchange(HashSum::default(), HashSum::of_cells(line, rect.x as usize, y));
            }
            page.stripes[stripe] = Some(bytemuck::bytes_of(&rows).into());
        }
        self.set_page(chunk, page);
    }

    /// The chunks that it does not share with another of its size. They may still be equal.
    pub(crate) fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let (columns, bands) = (self.size.columns(), self.bands.iter().zip(&*other.bands).enumerate());
        bands
            .filter(|(_, (own, others))| !Arc::ptr_eq(own, others))
            .flat_map(move |(band, _)| band * columns..(band + 1) * columns)
            .filter(|&chunk| !std::ptr::eq(self.page(chunk), other.page(chunk)))
    }
}
