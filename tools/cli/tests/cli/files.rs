//! Output files appear whole or not at all.

use std::process::Stdio;
use std::time::Duration;
use std::{io, thread};

use crate::{DATABASE, Folder};

const ENDLESS_RUN: &str = "run shaft.toml --ticks 1000000000000";

#[test]
fn a_failure_writes_nothing_and_keeps_the_old_file() {
    let folder = Folder::new();
    folder.write("grit.toml", "[[substance]]");
    folder.write("old.png", "old");
    folder.matter("bake grit.toml --out new.bake", 1);
    folder.matter("bake grit.toml --out old.png", 1);
    folder.matter("run shaft.toml --ticks 1 --out old.png --cells new.cells", 1);
    assert_eq!((folder.file_count(), folder.read("old.png")), (3, b"old".into()));
}

#[test]
fn a_killed_run_leaves_the_folder_as_it_was() {
    let folder = Folder::new();
    folder.write("old.gif", "old");
    let mut child = folder.command(&format!("{ENDLESS_RUN} --out old.gif")).spawn().unwrap();
    thread::sleep(Duration::from_millis(300));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((folder.file_count(), folder.read("old.gif")), (3, b"old".into()));
}

#[test]
fn bad_paths_are_refused_before_the_run() {
    let folder = Folder::new();
    for (options, cause) in [
        ("--out absent/a.gif", "folder absent does not exist"),
        ("--cells .", "a folder"),
        ("--cells new/", "names no file"),
        ("--cells shaft.toml", "already uses"),
        ("--cells grit.toml", "already uses"),
        ("--cells a.png --out ./a.png", "already uses"),
    ] {
        let stderr = folder.matter(&format!("{ENDLESS_RUN} {options}"), 1).stderr;
        assert!(stderr.contains(cause), "{stderr}");
    }
    folder.matter("bake grit.toml --out ./grit.toml", 1);
    assert_eq!((folder.file_count(), folder.read("grit.toml")), (2, DATABASE.into()));
}

#[test]
fn a_new_file_has_ordinary_permissions() {
    let folder = Folder::new();
    folder.matter("bake grit.toml --out grit.bake", 0);
    let [baked, source] =
        ["grit.bake", "grit.toml"].map(|name| folder.path(name).metadata().unwrap().permissions());
    assert_eq!(baked, source);
}

#[test]
fn a_closed_pipe_does_not_change_the_exit_status() {
    let folder = Folder::new();
    for (line, status) in [("run shaft.toml --ticks 1 --json", 0), ("check shaft.toml", 1)] {
        let closed = || Stdio::from(io::pipe().unwrap().1);
        assert_eq!(
            folder.command(line).stdout(closed()).stderr(closed()).status().unwrap().code(),
            Some(status)
        );
    }
}

#[test]
fn no_file_of_a_database_is_overwritten() {
    let folder = Folder::new();
    folder.write("grit.toml", "mods = ['mod.toml']");
    folder.write("mod.toml", DATABASE);
    for line in ["bake grit.toml --out mod.toml", "run shaft.toml --ticks 1 --cells mod.toml"] {
        assert!(folder.matter(line, 1).stderr.contains("already uses"));
    }
    assert_eq!(folder.read("mod.toml"), DATABASE.as_bytes());
}
