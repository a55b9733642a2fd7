//! Carries cells along their rows. It skips to the places where a move can start, and moves a train of cells at once.

use fearless_simd::mask8x64;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::plot::Plot;
use crate::base::bits::{Ones, lowest};
use crate::base::geometry::SIDE;
use crate::cell::Cell;
use crate::cell::chunk::Chunk;
use crate::cell::pool::Pool;
use crate::cpu::tuned::moves::shift;
use crate::rules::liquid::UNIT_SPEED;
use crate::rules::liquid::carry::{Heading, Sweep, left_behind, passed, role};
use crate::rules::movement::MAX_PUSH;
use crate::rules::tick::Tick;

/// A sweep that drags no hole remembers no more than this many cells.
const MEMORY: usize = MAX_PUSH as usize;
/// Up to this many cells, moving them one by one beats moving a whole row of vectors.
const FEW: usize = 2;

/// Sweeps each row of plots that lie side by side.
#[simd]
#[inline(never)]
pub(super) fn sweep<S: Simd>(
    simd: S,
    plots: &mut [Box<Plot>],
    heading: Heading,
    tick: &Tick,
    spares: &Pool<Chunk>,
) {
    let [open, fluid] =
        plots.iter().fold([0; 2], |[open, fluid], plot| [open | plot.open_rows, fluid | plot.fluid_rows]);
    for y in Ones(open & fluid).map(|y| y % SIDE) {
        let draws = [heading.dither(tick, plots[0].corner[1] + y), i16::MAX];
        Line { simd, plots, y, way: heading.way, spares }.sweep(heading, draws);
    }
}

/// One row. Its cells are numbered in the order of the sweep, so they move to lower numbers.
struct Line<'a, S> {
    simd: S,
    plots: &'a mut [Box<Plot>],
    y: usize,
    way: i16,
    spares: &'a Pool<Chunk>,
}

