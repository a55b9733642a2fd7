//! Changes the cells of a lifted body, lets go of those that are no longer solid, and splits what has been cut.

use std::cmp::Reverse;

use super::BodyState;
use super::form::Form;
use super::lifted::{Cargo, Lifted, middle_of};
use super::options::{BodyOptions, Extras};
use super::pose::PoseRecord;
use crate::base::geometry::{FINE, Rect};
use crate::base::id_map::IdMap;
use crate::base::ids::BodyId;
use crate::cell::Cell;
use crate::cell::particle::ParticleState;
use crate::gameplay::editor::CellEditor;
use crate::gameplay::flight::EffectContext;
use crate::rules::occurrence::EventKind;

/// A part with fewer cells than this does not become a body. It moves on with the largest part.
const LEAST_PIECE: usize = 8;

/// The bodies of a world, for work that may change them.
pub(crate) struct Fleet<'a> {
    pub bodies: &'a mut IdMap<BodyId, BodyState>,
    pub extras: &'a mut IdMap<BodyId, Extras>,
    /// Those that the work has changed or added.
    pub changed: &'a mut Vec<BodyId>,
}

impl Fleet<'_> {
    pub fn options(&self, id: BodyId) -> BodyOptions {
        self.extras.get(id).map(Extras::options).unwrap_or_default()
    }

    /// Gives a body the largest part of `cells`, and makes a body of each other part.
    fn split(&mut self, id: BodyId, body: &BodyState, cells: Vec<Cargo>) {
        let mut parts = parts_of(&cells).into_iter();
        let mut kept = parts.next().unwrap_or_default();
        // From the top, since hosts that choose their own IDs count up from 0.
        let mut ids = (0..BodyId::LIMIT).rev().map(BodyId);
        for part in parts {
            let is_piece = part.len() >= LEAST_PIECE;
            let Some(new) = is_piece.then(|| ids.find(|&id| !self.bodies.contains(id))).flatten() else {
                kept.extend(part);
                continue;
            };
            let extras = Extras { parent: Some(id), ..self.extras.get(id).copied().unwrap_or_default() };
            self.bodies.insert(new, body.piece(part));
            self.extras.insert(new, extras);
            self.changed.push(new);
        }
        kept.sort_unstable_by_key(|&([x, y], _)| [y, x]);
        self.bodies.update(id, |body| body.form = Form::Lifted(Lifted::new(kept)));
    }
}

impl BodyState {
    /// A body that has some of this one's cells where they are, and its origin in their middle.
    fn piece(&self, mut cells: Vec<Cargo>) -> Self {
        let origin = middle_of(cells.iter().map(|&(offset, _)| offset.map(i32::from))).map(|at| at as i16);
        cells.iter_mut().for_each(|(offset, _)| *offset = [offset[0] - origin[0], offset[1] - origin[1]]);
        let moved = |pose: PoseRecord| {
            let place = pose.shearing()(origin);
            let position = [0, 1].map(|axis| place[axis] * FINE + pose.position[axis].rem_euclid(FINE));
            Some(PoseRecord { position, ..pose }).filter(|moved| moved.check().is_ok()).unwrap_or(pose)
        };
        let (pose, previous) = (moved(self.pose), self.previous.map(moved));
        Self { form: Form::Lifted(Lifted::new(cells)), layers: self.layers, pose, previous }
    }
}

/// The parts that are joined by sides or corners, largest first. Each keeps the order of `cells`.
fn parts_of(cells: &[Cargo]) -> Vec<Vec<Cargo>> {
    const UNMET: u32 = u32::MAX;
    let bounds = Rect::around(cells.iter().map(|(offset, _)| offset.map(i32::from))).grown(1);
    let width = bounds.width as usize;
    let index =
        |[x, y]: [i16; 2]| (i32::from(y) - bounds.y) as usize * width + (i32::from(x) - bounds.x) as usize;
    // One more than the number of each cell's part, or 0 where there is no cell.
    let mut labels = vec![0; bounds.area() as usize];
    cells.iter().for_each(|&(offset, _)| labels[index(offset)] = UNMET);
    let (mut parts, mut stack) = (Vec::<Vec<Cargo>>::new(), Vec::new());
    for &cell in cells {
        let first = index(cell.0);
        if labels[first] == UNMET {
            parts.push(Vec::new());
            labels[first] = parts.len() as u32;
            stack.push(first);
        }
        while let Some(at) = stack.pop() {
            for near in [at - width, at, at + width].into_iter().flat_map(|middle| middle - 1..=middle + 1) {
                if labels[near] == UNMET {
                    labels[near] = parts.len() as u32;
                    stack.push(near);
                }
            }
        }
        parts[labels[first] as usize - 1].push(cell);
    }
    parts.sort_by_key(|part| Reverse(part.len()));
    parts
}

impl EffectContext<'_> {
    /// Replaces some of a body's lifted cells, by their indices in rising order.
    ///
    /// A cell that has turned into something other than a solid, and a lit explosive, go back into the world.
    pub(crate) fn rework(&mut self, editor: &mut CellEditor<'_>, id: BodyId, changes: &[(usize, Cell)]) {
        let Some(body) = self.fleet.bodies.get(id).filter(|_| !changes.is_empty()).cloned() else { return };
        let (place_of, mut changes) = (body.pose.shearing(), changes.iter().peekable());
        let mut cells = Vec::with_capacity(body.form.cargo().len());
        for (index, &(offset, old)) in body.form.cargo().iter().enumerate() {
            let Some(&(_, cell)) = changes.next_if(|change| change.0 == index) else {
                cells.push((offset, old));
                continue;
            };
            let is_lit = cell.is_burning() && editor.database.record(cell.id).blast_strength > 0;
            let (place, is_same) = (place_of(offset), cell.id == Cell::from_state(old).id);
            if !is_same && !cell.is_solid() {
                let substances = [Cell::from_state(old).id, cell.id];
                self.events.note(EventKind::SolidLost, editor.size.nearest(place), substances, 1);
            }
            match cell {
                _ if cell.is_empty() => {}
                _ if !is_lit && (is_same || cell.is_solid()) => cells.push((offset, cell.state())),
                _ if editor.size.contains(place) && editor.get(place).is_empty() => {
                    editor.set(place, Cell { motion: 0, ..cell });
                }
                _ => self.add(ParticleState::waiting(
                    editor.size.nearest(place),
                    Cell { motion: 0, ..cell }.state(),
                )),
            }
        }
        self.fleet.changed.push(id);
        if cells.len() < body.form.cargo().len() {
            self.fleet.split(id, &body, cells);
        } else {
            self.fleet.bodies.update(id, |body| body.form = Form::Lifted(Lifted::new(cells)));
        }
    }
}
