//! Terrain
//!
//! Your generator makes a field of samples, each of which names a material by its index. Matter blends them.

use material_pbr::glam::Vec2;
use material_pbr::terrain::{
    Arrays, Biome, Cell, Device, Fallback, Quality, RoleRules, Sample, Site, Terrain,
};
use matter_render::ShaderData;

use super::prelude::*;

/// The materials of one terrain, packed into five texture arrays if they can be. It never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterTerrain {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterTerrain => PackedTerrain);

/// What your GPU offers a terrain, and how good it is to look. The defaults are wgpu's limits and high quality.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterTerrainOptions {
    /// In bytes.
    pub struct_size: u32,
    /// A larger image is refused. It is at most 16384, and 0 means 8192.
    pub max_side: u32,
    /// The side of the arrays' highest tier, in texels, from 1 to 16384.
    pub greatest_side: u32,
    /// They are halved as far as this to fit the budget.
    pub least_side: u32,
    /// The most layers of a texture array.
    pub max_layers: u32,
    /// A flag: whether materials blend. Without it each triangle has one.
    pub blending: u32,
    /// The distance from the viewer at which detail normals start to fade.
    pub detail_fade_start: f32,
    /// The distance at which they are gone.
    pub detail_fade_end: f32,
    /// The bytes that the five arrays may take together, mips included.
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

/// Where each role begins. They are tried in this order, and what is left is ground.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterRoleRules {
    /// In bytes.
    pub struct_size: u32,
    /// The least water of `underwater`.
    pub underwater_water: f32,
    /// The least slope of `cliff`, in degrees.
    pub cliff_slope: f32,
    /// The least slope of `rock`, in degrees.
    pub rock_slope: f32,
    /// The least altitude of `snow`.
    pub snow_altitude: f32,
    /// The least moisture of `wet_ground`.
    pub wet_moisture: f32,
    /// The least erosion of `sediment`.
    pub sediment_erosion: f32,
    /// The least moisture of `grass`.
    pub grass_moisture: f32,
    /// The greatest moisture of `sand`.
    pub sand_moisture: f32,
    /// The greatest slope of `sand`, in degrees.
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

/// What your generator knows of one point of the field.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterTerrainSite {
    /// In degrees from level.
    pub slope: f32,
    /// How much erosion has carried over it, from 0 to 1.
    pub erosion: f32,
    /// From 0 to 1.
    pub moisture: f32,
    /// How far water covers it, from 0 to 1.
    pub water: f32,
    /// From 0 at the terrain's lowest point to 1 at its highest.
    pub altitude: f32,
    /// Its biome's linear colour; all 1 for none.
    pub tint: MatterVec3,
    /// A flag: whether its biome has snow.
    pub allow_snow: u32,
}

/// What one point of the field is made of.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterTerrainSample {
    /// An index of `matter_terrain_materials`.
    pub material: u32,
    /// A linear colour.
    pub tint: MatterVec3,
}

/// A place in one square of the field.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterTerrainPoint {
    /// The sample at (x, z).
    pub corner_00: MatterTerrainSample,
    /// At (x + 1, z).
    pub corner_10: MatterTerrainSample,
    /// At (x, z + 1).
    pub corner_01: MatterTerrainSample,
    /// At (x + 1, z + 1).
    pub corner_11: MatterTerrainSample,
    /// From 0 to 1 across the square.
    pub within_x: f32,
    /// From 0 to 1 across the square.
    pub within_z: f32,
    /// From the viewer.
    pub distance: f32,
    /// In the terrain's own space. Its u, v and tangent are not used.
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

/// Fills the struct with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_options_defaults(
    options: *mut MatterTerrainOptions,
    struct_size: usize,
) -> MatterStatus {
    describe(options, struct_size, || Ok(Growing::defaults()))
}

/// Fills the struct with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_role_rules_defaults(
    rules: *mut MatterRoleRules,
    struct_size: usize,
) -> MatterStatus {
    describe(rules, struct_size, || Ok(Growing::defaults()))
}

/// Loads the palette or the material set that has this ID in a catalog. `options` may be NULL.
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

/// The asset ID of each material, by index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_materials(
    terrain: MatterTerrain,
    ids: *mut MatterTexts,
) -> MatterStatus {
    create(ids, || texts(terrain.get()?.terrain.materials().map(|(id, _)| id)))
}

/// Why it has no arrays, and has to be drawn with one material a triangle. There are no reasons if it has them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_fallbacks(
    terrain: MatterTerrain,
    reasons: *mut MatterTexts,
) -> MatterStatus {
    create(reasons, || texts(terrain.get()?.arrays.as_ref().err().into_iter().flatten()))
}

/// Chooses the material of each site by its role. `rules` may be NULL.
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

/// What the terrain is at each point: blended from its arrays or, if it has none, the material of the triangle.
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

/// Copies out the `materials` binding of this release's exported terrain shader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_read_records(
    terrain: MatterTerrain,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| give(&ShaderData::terrain_materials(terrain.get()?.arrays()?), buffer, capacity, length))
}
