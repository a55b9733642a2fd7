//! Criterion benches of each scene. An iteration runs 200 ticks of a fresh world, and reports the mean tick.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use matter_benches::Subject::{Matter, Yardstick};
use matter_core::InstructionSet;
use matter_tests::BenchScene::{Churn, Drip, Settled, Storm};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("tick");
    // Criterion sizes its runs by wall time, of which building the world is a part.
    group.sampling_mode(SamplingMode::Flat).sample_size(10).warm_up_time(Duration::from_millis(1));
    let mut subjects = vec![
        Yardstick(1024),
        Matter(Churn, 1024, 2, None),
        Matter(Storm, 1024, 2, None),
        Matter(Churn, 4096, 2, None),
        Matter(Settled, 4096, 2, None),
        Matter(Drip, 4096, 2, None),
    ];
    for set in InstructionSet::available() {
        subjects.extend([Churn, Storm].map(|scene| Matter(scene, 1024, 1, Some(set))));
    }
    for subject in subjects {
        group.bench_function(subject.to_string(), |bencher| {
            bencher.iter_custom(|iterations| (0..iterations).map(|_| subject.mean_tick()).sum());
        });
    }
    group.finish();
    criterion.final_summary();
}
