//! `matter run`.

mod animation;
mod frame;
mod palette;
mod progress;
mod recorder;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use matter_core::{Scene, Simulation};
use serde_json::{Map, Value, json};

use crate::args::{Backend, RunArgs, built_in_scenes};
use crate::report::{Report, counted, print_warnings};
use progress::Progress;
use recorder::Recorder;

pub fn run(args: &RunArgs) -> Result<Report> {
    ensure!(args.backend != Backend::Gpu, "this build has no GPU backend; use --backend cpu");
    let scene = open_scene(&args.scene)?;
    let warnings = print_warnings(scene.warnings());
    let mut builder = scene.builder().reference(args.backend == Backend::Reference);
    if let Some(threads) = args.threads {
        builder = builder.threads(threads);
    }
    let mut simulation = scene.start(builder)?;

    let mut recorder = Recorder::open(args, &scene, &simulation)?;
    recorder.record(&simulation)?;
    let progress = Progress::new(args.ticks);
    let mut stepping = Duration::ZERO;
    while simulation.tick() < args.ticks {
        let start = Instant::now();
        simulation.step();
        stepping += start.elapsed();
        recorder.record(&simulation)?;
        progress.show(simulation.tick());
    }
    recorder.commit()?;

    let mut report = summary(&simulation, stepping);
    report.json["warnings"] = warnings;
    for path in args.out.iter().map(|picture| picture.path()).chain(args.cells.as_deref()) {
        report.text += &format!("\nwrote {}", path.display());
    }
    Ok(report)
}

fn open_scene(path: &Path) -> Result<Scene> {
    match path.to_str().filter(|_| !path.is_file()).and_then(Scene::built_in) {
        Some(scene) => Ok(scene),
        None if path.exists() => Ok(Scene::load(path)?),
        None => bail!(
            "there is no scene file {}; name one, or a built-in scene: {}",
            path.display(),
            built_in_scenes()
        ),
    }
}

fn summary(simulation: &Simulation, stepping: Duration) -> Report {
    let (tick, bounds, awake_chunks) = (simulation.tick(), simulation.bounds(), simulation.awake_chunks());
    let step_ms = stepping.as_secs_f64() * 1000.0 / tick.max(1) as f64;
    // Text, because JSON readers round integers of 64 bits.
    let hash = format!("{:016x}", simulation.hash());
    let counts: Vec<_> =
        simulation.database().names().map(|(_, name)| name).zip(simulation.counts()).collect();

    let mut text =
        format!("tick {tick}, hash {hash}, {} awake, {step_ms:.3} ms a tick", counted(awake_chunks, "chunk"));
    for (name, count) in counts.iter().skip(1).filter(|(_, count)| *count > 0) {
        text += &format!("\n{count:>10} {name}");
    }
    let counts: Map<_, _> =
        counts.into_iter().map(|(name, count)| (name.to_owned(), Value::from(count))).collect();
    let json = json!({
        "tick": tick,
        "width": bounds.width,
        "height": bounds.height,
        "hash": hash,
        "awake_chunks": awake_chunks,
        "counts": counts,
        "step_ms": step_ms,
    });
    Report { text, json }
}
