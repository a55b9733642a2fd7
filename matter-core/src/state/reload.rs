//! Carries a state over to another database.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::State;
use crate::backend::reload::Reload;
use crate::backend::roster::{Member, Need, Roster};
use crate::baked::{BakedDatabase, Presentation, SubstanceId};
use crate::base::error::SimulationError;
use crate::cell::particle::ParticleState;
use crate::gameplay::events::Note;

impl Roster {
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

    /// The names that `state` cannot do without, each once, after the names that the grid holds.
    pub fn needed_by<'a>(&'a self, state: &'a State, held: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let mut ids = BTreeSet::new();
        state.visit_ids(|id, need| ids.extend((need == Need::Written).then_some(id.0)));
        let pasted = state.queue.stamps().flat_map(|stamp| stamp.counts().map(|(name, _)| name));
        let mut seen = HashSet::from([Presentation::EMPTY_NAME]);
        let names = held.chain(ids.into_iter().map(|id| self.name(id))).chain(pasted);
        names.filter(|name| seen.insert(name)).collect()
    }

    /// The names in [`Self::needed_by`] that `database` lacks.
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

impl<'a> Reload<'a> {
    /// `state` under the new database. `held` names the substances of the grid.
    pub(crate) fn state(
        &self,
        state: &'a State,
        held: impl Iterator<Item = &'a str>,
    ) -> Result<State, SimulationError> {
        let names = self.old.missing_from(self.new, state, held);
        if !names.is_empty() {
            return Err(SimulationError::MissingSubstances { names });
        }
        let particle = |particle: &ParticleState| {
            Some(ParticleState { cell: self.carried(particle.cell)?, ..*particle })
        };
        let note = |note: &Note| note.renamed(&self.ids);
        let mut images = HashMap::new();
        Ok(State {
            emitters: state.emitters.map_values(|edit| edit.reloaded(self)),
            bodies: state.bodies.map_values(|body| body.reloaded(self)),
            loose_pieces: state.loose_pieces.map_values(|piece| piece.reloaded(self)),
            particles: Arc::new(state.particles.iter().filter_map(particle).collect()),
            pending_events: state.pending_events.iter().map(note).collect(),
            queue: state.queue.map(|command| command.reloaded(self, &mut images)),
            ..state.clone()
        })
    }
}
