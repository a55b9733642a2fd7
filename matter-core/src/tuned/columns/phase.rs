//! ChangePhase: looks closer only at cells outside the range in which their whole chunk is stable.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Surroundings;
use crate::rules::transform::phase_change;
use crate::tuned::bits::Ones;
use crate::tuned::chunk::plane;
use crate::tuned::lanes::{Ids, load};
use crate::tuned::slot::Slot;
use crate::tuned::survey::Survey;

#[inline(always)]
pub(super) fn change_phase<S: Simd>(
    simd: S,
    slot: &mut Slot,
    survey: &Survey,
    conversions: &mut Vec<[u16; 2]>,
    around: &Surroundings<'_>,
) {
    let database = around.context.database;
    if slot.chemistry.rows() == 0 {
        return;
    }
    let rows = slot.chemistry.rows() & survey.occupied_rows;
    let Some(chunk) = slot.cells.as_deref_mut().filter(|_| survey.palette.stable != [0, 255]) else { return };
    let mut changed = 0;
    for y in Ones(rows) {
        let row = &mut chunk[y];
        let temperatures = load(simd, row, plane::TEMPERATURE);
        let mut suspects = outside(temperatures, survey.palette.stable)
            & !load(simd, row, plane::KEY).simd_eq(0).to_bitmask();
        let ids = Ids::of(simd, row);
        while let Some(lane) = Ones(suspects).next() {
            let id = row.id(lane);
            let (record, group) = (database.record(id), ids.are(id).to_bitmask());
            suspects &= !group;
            for lane in Ones(group & outside(temperatures, [record.stable_min, record.stable_max])) {
                if let Some(cell) = phase_change(database, row.get(lane)) {
                    row.set(lane, cell);
                    conversions.push([id, cell.id]);
                    changed |= 1 << y;
                }
            }
        }
    }
    slot.changed(changed);
}

#[inline(always)]
fn outside<S: Simd>(temperatures: u8x64<S>, [min, max]: [i16; 2]) -> u64 {
    // Without a branch, which makes LLVM take the vectors apart.
    let always = 0_u64.wrapping_sub(u64::from(min > max));
    always | !temperatures.max(min as u8).min(max as u8).simd_eq(temperatures).to_bitmask()
}
