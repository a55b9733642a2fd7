//! How a simulation gets its backend.

use std::sync::Arc;

use super::Backend;
use crate::baked::BakedDatabase;
use crate::base::error::SimulationError;
use crate::base::geometry::Size;
use crate::base::instruction_set::InstructionSet;

/// Something that can run a world: [`Cpu`](crate::Cpu), or a device from `matter-gpu`. All give the same cells.
///
/// Only Matter's own crates implement it.
pub trait Stepper: std::fmt::Debug + Send + Sync + 'static {
    /// A backend with an empty world.
    #[doc(hidden)]
    fn start(&self, setup: Setup) -> Result<Box<dyn Backend>, SimulationError>;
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
    /// The backend's first revision, in which every cell counts as changed.
    pub revision: u64,
    pub(crate) cpu: CpuOptions,
}

impl Setup {
    /// Whether parts of the world may sleep.
    pub fn sleeping(&self) -> bool {
        self.cpu.tuned.sleeping
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TunedOptions {
    pub threads: Option<usize>,
    pub instruction_set: Option<InstructionSet>,
    pub sleeping: bool,
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    pub always_threaded: bool,
}
