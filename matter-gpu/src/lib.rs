//! Matter's tick in WGSL compute, with the same cells as the CPU.
//!
//! A [`Gpu`] is a backend for the usual [`Simulation`](matter_core::Simulation). [`Automatic`] takes one where
//! there is a good one, and the CPU elsewhere:
//!
//! ```
//! use matter_core::{BakedDatabase, Simulation};
//! use matter_gpu::{Automatic, OnGpu};
//!
//! let mut world = Simulation::builder(BakedDatabase::starter(), 256, 256).backend(&Automatic::new()).build()?;
//! world.step();
//! if let Some(reason) = world.gpu_status().and_then(|status| status.cpu_reason) {
//!     println!("running on the CPU: {reason}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod automatic;
mod compare;
mod device_thread;
mod error;
mod gpu;
mod kernels;
mod layout;
mod mirror;
mod shader;
mod status;
mod tables;
mod world;

pub use automatic::Automatic;
pub use compare::compare;
#[doc(hidden)]
pub use device_thread::{DeviceThread, Held};
pub use error::{GpuError, guard};
pub use gpu::Gpu;
pub use status::{GpuStatus, OnGpu};
pub use wgpu;
