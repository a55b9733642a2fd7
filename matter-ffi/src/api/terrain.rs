//! Terrain
//!
//! Your generator makes a grid of samples, each of which names a material by its index. Matter blends the materials
//! between the samples.

use material_pbr::glam::Vec2;
use material_pbr::terrain::{
    Arrays, Biome, Cell, Device, Fallback, Quality, RoleRules, Sample, Site, Terrain,
};
use matter_render::ShaderData;

use super::prelude::*;

/// The materials of one terrain, packed into five texture arrays if possible. A terrain never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterTerrain {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterTerrain => PackedTerrain);

/// The limits of your GPU and the quality that you want, for loading a terrain. The defaults are wgpu's limits and high
/// quality.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterTerrainOptions {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The largest allowed width or height of an image, in pixels. A larger image is refused. The limit is at most
    /// 16384, and 0 means 8192.
    pub max_side: u32,
    /// The width and height of the terrain's texture arrays at their highest quality tier, in texels, from 1 to 16384.
    pub greatest_side: u32,
    /// The smallest width and height, in texels, to which the texture arrays may be halved to fit the memory budget.
    pub least_side: u32,
    /// The maximum number of layers in a texture array.
    pub max_layers: u32,
    /// A flag: whether the terrain's materials blend. Without blending, each triangle has one material.
    pub blending: u32,
    /// The distance from the viewer at which detail normals start to fade.
    pub detail_fade_start: f32,
    /// The distance from the viewer at which detail normals have faded out completely.
    pub detail_fade_end: f32,
    /// The number of bytes that the five texture arrays may take together, including mip levels.
    pub memory_budget: u64,
}

impl Growing for MatterTerrainOptions {
    const FIRST_SIZE: usize = 40;

    fn defaults() -> Self {
        let Device { max_layers, memory_budget, .. } = Device::default();
        let Quality { greatest_side, least_side, detail_fade: [start, end], blending, .. } =
            Quality::default();
        Self {
            greatest_side,
            least_side,
            max_layers,
            blending: blending.into(),
            detail_fade_start: start,
            detail_fade_end: end,
            memory_budget,
            ..Self::zeroed()
        }
    }
}

/// The thresholds that choose the role of each point of a terrain. The roles are tried in the order of these fields,
/// and a point that matches no role is ground.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterRoleRules {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The minimum water cover, from 0 to 1, for the role `underwater`.
    pub underwater_water: f32,
    /// The minimum slope, in degrees, for the role `cliff`.
    pub cliff_slope: f32,
    /// The minimum slope, in degrees, for the role `rock`.
    pub rock_slope: f32,
    /// The minimum altitude, from 0 to 1, for the role `snow`.
    pub snow_altitude: f32,
    /// The minimum moisture, from 0 to 1, for the role `wet_ground`.
    pub wet_moisture: f32,
    /// The minimum erosion, from 0 to 1, for the role `sediment`.
    pub sediment_erosion: f32,
    /// The minimum moisture, from 0 to 1, for the role `grass`.
    pub grass_moisture: f32,
    /// The maximum moisture, from 0 to 1, for the role `sand`.
    pub sand_moisture: f32,
    /// The maximum slope, in degrees, for the role `sand`.
    pub sand_slope: f32,
}

/// The two structs have the same fields under the same names.
macro_rules! copy_rules {
    ($from:expr => $to:expr) => {
        copy_rules!($from => $to; underwater_water, cliff_slope, rock_slope, snow_altitude, wet_moisture,
            sediment_erosion, grass_moisture, sand_moisture, sand_slope)
    };
    ($from:expr => $to:expr; $($field:ident),*) => {{
        let (from, mut to) = ($from, $to);
        $(to.$field = from.$field;)*
        to
    }};
}

impl Growing for MatterRoleRules {
    const FIRST_SIZE: usize = 40;

    fn defaults() -> Self {
        copy_rules!(RoleRules::default() => Self::zeroed())
    }
}

