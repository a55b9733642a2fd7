//! The specification of the tick: every pass over every cell, with no chunks, threads or vectors.

mod column;
mod grid;
mod heat;
mod pressure;
mod row;
mod transform;

use std::sync::Arc;

use grid::Grid;

use crate::backend::reload::Reload;
use crate::backend::report::Report;
use crate::backend::stroke::Stroke;
use crate::backend::{Backend, PlacedCell};
use crate::baked::BakedDatabase;
use crate::base::error::SimulationError;
use crate::base::geometry::{Rect, Size};
use crate::cell::Cell;
use crate::frozen::Frozen;
use crate::rules::Axis;
use crate::rules::heat::{SourceRecord, TILE, Timer};
use crate::rules::occurrence::Occurrence;
use crate::rules::tick::{Mode, Pass, Tick};

pub(crate) struct Reference {
    database: Arc<BakedDatabase>,
    grid: Grid,
    /// The grid as it was before the passes that must not see their own writes.
    before: Grid,
    timers: Vec<Timer>,
    sources: Vec<SourceRecord>,
    revision: u64,
    /// What happened in the last tick.
    occurrences: Vec<Occurrence>,
}

impl Reference {
    pub fn new(
        database: Arc<BakedDatabase>,
        size: [usize; 2],
        revision: u64,
    ) -> Result<Self, SimulationError> {
        Ok(Self {
            database,
            grid: Grid::new(size)?,
            before: Grid::new(size)?,
            timers: vec![Timer::default(); size[0].div_ceil(TILE) * size[1].div_ceil(TILE)],
            sources: Vec::new(),
            revision,
            occurrences: Vec::new(),
        })
    }
}

impl Backend for Reference {
    fn paint(&mut self, stroke: &Stroke<'_>) {
        self.revision += 1;
        for (y, columns) in stroke.spans() {
            for x in columns {
                let old = self.grid.at_mut(x as i32, y as i32);
                if let Some(cell) = stroke.over(*old, x, y) {
                    *old = cell.painted_over(*old);
                }
            }
        }
    }

    fn write(&mut self, cells: &[PlacedCell]) {
        self.revision += 1;
        for &PlacedCell { place: [x, y], cell } in cells {
            *self.grid.at_mut(x.into(), y.into()) = cell;
        }
    }

    fn set_sources(&mut self, sources: &[SourceRecord]) {
        self.sources = sources.to_vec();
    }

    fn reload(&mut self, reload: &Reload<'_>) {
        self.revision += 1;
        self.grid.cells.iter_mut().for_each(|cell| *cell = reload.cell(*cell));
        self.database = Arc::clone(reload.new);
    }

    fn step(&mut self, tick: &Tick) {
        self.revision += 1;
        let Self { database, grid, before, timers, sources, occurrences, .. } = self;
        occurrences.clear();
        if tick.runs(Pass::Pressure) {
            for round in 0..tick.pressure_rounds {
                pressure::pressure(grid, database, tick, round);
            }
        }
        before.cells.copy_from_slice(&grid.cells);
        for y in 0..grid.height {
            row::move_sideways(before, grid.row_mut(y), y, database, tick);
        }
        if tick.changes_phase() {
            before.cells.copy_from_slice(&grid.cells);
            transform::change_phase(before, grid, database, occurrences);
        }
        if tick.runs(Pass::ConductAcross) {
            heat::conduct(grid, timers, tick, Axis::Across);
        }
        if tick.runs(Pass::Fall) {
            (0..grid.width).for_each(|x| column::fall(grid, x, tick));
        }
        if tick.runs(Pass::Sink) {
            column::sink(grid, database, tick);
        }
        if tick.runs(Pass::ConductUp) {
            heat::conduct(grid, timers, tick, Axis::Up);
        }
        if tick.runs(Pass::Age) {
            transform::age(grid, database, tick);
        }
        if tick.runs(Pass::Control) {
            heat::control(grid, database, sources, tick);
        }
        before.cells.copy_from_slice(&grid.cells);
        if tick.runs(Pass::Burn) {
            transform::burn(before, grid, database, tick, occurrences);
        }
        if tick.runs(Pass::React) {
            transform::react(before, grid, database, tick, occurrences);
        }
        for timer in timers {
            timer.end_tick(tick.number);
        }
    }

    fn report(&mut self, tick: &Tick, report: &mut Report) {
        if tick.has(Mode::Listening) {
            report.take(&mut self.occurrences);
        }
        let size = Size([self.grid.width as u32, self.grid.height as u32]);
        let concerns = |[x, y]: [i32; 2]| Report::concerns(&self.database, tick, self.grid.at(x, y));
        report.chunks.extend((0..size.chunks()).filter(|&chunk| size.chunk(chunk).places().any(concerns)));
    }

    fn read(&self, rect: Rect, cells: &mut [Cell]) {
        for (cell, [x, y]) in cells.iter_mut().zip(rect.places()) {
            *cell = self.grid.at(x, y);
        }
    }

    fn counts(&self) -> Vec<u64> {
        let mut counts = vec![0; self.database.id_count()];
        for cell in &self.grid.cells {
            counts[usize::from(cell.id)] += 1;
        }
        counts
    }

    fn hash(&self) -> u64 {
        self.freeze().hash()
    }

    fn chunk_hashes(&self) -> Vec<u64> {
        self.freeze().chunk_hashes()
    }

    fn freeze(&self) -> Frozen {
        let mut frozen = Frozen::empty(Size([self.grid.width as u32, self.grid.height as u32]));
        for (chunk, timer) in self.timers.iter().enumerate() {
            let rect = frozen.size.chunk(chunk);
            let cells: Vec<Cell> = rect.places().map(|[x, y]| self.grid.at(x, y)).collect();
            frozen.set_chunk(chunk, &cells, timer.until);
        }
        frozen
    }

    fn restore(&mut self, frozen: &Frozen, _: u64, _: u64) {
        self.revision += 1;
        for (chunk, timer) in self.timers.iter_mut().enumerate() {
            timer.until = frozen.timer(chunk);
            let mut cells = frozen.whole_cells(chunk, &self.database).into_iter();
            for [x, y] in frozen.size.chunk(chunk).places() {
                *self.grid.at_mut(x, y) = cells.next().unwrap_or_default();
            }
        }
    }

    fn awake_flags(&self) -> Vec<bool> {
        vec![true; self.awake_chunks()]
    }

    fn awake_chunks(&self) -> usize {
        self.timers.len()
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn dirty_rects(&self, revision: u64) -> Vec<Rect> {
        let world = Rect::new(0, 0, self.grid.width as u32, self.grid.height as u32);
        if revision < self.revision { vec![world] } else { Vec::new() }
    }
}
