//! From a point on a surface to what lighting needs, and from there to light.

mod brdf;
pub(crate) mod energy;
pub(crate) mod finish;
pub(crate) mod projection;
mod surface;

pub use brdf::Light;
pub use finish::Finish;
use glam::{Vec2, Vec3, Vec4};
pub use surface::Surface;

/// A place on a mesh, in the mesh's own space. Start from the default, which faces +Z, and set fields.
///
/// To shade a back face, turn its normal round first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePoint {
    /// For triplanar mapping.
    pub position: Vec3,
    /// Of the geometry.
    pub normal: Vec3,
    /// As in glTF: the way that u grows, and a sign that makes `normal x tangent` point up the image.
    pub tangent: Vec4,
    /// (0, 0) is the top-left corner of the maps.
    pub uv: Vec2,
    /// How far `uv` changes from one pixel to the next, which chooses the mip.
    pub uv_footprint: f32,
    /// The same for `position`.
    pub footprint: f32,
    /// The mesh's linear colour and alpha.
    pub tint: Vec4,
}

impl Default for SurfacePoint {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            normal: Vec3::Z,
            tangent: Vec4::new(1.0, 0.0, 0.0, 1.0),
            uv: Vec2::ZERO,
            uv_footprint: 0.0,
            footprint: 0.0,
            tint: Vec4::ONE,
        }
    }
}

/// What a material is at one point. Colours are linear, and directions are in the point's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ShadingInputs {
    /// With the maps and tints in it.
    pub base_color: Vec3,
    /// 1 for an opaque material.
    pub alpha: f32,
    /// With the normal maps and relief in it.
    pub normal: Vec3,
    /// That of the geometry, which the coat follows.
    pub coat_normal: Vec3,
    /// After wetness, and at least 0.02.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// The share of ambient light that arrives.
    pub occlusion: f32,
    /// The light that it gives off.
    pub emission: Vec3,
    /// How much of it the coat covers.
    pub clearcoat: f32,
    /// At least 0.02.
    pub coat_roughness: f32,
    /// The share of diffuse light that leaves through the other side.
    pub transmission: f32,
    /// Whether it responds to light at all.
    pub is_lit: bool,
    /// Whether the point is not to be drawn.
    pub is_cut_out: bool,
}
