//! A `.matterworld` that has been opened.

use std::path::{Path, PathBuf};

use anyhow::Result;
use matter_core::SavedWorld;

use crate::documents::{Stamp, absolute, stamp};
use crate::text::{Json, number, toml};

pub struct Origin {
    pub world: SavedWorld,
    pub path: PathBuf,
    stamp: Stamp,
}

impl Origin {
    pub fn new(world: SavedWorld, path: &Path) -> Self {
        Self { world, path: absolute(path), stamp: stamp(path) }
    }

    /// A scene of its size and settings, to hold the strokes and sources that are added to it.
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
        keys.iter().try_fold(String::new(), |text, (key, value)| toml::assign(&text, &[key], Some(value)))
    }

    pub fn is_changed_on_disk(&self) -> bool {
        stamp(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }

    pub fn note_saved(&mut self, path: &Path) {
        (self.path, self.stamp) = (path.into(), stamp(path));
    }
}
