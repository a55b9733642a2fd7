//! Backends
//!
//! Every backend gives the same cells. A simulation starts on the CPU.

use matter_core::{Cpu, Simulation};
#[cfg(feature = "gpu")]
use matter_gpu::{Automatic, Gpu, OnGpu};

use super::prelude::*;

/// What runs simulations. It never changes. Making one for a GPU compiles kernels, so make one and share it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterBackend {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterBackend => Stepper);

/// The CPU.
pub const MATTER_BACKEND_CPU: u32 = 0;
/// The fastest adapter that wgpu finds, even a software driver. It has a device of its own.
pub const MATTER_BACKEND_GPU: u32 = 1;
/// A hardware GPU that passes a self-check and can hold the world, or else the CPU.
pub const MATTER_BACKEND_AUTOMATIC: u32 = 2;

/// What a `MatterBackend` names.
pub enum Stepper {
    /// Also the automatic choice of a build with no other.
    Cpu,
    /// Any adapter.
    #[cfg(feature = "gpu")]
    Gpu(Gpu),
    /// It may have chosen the CPU.
    #[cfg(feature = "gpu")]
    Automatic(Automatic),
}

impl Stepper {
    #[cfg(feature = "gpu")]
    fn new(kind: u32) -> Outcome<Self> {
        Ok(match kind {
            MATTER_BACKEND_GPU => {
                Self::Gpu(Gpu::new().map_err(|error| Failure::new(MATTER_ERROR_BACKEND, error))?)
            }
            MATTER_BACKEND_AUTOMATIC => Self::Automatic(Automatic::new()),
            _ => Self::Cpu,
        })
    }

    #[cfg(not(feature = "gpu"))]
    fn new(kind: u32) -> Outcome<Self> {
        let message =
            "this libmatter was built without the GPU backend; use the CPU, or build it with MATTER_GPU=ON";
        if kind == MATTER_BACKEND_GPU {
            Err(Failure::new(MATTER_ERROR_BACKEND, message))
        } else {
            Ok(Self::Cpu)
        }
    }
}

#[derive(Default)]
pub(crate) struct Placement {
    pub is_on_gpu: bool,
    /// The adapter's name, or why the CPU has taken over.
    detail: Option<String>,
}

#[cfg(feature = "gpu")]
pub(crate) fn placement(world: &Simulation) -> Placement {
    world.gpu_status().map_or_else(Placement::default, |status| Placement {
        is_on_gpu: status.cpu_reason.is_none(),
        detail: status
            .cpu_reason
            .map(|reason| reason.to_string())
            .or(status.adapter.map(|adapter| adapter.name)),
    })
}

#[cfg(not(feature = "gpu"))]
pub(crate) fn placement(_: &Simulation) -> Placement {
    Placement::default()
}

/// `kind` is a `MATTER_BACKEND_*`. Only `MATTER_BACKEND_GPU` can give `MATTER_ERROR_BACKEND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_backend_create(kind: u32, backend: *mut MatterBackend) -> MatterStatus {
    create(backend, || Stepper::new(within(kind, "kind", MATTER_BACKEND_CPU..=MATTER_BACKEND_AUTOMATIC)?))
}

/// Carries on with this backend, bit for bit, at any tick. If a GPU is lost later, the CPU takes over by itself.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_set_backend(
    simulation: MatterSimulation,
    backend: MatterBackend,
) -> MatterStatus {
    guard(|| {
        running(simulation, |world| {
            Ok(match &*backend.get()? {
                Stepper::Cpu => world.set_backend(&Cpu),
                #[cfg(feature = "gpu")]
                Stepper::Gpu(gpu) => world.set_backend(gpu),
                #[cfg(feature = "gpu")]
                Stepper::Automatic(automatic) => world.set_backend(automatic),
            }?)
        })
    })
}

/// Where it runs, for a log: "CPU", "GPU: " and the adapter's name, or "CPU: " and why no GPU does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_describe_backend(
    simulation: MatterSimulation,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| {
        let Placement { is_on_gpu, detail } = running(simulation, |world| Ok(placement(world)))?;
        let place = if is_on_gpu { "GPU" } else { "CPU" };
        give_text(
            &detail.map_or(place.into(), |detail| format!("{place}: {detail}")),
            buffer,
            capacity,
            length,
        )
    })
}
