//! A `.matterworld` that has been opened.

use std::path::PathBuf;

use anyhow::Result;
use matter_core::SavedWorld;

use super::tools::source_entry;
use crate::text::{Json, number, toml};

pub struct Origin {
    pub world: SavedWorld,
    pub path: PathBuf,
}

impl Origin {
    /// A scene with its size, settings and sources, to hold what is added to it.
    pub fn scene_text(&self) -> Result<String> {
        let (bounds, settings) = (self.world.cells().bounds(), self.world.settings());
        let keys: [(_, Json); 7] = [
            ("width", bounds.width.into()),
            ("height", bounds.height.into()),
            ("tick_hz", settings.tick_hz.into()),
            ("gravity", number(settings.gravity)),
            ("pressure_iterations", settings.pressure_iterations.into()),
            ("open_edges", settings.open_edges.keywords().collect()),
            ("splashing", number(settings.splashing)),
        ];
        let text = keys
            .iter()
            .try_fold(String::new(), |text, (key, value)| toml::assign(&text, &[key], Some(value)))?;
        Ok(self.world.sources().fold(text, |text, (_, source)| text + "\n" + &source_entry(source)))
    }
}
