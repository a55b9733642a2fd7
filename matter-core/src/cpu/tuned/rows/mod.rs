//! The passes that act within a row, run band by band.

mod billow;
mod cells;
mod drift;
mod flow;
mod jam;
mod line;
mod slide;
mod spread;
mod stripe;
mod swaps;

use std::ops::Range;

use cells::BandCells;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};
use stripe::Stripe;
use swaps::Swaps;

use super::bits::widened;
use super::conduct;
use super::engine::{Context, PerThread};
use super::stopwatch::Stopwatch;
use super::survey::Surveys;
use super::world::{World, grown};
use crate::backend::timings::Work;
use crate::base::bits::lowest;
use crate::base::geometry::{SIDE, spanning};
use crate::cell::chunk::STRIPE;
use crate::rules::movement::{MAX_REPOSE, RIGHT, Side};
use crate::rules::passes::{Pass, Stage};
use crate::rules::tick::Tick;

pub(super) struct Rows {
    jobs: Vec<Job>,
    scratch: PerThread<Scratch>,
}

/// One band's share of the work.
struct Job {
    /// Whether the band is live or has rows to move.
    has_work: bool,
    /// The columns that it has to look at, and afterwards those that it may have woken.
    span: Range<usize>,
    /// For each chunk in the span, the rows at or beside a change.
    awake: Vec<u64>,
    /// The rows that are awake somewhere and hold something that could move sideways.
    rows: u64,
}

struct Scratch {
    stripe: Stripe,
    trades: [Vec<spread::Trade>; STRIPE],
    leanings: Vec<slide::Leanings>,
    pairs: Vec<drift::Pairs>,
    swaps: Swaps,
}

impl Rows {
    pub fn new(world: &World, threads: usize) -> Self {
        let job = |_| Job { has_work: false, span: 0..0, awake: vec![0; world.columns()], rows: 0 };
        let scratch = || Scratch {
            stripe: Stripe::new(world.columns()),
            trades: Default::default(),
            leanings: vec![Default::default(); world.columns()],
            pairs: vec![Default::default(); world.columns()],
            swaps: Swaps::new(world.columns()),
        };
        Self { jobs: world.bands().map(job).collect(), scratch: PerThread::new(threads, scratch) }
    }

    pub fn even_out(&mut self) {
        (0..STRIPE).for_each(|row| self.scratch.even_out(|scratch| &mut scratch.trades[row]));
        self.scratch.even_out(|scratch| &mut scratch.swaps.crossing);
    }

    pub fn run(&mut self, world: &mut World, context: &Context<'_>, watch: &mut Stopwatch<'_>) {
        for (band, job) in self.jobs.iter_mut().enumerate() {
            job.span = world.live_near(band);
            job.rows = if job.span.is_empty() { 0 } else { job.find_awake_rows(world, band, context) };
            job.has_work = job.rows != 0 || !world.arena.live[band].is_empty();
        }
        let (arena, surveys) = (&mut world.arena, &world.surveys);
        let bands = self.jobs.iter_mut().zip(arena.slots.chunks_mut(arena.columns)).enumerate();
        context.share(watch,
            bands,
            |seat| self.scratch.get(seat),
            |scratch, watch, (band, (job, slots))| {
                if job.has_work {
                    let cells = &mut BandCells { slots, pool: &arena.pool, planes: context.tables.planes };
                    dispatch!(context.level, simd => job.run(simd, band, (scratch, watch), surveys, cells, context));
                }
            },
        );
        for (band, job) in self.jobs.iter().enumerate().filter(|(_, job)| job.has_work) {
            arena.enliven(band, job.span.clone());
        }
    }
}

