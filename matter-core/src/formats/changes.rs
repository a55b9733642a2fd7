//! The difference between two states, so that a delta leaves out the sources, emitters and bodies that are as they were.

use std::sync::Arc;

use super::wire::state::Changes;
use crate::base::id_map::{Digest, Id, IdMap};
use crate::base::ids::{BodyId, EmitterId, SourceId};
use crate::base::wire::Wire;
use crate::gameplay::bodies::BodyState;
use crate::state::State;

impl Changes {
    pub fn are_none(&self) -> bool {
        self.removed.iter().all(Vec::is_empty) && self.moved.is_empty() && !self.keeps_particles
    }
}

/// The entries of `new` that `old` lacks or has otherwise, and the numbers of those that only `old` has.
fn difference<K: Id, V: Clone + Digest + PartialEq>(
    old: &IdMap<K, V>,
    new: &IdMap<K, V>,
) -> (IdMap<K, V>, Vec<u32>) {
    let (mut changed, mut removed) = (IdMap::default(), Vec::new());
    for (id, [_, value]) in old.differences(new) {
        match value {
            Some(value) => changed.insert(id, value.clone()),
            None => removed.push(id.number()),
        }
    }
    (changed, removed)
}

/// The reverse of [`difference`].
fn changed<K: Id, V: Clone + Digest>(
    old: &IdMap<K, V>,
    changed: &IdMap<K, V>,
    removed: impl Iterator<Item = K>,
) -> IdMap<K, V> {
    let mut new = old.clone();
    removed.for_each(|id| _ = new.remove(id));
    changed.iter().for_each(|(id, value)| new.insert(id, value.clone()));
    new
}

impl State {
    /// This state without what `base` has too, and what else [`Self::changed`] needs to make it from `base`.
    pub(super) fn difference_from(&self, base: &Self) -> (Self, Changes) {
        let (sources, removed_sources) = difference(&base.sources, &self.sources);
        let (emitters, removed_emitters) = difference(&base.emitters, &self.emitters);
        let (bodies, removed_bodies) = difference(&base.bodies, &self.bodies);
        let (body_extras, removed_extras) = difference(&base.body_extras, &self.body_extras);
        let (loose_pieces, removed_pieces) = difference(&base.loose_pieces, &self.loose_pieces);
        let has_only_moved = |&(id, body): &(BodyId, &BodyState)| {
            base.bodies.get(id).is_some_and(|old| (&old.form, old.layers) == (&body.form, body.layers))
        };
        let (moved, others): (Vec<_>, Vec<_>) = bodies.iter().partition(has_only_moved);
        let keeps_particles = !self.particles.is_empty() && self.particles == base.particles;
        let state = Self {
            sources,
            emitters,
            body_extras,
            loose_pieces,
            bodies: others.into_iter().map(|(id, body)| (id, body.clone())).collect(),
            particles: if keeps_particles { Arc::default() } else { Arc::clone(&self.particles) },
            ..self.clone()
        };
        let moved =
            moved.into_iter().map(|(id, body)| (id.0, Wire::of(&body.pose), Wire::of(&body.previous)));
        let removed = [removed_sources, removed_emitters, removed_bodies, removed_extras, removed_pieces];
        (state, Changes { removed, moved: moved.collect(), keeps_particles })
    }

    /// The state that differs from this one by `difference`, which is checked, and `changes`, which are not.
    pub(super) fn changed(&self, difference: Self, changes: Changes) -> Result<Self, String> {
        let Changes { removed: [sources, emitters, bodies, extras, pieces], moved, keeps_particles } =
            changes;
        let mut state = Self {
            sources: changed(&self.sources, &difference.sources, sources.into_iter().map(SourceId)),
            emitters: changed(&self.emitters, &difference.emitters, emitters.into_iter().map(EmitterId)),
            bodies: changed(&self.bodies, &difference.bodies, bodies.into_iter().map(BodyId)),
            body_extras: changed(&self.body_extras, &difference.body_extras, extras.into_iter().map(BodyId)),
            loose_pieces: changed(
                &self.loose_pieces,
                &difference.loose_pieces,
                pieces.into_iter().map(BodyId),
            ),
            particles: Arc::clone(if keeps_particles { &self.particles } else { &difference.particles }),
            ..difference
        };
        for (id, pose, previous) in moved {
            let mut checked = Ok(());
            state.bodies.update(BodyId(id), |body| {
                (body.pose, body.previous) = (pose.read(), previous.read());
                checked = body.check_poses();
            });
            checked.map_err(|error| format!("in body {id}, {error}"))?;
        }
        state.check_totals().map(|()| state)
    }
}
