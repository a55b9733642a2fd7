//! A baked database: integer records for the tick, with names and colours beside them.

mod records;

pub use records::{RATE_UNIT, RuleRecord, SubstanceRecord, key};

use serde::{Deserialize, Serialize};

/// A substance's place in its database. Authored substances count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SubstanceId(pub u16);

impl SubstanceId {
    /// The built-in `empty`.
    pub const EMPTY: Self = Self(0);
}

/// How a substance moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Phase {
    /// Never moves by itself.
    Solid,
    /// Falls and piles up.
    Powder,
    /// Falls and levels.
    Liquid,
    /// Rises and drifts.
    Gas,
}

/// Substances and reactions, validated and ready to simulate.
#[derive(Clone, Debug, PartialEq)]
pub struct BakedDatabase {
    pub(crate) substances: Vec<SubstanceRecord>,
    pub(crate) rules: Vec<RuleRecord>,
    pub(crate) fingerprint: u64,
}

impl BakedDatabase {
    /// The record of each substance by ID, `empty` first.
    pub fn records(&self) -> &[SubstanceRecord] {
        &self.substances
    }

    /// Every rule, grouped by first input.
    pub fn rules(&self) -> &[RuleRecord] {
        &self.rules
    }

    /// Identifies the simulation data. Names and colours do not enter it.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub(crate) fn record(&self, id: u16) -> &SubstanceRecord {
        &self.substances[usize::from(id)]
    }

    /// The rule that owns the ordered pair, if any does.
    pub(crate) fn rule(&self, first: u16, second: u16) -> Option<&RuleRecord> {
        let record = self.record(first);
        let rules = &self.rules[record.first_rule as usize..][..record.rule_count as usize];
        let found = rules.binary_search_by_key(&second, |rule| rule.partner);
        found.ok().map(|index| &rules[index])
    }
}
