//! Lifts an island out of the world as a body, and stamps it back.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::BodyState;
use super::form::Form;
use super::lifted::{Lifted, middle_of};
use super::pose::PoseRecord;
use crate::baked::SubstanceId;
use crate::base::cell_set::CellSet;
use crate::base::error::SimulationError;
use crate::base::geometry::{FINE, Place, Rect, beside};
use crate::base::id_map::IdMap;
use crate::base::ids::BodyId;
use crate::cell::Cell;
use crate::cell::particle::ParticleState;
use crate::cell::planes::CellState;
use crate::cell::selection::Selection;
use crate::gameplay::Gameplay;
use crate::gameplay::editor::CellEditor;
use crate::query::filter::Conditions;
use crate::query::islands::Island;
use crate::query::pieces::{LaidCells, Pieces};
use crate::query::sieve::Sieve;

/// Nothing is lifted if that would bring the lifted and flying cells above this.
const MOST_ALOFT: usize = 1 << 19;
/// A body that is stamped while the world has this many loose pieces joins what it touches.
pub(crate) const MOST_LOOSE: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LiftRecord {
    pub id: BodyId,
    pub only: Arc<Conditions>,
    pub start: Place,
    pub layers: u32,
}

impl Gameplay<'_> {
    /// The loose pieces near a place.
    fn pieces_near(&self, sieve: &Sieve<'_>, area: Rect) -> Pieces {
        Pieces::of(sieve, laid_cells(self.loose_pieces, area))
    }

    /// The places of the island at `start`, and the loose piece that it is, if it is one.
    pub(crate) fn liftable(
        &self,
        only: &Conditions,
        start: Place,
    ) -> Result<(Vec<Place>, Option<BodyId>), SimulationError> {
        let sieve = self.sieve(only.select(self.database, Some(SubstanceId::EMPTY)));
        let pieces = self.pieces_near(&sieve, Rect::around([start]).grown(Island::MAX_LIFTED_SIDE));
        let piece = sieve.size.contains(start).then(|| pieces.at(start)).flatten();
        let places = sieve.island_cells(start, |column, y| pieces.joining(piece, column, y));
        let places = places.ok_or(SimulationError::NoIsland { x: start[0], y: start[1] })?;
        let lifted: usize = self.bodies.values().map(|body| body.form.cargo().len()).sum();
        if lifted + self.particles.len() + places.len() > MOST_ALOFT {
            return Err(SimulationError::TooMuchLifted { limit: MOST_ALOFT });
        }
        Ok((places, piece.map(|piece| piece.id)))
    }

    pub(crate) fn execute_lift(&mut self, &LiftRecord { id, ref only, start, layers }: &LiftRecord) {
        let Some((places, piece)) =
            (!self.bodies.contains(id)).then(|| self.liftable(only, start).ok()).flatten()
        else {
            return;
        };
        // What is left of a piece that has been cut in two stays loose.
        let is_whole = |&id: &BodyId| {
            self.loose_pieces.get(id).is_some_and(|piece| piece.form.cargo().len() <= places.len())
        };
        if let Some(piece) = piece.filter(is_whole) {
            self.loose_pieces.remove(piece);
        }
        let origin = middle_of(places.iter().copied());
        let cargo = self.operate(|editor, _| {
            editor.expect([Rect::around(places.iter().copied())]);
            let take = |&place: &Place| {
                let cell = editor.get(place).state();
                editor.set(place, Cell::EMPTY);
                ([0, 1].map(|axis| (place[axis] - origin[axis]) as i16), cell)
            };
            places.iter().map(take).collect()
        });
        let pose = PoseRecord { position: origin.map(|at| at * FINE + FINE / 2), angle: 0 };
        let body = BodyState { form: Form::Lifted(Lifted::new(cargo)), layers, pose, previous: Some(pose) };
        self.bodies.insert(id, body);
        self.scratch.cover.take();
        self.scratch.listener.iter_mut().for_each(|listener| listener.overlook(&places, self.size));
    }

    /// Notes where a body is about to be stamped, and forgets the pieces near it of which little is left.
    fn keep_loose(&mut self, body: &BodyState) {
        let is_full = self.loose_pieces.len() >= MOST_LOOSE;
        let sieve = self.sieve(Selection::of_phases(u8::MAX, self.database));
        let pieces = self.pieces_near(&sieve, if is_full { self.size.bounds() } else { body.bounds() });
        drop(sieve);
        pieces.mostly_gone().for_each(|id| _ = self.loose_pieces.remove(id));
        if self.loose_pieces.len() < MOST_LOOSE {
            self.loose_pieces.insert(BodyId(self.loose_pieces.lowest_free()), body.clone());
        }
    }

    pub(crate) fn execute_stamp(&mut self, id: BodyId) {
        let stays_loose = self.body_extras.get(id).is_some_and(|extras| extras.options().stays_loose);
        let Some(body) = self.take_body(id).filter(|body| !body.form.cargo().is_empty()) else { return };
        if stays_loose {
            self.keep_loose(&body);
        }
        self.operate_without_shells(|editor, effects| {
            editor.expect([Rect::around(body.cargo().map(|(place, _)| place)).grown(1)]);
            let (fitting, blocked): (Vec<_>, Vec<_>) =
                body.cargo().partition(|&(place, _)| can_take(editor, place));
            let starts = starts_of(editor, &fitting, &blocked);
            let mut homeless: Vec<ParticleState> = starts
                .into_iter()
                .zip(blocked)
                .map(|(start, (_, cell))| ParticleState::waiting(start, cell))
                .collect();
            let mut written = CellSet::new(editor.size);
            for (place, state) in fitting {
                let covered = editor.get(place);
                homeless
                    .extend((!covered.is_empty()).then(|| ParticleState::waiting(place, covered.state())));
                editor.set(place, Cell::whole(state, editor.database));
                written.insert(place);
            }
            effects.dig_out(editor, homeless, written);
        });
    }
}

