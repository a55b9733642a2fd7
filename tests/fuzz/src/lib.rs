//! What `tests/fuzz/run` feeds. A target uses its input as a game would; a refusal is fine, and a panic is a fault.

mod calls;
mod materials;
mod saves;
mod texts;

use matter_core::Simulation;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// One kind of input.
pub struct Target {
    /// What the script calls it.
    pub name: &'static str,
    /// Fails if the input is refused.
    pub run: fn(&[u8]) -> Outcome,
    /// Good inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// All of them.
pub const TARGETS: [Target; 9] = [
    Target { name: "database", run: texts::database, seeds: texts::databases },
    Target { name: "scene", run: texts::scene, seeds: texts::scenes },
    Target { name: "bakes", run: saves::load, seeds: || saves::files(&["database", "pair", "handshake"]) },
    Target { name: "world", run: saves::load, seeds: || saves::files(&["world", "stamp"]) },
    Target { name: "snapshot", run: saves::load, seeds: || saves::files(&["snapshot"]) },
    Target { name: "delta", run: saves::load, seeds: || saves::files(&["delta", "repair", "command"]) },
    Target { name: "replay", run: saves::load, seeds: || saves::files(&["replay"]) },
    Target { name: "material", run: materials::document, seeds: materials::documents },
    Target { name: "calls", run: calls::run, seeds: calls::sequences },
];

/// Whatever was let in must run as the reference runs it, and survive a snapshot.
fn check_sound(mut world: Simulation, ticks: u32) {
    let bytes = world.snapshot().to_bytes();
    let copy = matter_core::Snapshot::from_bytes(&bytes, world.database().clone(), Default::default());
    let copy = copy.expect("a world's own snapshot loads");
    let mut reference = copy.builder().reference(true).build().expect("the reference holds it");
    for _ in 0..ticks {
        world.step();
        reference.step();
    }
    assert_eq!((world.hash(), world.counts()), (reference.hash(), reference.counts()));
}

#[test]
fn every_seed_is_accepted() {
    for target in &TARGETS {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty(), "{}", target.name);
        for (index, seed) in seeds.iter().enumerate() {
            (target.run)(seed).unwrap_or_else(|error| panic!("seed {index} of {}: {error}", target.name));
        }
    }
}
