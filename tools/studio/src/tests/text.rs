use matter_core::editing::STARTER;
use serde_json::json;

use crate::text::{Json, at, items, same, toml};

/// Every way that TOML has to write the same things.
const FORMS: &str = r##"#:schema ./database.schema.json
reaction = [
    # First.
    { inputs = ["a", "b"], products = ["b", { a = 1, b = 2 }] }, # after
    { inputs = ["b", "b"], products = ["a", "a"] }
]

# About a.
[[substance]]
  name = 'a'
  emits.b = 2
  phase = "Liquid"
  emits.empty = 1

[substance.surface]
rim = 1 # bright

# The first set.
[[substance.surface.texture_set]]
albedo = "a.png"

[[substance.surface.texture_set]]
albedo = """
b.png"""

[[substance]]
"name" = "b"
surface = { rim = 1, texture_set = [{ scale = 3 }] }

[[substance]]
name = "c"
[[substance.surface.texture_set]]
scale = 2"##;

fn with(mut whole: Json, path: &[&str], new: Option<&Json>) -> Json {
    let (last, parents) = path.split_last().unwrap();
    let parent = parents.iter().fold(&mut whole, |value, step| match step.parse::<usize>() {
        Ok(index) => &mut value[index],
        Err(_) => &mut value[*step],
    });
    match (last.parse::<usize>(), new) {
        (Ok(index), Some(new)) => parent[index] = new.clone(),
        (Ok(index), None) => drop(parent.as_array_mut().unwrap().remove(index)),
        (_, Some(new)) => parent[*last] = new.clone(),
        (_, None) => drop(parent.as_object_mut().map(|table| table.remove(*last))),
    }
    whole
}

/// A table that loses its last key may vanish.
fn pruned(value: &Json) -> Json {
    match value {
        Json::Array(list) => list.iter().map(pruned).collect(),
        Json::Object(table) => {
            let members = table.iter().map(|(key, value)| (key.as_str(), pruned(value)));
            members.filter(|(_, value)| *value != json!({}) && !value.is_null()).collect()
        }
        other => other.clone(),
    }
}

#[test]
fn an_edit_of_any_form_changes_that_value_alone() {
    let values = [
        json!(0.00002),
        json!("two\nlines \"#\""),
        json!({ "a b": 1, "empty": 2 }),
        json!([]),
        json!([{ "albedo": "a.png" }]),
        json!([{ "scale": 2 }, { "albedo": "c.png" }]),
    ];
    let keys = ["name", "density", "emits", "surface.rim", "surface.grain", "surface.texture_set"];
    let of_substances = (0..3).flat_map(|index| keys.map(|key| format!("substance.{index}.{key}")));
    let others = ["mods", "reaction.0.rate", "reaction.0.products.1", "reaction.1.inputs"].map(String::from);
    for path in of_substances.chain(others) {
        for text in [FORMS.to_owned(), format!("\u{feff}{}", FORMS.replace('\n', "\r\n"))] {
            for new in values.iter().map(Some).chain([None]) {
                let path: Vec<_> = path.split('.').collect();
                let edited = toml::assign(&text, &path, new).unwrap();
                let (found, expected) =
                    (toml::read(&edited).expect(&edited), with(toml::read(&text).unwrap(), &path, new));
                assert!(same(&pruned(&found), &pruned(&expected)), "{path:?} = {new:?}:\n{edited}");
                assert!(
                    ["#:schema", "# First.", "# after", "# About a."].iter().all(|own| edited.contains(own))
                );
                assert_eq!(
                    edited.matches("\r\n").count(),
                    edited.matches('\n').count() * usize::from(text != FORMS)
                );
            }
        }
    }
}

#[test]
fn an_entry_of_any_form_moves_whole() {
    for (text, list) in [(FORMS, "substance"), (FORMS, "reaction")] {
        let entries = items(&toml::read(text).unwrap()[list]).to_vec();
        for (from, to) in (0..entries.len()).flat_map(|from| (0..entries.len()).map(move |to| (from, to))) {
            let rest = toml::assign(text, &[list, &from.to_string()], None).unwrap();
            let moved =
                toml::insert_entries(&rest, &[list], to, &toml::copy_entry(text, list, from).unwrap())
                    .unwrap();
            let mut expected = entries.clone();
            let entry = expected.remove(from);
            expected.insert(to, entry);
            assert_eq!(toml::read(&moved).expect(&moved)[list], json!(expected), "{moved}");
            assert!(
                ["# About a.\n[[substance]]\n  name", "# The first set.", "# bright"]
                    .iter()
                    .all(|own| moved.contains(own))
            );
        }
    }
}

#[test]
fn a_key_that_is_added_and_removed_leaves_the_starter_library_as_it_was() {
    let keys = toml::read(STARTER).unwrap();
    for index in (0..items(&keys["substance"]).len()).step_by(7).map(|index| index.to_string()) {
        let path = ["substance", &index, "surface", "variation_seed"];
        assert!(at(&keys, &path).is_none());
        let added = toml::assign(STARTER, &path, Some(&json!(7))).unwrap();
        assert_eq!(super::difference(STARTER, &added), (vec![], vec!["surface.variation_seed = 7\n"]));
        assert_eq!(toml::assign(&added, &path, None).unwrap(), STARTER);
    }
}

#[test]
fn comments_stay_with_their_items_and_entries() {
    let list = "tags = [\n  # Few.\n  'x', # first\n  'y' # second\n]\n";
    let edit = |new: Json| toml::assign(list, &["tags"], Some(&new)).unwrap();
    assert_eq!(
        edit(json!(["x", "y", "z"])),
        "tags = [\n  # Few.\n  'x', # first\n  'y', # second\n  \"z\",\n]\n"
    );
    assert_eq!(edit(json!(["y"])), "tags = [\n  # Few.\n  'y', # second\n]\n");
    assert_eq!(edit(json!(["x"])), "tags = [\n  # Few.\n  'x', # first\n]\n");

    let text = "[[a]]\nb = 1\n# c = 2\n\n[[a]]\nb = 2\n# Of the next.\n[[a]]\nb = 3\n";
    assert_eq!(toml::copy_entry(text, "a", 0).unwrap(), "[[a]]\nb = 1\n# c = 2\n");
    assert_eq!(toml::copy_entry(text, "a", 1).unwrap(), "[[a]]\nb = 2\n");
}
