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

/// How long a recording was, and the serial number of its last event.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize, u64);

/// Each event has a serial number that no other has, in any world, so a mark cannot match another history.
#[derive(Default)]
pub(crate) struct Recording(Vec<(u64, Happening)>);

impl Recording {
    pub fn mark(&self) -> Option<Mark> {
        Some(Mark(self.0.len(), self.0.last()?.0))
    }

    /// Forgets what came after `mark`, if that is part of this history.
    fn rewind(&mut self, mark: Option<Mark>) -> bool {
        let known =
            mark.filter(|&Mark(length, serial)| self.0.get(length - 1).is_some_and(|last| last.0 == serial));
        known.inspect(|&Mark(length, _)| self.0.truncate(length)).is_some()
    }
}

impl Simulation {
    /// Starts noting every command and the hash after every tick, and drops any earlier recording.
    ///
    /// Ticks that a rollback undoes are left out. A reload, or a snapshot from elsewhere, is stored whole.
    pub fn start_recording(&mut self) {
        self.recording = Some(Recording::default());
        self.record_jump();
    }

    /// Stops recording, and gives the replay. `None` if it was not recording.
    pub fn finish_recording(&mut self) -> Option<Replay> {
        let events = self.recording.take()?.0.into_iter().map(|(_, event)| event);
        Some(Replay::new(self.state.size, events, self.hash()))
    }

    pub(super) fn record(&mut self, event: impl FnOnce(&Self) -> Happening) {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        if let Some(mut recording) = self.recording.take() {
            recording.0.push((SERIAL.fetch_add(1, Ordering::Relaxed), event(self)));
            self.recording = Some(recording);
        }
    }

    pub(super) fn record_restore(&mut self, snapshot: &Snapshot) {
        let rewound = self.recording.as_mut().is_some_and(|recording| recording.rewind(snapshot.mark));
        // Rewinding forgets a reload since the snapshot, but the world keeps that database and its names.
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
