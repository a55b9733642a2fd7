//! What a database does, in words. The tick never reads it, and only its tags enter the fingerprint.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{BakedDatabase, SubstanceId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Listing {
    /// By ID.
    pub profiles: Vec<Profile>,
    /// The reactions, in authored order.
    pub equations: Vec<Equation>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Profile {
    pub tags: Vec<String>,
    pub changes: Vec<String>,
}

/// A reaction as authored. It displays as in `acid + #metal -> empty + salt [rate 0.1, from 40 °C]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Equation {
    pub(crate) text: String,
    pub(crate) names: Vec<String>,
}

impl Equation {
    /// The substances and `#tags` among its inputs, products and catalyst, each once.
    pub fn names(&self) -> &[String] {
        &self.names
    }
}

impl fmt::Display for Equation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl BakedDatabase {
    /// A substance's tags, without the `#` and without that of its phase, or `None` for an unknown ID.
    pub fn tags(&self, id: SubstanceId) -> Option<&[String]> {
        Some(&self.listing.profiles.get(usize::from(id.0))?.tags)
    }

    /// How it changes phase, decays and burns, or `None` for an unknown ID. Each is a phrase such as
    /// `melts at 5 °C -> water`, meant for people: the wording may change.
    pub fn changes(&self, id: SubstanceId) -> Option<&[String]> {
        Some(&self.listing.profiles.get(usize::from(id.0))?.changes)
    }

    /// The reactions in authored order, with their tags unexpanded.
    pub fn equations(&self) -> &[Equation] {
        &self.listing.equations
    }
}
