//! The SDK archive holds all that a C program needs.

use std::{env, fs};

use super::{command, folder, has, output};
use crate::root;

#[test]
fn the_c_example_builds_from_the_archive_alone() {
    if !has("the SDK archive", &["cc", "pkg-config", "dotnet", "tar"]) {
        return;
    }
    let (work, built) = (folder("sdk"), env::current_exe().unwrap());
    let mut script = command("bash", &work);
    script.arg(root().join("bindings/build-sdk")).arg(".");
    let printed = output(script.arg(format!("-DMATTER_BUILT_DIR={}", built.parent().unwrap().display())));
    output(command("tar --strip-components=1 -xzf", &work).arg(printed.lines().last().unwrap()));

    let flags =
        output(command("pkg-config --cflags --libs matter", &work).env("PKG_CONFIG_PATH", "lib/pkgconfig"));
    output(&mut command(&format!("cc bindings/c/hello.c {flags} -o hello"), &work));
    assert_eq!(output(command("./hello", &work).env("LD_LIBRARY_PATH", "lib")), "the floor holds sand");
    for file in
        ["lib/cmake/matter/matter-config.cmake", "unity/Plugins/Matter.Net.dll", "unity/Plugins/libmatter.so"]
    {
        assert!(work.join(file).is_file(), "{file}");
    }
    assert_eq!(fs::read_dir(work.join("nuget")).unwrap().count(), 1);
}
