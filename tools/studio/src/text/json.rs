//! Edits JSON in place, so that its order and layout stay.

use anyhow::{Context, Result};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};

use super::{Json, items, lines, same};

const INVALID: &str = "the text is not valid JSON; mend it first";

pub fn read(text: &str) -> Result<Json> {
    serde_json::from_str(lines::split_mark(text).1).context(INVALID)
}

/// Gives the key at `path` a value, or removes it. An empty path stands for the whole document.
pub fn assign(text: &str, path: &[&str], new: Option<&Json>) -> Result<String> {
    let (mark, body) = lines::split_mark(text);
    let root = CstRootNode::parse(body, &ParseOptions::default()).ok().context(INVALID)?;
    let top = root.object_value_or_set();
    match path.split_last() {
        Some((key, parents)) => {
            set(&parents.iter().fold(top, |object, key| object.object_value_or_set(key)), key, new);
        }
        None => merge(&top, new.unwrap_or(&Json::Null)),
    }
    Ok(format!("{mark}{root}"))
}

fn merge(object: &CstObject, new: &Json) {
    let old = object.properties().into_iter().filter_map(|property| property.decoded_name());
    let added = new.as_object().into_iter().flat_map(|members| members.keys().cloned());
    old.chain(added).for_each(|key| set(object, &key, new.get(&key)));
}

fn set(object: &CstObject, key: &str, new: Option<&Json>) {
    let (property, new) = match (object.get(key), new) {
        (Some(property), Some(new)) => (property, new),
        (Some(property), None) => return property.remove(),
        (None, Some(new)) => return drop(object.append(key, input(new))),
        (None, None) => return,
    };
    let is = |old: Option<Json>, new: &Json| old.is_some_and(|old| same(&old, new));
    let numbers: Option<Vec<_>> = property
        .array_value()
        .and_then(|array| array.elements().iter().map(|item| item.as_number_lit()).collect());
    match (property.object_value(), numbers) {
        _ if is(property.to_serde_value(), new) => {}
        (Some(inner), _) if new.is_object() => merge(&inner, new),
        (_, Some(numbers)) if !numbers.is_empty() && numbers.len() == items(new).len() => {
            let changed =
                numbers.into_iter().zip(items(new)).filter(|(old, new)| !is(old.to_serde_value(), new));
            changed.for_each(|(old, new)| drop(old.replace_with(input(new))));
        }
        _ => property.set_value(input(new)),
    }
}

fn input(value: &Json) -> CstInputValue {
    match value {
        Json::Null => CstInputValue::Null,
        Json::Bool(flag) => CstInputValue::Bool(*flag),
        Json::Number(number) => CstInputValue::Number(number.to_string()),
        Json::String(text) => CstInputValue::String(text.clone()),
        Json::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Json::Object(members) => {
            CstInputValue::Object(members.iter().map(|(key, value)| (key.clone(), input(value))).collect())
        }
    }
}
