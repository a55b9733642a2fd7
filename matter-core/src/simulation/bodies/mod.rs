//! Bodies that a host moves through the cells.

mod displace;
mod form;
mod immersion;
mod lift;
mod pose;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(super) use displace::Shells;
pub use form::Body;
pub(super) use form::{Form, Outline};
pub use immersion::Immersion;
pub(super) use lift::LiftRecord;
pub use pose::Pose;
pub(super) use pose::PoseRecord;
use serde::{Deserialize, Serialize};

use super::error::in_range;
use super::reload::Reload;
use crate::geometry::Place;
use crate::{BakedDatabase, Cell, Command, Simulation, SimulationError};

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

pub(crate) type Bodies = Arc<BTreeMap<BodyId, BodyState>>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BodyState {
    pub(super) form: Form,
    layers: u32,
    pose: PoseRecord,
    /// The last tick before which it was moved, and where it had been.
    moved: (u64, Place),
}

impl BodyState {
    pub(super) fn new(form: Form, layers: u32, pose: PoseRecord, tick: u64) -> Self {
        Self { form, layers, pose, moved: (tick, pose.position) }
    }

    pub(super) fn move_to(&mut self, pose: PoseRecord, tick: u64) {
        if self.moved.0 != tick {
            self.moved = (tick, self.pose.position);
        }
        self.pose = pose;
    }

    fn velocity(&self, tick: u64) -> [i32; 2] {
        let (moved_at, from) = self.moved;
        if moved_at == tick { [0, 1].map(|axis| self.pose.position[axis] - from[axis]) } else { [0; 2] }
    }

    /// The cells that it has lifted, each where it now is.
    pub fn cargo(&self) -> impl Iterator<Item = (Place, [u8; Cell::STATE_BYTES])> {
        let place = self.pose.shearing();
        self.form.cargo().iter().map(move |&(offset, cell)| (place(offset), cell))
    }

    /// A lifted cell whose substance is replaced by `empty` is gone.
    pub(super) fn reload(&mut self, reload: &Reload<'_>) {
        if let Form::Lifted(cargo) = &mut self.form {
            *cargo = cargo.iter().filter_map(|&(offset, cell)| Some((offset, reload.state(cell)?))).collect();
        }
    }

    pub fn check(&self, database: &BakedDatabase) -> Result<(), SimulationError> {
        self.pose.check()?;
        PoseRecord { position: self.moved.1, ..self.pose }.check()?;
        self.form.check(database)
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

    /// Gives a body another shape or other layers. One that was lifted loses its cells.
    ///
    /// # Errors
    /// If there is no such body, or a value is out of range.
    pub fn set_body(&mut self, id: BodyId, body: &Body, pose: Pose) -> Result<(), SimulationError> {
        self.body(id)?;
        self.apply(&Command::set_body(id, body, pose)?)
    }

    /// Puts a body where it is to be in the next tick. Cells that it jumps over are not displaced.
    ///
    /// # Errors
    /// As [`Self::set_body`].
    pub fn move_body(&mut self, id: BodyId, pose: Pose) -> Result<(), SimulationError> {
        self.body(id)?;
        self.apply(&Command::move_body(id, pose)?)
    }

    /// Removes a body, with any cells that it has lifted.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), SimulationError> {
        self.body(id)?;
        self.apply(&Command::remove_body(id))
    }

    /// The IDs of its bodies, in rising order.
    pub fn body_ids(&self) -> impl Iterator<Item = BodyId> {
        self.state.bodies.keys().copied()
    }

    /// Where a body is.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn body_pose(&self, id: BodyId) -> Result<Pose, SimulationError> {
        Ok(self.body(id)?.pose.pose())
    }

    fn body(&self, id: BodyId) -> Result<&BodyState, SimulationError> {
        self.state.bodies.get(&id).ok_or(SimulationError::UnknownBody { id })
    }

    fn free_body_id(&self) -> Result<BodyId, SimulationError> {
        let taken = self.state.bodies.keys().zip(0..).take_while(|(id, index)| id.0 == *index).count() as u32;
        let limit = BodyId::LIMIT;
        if taken < limit { Ok(BodyId(taken)) } else { Err(SimulationError::TooManyBodies { limit }) }
    }
}
