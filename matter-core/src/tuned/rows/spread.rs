//! Spread: visits each place where two resting liquids meet in a row.

use super::cells::LineCells;
use super::line::Line;
use crate::rules::chance::Purpose;
use crate::rules::movement::{self, LEFT, RIGHT};
use crate::tuned::bits::Ones;
use crate::tuned::chunk::SIDE;
use crate::tuned::engine::Context;

#[derive(Clone, Copy)]
pub(super) struct Trade {
    from: i32,
    to: i32,
    chance: u8,
}

/// `trades` is scratch memory.
#[inline(always)]
pub(super) fn spread(
    line: &mut Line,
    cells: &mut LineCells<'_>,
    trades: &mut Vec<Trade>,
    context: &Context<'_>,
) {
    if !line.prospects.spread {
        return;
    }
    let side = movement::spread_side(context.tick, line.y);
    trades.clear();
    for column in line.span.clone() {
        let word = line.word(column);
        for lane in Ones(word.pooled & !word.joined & line.beside(column, LEFT, |word| word.pooled)) {
            let right = (column * SIDE + lane) as i32;
            let (from, to) = if side == RIGHT {
                (line.find(right - 1, LEFT, |word| word.covered | !word.joined), right)
            } else if line.has(right, |word| word.covered) {
                (right, right - 1)
            } else {
                let from = line.find(right + 1, RIGHT, |word| word.covered | !word.joined);
                if !line.has(from, |word| word.joined) {
                    continue;
                }
                (from, right - 1)
            };
            if line.has(from, |word| word.covered & !word.moved) && !line.has(to, |word| word.moved) {
                let [liquid, other] = [from, to].map(|x| context.database.record(cells.id(x)));
                let chance = movement::spread_chance(liquid, other);
                trades.extend((chance > 0).then_some(Trade { from, to, chance }));
            }
        }
    }
    for (index, &Trade { from, to, chance }) in trades.iter().enumerate() {
        if trades.get(index.wrapping_add_signed(side as isize)).is_none_or(|ahead| ahead.from != to) {
            line.try_swap(cells, context.tick, Purpose::Spread, chance, [from, to]);
        }
    }
}
