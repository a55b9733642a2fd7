//! Writes a caller for each export of `matter-ffi` and a maker for each struct, so that the fuzzer can miss none.

use std::fmt::{self, Write};
use std::path::Path;
use std::{env, fs};

const API: &str = "../../matter-ffi/src/api";
/// These take seconds, or would destroy what all inputs share.
const LEFT_OUT: [&str; 5] = [
    "matter_render_library_starter",
    "matter_bundle_alpine",
    "matter_destroy",
    "matter_abi_version",
    "matter_last_error",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={API}");
    let mut files =
        fs::read_dir(API)?.map(|file| Ok(file?.path())).collect::<Result<Vec<_>, std::io::Error>>()?;
    files.sort();
    let source = files.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
    let mut code = String::new();
    write_structs(&source, &mut code)?;
    write_calls(&source, &mut code)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("api.rs"), code)?)
}

fn write_structs(source: &str, code: &mut String) -> fmt::Result {
    for item in source.split("\npub struct Matter").skip(1) {
        let Some((name, body)) = item.split("\n}").next().and_then(|item| item.split_once(" {")) else {
            continue;
        };
        let fields = body.lines().filter_map(|line| Some(line.strip_prefix("    pub ")?.split_once(':')?.0));
        let fields = fields.collect::<Vec<_>>().join(" ");
        let snake = |letter: char| {
            format!("{}{}", if letter.is_uppercase() { "_" } else { "" }, letter.to_lowercase())
        };
        let defaults = format!("matter{}_defaults", name.chars().map(snake).collect::<String>());
        match fields.as_str() {
            "id" => writeln!(code, "handle!(Matter{name});")?,
            _ if source.contains(&defaults) => {
                writeln!(code, "options!(Matter{name}, {defaults}: {fields});")?
            }
            _ => writeln!(code, "plain!(Matter{name}: {fields});")?,
        }
    }
    Ok(())
}

fn write_calls(source: &str, code: &mut String) -> fmt::Result {
    writeln!(code, "pub const CALLS: &[(&str, Call)] = &[")?;
    for item in source.split("extern \"C\" fn ").skip(1) {
        let Some((name, list)) = item.split(')').next().and_then(|item| item.split_once('(')) else {
            continue;
        };
        let parameters: Vec<_> =
            list.split(',').filter_map(|one| Some(one.split_once(':')?.0.trim())).collect();
        let touches_files =
            parameters.iter().any(|name| ["path", "folder"].contains(name)) || name.ends_with("_folders");
        if !touches_files && !LEFT_OUT.contains(&name) {
            writeln!(code, "call!({name}: {}),", parameters.join(" "))?;
        }
    }
    writeln!(code, "];")
}
