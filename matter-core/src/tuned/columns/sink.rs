//! Sink: swaps by density between pairs of rows.

use fearless_simd::mask8x64;
use fearless_simd::prelude::*;

use super::Surroundings;
use crate::baked::key;
use crate::cell::motion::RESTING;
use crate::rules::chance::Purpose;
use crate::rules::movement::{sink_chance, sink_lanes};
use crate::tuned::bits::{Ones, from_above, lowest};
use crate::tuned::chunk::{Row, SIDE, plane};
use crate::tuned::lanes::{Ids, PairGroups, having, load, swap};
use crate::tuned::slot::Slot;

/// Runs the awake pairs whose lower cell is in `slot`.
#[inline(always)]
pub(super) fn sink<S: Simd>(
    simd: S,
    slot: &mut Slot,
    mut above: Option<&mut Slot>,
    band: usize,
    around: &Surroundings<'_>,
) {
    let (context, awake) = (around.context, slot.motion.rows());
    let awake = awake | from_above(awake, above.as_ref().map_or(0, |above| above.motion.rows()));
    let inside =
        lowest(around.height - 1 - band * SIDE) & if slot.cells.is_some() { u64::MAX } else { 1 << 63 };
    let (mut restless, mut swapped) = (0, 0_u64);
    for row in Ones(awake & inside) {
        let lower = &slot.chunk()[row];
        let Some(upper) =
            slot.chunk().get(row + 1).or_else(|| above.as_deref().map(|above| &above.chunk()[0]))
        else {
            continue;
        };
        let lanes = candidates(simd, lower, upper) & sink_lanes(context.tick, row as i32);
        if lanes == 0 {
            continue;
        }
        let (first, second) = (Ids::of(simd, lower), Ids::of(simd, upper));
        let groups = PairGroups { first, second, lanes: lanes & !first.equal(second).to_bitmask() };
        let place = (context.tick.stream(Purpose::Sink), around.x, band * SIDE + row);
        let (possible, drawn) = groups.draw(simd, context.database, sink_chance, place);
        restless |= u64::from(possible != 0) << row;
        if drawn == 0 {
            continue;
        }
        swapped |= 1 << row;
        let (lower, upper) = match (&mut slot.chunk_mut(around.spare_chunks)[row..], &mut above) {
            ([lower, upper, ..], _) => (lower, upper),
            ([lower], Some(above)) => (lower, &mut above.chunk_mut(around.spare_chunks)[0]),
            _ => continue,
        };
        swap(simd, lower, upper, mask8x64::from_bitmask(simd, drawn));
    }
    slot.motion.mark(restless);
    slot.changed(swapped | swapped << 1);
    if let Some(above) = above {
        above.changed(swapped >> 63);
    }
}

/// The pairs in which both cells rest, or one is gas and the other is neither solid nor falling.
#[inline(always)]
fn candidates<S: Simd>(simd: S, lower: &Row, upper: &Row) -> u64 {
    let keys = [load(simd, lower, plane::KEY), load(simd, upper, plane::KEY)];
    let resting = [
        having(load(simd, lower, plane::MOTION), RESTING),
        having(load(simd, upper, plane::MOTION), RESTING),
    ];
    let gas = [having(keys[0], key::GAS), having(keys[1], key::GAS)];
    let takes_part = [resting[0] | keys[0].simd_eq(0) | gas[0], resting[1] | keys[1].simd_eq(0) | gas[1]];
    ((resting[0] & resting[1]) | (gas[0] & takes_part[1]) | (gas[1] & takes_part[0])).to_bitmask()
}
