//! ChangePhase and Age: vectors do the counting, and the few cells that change are done one by one.

use fearless_simd::mask8x64;
use fearless_simd::prelude::*;

use super::Surroundings;
use crate::backend::Pass;
use crate::baked::key;
use crate::rules::transform::{aged, phase_change, steps_now};
use crate::tuned::bits::Ones;
use crate::tuned::chunk::{Row, SIDE, plane};
use crate::tuned::engine::Context;
use crate::tuned::lanes::{Ids, having, load};
use crate::tuned::slot::Slot;
use crate::tuned::tables::{Field, QUICK_BURN, QUICK_LIFE};

/// Adds the old and new ID of each cell that it replaces to `conversions`.
#[inline(always)]
pub(super) fn transform<S: Simd>(
    simd: S,
    slot: &mut Slot,
    band: usize,
    conversions: &mut Vec<[u16; 2]>,
    around: &Surroundings<'_>,
) {
    let context @ &Context { database, tick, .. } = around.context;
    let (rows, mut changed, mut counted, mut waiting) = (slot.chemistry.rows(), 0, 0, 0);
    let Some(chunk) = slot.cells.as_deref_mut() else { return };
    for y in Ones(rows) {
        let row = &mut chunk[y];
        for lane in Ones(if tick.runs(Pass::ChangePhase) { unstable(simd, row, context) } else { 0 }) {
            if let Some(cell) = phase_change(database, row.get(lane)) {
                conversions.push([row.id(lane), cell.id]);
                row.set(lane, cell);
                changed |= 1 << y;
            }
        }
        let ageing = !(load(simd, row, plane::KEY) & (key::AGES | key::BURNING)).simd_eq(0).to_bitmask();
        if ageing == 0 || !tick.runs(Pass::Age) {
            continue;
        }
        waiting |= 1 << y;
        let at_an_end = ageing & load(simd, row, plane::LIFE).simd_le(1).to_bitmask();
        counted |= u64::from(count_down(simd, row, ageing & !at_an_end, context)) << y;
        for lane in Ones(at_an_end) {
            let before = row.get(lane);
            let cell = aged(database, tick, before, [(around.x + lane) as i32, (band * SIDE + y) as i32]);
            row.set(lane, cell);
            counted |= u64::from(cell != before) << y;
            if cell.life == 0 {
                conversions.push([before.id, cell.id]);
                changed |= 1 << y;
            }
        }
    }
    slot.changed(changed);
    slot.heated(counted);
    slot.chemistry.mark(waiting);
}

#[inline(always)]
fn unstable<S: Simd>(simd: S, row: &Row, context: &Context<'_>) -> u64 {
    let temperatures = load(simd, row, plane::TEMPERATURE);
    let [min, max] = context.tables.look_up(simd, Ids::of(simd, row), [Field::StableMin, Field::StableMax]);
    !(min.saturating_sub(temperatures) | temperatures.saturating_sub(max)).simd_eq(0).to_bitmask()
}

/// Ages `lanes`, which have more than one step left, and says whether any of them changed.
#[inline(always)]
fn count_down<S: Simd>(
    simd: S,
    row: &mut Row,
    lanes: u64,
    &Context { database, tables, tick, .. }: &Context<'_>,
) -> bool {
    let (ids, keys) = (Ids::of(simd, row), load(simd, row, plane::KEY));
    let before = [load(simd, row, plane::LIFE), load(simd, row, plane::TEMPERATURE)];
    let [quick, heat] = tables.look_up(simd, ids, [Field::Quick, Field::BurnTemperature]);
    let (burning, midway) = (having(keys, key::BURNING), mask8x64::from_bitmask(simd, lanes));
    let mut steps = burning.select(having(quick, QUICK_BURN), having(quick, QUICK_LIFE));
    let mut slow = lanes & !steps.to_bitmask();
    while let Some(lane) = Ones(slow).next() {
        let (record, group) = (database.record(row.id(lane)), ids.are(row.id(lane)));
        slow &= !group.to_bitmask();
        let [burn, life] = [steps_now(record.burn_time, tick), steps_now(record.lifetime, tick)];
        steps |= group & burning.select(mask8x64::splat(simd, burn), mask8x64::splat(simd, life));
    }
    let lives = (midway & steps).select(before[0] - 1, before[0]);
    let temperatures = (midway & burning).select(before[1].max(heat), before[1]);
    lives.store_array(&mut row.0[plane::LIFE]);
    temperatures.store_array(&mut row.0[plane::TEMPERATURE]);
    ((lives ^ before[0]) | (temperatures ^ before[1])).simd_eq(0).any_false()
}
