//! The calls for bodies and lifted islands.

use std::sync::Arc;

use super::Simulation;
use crate::base::bitmap::Bitmap;
use crate::base::cell_set::CellSet;
use crate::base::error::SimulationError;
use crate::base::geometry::Rect;
use crate::base::ids::BodyId;
use crate::cell::Cell;
use crate::gameplay::bodies::BodyState;
use crate::gameplay::bodies::form::Body;
use crate::gameplay::bodies::pose::Pose;
use crate::query::filter::Filter;
use crate::query::footprints::Footprints;
use crate::state::command::Command;

impl Simulation {
    /// Adds a body, which acts from the next tick on. It gets the lowest free ID, which may be that of one that was
    /// removed. On a GPU, each tick of a world that has bodies waits for the cells round them.
    ///
    /// # Errors
    /// If a value is out of range, or every ID is taken.
    pub fn add_body(&mut self, body: &Body, pose: Pose) -> Result<BodyId, SimulationError> {
        let id = self.free_body_id()?;
        self.apply(&Command::set_body(id, body, pose)?).map(|()| id)
    }

    /// Gives a body another shape or other layers, and puts it at `pose` without sweeping the way there. Cells that it
    /// had lifted return to the world.
    ///
    /// # Errors
    /// If there is no such body, or a value is out of range.
    pub fn set_body(&mut self, id: BodyId, body: &Body, pose: Pose) -> Result<(), SimulationError> {
        self.body(id)?;
        self.apply(&Command::set_body(id, body, pose)?)
    }

    /// Moves a body to where it is to be in the next tick. It pushes aside the cells on the straight way from where it was
    /// in the last tick, unless that is longer than [`Body::MAX_SWEEP`].
    ///
    /// # Errors
    /// As [`Self::set_body`].
    pub fn move_body(&mut self, id: BodyId, pose: Pose) -> Result<(), SimulationError> {
        self.body(id)?;
        self.apply(&Command::move_body(id, pose)?)
    }

    /// Puts a body at `pose` without touching the cells on the way, as for a respawn.
    ///
    /// # Errors
    /// As [`Self::set_body`].
    pub fn teleport_body(&mut self, id: BodyId, pose: Pose) -> Result<(), SimulationError> {
        self.body(id)?;
        self.apply(&Command::teleport_body(id, pose)?)
    }

    /// Removes a body. Cells that it has lifted return to the world, as with [`Self::stamp_body`].
    ///
    /// # Errors
    /// If there is no such body.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), SimulationError> {
        self.body(id)?;
        self.apply(&Command::remove_body(id))
    }

    /// Removes a body, and deletes the cells that it has lifted. Use it for one that has fallen out of the world.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn discard_body(&mut self, id: BodyId) -> Result<(), SimulationError> {
        self.body(id)?;
        self.apply(&Command::discard_body(id))
    }

    /// The IDs of its bodies, in rising order.
    pub fn body_ids(&self) -> impl Iterator<Item = BodyId> {
        self.state.bodies.keys()
    }

    /// Where a body is.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn body_pose(&self, id: BodyId) -> Result<Pose, SimulationError> {
        Ok(self.body(id)?.pose.pose())
    }

    /// Takes the [`Island`](crate::Island) of `filter`'s cells that has the cell `start` out of the world, as a body on
    /// `layers`. Its origin, which [`Self::body_pose`] gives, is the middle of the cell nearest to its centre of area.
    ///
    /// The lifted cells are still counted, saved and drawn. They do not burn, melt or react until they are stamped
    /// back.
    ///
    /// # Errors
    /// If `start` is in no island, every ID is taken, or over half a million cells would be lifted or flying.
    pub fn lift(&mut self, filter: &Filter, start: [i32; 2], layers: u32) -> Result<BodyId, SimulationError> {
        let id = self.free_body_id()?;
        let command = Command::lift(id, filter, start, layers, &self.database)?;
        let only = filter.checked(&self.database)?;
        self.state.gameplay(&mut *self.backend, &self.database, &mut self.scratch).liftable(only, start)?;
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

    fn body(&self, id: BodyId) -> Result<&BodyState, SimulationError> {
        self.state.bodies.get(id).ok_or(SimulationError::UnknownBody { id })
    }

    fn free_body_id(&self) -> Result<BodyId, SimulationError> {
        let taken = self.state.bodies.lowest_free();
        let limit = BodyId::LIMIT;
        if taken < limit { Ok(BodyId(taken)) } else { Err(SimulationError::TooManyBodies { limit }) }
    }
}

impl Footprints for Simulation {
    fn of(&self, id: BodyId) -> Option<(Arc<Bitmap>, [f32; 2])> {
        let body = self.state.bodies.get(id)?;
        Some((self.scratch.footprint(id, &body.form, body.pose, self.state.size), body.pose.pose().position))
    }

    fn cover(&self) -> &CellSet {
        self.scratch.cover(&self.state.bodies, self.state.size)
    }

    fn position(&self, id: BodyId) -> Option<[f32; 2]> {
        Some(self.state.bodies.get(id)?.pose.pose().position)
    }

    fn last_of(&self, id: BodyId) -> Option<Arc<Bitmap>> {
        let body = self.state.bodies.get(id)?;
        Some(self.scratch.footprint(id, &body.form, body.previous?, self.state.size))
    }

    fn near(&self, area: Rect, layers: u32, left_out: Option<BodyId>) -> Vec<(BodyId, Arc<Bitmap>)> {
        let bodies = self.state.bodies.iter().filter(|&(id, body)| {
            body.layers & layers != 0 && Some(id) != left_out && body.bounds().overlaps(area)
        });
        bodies
            .map(|(id, body)| (id, self.scratch.footprint(id, &body.form, body.pose, self.state.size)))
            .collect()
    }
}
