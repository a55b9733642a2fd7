//! The records of a render library as its file holds them, apart from those that the CPU and the shaders read.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use matter_core::drawing::{Fault, Tag, Wire, wire_type};

use serde::{Deserialize, Serialize};

use crate::library::records::{SetRecord, SurfaceRecord};

pub const NAMES: Tag = *b"NAME";
pub const HEAD: Tag = *b"HEAD";
pub const SURFACES: Tag = *b"SURF";
pub const SETS: Tag = *b"SETS";
pub const LAYERS: Tag = *b"LAYR";

#[repr(transparent)]
#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
pub(crate) struct Rgb([f32; 3]);

impl Wire<Vec3> for Rgb {
    fn of(color: &Vec3) -> Self {
        Self(color.to_array())
    }

    fn read(self) -> Vec3 {
        self.0.into()
    }
}

wire_type! {
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable)]
    struct Surface for SurfaceRecord {
        tint: Rgb,
        color_influence: f32,
        mean_color: Rgb,
        temperature_influence: f32,
        deep_color: Rgb,
        absorption: f32,
        grain: f32,
        opacity: f32,
        softness: f32,
        patch_size: f32,
        patch_blend: f32,
        height_blend: f32,
        boundary_blend: f32,
        light_response: f32,
        rim: f32,
        surface_response: f32,
        emission: f32,
        heat_emission: f32,
        emission_response: f32,
        transparency: u32,
        mapping: u32,
        variation_seed: u32,
        first_set: u32,
        set_count: u32,
        flags: u32,
    }
    with { padding: 0 }
}

wire_type! {
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable)]
    struct Set for SetRecord {
        repeats: [f32; 2],
        offset: [f32; 2],
        detail_tiling: f32,
        detail_strength: f32,
        detail_mean: f32,
        threshold: u32,
        layer: u32,
        detail_layer: u32,
    }
}

/// Version 1 holds the same fields as 32-bit words, and one of padding after them.
pub fn surfaces_of_version_1(words: &[u32]) -> Result<Vec<Surface>, Fault> {
    records::<Surface, 32>(words)
}

pub fn sets_of_version_1(words: &[u32]) -> Result<Vec<Set>, Fault> {
    records::<Set, 10>(words)
}

fn records<Record: Pod, const WORDS: usize>(words: &[u32]) -> Result<Vec<Record>, Fault> {
    let (records, []) = words.as_chunks::<WORDS>() else {
        return Err(Fault::Invalid("a record is cut short".into()));
    };
    let record = |words: &[u32; WORDS]| {
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(words)[..size_of::<Record>()])
    };
    Ok(records.iter().map(record).collect())
}
