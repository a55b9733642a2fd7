//! Notes what happens to a world, for a replay.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::queue::Queue;
use super::{Command, Simulation};
use crate::{Replay, Snapshot};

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
    events: Vec<Happening>,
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
    fn cut(&mut self, length: usize) {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        self.events.truncate(length);
        self.stretches.truncate(self.stretches.partition_point(|&(start, _)| start < length));
        self.stretches.push((length, SERIAL.fetch_add(1, Ordering::Relaxed)));
    }

    /// Forgets what came after `mark`, if that is part of this history.
    fn rewind(&mut self, mark: Option<Mark>) -> bool {
        let known = mark.filter(|&mark| self.mark_at(mark.0) == Some(mark));
        known.inspect(|&Mark(length, _)| self.cut(length)).is_some()
    }
}

impl Simulation {
    /// Starts noting every command and the hash after every tick, and drops any earlier recording.
    ///
    /// Ticks that a rollback undoes are left out, and so are commands that change nothing, such as a move of a body to
    /// where it is. A reload, or a snapshot from elsewhere, is stored whole.
    pub fn start_recording(&mut self) {
        self.recording.insert(Recording::default()).cut(0);
        self.record_jump();
    }

    /// Stops recording, and gives the replay. `None` if it was not recording.
    pub fn finish_recording(&mut self) -> Option<Replay> {
        let events = self.recording.take()?.events.into_iter();
        Some(Replay::new(self.state.size, events, self.hash()))
    }

    pub(super) fn record(&mut self, event: impl FnOnce(&Self) -> Happening) {
        if let Some(mut recording) = self.recording.take() {
            recording.events.push(event(self));
            self.recording = Some(recording);
        }
    }

    pub(super) fn record_restore(&mut self, snapshot: &Snapshot) {
        let rewound = self.recording.as_mut().is_some_and(|recording| recording.rewind(snapshot.mark));
        // Rewinding forgets a reload since the snapshot, but the world keeps that database and its colours.
        if !rewound || !Arc::ptr_eq(&snapshot.database, &self.database) {
            self.record_jump();
        }
    }

    pub(super) fn record_jump(&mut self) {
        self.record(|world| {
            let mut snapshot = world.snapshot();
            // Scheduled commands are noted as they apply.
            snapshot.state.queue = Queue::starting_at(world.tick());
            Happening::Jump(Box::new(snapshot))
        });
    }
}
