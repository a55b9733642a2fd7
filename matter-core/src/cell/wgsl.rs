//! The WGSL that reads and writes a cell, made from the plane table.

use super::Cell;
use super::motion::{MOST_FOAM, RESTING, TOP_SPEED};
use super::planes::{FIELDS, Field, REQUIRED_STATE, STATE_BYTES, STORED, plane};
use crate::baked::key;

// The passes read a neighbour's first word while another thread writes its temperature.
const _: () = assert!(plane::MOTION < 4 && plane::KEY < 4 && plane::TEMPERATURE >= 4);

const REQUIRED_WORDS: usize = plane::REQUIRED.div_ceil(4);

fn listed(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.collect::<Vec<_>>().join(separator)
}

/// The arguments of `Cell(...)`.
fn each_word(word: impl Fn(usize) -> String) -> String {
    listed((0..Cell::WORDS).map(word), ", ")
}

impl Field {
    /// The word that holds the field, how far the field is shifted in it, and the field's mask before that shift.
    fn position(&self) -> (usize, usize, u32) {
        (self.planes[0] / 4, self.planes[0] % 4 * 8, u32::MAX >> (32 - 8 * self.planes.len()))
    }
}

/// Declares `Cell`, `load_cell(index)`, `is_burning(cell)`, `foam_of(cell)`, and a function such as `id_of(cell)` for
/// each field.
///
/// The shader must declare `cells: array<u32>`. `cell_words` is an expression for the words that each cell takes there.
pub fn readers(cell_words: &str) -> String {
    let loaded = listed(
        (0..Cell::WORDS).map(|word| match word < REQUIRED_WORDS {
            true => format!("    cell.word{word} = cells[first + {word}u];\n"),
            false => {
                format!("    if cell_words() > {word}u {{ cell.word{word} = cells[first + {word}u]; }}\n")
            }
        }),
        "",
    );
    let mut text = format!(
        "struct Cell {{ {} }}\n\
         fn cell_words() -> u32 {{ return {cell_words}; }}\n\
         fn load_cell(index: u32) -> Cell {{\n    let first = index * cell_words();\n    var cell = Cell();\n\
         {loaded}    return cell;\n}}\n\
         fn is_burning(cell: Cell) -> bool {{ return (key_of(cell) & {}u) != 0u; }}\n\
         fn foam_of(cell: Cell) -> u32 {{\n    let steps = (motion_of(cell) & ~{RESTING}u) - ({TOP_SPEED}u + 1u);\n    \
         return select(0u, steps * 17u / 2u, (key_of(cell) & {}u) != 0u && steps < {MOST_FOAM}u);\n}}\n",
        each_word(|word| format!("word{word}: u32")),
        key::BURNING,
        key::LIQUID,
    );
    for field @ Field { name, wgsl, .. } in FIELDS {
        let (word, shift, mask) = field.position();
        text += &format!(
            "fn {name}_of(cell: Cell) -> {wgsl} {{ return {wgsl}((cell.word{word} >> {shift}u) & {mask:#x}u); }}\n"
        );
    }
    text
}

/// Declares what the passes need besides [`readers`]: `with_id(cell, id)` and `store_id(index, cell)` for each field,
/// and the functions that store, compare, convert and hash whole cells.
pub fn writers() -> String {
    let words = || 0..Cell::WORDS;
    let mut text = format!(
        "const CELL_WORDS = {}u;\nconst REQUIRED_STATE = {REQUIRED_STATE}u;\nconst STATE_BYTES = {STATE_BYTES}u;\n\
         fn words_of(cell: Cell) -> array<u32, CELL_WORDS> {{ return array({}); }}\n\
         fn from_words(words: array<u32, CELL_WORDS>) -> Cell {{ return Cell({}); }}\n\
         fn from_first_word(word: u32) -> Cell {{ return Cell({}); }}\n\
         fn with_optional_planes_of(cell: Cell, other: Cell) -> Cell {{ return Cell({}); }}\n\
         fn differ(first: Cell, second: Cell) -> bool {{ return {}; }}\n\
         fn store_cell(index: u32, cell: Cell) {{\n    let first = index * cell_words();\n{}}}\n",
        Cell::WORDS,
        each_word(|word| format!("cell.word{word}")),
        each_word(|word| format!("words[{word}]")),
        each_word(|word| if word == 0 { "word" } else { "0u" }.into()),
        each_word(|word| format!("{}.word{word}", if word < REQUIRED_WORDS { "cell" } else { "other" })),
        listed(words().map(|word| format!("(first.word{word} != second.word{word})")), " | "),
        listed(words().map(|word| store_word(word, "first") + "\n"), ""),
    );
    for field @ Field { name, wgsl, .. } in FIELDS {
        let (own, shift, mask) = field.position();
        let changed = each_word(|word| match word == own {
            true => format!(
                "(cell.word{word} & {:#x}u) | ((u32(value) & {mask:#x}u) << {shift}u)",
                !(mask << shift)
            ),
            false => format!("cell.word{word}"),
        });
        text += &format!(
            "fn with_{name}(cell: Cell, value: {wgsl}) -> Cell {{ return Cell({changed}); }}\n\
             fn store_{name}(index: u32, cell: Cell) {{{} }}\n",
            store_word(own, "index * cell_words()")
        );
    }
    let stored = STORED.iter().map(|&(plane, bits)| {
        let four = listed((0..4).map(|lane| format!("four[{lane}].word{}", plane / 4)), ", ");
        format!("side_by_side((vec4({four}) >> vec4({}u)) & vec4({bits:#x}u))", plane % 4 * 8)
    });
    text + &format!(
        "fn side_by_side(bytes: vec4<u32>) -> u32 {{ return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u); }}\n\
         fn state_words(four: array<Cell, 4>) -> array<u32, STATE_BYTES> {{ return array({}); }}\n",
        listed(stored, ", ")
    )
}

/// A statement that stores one word of `cell`, if the world has that word.
fn store_word(word: usize, first: &str) -> String {
    let store = format!("cells[{first} + {word}u] = cell.word{word};");
    if word < REQUIRED_WORDS {
        format!("    {store}")
    } else {
        format!("    if cell_words() > {word}u {{ {store} }}")
    }
}
