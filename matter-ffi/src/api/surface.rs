//! Evaluating materials
//!
//! Colours are linear. Directions are in the mesh's own space, and point away from the surface. Each batch writes
//! `count` results. A call that takes `max_side` refuses an image wider or taller than `max_side` pixels. `max_side` is
//! at most 16384, and 0 means 8192.

use material_pbr::glam::{Vec2, Vec3};
use material_pbr::{Light, ShadingInputs, Surface, SurfacePoint};
use matter_render::ShaderData;

use super::prelude::*;

/// A surface: a material with its texture maps loaded. A surface never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterSurface {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterSurface => Surface);

/// The bit of a shading's `flags` that means the point responds to light.
pub const MATTER_SHADING_LIT: u32 = 1;
/// The bit of a shading's `flags` that means the point must not be drawn.
pub const MATTER_SHADING_CUT_OUT: u32 = 2;

/// A point on a mesh, in the mesh's own space. To shade a back face, reverse the point's normal first.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterSurfacePoint {
    /// The point's position, which is used for triplanar mapping.
    pub position: MatterVec3,
    /// The normal of the mesh's geometry at the point.
    pub normal: MatterVec3,
    /// The tangent at the point: the direction in which the u coordinate increases.
    pub tangent: MatterVec3,
    /// The tangent's sign as in glTF: 1 or -1, chosen so that the cross product of normal and tangent points up the
    /// image.
    pub tangent_sign: f32,
    /// The horizontal texture coordinate, from 0 at the left of the maps to 1 at the right.
    pub u: f32,
    /// The vertical texture coordinate, from 0 at the top of the maps to 1 at the bottom.
    pub v: f32,
    /// The change in the texture coordinates from one pixel to the next, which chooses the mip level.
    pub uv_footprint: f32,
    /// The change in the position from one pixel to the next, which chooses the mip level for triplanar mapping.
    pub footprint: f32,
    /// The mesh's linear colour at the point. Use 1 in all three channels for no tint.
    pub tint: MatterVec3,
    /// The mesh's alpha at the point. Use 1 to leave the material's alpha unchanged.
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

/// A shading: the values of a material at one point. Colours are linear.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterShading {
    /// The linear base colour at the point, with the maps and tints applied.
    pub base_color: MatterVec3,
    /// The alpha at the point, which is 1 for an opaque material.
    pub alpha: f32,
    /// The shading normal at the point, with the normal maps and relief applied.
    pub normal: MatterVec3,
    /// The normal of the clear coat, which is the normal of the mesh's geometry.
    pub coat_normal: MatterVec3,
    /// The light that the point emits, as a linear colour.
    pub emission: MatterVec3,
    /// The roughness at the point, with wetness applied, from 0.02 to 1.
    pub roughness: f32,
    /// The metalness at the point, from 0 to 1.
    pub metallic: f32,
    /// The fraction of the ambient light that reaches the point.
    pub occlusion: f32,
    /// The fraction of the surface that the clear coat covers.
    pub clearcoat: f32,
    /// The roughness of the clear coat, from 0.02 to 1.
    pub coat_roughness: f32,
    /// The fraction of the diffuse light that leaves through the other side of the surface.
    pub transmission: f32,
    /// The shading's `MATTER_SHADING_*` bits.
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

/// A directional light.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterLight {
    /// The direction towards the light. The vector may have any length.
    pub direction: MatterVec3,
    /// The light that falls on a surface that faces the light, as a linear colour. At a value of pi, white chalk shows
    /// as about 1.
    pub irradiance: MatterVec3,
}

/// Creates a surface by loading a material's maps from a catalog.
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

/// Creates a surface by loading the material that has this asset ID in a catalog, with its maps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_surface_load_id(
    catalog: MatterCatalog,
    asset_id: *const c_char,
    max_side: u32,
    surface: *mut MatterSurface,
) -> MatterStatus {
    create(surface, || loading(catalog, max_side, |loader| Ok(loader.load_id(&asset_id_from(asset_id)?)?)))
}

/// Gets a copy of the material that the surface was loaded from.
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

/// Evaluates the surface's material at each point, and writes one shading per point.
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

/// Evaluates the BRDF of each shading, without the cosine factor. `views` and `lights` hold one unit vector per
/// shading: the direction to the viewer and the direction to the light.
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

/// Computes the light that leaves each shading towards the viewer. `views` holds one unit direction to the viewer per
/// shading. All shadings share the `lights`, and the `ambient` light that comes from all directions.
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

/// Copies the `own_material` binding of this release's exported mesh shader into your buffer. `seconds` is the time for
/// the material's wind.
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

/// Copies the `energy` binding of the exported material shaders into your buffer. The table has two floats per texel,
/// in rows of `width` texels.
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

/// Gets warnings about what had to be guessed for the surface's maps: a normal map whose convention is not stated and
/// is not clear from its pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_surface_warnings(
    surface: MatterSurface,
    diagnostics: *mut MatterDiagnostics,
) -> MatterStatus {
    create(diagnostics, || Ok(surface.get()?.warnings().iter().map(Finding::warning).collect()))
}
