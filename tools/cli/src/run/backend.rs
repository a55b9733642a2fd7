//! The stepper that `--backend` and `--threads` choose.

use anyhow::{Result, bail};
use matter_core::{Simulation, SimulationBuilder};
use matter_gpu::{Gpu, GpuStatus, OnGpu};

use crate::args::Backend;
use crate::report::{Report, plain};

pub struct Stepper {
    reference: bool,
    threads: Option<usize>,
    gpu: Option<Gpu>,
}

impl Stepper {
    pub fn open(backend: Backend, threads: Option<usize>) -> Result<Self> {
        let gpu = (backend == Backend::Gpu).then(Gpu::new).transpose()?;
        Ok(Self { reference: backend == Backend::Reference, threads, gpu })
    }

    pub fn configure(&self, builder: SimulationBuilder) -> SimulationBuilder {
        let builder =
            self.threads.into_iter().fold(builder.reference(self.reference), SimulationBuilder::threads);
        self.gpu.iter().fold(builder, SimulationBuilder::backend)
    }
}

/// Whoever asks for the GPU wants its results, so the CPU taking over is an error here.
pub fn check_still_on_gpu(simulation: &Simulation) -> Result<()> {
    match simulation.gpu_status().and_then(|status| status.cpu_reason) {
        Some(reason) => bail!("{reason}; run it again, or use --backend cpu"),
        None => Ok(()),
    }
}

/// Names the adapter, if there is one.
pub fn report_gpu(simulation: &Simulation, report: &mut Report) {
    let Some(GpuStatus { adapter: Some(adapter), gpu_ticks, .. }) = simulation.gpu_status() else { return };
    let is_software = adapter.device_type == matter_gpu::wgpu::DeviceType::Cpu;
    let note = if is_software { ", a software driver" } else { "" };
    report.text += &format!("\non {} through {}{note}", plain(&adapter.name), adapter.backend);
    report.json["adapter"] = adapter.name.into();
    report.json["graphics_api"] = adapter.backend.to_str().into();
    report.json["software_adapter"] = is_software.into();
    report.json["gpu_ticks"] = gpu_ticks.into();
}
