//! Backends
//!
//! Every backend gives the same cells. A simulation starts on the CPU.

use matter_core::{Cpu, Simulation};
#[cfg(feature = "gpu")]
use matter_gpu::{Automatic, Gpu, OnGpu};

use super::prelude::*;

/// A backend, which runs simulations on the CPU or on a GPU. A backend never changes. Creating a GPU backend compiles
/// its kernels, so create one backend and share it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterBackend {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterBackend => Stepper);

/// The backend that runs simulations on the CPU.
pub const MATTER_BACKEND_CPU: u32 = 0;
/// The backend that runs on the fastest GPU adapter that wgpu finds, even a software driver. This backend creates its
/// own graphics device.
pub const MATTER_BACKEND_GPU: u32 = 1;
/// The backend that uses a hardware GPU if the GPU passes a self-check and can hold the world, and the CPU otherwise.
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

/// Creates a backend. `kind` is a `MATTER_BACKEND_*`. Only `MATTER_BACKEND_GPU` can give `MATTER_ERROR_BACKEND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_backend_create(kind: u32, backend: *mut MatterBackend) -> MatterStatus {
    create(backend, || Stepper::new(within(kind, "kind", MATTER_BACKEND_CPU..=MATTER_BACKEND_AUTOMATIC)?))
}

/// Moves the simulation to another backend. You can do this at any tick, and the results stay the same, bit for bit. If
/// the GPU is lost later, the CPU takes over automatically.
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

/// Gets text for a log that says where the simulation runs: "CPU", or "GPU: " and the adapter's name, or "CPU: " and
/// the reason why no GPU is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_describe_backend(
    simulation: MatterSimulation,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| {
        let Placement { is_on_gpu, detail } = inspecting(simulation, |world| Ok(placement(world)))?;
        let place = if is_on_gpu { "GPU" } else { "CPU" };
        give_text(
            &detail.map_or(place.into(), |detail| format!("{place}: {detail}")),
            buffer,
            capacity,
            length,
        )
    })
}
