//! Edits to TOML and JSON that leave every other byte of the file alone.
//!
//! A path is a list of keys, in which a position in a list is written as a number.

pub mod json;
mod lines;
mod lists;
pub mod toml;

/// The form that values of either kind of file take in the studio.
pub type Json = serde_json::Value;

pub fn at<'a>(value: &'a Json, path: &[&str]) -> Option<&'a Json> {
    path.iter().try_fold(value, |value, &step| match value {
        Json::Array(items) => items.get(step.parse::<usize>().ok()?),
        _ => value.get(step),
    })
}

/// Equality, except that 1 and 1.0 are the same.
pub fn same(first: &Json, second: &Json) -> bool {
    match (first, second) {
        (Json::Number(a), Json::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Json::Object(a), Json::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => first == second,
    }
}

/// A whole number is written without a point.
pub fn number(value: f64) -> Json {
    if value.fract() == 0.0 && value.abs() < 9e18 { (value as i64).into() } else { value.into() }
}

/// The items of a list, or none.
pub fn items(value: &Json) -> &[Json] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A file's text as a text field wants it: with no byte-order mark, and plain line breaks.
pub fn for_typing(text: &str) -> String {
    lines::split_mark(text).1.replace("\r\n", "\n")
}

/// The reverse, for what has become of `old`.
pub fn from_typing(old: &str, typed: &str) -> String {
    lines::splice(old, lines::split_mark(old).0.len()..old.len(), typed)
}
