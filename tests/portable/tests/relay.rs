//! Every target reproduces the golden hashes, and carries on a snapshot that the one before it wrote.
//!
//! `MATTER_CROSS_RUST` names the `bin` folder of a toolchain that has the aarch64 and wasm32 targets, if the
//! default one lacks them. With `MATTER_NO_SKIPS` set, a missing tool is a failure.

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use matter_core::{Blast, Body, InstructionSet, LoadLimits, Pose, Simulation, Snapshot};
use matter_portable::{LEG, check_golden, database, world};

const NATIVE: &str = env!("CARGO_BIN_EXE_matter-portable");
const AARCH64: &str = "aarch64-unknown-linux-gnu";
const WASM: &str = "wasm32-unknown-unknown";

/// Hands standard input to the module that its argument names, and prints the answer.
const RUN_WASM: &str = "
    const fs = require('fs');
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[1])));
    fs.readFileSync(0).forEach((byte) => exports.matter_push(byte));
    process.exitCode = exports.matter_run();
    const bytes = [];
    for (let byte; (byte = exports.matter_pull()) >= 0; ) bytes.push(byte);
    (process.exitCode ? process.stderr : process.stdout).write(Buffer.from(bytes));
";

#[test]
fn every_stepper_here_reproduces_the_golden_hashes() {
    check_golden(|builder| builder.reference(true)).unwrap();
    for set in InstructionSet::available() {
        check_golden(|builder| builder.instruction_set(set).threads(2).always_threaded()).unwrap();
    }
}

#[test]
fn a_snapshot_is_carried_on_by_each_target_in_turn() {
    let (aarch64, wasm) = std::thread::scope(|scope| {
        let other = scope.spawn(aarch64);
        let wasm = wasm();
        (other.join().unwrap(), wasm)
    });
    let legs = [
        ("this processor", Ok(Command::new(NATIVE)), ""),
        ("x86-64 with SSE2", emulated_x86("qemu64"), "[Baseline]"),
        ("aarch64", aarch64, ""),
        ("wasm32", wasm, ""),
        ("x86-64 with AVX2", emulated_x86("Haswell"), "Avx2]"),
    ];
    let mut straight = world(|builder| builder).unwrap();
    schedule_a_game(&mut straight, legs.len() as u64 * LEG);
    let mut bytes = straight.snapshot().to_bytes();
    for (name, command, instruction_set) in legs {
        let mut command = match command {
            Ok(command) => command,
            Err(missing) => {
                matter_tests::skip(&format!("golden hashes on {name}"), &missing);
                continue;
            }
        };
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(&bytes).unwrap();
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && said.contains(instruction_set), "{name}: {said}");
        bytes = output.stdout;

        (0..LEG).for_each(|_| straight.step());
        let carried = Snapshot::from_bytes(&bytes, database().unwrap(), LoadLimits::default()).unwrap();
        assert_eq!(carried.diff(&straight.snapshot()), None, "{name}");
    }
}

/// Has a body turn and blasts throw particles in every leg.
fn schedule_a_game(world: &mut Simulation, ticks: u64) {
    let mut settings = world.settings();
    (settings.splashing, settings.open_edges.top) = (0.5, true);
    world.set_settings(&settings).unwrap();
    let id = world.add_body(&Body::rect([14.0, 5.0]), Pose::default()).unwrap();
    for tick in 0..ticks {
        let pose = Pose::new([60.0 + tick as f32 / 4.0, 25.0], tick as f32 / 20.0);
        world.schedule(tick, matter_core::Command::move_body(id, pose).unwrap()).unwrap();
        if tick % LEG == LEG - 10 {
            let blast = matter_core::Command::blast(&Blast::new([90, 30], 30, 120)).unwrap();
            world.schedule(tick, blast).unwrap();
        }
    }
}

fn tool(name: &str) -> Result<Command, String> {
    Command::new(name).arg("--version").output().map(|_| Command::new(name)).map_err(|_| name.into())
}

fn emulated_x86(processor: &str) -> Result<Command, String> {
    if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        return Err("an x86-64 Linux host".into());
    }
    let mut command = tool("qemu-x86_64")?;
    command.args(["-cpu", processor, NATIVE]);
    Ok(command)
}

fn aarch64() -> Result<Command, String> {
    let mut command = tool("qemu-aarch64")?;
    tool("aarch64-linux-gnu-gcc")?;
    let folder = build(AARCH64, &["build", "--bins"])?;
    command.args(["-L", "/usr/aarch64-linux-gnu"]).arg(folder.join("matter-portable"));
    Ok(command)
}

fn wasm() -> Result<Command, String> {
    let mut command = tool("node")?;
    let folder = build(WASM, &["rustc", "--lib", "--crate-type", "cdylib"])?;
    command.args(["-e", RUN_WASM]).arg(folder.join("matter_portable.wasm"));
    Ok(command)
}

/// Builds this crate for `target`, and gives the folder that the result is in.
fn build(target: &str, arguments: &[&str]) -> Result<PathBuf, String> {
    let toolchain = PathBuf::from(env::var_os("MATTER_CROSS_RUST").unwrap_or_default());
    let printed =
        Command::new(toolchain.join("rustc")).args(["--print", "target-libdir", "--target", target]).output();
    if !printed.is_ok_and(|printed| Path::new(String::from_utf8_lossy(&printed.stdout).trim()).is_dir()) {
        return Err(format!("the Rust target {target}"));
    }
    // Cargo locks a folder, and the targets are built at once.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(target);
    let output = Command::new(toolchain.join("cargo"))
        .args(arguments)
        .args(["--locked", "--package", "matter-portable", "--target", target, "--target-dir"])
        .arg(&folder)
        .env("RUSTC", toolchain.join("rustc"))
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-C target-feature=+simd128")
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(folder.join(target).join("debug"))
}
