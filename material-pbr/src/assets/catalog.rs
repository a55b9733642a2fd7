//! The assets that the manifests in a folder declare.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use matter_files::{OUTSIDE_CURE, Scope, check_allowed, is_assets};
use walkdir::{DirEntry, WalkDir};

use crate::exchange::retired_problem;
use crate::problem::closest;
use crate::{Asset, AssetId, Manifest, Problem, Resolver, json};

/// The most files and folders that one search looks at.
const MAX_ENTRIES: usize = 500_000;

/// A [`Resolver`] that finds the assets that manifests declare, and the assets that the host inserts.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub(crate) assets: BTreeMap<AssetId, Result<Asset, Problem>>,
    /// The file that declares each.
    pub(crate) manifests: BTreeMap<AssetId, PathBuf>,
    folder: Option<PathBuf>,
    unreadable: Vec<Problem>,
}

impl Catalog {
    /// Creates a catalog from every `*.asset.json` manifest in a folder and its subfolders, except hidden folders.
    ///
    /// A faulty manifest does not stop the scan: see [`Self::problems`].
    ///
    /// # Errors
    /// Fails if the path is not a folder, or the folder has more than 500,000 entries.
    pub fn scan(folder: impl AsRef<Path>) -> Result<Self, Problem> {
        let mut catalog = Self { folder: Some(folder.as_ref().into()), ..Self::default() };
        let scope = Scope::of_folder(folder.as_ref());
        for path in files_under(folder.as_ref(), usize::MAX)?.into_iter().filter(|path| is_manifest(path)) {
            let manifest = match Manifest::read_even_if_retired(&path) {
                Ok(manifest) => manifest,
                Err(problems) => {
                    let first = problems.iter().next().cloned();
                    catalog.assets.extend(stated_id(&path).zip(first.map(Err)));
                    catalog.unreadable.extend(problems);
                    continue;
                }
            };
            let asset = match catalog.manifests.insert(manifest.id.clone(), path.clone()) {
                Some(other) => {
                    let message = format!("{} declares {} too", other.display(), manifest.id);
                    Err(Problem::new(path.display(), "id", message, "give one of the two another ID"))
                }
                None if manifest.is_retired() => Err(retired_problem(&path.display().to_string())),
                None => Ok(manifest.asset_within(&path, &scope)),
            };
            catalog.assets.insert(manifest.id, asset);
        }
        Ok(catalog)
    }

    /// Scans the nearest folder named `assets` that contains `file`, or else the folder of `file`.
    ///
    /// # Errors
    /// Fails as [`Self::scan`] does.
    pub fn around(file: impl AsRef<Path>) -> Result<Self, Problem> {
        Self::scan(folder_around(file.as_ref()))
    }

    /// Adds an asset to the catalog, and replaces any asset that has the same ID.
    pub fn insert(&mut self, id: AssetId, asset: Asset) {
        self.assets.insert(id, Ok(asset));
    }

    /// Returns the problems of the manifests that could not be read.
    pub fn problems(&self) -> &[Problem] {
        &self.unreadable
    }
}

impl Resolver for Catalog {
    fn resolve(&self, id: &AssetId) -> Result<Option<Asset>, Problem> {
        self.assets.get(id).cloned().transpose()
    }

    fn cure(&self, id: &AssetId) -> String {
        let is_near = |known: &&str| {
            known.len().abs_diff(id.as_str().len()) <= 2 && strsim::osa_distance(known, id.as_str()) <= 2
        };
        let near = self.assets.keys().map(AssetId::as_str).take(10_000).filter(is_near);
        match (self.unreadable.first(), closest(id.as_str(), near), &self.folder) {
            (_, Some(known), _) => format!("did you mean \"{known}\"?"),
            (Some(Problem { file, message, cure, .. }), ..) => {
                format!("declare it in a manifest, or mend {file} if that is meant to ({message}; {cure})")
            }
            (_, _, Some(folder)) => {
                format!("declare it in a *.asset.json under {}, or correct the ID", folder.display())
            }
            _ => "add the asset, or correct the ID".into(),
        }
    }
}

/// Returns the folder that [`Catalog::around`] scans for `file`.
pub fn folder_around(file: &Path) -> PathBuf {
    let file = file.canonicalize().unwrap_or_default();
    file.ancestors()
        .skip(1)
        .take_while(|folder| check_allowed(folder).is_ok())
        .find(|folder| is_assets(folder))
        .or(file.parent())
        .unwrap_or(Path::new("."))
        .into()
}

/// The ID in a manifest that is wrong in some other way.
fn stated_id(manifest: &Path) -> Option<AssetId> {
    let object = json::parse(&json::read_file(manifest, json::MAX_DOCUMENT_BYTES).ok()?, "").ok()?;
    AssetId::new(object.get("id")?.as_str()?)
}

pub(crate) fn is_manifest(path: &Path) -> bool {
    path.to_string_lossy().to_ascii_lowercase().ends_with(".asset.json")
}

/// In order of name. What is hidden, cannot be listed or is linked from outside the allowed folders is left out.
pub(crate) fn files_under(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, Problem> {
    check_allowed(folder).map_err(|message| Problem::new(folder.display(), "", message, OUTSIDE_CURE))?;
    if let Err(error) = folder.read_dir() {
        return Err(Problem::new(
            folder.display(),
            "",
            format!("cannot list the folder: {error}"),
            "check the path",
        ));
    }
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let scope = Scope::of_folder(folder);
    let is_allowed = |entry: &DirEntry| {
        let parent = entry.path().parent().filter(|_| entry.depth() > 0 && entry.path_is_symlink());
        parent.is_none_or(|parent| scope.admits(parent, entry.file_name().as_ref()))
    };
    let walk = WalkDir::new(folder).max_depth(depth).follow_links(true).sort_by_file_name().into_iter();
    let entries: Vec<_> =
        walk.filter_entry(|entry| is_shown(entry) && is_allowed(entry)).take(MAX_ENTRIES + 1).collect();
    if entries.len() > MAX_ENTRIES {
        let message = format!("the folder has more than {MAX_ENTRIES} entries");
        return Err(Problem::new(folder.display(), "", message, "name a smaller folder"));
    }
    Ok(entries
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(DirEntry::into_path)
        .collect())
}
