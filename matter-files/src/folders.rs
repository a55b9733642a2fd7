//! Keeps the paths in other people's files from reaching the rest of the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use soft_canonicalize::soft_canonicalize;

/// What to tell a user whose path is refused.
pub const OUTSIDE_CURE: &str = "put the file in a folder that this program allows, and name it there";

/// Each as it was named, and with its links followed. `None` allows all.
static ALLOWED: RwLock<Option<Vec<[PathBuf; 2]>>> = RwLock::new(None);

/// From now on, this process reads databases, scenes, materials, manifests and images only from within `folders`.
///
/// Call it before loading what players share. It holds for every crate of Matter, for the paths that files name, and
/// for those that the program names. Links are followed before a path is judged. With no folder, no such file is read.
///
/// # Errors
/// If one of them is not a folder. The earlier setting then stays.
pub fn allow_only_folders(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<()> {
    let resolve = |folder: &Path| {
        if !folder.is_dir() {
            let message = format!("{} is not a folder; create it, or leave it out", folder.display());
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        }
        Ok([std::path::absolute(folder)?, soft_canonicalize(folder)?])
    };
    let resolved = folders.into_iter().map(|folder| resolve(folder.as_ref())).collect::<io::Result<_>>()?;
    *ALLOWED.write().unwrap_or_else(PoisonError::into_inner) = Some(resolved);
    Ok(())
}

/// Undoes [`allow_only_folders`]. A process starts so.
pub fn allow_all_folders() {
    *ALLOWED.write().unwrap_or_else(PoisonError::into_inner) = None;
}

/// Fails with a message, which is the same whether or not the file exists.
pub fn check_allowed(path: &Path) -> Result<(), String> {
    let Some(folders) = &*ALLOWED.read().unwrap_or_else(PoisonError::into_inner) else { return Ok(()) };
    // On Windows, merely resolving a path on another share would log in to that machine.
    let is_on_a_known_drive = |path: &PathBuf| {
        folders.iter().flatten().any(|folder| folder.components().next() == path.components().next())
    };
    let real = std::path::absolute(path)
        .ok()
        .filter(is_on_a_known_drive)
        .and_then(|path| soft_canonicalize(path).ok());
    match real.is_some_and(|real| folders.iter().any(|[_, folder]| real.starts_with(folder))) {
        true => Ok(()),
        false => Err(format!("{:?} is outside the allowed folders", path.display().to_string())),
    }
}
