//! Every outside influence on a world, in integers that can be stored and sent.

use serde::{Deserialize, Serialize};

use super::blast::BlastRecord;
use super::bodies::{LiftRecord, Outline, PoseRecord};
use super::edit::EditRecord;
use super::error::SimulationError;
use super::paint::PaintRecord;
use super::settings::SettingsRecord;
use crate::geometry::Size;
use crate::rules::heat::SourceRecord;
use crate::{
    BakedDatabase, Blast, Body, BodyId, Edit, EmitterId, Filter, Paint, Pose, Settings, SourceId,
    ThermalSource,
};

/// A change to a world. The same commands before the same ticks give the same cells everywhere.
///
/// Each constructor fails if a value is out of its range.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command(pub(super) Action);

/// Snapshots and replays store this, so new variants go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Action {
    Paint(PaintRecord),
    SetSource(SourceId, SourceRecord),
    RemoveSource(SourceId),
    SetSettings(SettingsRecord),
    Edit(EditRecord),
    SetEmitter(EmitterId, EditRecord),
    RemoveEmitter(EmitterId),
    /// With its layers.
    SetBody(BodyId, Outline, u32, PoseRecord),
    MoveBody(BodyId, PoseRecord),
    RemoveBody(BodyId),
    Lift(LiftRecord),
    StampBody(BodyId),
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

    /// Digs, replaces or floods. It holds the IDs that the edit's filter chooses in `database`, and fits no other.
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

    /// Adds the body `id`, or replaces it.
    pub fn set_body(id: BodyId, body: &Body, pose: Pose) -> Result<Self, SimulationError> {
        id.check()?;
        Ok(Self(Action::SetBody(id, body.outline()?, body.layers, pose.record()?)))
    }

    /// Moves the body `id`, if there is one.
    pub fn move_body(id: BodyId, pose: Pose) -> Result<Self, SimulationError> {
        Ok(Self(Action::MoveBody(id, pose.record()?)))
    }

    /// Removes the body `id`, if there is one.
    pub fn remove_body(id: BodyId) -> Self {
        Self(Action::RemoveBody(id))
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
        Ok(Self(Action::Lift(LiftRecord { id, only: filter.select(database)?, start, layers })))
    }

    /// Stamps the body `id` back, if there is one.
    pub fn stamp_body(id: BodyId) -> Self {
        Self(Action::StampBody(id))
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

    /// The size of the stamp in the command that `encoded` starts with, read without allocating.
    pub(crate) fn stamp_size(encoded: &[u8]) -> Option<Size> {
        // The starts of `Action` and of a paint's `Content`, whose order the formats fix.
        #[derive(Deserialize)]
        enum ActionStart {
            Paint(ContentStart),
        }
        #[derive(Deserialize)]
        enum ContentStart {
            Fill,
            Image,
            Stamp(Size),
        }
        let ActionStart::Paint(content) = postcard::from_bytes(encoded).ok()?;
        if let ContentStart::Stamp(size) = content { Some(size) } else { None }
    }

    /// Checks what depends on the database, and what a deserialised command could get wrong.
    pub(crate) fn check(&self, database: &BakedDatabase) -> Result<(), SimulationError> {
        match &self.0 {
            Action::Paint(paint) => paint.check(database),
            Action::SetSettings(record) => record.check(),
            Action::SetSource(_, record) => record.check(),
            Action::Edit(edit) => edit.check(database),
            Action::SetEmitter(id, edit) => edit.check_as_emitter(*id, database),
            Action::SetBody(id, outline, _, pose) => id.check().and(outline.check()).and(pose.check()),
            Action::MoveBody(_, pose) => pose.check(),
            Action::Lift(lift) => lift.id.check().and(lift.only.check(database)),
            Action::Blast(blast) => blast.check(database),
            Action::RemoveSource(_)
            | Action::RemoveEmitter(_)
            | Action::RemoveBody(_)
            | Action::StampBody(_) => Ok(()),
        }
    }
}
