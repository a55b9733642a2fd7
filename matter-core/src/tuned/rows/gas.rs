//! Billow and Drift: the sideways moves of gas.

use fearless_simd::prelude::*;

use super::cells::LineCells;
use super::line::{Line, Word};
use crate::rules::chance::Purpose;
use crate::rules::movement::{self, BILLOW_RUN, RIGHT};
use crate::tuned::bits::{Ones, alternate};
use crate::tuned::chunk::SIDE;
use crate::tuned::engine::Context;
use crate::tuned::lanes::{Ids, PairGroups};

#[inline(always)]
pub(super) fn billow<S: Simd>(
    simd: S,
    line: &mut Line,
    cells: &mut LineCells<'_>,
    &Context { database, tick, .. }: &Context<'_>,
) {
    if !line.prospects.gas {
        return;
    }
    let side = movement::spread_side(tick, line.y);
    let empty = |word: &Word| word.open & !word.free_gas;
    for column in line.span.clone() {
        // The last cell of each run that has at least two.
        let fronts = line.word(column).free_gas
            & line.beside(column, side, empty)
            & line.beside(column, -side, |word| word.free_gas);
        for lane in Ones(fronts) {
            let front = (column * SIDE + lane) as i32;
            let length = line.stretch(front, -side, |word| word.free_gas);
            if length < BILLOW_RUN {
                continue;
            }
            let push = movement::billow(
                tick,
                [front + side, line.y],
                side,
                length,
                line.stretch(front + side, side, empty),
            );
            let chance = database.record(cells.id(front)).drift_chance;
            if chance > 0 {
                cells.keep_awake(front);
            }
            if line.count(&push.cells, |word| word.moved) == 0
                && tick.stream(Purpose::Billow).allows(chance, front + side, line.y)
            {
                line.rotate(simd, cells, &push);
            }
        }
    }
}

#[inline(always)]
pub(super) fn drift<S: Simd>(
    simd: S,
    line: &Line,
    cells: &mut LineCells<'_>,
    &Context { database, tick, .. }: &Context<'_>,
) {
    if !line.prospects.gas {
        return;
    }
    for column in line.span.clone() {
        let word = line.word(column);
        let both_open = word.open & !word.moved & line.beside(column, RIGHT, |word| word.open & !word.moved);
        let with_gas = word.free_gas | line.beside(column, RIGHT, |word| word.free_gas);
        let pairs = both_open & with_gas & alternate(tick.parity());
        if pairs == 0 {
            continue;
        }
        let x = column * SIDE;
        let first = Ids::of(simd, cells.row(column));
        let second = first.next(if pairs >> 63 == 0 { 0 } else { cells.id((x + SIDE) as i32) });
        let groups = PairGroups { first, second, lanes: pairs & !first.equal(second).to_bitmask() };
        let place = (tick.stream(Purpose::Drift), x, line.y as usize);
        let (possible, drawn) = groups.draw(simd, database, movement::drift_chance, place);
        if possible != 0 {
            cells.keep_awake(x as i32);
            cells.swap_with_next(simd, column, drawn);
        }
    }
}
