//! Expands tags, and puts the rules of each ordered pair in the order that they are tried.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Rule;
use super::coverage::{Conditions, Coverage};
use super::reach::{Fate, keep_reachable};
use crate::baked::RuleRecord;

pub(super) const MAX_CLAIMS: u64 = 2_000_000;
/// Tags can make every reaction clash with every other.
const MAX_CLASHES: usize = 100_000;

pub(super) enum Faults {
    /// Reaction `widest` makes `count` of the claims.
    TooMany { total: u64, widest: usize, count: u64 },
    /// By the indices of the later and the earlier reaction.
    Clashes(BTreeMap<[usize; 2], Clash>),
}

pub(super) struct Clash {
    /// The first that both claim.
    pub pair: [u16; 2],
    /// Whether one claims it only for being bidirectional.
    pub by_reversal: bool,
}

pub(super) struct Settled {
    /// The rules of every pair, each with its first input.
    pub claims: Vec<(u16, RuleRecord)>,
    /// One for each reaction.
    pub fates: Vec<Fate>,
}

impl Settled {
    pub fn keep(&mut self, claim: &Claim) {
        self.claims.push((claim.first, claim.record));
        self.fates[claim.index()] = Fate::Reached;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Claim {
    first: u16,
    record: RuleRecord,
    /// Stands for a one-way rule on the reverse order, so that it beats a tag or a bidirectional rule in both.
    pub is_guard: bool,
}

impl Claim {
    fn pair(&self) -> [u16; 2] {
        [self.first, self.record.partner]
    }

    pub fn index(&self) -> usize {
        self.record.reaction as usize
    }

    pub fn conditions(&self, rules: &[Rule]) -> Conditions {
        Conditions { temperatures: rules[self.index()].temperatures, directions: self.record.directions }
    }
}

pub(super) fn settle(rules: &[Rule]) -> Result<Settled, Faults> {
    let counts = rules.iter().map(|rule| {
        (rule.inputs[0].len() as u64 * rule.inputs[1].len() as u64) << u8::from(rule.bidirectional)
    });
    let total = counts.clone().fold(0, u64::saturating_add);
    if total > MAX_CLAIMS {
        let (count, widest) = counts.zip(0..).max().unwrap_or_default();
        return Err(Faults::TooMany { total, widest, count });
    }

    let mut by_rank: Vec<_> = (0..).zip(rules).collect();
    by_rank.sort_by_key(|(_, rule)| Reverse(rank(rule)));
    let fewest_named = rules.iter().map(|rule| rule.named).min().unwrap_or(0);
    let lowest_bidirectional = rules.iter().filter(|rule| rule.bidirectional).map(rank).min();
    let mut claims = Vec::with_capacity(total as usize);
    for (index, rule) in by_rank {
        let needs_guards =
            rule.named > fewest_named || lowest_bidirectional.is_some_and(|lowest| rank(rule) > lowest);
        expand(index, rule, needs_guards, &mut claims);
    }
    // Stable, so that each pair's claims stay in order of rank.
    claims.sort_by_key(|claim| u32::from(claim.first) << 16 | u32::from(claim.record.partner));

    let mut settled =
        Settled { claims: Vec::with_capacity(total as usize), fates: vec![Fate::Idle; rules.len()] };
    let mut clashes = BTreeMap::new();
    for claims in claims.chunk_by(|a, b| a.pair() == b.pair()) {
        if let [only] = claims {
            if !only.is_guard {
                settled.keep(only);
            }
            continue;
        }
        let ranks = claims.chunk_by(|a, b| rank(&rules[a.index()]) == rank(&rules[b.index()]));
        for peers in ranks.clone() {
            if peers.len() > 1 && clashes.len() < MAX_CLASHES {
                find_clashes(peers, rules, &mut clashes);
            }
        }
        keep_reachable(ranks, rules, &mut settled);
    }
    if clashes.is_empty() { Ok(settled) } else { Err(Faults::Clashes(clashes)) }
}

fn rank(rule: &Rule) -> (i64, usize) {
    (rule.priority, rule.named)
}

fn expand(reaction: u32, rule: &Rule, needs_guards: bool, claims: &mut Vec<Claim>) {
    let [firsts, seconds] = &rule.inputs;
    let mut claim = |[first, partner]: [u16; 2], directions, effect, is_guard| {
        let effect = if rule.is_inert || is_guard { RuleRecord::INERT } else { effect };
        if directions != 0 {
            claims.push(Claim {
                first,
                record: RuleRecord { reaction, partner, directions, effect },
                is_guard,
            });
        }
    };
    if seconds.is_empty() {
        return;
    }
    for &a in firsts.iter() {
        let is_also_second = seconds.binary_search(&a).is_ok();
        for &b in seconds.iter() {
            claim([a, b], rule.directions.0, RuleRecord::FORWARD, false);
            if rule.bidirectional || needs_guards {
                let is_also_forward = is_also_second && firsts.binary_search(&b).is_ok();
                let taken = if is_also_forward { rule.directions.0 } else { 0 };
                claim(
                    [b, a],
                    rule.directions.mirrored().0 & !taken,
                    RuleRecord::REVERSED,
                    !rule.bidirectional,
                );
            }
        }
    }
}

/// Looks among claims of one rank on one pair.
fn find_clashes(peers: &[Claim], rules: &[Rule], clashes: &mut BTreeMap<[usize; 2], Clash>) {
    let mut covered = Coverage::NONE;
    // Only claims that cover something new, so that a thousand copies of a rule give a thousand errors.
    let mut owners: Vec<&Claim> = Vec::new();
    for claim in peers.iter().filter(|claim| !claim.is_guard) {
        let conditions = claim.conditions(rules);
        if covered.meets(conditions) && clashes.len() < MAX_CLASHES {
            for owner in owners.iter().filter(|owner| owner.conditions(rules).overlap(conditions)) {
                let by_reversal =
                    [claim, owner].iter().any(|claim| claim.record.effect == RuleRecord::REVERSED);
                clashes
                    .entry([claim.index(), owner.index()])
                    .or_insert(Clash { pair: claim.pair(), by_reversal });
            }
        }
        if !covered.includes(conditions) {
            covered.add(conditions);
            owners.push(claim);
        }
    }
}
