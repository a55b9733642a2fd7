//! Runs a world on the CPU and on a GPU, and finds where they part.

use matter_core::backend::Pass;
use matter_core::{Simulation, Snapshot};

use crate::{GpuError, OnGpu};

/// Steps two worlds that start equal, one on the CPU and one on a GPU, and compares their hashes after every tick.
///
/// # Errors
/// [`GpuError::Diverged`] names the first tick, pass and cell that differ, and both worlds are left just after that
/// pass. The call also fails if the second world is not on a GPU, or has had to fall back to the CPU.
pub fn compare(cpu: &mut Simulation, gpu: &mut Simulation, ticks: u64) -> Result<(), GpuError> {
    if !agree(cpu, gpu)? {
        return Err(divergence(cpu, gpu, Some("the first paints".into())));
    }
    for _ in 0..ticks {
        let before = cpu.snapshot();
        cpu.step();
        gpu.step();
        if !agree(cpu, gpu)? {
            let whole_tick = divergence(cpu, gpu, None);
            return Err(first_differing_pass(cpu, gpu, &before).unwrap_or(whole_tick));
        }
    }
    Ok(())
}

fn agree(cpu: &Simulation, gpu: &Simulation) -> Result<bool, GpuError> {
    let alike = cpu.hash() == gpu.hash();
    match gpu.gpu_status().map(|status| status.cpu_reason) {
        Some(None) => Ok(alike),
        Some(Some(reason)) => Err(GpuError::NotOnGpu { reason: reason.to_string() }),
        None => Err(GpuError::NotOnGpu { reason: "build it with a Gpu as its backend".into() }),
    }
}

/// Runs the tick again with ever more of its passes.
fn first_differing_pass(cpu: &mut Simulation, gpu: &mut Simulation, before: &Snapshot) -> Option<GpuError> {
    for count in 0..=Pass::ALL.len() {
        let passes = &Pass::ALL[..count];
        for world in [&mut *cpu, &mut *gpu] {
            world.restore(before).ok()?;
            world.set_passes(passes);
            world.step();
            world.set_passes(Pass::ALL);
        }
        if cpu.hash() != gpu.hash() {
            let pass = passes.last().map_or("the commands".into(), |pass| format!("{pass:?}"));
            return Some(divergence(cpu, gpu, Some(pass)));
        }
    }
    None
}

fn divergence(cpu: &Simulation, gpu: &Simulation, pass: Option<String>) -> GpuError {
    let difference = cpu.snapshot().diff(&gpu.snapshot());
    GpuError::Diverged {
        tick: cpu.tick(),
        pass,
        cell: difference.as_ref().and_then(|difference| difference.cell()),
        detail: difference.map_or("the hashes differ, though the states are alike".into(), |found| {
            format!("{found} (the CPU's comes first)")
        }),
    }
}
