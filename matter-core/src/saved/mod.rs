//! What outlives a simulation: saved worlds, stamps, snapshots, deltas and replays.

mod commands;
mod contents;
mod delta;
mod diff;
mod error;
pub(crate) mod file;
mod handshake;
mod planes;
mod replay;
mod snapshot;
pub(crate) mod stamp;
mod state;
mod version_1;
mod world;

pub use diff::Difference;
pub use error::{SaveError, invalid};
pub use file::LoadLimits;
pub use replay::{Playback, Replay};
pub use snapshot::Snapshot;
pub use stamp::Stamp;
pub use world::SavedWorld;
