//! `schema`.

use serde_json::{Value, json};

use crate::Folder;

#[test]
fn the_committed_schemas_are_current() {
    for (kind, committed) in [
        ("database", include_str!("../../../../schema/database.schema.json")),
        ("scene", include_str!("../../../../schema/scene.schema.json")),
        ("material", include_str!("../../../../schema/material.schema.json")),
    ] {
        let printed = Folder::new().matter(&format!("schema {kind}"), 0).stdout;
        assert!(
            printed.lines().eq(committed.lines()),
            "run: matter schema {kind} > schema/{kind}.schema.json"
        );
    }
}

#[test]
fn keys_come_with_ranges_units_and_defaults() {
    let json = Folder::new().json("schema database", 0);
    let keys = &json["schema"]["properties"]["substance"]["items"]["properties"];
    assert_eq!([&keys["burn_time"]["minimum"], &keys["burn_time"]["default"]], [1, 60]);
    assert_eq!(keys["phase"]["enum"], json!(["solid", "powder", "liquid", "gas"]));
    let density = keys["density"]["description"].as_str().unwrap();
    assert!(density.contains("kg/m³") && density.contains("liquid 1000"), "{density}");
}

#[test]
fn the_manual_has_every_key() {
    fn check(table: &Value) {
        for (key, schema) in table["properties"].as_object().unwrap() {
            let manual = include_str!("../../../../docs/keys.md");
            assert!(
                manual.contains(&format!("`{key}`")) || manual.contains(&format!("`[[{key}]]`")),
                "{key}"
            );
            [schema, &schema["items"]]
                .into_iter()
                .filter(|inner| inner["properties"].is_object())
                .for_each(check);
        }
    }
    for kind in ["database", "scene"] {
        check(&Folder::new().json(&format!("schema {kind}"), 0)["schema"]);
    }
}
