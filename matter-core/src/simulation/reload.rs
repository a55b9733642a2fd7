//! Swapping the database under a running world.

use std::collections::HashMap;
use std::sync::Arc;

use super::command::Action;
use super::{Simulation, SimulationError};
use crate::baked::{SubstanceRecord, key};
use crate::{BakedDatabase, Cell, SubstanceId};

/// How the cells of one database carry over to another.
#[derive(Debug)]
pub struct Reload<'a> {
    pub(crate) old: &'a BakedDatabase,
    pub(crate) new: &'a Arc<BakedDatabase>,
    /// The new ID for each old one.
    pub(crate) ids: Vec<u16>,
}

impl Reload<'_> {
    /// A cell keeps all of its state that still means the same.
    pub fn cell(&self, cell: Cell) -> Cell {
        const PHASES: u8 = key::SOLID | key::POWDER | key::LIQUID | key::GAS;
        let id = self.ids[usize::from(cell.id)];
        let (old, new) = (self.old.record(cell.id), self.new.record(id));
        let mut moved = Cell::new(id, new, cell.temperature, cell.grain);
        if (old.key ^ new.key) & PHASES == 0 {
            moved.motion = cell.motion;
        }
        if cell.is_burning() && new.burn_time.least > 0 {
            moved.key |= key::BURNING;
        }
        let countdown = |cell: Cell, record: &SubstanceRecord| {
            if cell.is_burning() || record.key & key::AGES == 0 { record.burn_time } else { record.lifetime }
        };
        if countdown(cell, old) == countdown(moved, new) {
            moved.life = cell.life;
        }
        moved
    }
}

impl Simulation {
    /// Carries on under another database, matching substances by name. IDs may change.
    ///
    /// Cells and scheduled paints follow their substance. A cell whose lifetime or burn time was edited
    /// starts it afresh. `replacements` pairs names that `database` may lack with what to use instead:
    /// a renamed substance's new name, or `empty`.
    ///
    /// # Errors
    /// If the world or a scheduled paint holds a substance that is neither in `database` nor replaced.
    pub fn reload(
        &mut self,
        database: impl Into<Arc<BakedDatabase>>,
        replacements: &[(&str, &str)],
    ) -> Result<(), SimulationError> {
        let new = database.into();
        let mut used: Vec<bool> = self.counts().into_iter().map(|count| count > 0).collect();
        for command in self.queue.values().flatten() {
            if let Action::Paint(paint) = &command.0 {
                paint.substances().for_each(|SubstanceId(id)| used[usize::from(id)] = true);
            }
        }
        let ids = match_names(self.database.names().map(|(_, name)| name).zip(used), &new, replacements)?;
        let keeps_ids = ids.iter().enumerate().all(|(old, &new)| old == usize::from(new));
        let mut images = HashMap::new();
        for command in self.queue.values_mut().flatten().filter(|_| !keeps_ids) {
            if let Action::Paint(paint) = &mut command.0 {
                paint.remap(&ids, &mut images);
            }
        }
        self.backend.reload(&Reload { old: &self.database, new: &new, ids });
        self.database = new;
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
