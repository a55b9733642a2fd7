//! What `matter-studio` reads. This module changes with each version, and only that crate may use it.

use std::path::{Path, PathBuf};

pub use crate::assets::folder_around;
use crate::json::{self, MAX_DOCUMENT_BYTES};
use crate::maps::MAX_IMAGE_BYTES;
pub use crate::shading::finish::formulas;
use crate::{Asset, AssetId, AssetKind, Catalog, Document, Manifest, Problem, Problems, Sampler};

/// Returns the catalog's usable assets, sorted by ID.
pub fn assets(catalog: &Catalog) -> impl Iterator<Item = (&AssetId, &Asset)> {
    catalog.assets.iter().filter_map(|(id, asset)| Some((id, asset.as_ref().ok()?)))
}

/// Reads the bytes of an image or a document, up to the size limit for its kind.
pub fn read(path: &Path, kind: AssetKind) -> Result<Vec<u8>, Problem> {
    json::read_file(path, if kind == AssetKind::Texture { MAX_IMAGE_BYTES } else { MAX_DOCUMENT_BYTES })
}

/// Returns the path and text of the manifest that the file `source` needs once that file holds `contents`.
///
/// If the catalog has a manifest for `id`, the result updates that manifest. Otherwise the result is a new manifest
/// beside `source`.
pub fn manifest(
    catalog: &Catalog,
    id: &AssetId,
    kind: AssetKind,
    source: &Path,
    contents: &[u8],
) -> Result<(PathBuf, String), Problems> {
    let (path, mut manifest) = match catalog.manifests.get(id) {
        Some(path) => (path.clone(), Manifest::read_even_if_retired(path)?),
        None => {
            let name = source.file_name().unwrap_or_default().to_string_lossy();
            (source.with_extension("asset.json"), Manifest::new(id.clone(), kind, &name, contents))
        }
    };
    match kind {
        AssetKind::Texture => manifest = manifest.with_sampler(Sampler::default()),
        _ => manifest.renew(contents, &Document::from_json(contents, &source.display().to_string())?),
    }
    Ok((path, manifest.to_json()))
}
