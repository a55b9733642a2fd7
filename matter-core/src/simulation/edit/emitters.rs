//! Edits that repeat before every tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Edit, EditRecord};
use crate::simulation::error::in_range;
use crate::{BakedDatabase, Command, Simulation, SimulationError};

/// Names an emitter within its world. Emitters act in the order of their IDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EmitterId(pub u32);

impl EmitterId {
    /// Every ID is below this.
    pub const LIMIT: u32 = 4096;
}

pub(crate) type Emitters = Arc<BTreeMap<EmitterId, EditRecord>>;

impl EditRecord {
    pub fn check_as_emitter(&self, id: EmitterId, database: &BakedDatabase) -> Result<(), SimulationError> {
        in_range("the emitter's ID", id.0, 0..=EmitterId::LIMIT - 1)?;
        if self.flood_from.is_some() { Err(SimulationError::FloodingEmitter) } else { self.check(database) }
    }
}

impl Simulation {
    /// Repeats an edit before every tick: [`Edit::pour`] makes a spring, and [`Edit::dig`] a drain. It never waits for
    /// a GPU. It gets the lowest free ID, which may be that of one that was removed.
    ///
    /// # Errors
    /// As [`Self::edit`], or if it is a flood fill, or every ID is taken.
    pub fn add_emitter(&mut self, edit: &Edit) -> Result<EmitterId, SimulationError> {
        let id = (0..EmitterId::LIMIT).map(EmitterId).find(|id| !self.state.emitters.contains_key(id));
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

    fn check_emitter(&self, id: EmitterId) -> Result<(), SimulationError> {
        if self.state.emitters.contains_key(&id) {
            Ok(())
        } else {
            Err(SimulationError::UnknownEmitter { id })
        }
    }

    pub(in crate::simulation) fn run_emitters(&mut self) {
        if !self.state.emitters.is_empty() {
            Arc::clone(&self.state.emitters).values().for_each(|edit| self.execute_edit(edit));
        }
    }
}