/// The place and the substance of each cell of the loose pieces that may lie in `area`.
pub(crate) fn laid_cells(pieces: &IdMap<BodyId, BodyState>, area: Rect) -> Vec<LaidCells> {
    let near = pieces.iter().filter(|(_, piece)| piece.bounds().within(area).area() > 0);
    near.map(|(id, piece)| {
        (id, piece.cargo().map(|(place, cell)| (place, Cell::from_state(cell).id)).collect())
    })
    .collect()
}

/// Whether a place lies in the world and holds no solid.
fn can_take(editor: &mut CellEditor<'_>, place: Place) -> bool {
    editor.size.contains(place) && !editor.get(place).is_solid()
}

type PlacedState = (Place, CellState);

/// Where each lifted cell that has met a solid or the world's edge starts to look for room. That is the nearest cell of
/// the body that fits, so that it stays on the body's side of a wall. If the wall cuts the body, the larger part counts.
fn starts_of(editor: &mut CellEditor<'_>, fitting: &[PlacedState], blocked: &[PlacedState]) -> Vec<Place> {
    if blocked.is_empty() {
        return Vec::new();
    }
    let mut starts: HashMap<Place, Option<Place>> = blocked.iter().map(|&(place, _)| (place, None)).collect();
    let parts = largest_parts_first(fitting);
    for part in &parts {
        let mut queue: VecDeque<[Place; 2]> = part.iter().map(|&place| [place; 2]).collect();
        while let Some([place, start]) = queue.pop_front() {
            for near in Rect::around([place]).grown(1).places() {
                if let Some(unset @ None) = starts.get_mut(&near) {
                    *unset = Some(start);
                    queue.push_back([near, start]);
                }
            }
        }
    }
    // A body that lies wholly in solids or outside the world is on no side of any wall.
    let fallback = parts.first().map(|part| part[0]);
    let (middle, mut exit) = (editor.size.nearest(blocked[blocked.len() / 2].0), None);
    let start = |&(place, _): &PlacedState| {
        let inside = editor.size.nearest(place);
        let own = starts[&place].or(fallback).or_else(|| can_take(editor, inside).then_some(inside));
        own.or_else(|| *exit.get_or_insert_with(|| way_out(editor, middle))).unwrap_or(inside)
    };
    blocked.iter().map(start).collect()
}

/// Splits cells into the parts that are joined side by side.
fn largest_parts_first(cells: &[PlacedState]) -> Vec<Vec<Place>> {
    let mut unmet: HashSet<Place> = cells.iter().map(|&(place, _)| place).collect();
    let mut parts = Vec::new();
    for (first, _) in cells {
        let (mut part, mut next) = (Vec::from_iter(unmet.take(first)), 0);
        while let Some(&place) = part.get(next) {
            part.extend(beside(place).iter().filter_map(|at| unmet.take(at)));
            next += 1;
        }
        parts.extend((!part.is_empty()).then_some(part));
    }
    parts.sort_by_key(|part| Reverse(part.len()));
    parts
}

/// The nearest place in the same row or column that holds no solid.
fn way_out(editor: &mut CellEditor<'_>, [x, y]: Place) -> Option<Place> {
    (0..editor.size.0[0].max(editor.size.0[1]) as i32)
        .flat_map(|steps| [[x, y + steps], [x - steps, y], [x + steps, y], [x, y - steps]])
        .find(|&place| can_take(editor, place))
}
