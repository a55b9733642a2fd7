//! Databases as their authors meet them: through TOML, the builder and baked files.

mod baked_file;
mod diagnostics;
mod records;
mod scale;
mod staleness;

use matter_core::baked::SubstanceRecord;
use matter_core::{BakedDatabase, Database, Diagnostics};

fn bake(text: &str) -> Result<BakedDatabase, Diagnostics> {
    Database::from_toml(text, "test.toml")?.bake()
}

fn record(baked: &BakedDatabase, name: &str) -> SubstanceRecord {
    baked.records()[usize::from(baked.id(name).unwrap().0)]
}
