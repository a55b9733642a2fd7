//! Taking the exact state of a world, and going back to it.

use std::sync::Arc;

use super::state::State;
use super::{Simulation, SimulationError};
use crate::Snapshot;
use crate::query::view::Follower;

impl Simulation {
    /// The exact state, for rollback or to send to a peer.
    ///
    /// The tuned stepper copies only what has changed since its last snapshot or restore. For that it keeps
    /// the last one, which takes 4 to 7 bytes for each occupied cell.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            database: Arc::clone(&self.database),
            state: self.state.clone(),
            cells: self.backend.freeze(),
            lost_events: self.events.lost,
            is_exact: true,
            mark: self.recording.as_ref().and_then(|recording| recording.mark()),
        }
    }

    /// Carries on bit for bit from a snapshot, which may be earlier, later or of another world.
    ///
    /// # Errors
    /// If the snapshot has another size or database fingerprint.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SimulationError> {
        snapshot.check_fits(self.state.size, &self.database)?;
        self.backend.restore(&snapshot.cells, self.state.tick, snapshot.state.tick);
        self.replace_state(snapshot.state.clone());
        self.events.rewind(self.state.tick, snapshot.lost_events);
        self.record_restore(snapshot);
        Ok(())
    }

    /// Takes a state that no tick or command has led to, and drops what was worked out from the old one.
    pub(super) fn replace_state(&mut self, state: State) {
        self.sources_changed |= self.state.sources != state.sources;
        self.state = state;
        self.stalled_at = None;
        self.cover.take();
        Follower::note_jump(&mut self.follower);
    }
}
