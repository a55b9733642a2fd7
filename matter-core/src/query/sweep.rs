//! Moves a hull until it touches a cell.

use std::ops::Range;

use super::hull::{Contact, Solid, cells_between, slab};
use crate::base::bits::Ones;
use crate::base::geometry::Size;

/// The sweep takes rows in the order that the hull reaches them, and each contact narrows the rest of the search.
/// `pieces_of` gives the cells that stop the hull, as [`Sieve::pieces`](super::sieve::Sieve::pieces) does.
pub(super) fn sweep<Pieces: DoubleEndedIterator<Item = (usize, u64)>>(
    size: Size,
    pieces_of: impl Fn(usize, Range<usize>) -> Pieces,
    solid: &Solid,
    travel: [f64; 2],
) -> Option<([usize; 2], Contact)> {
    let swept = |axis: usize, shares: [f64; 2]| {
        let [from, to] = shares.map(|share| solid.center[axis] + travel[axis] * share);
        // With a margin, for the cells that it only touches.
        let reach = solid.reach(axis) + 1e-6;
        cells_between(from.min(to) - reach, from.max(to) + reach, size.0[axis])
    };
    let (mut first, mut limit): (Option<([usize; 2], Contact)>, f64) = (None, 1.0);
    let mut rows = swept(1, [0.0, 1.0]);
    while let Some(y) = if travel[1] < 0.0 { rows.next_back() } else { rows.next() } {
        let [entry, exit] = slab(solid.center[1] - y as f64 - 0.5, travel[1], solid.reach(1) + 0.5);
        if entry > limit || exit <= 0.0 {
            continue;
        }
        let mut pieces = pieces_of(y, swept(0, [entry.max(0.0), exit.min(limit)]));
        while let Some((left, chosen)) = if travel[0] < 0.0 { pieces.next_back() } else { pieces.next() } {
            let within = swept(0, [0.0, limit]);
            if left >= within.end || left + 64 <= within.start {
                break;
            }
            for cell in Ones(chosen).map(|lane| [left + lane, y]).filter(|cell| within.contains(&cell[0])) {
                let order = |contact: &Contact| (contact.share, contact.is_tie);
                if let Some(contact) = solid.meet(cell, travel).filter(|contact| contact.share <= limit)
                    && first.is_none_or(|(_, known)| order(&contact) < order(&known))
                {
                    (first, limit) = (Some((cell, contact)), contact.share);
                }
            }
        }
    }
    first
}
