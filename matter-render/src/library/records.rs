//! What a render library holds for each substance and texture set, as the CPU and the shaders both read it.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use matter_core::drawing::Surface;
use matter_core::{Color, Phase, Transparency};

use crate::color::from_bytes;

/// `Surface` in WGSL. Most fields are the keys of their names, and colours are sRGB.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct SurfaceRecord {
    pub tint: Vec3,
    pub color_influence: f32,
    /// Of its albedo maps, and at least [`LEAST_MEAN`].
    pub mean_color: Vec3,
    pub temperature_influence: f32,
    pub deep_color: Vec3,
    pub absorption: f32,
    pub grain: f32,
    pub opacity: f32,
    pub softness: f32,
    pub patch_size: f32,
    pub patch_blend: f32,
    pub height_blend: f32,
    pub boundary_blend: f32,
    pub light_response: f32,
    pub rim: f32,
    pub surface_response: f32,
    pub emission: f32,
    pub heat_emission: f32,
    pub emission_response: f32,
    pub transparency: u32,
    pub mapping: u32,
    pub variation_seed: u32,
    pub first_set: u32,
    pub set_count: u32,
    pub flags: u32,
    pub padding: u32,
}

/// Bits of [`SurfaceRecord::flags`].
pub mod flag {
    pub const HAS_DEEP_COLOR: u32 = 1;
    /// The substance's cells keep their colours up to their borders, where other substances' colours run together.
    pub const GRANULAR: u32 = 2;
    /// Whether any of its maps has holes, or light of its own. They only spare the CPU work.
    pub const HAS_HOLES: u32 = 4;
    pub const HAS_EMISSION: u32 = 8;
}

/// Texels are kept as multiples of their mean, of up to 4.
pub const LEAST_MEAN: f32 = 0.25;
pub const NO_LAYER: u32 = u32::MAX;

/// `TextureSet` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct SetRecord {
    /// Of its maps in one cell, across and up.
    pub repeats: [f32; 2],
    /// In repeats.
    pub offset: [f32; 2],
    pub detail_tiling: f32,
    pub detail_strength: f32,
    /// The mean brightness of its detail albedo.
    pub detail_mean: f32,
    /// A region draws the first set whose threshold its random bits do not pass.
    pub threshold: u32,
    pub layer: u32,
    pub detail_layer: u32,
}

pub fn rgb(Color(bytes): Color) -> Vec3 {
    from_bytes(bytes).truncate()
}

pub fn brightness(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

impl SurfaceRecord {
    /// Without what its maps decide. The keys are valid.
    pub fn new(surface: &Surface, phase: Phase) -> Self {
        let (keys, set_count) = (&surface.keys, surface.texture_sets().count() as u32);
        // Sets that differ would show their regions as squares. Shifted copies of one only have a seam to hide.
        let patch_blend = keys.patch_blend.unwrap_or(if set_count > 1 { 1.0 } else { 0.25 });
        let color = |text: &str| rgb(Color::from_hex(text).unwrap_or_default());
        let (transparency, grain) = match phase {
            Phase::Liquid => (Transparency::Liquid, 0.0),
            Phase::Gas => (Transparency::Gas, 0.1),
            Phase::Powder => (Transparency::Translucent, 0.12),
            _ => (Transparency::Translucent, 0.03),
        };
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        Self {
            tint: color(&keys.tint()),
            color_influence: keys.texture_color_influence() as f32,
            mean_color: Vec3::ONE,
            temperature_influence: keys.temperature_influence() as f32,
            deep_color: keys.deep_color.as_deref().map(color).unwrap_or_default(),
            absorption: keys.absorption() as f32,
            grain: keys.grain.unwrap_or(grain) as f32,
            opacity: keys.opacity() as f32,
            softness: keys.softness() as f32,
            patch_size: keys.patch_size() as f32,
            patch_blend: (patch_blend as f32).max(0.001),
            height_blend: keys.height_blend.unwrap_or(if phase == Phase::Solid { 0.5 } else { 0.0 }) as f32,
            boundary_blend: keys.boundary_blend() as f32,
            light_response: keys.light_response() as f32,
            rim: keys.rim() as f32,
            surface_response: keys.surface_response() as f32,
            emission: keys.emission() as f32,
            heat_emission: keys.heat_emission() as f32,
            emission_response: keys.emission_response() as f32,
            transparency: keys.transparency.unwrap_or(transparency) as u32,
            mapping: keys.mapping() as u32,
            variation_seed: keys.variation_seed() as u32,
            set_count,
            flags: flag(keys.deep_color.is_some(), flag::HAS_DEEP_COLOR)
                | flag(phase == Phase::Powder, flag::GRANULAR),
            ..Self::zeroed()
        }
    }

    pub fn is(&self, transparency: Transparency) -> bool {
        self.transparency == transparency as u32
    }

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}
