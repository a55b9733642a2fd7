//! Whole lines of a text, by byte offsets.

use std::ops::Range;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The byte-order mark, if there is one, and the rest.
pub fn split_mark(text: &str) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len())
}

pub fn start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(split_mark(text).0.len(), |newline| newline + 1)
}

/// Past the line break.
pub fn end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |newline| offset + newline + 1)
}

pub fn indentation(text: &str, offset: usize) -> &str {
    let line = &text[start(text, offset)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The line that ends at `offset`.
pub fn before(text: &str, offset: usize) -> Option<&str> {
    text[..offset].ends_with('\n').then(|| &text[start(text, offset - 1)..offset])
}

/// Where the comments start that stand directly above the line at `offset`. A `#:schema` line is the file's.
pub fn start_with_comments(text: &str, offset: usize) -> usize {
    let mut offset = start(text, offset);
    let is_comment = |line: &&str| line.trim_start().starts_with('#') && !line.starts_with("#:");
    while let Some(line) = before(text, offset).filter(is_comment) {
        offset -= line.len();
    }
    offset
}

/// Past the comments that stand directly under the line at `offset`, unless they also touch what follows.
pub fn end_with_comments(text: &str, offset: usize) -> usize {
    let own = end(text, offset);
    let comments = text[own..].split_inclusive('\n').take_while(|line| line.trim_start().starts_with('#'));
    let past = own + comments.map(str::len).sum::<usize>();
    if text[past..end(text, past)].trim().is_empty() { past } else { own }
}

/// `new` takes the line endings of `text`.
pub fn splice(text: &str, range: Range<usize>, new: &str) -> String {
    let ending = if text[..end(text, 0)].ends_with("\r\n") { "\r\n" } else { "\n" };
    let new = new.replace("\r\n", "\n").replace('\n', ending);
    [&text[..range.start], &new, &text[range.end..]].concat()
}

/// Puts lines at the start of a line, or at the end of a text that may lack its last line break.
pub fn insert(text: &str, offset: usize, lines: &str) -> String {
    let gap = if offset == start(text, offset) { "" } else { "\n" };
    splice(text, offset..offset, &format!("{gap}{lines}"))
}
