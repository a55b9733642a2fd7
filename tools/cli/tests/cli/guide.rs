//! The files in the authoring guide work as printed.

use crate::Folder;

#[test]
fn the_candle_melts() {
    let guide = include_str!("../../../../docs/authoring.md");
    let blocks = guide.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap());
    let folder = Folder::new();
    ["wax.toml", "candle.toml"].into_iter().zip(blocks).for_each(|(name, text)| folder.write(name, text));
    let json = folder.json("run candle.toml --ticks 120", 0);
    assert_eq!(json["warnings"], serde_json::json!([]));
    assert!(json["counts"]["hot_wax"].as_u64().unwrap() > 0);
}
