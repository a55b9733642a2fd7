//! The same pictures with wgpu.

mod atlas;
mod cells;
mod context;
mod materials;
mod overlay;
mod preview;
mod readback;
mod world;

pub use preview::GpuPreviewer;
pub use world::GpuRenderer;
