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
        // Each meeting is marked by its right-hand cell.
        let meetings = word.pooled & !word.joined & line.beside(column, LEFT, |word| word.pooled);
        let covered =
            if side == RIGHT { word.covered } else { line.beside(column, LEFT, |word| word.covered) };
        for lane in Ones(meetings & covered) {
            let right = (column * SIDE + lane) as i32;
            let (run, to) = if side == RIGHT {
                (line.find(right - 1, LEFT, |word| !word.joined)..right, right)
            } else {
                (right..line.find(right + 1, RIGHT, |word| !word.joined), right - 1)
            };
            let count = line.count(&run, |word| word.covered);
            if count == 0 {
                continue;
            }
            let from =
                line.nth(run.start, movement::hole_index(context.tick, line.y, count, side, false), |word| {
                    word.covered
                });
            if !line.has(from, |word| word.moved) && !line.has(to, |word| word.moved) {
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
