//! Lifts an island out of the world as a body, and stamps it back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::pose::PoseRecord;
use super::{BodyId, BodyState, Form};
use crate::geometry::{FINE, Place};
use crate::query::Selection;
use crate::simulation::flight::Flier;
use crate::{Cell, Command, Filter, Query, Rect, Simulation, SimulationError};

/// Nothing is lifted if that would bring the lifted and flying cells above this.
const MOST_ALOFT: usize = 1 << 19;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LiftRecord {
    pub id: BodyId,
    pub only: Selection,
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
    /// None is lost. Matter that is in their way, and those that meet a solid, take the nearest room in the next tick.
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
        let Some(places) = self.body(id).err().and_then(|_| self.liftable(only.clone(), start).ok()) else {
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
        let body = BodyState::new(Form::Lifted(cargo), layers, pose, self.state.tick);
        Arc::make_mut(&mut self.state.bodies).insert(id, body);
    }

    pub(in crate::simulation) fn execute_stamp(&mut self, id: BodyId) {
        let Some(body) = Arc::make_mut(&mut self.state.bodies).remove(&id) else { return };
        self.operate(|surgery, air| {
            surgery.expect([Rect::around(body.cargo().map(|(place, _)| place))]);
            for (place, state) in body.cargo() {
                let (mut left, there) = (Cell::whole(state, surgery.database), surgery.get(place));
                if surgery.size.contains(place) && (there.is_empty() || !there.is_solid()) {
                    surgery.set(place, std::mem::replace(&mut left, there));
                }
                if !left.is_empty() {
                    air.add(Flier::waiting(surgery.size.nearest(place), left.state()));
                }
            }
        });
    }
}
