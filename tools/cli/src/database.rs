//! `matter check` and `matter bake`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use matter_core::BakedDatabase;
use serde_json::json;

use crate::output::{self, Output};
use crate::report::{Report, counted, print_warnings};

pub fn check(path: &Path) -> Result<Report> {
    Ok(load(path)?.1)
}

pub fn bake(path: &Path, out: &Path) -> Result<Report> {
    let (baked, mut report) = load(path)?;
    let mut file = Output::create(out, &baked.files().collect::<Vec<_>>())?;
    file.write_all(&baked.to_bytes()).with_context(|| file.cannot_write())?;
    output::commit(vec![file])?;
    report.text += &format!("\nwrote {}", out.display());
    Ok(report)
}

fn load(path: &Path) -> Result<(BakedDatabase, Report)> {
    let (baked, warnings) = BakedDatabase::load_with_warnings(path)?;
    let (substances, rules) = (baked.id_count() - 1, baked.records().rules.len());
    let fingerprint = format!("{:016x}", baked.fingerprint());
    let text = format!(
        "{}: {}, {}, fingerprint {fingerprint}",
        path.display(),
        counted(substances, "substance"),
        counted(rules, "pair rule")
    );
    let warnings = print_warnings(&warnings);
    let json =
        json!({ "substances": substances, "rules": rules, "fingerprint": fingerprint, "warnings": warnings });
    Ok((baked, Report { text, json }))
}
