//! Drift: draws which pairs with gas or a falling flake trade places.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u64x8};
use fearless_simd_macros::simd;

use super::cells::{BandCells, prefetch_for_moves};
use super::stripe::{Mask, Stripe};
use super::swaps::Swaps;
use crate::base::bits::Ones;
use crate::base::geometry::SIDE;
use crate::cell::chunk::{Line, STRIPE};
use crate::cell::motion::RESTING;
use crate::cell::planes::plane;
use crate::cell::vectors::load;
use crate::cpu::tuned::bits::alternate;
use crate::cpu::tuned::engine::Context;
use crate::cpu::tuned::lanes::{any_of, having, noise, swept};
use crate::cpu::tuned::survey::{Survey, Surveys};
use crate::cpu::tuned::tables::Field;
use crate::rules::movement::{RIGHT, WOBBLE_SHIFT};
use crate::rules::passes::Purpose;

/// The pairs of a column of chunks, each by its left cell.
#[repr(align(64))]
#[derive(Clone, Copy, Default)]
pub(super) struct Pairs {
    all: [u64; STRIPE],
    wobbling: [u64; STRIPE],
    /// The lanes whose chance is above 0, and those in which it has come up. They are stale outside `rows`.
    possible: [u64; STRIPE],
    drawn: [u64; STRIPE],
    rows: u64,
}

/// Whether a chunk may have powder with drag.
#[inline(always)]
pub(super) fn has_flakes(survey: &Survey, context: &Context<'_>) -> bool {
    context.has_flakes && survey.palette.may_hold(&context.tables.flakes)
}

/// `pairs` is scratch memory for each column of chunks.
#[simd]
#[inline(never)]
pub(super) fn drift<S: Simd>(
    simd: S,
    stripe: &mut Stripe,
    cells: &mut BandCells<'_>,
    (pairs, swaps): (&mut [Pairs], &mut Swaps),
    surveys: &Surveys,
    context @ &Context { tables, tick, .. }: &Context<'_>,
) {
    if !stripe.prospects.gas && !stripe.prospects.bubbles && !context.has_flakes {
        return;
    }
    let (span, lefts) = (stripe.span.clone(), stripe.awake(simd) & alternate(tick.side_parity));
    let pairs = &mut pairs[span.clone()];
    for (column, pairs) in span.clone().zip(&mut *pairs) {
        let moved = stripe.get(simd, column, Mask::Moved) | stripe.beside(simd, column, RIGHT, Mask::Moved);
        let both_open = stripe.get(simd, column, Mask::Open) & stripe.beside(simd, column, RIGHT, Mask::Open);
        let with_gas =
            stripe.get(simd, column, Mask::FreeGas) | stripe.beside(simd, column, RIGHT, Mask::FreeGas);
        let wobbling = stripe.get(simd, column, Mask::Bubble)
            & stripe.beside(simd, column, RIGHT, Mask::Pooled)
            | stripe.get(simd, column, Mask::Pooled) & stripe.beside(simd, column, RIGHT, Mask::Bubble);
        let mut all = both_open & with_gas | wobbling;
        let flutters = |column: usize| {
            surveys.get(column, stripe.y / SIDE).is_some_and(|survey| has_flakes(survey, context))
        };
        if context.has_flakes && (flutters(column) || flutters(column + 1)) {
            all |= stripe.get(simd, column, Mask::Falling) & stripe.beside(simd, column, RIGHT, Mask::Open)
                | stripe.get(simd, column, Mask::Open) & stripe.beside(simd, column, RIGHT, Mask::Falling);
        }
        all &= !moved & lefts;
        all.store_array(&mut pairs.all);
        (wobbling & all).store_array(&mut pairs.wobbling);
        pairs.rows = stripe.awake_rows(all);
    }
    for (column, pairs) in span.clone().zip(&mut *pairs).filter(|(_, pairs)| pairs.rows != 0) {
        let (chunk, edge) = (cells.slots[column].chunk(), surveys.edge(column + 1, stripe.y / SIDE, 0));
        let beyond = tables.look_up(simd, edge.ids(simd), [Field::DriftChance, Field::SinkChance]);
        let [drifts_beyond, sinks_beyond]: [Line; 2] = [beyond[0].into(), beyond[1].into()];
        let wobbling_rows = stripe.awake_rows(u64x8::load_array_ref(simd, &pairs.wobbling));
        for row in Ones(pairs.rows).map(|row| row % STRIPE) {
            let y = (stripe.y + row) % SIDE;
            prefetch_for_moves(simd, chunk, y);
            let ids = cells.planes.ids(simd, &chunk[y]);
            let [drifts, sinks] = tables.look_up(simd, ids, [Field::DriftChance, Field::SinkChance]);
            let next_drifts = drifts.shift_elements_left::<1>(drifts_beyond[y]);
            let mut chances = drifts.min(next_drifts);
            if wobbling_rows >> row & 1 != 0 {
                let sinks = sinks.min(sinks.shift_elements_left::<1>(sinks_beyond[y]));
                let wobbles = drifts.max(next_drifts).min(sinks) >> WOBBLE_SHIFT;
                chances = mask8x64::from_bitmask(simd, pairs.wobbling[row]).select(wobbles, chances);
            }
            if context.has_flakes {
                // A flake that Pressure moves would leave its velocity behind.
                let beyond =
                    cells.slots.get(column + 1).map_or(0, |slot| slot.chunk()[y].0[plane::MOTION][0]);
                let motions = load(simd, &chunk[y], plane::MOTION);
                let is_thrown = |motions: u8x64<S>| swept(motions) & !having(motions, RESTING);
                let has_thrown = is_thrown(motions) | is_thrown(motions.shift_elements_left::<1>(beyond));
                chances = has_thrown.select(u8x64::splat(simd, 0), chances);
            }
            let next = ids.next(edge.id(y));
            pairs.possible[row] =
                any_of(((ids.low ^ next.low) | (ids.high ^ next.high)).min(chances), u8::MAX).to_bitmask();
            let draws = noise(simd, tick.stream(Purpose::Drift), column * SIDE, stripe.y + row);
            pairs.drawn[row] = draws.simd_lt(chances).to_bitmask();
        }
    }
    for (column, pairs) in span.zip(&*pairs).filter(|(_, pairs)| pairs.rows != 0) {
        let possible = u64x8::load_array_ref(simd, &pairs.all) & u64x8::load_array_ref(simd, &pairs.possible);
        swaps.add(stripe, column, RIGHT, [possible & u64x8::load_array_ref(simd, &pairs.drawn)], possible);
    }
}
