//! When a paint happens: once, or again and again over a range of ticks.

use crate::authoring::text::Entry;

#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    first: u64,
    every: u64,
    pub count: u64,
}

impl Timing {
    pub fn check(
        entry: &mut Entry<'_>,
        tick: Option<i64>,
        last_tick: Option<i64>,
        every: Option<i64>,
    ) -> Option<Self> {
        if every.is_some() && !entry.origin.has("last_tick") {
            entry.error("every", "every has no last_tick", "add last_tick, the tick at which repeating ends");
        }
        let (first, every) = (tick.unwrap_or(0), every.unwrap_or(1));
        let last = last_tick.unwrap_or(first);
        if last < first {
            entry.error(
                "last_tick",
                format_args!("last_tick = {last} is before tick = {first}"),
                "swap the two",
            );
        }
        let in_range = entry.within("tick", first, 0..=i64::MAX, "")
            & entry.within("every", every, 1..=i64::MAX, " ticks");
        (in_range && last >= first).then(|| Self {
            first: first as u64,
            every: every as u64,
            count: ((last - first) / every) as u64 + 1,
        })
    }

    pub fn ticks(self) -> impl Iterator<Item = u64> {
        (0..self.count).map(move |index| self.first + index * self.every)
    }
}
