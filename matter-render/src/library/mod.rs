//! The render library: the surfaces of a database, baked apart from its simulation data.

mod bake;
mod file;
pub(crate) mod layer;
pub(crate) mod records;
mod sources;

use std::path::{Path, PathBuf};

pub use bake::LibraryBaker;
use layer::Layer;
use matter_core::drawing::{self, Surface};
use matter_core::{BakedDatabase, Database, Diagnostics, Phase};
use records::{SetRecord, SurfaceRecord};

use crate::RenderError;

/// Three texture arrays of one size, and a record for each substance.
///
/// Base colours and gradients stay in the [`BakedDatabase`], so editing those needs no new library.
#[derive(Clone)]
pub struct RenderLibrary {
    /// Of the authored substances, in order.
    names: Vec<String>,
    source_digest: u64,
    pub(crate) size: u32,
    /// By ID.
    pub(crate) surfaces: Vec<SurfaceRecord>,
    pub(crate) sets: Vec<SetRecord>,
    pub(crate) layers: Vec<Layer>,
    /// By layer, unless it was read from bytes.
    opened: Vec<bake::Opened>,
    files: Vec<PathBuf>,
}

impl RenderLibrary {
    /// The side of every map, unless [`LibraryBaker::size`] gives another.
    pub const DEFAULT_SIZE: u32 = 256;
    /// The most that its maps may take, mips included.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// [`LibraryBaker::bake`] with the default options.
    ///
    /// # Errors
    /// As that.
    pub fn bake(database: &Database) -> Result<Self, Diagnostics> {
        LibraryBaker::default().bake(database)
    }

    /// That of the starter library. Its maps are generated, which takes about half a second.
    pub fn starter() -> Self {
        Self::bake(&Database::starter()).expect("the starter library's surfaces are valid")
    }

    /// Whether a surface, a phase or the order of substances has changed since the bake.
    ///
    /// The contents of [`files`](Self::files) are not looked at.
    pub fn is_stale(&self, database: &Database) -> bool {
        let (substances, faults) = drawing::surfaces(database);
        faults.has_errors() || source_digest(&substances) != self.source_digest
    }

    /// Whether it can draw the worlds of this database.
    ///
    /// # Errors
    /// If it was baked for other substances, or for the same in another order.
    pub fn check(&self, database: &BakedDatabase) -> Result<(), RenderError> {
        let (mut baked, mut found) =
            (self.names.iter().map(String::as_str), database.names().skip(1).map(|(_, name)| name));
        let shown = |name: Option<&str>| name.map_or("missing".into(), |name| format!("{name:?}"));
        for id in 1..database.id_count().max(self.surfaces.len()) {
            let (baked, found) = (baked.next(), found.next());
            if baked != found {
                return Err(RenderError::OtherOrder { id, baked: shown(baked), found: shown(found) });
            }
        }
        Ok(())
    }

    /// The images and materials that it was baked from, for a host to watch. None if it was read from bytes.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// What the bake had to guess about its maps. There are none if it was read from bytes.
    pub fn warnings(&self) -> Diagnostics {
        let found = self.opened.iter().map(|opened| &opened.warnings).filter(|warnings| !warnings.is_empty());
        found.cloned().fold(Diagnostics::default(), drawing::joined)
    }

    /// The side of every map.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// How many different sets of base or detail maps it holds.
    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    /// What its maps take in memory, mips included.
    pub fn texture_bytes(&self) -> u64 {
        Layer::bytes(self.size) * self.layers.len() as u64
    }

    fn is_size(size: u32) -> bool {
        size.is_power_of_two() && (4..=2048).contains(&size)
    }
}

fn source_digest(substances: &[(String, Phase, Surface)]) -> u64 {
    let digest = |(name, phase, surface): &(String, Phase, Surface)| {
        let sets: Vec<_> = surface.texture_sets().map(|set| &set.keys).collect();
        drawing::digest(&(name, phase, &surface.keys, sets))
    };
    drawing::digest(&substances.iter().map(digest).collect::<Vec<_>>())
}

impl std::fmt::Debug for RenderLibrary {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "RenderLibrary({} substances, {} layers of {})",
            self.names.len(),
            self.layers.len(),
            self.size
        )
    }
}
