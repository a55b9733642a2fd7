//! The fast stepper: vectors, threads and sleeping, with the cells of [`super::reference`].
//!
//! A tick makes two trips through the awake cells. [`rows`] takes them by bands of chunks and
//! [`columns`] by strips, so neither needs a lock. Control, Burn and React read the whole world and write
//! afterwards.

mod bits;
mod chemistry;
mod chunk;
mod columns;
mod conduct;
mod control;
mod direct;
mod engine;
mod hash;
mod lanes;
mod ledger;
mod masks;
mod palette;
mod pressure;
mod restore;
mod rows;
mod slot;
mod survey;
mod tables;
#[cfg(feature = "threads")]
mod workers;
mod world;

use std::sync::Arc;

pub(crate) use direct::Direct;
use engine::Engine;
use fearless_simd::Level;
pub use lanes::prefetch_bytes;

use crate::backend::reload::Reload;
use crate::backend::report::Report;
use crate::backend::setup::TunedOptions;
use crate::backend::stroke::Stroke;
use crate::backend::{Backend, PlacedCell};
use crate::baked::BakedDatabase;
use crate::base::error::SimulationError;
use crate::base::geometry::{Rect, SIDE, by_chunk};
use crate::cell::Cell;
use crate::cell::row::Chunk;
use crate::frozen::Frozen;
use crate::rules::heat::SourceRecord;
use crate::rules::tick::Tick;

pub(crate) struct Tuned {
    /// Absent only while the workers have it.
    engine: Option<Box<Engine>>,
    #[cfg(feature = "threads")]
    workers: Option<workers::Workers>,
}

const AT_HOME: &str = "the workers return the engine after each tick";

impl Tuned {
    pub fn new(
        database: Arc<BakedDatabase>,
        size: [usize; 2],
        revision: u64,
        options: TunedOptions,
    ) -> Result<Self, SimulationError> {
        let level = match options.instruction_set {
            Some(set) => set.level().ok_or(SimulationError::UnavailableInstructionSet(set))?,
            None => Level::new(),
        };
        let threads = options.threads.unwrap_or_else(|| {
            std::thread::available_parallelism().map_or(1, |cores| cores.get().min(super::MAX_THREADS))
        });
        Ok(Self {
            engine: Some(Box::new(Engine::new(database, size, revision, level, threads, options.sleeping))),
            #[cfg(feature = "threads")]
            workers: (threads > 1)
                .then(|| workers::Workers::new(threads, options.always_threaded))
                .transpose()?,
        })
    }

    pub fn single_threaded(
        database: Arc<BakedDatabase>,
        size: [usize; 2],
        revision: u64,
        sleeping: bool,
    ) -> Self {
        Self {
            engine: Some(Box::new(Engine::new(database, size, revision, Level::new(), 1, sleeping))),
            #[cfg(feature = "threads")]
            workers: None,
        }
    }

    fn engine(&self) -> &Engine {
        self.engine.as_deref().expect(AT_HOME)
    }

    fn engine_mut(&mut self) -> &mut Engine {
        self.engine.as_deref_mut().expect(AT_HOME)
    }
}

impl Backend for Tuned {
    fn paint(&mut self, stroke: &Stroke<'_>) {
        let world = &mut self.engine_mut().world;
        let mut bands = None;
        for (y, columns) in stroke.spans() {
            bands.get_or_insert(y / SIDE..0).end = y / SIDE + 1;
            for piece in by_chunk(columns) {
                if !stroke.erases() || world.bands[y / SIDE].slots[piece.start / SIDE].cells.is_some() {
                    world.write(y, piece, |x, old| Some(stroke.over(old, x, y)?.painted_over(old)));
                }
            }
        }
        world.commit(bands.unwrap_or_default());
    }

    fn write(&mut self, cells: &[PlacedCell]) {
        self.directly(|mut world| {
            cells.iter().for_each(|&PlacedCell { place: [x, y], cell }| world.set(x.into(), y.into(), cell))
        });
    }

    fn set_sources(&mut self, sources: &[SourceRecord]) {
        let Engine { control, world, .. } = self.engine_mut();
        control.set_sources(world, sources);
    }

    fn reload(&mut self, reload: &Reload<'_>) {
        self.engine_mut().reload(reload);
    }

    fn step(&mut self, tick: &Tick) {
        self.engine_mut().prepare(tick);
        #[cfg(feature = "threads")]
        if let Some(workers) = &mut self.workers
            && self.engine.as_ref().is_some_and(|engine| workers.should_run(engine))
        {
            return workers.step(&mut self.engine, tick);
        }
        self.engine_mut().step(tick, false);
    }

    fn report(&mut self, tick: &Tick, report: &mut Report) {
        self.engine_mut().report(tick, report);
    }

    fn read(&self, rect: Rect, cells: &mut [Cell]) {
        self.engine().world.read(rect, cells);
    }

    fn counts(&self) -> Vec<u64> {
        self.engine().world.counts.clone()
    }

    fn is_vacant(&self, rect: Rect) -> bool {
        self.engine().world.is_vacant(rect)
    }

    fn hash(&self) -> u64 {
        let Engine { world, level, .. } = self.engine();
        world.ledger().hash(&world.bands, *level)
    }

    fn chunk_hashes(&self) -> Vec<u64> {
        let Engine { world, level, .. } = self.engine();
        world.ledger().chunk_hashes(&world.bands, *level)
    }

    fn freeze(&self) -> Frozen {
        let Engine { world, level, .. } = self.engine();
        world.ledger().freeze(&world.bands, *level)
    }

    fn restore(&mut self, frozen: &Frozen, from: u64, to: u64) {
        let Engine { world, tables, level, .. } = self.engine_mut();
        world.restore(frozen, [from, to], tables, *level);
    }

    fn awake_chunks(&self) -> usize {
        self.engine().awake_chunks()
    }

    fn awake_flags(&self) -> Vec<bool> {
        self.engine().awake_flags()
    }

    fn lend(&self, chunk: usize) -> Option<&Chunk> {
        let world = &self.engine().world;
        Some(world.slot(chunk % world.columns(), chunk / world.columns())?.chunk())
    }

    fn revision(&self) -> u64 {
        self.engine().world.revision
    }

    fn dirty_rects(&self, revision: u64) -> Vec<Rect> {
        self.engine().world.dirty_rects(revision)
    }
}
