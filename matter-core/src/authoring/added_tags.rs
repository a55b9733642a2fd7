//! `add_tags`: extends a list of tags that is inherited, or that other entries have written.

use super::Substance;
use super::keys::MAX_TAGS;
use super::text::{Origin, Texts};

/// What one entry adds. It keeps its own place, since many patches may add to one substance.
#[derive(Clone, Debug)]
pub(super) struct AddedTags {
    pub tags: Texts,
    pub origin: Origin,
}

impl Substance {
    /// Stops one past the limit, which is an error, so that a long chain of children stays small.
    pub(super) fn merge_added_tags(&mut self) {
        let tags = self.physics.tags();
        if self.added_tags.is_empty() || tags.len() > MAX_TAGS {
            return;
        }
        let mut tags = tags.to_vec();
        for tag in self.added_tags.iter().flat_map(|added| added.tags.iter()) {
            if tags.len() <= MAX_TAGS && !tags.contains(tag) {
                tags.push(tag.clone());
            }
        }
        self.physics.tags = Some(tags.into());
    }

    /// The entry and the key that gave it `tag`.
    pub(super) fn source_of_tag(&self, tag: &str) -> (&Origin, &'static str) {
        match self.added_tags.iter().find(|added| added.tags.iter().any(|other| other == tag)) {
            Some(added) => (&added.origin, "add_tags"),
            None if self.origin.is_inherited("tags") => (&self.origin, "extends"),
            None => (&self.origin, "tags"),
        }
    }
}
