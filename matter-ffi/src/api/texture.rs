//! Textures, for your own GPU

use material_pbr::terrain::Array;
use material_pbr::{Filter, Format, Slot, Texture, Wrap};

use super::prelude::*;

/// A texture: a copy of one map with its mip levels, for you to upload to your own GPU. A texture never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterTexture {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterTexture => Texture);

/// The map of a material's colour and alpha.
pub const MATTER_MAP_ALBEDO: u32 = 0;
/// The map of a material's tangent-space normals.
pub const MATTER_MAP_NORMAL: u32 = 1;
/// The map of a material's roughness.
pub const MATTER_MAP_ROUGHNESS: u32 = 2;
/// The map of a material's metalness.
pub const MATTER_MAP_METALLIC: u32 = 3;
/// The map of a material's ambient occlusion.
pub const MATTER_MAP_AMBIENT_OCCLUSION: u32 = 4;
/// A material's second normal map, which is blended over the main normal map.
pub const MATTER_MAP_DETAIL_NORMAL: u32 = 5;
/// The map of the light that a material emits.
pub const MATTER_MAP_EMISSIVE: u32 = 6;
/// The map of a material's height, which biases the blending of terrain.
pub const MATTER_MAP_HEIGHT: u32 = 7;
/// A material's surface character and fine relief, as one normal map with green pointing up.
pub const MATTER_MAP_RELIEF: u32 = 8;

/// The texture array of a terrain's colours.
pub const MATTER_ARRAY_ALBEDO: u32 = 0;
/// The texture array of a terrain's normals, with green pointing up.
pub const MATTER_ARRAY_NORMAL: u32 = 1;
/// The texture array of a terrain's occlusion, roughness, metalness and height.
pub const MATTER_ARRAY_PACKED: u32 = 2;
/// The texture array of a terrain's detail normals.
pub const MATTER_ARRAY_DETAIL_NORMAL: u32 = 3;
/// The texture array of the light that a terrain emits.
pub const MATTER_ARRAY_EMISSIVE: u32 = 4;

/// The format with four bytes per texel, of which the first three are sRGB.
pub const MATTER_FORMAT_SRGBA8: u32 = 0;
/// The format with four linear bytes per texel.
pub const MATTER_FORMAT_RGBA8: u32 = 1;
/// The format with one byte per texel.
pub const MATTER_FORMAT_R8: u32 = 2;
/// The format with four unsigned 16-bit integers per texel.
pub const MATTER_FORMAT_RGBA16: u32 = 3;
/// The format with one unsigned 16-bit integer per texel.
pub const MATTER_FORMAT_R16: u32 = 4;
/// The format with four 32-bit floats per texel.
pub const MATTER_FORMAT_RGBA32_FLOAT: u32 = 5;

/// The texture filter that reads one texel of the nearest mip level.
pub const MATTER_FILTER_NEAREST: u32 = 0;
/// The texture filter that mixes four texels of the nearest mip level.
pub const MATTER_FILTER_BILINEAR: u32 = 1;
/// The texture filter that mixes four texels from each of the two nearest mip levels.
pub const MATTER_FILTER_TRILINEAR: u32 = 2;

/// The wrap mode in which the texture repeats beyond its edge.
pub const MATTER_WRAP_REPEAT: u32 = 0;
/// The wrap mode in which the edge texels continue beyond the texture's edge.
pub const MATTER_WRAP_CLAMP: u32 = 1;
/// The wrap mode in which the texture repeats beyond its edge, mirrored each time.
pub const MATTER_WRAP_MIRROR: u32 = 2;

/// Facts about a texture.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterTextureInfo {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The width of mip level 0, in texels. Each further level is half as wide and half as high, rounded down, and at
    /// least 1 texel.
    pub width: u32,
    /// The height of mip level 0, in texels.
    pub height: u32,
    /// The number of mip levels in the texture. Each level is half as wide and half as high as the level before.
    pub level_count: u32,
    /// The texture's texel format, as a `MATTER_FORMAT_*`.
    pub format: u32,
    /// The texture's filter, as a `MATTER_FILTER_*`.
    pub filter: u32,
    /// The texture's wrap mode, as a `MATTER_WRAP_*`.
    pub wrap: u32,
}

impl Growing for MatterTextureInfo {
    const FIRST_SIZE: usize = 28;
}

