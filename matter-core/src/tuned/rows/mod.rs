//! The passes that act within a row, run band by band.

mod cells;
mod flow;
mod gas;
mod jam;
mod line;
mod slide;
mod spread;

use cells::LineCells;
use fearless_simd::{Simd, dispatch};
use line::Line;

use super::bits::{Ones, widened};
use super::chunk::{Chunk, Pool, SIDE};
use super::conduct;
use super::engine::Context;
use super::slot::Slot;
use super::survey::Surveys;
use super::world::World;
use crate::backend::Pass;

pub(super) struct Rows {
    jobs: Vec<Job>,
}

/// One band's share of the work.
struct Job {
    /// The band's slots, on loan while it has work.
    slots: Vec<Slot>,
    /// For each chunk, the rows at or beside a change.
    awake: Vec<u64>,
    /// The rows that are awake somewhere and hold something that could move sideways.
    rows: u64,
    line: Line,
    trades: Vec<spread::Trade>,
}

impl Rows {
    pub fn new(world: &World) -> Self {
        let columns = world.columns();
        let job = |_| Job {
            slots: Vec::new(),
            awake: vec![0; columns],
            rows: 0,
            line: Line::new(columns),
            trades: Vec::new(),
        };
        Self { jobs: world.bands.iter().map(job).collect() }
    }

    pub fn run(&mut self, world: &mut World, context: &Context<'_>) {
        for (band, job) in self.jobs.iter_mut().enumerate() {
            job.rows = if world.live_near(band) { job.find_awake_rows(world, band) } else { 0 };
        }
        for (job, band) in self.jobs.iter_mut().zip(&mut world.bands) {
            band.live |= job.rows != 0;
            if band.live {
                std::mem::swap(&mut job.slots, &mut band.slots);
            }
        }
        let World { surveys, spare_chunks, .. } = &*world;
        context.for_each(&mut self.jobs, |band, job| {
            if !job.slots.is_empty() {
                dispatch!(context.level, simd => job.run(simd, band, surveys, spare_chunks, context));
            }
        });
        for (job, band) in self.jobs.iter_mut().zip(&mut world.bands).filter(|(_, band)| band.live) {
            std::mem::swap(&mut job.slots, &mut band.slots);
        }
    }
}

impl Job {
    fn find_awake_rows(&mut self, world: &World, band: usize) -> u64 {
        let stirred = |column: usize| {
            let [below, own, above] = [band.wrapping_sub(1), band, band + 1]
                .map(|band| world.slot(column, band).map_or(0, |slot| slot.motion.rows()));
            widened(below, own, above)
        };
        let (mut left, mut own) = (0, stirred(0));
        let (mut awake_rows, mut mobile_rows) = (0, 0);
        for (column, awake) in self.awake.iter_mut().enumerate() {
            let right = stirred(column + 1);
            *awake = left | own | right;
            (left, own) = (own, right);
            if *awake != 0 {
                awake_rows |= *awake;
                mobile_rows |= world.surveys.get(column, band).map_or(0, |survey| survey.mobile_rows);
            }
        }
        awake_rows & mobile_rows
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        band: usize,
        surveys: &Surveys,
        pool: &Pool<Chunk>,
        context: &Context<'_>,
    ) {
        let tick = context.tick;
        for row in Ones(self.rows) {
            let is_awake = |rows: &u64| rows >> row & 1 != 0;
            let (Some(first), Some(last)) =
                (self.awake.iter().position(is_awake), self.awake.iter().rposition(is_awake))
            else {
                continue;
            };
            let line = &mut self.line;
            line.load(surveys, band * SIDE + row, first..last + 1);
            let cells = &mut LineCells { slots: &mut self.slots, pool, row };
            if tick.runs(Pass::Jam) {
                jam::jam(line, cells);
            }
            if tick.runs(Pass::Flow) {
                flow::flow(simd, line, cells, surveys, context);
            }
            if tick.runs(Pass::Spread) {
                spread::spread(line, cells, &mut self.trades, context);
            }
            if tick.runs(Pass::Slide) {
                slide::slide(line, cells, context);
            }
            if tick.runs(Pass::Billow) {
                gas::billow(simd, line, cells, context);
            }
            if tick.runs(Pass::Drift) {
                gas::drift(simd, line, cells, context);
            }
        }
        if tick.runs(Pass::ConductAcross) {
            conduct::across(simd, &mut self.slots, band, tick);
        }
    }
}
