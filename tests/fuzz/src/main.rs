//! The one libFuzzer binary. `MATTER_FUZZ_TARGET` chooses its target, and `MATTER_FUZZ_CORPUS` gets the seeds.

#![no_main]

use std::sync::LazyLock;
use std::{env, fs};

use matter_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("MATTER_FUZZ_TARGET").expect("MATTER_FUZZ_TARGET names a target");
    TARGETS.iter().find(|target| target.name == name).expect("there is such a target")
});

fn write_seeds() {
    let corpus = env::var("MATTER_FUZZ_CORPUS").expect("MATTER_FUZZ_CORPUS names a folder");
    for (index, seed) in (TARGET.seeds)().into_iter().enumerate() {
        fs::write(format!("{corpus}/seed-{index}"), seed).expect("the corpus can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |bytes: &[u8]| {
    let _refusal = (TARGET.run)(bytes);
});
