//! Every outside influence on a world, in integers that can be stored and sent.

use std::collections::HashMap;
use std::sync::Arc;

use crate::backend::paint::{Content, Paint, PaintRecord};
use crate::backend::reload::Reload;
use crate::backend::roster::Need;
use crate::baked::{BakedDatabase, SubstanceId};
use crate::base::error::SimulationError;
use crate::base::ids::{BodyId, EmitterId, SourceId};
use crate::cell::planes::OptionalPlanes;
use crate::frozen::stamp::Stamp;
use crate::gameplay::blast::{Blast, BlastRecord};
use crate::gameplay::bodies::form::{Body, Outline};
use crate::gameplay::bodies::lift::LiftRecord;
use crate::gameplay::bodies::pose::{Pose, PoseRecord};
use crate::gameplay::edit::{Edit, EditRecord};
use crate::query::filter::Filter;
use crate::rules::heat::SourceRecord;
use crate::rules::settings::{Settings, SettingsRecord};
use crate::rules::source::ThermalSource;

/// A change to a world. The same commands before the same ticks give the same cells everywhere.
///
/// Each constructor fails if a value is out of its range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command(pub(crate) Action);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Paint(PaintRecord),
    SetSource(SourceId, SourceRecord),
    RemoveSource(SourceId),
    SetSettings(SettingsRecord),
    Edit(EditRecord),
    SetEmitter(EmitterId, EditRecord),
    RemoveEmitter(EmitterId),
    /// Adds or replaces a body, with its outline, layers and pose.
    SetBody(BodyId, Outline, u32, PoseRecord),
    MoveBody(BodyId, PoseRecord),
    TeleportBody(BodyId, PoseRecord),
    RemoveBody(BodyId),
    DiscardBody(BodyId),
    Lift(LiftRecord),
    Blast(BlastRecord),
}

impl Command {
    /// Paints or erases.
    pub fn paint(paint: &Paint) -> Result<Self, SimulationError> {
        Ok(Self(Action::Paint(paint.record()?)))
    }

    /// Adds the source `id`, or replaces it.
    pub fn set_source(id: SourceId, source: &ThermalSource) -> Result<Self, SimulationError> {
        Ok(Self(Action::SetSource(id, source.record()?)))
    }

    /// Removes the source `id`, if there is one.
    pub fn remove_source(id: SourceId) -> Self {
        Self(Action::RemoveSource(id))
    }

    /// Changes the settings.
    pub fn set_settings(settings: &Settings) -> Result<Self, SimulationError> {
        Ok(Self(Action::SetSettings(settings.record()?)))
    }

    /// Makes an edit. The substances and tags that the edit names are checked against `database`.
    pub fn edit(edit: &Edit, database: &BakedDatabase) -> Result<Self, SimulationError> {
        Ok(Self(Action::Edit(edit.record(database)?)))
    }

    /// Adds the emitter `id`, or replaces it. `database` is as for [`Self::edit`].
    pub fn set_emitter(
        id: EmitterId,
        edit: &Edit,
        database: &BakedDatabase,
    ) -> Result<Self, SimulationError> {
        let command = Self(Action::SetEmitter(id, edit.record(database)?));
        command.check(database).map(|()| command)
    }

    /// Removes the emitter `id`, if there is one.
    pub fn remove_emitter(id: EmitterId) -> Self {
        Self(Action::RemoveEmitter(id))
    }

    /// Adds the body `id`, or replaces it. Cells that the old one had lifted return to the world.
    pub fn set_body(id: BodyId, body: &Body, pose: Pose) -> Result<Self, SimulationError> {
        id.check()?;
        Ok(Self(Action::SetBody(id, body.outline()?, body.layers, pose.record()?)))
    }

    /// Moves the body `id`, if there is one, as [`Simulation::move_body`](crate::Simulation::move_body) does.
    pub fn move_body(id: BodyId, pose: Pose) -> Result<Self, SimulationError> {
        Ok(Self(Action::MoveBody(id, pose.record()?)))
    }

    /// Puts the body `id`, if there is one, at `pose` without sweeping the way there.
    pub fn teleport_body(id: BodyId, pose: Pose) -> Result<Self, SimulationError> {
        Ok(Self(Action::TeleportBody(id, pose.record()?)))
    }

    /// Removes the body `id`, if there is one. Cells that it has lifted return to the world.
    pub fn remove_body(id: BodyId) -> Self {
        Self(Action::RemoveBody(id))
    }

    /// Removes the body `id`, if there is one, and deletes the cells that it has lifted.
    pub fn discard_body(id: BodyId) -> Self {
        Self(Action::DiscardBody(id))
    }

