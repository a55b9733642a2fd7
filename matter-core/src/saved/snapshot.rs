//! The exact state of a world, in memory and as bytes.

use std::sync::Arc;

use super::aloft::{Aloft, StoredAloft};
use super::commands::StoredQueue;
use super::error::{invalid, require};
use super::exact::{Progress, checked_cells};
use super::file::Body;
use super::header::Header;
use super::stamp::{Sheet, check_numbers};
use super::{LoadLimits, SaveError, Stamp};
use crate::frozen::Frozen;
use crate::geometry::Size;
use crate::simulation::builder::Content;
use crate::simulation::events::EventProgress;
use crate::simulation::recording::Mark;
use crate::simulation::state::State;
use crate::{BakedDatabase, FileKind, Rect, Simulation, SimulationBuilder, SimulationError};

/// All that decides a world's future, from [`Simulation::snapshot`]: cells, particles, bodies, clocks, sources,
/// emitters and scheduled commands.
///
/// Snapshots of one world share what is equal in them, and a clone costs nothing.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) database: Arc<BakedDatabase>,
    pub(crate) state: State,
    pub(crate) cells: Frozen,
    pub(crate) events: EventProgress,
    /// Its place in the recording of the world that it was taken from.
    pub(crate) mark: Option<Mark>,
}

/// What its bytes hold after those of a saved world: the timers by chunk, and last the hash.
type Exact = (Progress, StoredQueue, Vec<(u32, u64)>, u64);

impl Snapshot {
    /// How many ticks had run.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The whole world as a rectangle.
    pub fn bounds(&self) -> Rect {
        self.state.size.bounds()
    }

    /// What [`Simulation::hash`] gave. It costs next to nothing.
    pub fn hash(&self) -> u64 {
        self.state.hash(self.cells.hash(), self.database.fingerprint())
    }

    /// What [`Simulation::chunk_hashes`] gave.
    pub fn chunk_hashes(&self) -> Vec<u64> {
        self.cells.chunk_hashes()
    }

    /// A builder for a world that carries on from it, as a late joiner's does.
    pub fn builder(&self) -> SimulationBuilder {
        let (state, [width, height]) = (&self.state, self.state.size.0);
        let builder = Simulation::builder(Arc::clone(&self.database), width, height);
        builder
            .seed(state.seed)
            .settings(state.settings.settings())
            .content(Content::Snapshot(Box::new(self.clone())))
    }

    /// Compressed bytes that any platform can read.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (state, frozen) = (&self.state, &self.cells);
        let cells = Stamp::gather(state.size, &self.database, |chunk| {
            (!frozen.page(chunk).is_empty()).then(|| frozen.cells(chunk))
        });
        let timers = (0..state.size.chunks()).map(|chunk| (chunk as u32, frozen.page(chunk).timer));
        let exact: Exact = (
            Progress::of(state),
            StoredQueue::of(&state.queue),
            timers.filter(|timer| timer.1 != 0).collect(),
            self.hash(),
        );
        FileKind::Snapshot.seal(&(
            cells,
            Header::of(state, &self.database),
            Aloft::of(state, &self.database),
            exact,
        ))
    }

    /// Reads the bytes of a snapshot, which need not be trusted.
    ///
    /// # Errors
    /// If they are damaged or past `limits`, or were written under another rules version or database fingerprint.
    pub fn from_bytes(
        bytes: &[u8],
        database: impl Into<Arc<BakedDatabase>>,
        limits: LoadLimits,
    ) -> Result<Self, SaveError> {
        let (mut body, database) =
            (Body::open(bytes, &[FileKind::Snapshot])?.within(limits)?, database.into());
        let (sheet, header, _): (Sheet, Header, StoredAloft) = body.take()?;
        header.terms.check(&database, body.kind)?;
        let exact = (body.take()?, StoredQueue::read(&mut body, limits)?, body.take()?, body.take()?);
        Self::assemble(&sheet, header, exact, database).map_err(invalid(body.kind))
    }

    pub(crate) fn check_fits(&self, size: Size, database: &BakedDatabase) -> Result<(), SimulationError> {
        let (snapshot, world) = (self.database.fingerprint(), database.fingerprint());
        if snapshot != world {
            return Err(SimulationError::OtherDatabase { snapshot, world });
        }
        if self.state.size != size {
            return Err(SimulationError::OtherSize { snapshot: self.state.size.0, world: size.0 });
        }
        Ok(())
    }

    fn assemble(
        sheet: &Sheet,
        header: Header,
        (progress, queue, timers, hash): Exact,
        database: Arc<BakedDatabase>,
    ) -> Result<Self, String> {
        sheet.check_layout()?;
        require(sheet.size.chunks() > 0, "it has no cells")?;
        check_numbers(timers.iter().map(|timer| timer.0), sheet.size)?;
        let state = progress.state(sheet.size, header, &database, || queue.queue(header.tick, &database))?;
        let (mut cells, mut timers) = (Frozen::empty(sheet.size), timers.into_iter().peekable());
        for chunk in 0..sheet.size.chunks() {
            let timer = timers.next_if(|timer| timer.0 as usize == chunk).map_or(0, |timer| timer.1);
            match sheet.planes(chunk) {
                Some(planes) => cells.set_chunk(chunk, &checked_cells(&planes?, &database)?, timer),
                None if timer != 0 => cells.set_chunk(chunk, &[], timer),
                None => {}
            }
        }
        let snapshot = Self { database, state, cells, events: Default::default(), mark: None };
        require(snapshot.hash() == hash, "its contents do not give its hash")?;
        Ok(snapshot)
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Snapshot");
        fields.field("bounds", &self.bounds()).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
