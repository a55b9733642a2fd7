//! The commands that wait for a later tick. Snapshots share them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Command;

/// While it is shared it keeps the commands of past ticks, since removing them would copy the rest.
#[derive(Clone, Default)]
pub(crate) struct Queue {
    by_tick: Arc<BTreeMap<u64, Arc<Vec<Command>>>>,
    /// Commands up to this tick have been handed out.
    now: u64,
    /// The waiting commands that may each add a source. They count towards the limit, so they cannot fail.
    pub sources: usize,
}

impl Queue {
    pub fn starting_at(now: u64) -> Self {
        Self { now, ..Self::default() }
    }

    /// `tick` must be later than the present.
    pub fn push(&mut self, tick: u64, command: Command) {
        self.sources += usize::from(command.sets_source());
        let by_tick = Arc::make_mut(&mut self.by_tick);
        Arc::make_mut(by_tick.entry(tick).or_default()).push(command);
        self.forget_past();
    }

    /// Moves on by one tick, and gives its commands.
    pub fn advance(&mut self) -> Option<Arc<Vec<Command>>> {
        self.now += 1;
        let due = Arc::clone(self.by_tick.get(&self.now)?);
        self.sources -= due.iter().filter(|command| command.sets_source()).count();
        self.forget_past();
        Some(due)
    }

    fn forget_past(&mut self) {
        let Some(by_tick) = Arc::get_mut(&mut self.by_tick) else { return };
        while let Some(first) = by_tick.first_entry().filter(|first| *first.key() <= self.now) {
            first.remove();
        }
    }

    /// The waiting commands with their ticks, in the order that they will apply.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &Command)> {
        self.by_tick
            .range(self.now + 1..)
            .flat_map(|(&tick, commands)| commands.iter().map(move |command| (tick, command)))
    }

    /// As it will be at a later tick, if nothing is added.
    pub fn at(&self, now: u64) -> Option<Self> {
        let passed =
            self.iter().take_while(|&(tick, _)| tick <= now).filter(|(_, command)| command.sets_source());
        (now >= self.now).then(|| Self {
            by_tick: Arc::clone(&self.by_tick),
            now,
            sources: self.sources - passed.count(),
        })
    }
}

impl PartialEq for Queue {
    fn eq(&self, other: &Self) -> bool {
        self.by_tick.range(self.now + 1..).eq(other.by_tick.range(other.now + 1..))
    }
}
