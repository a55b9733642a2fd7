//! Every outside influence on a world, in integers that can be stored and sent.

use serde::{Deserialize, Serialize};

use super::error::SimulationError;
use super::paint::PaintRecord;
use super::settings::SettingsRecord;
use crate::geometry::Size;
use crate::rules::heat::SourceRecord;
use crate::{BakedDatabase, Paint, Settings, SourceId, ThermalSource};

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
            Action::SetSettings(record) => record.settings().record().map(drop),
            Action::SetSource(_, record) => record.check(),
            Action::RemoveSource(_) => Ok(()),
        }
    }
}
