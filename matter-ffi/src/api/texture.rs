//! Textures, for your own GPU

use material_pbr::terrain::Array;
use material_pbr::{Filter, Format, Slot, Texture, Wrap};

use super::prelude::*;

/// A copy of one map, with its mips. It never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterTexture {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterTexture => Texture);

/// A material's colour and alpha.
pub const MATTER_MAP_ALBEDO: u32 = 0;
/// Its tangent-space normal.
pub const MATTER_MAP_NORMAL: u32 = 1;
/// Its roughness.
pub const MATTER_MAP_ROUGHNESS: u32 = 2;
/// Its metalness.
pub const MATTER_MAP_METALLIC: u32 = 3;
/// Its occlusion.
pub const MATTER_MAP_AMBIENT_OCCLUSION: u32 = 4;
/// A second normal, blended over the first.
pub const MATTER_MAP_DETAIL_NORMAL: u32 = 5;
/// The light that it gives off.
pub const MATTER_MAP_EMISSIVE: u32 = 6;
/// Its height, which biases the blending of terrain.
pub const MATTER_MAP_HEIGHT: u32 = 7;
/// Its character and fine relief as one normal map, with green up.
pub const MATTER_MAP_RELIEF: u32 = 8;

/// A terrain's colours.
pub const MATTER_ARRAY_ALBEDO: u32 = 0;
/// Its normals, with green up.
pub const MATTER_ARRAY_NORMAL: u32 = 1;
/// Its occlusion, roughness, metalness and height.
pub const MATTER_ARRAY_PACKED: u32 = 2;
/// Its detail normals.
pub const MATTER_ARRAY_DETAIL_NORMAL: u32 = 3;
/// The light that it gives off.
pub const MATTER_ARRAY_EMISSIVE: u32 = 4;

/// Four bytes a texel, of which the first three are sRGB.
pub const MATTER_FORMAT_SRGBA8: u32 = 0;
/// Four bytes.
pub const MATTER_FORMAT_RGBA8: u32 = 1;
/// One byte.
pub const MATTER_FORMAT_R8: u32 = 2;
/// Four `uint16_t`.
pub const MATTER_FORMAT_RGBA16: u32 = 3;
/// One `uint16_t`.
pub const MATTER_FORMAT_R16: u32 = 4;
/// Four floats.
pub const MATTER_FORMAT_RGBA32_FLOAT: u32 = 5;

/// One texel of the nearest level.
pub const MATTER_FILTER_NEAREST: u32 = 0;
/// Four texels of the nearest level.
pub const MATTER_FILTER_BILINEAR: u32 = 1;
/// Four texels of each of the two nearest levels.
pub const MATTER_FILTER_TRILINEAR: u32 = 2;

/// Beyond its edge the texture comes again.
pub const MATTER_WRAP_REPEAT: u32 = 0;
/// The texels of its edge go on.
pub const MATTER_WRAP_CLAMP: u32 = 1;
/// It comes again, mirrored.
pub const MATTER_WRAP_MIRROR: u32 = 2;

/// Facts about a texture.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterTextureInfo {
    /// In bytes.
    pub struct_size: u32,
    /// Of level 0, in texels. Each side of the next level is half as long, rounded down, and at least 1.
    pub width: u32,
    /// Of level 0, in texels.
    pub height: u32,
    /// How many levels it has.
    pub level_count: u32,
    /// A `MATTER_FORMAT_*`.
    pub format: u32,
    /// A `MATTER_FILTER_*`.
    pub filter: u32,
    /// A `MATTER_WRAP_*`.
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

/// One of its maps, or `MATTER_ERROR_NOT_FOUND` if it has none such. `map` is a `MATTER_MAP_*`.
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

/// How many layers an array has. `array` is a `MATTER_ARRAY_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_layer_count(
    terrain: MatterTerrain,
    array: u32,
    count: *mut u32,
) -> MatterStatus {
    query(count, || Ok(terrain.get()?.arrays()?.layers(array_from(array)?).len() as u32))
}

/// One layer of an array. `array` is a `MATTER_ARRAY_*`.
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

/// Describes it.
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

/// Copies out one level, top row first, with no gap between rows.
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
