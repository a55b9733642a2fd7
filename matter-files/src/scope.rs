//! Keeps the paths in other people's files from reaching the rest of the disk.

use std::path::{Component, Path, PathBuf};

use crate::folders::{Folders, Policy, policy, refusal};

/// The most symbolic links that are followed for one path.
const MAX_LINKS: u32 = 40;

/// The folders that the paths in a file may lead to, unless the program has allowed others.
#[derive(Clone, Debug, Default)]
pub struct Scope(Folders);

impl Scope {
    /// The project of the files in `folder`: the nearest folder named `assets` that holds it, or else itself.
    pub fn of_folder(folder: &Path) -> Self {
        let (mut folders, real) = (Folders::default(), Path::new(".").join(folder).canonicalize());
        // A folder that cannot be resolved allows nothing.
        let _ = folders.add(folder);
        if let Some(assets) = real.iter().flat_map(|real| real.ancestors()).find(|folder| is_assets(folder)) {
            let _ = folders.add(assets);
        }
        Self(folders)
    }

    /// The project of a file.
    pub fn of_file(file: &Path) -> Self {
        Self::of_folder(file.parent().unwrap_or(file))
    }

    /// Adds the folders of another.
    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The file that `link` names from `folder`, with either kind of slash.
    ///
    /// It fails with a message, which does not depend on what exists outside the allowed folders.
    pub fn resolve(&self, folder: &Path, link: &str) -> Result<PathBuf, String> {
        let link = PathBuf::from(link.replace('\\', "/"));
        let path = folder.join(&link);
        if self.admits(folder, &link) { Ok(path) } else { Err(refusal(&path)) }
    }

    /// Whether `link` may be followed from `folder`.
    pub fn admits(&self, folder: &Path, link: &Path) -> bool {
        match policy() {
            Policy::All => true,
            Policy::Only(folders) => stays_within(&folders, folder, link, &mut 0),
            Policy::Scoped => stays_within(&self.0, folder, link, &mut 0),
        }
    }
}

/// Whether a folder is named `assets`, in any letter case.
pub fn is_assets(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("assets"))
}

/// A path that leaves and comes back, as `../secret/../mod/a.toml` does, would open only if `secret` exists. So every
/// `..` is judged, and the target of every symbolic link.
fn stays_within(folders: &Folders, folder: &Path, link: &Path, links: &mut u32) -> bool {
    let mut path = folder.to_owned();
    for part in link.components() {
        let parent = path.clone();
        path.push(part);
        let is_allowed = match part {
            Component::ParentDir => folders.reveal(&parent),
            Component::Normal(_) if folders.contain(&parent) => path.read_link().ok().is_none_or(|target| {
                *links += 1;
                *links <= MAX_LINKS && stays_within(folders, &parent, &target, links)
            }),
            _ => true,
        };
        if !is_allowed {
            return false;
        }
    }
    folders.contain(&path)
}
