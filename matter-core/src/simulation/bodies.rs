//! The calls for bodies and lifted islands.

use std::sync::Arc;

use super::Simulation;
use crate::base::bitmap::Bitmap;
use crate::base::cell_set::CellSet;
use crate::base::error::SimulationError;
use crate::base::geometry::{Place, Rect};
use crate::base::ids::BodyId;
use crate::cell::Cell;
use crate::cell::selection::Selection;
use crate::gameplay::bodies::BodyState;
use crate::gameplay::bodies::form::Body;
use crate::gameplay::bodies::lift::laid_cells;
use crate::gameplay::bodies::options::{BodyOptions, Extras};
use crate::gameplay::bodies::pose::Pose;
use crate::query::filter::Filter;
use crate::query::footprints::Footprints;
use crate::query::pieces::LaidCells;
use crate::state::command::Command;

/// What a physics engine needs of a body that was lifted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiftedBody {
    /// The body.
    pub id: BodyId,
    /// The body that it broke off from, if it did.
    pub parent: Option<BodyId>,
    /// A digest of its outline. Build its collider again when this changes.
    pub shape: u64,
    /// How many cells it has. A body with none left stays until it is removed.
    pub cells: u32,
    /// How many of those are on fire.
    pub burning: u32,
    /// The sum of its cells' densities in kg/m³. Multiply by the volume of a cell to get kilograms.
    pub mass: f32,
    /// Its centre of mass, in cells from its origin, before any turn.
    pub center: [f32; 2],
    /// Its moment of inertia about that centre, in `mass` times cells².
    pub inertia: f32,
}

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

    /// Sets how a body acts. The pieces that it breaks into get the same options.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn set_body_options(&mut self, id: BodyId, options: BodyOptions) -> Result<(), SimulationError> {
        self.body(id)?;
        self.apply(&Command::set_body_options(id, options))
    }

    /// How a body acts.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn body_options(&self, id: BodyId) -> Result<BodyOptions, SimulationError> {
        self.body(id).map(|_| self.state.body_extras.get(id).map(Extras::options).unwrap_or_default())
    }

    /// The body that covers a cell. Of several, one that stops rays comes first, and then the lowest ID.
    pub fn body_at(&self, place: [i32; 2]) -> Option<BodyId> {
        let is_near = |&id: &BodyId| self.body(id).is_ok_and(|body| body.bounds().contains(place));
        let mut near = self.ray_stoppers().into_iter().chain(self.body_ids()).filter(is_near);
        near.find(|&id| self.of(id).is_some_and(|(footprint, _)| footprint.contains(place)))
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
    /// The lifted cells are still counted, saved and drawn. They burn, melt, react and break, so read
    /// [`Self::lifted_bodies`] after each tick.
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

    /// What each lifted body is like now, in the order of their IDs. It reads no cell.
    pub fn lifted_bodies(&self) -> impl Iterator<Item = LiftedBody> {
        self.state.bodies.iter().filter_map(|(id, body)| {
            let lifted = body.form.lifted()?;
            let weight = lifted.weight(&self.database);
            Some(LiftedBody {
                id,
                parent: self.state.body_extras.get(id).and_then(|extras| extras.parent),
                shape: lifted.shape,
                cells: lifted.cells.len() as u32,
                burning: lifted.burning,
                mass: (weight.mass as f64 / 1000.0) as f32,
                center: [0, 1].map(|axis| (weight.moments[axis] as f64 / weight.mass.max(1) as f64) as f32),
                inertia: (weight.inertia() as f64 / 1000.0) as f32,
            })
        })
    }

    /// The corners of each loop of a lifted body's outline, in cells from its origin, before any turn.
    ///
    /// A loop runs anticlockwise round cells and clockwise round a hole. Cells that meet at a corner are joined.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn lifted_outline(&self, id: BodyId) -> Result<Vec<Vec<[f32; 2]>>, SimulationError> {
        Ok(self.body(id)?.form.lifted().map(|lifted| lifted.outline()).unwrap_or_default())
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

    fn ray_stoppers(&self) -> Vec<BodyId> {
        self.state
            .body_extras
            .iter()
            .filter(|(_, extras)| extras.options().stops_rays)
            .map(|(id, _)| id)
            .collect()
    }

    fn lifted_at(&self, id: BodyId, place: Place) -> Cell {
        let found = self.body(id).ok().and_then(|body| body.cargo().find(|&(own, _)| own == place));
        found.map_or(Cell::EMPTY, |(_, state)| Cell::whole(state, &self.database))
    }

    fn lifted_in(&self, area: Rect, left_out: Option<BodyId>) -> Vec<(Place, Cell)> {
        let bodies = self.state.bodies.iter().filter(|&(id, body)| {
            body.may_carry_into(area) && Some(id) != left_out && body.bounds().overlaps(area)
        });
        let cells = bodies.flat_map(|(_, body)| body.cargo()).filter(|&(place, _)| area.contains(place));
        let mut cells =
            Vec::from_iter(cells.map(|(place, state)| (place, Cell::whole(state, &self.database))));
        cells.sort_by_key(|&(place, _)| place);
        cells
    }

    fn burning_in(&self, area: Rect, chosen: &Selection) -> u32 {
        let bodies = self
            .state
            .bodies
            .values()
            .filter(|body| body.form.lifted().is_some_and(|lifted| lifted.burning > 0));
        let cells = bodies.flat_map(BodyState::cargo).filter(|&(place, _)| area.contains(place));
        cells
            .map(|(_, state)| Cell::whole(state, &self.database))
            .filter(|&cell| cell.is_burning() && chosen.admits(cell))
            .count() as u32
    }

    fn loose_pieces(&self, area: Rect) -> Vec<LaidCells> {
        laid_cells(&self.state.loose_pieces, area)
    }
}
