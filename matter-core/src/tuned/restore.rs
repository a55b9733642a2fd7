//! Puts a snapshot's cells back, touching only the stripes that may differ, and wakes what that affects.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::bits::Ones;
use super::chunk::Row;
use super::lanes::Ids;
use super::ledger::TIMER;
use super::world::World;
use crate::frozen::{Frozen, Page};
use crate::row::STRIPE;

impl World {
    pub fn restore(&mut self, frozen: &Frozen, [from, to]: [u64; 2], level: Level) {
        for (_, slot) in self.live_slots() {
            // The next tick may repeat the pairing of the last, so a row's quiet tick no longer counts.
            for wake in [&mut slot.motion, &mut slot.heat, &mut slot.chemistry] {
                wake.mark(wake.rows());
            }
        }
        let ledger = self.ledger_mut();
        for chunk in ledger.frozen.unshared(frozen) {
            let stripes = ledger.frozen.page(chunk).stripes.iter().zip(&frozen.page(chunk).stripes);
            let parts = stripes.rfold(0, |parts, (own, other)| {
                parts << 1 | u16::from(own.as_ref().map(Arc::as_ptr) != other.as_ref().map(Arc::as_ptr))
            });
            ledger.unfrozen.add(chunk, parts | TIMER);
        }
        while let Some((chunk, parts)) = self.ledger_mut().unfrozen.pop() {
            let page = frozen.page(chunk);
            dispatch!(level, simd => self.restore_stripes(simd, chunk, page, parts & !TIMER));
            self.ledger_mut().adopt(chunk, page);
            let slot = self.wake(chunk % self.columns(), chunk / self.columns());
            if slot.timer.remaining(from) == 0 && page.timer > to {
                slot.heat.mark(u64::MAX);
            }
            slot.timer.until = page.timer;
        }
        // Going back restarts the timers that ran out on the way, and with them the differences of 1 °C.
        for band in self.bands.iter_mut().filter(|_| to < from) {
            for slot in band.slots.iter_mut().filter(|slot| (to + 1..=from).contains(&slot.timer.until)) {
                slot.heat.mark(u64::MAX);
                band.live = true;
            }
        }
        self.commit(0..self.bands.len());
        self.ledger_mut().settle(frozen);
    }

    #[inline(always)]
    fn restore_stripes<S: Simd>(&mut self, simd: S, chunk: usize, page: &Page, stripes: u16) {
        let columns = self.columns();
        let slot = &mut self.bands[chunk / columns].slots[chunk % columns];
        let mut changed = 0;
        for stripe in Ones(stripes.into()) {
            for y in stripe * STRIPE..(stripe + 1) * STRIPE {
                let (old, new) = (&slot.chunk()[y], page.row(y));
                if old.0 != new.0 {
                    recount(simd, &mut self.counts, old, &new);
                    slot.chunk_mut(&self.spare_chunks)[y] = new;
                    changed |= 1 << y;
                }
            }
        }
        slot.changed(changed);
    }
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
