//! Notes what happens to a world, for a replay.

use std::sync::atomic::{AtomicU64, Ordering};

use super::snapshot::Snapshot;
use crate::state::command::Command;

pub(crate) enum Happening {
    /// The start, or a change that no command describes.
    Jump(Box<Snapshot>),
    Command(Command),
    /// A tick, and the hash after it.
    Step(u64),
}

/// How long a recording was, and the serial number of the stretch that held its last event.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mark(usize, u64);

#[derive(Default)]
pub(crate) struct Recording {
    pub events: Vec<Happening>,
    /// Where each stretch between two rollbacks starts, with a serial number that no other has, in any world. So a mark
    /// cannot match another history.
    stretches: Vec<(usize, u64)>,
}

impl Recording {
    pub fn mark(&self) -> Option<Mark> {
        self.mark_at(self.events.len())
    }

    fn mark_at(&self, length: usize) -> Option<Mark> {
        let stretch = self.stretches.partition_point(|&(start, _)| start < length).checked_sub(1)?;
        (length <= self.events.len()).then(|| Mark(length, self.stretches[stretch].1))
    }

    /// Forgets all but the first `length` events, and starts a new stretch.
    pub fn cut(&mut self, length: usize) {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        self.events.truncate(length);
        self.stretches.truncate(self.stretches.partition_point(|&(start, _)| start < length));
        self.stretches.push((length, SERIAL.fetch_add(1, Ordering::Relaxed)));
    }

    /// Forgets what came after `mark`, if that is part of this history.
    pub fn rewind(&mut self, mark: Option<Mark>) -> bool {
        let known = mark.filter(|&mark| self.mark_at(mark.0) == Some(mark));
        known.inspect(|&Mark(length, _)| self.cut(length)).is_some()
    }
}
