//! What the studio remembers between runs. egui itself keeps the dividers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const KEY: &str = "preferences";
const MAX_RECENT: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub search: String,
    /// By keyword.
    pub hidden_phases: BTreeSet<String>,
    pub reaction_search: String,
    pub only_selected_reactions: bool,
    /// Whether each section that has been clicked is open, by title.
    pub sections: BTreeMap<String, bool>,
    /// The latest first.
    pub recent_databases: Vec<PathBuf>,
    /// Where each database was last baked to: its simulation data, and its render library.
    pub bake_paths: BTreeMap<PathBuf, [Option<PathBuf>; 2]>,
    /// The folder of saved materials for each database, if it is not the default.
    pub material_folders: BTreeMap<PathBuf, PathBuf>,
}

impl Preferences {
    pub fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        storage.and_then(|storage| eframe::get_value(storage, KEY)).unwrap_or_default()
    }

    pub fn store(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, KEY, self);
    }

    pub fn note_database(&mut self, path: &Path) {
        self.recent_databases.retain(|other| other != path);
        self.recent_databases.insert(0, path.into());
        self.recent_databases.truncate(MAX_RECENT);
    }
}
