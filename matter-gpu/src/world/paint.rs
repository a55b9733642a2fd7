//! Sends strokes and restored chunks to the paint kernel.

use std::ops::Range;

use matter_core::backend::{Fill, PlacedCell, Selection, Stroke};
use matter_core::{Cell, Rect};

use super::{Groups, World};
use crate::error::Fault;
use crate::kernels::Kernel;
use crate::layout::{NO_CELL, Params};

type Span = (usize, Range<usize>);

/// The first word of a selection, as `may_write_over` in `paint.wgsl` reads it.
fn conditions(only: &Selection) -> u32 {
    let [least, greatest] = only.temperatures.unwrap_or([0, u8::MAX]);
    let refused_fire = only.burning.map_or(0, |burning| if burning { 1 } else { 2 });
    u32::from_le_bytes([1 + u8::from(only.at_rest), refused_fire, least, greatest])
}

impl World {
    pub fn paint(&mut self, stroke: &Stroke<'_>) -> Result<(), Fault> {
        self.revise();
        self.write(&stroke.spans().collect::<Vec<_>>(), stroke.fill(), false, |x, y| stroke.cell(x, y))
    }

    pub fn scatter(&mut self, cells: &[PlacedCell]) -> Result<(), Fault> {
        self.revise();
        cells.iter().for_each(|placed| self.watch.see(placed.cell));
        let words = self.params.cell_words as usize;
        let upload = |&PlacedCell { place: [x, y], cell }: &PlacedCell| {
            [u32::from(x) | u32::from(y) << 16].into_iter().chain(cell.words().into_iter().take(words))
        };
        for cells in cells.chunks(self.sizes.transfer as usize / 4 / (1 + words)) {
            let (count, upload) = (cells.len() as u32, cells.iter().flat_map(upload).collect::<Vec<_>>());
            self.batch.select_with(&Params { extent: [count, 1], ..self.params }, &upload)?;
            self.batch.dispatch(Kernel::Scatter, Groups::covering([count, 1]));
        }
        self.unstamped = true;
        Ok(())
    }

    /// `cells` fill `rect`, lowest row first. None at all empty it.
    pub(super) fn write_rect(&mut self, rect: Rect, cells: &[Cell]) -> Result<(), Fault> {
        let [left, bottom, width] = [rect.x as usize, rect.y as usize, rect.width as usize];
        let spans: Vec<Span> =
            (bottom..).take(rect.height as usize).map(|y| (y, left..left + width)).collect();
        let erase = cells.is_empty().then_some(Fill {
            cell: Cell::EMPTY,
            coverage: u32::MAX,
            streams: [0; 2],
            only: None,
        });
        self.write(&spans, erase, true, |x, y| cells.get((y - bottom) * width + x - left).copied())
    }

    /// Writes successive rows with `fill`, or else with what `cell_at` gives.
    fn write(
        &mut self,
        spans: &[Span],
        fill: Option<Fill<'_>>,
        is_restoring: bool,
        cell_at: impl Fn(usize, usize) -> Option<Cell>,
    ) -> Result<(), Fault> {
        let Some(widest) = spans.iter().map(|(_, columns)| columns.len()).max().filter(|&widest| widest > 0)
        else {
            return Ok(());
        };
        let mut params =
            Params { is_fill: fill.is_some().into(), is_restoring: is_restoring.into(), ..self.params };
        let words = params.cell_words as usize;
        if let Some(Fill { cell, coverage, streams, .. }) = fill {
            self.watch.see(cell);
            params.coverage = coverage;
            // Coverage and grain have the first two streams.
            params.streams[0][..2].copy_from_slice(&streams);
        }
        // The rows of the tallest fill and its selection are well within the least transfer.
        let row_words = 1 + if fill.is_some() { 0 } else { words * widest };
        for rows in spans.chunks(self.sizes.transfer as usize / 4 / row_words) {
            let mut upload = Vec::with_capacity(rows.len() * row_words);
            upload.extend(rows.iter().map(|(_, columns)| (columns.start | columns.end << 16) as u32));
            if let Some(Fill { cell, only, .. }) = fill {
                upload.extend(&cell.words()[..words]);
                upload.push(only.map_or(0, conditions));
                upload.extend(only.into_iter().flat_map(|only| &*only.ids));
            }
            for (y, columns) in rows.iter().filter(|_| fill.is_none()) {
                let end = upload.len() + words * widest;
                let cells = columns.clone().map(|x| cell_at(x, *y).inspect(|&cell| self.watch.see(cell)));
                cells.for_each(|cell| {
                    upload.extend(&cell.map_or([NO_CELL; Cell::WORDS], Cell::words)[..words])
                });
                upload.resize(end, 0);
            }
            (params.corner, params.extent) = ([0, rows[0].0 as u32], [widest as u32, rows.len() as u32]);
            self.batch.select_with(&params, &upload)?;
            self.batch.dispatch(Kernel::Paint, Groups::covering(params.extent));
        }
        self.unstamped = true;
        Ok(())
    }
}
