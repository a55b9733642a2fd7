//! Why a simulation refused a call.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::geometry::Rect;
use super::ids::{BodyId, EmitterId, SourceId};
use super::instruction_set::InstructionSet;

/// A refused call. The simulation is as it was before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what the fields are")]
pub enum SimulationError {
    #[error("{name} is {value}; use a value from {min} to {max}")]
    OutOfRange { name: &'static str, value: String, min: String, max: String },
    #[error("substance ID {id} is not in the database; use an ID below {count}")]
    UnknownSubstance { id: u16, count: usize },
    #[error(
        "the world uses {names:?}, which the database lacks; add them to it, or give a replacement for each"
    )]
    MissingSubstances { names: Vec<String> },
    #[error(
        "{replacement:?}, the replacement for {name:?}, is not in the database; name one that is, or \"empty\""
    )]
    UnknownReplacement { name: String, replacement: String },
    #[error("there is no thermal source {}; use an ID that add_source returned and that is not removed", id.0)]
    UnknownSource { id: SourceId },
    #[error("the world already has {limit} thermal sources, which is the limit; remove one first")]
    TooManySources { limit: usize },
    #[error("no substance has the tag {tag:?}; use one that the database gives to a substance")]
    UnknownTag { tag: String },
    #[error("there is no emitter {}; use an ID that add_emitter returned and that is not removed", id.0)]
    UnknownEmitter { id: EmitterId },
    #[error("the world already has {limit} emitters, which is the limit; remove one first")]
    TooManyEmitters { limit: u32 },
    #[error("an emitter cannot be a flood fill; leave out its start, or apply the edit in each frame")]
    FloodingEmitter,
    #[error("there is no body {}; use an ID that add_body or lift returned and that is not removed", id.0)]
    UnknownBody { id: BodyId },
    #[error("the world already has {limit} bodies, which is the limit; remove one first")]
    TooManyBodies { limit: u32 },
    #[error(
        "cell ({x}, {y}) is in no island of the filter's matter, or in one over 512 cells wide or high; give the place \
         of a smaller one that `islands` has found with a filter that leaves out empty cells"
    )]
    NoIsland { x: i32, y: i32 },
    #[error("over {limit} cells would be lifted or flying; remove or discard a lifted body first")]
    TooMuchLifted { limit: usize },
    #[error(
        "the region {} x {} at ({}, {}) is not inside the world; stay within {width} x {height} at (0, 0)",
        rect.width, rect.height, rect.x, rect.y
    )]
    OutsideWorld { rect: Rect, width: u32, height: u32 },
    #[error("{name} has length {given}; it needs {needed} for its width and height")]
    WrongLength { name: &'static str, given: usize, needed: u64 },
    #[error(
        "the pixel in column {column}, row {row} from the top is #{:02x}{:02x}{:02x}, which the colour key lacks; \
         add that colour to the key or make the pixel transparent",
        color[0], color[1], color[2]
    )]
    UnkeyedColor { column: u32, row: u32, color: [u8; 3] },
    #[error(
        "the snapshot's database has fingerprint {snapshot:016x}, and this world's has {world:016x}; \
         reload the snapshot's database first"
    )]
    OtherDatabase { snapshot: u64, world: u64 },
    #[error(
        "the snapshot is {} x {}, and this world is {} x {}; build a world from the snapshot instead",
        snapshot[0], snapshot[1], world[0], world[1]
    )]
    OtherSize { snapshot: [u32; 2], world: [u32; 2] },
    #[error("tick {tick} has already run; schedule for tick {next} or later")]
    TickInPast { tick: u64, next: u64 },
    #[error("this processor lacks {0:?}; choose from InstructionSet::available()")]
    UnavailableInstructionSet(InstructionSet),
    #[error("could not start {threads} threads ({reason}); ask for fewer")]
    Threads { threads: usize, reason: String },
    #[error("{reason}")]
    Backend { reason: String },
    #[error(
        "the system cannot give {bytes} more bytes of memory; free some, erase cells, or use a smaller world or region"
    )]
    OutOfMemory { bytes: u64 },
    #[error(
        "the world's cells could need {needed} bytes, and its memory budget is {budget}; \
         raise the budget, erase cells, or paint and emit over a smaller area"
    )]
    OverBudget { needed: u64, budget: u64 },
}

/// Passes `value` if it is in `range`. NaN never is.
pub(crate) fn in_range<T: PartialOrd + Display>(
    name: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, SimulationError> {
    if range.contains(&value) {
        return Ok(value);
    }
    let [value, min, max] = [&value, range.start(), range.end()].map(T::to_string);
    Err(SimulationError::OutOfRange { name, value, min, max })
}

pub(crate) fn celsius(name: &'static str, degrees: i16) -> Result<u8, SimulationError> {
    in_range(name, degrees, 0..=255).map(|degrees| degrees as u8)
}

/// `value` in `unit`s of a whole, where nothing positive rounds to nothing.
pub(crate) fn fixed_point(value: f64, unit: u32) -> u32 {
    ((value * f64::from(unit)).round() as u32).max(u32::from(value > 0.0))
}

/// Passes, or gives the reason why stored data is invalid.
pub(crate) fn require(holds: bool, reason: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(reason.into()) }
}
