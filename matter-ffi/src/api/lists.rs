//! Bytes and lists of text
//!
//! A result that is costly to compute is given as an object, so that asking for its length does not compute the result
//! twice.

use std::path::Path;

use super::prelude::*;

/// A block of bytes, such as the contents of a file or a message. The block never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterBytes {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterBytes => Vec<u8>);

/// A list of strings, such as names, paths or sentences. The list never changes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterTexts {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterTexts => Vec<String>);

pub(crate) fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Outcome<Vec<String>> {
    Ok(items.into_iter().map(|item| item.to_string()).collect())
}

pub(crate) fn paths<'a>(paths: impl Iterator<Item = &'a Path>) -> Outcome<Vec<String>> {
    texts(paths.map(Path::display))
}

/// Copies the bytes of a `MatterBytes` into your buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_bytes_read(
    bytes: MatterBytes,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| give(&bytes.get()?, buffer, capacity, length))
}

/// Gets the number of strings in the list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_texts_count(texts: MatterTexts, count: *mut usize) -> MatterStatus {
    query(count, || Ok(texts.get()?.len()))
}

/// Copies one string of the list into your buffer. `index` counts from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_texts_read(
    texts: MatterTexts,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> MatterStatus {
    guard(|| give_text(nth(texts.get()?.iter(), index, "index")?, buffer, capacity, length))
}
