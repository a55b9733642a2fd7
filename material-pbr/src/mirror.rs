//! What the shaders of `matter-render` read. This module changes with each version, and only that crate may use it.

use bytemuck::{Pod, Zeroable};

pub use crate::maps::convention::detect as detect_convention;
pub use crate::noise::{scramble, smoothstep, unbounded, unit};
pub use crate::shading::energy::image as energy_image;
use crate::{Slot, Surface, Texture};

/// A material's numbers, laid out as `Material` in WGSL, which describes each.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Record {
    pub color: [f32; 4],
    pub emission: [f32; 3],
    pub occlusion_strength: f32,
    pub uv_matrix: [f32; 4],
    pub tilt_matrix: [f32; 4],
    pub unmapped: [f32; 4],
    pub uv_offset: [f32; 2],
    pub uv_stretch: f32,
    pub tiling: f32,
    pub roughness_factor: f32,
    pub clearcoat: f32,
    pub coat_roughness: f32,
    pub transmission: f32,
    pub normal_strength: f32,
    pub detail_strength: f32,
    pub detail_tiling: f32,
    pub green: f32,
    pub cutoff: f32,
    pub flags: u32,
    pub maps: u32,
    pub live_maps: u32,
    pub wind_strength: f32,
    pub wind_height: f32,
    pub wind_cycle: f32,
    pub emission_scale: f32,
    pub layers: [i32; 5],
    pub wrap: u32,
    pub height_blend_strength: f32,
    pub macro_variation_strength: f32,
    pub macro_variation_scale: f32,
    pub normal_scale: f32,
    pub padding: [u32; 2],
}

impl Record {
    pub const TRIPLANAR: u32 = 1;
    pub const OPAQUE: u32 = 2;
    pub const LIT: u32 = 4;

    /// For a mesh, `seconds` into its wind.
    pub fn of(surface: &Surface, seconds: f64) -> Self {
        let (maps, parameters) = (mesh_maps(surface), &surface.material().parameters);
        let bits = |test: fn(&Texture) -> bool| {
            maps.iter().rev().fold(0, |bits, map| bits << 1 | u32::from(map.is_some_and(test)))
        };
        Self {
            maps: bits(|_| true),
            live_maps: bits(|map| map.is_live() && map.purpose() == crate::Purpose::Color),
            wind_strength: parameters.wind_strength as f32,
            wind_height: parameters.wind_height as f32,
            wind_cycle: (seconds * parameters.wind_frequency).fract() as f32,
            ..surface.constants.record()
        }
    }
}

/// In the order of their bindings: the slots, with the relief in the place of the height.
pub fn mesh_maps(surface: &Surface) -> [Option<&Texture>; 8] {
    std::array::from_fn(|index| match Slot::ALL[index] {
        Slot::Height => surface.relief(),
        slot => surface.map(slot),
    })
}
