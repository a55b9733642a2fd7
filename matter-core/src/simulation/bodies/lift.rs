//! Lifts an island out of the world as a body, and stamps it back.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::pose::PoseRecord;
use super::{BodyId, BodyState, Form};
use crate::geometry::{FINE, Place};
use crate::query::flood::CellSet;
use crate::query::{Conditions, Selection};
use crate::simulation::flight::Flier;
use crate::simulation::surgery::Surgery;
use crate::{Cell, Command, Filter, Query, Rect, Simulation, SimulationError};

/// Nothing is lifted if that would bring the lifted and flying cells above this.
const MOST_ALOFT: usize = 1 << 19;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LiftRecord {
    pub id: BodyId,
    pub only: Arc<Conditions>,
    pub start: Place,
    pub layers: u32,
}

impl Simulation {
    /// Takes the [`Island`](crate::Island) of `filter`'s cells that has the cell `start` out of the world, as a body on
    /// `layers`. Its origin, which [`Self::body_pose`] gives, is the middle of the cell nearest to its centre of area.
    ///
    /// Its cells are still counted, saved and drawn. They do not burn, melt or react until they are stamped back.
    ///
    /// # Errors
    /// If `start` is in no island, every ID is taken, or over half a million cells would be lifted or flying.
    pub fn lift(&mut self, filter: &Filter, start: [i32; 2], layers: u32) -> Result<BodyId, SimulationError> {
        let id = self.free_body_id()?;
        let command = Command::lift(id, filter, start, layers, &self.database)?;
        self.liftable(filter.select(&self.database)?, start)?;
        self.apply(&command).map(|()| id)
    }

    /// The cells that a body has lifted, each with its steps from the origin's cell before any turn, lowest row first.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn lifted_cells(
        &self,
        id: BodyId,
    ) -> Result<impl Iterator<Item = ([i32; 2], Cell)>, SimulationError> {
        let cargo = self.body(id)?.form.cargo().iter();
        Ok(cargo.map(|&(offset, cell)| (offset.map(i32::from), Cell::whole(cell, &self.database))))
    }

    /// Removes a body, and puts the cells that it has lifted back where they now are.
    ///
    /// None is lost. Matter that is in their way, and those that meet a solid, take the nearest room on the body's side of
    /// any wall.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn stamp_body(&mut self, id: BodyId) -> Result<(), SimulationError> {
        self.body(id)?;
        self.apply(&Command::stamp_body(id))
    }

    fn liftable(&self, only: Selection, start: Place) -> Result<Vec<Place>, SimulationError> {
        let places = Query::new(self, only.without(crate::SubstanceId::EMPTY), false).island_cells(start);
        let places = places.ok_or(SimulationError::NoIsland { x: start[0], y: start[1] })?;
        let lifted: usize = self.state.bodies.values().map(|body| body.form.cargo().len()).sum();
        if lifted + self.state.fliers.len() + places.len() > MOST_ALOFT {
            return Err(SimulationError::TooMuchLifted { limit: MOST_ALOFT });
        }
        Ok(places)
    }

    pub(in crate::simulation) fn execute_lift(
        &mut self,
        &LiftRecord { id, ref only, start, layers }: &LiftRecord,
    ) {
        let Some(places) =
            self.body(id).err().and_then(|_| self.liftable(only.select(&self.database), start).ok())
        else {
            return;
        };
        let count = places.len() as i32;
        let origin =
            [0, 1].map(|axis| (places.iter().map(|place| place[axis]).sum::<i32>() + count / 2) / count);
        let cargo = self.operate(|surgery, _| {
            surgery.expect([Rect::around(places.iter().copied())]);
            let take = |&place: &Place| {
                let cell = surgery.get(place).state();
                surgery.set(place, Cell::EMPTY);
                ([0, 1].map(|axis| (place[axis] - origin[axis]) as i16), cell)
            };
            places.iter().map(take).collect()
        });
        let pose = PoseRecord { position: origin.map(|at| at * FINE + FINE / 2), angle: 0 };
        let body = BodyState { form: Form::Lifted(cargo), layers, pose, previous: Some(pose) };
        self.state.bodies.insert(id, body);
        self.cover.take();
    }

    pub(in crate::simulation) fn execute_stamp(&mut self, id: BodyId) {
        let Some(body) = self.take_body(id).filter(|body| !body.form.cargo().is_empty()) else { return };
        self.clear_shells();
        self.operate(|surgery, air| {
            surgery.expect([Rect::around(body.cargo().map(|(place, _)| place)).grown(1)]);
            let (fitting, blocked): (Vec<_>, Vec<_>) =
                body.cargo().partition(|&(place, _)| can_take(surgery, place));
            let starts = starts_of(surgery, &fitting, &blocked);
            let mut homeless: Vec<Flier> = starts
                .into_iter()
                .zip(blocked)
                .map(|(start, (_, cell))| Flier::waiting(start, cell))
                .collect();
            let mut written = CellSet::new(surgery.size);
            for (place, state) in fitting {
                let covered = surgery.get(place);
                homeless.extend((!covered.is_empty()).then(|| Flier::waiting(place, covered.state())));
                surgery.set(place, Cell::whole(state, surgery.database));
                written.insert(place);
            }
            air.dig_out(surgery, homeless, written);
        });
    }
}

/// Whether a place lies in the world and holds no solid.
fn can_take(surgery: &mut Surgery<'_>, place: Place) -> bool {
    surgery.size.contains(place) && !surgery.get(place).is_solid()
}

type PlacedState = (Place, [u8; Cell::STATE_BYTES]);

/// Where each lifted cell that has met a solid or the world's edge starts to look for room. That is the nearest cell of
/// the body that fits, so that it stays on the body's side of a wall.
fn starts_of(surgery: &mut Surgery<'_>, fitting: &[PlacedState], blocked: &[PlacedState]) -> Vec<Place> {
    if blocked.is_empty() {
        return Vec::new();
    }
    let mut starts: HashMap<Place, Option<Place>> = blocked.iter().map(|&(place, _)| (place, None)).collect();
    let mut queue: VecDeque<[Place; 2]> = fitting.iter().map(|&(place, _)| [place; 2]).collect();
    while let Some([place, start]) = queue.pop_front() {
        for beside in Rect::around([place]).grown(1).places() {
            if let Some(unset @ None) = starts.get_mut(&beside) {
                *unset = Some(start);
                queue.push_back([beside, start]);
            }
        }
    }
    // A body that lies wholly in solids or outside the world is on no side of any wall.
    let fallback = fitting.first().map(|&(place, _)| place);
    let start = |&(place, _): &PlacedState| {
        let inside = surgery.size.nearest(place);
        starts[&place].or(fallback).or_else(|| way_out(surgery, inside)).unwrap_or(inside)
    };
    blocked.iter().map(start).collect()
}

/// The nearest place in the same row or column that holds no solid.
fn way_out(surgery: &mut Surgery<'_>, [x, y]: Place) -> Option<Place> {
    (0..surgery.size.0[0].max(surgery.size.0[1]) as i32)
        .flat_map(|steps| [[x, y + steps], [x - steps, y], [x + steps, y], [x, y - steps]])
        .find(|&place| can_take(surgery, place))
}
