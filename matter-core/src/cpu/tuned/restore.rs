//! Puts a snapshot's cells back, touching only the stripes that may differ, and wakes what that affects.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::ledger::TIMER;
use super::tables::{Field, Tables};
use super::world::World;
use crate::base::bits::Ones;
use crate::cell::row::{Row, STRIPE, STRIPES, plane};
use crate::cell::vectors::{Ids, load};
use crate::frozen::Frozen;
use crate::frozen::packing::unpack;
use crate::frozen::page::Page;

impl World {
    pub fn restore(&mut self, frozen: &Frozen, [from, to]: [u64; 2], tables: &Tables, level: Level) {
        for (_, slot) in self.live_slots() {
            // The next tick may repeat the pairing of the last, so a row's quiet tick no longer counts.
            for wake in [&mut slot.motion, &mut slot.heat, &mut slot.chemistry] {
                wake.mark(wake.rows());
            }
        }
        let ledger = self.ledger_mut();
        for chunk in ledger.frozen.unshared(frozen) {
            let (own, other) = (ledger.frozen.page(chunk), frozen.page(chunk));
            let differs = |[own, other]: [&[u8]; 2]| !std::ptr::eq(own, other) && own != other;
            let parts = (0..STRIPES).rfold(0, |parts, stripe| {
                parts << 1 | u16::from(differs([own.stripe(stripe), other.stripe(stripe)]))
            });
            ledger.unfrozen.add(chunk, parts | TIMER);
        }
        while let Some((chunk, parts)) = self.ledger_mut().unfrozen.pop() {
            let page = frozen.page(chunk);
            dispatch!(level, simd => self.restore_stripes(simd, chunk, page, parts & !TIMER, tables));
            self.ledger_mut().adopt(chunk, page);
            let slot = self.wake(chunk % self.columns(), chunk / self.columns());
            if slot.timer.remaining(from) == 0 && page.timer > to {
                slot.heat.mark(u64::MAX);
            }
            slot.timer.until = page.timer;
        }
        // Going back restarts the timers that ran out on the way, and with them the differences of 1 °C.
        for band in self.bands.iter_mut().filter(|_| to < from) {
            for column in 0..band.slots.len() {
                if (to + 1..=from).contains(&band.slots[column].timer.until) {
                    band.slots[column].heat.mark(u64::MAX);
                    band.enliven(column..column + 1);
                }
            }
        }
        self.commit(0..self.bands.len());
        self.ledger_mut().settle(frozen);
    }

    #[inline(always)]
    fn restore_stripes<S: Simd>(
        &mut self,
        simd: S,
        chunk: usize,
        page: &Page,
        stripes: u16,
        tables: &Tables,
    ) {
        let columns = self.columns();
        let slot = &mut self.bands[chunk / columns].slots[chunk % columns];
        let (mut rows, mut changed) = (bytemuck::zeroed(), 0);
        for stripe in Ones(stripes.into()) {
            unpack(simd, page.stripe(stripe), &mut rows);
            for (new, y) in rows.iter_mut().zip(stripe * STRIPE..) {
                let [keys, conductances] =
                    tables.look_up(simd, Ids::of(simd, new), [Field::Key, Field::Conductance]);
                (keys | load(simd, new, plane::KEY)).store_array(&mut new.0[plane::KEY]);
                conductances.store_array(&mut new.0[plane::CONDUCTANCE]);
                let old = &slot.chunk()[y];
                if differ(simd, old, new) {
                    recount(simd, &mut self.counts, old, new);
                    slot.chunk_mut(&self.spare_chunks)[y] = *new;
                    changed |= 1 << y;
                }
            }
        }
        slot.changed(changed);
    }
}

#[inline(always)]
fn differ<S: Simd>(simd: S, old: &Row, new: &Row) -> bool {
    let mut differences = u8x64::splat(simd, 0);
    for plane in 0..plane::COUNT {
        differences |= load(simd, old, plane) ^ load(simd, new, plane);
    }
    differences.simd_eq(0).any_false()
}

#[inline(always)]
fn recount<S: Simd>(simd: S, counts: &mut [u64], old: &Row, new: &Row) {
    let (old, new) = (Ids::of(simd, old), Ids::of(simd, new));
    let replaced = !old.equal(new).to_bitmask();
    for (ids, sign) in [(old, -1), (new, 1)] {
        let mut lanes = replaced;
        while let Some(lane) = Ones(lanes).next() {
            let (id, count) = (ids.at(lane), &mut counts[usize::from(ids.at(lane))]);
            let group = lanes & ids.are(id).to_bitmask();
            *count = count.wrapping_add_signed(sign * i64::from(group.count_ones()));
            lanes &= !group;
        }
    }
}
