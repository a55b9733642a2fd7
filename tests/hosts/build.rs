//! Lists the structs of `matter-ffi` with their fields, so that the test of layouts can miss none.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() {
    const API: &str = "../../matter-ffi/src/api";
    println!("cargo::rerun-if-changed={API}");
    let mut layouts = String::from("[");
    for file in fs::read_dir(API).unwrap() {
        let source = fs::read_to_string(file.unwrap().path()).unwrap();
        for item in source.split("\npub struct Matter").skip(1) {
            let (name, body) = item.split_once("\n}").unwrap().0.split_once(" {").unwrap();
            let fields =
                body.lines().filter_map(|line| Some(line.strip_prefix("    pub ")?.split_once(':')?.0));
            write!(layouts, "layout!(Matter{name}: {}),", fields.collect::<Vec<_>>().join(" ")).unwrap();
        }
    }
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("layouts.rs"), layouts + "]").unwrap();
}
