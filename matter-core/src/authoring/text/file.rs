//! Reads input files, up to a limit.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use matter_files::{OUTSIDE_CURE, Scope, check_allowed};

use super::{Diagnostics, Kind};
use crate::baked::BakedDatabase;
use crate::base::envelope::FileKind;

const MAX_MEBIBYTES: usize = 32;
pub(crate) const MAX_BYTES: usize = MAX_MEBIBYTES << 20;

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostics> {
    let name = path.display().to_string();
    check_allowed(path).map_err(|message| Diagnostics::fatal(&name, None, message, OUTSIDE_CURE))?;
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)).map_err(
        |error| {
            Diagnostics::fatal(
                &name,
                None,
                format!("cannot read the file: {error}"),
                "check the path and its permissions",
            )
        },
    )?;
    check_size(&bytes, &name)?;
    Ok(bytes)
}

/// The database that `link` names from `folder`, for a file that is not a listed mod.
///
/// A level or a mod often lies in a folder below or beside its game's database. So a link may climb out of `scope` with
/// a leading `..`, if it ends at a database, whose project then joins `scope`. Any other file is refused as a missing
/// one is.
pub(crate) fn find_database(scope: &mut Scope, folder: &Path, link: &str) -> Result<PathBuf, String> {
    scope.resolve(folder, link).or_else(|refusal| {
        let link = PathBuf::from(link.replace('\\', "/"));
        let mut descent =
            link.components().skip_while(|part| matches!(part, Component::CurDir | Component::ParentDir));
        let path = folder.join(&link);
        let is_database = |bytes: Vec<u8>| {
            BakedDatabase::has_magic(&bytes)
                || str::from_utf8(&bytes).is_ok_and(|text| Kind::of(text) == Some(Kind::Database))
        };
        let is_found = link.iter().find(|part| *part != ".").is_some_and(|first| first == "..")
            && descent.all(|part| matches!(part, Component::Normal(_)))
            && path.is_file()
            && read_file(&path).is_ok_and(is_database);
        if !is_found {
            return Err(format!("{refusal}, or is not a database"));
        }
        scope.extend(Scope::of_file(&path));
        Ok(path)
    })
}

pub(super) fn check_size(bytes: &[u8], file: &str) -> Result<(), Diagnostics> {
    if bytes.len() <= MAX_BYTES {
        return Ok(());
    }
    let message = format!("the file is larger than the limit of {MAX_MEBIBYTES} MiB");
    Err(Diagnostics::fatal(file, None, message, "check that it is the right file, or shorten it"))
}

pub(crate) fn decode_text<'a>(bytes: &'a [u8], file: &str, kind: Kind) -> Result<&'a str, Diagnostics> {
    if let Some(found) = FileKind::of(bytes) {
        return Err(kind.refuse(&found.to_string(), file, None));
    }
    str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count() as u32;
        Diagnostics::fatal(
            file,
            Some(line),
            "the file is not UTF-8 text",
            "save it as UTF-8, which TOML requires",
        )
    })
}
