//! Checks definitions from any source, and resolves their names to IDs.

mod names;
mod phase_changes;
mod reactions;
mod values;

use std::collections::BTreeMap;

use super::text::Entry;
use super::{Database, Diagnostics, Substance};
use crate::baked::invariants::MAX_SUBSTANCES;
use names::Names;
use phase_changes::PhaseChanges;
use reactions::Claim;

/// What validation works out about a database that has no errors.
pub(super) struct Valid<'a> {
    /// One for each authored substance.
    pub phase_changes: Vec<PhaseChanges>,
    /// The owner of each ordered pair of IDs.
    pub claims: BTreeMap<[u16; 2], Claim<'a>>,
    pub warnings: Diagnostics,
}

pub(super) fn validate(database: &Database) -> Result<Valid<'_>, Diagnostics> {
    let Database { substances, reactions } = database;
    let mut diagnostics = Diagnostics::default();
    if let Some(first_extra) = substances.get(MAX_SUBSTANCES) {
        let message =
            format!("the database has {} substances, and the limit is {MAX_SUBSTANCES}", substances.len());
        about(first_extra, &mut diagnostics).error("", message, "remove this one and those after it");
        return Err(diagnostics);
    }

    let mut names = Names::collect(substances, &mut diagnostics);
    let mut phase_changes = Vec::with_capacity(substances.len());
    for substance in substances {
        let mut entry = about(substance, &mut diagnostics);
        values::check(substance, &mut entry);
        phase_changes.push(phase_changes::resolve(&substance.physics, &mut names, &mut entry));
    }
    phase_changes::warn_of_flicker(substances, &phase_changes, &mut diagnostics);
    let claims = reactions::claim_pairs(reactions, &mut names, &mut diagnostics);

    let diagnostics = diagnostics.sorted();
    if diagnostics.has_errors() {
        Err(diagnostics)
    } else {
        Ok(Valid { phase_changes, claims, warnings: diagnostics })
    }
}

fn about<'a>(substance: &'a Substance, diagnostics: &'a mut Diagnostics) -> Entry<'a> {
    let subject = match substance.name.as_str() {
        "" => "substance".into(),
        name => format!("substance {name:?}"),
    };
    Entry { origin: &substance.origin, subject, diagnostics }
}
