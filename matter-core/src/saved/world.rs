//! The `.matterworld` file.

use std::path::Path;
use std::sync::Arc;

use super::error::{invalid, require};
use super::file::{self, Body};
use super::header::Header;
use super::{Aloft, LoadLimits, SaveError, Stamp};
use crate::simulation::builder::Content;
use crate::{BakedDatabase, FileKind, Settings, Simulation, SimulationBuilder};

/// The cells, particles, seed and settings of a world, in a form that outlasts its database and this release.
///
/// Sources, emitters, bodies and scheduled commands are left out, and the tick and the clocks start again from 0. A
/// [`Snapshot`](crate::Snapshot) has those too. The cells of a lifted body settle where it was, in the first tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedWorld {
    cells: Stamp,
    header: Header,
    aloft: Aloft,
}

impl SavedWorld {
    /// Copies and compresses a world.
    pub fn of(world: &Simulation) -> Self {
        Self {
            cells: world.copy_inside(world.bounds()),
            header: Header::of(world.state(), world.database()),
            aloft: Aloft::of(world.state(), world.database()),
        }
    }

    /// A builder for the world under `database`, in which its substances are found by name.
    pub fn builder(&self, database: impl Into<Arc<BakedDatabase>>) -> SimulationBuilder {
        let [width, height] = self.cells.size().0;
        let builder =
            Simulation::builder(database, width, height).seed(self.seed()).settings(self.settings());
        builder.content(Content::Saved(self.cells.clone(), self.aloft.clone()))
    }

    /// This world with `replacement`, which may be `empty`, wherever it has the substance `name`.
    #[must_use]
    pub fn replace(&self, name: &str, replacement: &str) -> Self {
        Self {
            cells: self.cells.replace(name, replacement),
            aloft: self.aloft.replace(name, replacement),
            header: self.header,
        }
    }

    /// The cells of its grid, with their size and counts.
    pub fn cells(&self) -> &Stamp {
        &self.cells
    }

    /// The name of each substance that it holds as particles or in lifted bodies, with how many cells.
    pub fn counts_aloft(&self) -> impl Iterator<Item = (&str, u64)> {
        self.aloft.cells.counts()
    }

    /// The seed of its chance.
    pub fn seed(&self) -> u64 {
        self.header.seed
    }

    /// The settings that were in force.
    pub fn settings(&self) -> Settings {
        self.header.settings.settings()
    }

    /// How many ticks had run when it was saved.
    pub fn tick(&self) -> u64 {
        self.header.tick
    }

    /// The fingerprint of the database that it was saved under.
    pub fn fingerprint(&self) -> u64 {
        self.header.terms.fingerprint
    }

    /// The [`RULES_VERSION`](crate::RULES_VERSION) that it was saved under.
    pub fn rules_version(&self) -> u32 {
        self.header.terms.rules_version
    }

    /// The contents of a `.matterworld` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        FileKind::World.seal(&(&self.cells, self.header, &self.aloft))
    }

    /// Reads a saved world, or what lasts of a snapshot of any rules version. The bytes need not be trusted.
    pub fn from_bytes(bytes: &[u8], limits: LoadLimits) -> Result<Self, SaveError> {
        let mut body = Body::open(bytes, &[FileKind::World, FileKind::Snapshot])?.within(limits)?;
        let cells = Stamp::checked(body.take()?).map_err(invalid(body.kind))?;
        require(cells.bounds().area() > 0, "it has no cells").map_err(invalid(body.kind))?;
        let header: Header = body.take()?;
        header.settings.check().map_err(invalid(body.kind))?;
        let aloft = Aloft::checked(body.take()?, cells.size()).map_err(invalid(body.kind))?;
        Ok(Self { cells, header, aloft })
    }

    /// Writes a file. A crash or a full disk leaves an older one whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        file::write(path.as_ref(), &self.to_bytes())
    }

    /// Reads a file as [`Self::from_bytes`] does.
    pub fn load(path: impl AsRef<Path>, limits: LoadLimits) -> Result<Self, SaveError> {
        Self::from_bytes(&file::read(path.as_ref())?, limits)
    }
}
