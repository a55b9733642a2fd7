//! The CPU/GPU switch.

use eframe::egui::Context;
use matter_core::{Cpu, Simulation};
use matter_gpu::{Gpu, GpuError, OnGpu};

use crate::worker::Worker;

pub struct Backend {
    pub wants_gpu: bool,
    gpu: Option<Gpu>,
    /// Compiling the kernels can take seconds.
    opener: Worker<(), Result<Gpu, GpuError>>,
}

impl Backend {
    pub fn new(context: &Context) -> Self {
        let opener = Worker::spawn(context, |mut desk| {
            while desk.next().is_some() {
                desk.report(Gpu::new());
            }
        });
        Self { wants_gpu: false, gpu: None, opener }
    }

    pub fn is_starting(&self) -> bool {
        self.opener.is_busy()
    }

    /// Moves the world to where it is wanted, and gives a notice if it has.
    pub fn settle(&mut self, world: &mut Simulation) -> Option<String> {
        self.try_to_settle(world).unwrap_or_else(|error| {
            (self.wants_gpu, self.gpu) = (false, None);
            Some(format!("The world runs on the CPU: {error}"))
        })
    }

    fn try_to_settle(&mut self, world: &mut Simulation) -> anyhow::Result<Option<String>> {
        if let Some(opened) = self.opener.reports().pop() {
            self.gpu = Some(opened?);
        }
        match (self.wants_gpu, &self.gpu, world.gpu_status()) {
            (true, _, Some(status)) => status.cpu_reason.map_or(Ok(()), Err)?,
            (true, Some(gpu), None) => {
                world.set_backend(gpu)?;
                return Ok(Some(format!("The world runs on {}", gpu.adapter().name)));
            }
            (true, None, None) if !self.is_starting() => self.opener.send(()),
            (false, _, Some(_)) => world.set_backend(&Cpu)?,
            _ => {}
        }
        Ok(None)
    }
}
