//! What a run says about the GPU.

use anyhow::{Result, bail};
use matter_core::Simulation;
use matter_gpu::{GpuStatus, OnGpu};

use crate::report::{Report, plain};

/// Whoever asks for the GPU wants its results, so the CPU taking over is an error here.
pub fn check_still_on_gpu(simulation: &Simulation) -> Result<()> {
    match simulation.gpu_status().and_then(|status| status.cpu_reason) {
        Some(reason) => bail!("{reason}; run it again, or use --backend cpu"),
        None => Ok(()),
    }
}

/// Names the adapter, if there is one.
pub fn with_adapter(mut report: Report, simulation: &Simulation) -> Report {
    let Some(GpuStatus { adapter: Some(adapter), gpu_ticks, .. }) = simulation.gpu_status() else {
        return report;
    };
    let is_software = adapter.device_type == matter_gpu::wgpu::DeviceType::Cpu;
    let note = if is_software { ", a software driver" } else { "" };
    report.text += &format!("\non {} through {}{note}", plain(&adapter.name), adapter.backend);
    report.json["adapter"] = adapter.name.into();
    report.json["graphics_api"] = adapter.backend.to_str().into();
    report.json["software_adapter"] = is_software.into();
    report.json["gpu_ticks"] = gpu_ticks.into();
    report
}
