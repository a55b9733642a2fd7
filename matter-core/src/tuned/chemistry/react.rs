//! React: vectors find the pairs whose rate may have come up, and those are tried one by one.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::rates::Rates;
use super::{Site, Write};
use crate::BakedDatabase;
use crate::rules::react::{Pair, attempt, find, rate_purpose, yields};
use crate::rules::{Axis, Cells};
use crate::tuned::bits::{Ones, from_above};
use crate::tuned::chunk::SIDE;
use crate::tuned::lanes::{Ids, PairGroups, noise};
use crate::tuned::palette::Palette;

/// With more reactants than this, sorting every lane by pair is no slower than filtering them first.
const FEW: usize = 12;

/// The substances that have a partner in or beside a chunk.
pub(super) enum Reactants {
    Few { ids: [u16; FEW], len: usize },
    Any,
}

impl Reactants {
    /// For the pairs that start in the first of these chunks. `None` if there are none.
    pub fn among(
        palettes: [Option<&Palette>; 3],
        rates: &mut Rates,
        database: &BakedDatabase,
    ) -> Option<Self> {
        if palettes.into_iter().flatten().any(|palette| palette.crowded) {
            return Some(Self::Any);
        }
        let [own, right, above] = palettes.map(|palette| palette.map_or(&[][..], Palette::ids));
        let (mut ids, mut len) = ([0; FEW], 0);
        for &second in own.iter().chain(right.iter().chain(above).filter(|id| !own.contains(id))) {
            for pair in own.iter().chain(&[0]).map(|&first| [first, second]) {
                for id in rates.bound(database, pair).map_or(&[][..], |_| &pair) {
                    if !ids[..len].contains(id) {
                        let Some(free) = ids.get_mut(len) else { return Some(Self::Any) };
                        (*free, len) = (*id, len + 1);
                    }
                }
            }
        }
        (len > 0).then_some(Self::Few { ids, len })
    }

    #[inline(always)]
    fn lanes<S: Simd>(&self, row: Ids<S>) -> u64 {
        let Self::Few { ids, len } = self else { return u64::MAX };
        let mut found = row.are(ids[0]);
        for &id in &ids[1..*len] {
            found |= row.are(id);
        }
        found.to_bitmask()
    }
}

/// Returns the rows in which a pair could have reacted.
#[inline(always)]
pub(super) fn react<S: Simd>(
    simd: S,
    site: &Site<'_>,
    reactants: &Reactants,
    rates: &mut Rates,
    writes: &mut Vec<Write>,
) -> u64 {
    let &Site { world, context, column, .. } = site;
    let (left, mut restless) = (column * SIDE, 0);
    // A row that has just changed is awake anyway, which saves testing the conditions of every pair.
    let awake = world.slot(column, site.bottom / SIDE).map_or(0, |slot| slot.chemistry.marked_now());
    for row in Ones(site.rows) {
        let y = site.bottom + row;
        let first = Ids::of(simd, world.row(column, y));
        let own = reactants.lanes(first);
        if own == 0 {
            continue;
        }
        for axis in Axis::BOTH {
            let (second, others) = match axis {
                Axis::Across => (
                    first.next(if own >> 63 == 0 { 0 } else { world.row(column + 1, y).id(0) }),
                    from_above(own, 1),
                ),
                Axis::Up => {
                    let above = Ids::of(simd, world.row(column, y + 1));
                    (above, reactants.lanes(above))
                }
            };
            let mut groups = PairGroups { first, second, lanes: own & others };
            let (mut candidates, mut bounds) = (0, u8x64::splat(simd, 0));
            while let Some((pair, group)) = groups.next() {
                if let Some(bound) = rates.bound(context.database, pair) {
                    candidates |= group.to_bitmask();
                    bounds = group.select(u8x64::splat(simd, bound), bounds);
                }
            }
            // Where the last lane's neighbour was not read, its group may be mistaken.
            candidates &= own;
            if candidates == 0 {
                continue;
            }
            let pair = |lane: usize| Pair { x: (left + lane) as i32, y: y as i32, axis };
            let holds = |lane: usize| {
                [false, true].into_iter().any(|far| find(context.database, world, pair(lane), far).is_some())
            };
            if (awake | restless) >> row & 1 == 0 && Ones(candidates).any(holds) {
                restless |= 1 << row;
            }
            let draws = noise(simd, context.tick.stream(rate_purpose(axis)), left, y);
            for lane in Ones(candidates & draws.simd_le(bounds).to_bitmask()) {
                try_pair(site, pair(lane), rates, writes);
            }
        }
    }
    restless
}

fn try_pair(&Site { world, context, .. }: &Site<'_>, pair: Pair, rates: &mut Rates, writes: &mut Vec<Write>) {
    let (database, tick) = (context.database, context.tick);
    let Some(found) = attempt(database, tick, world, pair) else { return };
    let came_up = |rival: Pair| {
        let bound = rates.bound(database, rival.places().map(|(x, y)| world.id(x, y)));
        bound.is_some_and(|bound| tick.stream(rate_purpose(rival.axis)).byte(rival.x, rival.y) <= bound)
            && attempt(database, tick, world, rival).is_some()
    };
    if yields(tick, pair, came_up) {
        return;
    }
    let before = pair.places().map(|(x, y)| world.get(x as usize, y as usize));
    let after = found.products(database, tick, pair, before);
    for (index, (x, y)) in
        pair.places().into_iter().enumerate().filter(|&(index, _)| after[index] != before[index])
    {
        writes.push(Write::new(x, y, after[index]));
    }
}
