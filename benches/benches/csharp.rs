//! A tick through C# against the same tick in Rust. Exits 1 if it takes over 3% longer.
//!
//! It needs `dotnet`, and the libmatter that CMake builds in `target/release`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use matter_benches::median;
use matter_core::{BakedDatabase, LoadLimits, Snapshot};
use matter_tests::BenchScene;

const TARGET: f64 = 1.03;

fn main() -> ExitCode {
    // `cargo test --benches` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let mut publish = Command::new("dotnet");
    publish.args([
        "publish",
        "--disable-build-servers",
        "--configfile",
        "../bindings/nuget.config",
        "csharp",
    ]);
    assert!(
        publish
            .arg("--output")
            .arg(scratch)
            .current_dir(root)
            .status()
            .expect("dotnet is installed")
            .success()
    );
    let mut host = Command::new("dotnet");
    let mut host =
        host.arg(scratch.join("Ticks.dll")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(host.stdout.take().unwrap()).lines();

    let (mut status, file) = (ExitCode::SUCCESS, scratch.join("start.mattersnap"));
    for (scene, side, threads, ticks) in [
        (BenchScene::Churn, 1024, 1, BenchScene::TICKS),
        (BenchScene::Churn, 1024, 2, BenchScene::TICKS),
        // Its ticks do nothing, so this shows the cost of the call.
        (BenchScene::Settled, 256, 1, 1_000_000),
    ] {
        let start = scene.start(side, |builder| builder).unwrap().world.snapshot().to_bytes();
        fs::write(&file, &start).unwrap();
        let rounds: [[f64; 2]; 41] = std::array::from_fn(|_| {
            let (own, hash) = in_rust(&start, threads, ticks);
            writeln!(host.stdin.as_mut().unwrap(), "{threads} {ticks} {}", file.display()).unwrap();
            let answer = answers.next().expect("the C# program answers").unwrap();
            let hosted = answer.strip_suffix(&format!(" {hash}")).expect("both reach one hash");
            [own, hosted.parse().unwrap()].map(|seconds| seconds * 1e6 / f64::from(ticks))
        });
        let [own, hosted] = [0, 1].map(|side| median(rounds.map(|round| round[side])));
        print!("{scene:?} {side}, threads={threads}: {own:.3} µs a tick in Rust, {hosted:.3} through C#");
        if scene == BenchScene::Churn {
            let ratio = median(rounds.map(|[own, hosted]| hosted / own));
            print!("; {ratio:.3} times, target {TARGET}: {}", if ratio <= TARGET { "met" } else { "MISSED" });
            status = if ratio <= TARGET { status } else { ExitCode::FAILURE };
        }
        println!();
    }
    host.wait().unwrap();
    status
}

/// The seconds that the ticks take, and the hash after them.
fn in_rust(start: &[u8], threads: usize, ticks: u32) -> (f64, u64) {
    let snapshot = Snapshot::from_bytes(start, BakedDatabase::starter(), LoadLimits::default()).unwrap();
    let mut world = snapshot.builder().threads(threads).build().unwrap();
    let began = Instant::now();
    (0..ticks).for_each(|_| world.step());
    (began.elapsed().as_secs_f64(), world.hash())
}
