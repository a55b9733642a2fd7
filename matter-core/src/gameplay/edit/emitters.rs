//! Edits that repeat before every tick.

use super::EditRecord;
use crate::base::error::{SimulationError, in_range};
use crate::base::ids::EmitterId;
use crate::cell::selection::Selection;
use crate::gameplay::Gameplay;

/// The selection of each emitter as it last ran, in their order, so that a tick need not go through the database.
pub(crate) type EmitterSelections = Vec<(EditRecord, Selection)>;

impl EditRecord {
    pub fn check_as_emitter(&self, id: EmitterId) -> Result<(), SimulationError> {
        in_range("the emitter's ID", id.0, 0..=EmitterId::LIMIT - 1)?;
        if self.flood_from.is_some() { Err(SimulationError::FloodingEmitter) } else { self.check_values() }
    }
}

impl Gameplay<'_> {
    pub(crate) fn run_emitters(&mut self) {
        if self.emitters.is_empty() {
            return;
        }
        let mut selections = std::mem::take(&mut self.scratch.emitter_selections);
        for (index, edit) in self.emitters.clone().values().enumerate() {
            let chooses_alike =
                |(known, _): &(EditRecord, _)| known.only == edit.only && known.substance == edit.substance;
            if !selections.get(index).is_some_and(chooses_alike) {
                let replaced = index..selections.len().min(index + 1);
                selections.splice(replaced, [(edit.clone(), edit.selection(self.database))]);
            }
            self.execute_edit(edit, &selections[index].1);
        }
        self.scratch.emitter_selections = selections;
    }
}