impl<S: Simd> Line<'_, S> {
    /// The plot and the lane of a cell.
    #[inline(always)]
    fn place(&self, cell: usize) -> (usize, usize) {
        let x = if self.way > 0 { self.plots.len() * SIDE - 1 - cell } else { cell };
        (x / SIDE, x % SIDE)
    }

    /// Lanes in the order of the sweep.
    #[inline(always)]
    fn ordered(&self, lanes: u64) -> u64 {
        if self.way > 0 { lanes.reverse_bits() } else { lanes }
    }

    #[inline(always)]
    fn role(&self, cell: usize) -> i16 {
        let (plot, lane) = self.place(cell);
        let plot = &self.plots[plot];
        if plot.rows >> self.y & 1 != 0 { plot.riders[self.y].0[0][lane] } else { role::BLOCKED }
    }

    #[inline(always)]
    fn sweep(&mut self, heading: Heading, draws: [i16; 2]) {
        let (mut sweep, mut cell, mut start) = (Sweep::default(), 0, None);
        while cell < self.plots.len() * SIDE {
            if start < Some(cell) && (sweep.open == 0 || sweep.passed == passed::AIR) {
                let Some(next) = self.next_start(cell) else { return };
                // Only the open cells right before it matter.
                let is_open = |&back: &usize| (role::AIR..role::CARRIED).contains(&self.role(next - back));
                let open = (1..=MEMORY.min(next - cell)).take_while(is_open).count();
                if next - open > cell {
                    (sweep, cell) = (Sweep::default(), next - open);
                }
                start = Some(next);
            }
            let ((plot, lane), earlier) = (self.place(cell), self.role(cell));
            let riders = &mut self.plots[plot].riders[self.y].0;
            let (role, distance) = sweep.step(earlier, riders[1][lane], heading, draws);
            if role != earlier {
                riders[0][lane] = role;
            }
            if distance > 0 && sweep.empty == 0 {
                self.trade(cell, distance as usize);
            } else if distance > 0 {
                // Whichever dither it has, a cell of this speed moves as far.
                let dither = i32::from(draws[0].min(heading.common_dither));
                let least = match sweep.passed {
                    passed::DRAGGER => sweep.least,
                    _ => (2 * (i32::from(distance) * UNIT_SPEED - dither)).min(i16::MAX.into()) as i16,
                };
                let count = 1 + self.followers(cell + 1, least);
                self.advance(cell, count, distance as usize);
                cell += count - 1;
            }
            cell += 1;
        }
    }

    /// The first hole from `cell` on, or the first carried cell behind an open one.
    #[inline(always)]
    fn next_start(&self, mut cell: usize) -> Option<usize> {
        while cell < self.plots.len() * SIDE {
            let (plot, first) = (&self.plots[self.place(cell).0], cell / SIDE * SIDE);
            if plot.fluid_rows >> self.y & 1 != 0 {
                let is_behind_open =
                    cell == first && cell > 0 && (role::AIR..role::CARRIED).contains(&self.role(cell - 1));
                if is_behind_open || plot.open_rows >> self.y & 1 != 0 {
                    let riders = &plot.riders[self.y];
                    let carried = riders.roles_from(self.simd, role::CARRIED);
                    let holes = riders.roles_from(self.simd, role::HOLE) & !carried;
                    let open = riders.roles_from(self.simd, role::AIR) & !carried;
                    let behind_open = match self.way > 0 {
                        true => open >> 1 | u64::from(is_behind_open) << (SIDE - 1),
                        false => open << 1 | u64::from(is_behind_open),
                    };
                    let starts = holes | carried & behind_open;
                    if starts != 0 && self.ordered(starts) >> (cell - first) != 0 {
                        return Some(
                            cell + (self.ordered(starts) >> (cell - first)).trailing_zeros() as usize,
                        );
                    }
                }
            }
            cell = first + SIDE;
        }
        None
    }

    /// How many carried cells of at least this speed follow one another from `from` on.
    #[inline(always)]
    fn followers(&self, from: usize, least: i16) -> usize {
        let mut cell = from;
        while cell < self.plots.len() * SIDE {
            let plot = &self.plots[self.place(cell).0];
            if plot.rows >> self.y & 1 == 0 {
                break;
            }
            let riders = &plot.riders[self.y];
            let lanes =
                riders.roles_from(self.simd, role::CARRIED) & riders.reaching(self.simd, 1, self.way, least);
            let passed = cell % SIDE;
            let found = if self.way > 0 {
                (lanes << passed).leading_ones()
            } else {
                (lanes >> passed).trailing_ones()
            };
            cell += found as usize;
            if passed + (found as usize) < SIDE {
                break;
            }
        }
        cell - from
    }

    /// Moves a cell through gas.
    #[inline(always)]
    fn trade(&mut self, cell: usize, distance: usize) {
        let ((plot, lane), role) = (self.place(cell - distance), left_behind(self.role(cell - distance)));
        let displaced = self.plots[plot].chunk().cell(self.y, lane);
        self.copy(cell, distance);
        self.vacate(cell, displaced, role);
    }

    /// Moves `count` cells from `first` on into empty ones.
    #[inline(always)]
    fn advance(&mut self, first: usize, count: usize, distance: usize) {
        let (mut cell, end) = (first, first + count);
        while cell < end {
            // Those that stay in their chunk.
            let staying = if cell % SIDE < distance { 0 } else { (SIDE - cell % SIDE).min(end - cell) };
            if staying <= FEW {
                self.copy(cell, distance);
                cell += 1;
                continue;
            }
            let (plot, lane) = self.place(cell);
            let (from, offset) =
                if self.way > 0 { (lane + 1 - staying, distance as i32) } else { (lane, -(distance as i32)) };
            let (plot, to) = (&mut self.plots[plot], from.wrapping_add_signed(offset as isize));
            let lanes = mask8x64::from_bitmask(self.simd, lowest(staying) << to);
            shift(self.simd, plot.chunk_mut(self.y, self.spares), self.y, lanes, offset);
            for list in &mut plot.riders[self.y].0 {
                list.copy_within(from..from + staying, to);
            }
            plot.is_stirred = true;
            cell += staying;
        }
        for cell in end - distance.min(count)..end {
            self.vacate(cell, Cell::EMPTY, role::HOLE);
        }
    }

    #[inline(always)]
    fn copy(&mut self, cell: usize, distance: usize) {
        let ((from, from_lane), (to, to_lane), y) = (self.place(cell), self.place(cell - distance), self.y);
        let source = &mut self.plots[from];
        source.is_stirred = true;
        let (moved, riders) = (source.chunk().cell(y, from_lane), &source.riders[y].0);
        let values = [riders[0][from_lane], riders[1][from_lane], riders[2][from_lane]];
        let target = &mut self.plots[to];
        target.chunk_mut(y, self.spares).set_cell(y, to_lane, moved);
        target.fluid_rows |= 1 << y;
        for (list, value) in target.riders[y].0.iter_mut().zip(values) {
            list[to_lane] = value;
        }
    }

    #[inline(always)]
    fn vacate(&mut self, cell: usize, left: Cell, role: i16) {
        let (plot, lane) = self.place(cell);
        let plot = &mut self.plots[plot];
        plot.chunk_mut(self.y, self.spares).set_cell(self.y, lane, left);
        plot.riders[self.y].0[0][lane] = role;
        plot.open_rows |= 1 << self.y;
    }
}
