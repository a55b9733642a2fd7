//! Deterministic sand, liquid, gas and heat for games, authored as data.

mod authoring;
pub mod baked;

pub use authoring::{Database, Diagnostic, Diagnostics, Reaction, Severity, Staleness, Substance};
pub use baked::{BakedDatabase, BakedFileError, Color, Phase, SubstanceId};
