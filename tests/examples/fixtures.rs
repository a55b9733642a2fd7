//! Writes one file of each stored format into a new folder. Run it when a format gets a new version.

use std::fs;
use std::path::PathBuf;

use matter_core::FileKind;
use matter_portable::{Outcome, database};

fn main() -> Outcome<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a new folder in tests/fixtures")?);
    fs::create_dir(&folder)?;
    for (name, bytes) in matter_tests::samples::samples(database()?)?.files {
        // Messages between running peers are never stored.
        if !matches!(FileKind::of(&bytes), Some(FileKind::Delta | FileKind::Handshake)) {
            fs::write(folder.join(name), bytes)?;
        }
    }
    Ok(())
}
