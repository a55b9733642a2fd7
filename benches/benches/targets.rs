//! The speed targets, as ratios of times that were taken in turn. Exits 1 if one is missed.
//!
//! `-- --avx2` holds the stepper to AVX2.

use std::process::ExitCode;

use matter_benches::Subject::{self, ChurnInLargeDatabase, Matter, Yardstick};
use matter_benches::{Ticks, median};
use matter_core::InstructionSet;
use matter_tests::BenchScene::{Churn, Drip, Settled, Storm};

const ROUNDS: usize = 5;

/// What is timed, what it is held against, and how many times faster it must be.
fn targets(set: Option<InstructionSet>) -> [(Subject, Subject, f64); 8] {
    let matter = |scene, side, threads| Matter(scene, side, threads, set);
    [
        (matter(Churn, 1024, 1), Yardstick(1024), 4.0),
        // Timed straight after its rival, since the margin is less than a shared machine drifts in a second.
        (ChurnInLargeDatabase(1024, set), matter(Churn, 1024, 1), 1.0 / 1.15),
        (matter(Churn, 1024, 2), Yardstick(1024), 7.0),
        (matter(Storm, 1024, 1), matter(Churn, 1024, 1), 1.0 / 3.0),
        (matter(Storm, 1024, 2), matter(Churn, 1024, 2), 1.0 / 3.0),
        (matter(Churn, 4096, 2), Yardstick(4096), 6.0),
        (matter(Settled, 4096, 2), matter(Churn, 4096, 2), 1000.0),
        (matter(Drip, 4096, 2), matter(Churn, 4096, 2), 100.0),
    ]
}

/// Substances, rules, and the seconds in which they must parse and bake.
const BAKES: [(usize, usize, f64); 2] = [(500, 3000, 0.2), (5000, 30_000, 3.0)];

fn main() -> ExitCode {
    // `cargo test --benches` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let targets =
        targets(std::env::args().any(|argument| argument == "--avx2").then_some(InstructionSet::Avx2));
    let mut subjects: Vec<Subject> = Vec::new();
    for subject in targets.iter().flat_map(|&(subject, rival, _)| [rival, subject]) {
        if !subjects.contains(&subject) {
            subjects.push(subject);
        }
    }
    let rounds: [Vec<Ticks>; ROUNDS] = std::array::from_fn(|round| {
        eprintln!("round {} of {ROUNDS}", round + 1);
        subjects.iter().map(|subject| subject.time()).collect()
    });
    let times = |subject: Subject| {
        let index = subjects.iter().position(|&other| other == subject).expect("every subject was timed");
        rounds.each_ref().map(|round| round[index])
    };

    println!("instruction sets: {:?}", InstructionSet::available());
    let mut status = ExitCode::SUCCESS;
    for (subject, rival, target) in targets {
        let worst = median(times(subject).map(|ticks| ticks.worst.as_secs_f64() * 1e3));
        let [own, other] = [subject, rival].map(|one| times(one).map(|ticks| ticks.mean.as_secs_f64() * 1e3));
        let ratio = median::<ROUNDS>(std::array::from_fn(|round| other[round] / own[round]));
        let verdict = if ratio >= target { "met" } else { "MISSED" };
        let (own, other) = (median(own), median(other));
        println!(
            "{subject:<30} {own:>8.4} ms (worst {worst:.3}), {ratio:>9.3} x {rival} ({other:.2} ms); \
             target {target:.3}: {verdict}"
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
