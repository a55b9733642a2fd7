//! The speed targets, as ratios of times that were taken in turn. Exits 1 if one is missed.

use std::process::ExitCode;

use matter_benches::Subject::{self, ChurnInLargeDatabase, Matter, Yardstick};
use matter_benches::median;
use matter_core::InstructionSet;
use matter_tests::BenchScene::{Churn, Drip, Settled, Storm};

const ROUNDS: usize = 5;
const LARGE_CHURN: Subject = Matter(Churn, 4096, 2, None);

/// What is timed, what it is held against, and how many times faster it must be.
const TARGETS: [(Subject, Subject, f64); 8] = [
    (Matter(Churn, 1024, 1, None), Yardstick(1024), 2.0),
    (Matter(Churn, 1024, 2, None), Yardstick(1024), 3.2),
    (Matter(Storm, 1024, 1, None), Matter(Churn, 1024, 1, None), 1.0 / 5.0),
    (Matter(Storm, 1024, 2, None), Matter(Churn, 1024, 2, None), 1.0 / 5.0),
    (ChurnInLargeDatabase(1024), Matter(Churn, 1024, 1, None), 1.0 / 1.15),
    (LARGE_CHURN, Yardstick(4096), 2.5),
    (Matter(Settled, 4096, 2, None), LARGE_CHURN, 1000.0),
    (Matter(Drip, 4096, 2, None), LARGE_CHURN, 20.0),
];

/// Substances, rules, and the seconds in which they must parse and bake.
const BAKES: [(usize, usize, f64); 2] = [(500, 3000, 0.2), (5000, 30_000, 3.0)];

fn main() -> ExitCode {
    // `cargo test --benches` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let mut subjects: Vec<Subject> = Vec::new();
    for subject in TARGETS.iter().flat_map(|&(subject, rival, _)| [rival, subject]) {
        if !subjects.contains(&subject) {
            subjects.push(subject);
        }
    }
    let rounds: [Vec<f64>; ROUNDS] = std::array::from_fn(|round| {
        eprintln!("round {} of {ROUNDS}", round + 1);
        subjects.iter().map(|subject| subject.mean_tick().as_secs_f64() * 1e3).collect()
    });
    let times = |subject: Subject| {
        let index = subjects.iter().position(|&other| other == subject).expect("every subject was timed");
        rounds.each_ref().map(|round| round[index])
    };

    println!("instruction sets: {:?}", InstructionSet::available());
    let mut status = ExitCode::SUCCESS;
    for (subject, rival, target) in TARGETS {
        let (own, other) = (times(subject), times(rival));
        let ratio = median::<ROUNDS>(std::array::from_fn(|round| other[round] / own[round]));
        let verdict = if ratio >= target { "met" } else { "MISSED" };
        let (own, other) = (median(own), median(other));
        println!(
            "{subject:<26} {own:>8.4} ms, {ratio:>9.3} x {rival} ({other:.2} ms); target {target:.3}: {verdict}"
        );
        if ratio < target {
            status = ExitCode::FAILURE;
        }
    }
    for (substances, rules, target) in BAKES {
        let seconds = median::<ROUNDS>(std::array::from_fn(|_| {
            matter_benches::bake(substances, rules).1.as_secs_f64()
        }));
        let verdict = if seconds < target { "met" } else { "MISSED" };
        println!(
            "bake of {substances} substances and {rules} rules: {seconds:.3} s; target {target} s: {verdict}"
        );
        if seconds >= target {
            status = ExitCode::FAILURE;
        }
    }
    status
}
