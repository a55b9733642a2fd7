//! Adds and removes the items of an inline TOML list.
//!
//! `toml_edit` keeps the comment that ends an item's line with whatever comes next, so these move it back.

use toml_edit::{Array, RawString, Value};

/// What stands before each item and before the bracket, as the end of the last line and the rest.
fn gap(array: &mut Array, index: usize) -> (String, String) {
    let raw = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    let text = array.get(index).map_or(raw(Some(array.trailing())), |item| raw(item.decor().prefix()));
    let (end_of_line, rest) = text.split_at(text.find('\n').unwrap_or(0));
    (end_of_line.into(), rest.into())
}

fn set_gap(array: &mut Array, index: usize, text: String) {
    match array.get_mut(index) {
        Some(item) => item.decor_mut().set_prefix(text),
        None => array.set_trailing(text),
    }
}

/// Whether it has several lines. If so, its last item gets a comma, so that every gap is alike.
fn prepare(array: &mut Array) -> bool {
    let is_tall = array.to_string().trim().contains('\n');
    let last = array.len().checked_sub(1).filter(|_| is_tall && !array.trailing_comma());
    if let Some(item) = last.and_then(|last| array.get_mut(last)) {
        let suffix = item.decor().suffix().and_then(RawString::as_str).unwrap_or_default().to_owned();
        item.decor_mut().set_suffix("");
        array.set_trailing(suffix + array.trailing().as_str().unwrap_or_default());
        array.set_trailing_comma(true);
    }
    is_tall
}

/// It is laid out as the last item is: on a line of its own, or on the same.
pub fn insert(array: &mut Array, index: usize, item: Value) {
    if !prepare(array) {
        array.insert(index, item);
        return array.fmt();
    }
    let (_, of_last) = gap(array, array.len().saturating_sub(1));
    let (comment, rest) = gap(array, index);
    let start = of_last
        .rfind('\n')
        .map_or(if comment.is_empty() { " " } else { "\n" }, |newline| &of_last[newline..]);
    set_gap(array, index, rest);
    array.insert_formatted(index, item.decorated(comment + start, ""));
}

/// The comment at the end of its line goes with it, and those on lines of their own stay.
pub fn remove(array: &mut Array, index: usize) {
    if !prepare(array) {
        array.remove(index);
        return array.fmt();
    }
    let ((comment, above), (_, next)) = (gap(array, index), gap(array, index + 1));
    // An item that shares its line with the next hands on its place.
    let kept =
        if next.contains('\n') { above[..above.rfind('\n').unwrap_or(0)].to_owned() + &next } else { above };
    array.remove(index);
    set_gap(array, index, comment + &kept);
}
