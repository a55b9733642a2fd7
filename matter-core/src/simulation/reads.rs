//! What a host can ask of a world. None of it changes the outcome.

use super::Simulation;
use crate::backend::reads::{Patch, Wanted};
use crate::backend::requests::{CellRequest, ChangesRequest};
use crate::base::error::{SimulationError, in_range};
use crate::base::geometry::{Rect, Size};
use crate::cell::chunk::Chunk;
use crate::cell::readout::{CellPlane, Rows};
use crate::cell::{Cell, empty_cells};
use crate::frozen::stamp::{Gatherer, Stamp};
use crate::query::filter::Filter;
use crate::query::velocity::MeanVelocity;
use crate::query::{Query, ReadOnlyWorld};
use crate::state::State;

impl Simulation {
    /// The cell at (`x`, `y`), or `None` outside the world.
    pub fn cell(&self, x: i32, y: i32) -> Option<Cell> {
        let mut cell = [Cell::EMPTY];
        self.read_cells(Rect::new(x, y, 1, 1), &mut cell).ok().map(|()| cell[0])
    }

    /// The velocity of the powder or liquid at (`x`, `y`) in cells a tick, or `None` outside the world.
    ///
    /// It is zero for a cell that is still, empty, solid or gas. Liquid that flows has one velocity for each block of
    /// 2 x 2 cells. On a GPU the call waits.
    pub fn velocity(&self, x: i32, y: i32) -> Option<[f32; 2]> {
        let mut velocity = MeanVelocity::default();
        velocity.add([x, y], self.cell(x, y)?);
        Some(velocity.finish(&*self.backend, self.state.size))
    }

    /// Copies the cells of `rect` to `cells`, lowest row first.
    ///
    /// # Errors
    /// If `rect` is not inside the world, or `cells` is not as long as its area.
    pub fn read_cells(&self, rect: Rect, cells: &mut [Cell]) -> Result<(), SimulationError> {
        self.check_region(rect)?;
        if cells.len() as u64 != rect.area() {
            return Err(SimulationError::WrongLength {
                name: "the cell buffer",
                given: cells.len(),
                needed: rect.area(),
            });
        }
        let has_shells = self.scratch.has_shells();
        if let Some(arena) = self.backend.arena() {
            arena.read(rect, has_shells, cells);
        } else if !cells.is_empty() {
            self.backend.read(&[rect], cells);
            if has_shells {
                cells.iter_mut().for_each(|cell| *cell = cell.seen());
            }
        }
        Ok(())
    }

    /// Copies one value of each cell of `rect` to `bytes`, lowest row first, ready for a texture. `stride` is the
    /// distance from one row to the next in bytes, or 0 for no gap. The bytes between and after the rows stay as they are.
    ///
    /// # Errors
    /// If `rect` is not inside the world, `stride` is shorter than a row, or `bytes` is too short.
    pub fn read_plane(
        &self,
        rect: Rect,
        plane: CellPlane,
        bytes: &mut [u8],
        stride: usize,
    ) -> Result<(), SimulationError> {
        /// How many cells come from a GPU at once, so that the copy between takes little memory.
        const BAND_CELLS: u32 = 1 << 20;
        self.check_region(rect)?;
        let row = rect.width as usize * plane.bytes();
        let stride = if stride == 0 { row } else { in_range("the stride", stride, row..=usize::MAX)? };
        if rect.area() == 0 {
            return Ok(());
        }
        let needed = u64::from(rect.height - 1).saturating_mul(stride as u64).saturating_add(row as u64);
        if (bytes.len() as u64) < needed {
            return Err(SimulationError::WrongLength { name: "the buffer", given: bytes.len(), needed });
        }
        if let Some(arena) = self.backend.arena() {
            plane.read(Rows::Arena(arena), rect, &self.database, bytes, stride);
            return Ok(());
        }
        let height = (BAND_CELLS / rect.width).min(rect.height);
        let mut cells = empty_cells(u64::from(rect.width * height))?;
        for first in (0..rect.height).step_by(height as usize) {
            let band = Rect { y: rect.y + first as i32, height: height.min(rect.height - first), ..rect };
            let cells = &mut cells[..band.area() as usize];
            self.backend.read(&[band], cells);
            plane.read(
                Rows::Copied(cells),
                band,
                &self.database,
                &mut bytes[first as usize * stride..],
                stride,
            );
        }
        Ok(())
    }

    /// The cells of `rect`, lowest row first.
    ///
    /// # Errors
    /// If `rect` is not inside the world, or there is no memory for it.
    pub fn cells(&self, rect: Rect) -> Result<Vec<Cell>, SimulationError> {
        self.check_region(rect)?;
        let mut cells = empty_cells(rect.area())?;
        self.read_cells(rect, &mut cells)?;
        Ok(cells)
    }

    /// Copies the cells of `rect`, to save them or to paint them elsewhere with [`Paint::stamp`](crate::Paint::stamp).
    ///
    /// # Errors
    /// If `rect` is not inside the world, or the system has too little memory.
    pub fn copy(&self, rect: Rect) -> Result<Stamp, SimulationError> {
        self.check_region(rect)?;
        let (size, mut gatherer) = (Size([rect.width, rect.height]), Gatherer::new(&self.database));
        let (part_of, mut spare) =
            (|chunk: usize| size.chunk(chunk).moved([rect.x, rect.y]), bytemuck::zeroed_box::<Chunk>());
        if let Some(arena) = self.backend.arena() {
            for chunk in (0..size.chunks()).filter(|&chunk| !arena.is_vacant(part_of(chunk))) {
                gatherer.add(chunk, arena.part(part_of(chunk), &mut spare))?;
            }
            return Ok(gatherer.finish(size, &self.database));
        }
        // A whole band is read at once, since each read may wait for a GPU.
        let mut band = Vec::new();
        for (chunk, part) in (0..size.chunks()).map(|chunk| (chunk, part_of(chunk))) {
            if part.x == rect.x {
                band = self.cells(Rect { width: rect.width, ..part })?;
            }
            spare.clear();
            for (y, line) in band.chunks(rect.width as usize).enumerate() {
                let cells = &line[(part.x - rect.x) as usize..][..part.width as usize];
                cells.iter().enumerate().for_each(|(lane, &cell)| spare.set_cell(y, lane, cell));
            }
            gatherer.add(chunk, &spare)?;
        }
        Ok(gatherer.finish(size, &self.database))
    }

