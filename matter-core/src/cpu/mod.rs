//! The two steppers that run on the processor: the plain reference, and the tuned one.

pub(crate) mod reference;
pub(crate) mod tuned;

use reference::Reference;
use tuned::Tuned;

use crate::backend::Backend;
use crate::backend::setup::{Setup, Stepper};
use crate::base::error::SimulationError;

/// The processor, with the threads and other options that the world was built with.
#[derive(Clone, Copy, Debug)]
pub struct Cpu;

impl Stepper for Cpu {
    fn start(&self, setup: Setup) -> Result<Box<dyn Backend>, SimulationError> {
        let Setup { database, size, revision, cpu } = setup;
        let size = size.0.map(|side| side as usize);
        Ok(if cpu.reference {
            Box::new(Reference::new(database, size, revision)?)
        } else {
            Box::new(Tuned::new(database, size, revision, cpu.tuned)?)
        })
    }
}

impl Setup {
    /// The CPU backend as it was asked for or, if the machine cannot give that, on the calling thread.
    pub fn fallback(self) -> Box<dyn Backend> {
        Cpu.start(self.clone()).unwrap_or_else(|_| {
            let size = self.size.0.map(|side| side as usize);
            Box::new(Tuned::single_threaded(self.database, size, self.revision, self.cpu.tuned.sleeping))
        })
    }
}

/// The most threads that a simulation takes.
pub(crate) const MAX_THREADS: usize = 256;
