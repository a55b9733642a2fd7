//! Bytes of the substance records, laid out so that one shuffle looks up a whole row.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::bits::Ones;
use super::lanes::{Ids, shuffle};
use crate::BakedDatabase;
use crate::baked::SubstanceRecord;
use crate::rules::movement::step_chance;

/// How many IDs one shuffle covers, at most.
const PAGE: usize = 64;

/// Its lifetime takes a step in every tick.
pub(super) const QUICK_LIFE: u8 = 1;
/// Its burn time does.
pub(super) const QUICK_BURN: u8 = 2;
/// A flame can light it.
pub(super) const FLAMMABLE: u8 = 4;

#[derive(Clone, Copy)]
pub(super) enum Field {
    Key,
    Conductance,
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
    /// Which of [`QUICK_LIFE`], [`QUICK_BURN`] and [`FLAMMABLE`] hold.
    Flags,
    BurnTemperature,
    LifeLeast,
    LifeSpread,
    BurnLeast,
    BurnSpread,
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
    let flag = |holds: bool, bit: u8| if holds { bit } else { 0 };
    let short_of = |cells: u32| {
        (((cells - 1) << 14) - 1).checked_div(record.reach.into()).map_or(u8::MAX, |draw| draw.min(255) as u8)
    };
    [
        record.key,
        record.conductance,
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
        flag(record.lifetime.period == 1, QUICK_LIFE)
            | flag(record.burn_time.period == 1, QUICK_BURN)
            | flag(record.flammability > 0, FLAMMABLE),
        record.burn_temperature,
        record.lifetime.least,
        record.lifetime.spread,
        record.burn_time.least,
        record.burn_time.spread,
        record.fire,
        (record.flammability >> 24) as u8,
        record.ignition_point.min(255) as u8,
    ]
}

pub(super) struct Tables {
    pages: Vec<[[u8; PAGE]; FIELDS]>,
    /// In rising order.
    pub explosives: Vec<u16>,
}

impl Tables {
    pub fn new(database: &BakedDatabase) -> Self {
        let mut pages = vec![[[0; PAGE]; FIELDS]; database.id_count().div_ceil(PAGE)];
        for (id, record) in database.records.substances.iter().enumerate() {
            pages[id / PAGE]
                .iter_mut()
                .zip(fields(record))
                .for_each(|(table, value)| table[id % PAGE] = value);
        }
        let explosives =
            (0..=u16::MAX).zip(&database.records.substances).filter(|(_, record)| record.blast_strength > 0);
        Self { pages, explosives: explosives.map(|(id, _)| id).collect() }
    }

    /// The cost grows with the pages that a row draws on, not with the database.
    #[inline(always)]
    pub fn look_up<S: Simd, const N: usize>(
        &self,
        simd: S,
        ids: Ids<S>,
        fields: [Field; N],
    ) -> [u8x64<S>; N] {
        // Narrower vectors shuffle quickly only within 16 bytes.
        let span = if S::u8s::LEN == PAGE { PAGE } else { 16 };
        let (indices, spans) = (ids.low & (span as u8 - 1), Ids { low: ids.low & !(span as u8 - 1), ..ids });
        let mut values = [indices; N];
        for (values, field) in values.iter_mut().zip(fields) {
            *values = self.shuffled(simd, 0, field, indices);
        }
        let mut lanes = !(spans.low | spans.high).simd_eq(0).to_bitmask();
        while let Some(lane) = Ones(lanes).next() {
            let first = spans.at(lane);
            let group = spans.are(first);
            lanes &= !group.to_bitmask();
            for (values, field) in values.iter_mut().zip(fields) {
                *values = group.select(self.shuffled(simd, first.into(), field, indices), *values);
            }
        }
        values
    }

    /// A field of the IDs that are `indices` past `first`.
    #[inline(always)]
    fn shuffled<S: Simd>(&self, simd: S, first: usize, field: Field, indices: u8x64<S>) -> u8x64<S> {
        let table = &self.pages[first / PAGE][field as usize];
        if S::u8s::LEN == PAGE {
            u8x64::load_array_ref(simd, table).swizzle_dyn(indices)
        } else {
            shuffle(simd, &table.as_chunks().0[first % PAGE / 16], indices)
        }
    }
}
