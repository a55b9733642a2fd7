//! Importing, migrating and baking materials
//!
//! Each gives its files in memory. Nothing is written until you ask.

use material_pbr::exchange::{self, Compression, Detail};
use material_pbr::{Bundle, terrain};

use super::prelude::*;

/// A set of files, with the assets among them. It never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterBundle {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterBundle => Bundle);

fn compression_from(compress: u32) -> Outcome<Compression> {
    Ok(if flag(compress, "compress")? { Compression::Blocks } else { Compression::None })
}

/// Imports a folder of maps, as Poly Haven and ambientCG name them, or the materials of a glTF file. An image with a
/// side beyond `max_side` is refused; it is at most 16384, and 0 means 8192.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_bundle_import(
    path: *const c_char,
    max_side: u32,
    bundle: *mut MatterBundle,
) -> MatterStatus {
    create(bundle, || Ok(exchange::import(text(path, "path")?, max_side_from(max_side)?)?))
}

/// Migrates a material of the retired format: the new files under the old names, and each old one as NAME.retired.
/// With the flag `detail_is_normal` its `detail` map becomes the detail normal, and without it is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_bundle_migrate(
    path: *const c_char,
    detail_is_normal: u32,
    bundle: *mut MatterBundle,
) -> MatterStatus {
    create(bundle, || {
        let detail =
            if flag(detail_is_normal, "detail_is_normal")? { Detail::NormalMap } else { Detail::Unknown };
        Ok(exchange::migrate(text(path, "path")?, detail)?)
    })
}

/// Generates a terrain for every role, with maps of `side` texels, from 16 to 4096. Its ID is "asset://alpine/palette".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_bundle_alpine(side: u32, bundle: *mut MatterBundle) -> MatterStatus {
    create(bundle, || Ok(terrain::alpine(side)?))
}

/// Bakes each map, with its mips, to NAME.MAP.dds. With the flag `compress` they are in BC7, BC5 and BC4.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_surface_bake(
    surface: MatterSurface,
    name: *const c_char,
    compress: u32,
    bundle: *mut MatterBundle,
) -> MatterStatus {
    create(bundle, || Ok(exchange::bake(&*surface.get()?, text(name, "name")?, compression_from(compress)?)?))
}

/// Bakes each array to NAME.ARRAY.dds, and says whose the layers are in NAME.layers.json. `compress` is as above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_terrain_bake(
    terrain: MatterTerrain,
    name: *const c_char,
    compress: u32,
    bundle: *mut MatterBundle,
) -> MatterStatus {
    create(bundle, || {
        let packed = terrain.get()?;
        Ok(exchange::bake_arrays(
            &packed.terrain,
            packed.arrays()?,
            text(name, "name")?,
            compression_from(compress)?,
        )?)
    })
}

/// The path of each file within the bundle, with "/" between folders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_bundle_files(bundle: MatterBundle, paths: *mut MatterTexts) -> MatterStatus {
    create(paths, || texts(bundle.get()?.files().map(|(path, _)| path)))
}

/// Copies out the file that has one of those paths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_bundle_read(
    bundle: MatterBundle,
    path: *const c_char,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| {
        let (bundle, path) = (bundle.get()?, text(path, "path")?);
        let unknown = || Failure::unknown("file", path, bundle.files().map(|file| file.0));
        give(bundle.files().find(|file| file.0 == path).ok_or_else(unknown)?.1, buffer, capacity, length)
    })
}

/// Writes the files under a folder, which it creates. Without the flag `overwrite` it refuses to change any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_bundle_write(
    bundle: MatterBundle,
    folder: *const c_char,
    overwrite: u32,
) -> MatterStatus {
    guard(|| {
        let written = bundle.get()?.write(text(folder, "folder")?, flag(overwrite, "overwrite")?);
        written.map_err(|problem| Failure::new(MATTER_ERROR_FILE, problem))
    })
}

/// What could not be carried over, and what had to be guessed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_bundle_warnings(
    bundle: MatterBundle,
    diagnostics: *mut MatterDiagnostics,
) -> MatterStatus {
    create(diagnostics, || Ok(bundle.get()?.warnings().iter().map(Finding::warning).collect()))
}

/// The asset ID of each material in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_bundle_materials(
    bundle: MatterBundle,
    ids: *mut MatterTexts,
) -> MatterStatus {
    create(ids, || texts(bundle.get()?.materials().map(|(_, id)| id)))
}

/// A catalog of its assets, to use them without writing them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_bundle_catalog(
    bundle: MatterBundle,
    catalog: *mut MatterCatalog,
) -> MatterStatus {
    create(catalog, || Ok(bundle.get()?.catalog().clone().into()))
}
