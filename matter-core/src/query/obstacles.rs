//! The bodies that stop rays.

use super::hull::Contact;
use super::{Query, ray};
use crate::base::cell_set::CellSet;
use crate::base::geometry::Rect;
use crate::base::ids::BodyId;

/// A body that stops rays, and the cells that it covers.
pub(super) struct Obstacle {
    id: BodyId,
    bounds: Rect,
    cells: CellSet,
}

impl Query<'_> {
    fn obstacles(&self) -> &[Obstacle] {
        self.obstacles.get_or_init(|| {
            let obstacle = |id: BodyId| {
                let ((footprint, _), mut cells) = (self.world.bodies.of(id)?, CellSet::new(self.sieve.size));
                footprint.pieces().for_each(|(column, y, lanes)| cells.add(column, y, lanes));
                Some(Obstacle { id, bounds: footprint.bounds, cells })
            };
            self.world.bodies.ray_stoppers().into_iter().filter_map(obstacle).collect()
        })
    }

    /// The first cell of such a body on a ray. A body in which the ray starts is the shooter's own, and does not count.
    pub(super) fn cast_on_bodies(
        &self,
        origin: [f64; 2],
        travel: [f64; 2],
    ) -> Option<(BodyId, ([usize; 2], Contact))> {
        let (obstacles, size) = (self.obstacles(), self.sieve.size);
        if obstacles.is_empty() {
            return None;
        }
        let [start, end] =
            [0.0, 1.0].map(|share| [0, 1].map(|axis| (origin[axis] + share * travel[axis]).floor() as i32));
        let path = Rect::around([start, end]).grown(1);
        let hits = obstacles.iter().filter(|obstacle| obstacle.bounds.within(path).area() > 0).filter_map(
            |obstacle| {
                let is_own = obstacle.bounds.contains(start) && obstacle.cells.contains(start);
                let mask = |column: usize, band: usize| obstacle.cells.mask(band * size.columns() + column);
                Some((obstacle.id, ray::cast(size, &mask, origin, travel).filter(|_| !is_own)?))
            },
        );
        hits.min_by(|first, next| first.1.1.share.total_cmp(&next.1.1.share))
    }
}
