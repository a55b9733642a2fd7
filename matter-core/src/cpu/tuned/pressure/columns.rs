//! Carries cells along their columns, 64 columns at once.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask8x64};
use fearless_simd_macros::simd;

use super::plot::Plot;
use crate::base::geometry::SIDE;
use crate::cell::chunk::Chunk;
use crate::cell::pool::Pool;
use crate::cpu::tuned::lanes::prefetch;
use crate::cpu::tuned::moves::Planes;
use crate::rules::liquid::carry::{Heading, Sweep, left_behind};
use crate::rules::liquid::choose;
use crate::rules::tick::Tick;

type Lanes = [i16; SIDE];

/// Sweeps the columns of plots that lie one on another.
#[simd]
#[inline(never)]
pub(super) fn sweep<S: Simd>(
    simd: S,
    plots: &mut [Box<Plot>],
    heading: Heading,
    tick: &Tick,
    stores: (&Pool<Chunk>, Planes),
) {
    if plots.iter().all(|plot| plot.fluid_rows == 0) {
        return;
    }
    let left = plots[0].corner[0];
    let draws: [Lanes; 2] = [
        std::array::from_fn(|lane| heading.dither(tick, left + lane)),
        std::array::from_fn(|lane| heading.crowd(tick, left + lane)),
    ];
    // The fields of each column's `Sweep`, or `None` while no column has an open cell ahead.
    let mut sweeps: Option<[Lanes; 4]> = None;
    let height = plots.len() * SIDE;
    for step in 0..height {
        let y = if heading.way > 0 { height - 1 - step } else { step };
        let (plot, row) = (&mut plots[y / SIDE], y % SIDE);
        if if sweeps.is_some() { plot.rows } else { plot.open_rows } >> row & 1 == 0 {
            sweeps = None;
            continue;
        }
        if let Some(ahead) = plot.chunk().get(row.wrapping_add_signed(-2 * isize::from(heading.way))) {
            prefetch(simd, ahead);
        }
        let (fields, [roles, _, velocities]) =
            (sweeps.get_or_insert([[0; SIDE]; 4]), &mut plot.riders[row].0);
        // A constant heading leaves half of the rule out.
        let distances = match heading.way > 0 {
            true => judge(fields, (roles, velocities), Heading { axis: 1, way: 1, ..heading }, &draws),
            false => judge(fields, (roles, velocities), Heading { axis: 1, way: -1, ..heading }, &draws),
        };
        if lanes_of(simd, &fields[0], 0) == u64::MAX {
            sweeps = None;
            continue;
        }
        let (mut unmoved, mut distance) = (!lanes_of(simd, &distances, 0), 0);
        while unmoved != 0 {
            distance += 1;
            let lanes = lanes_of(simd, &distances, distance);
            if lanes != 0 {
                let to = y.wrapping_add_signed((heading.way * distance).into());
                trade_cells(plots, [y, to], mask8x64::from_bitmask(simd, lanes), stores);
                trade_riders(plots, [y, to], &distances, distance);
                unmoved &= !lanes;
            }
        }
    }
}

/// Steps each column's sweep past one row. Returns how far its cells move.
#[inline(always)]
fn judge(
    fields: &mut [Lanes; 4],
    (roles, velocities): (&mut Lanes, &Lanes),
    heading: Heading,
    draws: &[Lanes; 2],
) -> Lanes {
    let (mut distances, mut new_roles, mut after) = ([0; SIDE], [0; SIDE], [[0; SIDE]; 4]);
    for lane in 0..SIDE {
        let mut sweep = Sweep {
            open: fields[0][lane],
            empty: fields[1][lane],
            passed: fields[2][lane],
            least: fields[3][lane],
        };
        (new_roles[lane], distances[lane]) =
            sweep.step(roles[lane], velocities[lane], heading, [draws[0][lane], draws[1][lane]]);
        (after[0][lane], after[1][lane], after[2][lane], after[3][lane]) =
            (sweep.open, sweep.empty, sweep.passed, sweep.least);
    }
    (*roles, *fields) = (new_roles, after);
    distances
}

/// The lanes that have `value`.
#[inline(always)]
fn lanes_of<S: Simd>(simd: S, values: &Lanes, value: i16) -> u64 {
    let half = |first: usize| i16x32::from_slice(simd, &values[first..][..32]).simd_eq(value).to_bitmask();
    half(0) | half(32) << 32
}

#[inline(always)]
fn trade_cells<S: Simd>(
    plots: &mut [Box<Plot>],
    [from, to]: [usize; 2],
    lanes: mask8x64<S>,
    (spares, planes): (&Pool<Chunk>, Planes),
) {
    let rows = [from % SIDE, to % SIDE];
    match plots.get_disjoint_mut([from / SIDE, to / SIDE]) {
        Ok([source, target]) => {
            let other = Some(target.chunk_mut(rows[1], spares));
            planes.swap((source.chunk_mut(rows[0], spares), rows[0]), (other, rows[1]), lanes);
        }
        Err(_) => {
            let plot = &mut plots[from / SIDE];
            plot.changed |= 1 << rows[1];
            planes.swap((plot.chunk_mut(rows[0], spares), rows[0]), (None, rows[1]), lanes);
        }
    }
}

#[inline(always)]
fn trade_riders(plots: &mut [Box<Plot>], [from, to]: [usize; 2], distances: &Lanes, distance: i16) {
    let (mut source, mut target) =
        (plots[from / SIDE].riders[from % SIDE].0, plots[to / SIDE].riders[to % SIDE].0);
    for lane in 0..SIDE {
        let (moves, left) = (distances[lane] == distance, left_behind(target[0][lane]));
        target[0][lane] = choose(moves, source[0][lane], target[0][lane]);
        target[1][lane] = choose(moves, source[1][lane], target[1][lane]);
        target[2][lane] = choose(moves, source[2][lane], target[2][lane]);
        source[0][lane] = choose(moves, left, source[0][lane]);
    }
    let plot = &mut plots[from / SIDE];
    plot.riders[from % SIDE].0[0] = source[0];
    (plot.open_rows, plot.is_stirred) = (plot.open_rows | 1 << (from % SIDE), true);
    let plot = &mut plots[to / SIDE];
    plot.riders[to % SIDE].0 = target;
    plot.fluid_rows |= 1 << (to % SIDE);
}