/// A site: what your terrain generator knows about one point of the terrain.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterTerrainSite {
    /// The slope at the site, in degrees from horizontal.
    pub slope: f32,
    /// The amount of material that erosion has carried over the site, from 0 to 1.
    pub erosion: f32,
    /// The moisture at the site, from 0 to 1.
    pub moisture: f32,
    /// The degree to which water covers the site, from 0 to 1.
    pub water: f32,
    /// The site's altitude, from 0 at the terrain's lowest point to 1 at its highest.
    pub altitude: f32,
    /// The linear colour of the site's biome. Use 1 in all three channels for no tint.
    pub tint: MatterVec3,
    /// A flag: whether the site's biome can have snow.
    pub allow_snow: u32,
}

/// A sample: the material and tint of one point of the terrain's grid.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterTerrainSample {
    /// The sample's material, as an index into the list from `matter_terrain_materials`.
    pub material: u32,
    /// The sample's tint, as a linear colour.
    pub tint: MatterVec3,
}

/// A point inside one square of the terrain's grid, with the samples at the square's four corners.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterTerrainPoint {
    /// The sample at the square's corner (x, z).
    pub corner_00: MatterTerrainSample,
    /// The sample at the square's corner (x + 1, z).
    pub corner_10: MatterTerrainSample,
    /// The sample at the square's corner (x, z + 1).
    pub corner_01: MatterTerrainSample,
    /// The sample at the square's corner (x + 1, z + 1).
    pub corner_11: MatterTerrainSample,
    /// The point's position across the square along x, from 0 to 1.
    pub within_x: f32,
    /// The point's position across the square along z, from 0 to 1.
    pub within_z: f32,
    /// The point's distance from the viewer, which fades the detail normals.
    pub distance: f32,
    /// The surface point, in the terrain's own space. The point's texture coordinates and tangent are not used.
    pub point: MatterSurfacePoint,
}

/// What a `MatterTerrain` names.
pub struct PackedTerrain {
    pub(crate) terrain: Terrain,
    arrays: Result<Arrays, Vec<Fallback>>,
}

impl PackedTerrain {
    pub(crate) fn arrays(&self) -> Outcome<&Arrays> {
        self.arrays.as_ref().map_err(|fallbacks| {
            let reasons: Vec<_> = fallbacks.iter().map(Fallback::to_string).collect();
            Failure::new(
                MATTER_ERROR_NOT_FOUND,
                format!("the terrain has no arrays:\n{}", reasons.join("\n")),
            )
        })
    }

    pub(crate) fn check_material(&self, material: u32) -> Outcome {
        nth(0..self.terrain.materials().len(), material as usize, "a material's index").map(drop)
    }
}

/// Fills a `MatterTerrainOptions` with the default values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_options_defaults(
    options: *mut MatterTerrainOptions,
    struct_size: usize,
) -> MatterStatus {
    describe(options, struct_size, || Ok(Growing::defaults()))
}

/// Fills a `MatterRoleRules` with the default values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_role_rules_defaults(
    rules: *mut MatterRoleRules,
    struct_size: usize,
) -> MatterStatus {
    describe(rules, struct_size, || Ok(Growing::defaults()))
}

/// Loads a terrain from the palette or the material set that has this asset ID in a catalog. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_load(
    catalog: MatterCatalog,
    asset_id: *const c_char,
    options: *const MatterTerrainOptions,
    terrain: *mut MatterTerrain,
) -> MatterStatus {
    create(terrain, || {
        let (id, given) = (asset_id_from(asset_id)?, options_or_defaults(options, "options")?);
        let (mut device, mut quality) = (Device::default(), Quality::default());
        (device.max_layers, device.memory_budget) = (given.max_layers, given.memory_budget);
        quality.greatest_side =
            within(given.greatest_side, "greatest_side", 1..=material_pbr::Image::MAX_SIDE)?;
        (quality.least_side, quality.blending) = (given.least_side, flag(given.blending, "blending")?);
        quality.detail_fade = [
            within(given.detail_fade_start, "detail_fade_start", 0.0..=1e9)?,
            within(given.detail_fade_end, "detail_fade_end", given.detail_fade_start..=1e9)?,
        ];
        let terrain = loading(catalog, given.max_side, |loader| Ok(Terrain::load_id(&id, &[], loader)?))?;
        Ok(PackedTerrain { arrays: terrain.arrays(&device, &quality), terrain })
    })
}

