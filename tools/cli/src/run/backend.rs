//! The stepper that `--backend` and `--threads` choose.

use anyhow::Result;
use matter_core::SimulationBuilder;

use crate::args::Backend;

pub struct Stepper {
    reference: bool,
    threads: Option<usize>,
    #[cfg(feature = "gpu")]
    gpu: Option<matter_gpu::Gpu>,
}

impl Stepper {
    pub fn open(backend: Backend, threads: Option<usize>) -> Result<Self> {
        Ok(Self {
            reference: backend == Backend::Reference,
            threads,
            #[cfg(feature = "gpu")]
            gpu: (backend == Backend::Gpu).then(matter_gpu::Gpu::new).transpose()?,
        })
    }

    pub fn configure(&self, builder: SimulationBuilder) -> SimulationBuilder {
        let builder = builder.reference(self.reference);
        #[cfg(feature = "gpu")]
        let builder = self.gpu.iter().fold(builder, SimulationBuilder::backend);
        self.threads.into_iter().fold(builder, SimulationBuilder::threads)
    }
}
