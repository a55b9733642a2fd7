//! Lays maps on a surface, and turns what they hold there into shading inputs. Meshes and terrain share it.

use glam::{Mat2, Vec2, Vec3, Vec4};

use super::finish::MIN_ROUGHNESS;
use crate::color::decode_rgba;
use crate::mirror::Record;
use crate::{Blend, Finish, Mapping, Material, NormalConvention, ShadingInputs, SurfacePoint};

/// What the maps hold at one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Texels {
    pub albedo: Vec4,
    pub emissive: Vec3,
    /// Occlusion, roughness, metalness and height.
    pub packed: Vec4,
    /// x is to the right in the image, and y up it.
    pub normal: Vec3,
}

/// A material's numbers, ready for use at every point.
#[derive(Clone, Debug)]
pub struct Constants {
    mapping: Mapping,
    tiling: f32,
    uv_matrix: Mat2,
    uv_offset: Vec2,
    /// How far `uv_matrix` stretches at most.
    uv_stretch: f32,
    /// Takes a tilt in the image to the mesh's tangent and bitangent.
    tilt_matrix: Mat2,
    color: Vec4,
    emission: Vec3,
    finish: Finish,
    occlusion_strength: f32,
    transmission: f32,
    cutoff: f32,
    is_opaque: bool,
    is_lit: bool,
    /// -1 for DirectX.
    green: f32,
    pub normal_strength: f32,
    pub normal_scale: f32,
    pub detail_strength: f32,
    pub detail_tiling: f32,
    /// Stands in for the maps that it lacks.
    pub unmapped: Texels,
}

impl Constants {
    pub fn new(material: &Material) -> Self {
        let parameters = &material.parameters;
        let (tiling, [scale_u, scale_v, offset_u, offset_v]) =
            (parameters.tiling as f32, parameters.uv_transform.map(|value| value as f32));
        let (scale, turn) = (Vec2::new(scale_u, scale_v), Mat2::from_angle(-parameters.uv_rotation as f32));
        let color = decode_rgba(Vec4::from(parameters.base_color.map(|value| value as f32)));
        Self {
            mapping: material.mapping,
            tiling,
            uv_matrix: turn * Mat2::from_diagonal(scale * tiling),
            uv_offset: Vec2::new(offset_u, offset_v),
            uv_stretch: scale.abs().max_element() * tiling,
            // The turn is undone, and v runs down the image where a tilt's y runs up. The two reversals cancel.
            tilt_matrix: Mat2::from_diagonal(scale.signum()) * turn,
            color: color.with_w(material.alpha() as f32),
            emission: Vec3::from(material.emission().map(|value| value as f32)),
            finish: parameters.finish(),
            occlusion_strength: parameters.ambient_occlusion_strength as f32,
            transmission: parameters.foliage_transmission as f32 / 2.0,
            cutoff: material.render_state.alpha_cutoff as f32,
            is_opaque: material.render_state.blend == Blend::Opaque,
            is_lit: material.is_lit(),
            green: if material.normal_map_convention == NormalConvention::DirectX { -1.0 } else { 1.0 },
            normal_strength: parameters.normal_strength as f32,
            normal_scale: parameters.normal_scale as f32,
            detail_strength: parameters.detail_strength as f32,
            detail_tiling: parameters.detail_tiling as f32,
            unmapped: Texels {
                albedo: Vec4::ONE,
                emissive: Vec3::ONE,
                packed: Vec4::new(1.0, parameters.roughness as f32, parameters.metallic as f32, 0.5),
                normal: Vec3::Z,
            },
        }
    }

    /// The parts of a shader's record that these hold.
    pub fn record(&self) -> Record {
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        Record {
            color: self.color.into(),
            emission: self.emission.into(),
            occlusion_strength: self.occlusion_strength,
            uv_matrix: self.uv_matrix.to_cols_array(),
            tilt_matrix: self.tilt_matrix.to_cols_array(),
            unmapped: self.unmapped.packed.into(),
            uv_offset: self.uv_offset.into(),
            uv_stretch: self.uv_stretch,
            tiling: self.tiling,
            roughness_factor: self.finish.roughness_factor,
            clearcoat: self.finish.clearcoat,
            coat_roughness: self.finish.coat_roughness,
            transmission: self.transmission,
            normal_strength: self.normal_strength,
            normal_scale: self.normal_scale,
            detail_strength: self.detail_strength,
            detail_tiling: self.detail_tiling,
            green: self.green,
            cutoff: self.cutoff,
            flags: flag(self.mapping == Mapping::Triplanar, Record::TRIPLANAR)
                | flag(self.is_opaque, Record::OPAQUE)
                | flag(self.is_lit, Record::LIT),
            ..bytemuck::zeroed()
        }
    }

