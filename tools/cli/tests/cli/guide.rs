//! The files in the authoring guide work as printed.

use serde_json::json;

use crate::Folder;

fn guide_files() -> Folder {
    let guide = include_str!("../../../../docs/authoring.md");
    let blocks = guide.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap());
    let names = ["paraffin.toml", "candle.toml", "lab.toml", "game.toml", "syrupy.toml"];
    let folder = Folder::new();
    names.into_iter().zip(blocks).for_each(|(name, text)| folder.write(name, text));
    folder
}

#[test]
fn the_candle_melts() {
    let json = guide_files().json("run candle.toml --ticks 120", 0);
    assert_eq!(json["warnings"], json!([]));
    assert!(json["counts"]["hot_paraffin"].as_u64().unwrap() > 0);
}

#[test]
fn the_mod_keeps_water_from_freezing() {
    let folder = guide_files();
    let freezes = |file| {
        let json = folder.json(&format!("list {file}"), 0);
        assert_eq!(json["warnings"], json!([]));
        json["substances"][1]["changes"].to_string().contains("freezes")
    };
    assert_eq!([freezes("lab.toml"), freezes("game.toml")], [true, false]);
}
