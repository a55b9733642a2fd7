//! The targets of snapshots and rollback, in ticks of the same world. Exits 1 if one is missed.

use std::process::ExitCode;

use matter_benches::median;
use matter_benches::rollback::{Activity, Costs, DEPTH, costs};

fn main() -> ExitCode {
    // `cargo test --benches` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let mut status = ExitCode::SUCCESS;
    for (activity, threads) in
        [Activity::Churn, Activity::Streams].into_iter().flat_map(|activity| [(activity, 1), (activity, 2)])
    {
        let rounds: [Costs; 7] = std::array::from_fn(|_| costs(activity, threads));
        let tick = median(rounds.map(|costs| costs.tick.as_secs_f64() * 1e3));
        println!(
            "{activity:?}, threads={threads}: {:.1}% awake, {tick:.3} ms a tick",
            rounds[0].awake * 100.0
        );
        for (name, times, target) in [
            ("a snapshot and a hash".to_owned(), rounds.map(|costs| costs.snapshot), 0.5),
            (format!("{DEPTH} ticks rolled back and rerun"), rounds.map(|costs| costs.rollback), 16.0),
        ] {
            let ticks =
                median::<7>(std::array::from_fn(|round| times[round].div_duration_f64(rounds[round].tick)));
            println!(
                "  {name}: {ticks:.2} ticks; target {target}: {}",
                if ticks < target { "met" } else { "MISSED" }
            );
            if ticks >= target {
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
