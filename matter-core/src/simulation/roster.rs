//! What each ID meant under the database that a state was made for.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::state::{Need, State};
use crate::baked::{Presentation, SubstanceRecord};
use crate::nature::Nature;
use crate::{BakedDatabase, SubstanceId};

/// By ID, `empty` first.
#[derive(Clone)]
pub(crate) struct Roster(pub Vec<Member>);

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Member {
    /// The name to look for in another database.
    pub name: String,
    pub nature: Nature,
    /// Whether it was replaced by a substance that existed beside it. A filter that lists it does not then take up
    /// the other one, though it does follow a substance that was only renamed.
    pub is_merged: bool,
}

impl Member {
    fn empty() -> Self {
        let nature = Nature::of(&SubstanceRecord::EMPTY);
        Self { name: Presentation::EMPTY_NAME.into(), nature, is_merged: false }
    }

    /// Whether its file held an ID alone. No substance's name starts with `#`.
    fn is_unnamed(&self) -> bool {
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

    /// The members that a file of `state` has to name. A filter needs them all, since a replacement is told from a
    /// rename by them, and so does an unnamed ID.
    pub fn members_for(&self, state: &State) -> impl Iterator<Item = (u16, &Member)> {
        let (mut used, mut needs_all) = (vec![false; self.0.len()], false);
        state.visit_ids(|SubstanceId(id), need| {
            used[usize::from(id)] = true;
            needs_all |= need == Need::Mentioned && id != 0 || self.0[usize::from(id)].is_unnamed();
        });
        let members = (0..=u16::MAX).zip(&self.0).skip(1);
        members.filter(move |&(id, member)| (needs_all || used[usize::from(id)]) && !member.is_unnamed())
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

    /// The names that `state` cannot do without, each once, after the names that the grid holds.
    pub fn needed_by<'a>(&'a self, state: &'a State, held: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let mut ids = BTreeSet::new();
        state.visit_ids(|id, need| ids.extend((need == Need::Written).then_some(id.0)));
        let pasted = state.queue.stamps().flat_map(|stamp| stamp.counts().map(|(name, _)| name));
        let mut seen = HashSet::from([Presentation::EMPTY_NAME]);
        let names = held.chain(ids.into_iter().map(|id| self.name(id))).chain(pasted);
        names.filter(|name| seen.insert(name)).collect()
    }

    /// Those of [`Self::needed_by`] that `database` lacks.
    pub fn missing_from<'a>(
        &'a self,
        database: &BakedDatabase,
        state: &'a State,
        held: impl Iterator<Item = &'a str>,
    ) -> Vec<String> {
        let members = self.0.iter().zip(self.ids_in(database)).enumerate();
        let members: HashMap<&str, _> =
            members.map(|(old, (member, new))| (member.name.as_str(), (old, new))).collect();
        let mut missing = self.needed_by(state, held);
        missing
            .retain(|&name| members.get(name).map_or_else(|| database.id(name), |&(_, new)| new).is_none());
        missing.sort_by_key(|&name| members.get(name).map_or(usize::MAX, |&(old, _)| old));
        missing.into_iter().map(Into::into).collect()
    }
}
