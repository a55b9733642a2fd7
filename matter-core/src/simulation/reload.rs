//! Carrying a world over to another database, in a hot reload or when a save is opened.

use std::collections::HashMap;
use std::sync::Arc;

use super::events::Note;
use super::flight::Flier;
use super::roster::Roster;
use super::state::State;
use super::{Simulation, SimulationError};
use crate::{BakedDatabase, Cell, SubstanceId};

/// How the IDs and cells of one database carry over to another.
pub struct Reload<'a> {
    old: &'a Roster,
    /// The database to carry on under.
    pub new: &'a Arc<BakedDatabase>,
    /// The new ID for each old one, or 0 if the database lacks it.
    pub(crate) ids: Vec<u16>,
}

impl<'a> Reload<'a> {
    pub(crate) fn new(old: &'a Roster, new: &'a Arc<BakedDatabase>) -> Self {
        Self { old, new, ids: old.ids_in(new).into_iter().map(|id| id.unwrap_or_default().0).collect() }
    }

    /// A cell keeps all of its state that still means the same.
    pub fn cell(&self, cell: Cell) -> Cell {
        let id = self.ids[usize::from(cell.id)];
        self.old.0[usize::from(cell.id)].nature.carry(cell, id, self.new.record(id))
    }

    /// The same for a cell outside the grid; `None` if it is now empty.
    pub(super) fn carried(&self, state: [u8; Cell::STATE_BYTES]) -> Option<[u8; Cell::STATE_BYTES]> {
        Some(self.cell(Cell::from_state(state))).filter(|cell| !cell.is_empty()).map(Cell::state)
    }

    pub(super) fn id(&self, SubstanceId(id): SubstanceId) -> SubstanceId {
        SubstanceId(self.ids[usize::from(id)])
    }

    /// The ID for a filter to list, unless the substance is gone or was merged into another.
    pub(crate) fn listed(&self, id: SubstanceId) -> Option<SubstanceId> {
        let is_gone = id != SubstanceId::EMPTY && self.id(id) == SubstanceId::EMPTY;
        (!is_gone && !self.old.0[usize::from(id.0)].is_merged).then(|| self.id(id))
    }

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
        let flier = |flier: &Flier| Some(Flier { cell: self.carried(flier.cell)?, ..*flier });
        let note = |note: &Note| note.renamed(&self.ids);
        let mut images = HashMap::new();
        Ok(State {
            emitters: state.emitters.map_values(|edit| edit.reloaded(self)),
            bodies: state.bodies.map_values(|body| body.reloaded(self)),
            fliers: Arc::new(state.fliers.iter().filter_map(flier).collect()),
            pending_events: state.pending_events.iter().map(note).collect(),
            queue: state.queue.map(|command| command.reloaded(self, &mut images)),
            ..state.clone()
        })
    }
}

impl std::fmt::Debug for Reload<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Reload").field("ids", &self.ids).finish_non_exhaustive()
    }
}

impl Simulation {
    /// Carries on under another database, matching substances by name. IDs may change.
    ///
    /// Cells, emitters and scheduled commands follow their substance, and filters choose again by the new phases and
    /// tags. A cell whose lifetime or burn time was edited starts it afresh. `replacements` pairs names that `database`
    /// may lack with what to use instead: a renamed substance's new name, or `empty`.
    ///
    /// # Errors
    /// If the world, an emitter or a scheduled command holds a substance that is neither in `database` nor replaced.
    pub fn reload(
        &mut self,
        database: impl Into<Arc<BakedDatabase>>,
        replacements: &[(&str, &str)],
    ) -> Result<(), SimulationError> {
        let new = database.into();
        if let Some(&(name, replacement)) = replacements.iter().find(|pair| new.id(pair.1).is_none()) {
            return Err(SimulationError::UnknownReplacement {
                name: name.into(),
                replacement: replacement.into(),
            });
        }
        let replacements: HashMap<&str, &str> =
            replacements.iter().copied().filter(|pair| new.id(pair.0).is_none()).collect();
        let new_name = |name: &str| replacements.get(name).copied();
        let mut roster = Roster::of(&self.database);
        roster.rename(new_name);
        let renamed = State { queue: self.state.queue.with_stamps_renamed(new_name), ..self.state.clone() };
        let held = roster.0.iter().zip(self.backend.counts()).filter(|(_, count)| *count > 0);
        let reload = Reload::new(&roster, &new);
        let state = reload.state(&renamed, held.map(|(member, _)| &*member.name))?;
        self.events.rename(&reload.ids);
        self.backend.reload(&reload);
        self.database = new;
        self.emitter_selections.clear();
        self.replace_state(state);
        self.record_jump();
        Ok(())
    }
}
