//! Bodies that stop a blast, and the damage that it does to lifted cells.

use super::BlastRecord;
use super::force::Forces;
use crate::base::bitmap::Bitmap;
use crate::base::chance::Stream;
use crate::base::geometry::{Place, Rect};
use crate::cell::Cell;
use crate::gameplay::bodies::damage::Fleet;
use crate::gameplay::editor::CellEditor;
use crate::gameplay::flight::EffectContext;

impl BlastRecord {
    /// The place and the hardness of each cell of the bodies in `square` that stop blasts.
    pub(super) fn shields(
        &self,
        editor: &CellEditor<'_>,
        fleet: &Fleet<'_>,
        square: Rect,
    ) -> Vec<(Place, u8)> {
        let mut shields = Vec::new();
        for (id, extras) in fleet.extras.iter().filter(|(_, extras)| extras.options().stops_blasts) {
            let Some(body) = fleet.bodies.get(id).filter(|body| body.bounds().within(square).area() > 0)
            else {
                continue;
            };
            if self.breaks && body.form.lifted().is_some() && !extras.options().inert {
                let hardness = |state| editor.database.record(Cell::from_state(state).id).hardness;
                shields.extend(body.cargo().map(|(place, state)| (place, hardness(state))));
            } else {
                let mut footprint = Bitmap::default();
                body.form.draw(body.pose, editor.size, &mut footprint);
                let covered =
                    footprint.bounds.within(square).places().filter(|&place| footprint.contains(place));
                shields.extend(covered.map(|place| (place, u8::MAX)));
            }
        }
        shields
    }

    /// Treats the lifted cells in `square` as it does the world's.
    pub(super) fn strike_bodies(
        &self,
        (editor, effects): (&mut CellEditor<'_>, &mut EffectContext<'_>),
        (square, forces): (Rect, &Forces),
        streams: [Stream; 2],
    ) {
        let bodies = effects.fleet.bodies.clone();
        for (id, body) in bodies.iter().filter(|(_, body)| !body.form.cargo().is_empty()) {
            if body.bounds().within(square).area() == 0 || effects.fleet.options(id).inert {
                continue;
            }
            let mut changes = Vec::new();
            for (index, (place @ [x, y], state)) in body.cargo().enumerate() {
                let (old, force) = (Cell::whole(state, editor.database), forces.at(self, place));
                if force > 0 && editor.size.contains(place) {
                    let draws = streams.map(|stream| stream.branch(id.0).word(x, y));
                    let cell = self.struck(editor.database, effects, old, place, force, draws);
                    changes.extend((cell != old).then_some((index, cell)));
                }
            }
            effects.rework(editor, id, &changes);
        }
    }
}
