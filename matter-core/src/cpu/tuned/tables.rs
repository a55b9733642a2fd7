//! Bytes of the substance records, laid out so that one shuffle looks up a whole row.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::lanes::shuffle;
use crate::baked::{BakedDatabase, SubstanceRecord};
use crate::base::bits::Ones;
use crate::cell::vectors::Ids;
use crate::rules::movement::step_chance;

/// How many IDs one shuffle covers, at most.
const PAGE: usize = 64;

/// The substance's lifetime takes a step in every tick.
pub(super) const QUICK_LIFE: u8 = 1;
/// The substance's burn time takes a step in every tick.
pub(super) const QUICK_BURN: u8 = 2;
/// A flame can light it.
pub(super) const FLAMMABLE: u8 = 4;

#[derive(Clone, Copy)]
pub(super) enum Field {
    IdLow,
    IdHigh,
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

/// A substance's fields, in the order of [`Field`].
fn fields(id: u16, record: &SubstanceRecord) -> [u8; FIELDS] {
    let [id_low, id_high] = id.to_le_bytes();
    let [weight_low, weight_high] = (record.weight as u16).to_le_bytes();
    let never_stable = record.stable_min > record.stable_max;
    let flag = |holds: bool, bit: u8| if holds { bit } else { 0 };
    let short_of = |cells: u32| {
        (((cells - 1) << 14) - 1).checked_div(record.reach.into()).map_or(u8::MAX, |draw| draw.min(255) as u8)
    };
    [
        id_low,
        id_high,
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

#[repr(align(64))]
#[derive(Clone, Copy)]
struct Page([[u8; PAGE]; FIELDS]);

/// How many IDs one shuffle covers. Narrower vectors shuffle quickly only within 16 bytes.
#[inline(always)]
fn span<S: Simd>() -> usize {
    if S::u8s::LEN == PAGE { PAGE } else { 16 }
}

pub(super) struct Tables {
    pages: Vec<Page>,
    /// For each place in a span, the commonest of the substances whose IDs have that place.
    common: Page,
    /// The IDs of the explosives, in rising order.
    pub explosives: Vec<u16>,
}

impl Tables {
    pub fn new(database: &BakedDatabase) -> Self {
        let mut pages = vec![Page([[0; PAGE]; FIELDS]); database.id_count().div_ceil(PAGE)];
        let records = || (0..=u16::MAX).zip(&database.records.substances);
        for (id, record) in records() {
            for (table, value) in pages[usize::from(id) / PAGE].0.iter_mut().zip(fields(id, record)) {
                table[usize::from(id) % PAGE] = value;
            }
        }
        let explosives = records().filter(|(_, record)| record.blast_strength > 0).map(|(id, _)| id);
        Self { common: pages[0], pages, explosives: explosives.collect() }
    }

    /// Makes the substances that have the most cells the quickest to look up. It changes no result.
    pub fn favour_common<S: Simd>(&mut self, _: S, counts: &[u64]) {
        for place in 0..span::<S>() {
            let rivals = (place..counts.len()).step_by(span::<S>());
            let Some(id) = rivals.max_by_key(|&id| counts[id]) else { return };
            for (common, table) in self.common.0.iter_mut().zip(&self.pages[id / PAGE].0) {
                common[place] = table[id % PAGE];
            }
        }
    }

    /// The cost grows with the spans that a row's less common substances draw on, not with the database.
    #[inline(always)]
    pub fn look_up<S: Simd, const N: usize>(
        &self,
        simd: S,
        ids: Ids<S>,
        fields: [Field; N],
    ) -> [u8x64<S>; N] {
        let last = span::<S>() as u8 - 1;
        let (places, spans) = (ids.low & last, Ids { low: ids.low & !last, ..ids });
        let mut values = [places; N];
        for (values, field) in values.iter_mut().zip(fields) {
            *values = shuffled(simd, &self.common, 0, field, places);
        }
        let common = Ids {
            low: shuffled(simd, &self.common, 0, Field::IdLow, places),
            high: shuffled(simd, &self.common, 0, Field::IdHigh, places),
        };
        let mut lanes = !((ids.low ^ common.low) | (ids.high ^ common.high)).simd_eq(0).to_bitmask();
        while let Some(lane) = Ones(lanes).next() {
            let first = spans.at(lane);
            let (group, page) = (spans.are(first), &self.pages[usize::from(first) / PAGE]);
            lanes &= !group.to_bitmask();
            for (values, field) in values.iter_mut().zip(fields) {
                *values = group.select(shuffled(simd, page, first.into(), field, places), *values);
            }
        }
        values
    }
}

/// A field of the IDs that are `places` past `first`, which starts a span of `page`.
#[inline(always)]
fn shuffled<S: Simd>(simd: S, page: &Page, first: usize, field: Field, places: u8x64<S>) -> u8x64<S> {
    let table = &page.0[field as usize];
    if span::<S>() == PAGE {
        u8x64::load_array_ref(simd, table).swizzle_dyn(places)
    } else {
        shuffle(simd, &table.as_chunks().0[first % PAGE / 16], places)
    }
}
