//! Edits that heat, cool, light or put out cells where they are. Each cell's outcome depends on that cell alone.

use serde::Serialize;

use super::EditRecord;
use crate::baked::{BakedDatabase, key};
use crate::base::bits::Ones;
use crate::base::cell_set::CellSet;
use crate::cell::Cell;
use crate::gameplay::Gameplay;
use crate::rules::fire;
use crate::rules::occurrence::EventKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Treatment {
    /// By this many degrees.
    Heat(u8),
    Cool(u8),
    Ignite,
    Extinguish,
}

impl EditRecord {
    /// What the edit's treatment makes of an occupied cell, if the edit has one.
    pub fn treated(&self, cell: Cell, database: &BakedDatabase) -> Option<Cell> {
        let (record, old) = (database.record(cell.id), cell.temperature);
        Some(match self.extras.treatment? {
            Treatment::Heat(degrees) => {
                let most = self.temperature.unwrap_or(u8::MAX).max(old);
                Cell { temperature: old.saturating_add(degrees).min(most), ..cell }
            }
            Treatment::Cool(degrees) => {
                let least = self.temperature.unwrap_or(0).min(old);
                Cell { temperature: old.saturating_sub(degrees).max(least), ..cell }
            }
            Treatment::Ignite if cell.key & (key::FUEL | key::BURNING) == key::FUEL => {
                fire::with_fire(cell, true)
            }
            Treatment::Extinguish if cell.is_burning() => {
                fire::with_fire(fire::quenched(record, cell), false)
            }
            // A flame that stayed would light the fuel again.
            Treatment::Extinguish if fire::is_flame(record) => Cell::EMPTY,
            Treatment::Extinguish => fire::quenched(record, cell),
            Treatment::Ignite => cell,
        })
    }
}

impl Gameplay<'_> {
    pub(super) fn treat(&mut self, edit: &EditRecord, cells: &CellSet, mut taken: Option<&mut [u64]>) {
        if cells.is_empty() {
            return;
        }
        self.operate(|editor, effects| {
            let size = editor.size;
            editor.expect(cells.chunks().map(|(chunk, _)| size.chunk(chunk)));
            for (corner, mask) in cells.chunks().map(|(chunk, mask)| (size.chunk(chunk), mask)) {
                let rows = mask.iter().zip(corner.y..);
                for place in
                    rows.flat_map(|(&lanes, y)| Ones(lanes).map(move |lane| [corner.x + lane as i32, y]))
                {
                    let old = editor.get(place);
                    let Some(new) = edit.treated(old, editor.database).filter(|&new| new != old) else {
                        continue;
                    };
                    editor.set(place, new);
                    taken.iter_mut().for_each(|taken| taken[usize::from(old.id)] += 1);
                    if new.is_burning() && !old.is_burning() {
                        effects.events.note(EventKind::Ignition, place, [old.id; 2], 1);
                    }
                }
            }
        });
    }
}
