//! Gives each name its ID.

use std::collections::HashMap;

use super::about;
use crate::authoring::text::{Entry, Suggester};
use crate::authoring::{Diagnostics, Substance};
use crate::baked::Presentation;

const MAX_NAME_CHARS: usize = 64;

pub(super) struct Names<'a> {
    substances: &'a [Substance],
    ids: HashMap<&'a str, u16>,
    suggester: Suggester,
}

impl<'a> Names<'a> {
    pub fn collect(substances: &'a [Substance], diagnostics: &mut Diagnostics) -> Self {
        let mut ids = HashMap::from([(Presentation::EMPTY_NAME, 0)]);
        for (id, substance) in (1..=u16::MAX).zip(substances) {
            let mut entry = about(substance, diagnostics);
            let name = substance.name.as_str();
            if name.is_empty() {
                entry.error("name", "the name is blank", "give it a name such as \"water\"");
                continue;
            }
            check_spelling(name, &mut entry);
            match *ids.entry(name).or_insert(id) {
                0 => entry.error(
                    "name",
                    "this name is built in, as ID 0",
                    "choose another name, or remove the entry",
                ),
                owner if owner != id => {
                    let first = &substances[usize::from(owner) - 1].origin;
                    let message = format!("the name is already taken at {first}");
                    entry.error("name", message, "rename or remove one of the two");
                }
                _ => {}
            }
        }
        Self { substances, ids, suggester: Suggester::new() }
    }

    /// The ID that `name` refers to under `key`, or an error there.
    pub fn resolve(&mut self, name: &str, key: &str, entry: &mut Entry<'_>) -> Option<u16> {
        let id = self.ids.get(name).copied();
        if id.is_none() {
            let known = self.substances.iter().map(Substance::name).chain([Presentation::EMPTY_NAME]);
            let cure = self.suggester.cure_for_name(name, known);
            entry.error(key, format_args!("unknown substance {name:?} in {key}"), cure);
        }
        id
    }
}

fn check_spelling(name: &str, entry: &mut Entry<'_>) {
    let length = name.chars().count();
    if length > MAX_NAME_CHARS {
        let cure = format!("shorten it to {MAX_NAME_CHARS}; display_name may be longer");
        entry.error("name", format_args!("the name has {length} characters"), cure);
    }
    if name.trim() != name || name.contains(char::is_control) {
        entry.error("name", "the name has a space at one end, or a control character", "remove it");
    }
}
