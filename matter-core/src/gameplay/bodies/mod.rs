//! Bodies that a host moves through the cells.

pub(crate) mod damage;
mod displace;
pub(crate) mod form;
pub(crate) mod lift;
pub(crate) mod lifted;
mod living;
pub(crate) mod options;
mod outline;
pub(crate) mod pose;
pub(crate) mod shells;
mod sweep;
mod wake;

use form::{Form, Outline};
use lifted::Lifted;
use options::Extras;
use pose::PoseRecord;

use super::Gameplay;
use crate::backend::reload::Reload;
use crate::base::error::SimulationError;
use crate::base::geometry::{FINE, Place, Rect};
use crate::base::id_map::{Digest, digest_words, word_of};
use crate::base::ids::BodyId;
use crate::cell::planes::CellState;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BodyState {
    pub form: Form,
    pub layers: u32,
    pub pose: PoseRecord,
    /// Where it was in the last tick, which it sweeps from. A new or teleported body has no such place.
    pub previous: Option<PoseRecord>,
}

impl BodyState {
    pub(crate) fn is_like(&self, outline: &Outline, layers: u32) -> bool {
        self.layers == layers && matches!(&self.form, Form::Outline(own) if own == outline)
    }

    /// Whether the body is at `pose`, and has no way to sweep to get there.
    pub(crate) fn stays_at(&self, pose: PoseRecord) -> bool {
        self.pose == pose && self.previous.is_none_or(|previous| previous == pose)
    }

    /// A rectangle that holds the body where it now is, however it is turned.
    pub fn bounds(&self) -> Rect {
        let extent = self.form.extent();
        let [across, up] =
            [extent.columns(), extent.rows()].map(|cells| cells.start.abs().max(cells.end.abs()));
        let radius = (across * across + up * up).isqrt() as u32 + 2;
        Rect::around([self.pose.position.map(|at| at.div_euclid(FINE))]).grown(radius)
    }

    /// Whether a lifted cell of it may lie in `area`. It is quick, since an edit asks every body.
    pub fn may_carry_into(&self, area: Rect) -> bool {
        self.form.lifted().is_some_and(|_| {
            let extent = self.form.extent();
            let reach = extent.x.unsigned_abs() + extent.y.unsigned_abs() + extent.width + extent.height + 2;
            area.grown(reach).contains(self.pose.position.map(|at| at.div_euclid(FINE)))
        })
    }

    fn velocity(&self) -> [i32; 2] {
        let from = self.previous.unwrap_or(self.pose).position;
        [0, 1].map(|axis| self.pose.position[axis] - from[axis])
    }

    /// The cells that it has lifted, each where it now is.
    pub fn cargo(&self) -> impl Iterator<Item = (Place, CellState)> {
        let place = self.pose.shearing();
        self.form.cargo().iter().map(move |&(offset, cell)| (place(offset), cell))
    }

    /// A lifted cell whose substance is replaced by `empty` is gone.
    pub(crate) fn reloaded(&self, reload: &Reload<'_>) -> Self {
        let Form::Lifted(lifted) = &self.form else { return self.clone() };
        let cargo = lifted.cells.iter().filter_map(|&(offset, cell)| Some((offset, reload.carried(cell)?)));
        Self { form: Form::Lifted(Lifted::new(cargo.collect())), ..*self }
    }

    pub fn check(&self) -> Result<(), SimulationError> {
        self.check_poses()?;
        self.form.check()
    }

    pub fn check_poses(&self) -> Result<(), SimulationError> {
        self.previous.into_iter().chain([self.pose]).try_for_each(PoseRecord::check)
    }
}

impl Digest for BodyState {
    fn digest(&self) -> u64 {
        let poses = [self.pose].into_iter().chain(self.previous);
        let poses = poses.flat_map(|pose| [word_of(pose.position), pose.angle.into()]);
        digest_words([self.form.digest(), self.layers.into()].into_iter().chain(poses))
    }
}

impl Gameplay<'_> {
    pub(crate) fn take_body(&mut self, id: BodyId) -> Option<BodyState> {
        self.scratch.cover.take();
        self.body_extras.remove(id);
        self.bodies.remove(id)
    }

    pub(crate) fn execute_set_body(&mut self, id: BodyId, outline: &Outline, layers: u32, pose: PoseRecord) {
        let flags = self.body_extras.get(id).map_or(0, |extras| extras.flags);
        self.execute_stamp(id);
        let form = Form::Outline(outline.clone());
        self.bodies.insert(id, BodyState { form, layers, pose, previous: None });
        self.execute_set_options(id, flags);
    }

    pub(crate) fn execute_set_options(&mut self, id: BodyId, flags: u32) {
        let parent = self.body_extras.remove(id).and_then(|extras| extras.parent);
        let extras = Extras { flags, parent, ..Extras::default() };
        if extras != Extras::default() && self.bodies.contains(id) {
            self.body_extras.insert(id, extras);
        }
    }

    pub(crate) fn execute_teleport(&mut self, id: BodyId, pose: PoseRecord) {
        self.scratch.cover.take();
        self.bodies.update(id, |body| (body.pose, body.previous) = (pose, None));
    }
}