/// Gets the asset ID of each of the terrain's materials, in the order of their indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_materials(
    terrain: MatterTerrain,
    ids: *mut MatterTexts,
) -> MatterStatus {
    create(ids, || texts(terrain.get()?.terrain.materials().map(|(id, _)| id)))
}

/// Gets the reasons why the terrain has no texture arrays, and so must be drawn with one material per triangle. The
/// list is empty if the terrain has texture arrays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_fallbacks(
    terrain: MatterTerrain,
    reasons: *mut MatterTexts,
) -> MatterStatus {
    create(reasons, || texts(terrain.get()?.arrays.as_ref().err().into_iter().flatten()))
}

/// Chooses the material of each site from the site's role, and writes one sample per site. `rules` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_sample(
    terrain: MatterTerrain,
    rules: *const MatterRoleRules,
    sites: *const MatterTerrainSite,
    count: usize,
    samples: *mut MatterTerrainSample,
    capacity: usize,
) -> MatterStatus {
    guard(|| {
        let (terrain, sites) = (terrain.get()?, elements(sites, count, "sites")?);
        let rules =
            copy_rules!(finite(&[options_or_defaults(rules, "rules")?], "rules")?[0] => RoleRules::default());
        sites.iter().try_for_each(|site| flag(site.allow_snow, "a site's allow_snow").map(drop))?;
        finite(sites, "sites")?;
        let (mut site, mut biome) = (Site::default(), Biome::default());
        for (sample, given) in elements_mut(samples, capacity, count, "samples")?.iter_mut().zip(sites) {
            (site.slope, site.erosion, site.moisture) = (given.slope, given.erosion, given.moisture);
            (site.water, site.altitude) = (given.water, given.altitude);
            (biome.tint, biome.allow_snow) = (given.tint.into(), given.allow_snow == 1);
            let Sample { material, tint, .. } = terrain.terrain.sample(&site, &biome, &rules);
            *sample = MatterTerrainSample { material, tint: tint.into() };
        }
        Ok(())
    })
}

/// Evaluates the terrain at each point, and writes one shading per point. The shading is blended from the texture
/// arrays. If the terrain has no arrays, the material of the point's triangle is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_evaluate(
    terrain: MatterTerrain,
    points: *const MatterTerrainPoint,
    count: usize,
    shadings: *mut MatterShading,
    capacity: usize,
) -> MatterStatus {
    guard(|| {
        let (packed, points) = (terrain.get()?, elements(points, count, "points")?);
        let corners = |at: &MatterTerrainPoint| [at.corner_00, at.corner_10, at.corner_01, at.corner_11];
        points.iter().flat_map(corners).try_for_each(|corner| packed.check_material(corner.material))?;
        finite(points, "points")?;
        for (shading, at) in elements_mut(shadings, capacity, count, "shadings")?.iter_mut().zip(points) {
            let samples = corners(at).map(|corner| Sample::new(corner.material, corner.tint.into()));
            let (cell, point) = (Cell::new(samples, Vec2::new(at.within_x, at.within_z)), (&at.point).into());
            *shading = match &packed.arrays {
                Ok(arrays) => arrays.evaluate(&cell, &point, at.distance).into(),
                Err(_) => packed.terrain.evaluate(&cell, &point).into(),
            };
        }
        Ok(())
    })
}

/// Copies the `materials` binding of this release's exported terrain shader into your buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_read_records(
    terrain: MatterTerrain,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| give(&ShaderData::terrain_materials(terrain.get()?.arrays()?), buffer, capacity, length))
}
