//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// New contents that lie on the disk beside their file. Dropping it leaves that file as it was.
pub struct Staged {
    draft: TempPath,
    target: PathBuf,
}

impl Staged {
    /// Writes and flushes `contents`. A link at `path` is followed, so that it stays a link.
    pub fn new(path: &Path, mut contents: impl Read) -> io::Result<Self> {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only, a folder or a device"));
        }
        // `File::create_new` gives the user's usual permissions, where a temporary file would be private.
        let folder = target.parent().unwrap_or(&target);
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            fs::set_permissions(draft.path(), old.permissions())?;
        }
        io::copy(&mut contents, draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        Ok(Self { draft: draft.into_temp_path(), target })
    }

    /// Renames them over the file.
    pub fn commit(self) -> io::Result<()> {
        Ok(self.draft.persist(self.target)?)
    }
}
