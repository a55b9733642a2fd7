//! Databases and scenes as their authors meet them: through TOML, the builder and baked files.

mod baked_file;
mod diagnostics;
mod records;
mod scale;
mod scenes;
mod staleness;

use matter_core::baked::SubstanceRecord;
use matter_core::{BakedDatabase, Database, Diagnostics};

fn bake(text: &str) -> Result<BakedDatabase, Diagnostics> {
    Database::from_toml(text, "test.toml")?.bake()
}

fn record(baked: &BakedDatabase, name: &str) -> SubstanceRecord {
    baked.records()[usize::from(baked.id(name).unwrap().0)]
}

/// Expects exactly these diagnostics: each a line, part of its message and part of its cure.
#[track_caller]
fn assert_found(diagnostics: &Diagnostics, expected: &[(u32, &str, &str)]) {
    assert_eq!(diagnostics.iter().count(), expected.len(), "{diagnostics}");
    for (found, &(line, message, cure)) in diagnostics.iter().zip(expected) {
        let matches =
            found.line() == Some(line) && found.message().contains(message) && found.cure().contains(cure);
        assert!(matches, "expected {message:?} and {cure:?} at line {line}, found {found}");
    }
}
