//! Bytes of the substance records, laid out so that one shuffle looks up a whole row.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::bits::Ones;
use super::lanes::{Ids, shuffle};
use crate::BakedDatabase;
use crate::baked::SubstanceRecord;
use crate::rules::movement::step_chance;

/// How many IDs one shuffle covers.
const PAGE: usize = 16;

/// Its lifetime takes a step in every tick.
pub(super) const QUICK_LIFE: u8 = 1;
/// Its burn time does.
pub(super) const QUICK_BURN: u8 = 2;

#[derive(Clone, Copy)]
pub(super) enum Field {
    WeightLow,
    WeightHigh,
    SinkChance,
    RiseChance,
    DescendChance,
    /// 255 for `empty`, so that a pair's chance is the lesser.
    DriftChance,
    /// With [`Self::StableMax`], cut to a byte. A range that holds nothing stays one.
    StableMin,
    StableMax,
    StepChance,
    Friction,
    /// The greatest draw that strides less far than this.
    StrideTwo,
    StrideThree,
    StrideFour,
    /// Which of [`QUICK_LIFE`] and [`QUICK_BURN`] hold.
    Quick,
    BurnTemperature,
    Fire,
    /// The highest byte of the flammability.
    Flammability,
    /// Cut to a byte, so that 255 may mean never.
    IgnitionPoint,
}

const FIELDS: usize = Field::IgnitionPoint as usize + 1;

/// In the order of [`Field`].
fn fields(record: &SubstanceRecord) -> [u8; FIELDS] {
    let [weight_low, weight_high] = (record.weight as u16).to_le_bytes();
    let never_stable = record.stable_min > record.stable_max;
    let short_of = |cells: u32| {
        (((cells - 1) << 14) - 1).checked_div(record.reach.into()).map_or(u8::MAX, |draw| draw.min(255) as u8)
    };
    [
        weight_low,
        weight_high,
        record.sink_chance,
        record.rise_chance,
        record.descend_chance,
        if record.key == 0 { u8::MAX } else { record.drift_chance },
        if never_stable { u8::MAX } else { record.stable_min as u8 },
        if never_stable { 0 } else { record.stable_max as u8 },
        step_chance(record),
        record.friction,
        short_of(2),
        short_of(3),
        short_of(4),
        u8::from(record.lifetime.period == 1) * QUICK_LIFE
            | u8::from(record.burn_time.period == 1) * QUICK_BURN,
        record.burn_temperature,
        record.fire,
        (record.flammability >> 8) as u8,
        record.ignition_point.min(255) as u8,
    ]
}

pub(super) struct Tables(Vec<[[u8; PAGE]; FIELDS]>);

impl Tables {
    pub fn new(database: &BakedDatabase) -> Self {
        let mut pages = vec![[[0; PAGE]; FIELDS]; database.id_count().div_ceil(PAGE)];
        for (id, record) in database.records.substances.iter().enumerate() {
            pages[id / PAGE]
                .iter_mut()
                .zip(fields(record))
                .for_each(|(table, value)| table[id % PAGE] = value);
        }
        Self(pages)
    }

    /// The cost grows with the pages that a row draws on, not with the database.
    #[inline(always)]
    pub fn look_up<S: Simd, const N: usize>(
        &self,
        simd: S,
        ids: Ids<S>,
        fields: [Field; N],
    ) -> [u8x64<S>; N] {
        let (indices, pages) = (ids.low & (PAGE as u8 - 1), Ids { low: ids.low & !(PAGE as u8 - 1), ..ids });
        let mut values = [indices; N];
        for (values, field) in values.iter_mut().zip(fields) {
            *values = shuffle(simd, &self.0[0][field as usize], indices);
        }
        let mut lanes = !(pages.low | pages.high).simd_eq(0).to_bitmask();
        while let Some(lane) = Ones(lanes).next() {
            let first = pages.at(lane);
            let (page, group) = (&self.0[usize::from(first) / PAGE], pages.are(first));
            lanes &= !group.to_bitmask();
            for (values, field) in values.iter_mut().zip(fields) {
                *values = group.select(shuffle(simd, &page[field as usize], indices), *values);
            }
        }
        values
    }
}
