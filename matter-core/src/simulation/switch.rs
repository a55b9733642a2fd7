//! Which backend runs a world, and moving to another.

use std::sync::Arc;

use super::{Simulation, SimulationError};
use crate::Stepper;
use crate::backend::{Backend, Pass, Setup};
use crate::rules::tick::PassSet;

impl Simulation {
    /// Carries on with another backend, bit for bit. Requests that are under way still get their answers.
    ///
    /// # Errors
    /// If the backend cannot hold the world. It then stays where it was.
    pub fn set_backend(&mut self, stepper: &impl Stepper) -> Result<(), SimulationError> {
        let mut backend = stepper.start(Setup {
            database: Arc::clone(&self.database),
            size: self.state.size,
            revision: self.revision() + 1,
            cpu: self.cpu,
        })?;
        backend.restore(&self.backend.freeze(), 0, self.tick());
        (self.backend, self.follower) = (backend, Default::default());
        (self.sources_changed, self.stalled_at) = (true, None);
        Ok(())
    }

    /// Waits until every tick and command so far has run. On the CPU they always have.
    ///
    /// Reads wait by themselves, so only a measurement of time needs this.
    pub fn wait(&self) {
        self.backend.wait();
    }

    /// For the crate that made the backend.
    #[doc(hidden)]
    pub fn backend(&self) -> &dyn Backend {
        &*self.backend
    }

    /// Runs only these passes from now on, to find the one in which two backends part.
    #[doc(hidden)]
    pub fn set_passes(&mut self, passes: &[Pass]) {
        self.passes = PassSet::of(passes);
    }
}
