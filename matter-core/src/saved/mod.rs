//! What outlives a simulation: worlds and stamps, which last, and snapshots and replays, which are exact.

mod aloft;
mod commands;
mod delta;
mod diff;
mod error;
mod exact;
pub(crate) mod file;
mod header;
mod planes;
mod replay;
mod snapshot;
mod stamp;
mod world;

pub(crate) use aloft::Aloft;
pub use diff::Difference;
pub use error::{SaveError, invalid};
pub use file::{LoadLimits, seal, unseal};
pub use replay::{Playback, Replay};
pub use snapshot::Snapshot;
pub use stamp::Stamp;
pub use world::SavedWorld;
