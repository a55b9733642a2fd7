//! What each ID meant under the database that a state was made for.

use std::collections::HashSet;

use crate::baked::{BakedDatabase, Presentation, SubstanceId, SubstanceRecord};
use crate::rules::nature::Nature;

/// By ID, `empty` first.
#[derive(Clone)]
pub(crate) struct Roster(pub Vec<Member>);

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Member {
    /// The name to look for in another database.
    pub name: String,
    pub nature: Nature,
    /// Whether the substance was replaced by a substance that existed beside it. A filter that lists it does not then
    /// take up the other one, though it does follow a substance that was only renamed.
    pub is_merged: bool,
}

impl Member {
    fn empty() -> Self {
        let nature = Nature::of(&SubstanceRecord::EMPTY);
        Self { name: Presentation::EMPTY_NAME.into(), nature, is_merged: false }
    }

    /// Whether its file held an ID alone. No substance's name starts with `#`.
    pub fn is_unnamed(&self) -> bool {
        self.name.starts_with('#')
    }
}

impl Roster {
    pub fn of(database: &BakedDatabase) -> Self {
        let member = |(SubstanceId(id), name): (SubstanceId, &str)| Member {
            name: name.into(),
            nature: Nature::of(database.record(id)),
            is_merged: false,
        };
        Self(database.names().map(member).collect())
    }

    pub fn of_members(members: impl Iterator<Item = (u16, Member)>) -> Self {
        let mut roster = Self(vec![Member::empty()]);
        for (id, member) in members.filter(|&(id, _)| id != 0) {
            roster.extend_to(SubstanceId(id));
            roster.0[usize::from(id)] = member;
        }
        roster
    }

    /// Adds the IDs that it lacks up to `last`, under names such as `#17`.
    pub fn extend_to(&mut self, SubstanceId(last): SubstanceId) {
        let ids = self.0.len()..=usize::from(last);
        self.0.extend(ids.map(|id| Member { name: format!("#{id}"), ..Member::empty() }));
    }

    pub fn name(&self, id: u16) -> &str {
        &self.0[usize::from(id)].name
    }

    pub fn nature(&self, id: u16) -> Option<Nature> {
        Some(self.0.get(usize::from(id))?.nature)
    }

    pub fn rename<'a>(&mut self, new_name: impl Fn(&str) -> Option<&'a str>) {
        let existing: HashSet<String> = self.0.iter().map(|member| member.name.clone()).collect();
        for member in &mut self.0[1..] {
            if let Some(name) = new_name(&member.name).filter(|&name| name != member.name) {
                member.is_merged |= existing.contains(name) && !member.is_unnamed();
                member.name = name.into();
            }
        }
    }

    /// The ID in `database` of each member. An unnamed one keeps its ID, unless that or a named one has moved.
    pub fn ids_in(&self, database: &BakedDatabase) -> Vec<Option<SubstanceId>> {
        let members = || (0..=u16::MAX).map(SubstanceId).zip(&self.0);
        let keeps_ids = members()
            .all(|(id, member)| database.id(&member.name).is_none_or(|new| new == id || member.is_merged));
        let find = |(id, member): (SubstanceId, &Member)| match member.is_unnamed() {
            true => Some(id).filter(|id| keeps_ids && usize::from(id.0) < database.id_count()),
            false => database.id(&member.name),
        };
        members().map(find).collect()
    }
}

/// What it would cost to lose a substance that a state refers to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// A cell holds it, or a command or emitter will write it.
    Written,
    /// Only a filter or an event names it.
    Mentioned,
}
