//! How a simulation gets its backend.

use std::sync::Arc;

use super::Backend;
use crate::geometry::Size;
use crate::reference::Reference;
use crate::tuned::{Tuned, TunedOptions};
use crate::{BakedDatabase, SimulationError};

/// Something that can run a world: [`Cpu`], or a device from `matter-gpu`. All give the same cells.
///
/// Only Matter's own crates implement it.
pub trait Stepper: std::fmt::Debug + Send + Sync + 'static {
    /// A backend with an empty world.
    #[doc(hidden)]
    fn start(&self, setup: Setup) -> Result<Box<dyn Backend>, SimulationError>;
}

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

#[derive(Clone, Copy, Debug)]
pub(crate) struct CpuOptions {
    pub reference: bool,
    pub tuned: TunedOptions,
}

/// What a backend starts from.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The substances and reactions.
    pub database: Arc<BakedDatabase>,
    /// The world's width and height.
    pub size: Size,
    /// Its first revision, in which every cell counts as changed.
    pub revision: u64,
    pub(crate) cpu: CpuOptions,
}

impl Setup {
    /// Whether parts of the world may sleep.
    pub fn sleeping(&self) -> bool {
        self.cpu.tuned.sleeping
    }

    /// The CPU backend as it was asked for or, if the machine cannot give that, on the calling thread.
    pub fn fallback(self) -> Box<dyn Backend> {
        Cpu.start(self.clone()).unwrap_or_else(|_| {
            let size = self.size.0.map(|side| side as usize);
            Box::new(Tuned::single_threaded(self.database, size, self.revision, self.cpu.tuned.sleeping))
        })
    }
}
