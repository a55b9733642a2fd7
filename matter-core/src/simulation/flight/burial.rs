//! Gets particles out of the solids that a paint puts over them. Later it would be too late: nothing would tell the new
//! solid from a wall that they must not cross.

use crate::baked::key;
use crate::query::flood::CellSet;
use crate::row::plane;
use crate::simulation::Simulation;
use crate::simulation::paint::PaintRecord;
use crate::tuned::{within, words_of};

impl Simulation {
    /// `write` paints `paint`, or a part of it.
    pub(in crate::simulation) fn without_burying_particles(
        &mut self,
        paint: &PaintRecord,
        write: impl FnOnce(&mut Self),
    ) {
        let fliers = &self.state.fliers;
        let reach =
            if fliers.is_empty() { None } else { paint.reach_of_solids(&self.database, self.state.size) };
        let Some(rect) = reach.filter(|rect| fliers.iter().any(|flier| rect.contains(flier.place()))) else {
            return write(self);
        };
        self.clear_shells();
        let open = self.operate(|surgery, _| {
            surgery.expect([rect]);
            let (mut open, across) = (CellSet::new(surgery.size), rect.x..rect.columns().end as i32);
            for (column, y) in
                rect.rows().flat_map(|y| words_of(&across).map(move |column| (column, y as usize)))
            {
                let [solid] = surgery.lanes(column, y, plane::KEY, [[key::SOLID, 1]]);
                open.add(column, y, within(&across, column) & !solid);
            }
            open
        });
        write(self);
        self.operate(|surgery, air| air.dig_out(surgery, Vec::new(), open));
    }
}
