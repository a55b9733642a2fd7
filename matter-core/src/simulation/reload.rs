//! Swapping the database under a running world.

use std::collections::HashMap;
use std::sync::Arc;

use super::bodies::LiftRecord;
use super::command::Action;
use super::queue::Queue;
use super::{Command, Simulation, SimulationError};
use crate::nature::Nature;
use crate::query::view::Follower;
use crate::{BakedDatabase, Cell, SubstanceId};

/// How the cells of one database carry over to another.
#[derive(Debug)]
pub struct Reload<'a> {
    pub(crate) old: &'a BakedDatabase,
    /// The database to carry on under.
    pub new: &'a Arc<BakedDatabase>,
    /// The new ID for each old one.
    pub(crate) ids: Vec<u16>,
}

impl Reload<'_> {
    /// A cell keeps all of its state that still means the same.
    pub fn cell(&self, cell: Cell) -> Cell {
        let id = self.ids[usize::from(cell.id)];
        Nature::of(self.old.record(cell.id)).carry(cell, id, self.new.record(id))
    }

    /// The same for a cell outside the grid; `None` if it is now empty.
    pub(super) fn state(&self, state: [u8; Cell::STATE_BYTES]) -> Option<[u8; Cell::STATE_BYTES]> {
        Some(self.cell(Cell::from_state(state))).filter(|cell| !cell.is_empty()).map(Cell::state)
    }
}

impl Simulation {
    /// Carries on under another database, matching substances by name. IDs may change.
    ///
    /// Cells, emitters and scheduled commands follow their substance. A cell whose lifetime or burn time was edited
    /// starts it afresh. `replacements` pairs names that `database` may lack with what to use instead:
    /// a renamed substance's new name, or `empty`.
    ///
    /// # Errors
    /// If the world, an emitter or a scheduled command holds a substance that is neither in `database` nor replaced.
    pub fn reload(
        &mut self,
        database: impl Into<Arc<BakedDatabase>>,
        replacements: &[(&str, &str)],
    ) -> Result<(), SimulationError> {
        let new = database.into();
        let mut used: Vec<bool> = self.counts().into_iter().map(|count| count > 0).collect();
        let mut note = |SubstanceId(id): SubstanceId| used[usize::from(id)] = true;
        for (_, command) in self.state.queue.iter() {
            match &command.0 {
                Action::Paint(paint) => paint.substances(&self.database).for_each(&mut note),
                Action::Edit(edit) | Action::SetEmitter(_, edit) => note(edit.substance),
                Action::Blast(blast) => note(blast.flames),
                _ => {}
            }
        }
        self.state.emitters.values().for_each(|edit| note(edit.substance));
        let ids = match_names(self.database.names().map(|(_, name)| name).zip(used), &new, replacements)?;
        let reload = Reload { old: &self.database, new: &new, ids };
        if !self.database.names().eq(new.names()) {
            let (mut queue, mut shared) = (Queue::starting_at(self.tick()), HashMap::new());
            for (tick, command) in self.state.queue.iter() {
                let action = match &command.0 {
                    Action::Paint(paint) => Action::Paint(paint.reloaded(&reload, &mut shared)),
                    Action::Edit(edit) => Action::Edit(edit.reloaded(&reload)),
                    Action::SetEmitter(id, edit) => Action::SetEmitter(*id, edit.reloaded(&reload)),
                    Action::Lift(lift) => {
                        Action::Lift(LiftRecord { only: lift.only.reloaded(&reload), ..*lift })
                    }
                    Action::Blast(blast) => Action::Blast(blast.reloaded(&reload)),
                    other => other.clone(),
                };
                queue.push(tick, Command(action));
            }
            self.state.queue = queue;
            Arc::make_mut(&mut self.state.emitters)
                .values_mut()
                .for_each(|edit| *edit = edit.reloaded(&reload));
        }
        Arc::make_mut(&mut self.state.bodies).values_mut().for_each(|body| body.reload(&reload));
        Arc::make_mut(&mut self.state.fliers)
            .retain_mut(|flier| reload.state(flier.cell).map(|cell| flier.cell = cell).is_some());
        self.events.rename(&reload.ids);
        self.backend.reload(&reload);
        self.database = new;
        Follower::note_jump(&mut self.follower);
        self.record_jump();
        Ok(())
    }
}

/// The ID in `database` for each name, which comes with whether it is in use.
fn match_names<'a>(
    names: impl Iterator<Item = (&'a str, bool)>,
    database: &BakedDatabase,
    replacements: &[(&str, &str)],
) -> Result<Vec<u16>, SimulationError> {
    let mut stand_ins = HashMap::new();
    for &(name, replacement) in replacements {
        let unknown =
            || SimulationError::UnknownReplacement { name: name.into(), replacement: replacement.into() };
        stand_ins.insert(name, database.id(replacement).ok_or_else(unknown)?);
    }
    let (mut ids, mut missing) = (Vec::new(), Vec::new());
    for (name, used) in names {
        let id = database.id(name).or_else(|| stand_ins.get(name).copied());
        missing.extend((used && id.is_none()).then(|| name.to_owned()));
        ids.push(id.unwrap_or_default().0);
    }
    if missing.is_empty() { Ok(ids) } else { Err(SimulationError::MissingSubstances { names: missing }) }
}
