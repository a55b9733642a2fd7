//! Deterministic sand, liquid, gas and heat for games, authored as data.
//!
//! Author a [`Database`] in TOML or Rust, bake it, and run a [`Simulation`]:
//!
//! ```
//! use matter_core::{BakedDatabase, Paint, Rect, Simulation};
//!
//! let database = BakedDatabase::starter();
//! let sand = database.id("sand").ok_or("no sand")?;
//! let mut world = Simulation::new(database, 128, 128)?;
//! world.paint(&Paint::new(sand, Rect::new(60, 100, 8, 8)))?;
//! for _ in 0..120 {
//!     world.step();
//! }
//! assert_eq!(world.cell(64, 0).map(|cell| cell.substance()), Some(sand));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod authoring;
#[doc(hidden)]
pub mod backend;
#[doc(hidden)]
pub mod baked;
mod cell;
mod colliders;
#[doc(hidden)]
pub mod drawing;
#[doc(hidden)]
pub mod editing;
mod envelope;
mod frozen;
mod geometry;
mod nature;
mod query;
mod reference;
mod row;
mod rules;
mod saved;
mod scene;
mod shared_map;
mod simulation;
mod tuned;
mod wire;

pub use authoring::{
    Database, Diagnostic, Diagnostics, Direction, Product, Reaction, Severity, Staleness, Substance,
    SurfaceMapping, SurfaceSettings, TextureSet, Transparency,
};
pub use backend::{Cpu, Stepper};
#[doc(inline)]
pub use baked::{BakedDatabase, BakedFileError, Color, Equation, Phase, SubstanceId};
pub use cell::Cell;
pub use colliders::{Chain, Colliders};
pub use envelope::FileKind;
pub use geometry::{Rect, Shape};
pub use matter_files::{allow_all_folders, allow_only_folders};
pub use query::{Census, Filter, Hit, Hull, Island, Query};
pub use rules::RULES_VERSION;
pub use saved::{Difference, LoadLimits, Playback, Replay, SaveError, SavedWorld, Snapshot, Stamp};
pub use scene::Scene;
pub use simulation::{
    Blast, Body, BodyId, CellRequest, ChangesRequest, Command, Edit, EmitterId, Event, EventKind, FixedStep,
    Immersion, OpenEdges, Paint, Particle, Patch, Pose, Settings, Simulation, SimulationBuilder,
    SimulationError, SourceId, SourceMode, ThermalSource,
};
pub use tuned::InstructionSet;
