//! The threads of one simulation.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::engine::Engine;
use crate::base::error::SimulationError;
use crate::rules::tick::Tick;

type Finished = (Box<Engine>, thread::Result<()>);

/// A private rayon pool, joined on drop so that a host can unload the library afterwards.
///
/// One long task in the pool receives the engine for each tick and sends it back. Handing rayon a
/// new task for each tick instead would allocate now and then.
pub(super) struct Workers {
    always: bool,
    // Fields drop in order: closing the channel ends the task, so that the pool can stop.
    start: SyncSender<(Box<Engine>, Tick)>,
    finished: Mutex<Receiver<Finished>>,
    _pool: rayon::ThreadPool,
    _threads: JoinOnDrop,
}

struct JoinOnDrop(Vec<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            // A worker's panic has already reached the caller of the tick.
            thread.join().ok();
        }
    }
}

impl Workers {
    pub fn new(count: usize, always: bool) -> Result<Self, SimulationError> {
        let mut threads = JoinOnDrop(Vec::new());
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .spawn_handler(|worker| {
                let name = format!("matter-{}", worker.index());
                threads.0.push(thread::Builder::new().name(name).spawn(|| worker.run())?);
                Ok(())
            })
            .build()
            .map_err(|error| SimulationError::Threads { threads: count, reason: error.to_string() })?;
        let (start, ticks) = sync_channel::<(Box<Engine>, Tick)>(1);
        let (finish, finished) = sync_channel(1);
        pool.spawn(move || {
            for (mut engine, tick) in ticks {
                let outcome = catch_unwind(AssertUnwindSafe(|| engine.step(&tick, true)));
                finish.send((engine, outcome)).ok();
            }
        });
        Ok(Self { always, start, finished: Mutex::new(finished), _pool: pool, _threads: threads })
    }

    /// Whether the work that threads could share in the next tick outlasts their waking.
    ///
    /// A band's busiest chunk does not count, since one stream down one strip is work for one thread.
    pub fn should_run(&self, engine: &Engine) -> bool {
        const ENOUGH_ROWS: u32 = 512;
        let mut shared = 0;
        self.always
            || engine.world.bands.iter().any(|band| {
                let rows = band.live_slots().map(|(_, slot)| slot.awake_rows().count_ones());
                let (all, most) = rows.fold((0, 0), |(all, most), rows| (all + rows, rows.max(most)));
                shared += all - most;
                shared >= ENOUGH_ROWS
            })
    }

    /// Runs a tick on the pool, and waits for it.
    pub fn step(&mut self, home: &mut Option<Box<Engine>>, tick: &Tick) {
        const ALIVE: &str = "the pool's task runs until its channel closes";
        let Some(engine) = home.take() else { return };
        self.start.send((engine, *tick)).map_err(drop).expect(ALIVE);
        let (engine, outcome) =
            self.finished.get_mut().unwrap_or_else(PoisonError::into_inner).recv().expect(ALIVE);
        *home = Some(engine);
        outcome.unwrap_or_else(|panic| resume_unwind(panic));
    }
}
