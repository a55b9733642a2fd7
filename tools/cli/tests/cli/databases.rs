//! `check` and `bake`.

use crate::{DATABASE, Folder, SCENE};

#[test]
fn check_lists_every_error_on_standard_error() {
    let folder = Folder::new();
    folder.write("bad.toml", format!("{DATABASE}densty = 3\nviscosity = 2\n"));
    let printed = folder.matter("check bad.toml", 1);
    assert_eq!(printed.stdout, "");
    for expected in ["bad.toml:5: error:", "`density`?", "bad.toml:6: error:", "2 errors"] {
        assert!(printed.stderr.contains(expected), "{}", printed.stderr);
    }
    let json = folder.json("check bad.toml", 1);
    assert_eq!((&json["ok"], &json["errors"][1]["line"]), (&false.into(), &6.into()));
}

#[test]
fn warnings_do_not_fail() {
    let folder = Folder::new();
    folder.write("odd.toml", format!("{DATABASE}condensed = 'grit'\n"));
    assert!(folder.matter("check odd.toml", 0).stderr.contains("odd.toml:5: warning:"));
    assert_eq!(folder.json("bake odd.toml --out odd.bake", 0)["warnings"][0]["line"], 5);
}

#[test]
fn a_bake_repeats_and_runs_as_its_source_does() {
    let folder = Folder::new();
    let baked = folder.json("bake grit.toml --out a.bake", 0);
    folder.matter("bake grit.toml --out b.bake", 0);
    assert_eq!(folder.read("a.bake"), folder.read("b.bake"));
    assert_eq!(folder.json("check a.bake", 0), baked);
    assert_eq!(baked["substances"], 1);

    folder.write("baked.toml", SCENE.replace("grit.toml", "a.bake"));
    assert_eq!(
        folder.json("run baked.toml --ticks 9", 0)["hash"],
        folder.json("run shaft.toml --ticks 9", 0)["hash"]
    );
}
