//! The folders that a program allows for the whole process.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use soft_canonicalize::soft_canonicalize;

/// What to tell a user whose path is refused.
pub const OUTSIDE_CURE: &str = "put the file in a folder that is allowed, or allow its folder: with --within for \
                                the command and the studio, or with allow_only_folders in a program";

#[derive(Clone)]
pub(crate) enum Policy {
    /// The program may name any file, and a file may name those in its [`Scope`](crate::Scope).
    Scoped,
    Only(Folders),
    All,
}

static POLICY: RwLock<Policy> = RwLock::new(Policy::Scoped);

pub(crate) fn policy() -> Policy {
    POLICY.read().unwrap_or_else(PoisonError::into_inner).clone()
}

/// From now on, this process reads databases, scenes, materials, manifests and images only from within `folders`.
///
/// Until this is called, the program may name any file, and a path in a file must stay in that file's project. The
/// list replaces that rule, so it can allow more as well as less. It holds for every crate of Matter, for the paths
/// that files name, and for those that the program names. Links are followed before a path is judged. With no folder,
/// no such file is read.
///
/// # Errors
/// If one of them is not a folder. The earlier setting then stays.
pub fn allow_only_folders(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<()> {
    let mut allowed = Folders::default();
    for folder in folders {
        if !folder.as_ref().is_dir() {
            let message =
                format!("{} is not a folder; create it, or leave it out", folder.as_ref().display());
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        }
        allowed.add(folder.as_ref())?;
    }
    *POLICY.write().unwrap_or_else(PoisonError::into_inner) = Policy::Only(allowed);
    Ok(())
}

/// From now on, a path in a file may lead anywhere on the disk. Call it only if you trust every file that you load.
pub fn allow_all_folders() {
    *POLICY.write().unwrap_or_else(PoisonError::into_inner) = Policy::All;
}

/// For a path that the program names. It fails with a message, which is the same whether or not the file exists.
pub fn check_allowed(path: &Path) -> Result<(), String> {
    match policy() {
        Policy::Only(folders) if !folders.contain(path) => Err(refusal(path)),
        _ => Ok(()),
    }
}

pub(crate) fn refusal(path: &Path) -> String {
    format!("{:?} is outside the allowed folders", path.display().to_string())
}

/// Each folder as it was named, and with its links followed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folders(Vec<[PathBuf; 2]>);

impl Folders {
    pub fn add(&mut self, folder: &Path) -> io::Result<()> {
        // The parent of a bare file name is the empty path.
        let named = std::path::absolute(Path::new(".").join(folder))?;
        let real = soft_canonicalize(&named)?;
        self.extend(Self(vec![[named, real]]));
        Ok(())
    }

    pub fn extend(&mut self, other: Self) {
        for folder in other.0 {
            if !self.0.contains(&folder) {
                self.0.push(folder);
            }
        }
    }

    pub fn contain(&self, path: &Path) -> bool {
        self.any(path, |real, folder| real.starts_with(folder))
    }

    /// Whether a path is in one of them, or above one, so that its existence is no secret.
    pub fn reveal(&self, path: &Path) -> bool {
        self.any(path, |real, folder| real.starts_with(folder) || folder.starts_with(real))
    }

    fn any(&self, path: &Path, test: impl Fn(&Path, &Path) -> bool) -> bool {
        // On Windows, merely resolving a path on another share would log in to that machine.
        let is_on_a_known_drive = |path: &PathBuf| {
            self.0.iter().flatten().any(|folder| folder.components().next() == path.components().next())
        };
        let absolute = std::path::absolute(Path::new(".").join(path)).ok().filter(is_on_a_known_drive);
        let real = absolute.and_then(|path| soft_canonicalize(path).ok());
        real.is_some_and(|real| self.0.iter().any(|[_, folder]| test(&real, folder)))
    }
}
