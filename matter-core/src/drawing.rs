//! What `matter-render` and the tools read. This module changes with each version, and only they may use it.

use std::borrow::Cow;

use crate::authoring::Diagnostics;
pub use crate::authoring::surface::{Surface, SurfaceKeys, TextureKeys, surfaces};
use crate::baked::{BakedDatabase, SubstanceId};
pub use crate::base::envelope::{Fault, digest};
pub use crate::base::executor::{Executor, Team};
pub use crate::base::geometry::SIDE;
use crate::base::ids::BodyId;
use crate::base::instruction_set::InstructionSet;
pub use crate::base::sections::{Payload, Tag, Writer, decode};
pub use crate::base::wire::{Wire, wire_type};
use crate::cell::Cell;
pub use crate::cell::chunk::{Chunk, EMPTY_CHUNK, Row};
pub use crate::cell::planes::plane;
pub use crate::cell::wgsl::readers as cell_wgsl;
pub use crate::cpu::tuned::prefetch_bytes;
pub use crate::formats::error::invalid;
pub use crate::formats::file::read_file;
use crate::gameplay::bodies::BodyState;
use crate::simulation::Simulation;

/// What tells how a cell moves, in its byte of [`plane::MOTION`].
pub mod motion {
    pub use crate::cell::motion::{MOST_FOAM, RESTING, SPEED, TOP_SPEED};
}

/// Tells a world from every other in the process, whose revisions mean nothing to it.
pub fn serial(world: &Simulation) -> u64 {
    world.scratch.serial
}

/// [`Cell::life`] for a cell of a substance that does not burn, and has `steps` left.
pub fn life_left(database: &BakedDatabase, SubstanceId(id): SubstanceId, steps: u8) -> Option<u8> {
    Cell { id, life: steps, ..Cell::EMPTY }.life(database)
}

/// A fault that no one line has.
pub fn fault(file: &str, message: String, cure: &str) -> Diagnostics {
    Diagnostics::fatal(file, None, message, cure)
}

/// By file and line.
pub fn sorted(diagnostics: Diagnostics) -> Diagnostics {
    diagnostics.sorted()
}

/// `None` if the processor lacks it.
pub fn level(set: InstructionSet) -> Option<fearless_simd::Level> {
    set.level()
}

/// The faults of both, by file and line. One that both have found counts once.
pub fn joined(first: Diagnostics, second: Diagnostics) -> Diagnostics {
    first.joined(second)
}

/// The particles that lie in the world, each with its place. Those in flight have the motion of a falling cell.
pub fn particles(world: &Simulation) -> impl Iterator<Item = ([i32; 2], Cell)> {
    let (state, database) = (world.state(), world.database());
    let inside = state.particles.iter().filter(|particle| state.size.contains(particle.place()));
    inside.map(|particle| {
        let motion = if particle.is_waiting() { 0 } else { motion::TOP_SPEED };
        (particle.place(), Cell { motion, ..Cell::whole(particle.cell, database) })
    })
}

/// A hash of all the bodies, which costs nothing to read. That of no bodies is 0.
pub fn digest_of_bodies(world: &Simulation) -> u64 {
    world.state().bodies.digest()
}

/// The bodies that hold lifted cells, by rising ID.
pub fn lifted_bodies(world: &Simulation) -> impl Iterator<Item = (BodyId, LiftedBody<'_>)> {
    let lifted = world.state().bodies.iter().filter(|(_, body)| !body.form.cargo().is_empty());
    lifted.map(|(id, body)| (id, LiftedBody(Cow::Borrowed(body))))
}

/// A body that holds lifted cells, at one pose.
pub struct LiftedBody<'a>(Cow<'a, BodyState>);

impl LiftedBody<'_> {
    /// A copy that outlives the world's borrow. It shares the cells.
    pub fn kept(&self) -> LiftedBody<'static> {
        LiftedBody(Cow::Owned(BodyState::clone(&self.0)))
    }

    /// Whether both are known to have the same cells at the same places. It reads no cell.
    pub fn is(&self, other: &LiftedBody<'_>) -> bool {
        self.0.pose == other.0.pose && std::ptr::eq(self.0.form.cargo(), other.0.form.cargo())
    }

    /// Its cells that lie in the world, each with its place.
    pub fn cells<'a>(&'a self, world: &'a Simulation) -> impl Iterator<Item = ([i32; 2], Cell)> {
        let inside = self.0.cargo().filter(|&(place, _)| world.state().size.contains(place));
        inside.map(|(place, cell)| (place, Cell::whole(cell, world.database())))
    }
}
