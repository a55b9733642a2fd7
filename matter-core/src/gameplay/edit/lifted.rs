//! What an edit does to the cells of lifted bodies: it can dig them away, or treat them in place.

use super::EditRecord;
use crate::baked::SubstanceId;
use crate::base::chance::Stream;
use crate::base::ids::BodyId;
use crate::cell::Cell;
use crate::cell::selection::Selection;
use crate::gameplay::Gameplay;
use crate::rules::occurrence::EventKind;
use crate::rules::passes::Purpose;

impl Gameplay<'_> {
    /// A flood and a limit are measured in the grid, so an edit that has either leaves bodies alone.
    pub(crate) fn edit_lifted_cells(
        &mut self,
        edit: &EditRecord,
        only: &Selection,
        mut taken: Option<&mut [u64]>,
    ) {
        let reaches = edit.extras.treatment.is_some() || edit.substance == SubstanceId::EMPTY;
        if self.bodies.is_empty() || !reaches || edit.flood_from.is_some() || edit.extras.max_cells.is_some()
        {
            return;
        }
        let (size, database, area) = (self.size, self.database, edit.shape.bounds_in(self.size));
        let coverage =
            Stream::new(self.seed, self.tick, Purpose::Splash as usize).branch(*self.paints_this_tick);
        let is_inert = |id| self.body_extras.get(id).is_some_and(|extras| extras.options().inert);
        let bodies = self
            .bodies
            .iter()
            .filter(|&(id, body)| body.may_carry_into(area) && body.bounds().overlaps(area) && !is_inert(id));
        let (mut changed, mut lit) = (Vec::<(BodyId, Vec<(usize, Cell)>)>::new(), Vec::new());
        for (id, body) in bodies {
            let mut changes = Vec::new();
            for (index, (place @ [x, y], state)) in body.cargo().enumerate() {
                let old = Cell::whole(state, database);
                let is_chosen = area.contains(place)
                    && edit.shape.columns(y.into(), size.0[0] as usize).contains(&(x as usize))
                    && only.admits(old)
                    && coverage.word(x, y) >> 1 < edit.coverage;
                let new = if is_chosen { edit.treated(old, database).unwrap_or(Cell::EMPTY) } else { old };
                if new != old {
                    changes.push((index, new));
                    taken.iter_mut().for_each(|taken| taken[usize::from(old.id)] += 1);
                    lit.extend((new.is_burning() && !old.is_burning()).then_some((place, old.id)));
                }
            }
            changed.extend((!changes.is_empty()).then_some((id, changes)));
        }
        if changed.is_empty() {
            return;
        }
        self.with_events_kept(|gameplay| {
            gameplay.operate_without_shells(|editor, effects| {
                changed.iter().for_each(|(id, changes)| effects.rework(editor, *id, changes));
                lit.iter()
                    .for_each(|&(place, fuel)| effects.events.note(EventKind::Ignition, place, [fuel; 2], 1));
            });
        });
    }
}
