//! Evaluating materials
//!
//! Colours are linear. Directions are in the mesh's own space, and point away from the surface. Each batch writes
//! `count` results. Where a call takes `max_side`, a larger image is refused; it is at most 16384, and 0 means 8192.

use material_pbr::glam::{Vec2, Vec3};
use material_pbr::{Light, ShadingInputs, Surface, SurfacePoint};
use matter_render::ShaderData;

use super::prelude::*;

/// A material with its maps loaded. It never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterSurface {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterSurface => Surface);

/// In a shading's `flags`: it responds to light.
pub const MATTER_SHADING_LIT: u32 = 1;
/// In a shading's `flags`: the point is not to be drawn.
pub const MATTER_SHADING_CUT_OUT: u32 = 2;

/// A place on a mesh. To shade a back face, turn its normal round first.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterSurfacePoint {
    /// For triplanar mapping.
    pub position: MatterVec3,
    /// Of the geometry.
    pub normal: MatterVec3,
    /// The way that u grows.
    pub tangent: MatterVec3,
    /// As in glTF: 1 or -1, to make the cross product of normal and tangent point up the image.
    pub tangent_sign: f32,
    /// From 0 at the left of the maps to 1 at their right.
    pub u: f32,
    /// From 0 at the top of the maps to 1 at their bottom.
    pub v: f32,
    /// How far u and v change from one pixel to the next, which chooses the mip.
    pub uv_footprint: f32,
    /// The same for the position.
    pub footprint: f32,
    /// The mesh's colour; all 1 for none.
    pub tint: MatterVec3,
    /// The mesh's alpha; 1 for none.
    pub tint_alpha: f32,
}

impl From<&MatterSurfacePoint> for SurfacePoint {
    fn from(given: &MatterSurfacePoint) -> Self {
        let mut point = Self::default();
        (point.position, point.normal) = (given.position.into(), given.normal.into());
        point.tangent = Vec3::from(given.tangent).extend(given.tangent_sign);
        (point.uv, point.uv_footprint) = (Vec2::new(given.u, given.v), given.uv_footprint);
        (point.footprint, point.tint) = (given.footprint, Vec3::from(given.tint).extend(given.tint_alpha));
        point
    }
}

/// What a material is at one point.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterShading {
    /// With the maps and tints in it.
    pub base_color: MatterVec3,
    /// 1 for an opaque material.
    pub alpha: f32,
    /// With the normal maps and relief in it.
    pub normal: MatterVec3,
    /// That of the geometry, which the coat follows.
    pub coat_normal: MatterVec3,
    /// The light that it gives off.
    pub emission: MatterVec3,
    /// After wetness, from 0.02 to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// The share of ambient light that arrives.
    pub occlusion: f32,
    /// The share of it that the coat covers.
    pub clearcoat: f32,
    /// From 0.02 to 1.
    pub coat_roughness: f32,
    /// The share of diffuse light that leaves through the other side.
    pub transmission: f32,
    /// `MATTER_SHADING_*` bits.
    pub flags: u32,
}

impl From<ShadingInputs> for MatterShading {
    fn from(inputs: ShadingInputs) -> Self {
        Self {
            base_color: inputs.base_color.into(),
            alpha: inputs.alpha,
            normal: inputs.normal.into(),
            coat_normal: inputs.coat_normal.into(),
            emission: inputs.emission.into(),
            roughness: inputs.roughness,
            metallic: inputs.metallic,
            occlusion: inputs.occlusion,
            clearcoat: inputs.clearcoat,
            coat_roughness: inputs.coat_roughness,
            transmission: inputs.transmission,
            flags: (u32::from(inputs.is_lit) * MATTER_SHADING_LIT)
                | (u32::from(inputs.is_cut_out) * MATTER_SHADING_CUT_OUT),
        }
    }
}

impl From<&MatterShading> for ShadingInputs {
    fn from(given: &MatterShading) -> Self {
        let mut inputs = Self::default();
        (inputs.base_color, inputs.alpha) = (given.base_color.into(), given.alpha);
        (inputs.normal, inputs.coat_normal) = (given.normal.into(), given.coat_normal.into());
        (inputs.emission, inputs.occlusion) = (given.emission.into(), given.occlusion);
        (inputs.roughness, inputs.metallic) = (given.roughness, given.metallic);
        (inputs.clearcoat, inputs.coat_roughness) = (given.clearcoat, given.coat_roughness);
        inputs.transmission = given.transmission;
        inputs.is_lit = given.flags & MATTER_SHADING_LIT != 0;
        inputs.is_cut_out = given.flags & MATTER_SHADING_CUT_OUT != 0;
        inputs
    }
}