    /// Lifts an island as the body `id`, where [`Simulation::lift`](crate::Simulation::lift) could and `id` is free.
    /// `database` is as for [`Self::edit`].
    pub fn lift(
        id: BodyId,
        filter: &Filter,
        start: [i32; 2],
        layers: u32,
        database: &BakedDatabase,
    ) -> Result<Self, SimulationError> {
        id.check()?;
        Ok(Self(Action::Lift(LiftRecord {
            id,
            only: Arc::new(filter.checked(database)?.clone()),
            start,
            layers,
        })))
    }

    /// Stamps the body `id` back, if there is one. It is the same as [`Self::remove_body`].
    pub fn stamp_body(id: BodyId) -> Self {
        Self::remove_body(id)
    }

    /// Sets off a blast or an impact wave.
    pub fn blast(blast: &Blast) -> Result<Self, SimulationError> {
        blast.0.check_ranges().map(|()| Self(Action::Blast(blast.0)))
    }

    pub(crate) fn sets_source(&self) -> bool {
        matches!(self.0, Action::SetSource(..))
    }

    /// The address of the image or stamp that it shares with its clones, if it has one.
    pub(crate) fn bulk(&self) -> Option<usize> {
        if let Action::Paint(paint) = &self.0 { paint.bulk() } else { None }
    }

    /// The optional planes that the cells which it writes use.
    pub(crate) fn optional_planes(&self) -> OptionalPlanes {
        self.stamp().map(Stamp::optional_planes).unwrap_or_default()
    }

    pub(crate) fn stamp(&self) -> Option<&Stamp> {
        match &self.0 {
            Action::Paint(PaintRecord { content: Content::Stamp { stamp, .. }, .. }) => Some(stamp),
            _ => None,
        }
    }

    /// This command, with another stamp in the place of any that it pastes.
    pub(crate) fn with_stamp(&self, change: impl FnOnce(&Stamp) -> Stamp) -> Self {
        let mut command = self.clone();
        if let Action::Paint(PaintRecord { content: Content::Stamp { stamp, .. }, .. }) = &mut command.0 {
            *stamp = change(stamp);
        }
        command
    }

    /// Calls `visit` with each ID that it holds.
    pub(crate) fn visit_ids(&self, visit: &mut impl FnMut(SubstanceId, Need)) {
        match &self.0 {
            Action::Paint(paint) => paint.ids().for_each(|id| visit(id, Need::Written)),
            Action::Edit(edit) | Action::SetEmitter(_, edit) => edit.visit_ids(visit),
            Action::Lift(lift) => lift.only.ids().for_each(|id| visit(id, Need::Mentioned)),
            Action::Blast(blast) => visit(blast.flames, Need::Written),
            _ => {}
        }
    }

    /// This command under another database. `images` keeps the repeats of one image shared.
    pub(crate) fn reloaded(
        &self,
        reload: &Reload<'_>,
        images: &mut HashMap<usize, Arc<[Option<SubstanceId>]>>,
    ) -> Self {
        Self(match &self.0 {
            Action::Paint(paint) => Action::Paint(paint.reloaded(reload, images)),
            Action::Edit(edit) => Action::Edit(edit.reloaded(reload)),
            Action::SetEmitter(id, edit) => Action::SetEmitter(*id, edit.reloaded(reload)),
            Action::Lift(lift) => Action::Lift(LiftRecord { only: lift.only.reloaded(reload), ..*lift }),
            Action::Blast(blast) => Action::Blast(BlastRecord { flames: reload.id(blast.flames), ..*blast }),
            other => other.clone(),
        })
    }

    /// Checks its values, and that `database` has its substances.
    pub(crate) fn check(&self, database: &BakedDatabase) -> Result<(), SimulationError> {
        self.check_values()?;
        self.stamp().map_or(Ok(()), |stamp| stamp.check(database))?;
        let mut highest = SubstanceId::EMPTY;
        self.visit_ids(&mut |id, _| highest = highest.max(id));
        database.check_ids([highest].into_iter())
    }

    /// Checks the ranges that a deserialised command could get wrong.
    pub(crate) fn check_values(&self) -> Result<(), SimulationError> {
        match &self.0 {
            Action::Paint(paint) => paint.check_values(),
            Action::SetSettings(record) => record.check(),
            Action::SetSource(_, record) => record.check(),
            Action::Edit(edit) => edit.check_values(),
            Action::SetEmitter(id, edit) => edit.check_as_emitter(*id),
            Action::SetBody(id, outline, _, pose) => id.check().and(outline.check()).and(pose.check()),
            Action::MoveBody(_, pose) | Action::TeleportBody(_, pose) => pose.check(),
            Action::Lift(lift) => lift.id.check().and(lift.only.narrowing.check()),
            Action::Blast(blast) => blast.check_ranges(),
            Action::RemoveSource(_)
            | Action::RemoveEmitter(_)
            | Action::RemoveBody(_)
            | Action::DiscardBody(_) => Ok(()),
        }
    }
}
