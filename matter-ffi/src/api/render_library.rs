//! Render libraries
//!
//! The records, layers and palette are the bindings of this release's exported shaders: see docs/shaders.md.

use std::sync::Arc;

use matter_render::{LibraryBaker, RenderLibrary, ShaderData, Style};

use super::prelude::*;

/// The baked surfaces of a database: three texture arrays, and a record for each substance. It never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterRenderLibrary {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterRenderLibrary => Arc<RenderLibrary>);

/// A cell's surface from the render library, lit. With no library this is `MATTER_STYLE_PLAIN`.
pub const MATTER_STYLE_SHADED: u32 = 0;
/// Its authored colour.
pub const MATTER_STYLE_PLAIN: u32 = 1;
/// Dark blue at 0 degrees, through red and yellow, to white at 255.
pub const MATTER_STYLE_TEMPERATURE: u32 = 2;
/// A different colour for each substance ID.
pub const MATTER_STYLE_IDS: u32 = 3;
/// Its authored colour, with the chunks that are awake marked in green.
pub const MATTER_STYLE_AWAKE_CHUNKS: u32 = 4;

/// The `surfaces` binding: a record for each substance ID.
pub const MATTER_RECORDS_SURFACES: u32 = 0;
/// The `texture_sets` binding.
pub const MATTER_RECORDS_TEXTURE_SETS: u32 = 1;

/// The `albedos` array.
pub const MATTER_LAYER_ALBEDO: u32 = 0;
/// The `shapes` array.
pub const MATTER_LAYER_SHAPE: u32 = 1;
/// The `emissions` array.
pub const MATTER_LAYER_EMISSION: u32 = 2;

/// How a render library is baked.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterRenderBakeOptions {
    /// In bytes.
    pub struct_size: u32,
    /// The side of every map in texels: a power of two from 4 to 2048; 256 by default.
    pub size: u32,
    /// The most threads to use, up to 256, or the default, 0, for one a core. None outlives the call.
    pub threads: u32,
}

impl Growing for MatterRenderBakeOptions {
    const FIRST_SIZE: usize = 12;

    fn defaults() -> Self {
        Self { size: RenderLibrary::DEFAULT_SIZE, ..Self::zeroed() }
    }
}

/// Facts about a render library.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterRenderLibraryInfo {
    /// In bytes.
    pub struct_size: u32,
    /// How many layers each array has.
    pub layer_count: u32,
    /// In texels: the side of a map, and half as much again for its mips, which lie to its right.
    pub layer_width: u32,
    /// In texels: the side of a map.
    pub layer_height: u32,
}

impl Growing for MatterRenderLibraryInfo {
    const FIRST_SIZE: usize = 16;
}

pub(crate) fn style_from(style: u32) -> Outcome<Style> {
    const STYLES: [(u32, Style); 5] = [
        (MATTER_STYLE_SHADED, Style::Shaded),
        (MATTER_STYLE_PLAIN, Style::Plain),
        (MATTER_STYLE_TEMPERATURE, Style::Temperature),
        (MATTER_STYLE_IDS, Style::Ids),
        (MATTER_STYLE_AWAKE_CHUNKS, Style::AwakeChunks),
    ];
    choice(style, "style", "MATTER_STYLE", &STYLES)
}

/// `None` for one a core.
pub(crate) fn threads_from(threads: u32) -> Outcome<Option<usize>> {
    let threads = within(threads as usize, "threads", 0..=matter_core::Simulation::MAX_THREADS)?;
    Ok((threads > 0).then_some(threads))
}

/// Fills the struct with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_render_bake_options_defaults(
    options: *mut MatterRenderBakeOptions,
    struct_size: usize,
) -> MatterStatus {
    describe(options, struct_size, || Ok(Growing::defaults()))
}