impl Job {
    fn find_awake_rows(&mut self, world: &World, band: usize, context: &Context<'_>) -> u64 {
        let stirred = |column: usize| {
            let [below, own, above] = world.rows_around(column as i32, band, |slot| slot.motion.rows());
            // A grain with much friction looks farther down than one row.
            (2..=MAX_REPOSE)
                .fold(widened(below, own, above), |rows, up| rows | own << up | below >> (64 - up))
        };
        let (mut left, mut own) = (0, stirred(self.span.start));
        let (mut awake_rows, mut mobile_rows) = (0, 0);
        for (column, awake) in self.span.clone().zip(&mut self.awake[self.span.clone()]) {
            let right = stirred(column + 1);
            *awake = left | own | right;
            (left, own) = (own, right);
            if *awake != 0 {
                awake_rows |= *awake;
                mobile_rows |= world.surveys.get(column, band).map_or(0, |survey| {
                    if drift::has_flakes(survey, context) { survey.occupied_rows } else { survey.mobile_rows }
                });
            }
        }
        awake_rows & mobile_rows
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        band: usize,
        (scratch, watch): (&mut Scratch, &mut Stopwatch<'_>),
        surveys: &Surveys,
        cells: &mut BandCells<'_>,
        context: &Context<'_>,
    ) {
        let (tick, columns, near) = (context.tick, self.awake.len(), self.span.clone());
        for bottom in (0..SIDE).step_by(STRIPE) {
            let rows = self.rows >> bottom & lowest(STRIPE);
            if rows == 0 {
                continue;
            }
            scratch.stripe.start(band * SIDE + bottom, rows);
            let is_awake = |&column: &usize| self.awake[column] >> bottom & rows != 0;
            // The span that is waiting for its turn. The next one joins it if their moves could meet.
            let mut span = near.start..near.start;
            loop {
                let next = (span.end..near.end).find(is_awake).map(
                    #[inline(always)]
                    |first| {
                        let end = (first..near.end).find(|column| !is_awake(column)).unwrap_or(near.end);
                        scratch.stripe.whole_runs(simd, surveys, first..end)
                    },
                );
                if !span.is_empty() && next.as_ref().is_none_or(|next| next.start >= span.end + 2) {
                    // A move may end in the chunk beside the span.
                    self.span = spanning(self.span.clone(), grown(span.clone(), 1, columns));
                    scratch.run_passes(simd, std::mem::take(&mut span), surveys, cells, context, watch);
                }
                let Some(next) = next else { break };
                span = spanning(span, next);
            }
        }
        // The pairs within a chunk wait for the column passes, which saves a trip to memory.
        if tick.runs(Pass::ConductAcross) && tick.parity() == 1 {
            self.span = grown(self.span.clone(), 1, columns);
            conduct::conduct_across_borders(
                simd,
                &mut cells.slots[..self.span.end],
                surveys,
                self.span.start,
                band,
                tick,
            );
            watch.lap(Work::Pass(Pass::ConductAcross));
        }
    }
}

impl Scratch {
    /// Runs the passes on a span of the stripe.
    #[inline(always)]
    fn run_passes<S: Simd>(
        &mut self,
        simd: S,
        span: Range<usize>,
        surveys: &Surveys,
        cells: &mut BandCells<'_>,
        context: &Context<'_>,
        watch: &mut Stopwatch<'_>,
    ) {
        let Self { stripe, trades, leanings, pairs, swaps } = self;
        stripe.load(simd, surveys, span);
        watch.lap(Work::Survey);
        for pass in context.tick.passes_of(Stage::Rows) {
            match pass {
                Pass::Jam => jam::jam(simd, stripe, cells),
                Pass::Flow => flow::flow(simd, stripe, cells, surveys, context),
                Pass::Spread => spread::spread(simd, stripe, cells, trades, context),
                Pass::Slide => slide::slide(simd, stripe, cells, (leanings, swaps), surveys, context),
                Pass::Billow => billow::billow(simd, stripe, cells, context),
                Pass::Drift => drift::drift(simd, stripe, cells, (pairs, swaps), surveys, context),
                _ => unreachable!("{pass:?} is not a row pass"),
            }
            watch.lap(Work::Pass(pass));
        }
        swaps.make(simd, stripe, cells);
        // One shuffle makes the moves of Slide and of Drift. Where there is gas, most are those of Drift.
        watch.lap(Work::Pass(if stripe.prospects.gas { Pass::Drift } else { Pass::Slide }));
    }
}

/// All ones for the rows of the stripe from `y` whose `side` is right.
#[inline(always)]
fn rightward_rows<S: Simd>(simd: S, tick: &Tick, side: impl Fn(&Tick, i32) -> Side, y: usize) -> u64x8<S> {
    u64x8::from_fn(simd, |row| if side(tick, (y + row) as i32) == RIGHT { u64::MAX } else { 0 })
}
