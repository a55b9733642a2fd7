//! Bodies that a host moves through the cells.

mod displace;
mod form;
mod immersion;
mod lift;
mod pose;
mod shells;
mod sweep;

pub use form::Body;
pub(crate) use form::{Form, Outline};
pub use immersion::Immersion;
pub(crate) use lift::LiftRecord;
pub use pose::Pose;
pub(crate) use pose::PoseRecord;
use serde::{Deserialize, Serialize};
pub(super) use shells::Shells;

use super::error::in_range;
use super::reload::Reload;
use crate::geometry::Place;
use crate::{Cell, Command, Simulation, SimulationError};

/// Names a body within its world. Bodies act in the order of their IDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId(pub u32);

impl BodyId {
    /// Every ID is below this.
    pub const LIMIT: u32 = 4096;

    pub(crate) fn check(self) -> Result<(), SimulationError> {
        in_range("the body's ID", self.0, 0..=Self::LIMIT - 1).map(drop)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct BodyState {
    pub form: Form,
    pub layers: u32,
    pub pose: PoseRecord,
    /// Where it was in the last tick, which it sweeps from. A new or teleported body has no such place.
    pub previous: Option<PoseRecord>,
}

impl BodyState {
    pub(super) fn is_like(&self, outline: &Outline, layers: u32) -> bool {
        self.layers == layers && matches!(&self.form, Form::Outline(own) if own == outline)
    }

    /// Whether it is at `pose`, and has no way to sweep to get there.
    pub(super) fn stays_at(&self, pose: PoseRecord) -> bool {
        self.pose == pose && self.previous.is_none_or(|previous| previous == pose)
    }

    fn velocity(&self) -> [i32; 2] {
        let from = self.previous.unwrap_or(self.pose).position;
        [0, 1].map(|axis| self.pose.position[axis] - from[axis])
    }

    /// The cells that it has lifted, each where it now is.
    pub fn cargo(&self) -> impl Iterator<Item = (Place, [u8; Cell::STATE_BYTES])> {
        let place = self.pose.shearing();
        self.form.cargo().iter().map(move |&(offset, cell)| (place(offset), cell))
    }

    /// A lifted cell whose substance is replaced by `empty` is gone.
    pub(super) fn reloaded(&self, reload: &Reload<'_>) -> Self {
        let Form::Lifted(cargo) = &self.form else { return self.clone() };
        let cargo = cargo.iter().filter_map(|&(offset, cell)| Some((offset, reload.carried(cell)?)));
        Self { form: Form::Lifted(cargo.collect()), ..*self }
    }

    pub fn check(&self) -> Result<(), SimulationError> {
        self.previous.into_iter().chain([self.pose]).try_for_each(PoseRecord::check)?;
        self.form.check()
    }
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

    fn body(&self, id: BodyId) -> Result<&BodyState, SimulationError> {
        self.state.bodies.get(id).ok_or(SimulationError::UnknownBody { id })
    }

    pub(super) fn take_body(&mut self, id: BodyId) -> Option<BodyState> {
        self.cover.take();
        self.state.bodies.remove(id)
    }

    pub(super) fn execute_set_body(&mut self, id: BodyId, outline: &Outline, layers: u32, pose: PoseRecord) {
        self.execute_stamp(id);
        let form = Form::Outline(outline.clone());
        self.state.bodies.insert(id, BodyState { form, layers, pose, previous: None });
    }

    pub(super) fn execute_teleport(&mut self, id: BodyId, pose: PoseRecord) {
        if let Some(body) = self.take_body(id) {
            self.state.bodies.insert(id, BodyState { pose, previous: None, ..body });
        }
    }

    fn free_body_id(&self) -> Result<BodyId, SimulationError> {
        let taken = self.state.bodies.keys().zip(0..).take_while(|(id, index)| id.0 == *index).count() as u32;
        let limit = BodyId::LIMIT;
        if taken < limit { Ok(BodyId(taken)) } else { Err(SimulationError::TooManyBodies { limit }) }
    }
}
