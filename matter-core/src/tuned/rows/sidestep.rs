//! Slide and Drift: single steps to the side.

use fearless_simd::prelude::*;

use super::cells::LineCells;
use super::line::Line;
use crate::rules::chance::Purpose;
use crate::rules::movement::{self, RIGHT};
use crate::tuned::bits::{Ones, alternate};
use crate::tuned::chunk::SIDE;
use crate::tuned::engine::Context;
use crate::tuned::lanes::{Ids, PairGroups};

#[inline(always)]
pub(super) fn slide(
    line: &mut Line,
    cells: &mut LineCells<'_>,
    &Context { database, tick, .. }: &Context<'_>,
) {
    let first = movement::favoured_side(tick, line.y);
    if line.prospects.dry_slide {
        for side in [first, -first] {
            for column in line.span.clone() {
                let free = line.beside(column, side, |word| word.open & word.open_below & !word.moved);
                for lane in Ones(line.word(column).settled & !line.word(column).moved & free) {
                    let x = (column * SIDE + lane) as i32;
                    line.try_swap(
                        cells,
                        tick,
                        Purpose::Slide,
                        database.record(cells.id(x)).flow_chance,
                        [x, x + side],
                    );
                }
            }
        }
    }
    if !line.prospects.wet_slide {
        return;
    }
    for side in [first, -first] {
        for column in line.span.clone() {
            let free = line.beside(column, side, |word| word.deep & !word.moved);
            for lane in Ones(line.word(column).grounded & !line.word(column).moved & free) {
                let x = (column * SIDE + lane) as i32;
                let chance = movement::wet_slide_chance(
                    database.record(cells.id(x)),
                    database.record(cells.id(x + side)),
                );
                line.try_swap(cells, tick, Purpose::Slide, chance, [x, x + side]);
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
    if !line.prospects.drift {
        return;
    }
    for column in line.span.clone() {
        let word = line.word(column);
        let both_open = word.open & !word.moved & line.beside(column, RIGHT, |word| word.open & !word.moved);
        let with_gas = word.free_gas | line.beside(column, RIGHT, |word| word.free_gas);
        let pairs = both_open & with_gas & alternate(movement::drift_parity(tick, line.y));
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
