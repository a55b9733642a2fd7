//! Devices with wgpu's default limits.

use std::sync::{LazyLock, Mutex, PoisonError};

use matter_core::Simulation;
use matter_gpu::wgpu::{self, Backend};
use matter_gpu::{Gpu, OnGpu};

/// Mesa has software drivers for the first two, so those are missed when they are absent.
const APIS: [Backend; 4] = [Backend::Vulkan, Backend::Gl, Backend::Metal, Backend::Dx12];

pub fn device(api: Backend, limits: wgpu::Limits) -> Option<(wgpu::Device, wgpu::Queue)> {
    let descriptor = wgpu::InstanceDescriptor {
        backends: api.into(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let adapter =
        pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&Default::default())).ok()?;
    let descriptor = wgpu::DeviceDescriptor {
        required_features: adapter.features()
            & (wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TEXTURE_COMPRESSION_BC),
        required_limits: limits,
        ..Default::default()
    };
    pollster::block_on(adapter.request_device(&descriptor)).ok()
}

/// Opens a GPU that no other test uses.
pub fn fresh(api: Backend) -> Option<Gpu> {
    device(api, wgpu::Limits::default()).map(|(device, queue)| Gpu::from_device(device, queue).unwrap())
}

/// One test runs at a time, since a software driver takes every core.
pub fn on_each_driver(test: impl Fn(&Gpu)) {
    static GPUS: LazyLock<Mutex<[Option<Gpu>; 4]>> = LazyLock::new(|| Mutex::new(APIS.map(fresh)));
    let gpus = GPUS.lock().unwrap_or_else(PoisonError::into_inner);
    for (api, gpu) in APIS.into_iter().zip(&*gpus) {
        match gpu {
            Some(gpu) => test(gpu),
            None if APIS[..2].contains(&api) => matter_tests::skip(
                std::thread::current().name().unwrap_or("a test"),
                &format!("a driver for {api}"),
            ),
            None => {}
        }
    }
}

/// Without this a test would also pass if the CPU had taken over.
#[track_caller]
pub fn assert_on_gpu(world: &Simulation) {
    world.wait();
    assert_eq!(world.gpu_status().unwrap().cpu_reason, None);
}
