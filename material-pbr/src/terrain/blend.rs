//! Shading inputs between four samples of a terrain's field.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::arrays::Packed;
use super::{Arrays, Terrain};
use crate::noise::{smoothstep, unbounded};
use crate::{ShadingInputs, SurfacePoint};

/// A sample: the material and tint of one point of the terrain's grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The sample's material, as an index into [`Terrain::materials`]. An index past the end counts as the last
    /// material.
    pub material: u32,
    /// The sample's tint, as a linear colour.
    pub tint: Vec3,
}

impl Sample {
    /// Creates a sample from a material index and a linear tint.
    pub fn new(material: u32, tint: Vec3) -> Self {
        Self { material, tint }
    }
}

/// A point inside one square of the terrain's grid, with the samples at the square's four corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The samples at the square's corners (x, z), (x + 1, z), (x, z + 1) and (x + 1, z + 1).
    pub corners: [Sample; 4],
    /// The point's position across the square, from 0 to 1 along x and z.
    pub within: Vec2,
}

impl Cell {
    /// Creates a point at the position `within` a square that has these corner samples.
    pub fn new(corners: [Sample; 4], within: Vec2) -> Self {
        Self { corners, within }
    }

    /// Returns the sample that the point's whole triangle shows when materials do not blend. The square is cut along
    /// the diagonal from the second corner to the third. If those two corners have the same material, both triangles
    /// take that material. Otherwise each triangle takes the material of its remaining corner.
    pub fn triangle(&self) -> Sample {
        let [first, second, third, last] = self.corners;
        match self.within.x + self.within.y {
            _ if second.material == third.material => second,
            ..1.0 => first,
            _ => last,
        }
    }

    fn weights(&self) -> [f32; 4] {
        let Vec2 { x, y } = self.within.clamp(Vec2::ZERO, Vec2::ONE);
        [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y]
    }
}

/// Terrain takes its texture coordinates from x and z.
fn on_terrain(point: &SurfacePoint, tint: Vec3) -> SurfacePoint {
    SurfacePoint {
        uv: point.position.xz(),
        uv_footprint: point.footprint,
        tangent: Vec4::new(point.normal.y, -point.normal.x, 0.0, 1.0),
        tint: point.tint * tint.extend(1.0),
        ..*point
    }
}

impl Terrain {
    /// Evaluates the terrain without texture arrays. The result is the material of the point's triangle, with no
    /// blending and no macro variation.
    ///
    /// `point` is in the terrain's own space. The point's texture coordinates and tangent are not read.
    pub fn evaluate(&self, cell: &Cell, point: &SurfacePoint) -> ShadingInputs {
        let Sample { material, tint } = cell.triangle();
        self.materials[(material as usize).min(self.materials.len() - 1)].1.evaluate(&on_terrain(point, tint))
    }
}

impl Arrays {
    /// Evaluates the terrain from its texture arrays, for a point that is `distance` from the viewer. The call
    /// allocates no memory.
    ///
    /// The weights of corners that have the same material are added together. Only the corners' materials can appear.
    pub fn evaluate(&self, cell: &Cell, point: &SurfacePoint, distance: f32) -> ShadingInputs {
        let [near, far] = self.quality.detail_fade;
        let detail = if distance >= far { 0.0 } else { 1.0 - smoothstep(near.min(far), far, distance) };
        if !self.quality.blending {
            let Sample { material, tint } = cell.triangle();
            return self.layer(material, &on_terrain(point, tint), detail).0;
        }
        let (corners, weights) = (cell.corners, cell.weights());
        let point =
            on_terrain(point, corners.iter().zip(weights).map(|(corner, weight)| corner.tint * weight).sum());
        let (mut blended, mut total) = (ShadingInputs::default(), 0.0);
        for (index, Sample { material, .. }) in corners.into_iter().enumerate() {
            let is_same = |other: &usize| corners[*other].material == material;
            let weight: f32 = (0..4).filter(is_same).map(|other| weights[other]).sum();
            if weight > 0.0 && (0..4).find(is_same) == Some(index) {
                let (inputs, bias) = self.layer(material, &point, detail);
                total += weight * bias;
                blended = mixed(&blended, &inputs, weight * bias / total);
            }
        }
        ShadingInputs { normal: blended.normal.normalize_or(blended.coat_normal), ..blended }
    }

    /// One material's inputs, and what its height multiplies its weight by.
    fn layer(&self, material: u32, point: &SurfacePoint, detail: f32) -> (ShadingInputs, f32) {
        let material @ Packed { parameters, .. } =
            &self.materials[(material as usize).min(self.materials.len() - 1)];
        let (mut inputs, height) =
            material.constants.evaluate(point, |uv, footprint| self.texels(material, detail, uv, footprint));
        if parameters.macro_variation_strength > 0.0 {
            let noise = unbounded(point.position.xz() * parameters.macro_variation_scale as f32);
            inputs.base_color *= 1.0 - parameters.macro_variation_strength as f32 * noise;
        }
        let rise = if material.has_height { 2.0 * height - 1.0 } else { 0.0 };
        (inputs, (1.0 + parameters.height_blend_strength as f32 * rise).max(0.001))
    }
}

fn mixed(from: &ShadingInputs, to: &ShadingInputs, share: f32) -> ShadingInputs {
    macro_rules! mixed {
        ($($field:ident),+) => { ShadingInputs { $($field: from.$field + (to.$field - from.$field) * share,)+ ..*to } };
    }
    mixed!(
        base_color,
        normal,
        roughness,
        metallic,
        occlusion,
        emission,
        clearcoat,
        coat_roughness,
        transmission
    )
}