fn array_from(array: u32) -> Outcome<Array> {
    const ARRAYS: [(u32, Array); 5] = [
        (MATTER_ARRAY_ALBEDO, Array::Albedo),
        (MATTER_ARRAY_NORMAL, Array::Normal),
        (MATTER_ARRAY_PACKED, Array::Packed),
        (MATTER_ARRAY_DETAIL_NORMAL, Array::DetailNormal),
        (MATTER_ARRAY_EMISSIVE, Array::Emissive),
    ];
    choice(array, "array", "MATTER_ARRAY", &ARRAYS)
}

/// Gets one of the surface's maps as a texture. `map` is a `MATTER_MAP_*`. Gives `MATTER_ERROR_NOT_FOUND` if the
/// surface has no such map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_surface_texture(
    surface: MatterSurface,
    map: u32,
    texture: *mut MatterTexture,
) -> MatterStatus {
    const SLOTS: [(u32, Option<Slot>); 9] = [
        (MATTER_MAP_ALBEDO, Some(Slot::Albedo)),
        (MATTER_MAP_NORMAL, Some(Slot::Normal)),
        (MATTER_MAP_ROUGHNESS, Some(Slot::Roughness)),
        (MATTER_MAP_METALLIC, Some(Slot::Metallic)),
        (MATTER_MAP_AMBIENT_OCCLUSION, Some(Slot::AmbientOcclusion)),
        (MATTER_MAP_DETAIL_NORMAL, Some(Slot::DetailNormal)),
        (MATTER_MAP_EMISSIVE, Some(Slot::Emissive)),
        (MATTER_MAP_HEIGHT, Some(Slot::Height)),
        (MATTER_MAP_RELIEF, None),
    ];
    create(texture, || {
        let (surface, slot) = (surface.get()?, choice(map, "map", "MATTER_MAP", &SLOTS)?);
        slot.map_or(surface.relief(), |slot| surface.map(slot)).cloned().ok_or_else(|| {
            let name = slot.map_or("relief", Slot::keyword);
            Failure::new(
                MATTER_ERROR_NOT_FOUND,
                format!("the surface has no {name} map; draw it without one"),
            )
        })
    })
}

/// Gets the number of layers in one of the terrain's texture arrays. `array` is a `MATTER_ARRAY_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_layer_count(
    terrain: MatterTerrain,
    array: u32,
    count: *mut u32,
) -> MatterStatus {
    query(count, || Ok(terrain.get()?.arrays()?.layers(array_from(array)?).len() as u32))
}

/// Gets one layer of one of the terrain's texture arrays, as a texture. `array` is a `MATTER_ARRAY_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_texture(
    terrain: MatterTerrain,
    array: u32,
    layer: u32,
    texture: *mut MatterTexture,
) -> MatterStatus {
    create(texture, || {
        nth(terrain.get()?.arrays()?.layers(array_from(array)?).iter(), layer as usize, "layer").cloned()
    })
}

/// Gets the texture's size, number of mip levels, format, filter and wrap mode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_texture_info(
    texture: MatterTexture,
    info: *mut MatterTextureInfo,
    struct_size: usize,
) -> MatterStatus {
    describe(info, struct_size, || {
        let texture = texture.get()?;
        let [width, height] = texture.size();
        let format = match texture.format() {
            Format::Srgba8 => MATTER_FORMAT_SRGBA8,
            Format::Rgba8 => MATTER_FORMAT_RGBA8,
            Format::R8 => MATTER_FORMAT_R8,
            Format::Rgba16 => MATTER_FORMAT_RGBA16,
            Format::R16 => MATTER_FORMAT_R16,
            _ => MATTER_FORMAT_RGBA32_FLOAT,
        };
        let filter = match texture.sampler().filter {
            Filter::Nearest => MATTER_FILTER_NEAREST,
            Filter::Bilinear => MATTER_FILTER_BILINEAR,
            _ => MATTER_FILTER_TRILINEAR,
        };
        let wrap = match texture.sampler().wrap {
            Wrap::Clamp => MATTER_WRAP_CLAMP,
            Wrap::Mirror => MATTER_WRAP_MIRROR,
            _ => MATTER_WRAP_REPEAT,
        };
        let level_count = texture.levels().len() as u32;
        Ok(MatterTextureInfo { struct_size: 0, width, height, level_count, format, filter, wrap })
    })
}

/// Copies one mip level of the texture into your buffer, top row first, with no gap between rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_texture_read(
    texture: MatterTexture,
    level: u32,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| {
        give(&nth(texture.get()?.levels().iter(), level as usize, "level")?.bytes, buffer, capacity, length)
    })
}
