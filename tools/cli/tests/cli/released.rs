//! The files of a whole game that the release wrote. They are large, so they are kept outside the repository.

use std::io::Write;

use matter_core::{LoadLimits, SavedWorld, Stamp};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::Folder;

#[test]
fn the_files_of_a_released_game_open_whole() {
    let Some(released) = std::env::var_os("MATTER_RELEASED_FILES") else {
        let note = "SKIPPED: the_files_of_a_released_game_open_whole, which needs MATTER_RELEASED_FILES";
        // Past the harness, which would hide it.
        return writeln!(std::io::stderr(), "{note}").unwrap();
    };
    let folder = Folder::new();
    for file in std::fs::read_dir(released).unwrap().map(Result::unwrap) {
        folder.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    let expected: Value = serde_json::from_slice(&folder.read("expected.json")).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        // Under its own database, and under today's starter library.
        for database in ["--database starter.matterbake", ""] {
            let mut report = folder.json(&format!("run {name} {database} --ticks 0 --cells out.cells"), 0);
            report["counts"].as_object_mut().unwrap().retain(|_, count| *count != 0);
            assert_eq!((&report["counts"], &report["tick"]), (&expected["counts"], &103.into()), "{name}");
            if !database.is_empty() {
                assert_eq!(
                    format!("{:x}", Sha256::digest(folder.read("out.cells"))),
                    expected["cells_sha256"]
                );
            }
        }
    }

    folder.matter("run game.snapshot --database starter.matterbake --ticks 0 --save again.matterworld", 0);
    let again = SavedWorld::from_bytes(&folder.read("again.matterworld"), LoadLimits::default()).unwrap();
    let database = matter_core::BakedDatabase::from_bytes(&folder.read("starter.matterbake")).unwrap();
    let world = again.builder(database).build().unwrap();
    let lifted: usize = world.body_ids().map(|id| world.lifted_cells(id).unwrap().count()).sum();
    let held = [world.source_ids().count(), world.emitter_ids().count(), world.body_ids().count()];
    assert_eq!((held, lifted, world.particles().len()), ([2, 1, 2], 63, 263));

    assert_eq!(folder.json("replay game.matterreplay", 0)["tick"], 103);
    assert!(
        Stamp::from_bytes(&folder.read("part.matterstamp"), LoadLimits::default()).unwrap().counts().count()
            > 0
    );
    let drawn = "--style shaded --library starter.matterlibrary --out a.png";
    folder.matter(&format!("run game.snapshot --database starter.matterbake --ticks 9 {drawn}"), 0);
}