    pub(crate) fn check_region(&self, rect: Rect) -> Result<(), SimulationError> {
        let [width, height] = self.state.size.0;
        if rect.x < 0 || rect.y < 0 || rect.columns().end > width.into() || rect.rows().end > height.into() {
            return Err(SimulationError::OutsideWorld { rect, width, height });
        }
        Ok(())
    }

    /// How many cells hold each substance, by ID, `empty` first. Particles and the cells of lifted bodies count too.
    pub fn counts(&self) -> Vec<u64> {
        let mut counts = self.backend.counts();
        let flying = self.state.particles.iter().map(|particle| (Cell::from_state(particle.cell).id, 1));
        let lifted = self.state.bodies.values().filter_map(|body| body.form.lifted());
        for (id, count) in flying.chain(lifted.flat_map(|lifted| &lifted.counts).copied()) {
            counts[usize::from(id)] += count;
        }
        counts
    }

    /// A hash of all that decides the next tick: equal worlds have equal hashes on every backend.
    ///
    /// A scheduled command enters it when it is applied, so peers may hear of one at different times. The tuned
    /// stepper reads only what has changed since the last call.
    pub fn hash(&self) -> u64 {
        self.state.hash(self.backend.hash(), self.database.fingerprint())
    }

    /// A hash of each chunk of 64 x 64 cells, row by row from the bottom-left, to find where two worlds differ.
    pub fn chunk_hashes(&self) -> Vec<u64> {
        self.backend.chunk_hashes()
    }

    /// How many chunks of 64 x 64 cells are awake or have a particle in flight; 0 when the world is at rest.
    ///
    /// The reference stepper, and the tuned one with sleeping off, keep every chunk awake.
    pub fn awake_chunks(&self) -> usize {
        let State { size, particles, settings, .. } = &self.state;
        let mut flying =
            particles.iter().filter(|particle| settings.gravity > 0 && !particle.is_waiting()).peekable();
        if flying.peek().is_none() {
            return self.backend.awake_chunks();
        }
        let mut awake = self.backend.awake_flags();
        for particle in flying {
            size.chunks_in(Rect::around([size.nearest(particle.place())]))
                .for_each(|chunk| awake[chunk] = true);
        }
        awake.into_iter().filter(|&is_awake| is_awake).count()
    }

    /// Marks the present for a later call of [`Self::dirty_rects`]. A new world is at revision 0.
    pub fn revision(&self) -> u64 {
        self.backend.revision()
    }

    /// Rectangles that do not overlap and cover every cell that has changed since `revision`.
    pub fn dirty_rects(&self, revision: u64) -> Vec<Rect> {
        self.backend.dirty_rects(revision)
    }

    /// Asks for the cells of `rect` as they are now, without waiting for the backend.
    ///
    /// # Errors
    /// As [`Self::cells`].
    pub fn request_cells(&self, rect: Rect) -> Result<CellRequest, SimulationError> {
        self.check_region(rect)?;
        let deferred = (rect.area() > 0).then(|| self.backend.defer(Wanted::Region(rect))).flatten();
        let read = match deferred {
            Some(read) => read,
            None => Box::new(vec![Patch { rect, cells: self.cells(rect)? }]),
        };
        Ok(CellRequest { tick: self.tick(), read })
    }

    /// Asks for the cells that have changed since `revision`, as they are now, without waiting for the backend.
    ///
    /// To keep a copy of the world, start from revision 0 and pass each request's revision to the next.
    pub fn request_changes(&self, revision: u64) -> ChangesRequest {
        ChangesRequest::new(&*self.backend, self.tick(), revision)
    }

    /// The cells that `filter` chooses now. On a GPU it waits for the chunks that have changed since the last query.
    ///
    /// # Errors
    /// If the filter names a substance or a tag that the database lacks.
    pub fn query(&self, filter: &Filter) -> Result<Query<'_>, SimulationError> {
        Ok(Query::new(self.read_only(), filter.select(self.database())?, false))
    }

    /// Queries like [`Self::query`], without waiting for a GPU. It reads the newest cells that have arrived, of the
    /// tick that [`Query::tick`] names.
    ///
    /// Each call asks for newer ones, so call it in every frame. The first, and the first after a restore or a
    /// reload, does wait.
    ///
    /// # Errors
    /// As [`Self::query`].
    pub fn recent_query(&self, filter: &Filter) -> Result<Query<'_>, SimulationError> {
        Ok(Query::new(self.read_only(), filter.select(self.database())?, true))
    }

    fn read_only(&self) -> ReadOnlyWorld<'_> {
        let (backend, database, State { size, tick, particles, .. }) =
            (&*self.backend, &*self.database, &self.state);
        let (follower, serial) = (&self.scratch.follower, self.scratch.serial);
        ReadOnlyWorld {
            backend,
            follower,
            serial,
            jumps: self.scratch.jumps,
            database,
            size: *size,
            tick: *tick,
            gravity: self.settings().gravity,
            particles,
            particle_tiles: &self.scratch.particle_tiles,
            bodies: self,
        }
    }
}