/// Light from one direction.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterLight {
    /// Towards the light. Its length does not matter.
    pub direction: MatterVec3,
    /// What falls on a surface that faces it. At pi, white chalk shows as about 1.
    pub irradiance: MatterVec3,
}

/// Loads a material's maps from a catalog.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_surface_load(
    material: MatterMaterial,
    catalog: MatterCatalog,
    max_side: u32,
    surface: *mut MatterSurface,
) -> MatterStatus {
    create(surface, || {
        let NamedMaterial { material, file } = &*material.get()?;
        loading(catalog, max_side, |loader| Ok(loader.load(material, file)?))
    })
}

/// Loads the material that has this ID in a catalog, with its maps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_surface_load_id(
    catalog: MatterCatalog,
    asset_id: *const c_char,
    max_side: u32,
    surface: *mut MatterSurface,
) -> MatterStatus {
    create(surface, || loading(catalog, max_side, |loader| Ok(loader.load_id(&asset_id_from(asset_id)?)?)))
}

/// A copy of the material that it was loaded from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_surface_material(
    surface: MatterSurface,
    material: *mut MatterMaterial,
) -> MatterStatus {
    create(material, || {
        let material = surface.get()?.material().clone();
        Ok(NamedMaterial { file: material.name.clone().unwrap_or_else(|| "material".into()), material })
    })
}

/// What the material is at each point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_surface_evaluate(
    surface: MatterSurface,
    points: *const MatterSurfacePoint,
    count: usize,
    shadings: *mut MatterShading,
    capacity: usize,
) -> MatterStatus {
    guard(|| {
        let (surface, points) = (surface.get()?, finite(elements(points, count, "points")?, "points")?);
        for (shading, point) in elements_mut(shadings, capacity, count, "shadings")?.iter_mut().zip(points) {
            *shading = surface.evaluate(&point.into()).into();
        }
        Ok(())
    })
}

/// The BRDF of each shading, without the cosine, for its own unit directions to the viewer and to the light.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_brdf(
    shadings: *const MatterShading,
    views: *const MatterVec3,
    lights: *const MatterVec3,
    count: usize,
    values: *mut MatterVec3,
    capacity: usize,
) -> MatterStatus {
    guard(|| {
        let shadings = finite(elements(shadings, count, "shadings")?, "shadings")?;
        let views = finite(elements(views, count, "views")?, "views")?;
        let lights = finite(elements(lights, count, "lights")?, "lights")?;
        for (at, value) in elements_mut(values, capacity, count, "values")?.iter_mut().enumerate() {
            *value = ShadingInputs::from(&shadings[at]).brdf(views[at].into(), lights[at].into()).into();
        }
        Ok(())
    })
}

/// The light that leaves each shading along its own unit direction in `views`. All share the `lights`, and the
/// `ambient` light that comes from all round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_shade(
    shadings: *const MatterShading,
    views: *const MatterVec3,
    count: usize,
    lights: *const MatterLight,
    light_count: usize,
    ambient: MatterVec3,
    colors: *mut MatterVec3,
    capacity: usize,
) -> MatterStatus {
    guard(|| {
        let shadings = finite(elements(shadings, count, "shadings")?, "shadings")?;
        let views = finite(elements(views, count, "views")?, "views")?;
        let lights = finite(elements(lights, light_count, "lights")?, "lights")?.iter();
        let lights: Vec<_> =
            lights.map(|light| Light::new(light.direction.into(), light.irradiance.into())).collect();
        finite(&[ambient], "ambient")?;
        for (at, color) in elements_mut(colors, capacity, count, "colors")?.iter_mut().enumerate() {
            *color =
                ShadingInputs::from(&shadings[at]).shade(views[at].into(), &lights, ambient.into()).into();
        }
        Ok(())
    })
}

/// Copies out the `own_material` binding of this release's exported mesh shader, at a time of its wind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_surface_read_record(
    surface: MatterSurface,
    seconds: f64,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| give(&ShaderData::material(&*surface.get()?, seconds_from(seconds)?), buffer, capacity, length))
}

/// Copies out the `energy` binding of the exported material shaders: two floats a texel, in rows of `width`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_read_energy_table(
    floats: *mut f32,
    capacity: usize,
    count: *mut usize,
    width: *mut u32,
) -> MatterStatus {
    query(width, || {
        let ([width, _], texels) = ShaderData::energy();
        give(texels.as_flattened(), floats, capacity, count).map(|()| width)
    })
}

/// What had to be guessed about its maps: a normal map whose convention is neither stated nor clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_surface_warnings(
    surface: MatterSurface,
    diagnostics: *mut MatterDiagnostics,
) -> MatterStatus {
    create(diagnostics, || Ok(surface.get()?.warnings().iter().map(Finding::warning).collect()))
}
