//! What rollback costs in a large world of which little is awake.

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::{Duration, Instant};

use matter_core::{Paint, Rect, Simulation};
use matter_tests::BenchScene;

const SIDE: u32 = 2048;
/// How many ticks a rollback undoes.
pub const DEPTH: usize = 8;

/// What keeps about 5% of the chunks of the settled scene awake.
#[derive(Clone, Copy, Debug)]
pub enum Activity {
    /// Churn in a box of rock over the lake.
    Churn,
    /// Two thin streams. A tick has little to do in each chunk, yet changes all of its rows.
    Streams,
}

/// Mean times, and the mean share of chunks that were awake.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs {
    /// A tick, in a run that takes no snapshots.
    pub tick: Duration,
    /// A snapshot and a hash after every tick, with the dropping of the oldest.
    pub snapshot: Duration,
    /// A restore, then [`DEPTH`] ticks with their snapshots and hashes.
    pub rollback: Duration,
    /// From 0 to 1.
    pub awake: f64,
}

struct Run {
    world: Simulation,
    taps: Vec<Paint>,
}

impl Run {
    fn start(activity: Activity, threads: usize) -> Self {
        let mut world =
            BenchScene::Settled.start(SIDE, |builder| builder.threads(threads)).expect("it is valid").world;
        let [rock, sand, water] =
            ["rock", "sand", "water"].map(|name| world.database().id(name).expect("a starter name"));
        let (paints, taps, lead) = match activity {
            Activity::Churn => {
                let upper = Rect::new(512, 1600, 512, 384);
                let paints = vec![
                    Paint::new(rock, Rect::new(504, 1208, 528, 800)),
                    Paint::erase(Rect::new(512, 1216, 512, 792)),
                    Paint::new(water, upper).temperature(20).coverage(1.0 / 3.0),
                    Paint::new(sand, upper).temperature(60).coverage(0.25),
                ];
                (paints, Vec::new(), DEPTH)
            }
            Activity::Streams => {
                (Vec::new(), [600, 1500].map(|x| Paint::new(water, Rect::new(x, 2047, 3, 1))).into(), 160)
            }
        };
        paints.iter().for_each(|paint| world.paint(paint).expect("it is valid"));
        let mut run = Self { world, taps };
        (0..lead).for_each(|_| run.step());
        run
    }

    fn step(&mut self) {
        self.taps.iter().for_each(|tap| self.world.paint(tap).expect("it is valid"));
        self.world.step();
    }
}

/// Runs the same ticks three times: alone, with snapshots, and with a rollback after every tenth.
pub fn costs(activity: Activity, threads: usize) -> Costs {
    const ROLLBACKS: u32 = BenchScene::TICKS / 10;
    let (mut costs, mut run) = (Costs::default(), Run::start(activity, threads));
    let start = run.world.snapshot();
    for _ in 0..BenchScene::TICKS {
        costs.tick += timed(|| run.step()) / BenchScene::TICKS;
        costs.awake += run.world.awake_chunks() as f64 / f64::from((SIDE / 64).pow(2) * BenchScene::TICKS);
    }
    for rolls_back in [false, true] {
        run.world.restore(&start).expect("it is this world's");
        let mut history = VecDeque::from(vec![start.clone(); DEPTH + 1]);
        let keep = |world: &Simulation, history: &mut VecDeque<_>| {
            history.pop_front();
            history.push_back(world.snapshot());
            black_box(world.hash());
        };
        for tick in 1..=BenchScene::TICKS {
            run.step();
            let time = timed(|| keep(&run.world, &mut history));
            if !rolls_back {
                costs.snapshot += time / BenchScene::TICKS;
            } else if tick % 10 == 0 {
                costs.rollback += timed(|| {
                    run.world.restore(&history[0]).expect("it is this world's");
                    history.rotate_left(1);
                    for _ in 0..DEPTH {
                        run.step();
                        keep(&run.world, &mut history);
                    }
                }) / ROLLBACKS;
            }
        }
    }
    costs
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
