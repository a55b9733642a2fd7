//! Taking the exact state of a world, and going back to it.

use std::sync::Arc;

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
            events: self.events.progress(),
            mark: self.recording.as_ref().and_then(|recording| recording.mark()),
        }
    }

    /// Carries on bit for bit from a snapshot, which may be earlier, later or of another world.
    ///
    /// # Errors
    /// If the snapshot has another size or database fingerprint.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SimulationError> {
        snapshot.check_fits(self.state.size, &self.database)?;
        // Scheduled stamps go by name, and names are outside the fingerprint.
        if !Arc::ptr_eq(&snapshot.database, &self.database) {
            snapshot.state.queue.iter().try_for_each(|(_, command)| command.check(&self.database))?;
        }
        self.backend.restore(&snapshot.cells, self.state.tick, snapshot.state.tick);
        self.sources_changed |= !Arc::ptr_eq(&self.state.sources, &snapshot.state.sources);
        self.state = snapshot.state.clone();
        self.events.rewind(self.state.tick, &snapshot.events);
        Follower::note_jump(&mut self.follower);
        self.record_restore(snapshot);
        Ok(())
    }
}
