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

/// A point on a mesh, in the mesh's own space. Start from the default, which faces +Z, and set fields.
///
/// To shade a back face, reverse the point's normal first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePoint {
    /// The point's position, which is used for triplanar mapping.
    pub position: Vec3,
    /// The normal of the mesh's geometry at the point.
    pub normal: Vec3,
    /// The tangent as in glTF: the direction in which u increases, then a sign that makes `normal x tangent` point up
    /// the image.
    pub tangent: Vec4,
    /// The texture coordinates, where (0, 0) is the top-left corner of the maps.
    pub uv: Vec2,
    /// The change in the texture coordinates from one pixel to the next, which chooses the mip level.
    pub uv_footprint: f32,
    /// The change in the position from one pixel to the next, which chooses the mip level for triplanar mapping.
    pub footprint: f32,
    /// The mesh's linear colour and alpha at the point.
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

/// The values of a material at one point. Colours are linear, and directions are in the same space as the point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ShadingInputs {
    /// The linear base colour at the point, with the maps and tints applied.
    pub base_color: Vec3,
    /// The alpha at the point, which is 1 for an opaque material.
    pub alpha: f32,
    /// The shading normal at the point, with the normal maps and relief applied.
    pub normal: Vec3,
    /// The normal of the clear coat, which is the normal of the mesh's geometry.
    pub coat_normal: Vec3,
    /// The roughness at the point, with wetness applied, from 0.02 to 1.
    pub roughness: f32,
    /// The metalness at the point, from 0 to 1.
    pub metallic: f32,
    /// The fraction of the ambient light that reaches the point.
    pub occlusion: f32,
    /// The light that the point emits, as a linear colour.
    pub emission: Vec3,
    /// The fraction of the surface that the clear coat covers.
    pub clearcoat: f32,
    /// The roughness of the clear coat, from 0.02 to 1.
    pub coat_roughness: f32,
    /// The fraction of the diffuse light that leaves through the other side of the surface.
    pub transmission: f32,
    /// Whether the point responds to light.
    pub is_lit: bool,
    /// Whether the point is cut out, and so must not be drawn.
    pub is_cut_out: bool,
}
