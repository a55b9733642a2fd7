//! Slide: finds from masks the few cells that can step aside, and moves them one by one.

use super::cells::LineCells;
use super::line::Line;
use crate::rules::chance::Purpose;
use crate::rules::movement::{self};
use crate::tuned::bits::Ones;
use crate::tuned::chunk::SIDE;
use crate::tuned::engine::Context;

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
                let word = line.word(column);
                let brushing = word.powder & line.beside(column, -side, |word| word.powder & word.settled);
                for lane in Ones((word.settled | brushing) & !word.moved & free) {
                    let x = (column * SIDE + lane) as i32;
                    let mover = database.record(cells.id(x));
                    let free = line.stretch(x + side, side, |word| word.open & word.open_below);
                    let to = x + side * movement::stride(tick, mover, x, line.y).min(free);
                    if !line.has(to, |word| word.moved) {
                        line.try_swap(cells, tick, Purpose::Slide, movement::step_chance(mover), [x, to]);
                    }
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
