//! Gives each ordered pair of substances at most one reaction.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry::{Occupied, Vacant};

use super::names::Names;
use crate::authoring::text::Entry;
use crate::authoring::{Diagnostics, Reaction};

/// A reaction as it applies to one ordered pair.
pub(in crate::authoring) struct Claim<'a> {
    pub reaction: &'a Reaction,
    pub products: [u16; 2],
}

pub(super) fn claim_pairs<'a>(
    reactions: &'a [Reaction],
    names: &mut Names<'_>,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<[u16; 2], Claim<'a>> {
    let mut claims = BTreeMap::new();
    for reaction in reactions {
        let origin = &reaction.origin;
        let has_equation = !origin.is_unreadable("inputs") && !origin.is_unreadable("products");
        let subject = if has_equation { format!("reaction {reaction}") } else { "reaction".into() };
        let mut entry = Entry { origin, subject, diagnostics };

        entry.positive("rate", reaction.rate, 1.0, "");
        let inputs = reaction.inputs.each_ref().map(|name| names.resolve(name, "inputs", &mut entry));
        // An unknown product is an error already; claiming the pair anyway shows any clash as well.
        let [c, d] =
            reaction.products.each_ref().map(|name| names.resolve(name, "products", &mut entry).unwrap_or(0));
        if inputs.contains(&Some(0)) {
            entry.error("inputs", "\"empty\" cannot be an input", "name two substances of the database");
            continue;
        }
        let [Some(a), Some(b)] = inputs else { continue };

        let reversed = (reaction.bidirectional && a != b).then_some(([b, a], [d, c]));
        for (pair, products) in [([a, b], [c, d])].into_iter().chain(reversed) {
            match claims.entry(pair) {
                Vacant(vacant) => _ = vacant.insert(Claim { reaction, products }),
                Occupied(owner) => {
                    report_clash(reaction, pair != [a, b], owner.get().reaction, &mut entry);
                    break;
                }
            }
        }
    }
    claims
}

fn report_clash(reaction: &Reaction, reversed: bool, owner: &Reaction, entry: &mut Entry<'_>) {
    let [a, b] = &reaction.inputs;
    let (first, second) = if reversed { (b, a) } else { (a, b) };
    let message = format!("the pair {first} + {second} already belongs to {owner} at {}", owner.origin);
    let cure = if reaction.inputs == owner.inputs {
        "remove one of the two: an ordered pair has one reaction"
    } else {
        "a bidirectional reaction claims both orders: remove one of the two, or make both one-way"
    };
    entry.error("inputs", message, cure);
}