    /// A texel of one of the material's own normal maps, with green up.
    pub fn normal_of(&self, stored: Vec4) -> Vec3 {
        crate::maps::load_normal(stored) * Vec3::new(1.0, self.green, 1.0)
    }

    /// The inputs at a point, and the height there. `fetch` gets texture coordinates and their footprint.
    #[inline]
    pub fn evaluate(
        &self,
        point: &SurfacePoint,
        fetch: impl Fn(Vec2, f32) -> Texels,
    ) -> (ShadingInputs, f32) {
        let normal = point.normal.normalize_or(Vec3::Z);
        let (texels, tilt) = match self.mapping {
            Mapping::Uv => self.by_uv(point, normal, fetch),
            Mapping::Triplanar => self.by_axes(point, normal, fetch),
        };
        let color = texels.albedo * self.color * point.tint;
        let inputs = ShadingInputs {
            base_color: color.truncate().clamp(Vec3::ZERO, Vec3::ONE),
            alpha: if self.is_opaque { 1.0 } else { color.w },
            // Scans have a few normals that point into the surface.
            normal: (tilt + normal * texels.normal.z.max(1e-3)).normalize_or(normal),
            coat_normal: normal,
            roughness: (texels.packed.y * self.finish.roughness_factor).max(MIN_ROUGHNESS),
            metallic: texels.packed.z,
            occlusion: 1.0 + self.occlusion_strength * (texels.packed.x - 1.0),
            emission: texels.emissive * self.emission,
            clearcoat: self.finish.clearcoat,
            coat_roughness: self.finish.coat_roughness,
            transmission: self.transmission,
            is_lit: self.is_lit,
            is_cut_out: color.w < self.cutoff,
        };
        (inputs, texels.packed.w)
    }

    /// With the texels comes their normal's part along the surface.
    #[inline]
    fn by_uv(
        &self,
        point: &SurfacePoint,
        normal: Vec3,
        fetch: impl Fn(Vec2, f32) -> Texels,
    ) -> (Texels, Vec3) {
        let texels = fetch(self.uv_matrix * point.uv + self.uv_offset, point.uv_footprint * self.uv_stretch);
        let tangent = point.tangent.truncate().reject_from_normalized(normal).try_normalize();
        let tangent = tangent.unwrap_or_else(|| normal.any_orthogonal_vector().normalize_or_zero());
        let tilt = self.tilt_matrix * texels.normal.truncate();
        (texels, tangent * tilt.x + normal.cross(tangent) * tilt.y * 1.0_f32.copysign(point.tangent.w))
    }

    #[inline]
    fn by_axes(
        &self,
        point: &SurfacePoint,
        normal: Vec3,
        fetch: impl Fn(Vec2, f32) -> Texels,
    ) -> (Texels, Vec3) {
        let (weights, sign) = (normal.abs() / normal.abs().element_sum(), normal.signum());
        // The ways that the image's right and its top point in each projection.
        let planes =
            [(Vec3::NEG_Z * sign.x, Vec3::Y), (Vec3::X, Vec3::Z * sign.y), (Vec3::X * sign.z, Vec3::Y)];
        let (mut sum, mut tilt) = (Texels::default(), Vec3::ZERO);
        for ((right, up), weight) in
            planes.into_iter().zip(weights.to_array()).filter(|&(_, weight)| weight > 0.0)
        {
            let uv = Vec2::new(point.position.dot(right), -point.position.dot(up));
            let texels = fetch(uv * self.tiling, point.footprint * self.tiling);
            sum.albedo += texels.albedo * weight;
            sum.emissive += texels.emissive * weight;
            sum.packed += texels.packed * weight;
            sum.normal += texels.normal * weight;
            tilt += (right * texels.normal.x + up * texels.normal.y) * weight;
        }
        (sum, tilt.reject_from_normalized(normal))
    }
}

/// At a strength of 0 the normal is flat.
pub fn strengthened(normal: Vec3, strength: f32) -> Vec3 {
    (normal.truncate() * strength).extend(1.0 + (normal.z - 1.0) * strength.min(1.0))
}

/// The whiteout blend, which keeps the bumps of both.
pub fn overlaid(base: Vec3, detail: Vec3) -> Vec3 {
    (base.truncate() + detail.truncate()).extend(base.z * detail.z)
}