/// Every error and warning in a database's surfaces and in the files that they name. Finding some is no failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_database_check_surfaces(
    database: MatterDatabase,
    diagnostics: *mut MatterDiagnostics,
) -> MatterStatus {
    create(diagnostics, || {
        let smallest = LibraryBaker::default().size(4).threads(1);
        reading(database, |database| {
            Ok(findings(&smallest.bake(database).map_or_else(|errors| errors, |library| library.warnings())))
        })
    })
}

/// Validates a database's surfaces and bakes them. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_database_bake_render_library(
    database: MatterDatabase,
    options: *const MatterRenderBakeOptions,
    library: *mut MatterRenderLibrary,
) -> MatterStatus {
    create(library, || {
        let options = options_or_defaults(options, "options")?;
        let mut baker = LibraryBaker::default().size(options.size);
        if let Some(threads) = threads_from(options.threads)? {
            baker = baker.threads(threads);
        }
        reading(database, |database| Ok(baker.bake(database)?.into()))
    })
}

/// That of the starter library. Its maps are generated on every core, which takes about a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_render_library_starter(library: *mut MatterRenderLibrary) -> MatterStatus {
    create(library, || Ok(RenderLibrary::starter().into()))
}

/// The contents of a baked file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_render_library_to_bytes(
    library: MatterRenderLibrary,
    bytes: *mut MatterBytes,
) -> MatterStatus {
    create(bytes, || Ok(library.get()?.to_bytes()))
}

/// Reads those bytes, which need not be trusted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_render_library_from_bytes(
    data: *const u8,
    length: usize,
    library: *mut MatterRenderLibrary,
) -> MatterStatus {
    create(library, || Ok(RenderLibrary::from_bytes(elements(data, length, "data")?)?.into()))
}

/// The images and materials that it was baked from, for you to watch. There are none if it was read from bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_render_library_files(
    library: MatterRenderLibrary,
    files: *mut MatterTexts,
) -> MatterStatus {
    create(files, || paths(library.get()?.files()))
}

/// Describes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_render_library_info(
    library: MatterRenderLibrary,
    info: *mut MatterRenderLibraryInfo,
    struct_size: usize,
) -> MatterStatus {
    describe(info, struct_size, || {
        let library = library.get()?;
        let (layer_count, side) = (library.layer_count() as u32, library.size());
        Ok(MatterRenderLibraryInfo {
            struct_size: 0,
            layer_count,
            layer_width: side + side / 2,
            layer_height: side,
        })
    })
}

/// Copies out a storage buffer. `records` is a `MATTER_RECORDS_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_render_library_read_records(
    library: MatterRenderLibrary,
    records: u32,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| {
        let library = library.get()?;
        let all = [
            (MATTER_RECORDS_SURFACES, ShaderData::surfaces(&library)),
            (MATTER_RECORDS_TEXTURE_SETS, ShaderData::texture_sets(&library)),
        ];
        give(choice(records, "records", "MATTER_RECORDS", &all)?, buffer, capacity, length)
    })
}

/// Copies out one layer of an array: four bytes a texel, top row first. `array` is a `MATTER_LAYER_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_render_library_read_layer(
    library: MatterRenderLibrary,
    array: u32,
    layer: u32,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| {
        let library = library.get()?;
        let array = within(array, "array", MATTER_LAYER_ALBEDO..=MATTER_LAYER_EMISSION)? as usize;
        let layer = nth(0..library.layer_count(), layer as usize, "layer")?;
        give(&ShaderData::layer(&library, layer).unwrap_or_default()[array], buffer, capacity, length)
    })
}

/// Copies out the `palette` binding for a `MATTER_STYLE_*`, and gives the frame's `first_life_word`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_render_library_read_palette(
    library: MatterRenderLibrary,
    baked: MatterBakedDatabase,
    style: u32,
    words: *mut u32,
    capacity: usize,
    count: *mut usize,
    first_life_word: *mut u32,
) -> MatterStatus {
    query(first_life_word, || {
        let (palette, first) =
            ShaderData::palette(&*baked.get()?, Some(&*library.get()?), style_from(style)?)?;
        give(&palette, words, capacity, count).map(|()| first)
    })
}
