//! Which substances, reaction and key the user is looking at.

use std::collections::BTreeSet;

use super::{Reading, Settings};

#[derive(Default)]
pub struct Selection {
    /// By position in the database, each with what its keys come to. The first is the brush.
    substances: Vec<(usize, Settings)>,
    /// The names that it had before a file became unreadable.
    lost: Vec<String>,
    /// The card that is open.
    pub reaction: Option<usize>,
    /// A key to bring into view, by the last part of its name.
    pub sought_key: Option<String>,
    /// Whether the list has yet to scroll to it.
    pub is_unseen: bool,
}

impl Selection {
    pub fn indices(&self) -> Vec<usize> {
        self.substances.iter().map(|&(index, _)| index).collect()
    }

    pub fn first(&self) -> Option<usize> {
        self.substances.first().map(|&(index, _)| index)
    }

    /// The one substance, if there are not several.
    pub fn only(&self) -> Option<usize> {
        self.first().filter(|_| self.substances.len() == 1)
    }

    pub fn contains(&self, index: usize) -> bool {
        self.substances.iter().any(|&(own, _)| own == index)
    }

    pub fn settings(&self) -> impl Iterator<Item = &Settings> + Clone {
        self.substances.iter().map(|(_, settings)| settings)
    }

    pub fn select(&mut self, indices: impl IntoIterator<Item = usize>, reading: &Reading) {
        let mut seen = BTreeSet::new();
        self.lost.clear();
        let valid = indices.into_iter().filter(|&index| index < reading.names.len() && seen.insert(index));
        self.substances = valid.map(|index| (index, reading.substance_settings(index))).collect();
    }

    pub fn select_only(&mut self, index: usize, reading: &Reading) {
        self.select([index], reading);
        self.is_unseen = true;
    }

    pub fn toggle(&mut self, index: usize, reading: &Reading) {
        let others = self.indices().into_iter().filter(|&other| other != index);
        self.select(others.chain((!self.contains(index)).then_some(index)), reading);
    }

    /// Follows each substance by its name, or else stays at its place.
    pub fn carry_over(&mut self, old: &Reading, new: &Reading) {
        let mut names = std::mem::take(&mut self.lost);
        if names.is_empty() {
            names.extend(self.indices().into_iter().filter_map(|index| old.names.get(index).cloned()));
        }
        let stays = |(place, name): (usize, &String)| {
            Some(self.substances.get(place)?.0).filter(|&index| new.names.get(index) == Some(name))
        };
        let found: Vec<_> =
            names.iter().enumerate().filter_map(|own| stays(own).or(new.index_of(own.1))).collect();
        let place = self.first().unwrap_or(0).min(new.names.len().saturating_sub(1));
        match found[..] {
            [] if !new.errors.is_empty()
                && (new.names.len() < old.names.len() || self.substances.is_empty()) =>
            {
                (self.substances, self.lost) = (Vec::new(), names);
            }
            [] => self.select([place], new),
            _ => self.select(found, new),
        }
        self.reaction.take_if(|&mut index| index >= new.equations.len());
    }
}
