//! Reactions between two cells that share an edge.

use super::occurrence::{EventKind, Occurrence};
use super::passes::Purpose;
use super::tick::Tick;
use super::{Axis, Cells, product};
use crate::baked::{BakedDatabase, ReactionRecord, RuleRecord, direction};
use crate::cell::Cell;

/// Two cells that share an edge: the one at (`x`, `y`), and the next along `axis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    pub x: i32,
    pub y: i32,
    pub axis: Axis,
}

impl Pair {
    #[inline(always)]
    pub fn places(self) -> [(i32, i32); 2] {
        [(self.x, self.y), self.axis.next(self.x, self.y)]
    }

    /// The six other pairs that share a cell with it.
    #[inline(always)]
    pub fn rivals(self) -> [Self; 6] {
        let Self { x, y, axis } = self;
        let (next_x, next_y) = axis.next(x, y);
        let (back_x, back_y) = (2 * x - next_x, 2 * y - next_y);
        let (crossing, (right, up)) = match axis {
            Axis::Across => (Axis::Up, (0, 1)),
            Axis::Up => (Axis::Across, (1, 0)),
        };
        [
            Self { x: back_x, y: back_y, axis },
            Self { x: next_x, y: next_y, axis },
            Self { x, y, axis: crossing },
            Self { x: x - right, y: y - up, axis: crossing },
            Self { x: next_x, y: next_y, axis: crossing },
            Self { x: next_x - right, y: next_y - up, axis: crossing },
        ]
    }

    /// Decides between rivals. Its lowest bit says whether the pair is tried from its far cell.
    #[inline(always)]
    pub fn priority(self, tick: &Tick) -> (u32, Axis) {
        let purpose = match self.axis {
            Axis::Across => Purpose::OrderAcross,
            Axis::Up => Purpose::OrderUp,
        };
        (tick.stream(purpose).word(self.x, self.y), self.axis)
    }
}

/// What draws against the rates of the pairs along `axis`.
pub(crate) fn rate_purpose(axis: Axis) -> Purpose {
    match axis {
        Axis::Across => Purpose::ReactAcross,
        Axis::Up => Purpose::ReactUp,
    }
}

/// A reaction as it applies to a pair.
#[derive(Clone, Copy)]
pub(crate) struct Match<'a> {
    reaction: &'a ReactionRecord,
    /// Whether the pair's far cell is the first input.
    reversed: bool,
}

/// The reaction whose conditions hold when a pair is tried from its near or far cell.
#[inline]
pub(crate) fn find<'a>(
    database: &'a BakedDatabase,
    cells: &impl Cells,
    pair: Pair,
    from_far: bool,
) -> Option<Match<'a>> {
    let places = pair.places();
    if !places.iter().all(|&(x, y)| cells.contains(x, y)) {
        return None;
    }
    let [near, far] = places.map(|(x, y)| cells.id(x, y));
    let (first, second, direction) = match (pair.axis, from_far) {
        (Axis::Across, false) => (near, far, direction::RIGHT),
        (Axis::Across, true) => (far, near, direction::LEFT),
        (Axis::Up, false) => (near, far, direction::ABOVE),
        (Axis::Up, true) => (far, near, direction::BELOW),
    };
    let reaction_of = |rule: &RuleRecord| &database.records.reactions[rule.reaction as usize];
    let rule = database.rules(first, second).find(|rule| {
        rule.directions & direction != 0 && conditions_hold(database, cells, pair, reaction_of(rule))
    })?;
    (rule.effect != RuleRecord::INERT).then(|| Match {
        reaction: reaction_of(rule),
        reversed: from_far != (rule.effect == RuleRecord::REVERSED),
    })
}

#[inline]
fn conditions_hold(
    database: &BakedDatabase,
    cells: &impl Cells,
    pair: Pair,
    reaction: &ReactionRecord,
) -> bool {
    let [lowest, highest] = reaction.temperatures;
    if reaction.temperatures != [0, 255] {
        let [near, far] = pair.places().map(|(x, y)| cells.temperature(x, y));
        if !(lowest..=highest).contains(&near.max(far)) {
            return false;
        }
    }
    let catalysts = reaction.catalysts.of(&database.records.catalysts);
    let is_catalyst = |place @ (x, y): (i32, i32)| {
        !pair.places().contains(&place)
            && cells.contains(x, y)
            && catalysts.binary_search(&cells.id(x, y)).is_ok()
    };
    catalysts.is_empty() || pair.rivals().into_iter().flat_map(Pair::places).any(is_catalyst)
}

/// The reaction that comes up for a pair in this tick, before rivals are heard.
#[inline]
pub(crate) fn attempt<'a>(
    database: &'a BakedDatabase,
    tick: &Tick,
    cells: &impl Cells,
    pair: Pair,
) -> Option<Match<'a>> {
    let found = find(database, cells, pair, pair.priority(tick).0 & 1 != 0)?;
    found.comes_up(tick, pair, 1).then_some(found)
}

/// Whether a pair yields to a rival that `came_up`. So a cell reacts at most once, in any order of visiting.
#[inline]
pub(crate) fn yields(tick: &Tick, pair: Pair, mut came_up: impl FnMut(Pair) -> bool) -> bool {
    pair.rivals().into_iter().any(|rival| came_up(rival) && rival.priority(tick) > pair.priority(tick))
}

impl Match<'_> {
    /// Whether the reaction comes up for a pair that is tried once in `period` ticks.
    #[inline(always)]
    pub fn comes_up(self, tick: &Tick, pair: Pair, period: u32) -> bool {
        tick.stream(rate_purpose(pair.axis)).fine(pair.x, pair.y) / period <= self.reaction.threshold
    }

    /// The record that the reaction has fired on a pair's cells.
    pub fn occurrence(self, pair: Pair, before: [Cell; 2]) -> Occurrence {
        let inputs = [0, 1].map(|input| before[input ^ usize::from(self.reversed)].id);
        Occurrence::new(EventKind::Reaction, [pair.x, pair.y], inputs)
    }

    /// The pair's two cells after the reaction.
    ///
    /// An input that is also a product is the same cell as before, with its life, heat and fire. It stays where it
    /// is if its own place draws it, and moves if only the other place does.
    #[inline]
    pub fn products(self, database: &BakedDatabase, tick: &Tick, pair: Pair, before: [Cell; 2]) -> [Cell; 2] {
        let draws = pair.places().map(|(x, y)| tick.stream(Purpose::Product).word(x, y));
        let ids = [0, 1].map(|index| {
            let list = self.reaction.products[index ^ usize::from(self.reversed)];
            product::choose(database, list, draws[index]).unwrap_or(before[index].id)
        });
        std::array::from_fn(|index| {
            let (id, own, other) = (ids[index], before[index], before[index ^ 1]);
            let cell = if id == own.id {
                own
            } else if id == other.id && id != ids[index ^ 1] && !other.is_empty() {
                // Whether a cell is supported depends on its place, so that does not move with it.
                Cell { motion: own.turned_into(id, database.record(id)).motion, ..other }
            } else {
                product::replace_with(database, own, id, draws[index])
            };
            let heat = if cell.is_empty() { 0 } else { self.reaction.heat };
            Cell { temperature: (cell.temperature() + heat).clamp(0, 255) as u8, ..cell }
        })
    }
}
