//! Edits that repeat before every tick.

use serde::{Deserialize, Serialize};

use super::{Edit, EditRecord};
use crate::query::Selection;
use crate::simulation::error::in_range;
use crate::{Command, Simulation, SimulationError};

/// Names an emitter within its world. Emitters act in the order of their IDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EmitterId(pub u32);

impl EmitterId {
    /// Every ID is below this.
    pub const LIMIT: u32 = 4096;
}

/// The selection of each emitter as it last ran, in their order, so that a tick need not go through the database.
pub(in crate::simulation) type EmitterSelections = Vec<(EditRecord, Selection)>;

impl EditRecord {
    pub fn check_as_emitter(&self, id: EmitterId) -> Result<(), SimulationError> {
        in_range("the emitter's ID", id.0, 0..=EmitterId::LIMIT - 1)?;
        if self.flood_from.is_some() { Err(SimulationError::FloodingEmitter) } else { self.check_values() }
    }
}

impl Simulation {
    /// Repeats an edit before every tick: [`Edit::pour`] makes a spring, and [`Edit::dig`] a drain. It never waits for
    /// a GPU. It gets the lowest free ID, which may be that of one that was removed.
    ///
    /// # Errors
    /// As [`Self::edit`], or if it is a flood fill, or every ID is taken.
    pub fn add_emitter(&mut self, edit: &Edit) -> Result<EmitterId, SimulationError> {
        let id = (0..EmitterId::LIMIT).map(EmitterId).find(|id| !self.state.emitters.contains(*id));
        let id = id.ok_or(SimulationError::TooManyEmitters { limit: EmitterId::LIMIT })?;
        self.apply(&Command::set_emitter(id, edit, &self.database)?).map(|()| id)
    }

    /// Replaces an emitter, to move or retune it.
    ///
    /// # Errors
    /// As [`Self::add_emitter`], or if there is no such emitter.
    pub fn set_emitter(&mut self, id: EmitterId, edit: &Edit) -> Result<(), SimulationError> {
        self.check_emitter(id)?;
        self.apply(&Command::set_emitter(id, edit, &self.database)?)
    }

    /// Removes an emitter.
    ///
    /// # Errors
    /// If there is no such emitter.
    pub fn remove_emitter(&mut self, id: EmitterId) -> Result<(), SimulationError> {
        self.check_emitter(id)?;
        self.apply(&Command::remove_emitter(id))
    }

    /// The IDs of its emitters, in rising order.
    pub fn emitter_ids(&self) -> impl Iterator<Item = EmitterId> {
        self.state.emitters.keys()
    }

    fn check_emitter(&self, id: EmitterId) -> Result<(), SimulationError> {
        if self.state.emitters.contains(id) { Ok(()) } else { Err(SimulationError::UnknownEmitter { id }) }
    }

    pub(in crate::simulation) fn run_emitters(&mut self) {
        if self.state.emitters.is_empty() {
            return;
        }
        let mut selections = std::mem::take(&mut self.emitter_selections);
        for (index, edit) in self.state.emitters.clone().values().enumerate() {
            let chooses_alike =
                |(known, _): &(EditRecord, _)| known.only == edit.only && known.substance == edit.substance;
            if !selections.get(index).is_some_and(chooses_alike) {
                let replaced = index..selections.len().min(index + 1);
                selections.splice(replaced, [(edit.clone(), edit.selection(&self.database))]);
            }
            self.execute_edit(edit, &selections[index].1);
        }
        self.emitter_selections = selections;
    }
}
