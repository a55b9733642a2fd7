//! Messages that turn one snapshot into another: the changes between two, or whole chunks for a repair.

use std::sync::Arc;

use serde::Serialize;

use super::commands::StoredQueue;
use super::error::{invalid, require};
use super::exact::{Progress, checked_cells};
use super::file::Body;
use super::header::Header;
use super::planes::Planes;
use super::stamp::check_numbers;
use super::{LoadLimits, SaveError, Snapshot};
use crate::geometry::Size;
use crate::simulation::error::in_range;
use crate::{FileKind, SimulationError};

/// What follows the size and the header.
#[derive(Serialize)]
struct Delta {
    /// The hashes before and after, if the planes are XORed with those before. A repair has neither.
    hashes: Option<[u64; 2]>,
    progress: Progress,
    /// `None` keeps the receiver's.
    queue: Option<StoredQueue>,
    /// The number, timer and packed planes of each chunk, in order.
    chunks: Vec<(u32, u64, Vec<u8>)>,
}

impl Snapshot {
    /// The bytes with which [`Self::patched`] makes this snapshot from `base`, however many ticks apart they are.
    ///
    /// # Errors
    /// If `base` has another size or database fingerprint.
    pub fn delta_from(&self, base: &Self) -> Result<Vec<u8>, SimulationError> {
        base.check_fits(self.state.size, &self.database)?;
        let chunks = self.cells.unshared(&base.cells).filter_map(|chunk| {
            let [own, before] = [self, base].map(|snapshot| snapshot.cells.page(chunk));
            (own.hash() != before.hash())
                .then(|| (chunk as u32, own.timer, self.planes(chunk).xor(&base.planes(chunk)).pack()))
        });
        let queue = &self.state.queue;
        let queue =
            (base.state.queue.at(self.tick()).as_ref() != Some(queue)).then(|| StoredQueue::of(queue));
        Ok(self.seal(Some([base.hash(), self.hash()]), queue, chunks.collect()))
    }

    /// The bytes with which [`Self::patched`] puts these `chunks` into any snapshot of the same tick, along with
    /// the seed, settings, clocks and sources. Chunks are numbered as in [`Self::chunk_hashes`].
    ///
    /// # Errors
    /// If the world has no chunk of such a number.
    pub fn repair(&self, chunks: impl IntoIterator<Item = usize>) -> Result<Vec<u8>, SimulationError> {
        let last = self.state.size.chunks() - 1;
        let numbers: Result<std::collections::BTreeSet<usize>, _> =
            chunks.into_iter().map(|chunk| in_range("a chunk's number", chunk, 0..=last)).collect();
        let chunks = numbers?
            .into_iter()
            .map(|chunk| (chunk as u32, self.cells.page(chunk).timer, self.planes(chunk).pack()));
        Ok(self.seal(None, None, chunks.collect()))
    }

    /// This snapshot with a delta or a repair applied. The bytes need not be trusted.
    ///
    /// # Errors
    /// If they are damaged, schedule a stamp past `limits`, or were made for another snapshot, rules version or
    /// database fingerprint.
    pub fn patched(&self, bytes: &[u8], limits: LoadLimits) -> Result<Self, SaveError> {
        let mut body = Body::open(bytes, &[FileKind::Delta])?;
        let (size, header): (Size, Header) = body.take()?;
        header.terms.check(&self.database, body.kind)?;
        let (hashes, progress, has_queue): (_, _, bool) = body.take()?;
        let queue = has_queue.then(|| StoredQueue::read(&mut body, limits)).transpose()?;
        let delta = Delta { hashes, progress, queue, chunks: body.take()? };
        let describe = |Size([width, height]), tick: u64, hash: u64| match delta.hashes {
            Some(_) => format!("{width} x {height} cells with hash {hash:016x}"),
            None => format!("{width} x {height} cells at tick {tick}"),
        };
        let needed = describe(size, header.tick, delta.hashes.unwrap_or_default()[0]);
        let found = describe(self.state.size, self.tick(), self.hash());
        if needed != found {
            return Err(SaveError::OtherBase { needed, found });
        }
        self.apply(header, delta).map_err(invalid(body.kind))
    }

    fn apply(
        &self,
        header: Header,
        Delta { hashes, progress, queue, chunks }: Delta,
    ) -> Result<Self, String> {
        let (size, mut cells) = (self.state.size, self.cells.clone());
        check_numbers(chunks.iter().map(|chunk| chunk.0), size)?;
        let state = progress.state(size, header, &self.database, || match queue {
            Some(queue) => queue.queue(header.tick, &self.database),
            None => self.state.queue.at(header.tick).ok_or_else(|| "it lacks its scheduled commands".into()),
        })?;
        for (chunk, timer, packed) in chunks {
            let chunk = chunk as usize;
            let planes = Planes::unpack(&packed, size.chunk(chunk).area() as usize)?;
            let planes = if hashes.is_some() { planes.xor(&self.planes(chunk)) } else { planes };
            cells.set_chunk(chunk, &checked_cells(&planes, &self.database)?, timer);
        }
        let patched = Self {
            database: Arc::clone(&self.database),
            state,
            cells,
            events: Default::default(),
            mark: None,
        };
        require(
            hashes.is_none_or(|[_, after]| patched.hash() == after),
            "its contents do not give its hash",
        )?;
        Ok(patched)
    }

    fn planes(&self, chunk: usize) -> Planes {
        Planes::of(&self.cells.cells(chunk))
    }

    fn seal(
        &self,
        hashes: Option<[u64; 2]>,
        queue: Option<StoredQueue>,
        chunks: Vec<(u32, u64, Vec<u8>)>,
    ) -> Vec<u8> {
        let delta = Delta { hashes, progress: Progress::of(&self.state), queue, chunks };
        FileKind::Delta.seal(&(self.state.size, Header::of(&self.state, &self.database), delta))
    }
}
