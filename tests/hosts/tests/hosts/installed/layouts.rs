//! The size of every struct, and the offset and size of every field, in Rust, C and C#.

use std::mem::offset_of;

use super::csharp::{TOURS, on_dotnet, on_mono};
use super::*;

struct Layout {
    name: &'static str,
    size: usize,
    fields: Vec<(&'static str, usize, usize)>,
}

macro_rules! layout {
    ($name:ident: $($field:ident)*) => {
        Layout {
            name: stringify!($name),
            size: size_of::<matter::$name>(),
            fields: vec![$((
                stringify!($field),
                offset_of!(matter::$name, $field),
                size_of_field(|whole: matter::$name| whole.$field),
            )),*],
        }
    };
}

fn size_of_field<Whole, Field>(_: fn(Whole) -> Field) -> usize {
    size_of::<Field>()
}

fn layouts() -> Vec<Layout> {
    let layouts = Vec::from(include!(concat!(env!("OUT_DIR"), "/layouts.rs")));
    assert_eq!(layouts.len(), read("include/matter.h").matches("typedef struct").count());
    layouts
}

fn assert_as_in_rust(printed: &str) {
    let line = |Layout { name, size, fields }: Layout| {
        let fields = fields.iter().map(|(field, offset, size)| format!(" {field}@{offset}+{size}"));
        format!("{name} {size}{}", fields.collect::<String>())
    };
    let expected: BTreeSet<_> = layouts().into_iter().map(line).collect();
    assert_eq!(printed.lines().map(String::from).collect::<BTreeSet<_>>(), expected);
}

/// So a 32-bit compiler, which may align 8 bytes to 4, lays them out alike.
#[test]
fn no_struct_has_padding() {
    for Layout { name, size, fields } in layouts() {
        assert_eq!(fields.iter().map(|field| field.2).sum::<usize>(), size, "{name}");
    }
}

#[test]
fn c_lays_structs_out_as_rust_does() {
    if has("the layouts of C", &["pkg-config"]) {
        let mut source = String::from("#include <stdio.h>\n#include <matter.h>\nint main(void) {\n");
        for Layout { name, fields, .. } in layouts() {
            source += &format!("printf(\"\\n{name} %zu\", sizeof({name}));\n");
            for (field, ..) in fields {
                let values = format!("offsetof({name}, {field}), sizeof((({name} *)0)->{field})");
                source += &format!("printf(\" {field}@%zu+%zu\", {values});\n");
            }
        }
        let file = folder("layouts").join("layouts.c");
        fs::write(&file, source + "}\n").unwrap();
        assert_as_in_rust(&output(&mut command("./program", &build_c(&file, "--cflags", "layouts"))));
    }
}

#[test]
fn csharp_lays_structs_out_as_rust_does() {
    if has("the layouts of C#", &["dotnet", "mono"]) {
        assert_as_in_rust(&output(on_dotnet(TOURS[0], "layouts").arg("layouts")));
        assert_as_in_rust(&output(on_mono(TOURS[1], "layouts").arg("layouts")));
    }
}
