//! The substances that each tag stands for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::names::MAX_NAME_CHARS;
use crate::Phase;
use crate::authoring::Substance;
use crate::authoring::keys::MAX_TAGS;
use crate::authoring::text::Entry;

/// By name, without the `#`.
pub(super) struct Tags<'a>(BTreeMap<&'a str, Arc<[u16]>>);

impl<'a> Tags<'a> {
    pub fn collect(substances: &'a [Substance]) -> Self {
        let mut members: BTreeMap<_, Vec<u16>> = Phase::KEYWORDS.map(|(word, _)| (word, Vec::new())).into();
        for (id, substance) in (1..=u16::MAX).zip(substances) {
            let written = substance.physics.tags.as_deref().unwrap_or_default().iter().take(MAX_TAGS);
            for tag in written.map(String::as_str).chain(substance.physics.phase.map(Phase::keyword)) {
                let ids = members.entry(tag).or_default();
                if ids.last() != Some(&id) {
                    ids.push(id);
                }
            }
        }
        Self(members.into_iter().map(|(tag, ids)| (tag, ids.into())).collect())
    }

    /// In rising order.
    pub fn members(&self, tag: &str) -> Option<&Arc<[u16]>> {
        self.0.get(tag)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.keys().copied()
    }
}

pub(super) fn check(tags: &[String], entry: &mut Entry<'_>) {
    if tags.len() > MAX_TAGS {
        entry.error("tags", format_args!("it has {} tags", tags.len()), format!("use at most {MAX_TAGS}"));
    }
    for tag in tags.iter().take(MAX_TAGS) {
        let (fault, cure) = if tag.starts_with('#') {
            ("starts with #", "leave the # out here; only reactions write it".into())
        } else if Phase::KEYWORDS.iter().any(|(word, _)| word == tag) {
            ("is that of a phase", "remove it: every substance has the tag of its own phase".into())
        } else if tag.is_empty() || tag.trim() != tag || tag.contains(char::is_control) {
            (
                "is blank, or has a space at one end or a control character",
                "write a word such as \"metal\"".into(),
            )
        } else if tag.chars().count() > MAX_NAME_CHARS {
            ("is too long", format!("shorten it to {MAX_NAME_CHARS} characters"))
        } else {
            continue;
        };
        entry.error("tags", format_args!("the tag {tag:?} {fault}"), cure);
    }
}
