//! Edits that repeat before every tick. One that has no cell to write over sleeps until a chunk under it changes.

use super::EditRecord;
use crate::baked::{BakedDatabase, Phase};
use crate::base::error::{SimulationError, in_range};
use crate::base::geometry::{Rect, SIDE};
use crate::base::ids::EmitterId;
use crate::cell::arena::Arena;
use crate::cell::selection::Selection;
use crate::gameplay::Gameplay;
use crate::gameplay::sleepers::Sleepers;

/// What is known of the emitters from earlier ticks.
#[derive(Default)]
pub(crate) struct Emitters {
    pub sleepers: Sleepers,
    /// By ID, what each writes over and the bounds of its shape.
    targets: Vec<Option<(Selection, Rect)>>,
}

impl Emitters {
    /// Takes note that an emitter has come, gone or changed.
    pub fn disturb(&mut self, EmitterId(id): EmitterId) {
        self.targets.resize(self.targets.len().max(id as usize + 1), None);
        self.targets[id as usize] = None;
        self.sleepers.wake(id);
    }
}

impl EditRecord {
    pub fn check_as_emitter(&self, id: EmitterId) -> Result<(), SimulationError> {
        in_range("the emitter's ID", id.0, 0..=EmitterId::LIMIT - 1)?;
        if self.flood_from.is_some() { Err(SimulationError::FloodingEmitter) } else { self.check_values() }
    }

    /// Whether no chance could make it write a cell.
    fn is_dry(&self, arena: &Arena, only: &Selection, database: &BakedDatabase) -> bool {
        self.coverage == 0
            || self.extras.max_cells == Some(0)
            || self.pieces(arena.size).all(|(column, y, lanes)| {
                self.changeable(arena.chunk([column as i32, (y / SIDE) as i32]), y, lanes, only, database)
                    == 0
            })
    }
}

impl Gameplay<'_> {
    /// The emitters must have been woken for the changes since the last tick.
    pub(crate) fn run_emitters(&mut self) {
        if self.scratch.emitters.sleepers.are_all_asleep() {
            return;
        }
        let Emitters { mut sleepers, mut targets } = std::mem::take(&mut self.scratch.emitters);
        let (emitters, first_paint, mut next) = (self.emitters, *self.paints_this_tick, 0);
        while let Some(id) = sleepers.next_awake(next) {
            next = id + 1;
            let Some(edit) = emitters.get(EmitterId(id)) else {
                sleepers.put_to_sleep(id, Rect::default());
                continue;
            };
            let (only, bounds) = targets[id as usize]
                .get_or_insert_with(|| (edit.selection(self.database), edit.shape.bounds_in(self.size)));
            // Those that sleep still use up their chances.
            *self.paints_this_tick = first_paint.wrapping_add(emitters.rank(EmitterId(id)) as u32);
            let revision = self.backend.revision();
            self.execute_edit(edit, only, None);
            let Some(arena) = self.backend.arena() else { continue };
            if arena.revision == revision {
                if edit.is_dry(arena, only, self.database) {
                    sleepers.put_to_sleep(id, *bounds);
                }
            } else if !self.particles.is_empty() && self.database.phase(edit.substance) == Some(Phase::Solid)
            {
                // The particles that it has buried may have landed anywhere.
                sleepers.wake_for_changes(Some(arena), self.size);
            } else {
                sleepers.wake_within(*bounds);
            }
        }
        self.scratch.emitters = Emitters { sleepers, targets };
    }
}
