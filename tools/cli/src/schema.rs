//! `matter schema`.

use anyhow::Result;
use matter_core::{Database, Scene};
use serde_json::{Value, json};

use crate::args::FileKind;
use crate::report::Report;

pub fn schema(kind: FileKind) -> Result<Report> {
    let text = match kind {
        FileKind::Database => Database::json_schema(),
        FileKind::Scene => Scene::json_schema(),
        FileKind::Material => material_pbr::Material::json_schema(),
    };
    let schema: Value = serde_json::from_str(&text)?;
    Ok(Report { text, json: json!({ "schema": schema, "warnings": [] }) })
}
