//! Flow: finds the runs that have both a load and an open end, and pushes them.

use std::ops::Range;

use fearless_simd::Simd;

use super::cells::LineCells;
use super::line::Line;
use crate::rules::chance::Purpose;
use crate::rules::movement::{self, LEFT, MAX_DEPTH, Push, RIGHT, Side};
use crate::tuned::bits::{Ones, RunEnds, within, words_of};
use crate::tuned::chunk::SIDE;
use crate::tuned::engine::Context;
use crate::tuned::survey::Surveys;

#[inline(always)]
pub(super) fn flow<S: Simd>(
    simd: S,
    line: &mut Line,
    cells: &mut LineCells<'_>,
    surveys: &Surveys,
    context: &Context<'_>,
) {
    if !line.prospects.flow {
        return;
    }
    let favoured = movement::favoured_side(context.tick, line.y);
    let (mut loaded_runs, mut runs_open_left) = (RunEnds::default(), RunEnds::default());
    for column in line.span.start..=line.span.end {
        let (carried, loaded, open) =
            (line.word(column).carried, line.word(column).loaded, line.word(column).open);
        let open_left = runs_open_left.next(carried, carried & line.beside(column, LEFT, |word| word.open));
        for lane in Ones(loaded_runs.next(carried, loaded) & (open | open_left)) {
            let end = (column * SIDE + lane) as i32;
            let start = line.find(end - 1, LEFT, |word| !word.carried) + 1;
            let open = [open_left, open].map(|ends| ends >> lane & 1 != 0);
            cells.keep_awake(start);
            for (part, side) in movement::split_run(start..end, open, favoured) {
                let Some(push) = push(line, cells, surveys, context, part, side, favoured) else { continue };
                cells.rotate(simd, &push);
                for column in words_of(&push.cells) {
                    line.word_mut(column).moved |= within(&push.cells, column);
                }
            }
        }
    }
}

#[inline(always)]
fn push(
    line: &Line,
    cells: &LineCells<'_>,
    surveys: &Surveys,
    &Context { database, tick, .. }: &Context<'_>,
    part: Range<i32>,
    side: Side,
    favoured: Side,
) -> Option<Push> {
    if part.is_empty() {
        return None;
    }
    let loaded = |column: usize| line.word(column).loaded & within(&part, column);
    let count: u32 = words_of(&part).map(|column| loaded(column).count_ones()).sum();
    let room = movement::flow_room(
        line.gap(if side == RIGHT { part.end } else { part.start - 1 }, side),
        side,
        favoured,
    );
    if count == 0 || room == 0 {
        return None;
    }
    let (mut column, mut index) = (words_of(&part).start, movement::hole_index(tick, line.y, count));
    while index >= loaded(column).count_ones() {
        index -= loaded(column).count_ones();
        column += 1;
    }
    let chosen = (column * SIDE + Ones(loaded(column)).nth(index as usize)?) as i32;
    let liquid = database.record(cells.id(chosen));
    if !tick.stream(Purpose::Flow).allows(liquid.flow_chance, chosen, line.y) {
        return None;
    }
    let mut depth = 0;
    for column in words_of(&part) {
        // More depth could not push it past the room that it has.
        if depth == MAX_DEPTH || movement::push_distance(tick, liquid, depth) >= room {
            break;
        }
        depth = depth.max(deepest_load(surveys, column, line.y as usize, loaded(column)));
    }
    Some(Push::new(part, side, chosen, movement::push_distance(tick, liquid, depth).min(room)))
}

/// The height of the tallest stack of resting cells on the `lanes` of row `y`.
#[inline(always)]
fn deepest_load(surveys: &Surveys, column: usize, y: usize, mut lanes: u64) -> u32 {
    for depth in 0..MAX_DEPTH {
        lanes &= surveys.line(y + 1 + depth as usize).at(column).settled();
        if lanes == 0 {
            return depth;
        }
    }
    MAX_DEPTH
}
