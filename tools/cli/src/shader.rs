//! `matter shaders`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use matter_render::{Language, Shader};
use serde_json::json;

use crate::output::{self, Output};
use crate::report::Report;

#[derive(clap::Args)]
pub struct ShaderArgs {
    /// The language to write them in
    #[arg(value_enum, ignore_case = true)]
    language: LanguageName,
    /// The folder to write to, which is created
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files that are there with other contents
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum LanguageName {
    Wgsl,
    Hlsl,
    Glsl,
}

pub fn export(ShaderArgs { language, out, force }: &ShaderArgs) -> Result<Report> {
    let language = match language {
        LanguageName::Wgsl => Language::Wgsl,
        LanguageName::Hlsl => Language::Hlsl,
        LanguageName::Glsl => Language::Glsl,
    };
    std::fs::create_dir_all(out).with_context(|| format!("cannot create the folder {}", out.display()))?;
    let mut files = Vec::new();
    for (name, text) in Shader::ALL.iter().flat_map(|shader| shader.export(language)) {
        let mut file = Output::create(&out.join(name), &[])?;
        // Exported shaders are there to be edited.
        let is_edited = std::fs::read(file.path()).is_ok_and(|old| old != text.as_bytes());
        ensure!(
            *force || !is_edited,
            "{} is there already, with other contents; choose another folder, or give --force",
            file.path().display()
        );
        file.write_all(text.as_bytes()).with_context(|| file.cannot_write())?;
        files.push(file);
    }
    let paths: Vec<_> = files.iter().map(|file| file.path().display().to_string()).collect();
    output::commit(files)?;
    let text = paths.iter().map(|path| format!("wrote {path}")).collect::<Vec<_>>().join("\n");
    Ok(Report { text, json: json!({ "files": paths, "warnings": [] }) })
}
