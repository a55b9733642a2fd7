//! Deterministic sand, liquid, gas and heat for games, authored as data.

pub mod baked;

pub use baked::{BakedDatabase, Phase, SubstanceId};
