//! Flow: finds the runs that hold resting liquid and have an open end, and pushes them.

use std::ops::Range;

use fearless_simd::Simd;

use super::cells::LineCells;
use super::line::{Line, Word};
use crate::rules::chance::Purpose;
use crate::rules::movement::{self, LEFT, MAX_DEPTH, MAX_PUSH, Push, RIGHT, Side};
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
    let flow = Flow { surveys, context, favoured: movement::favoured_side(context.tick, line.y) };
    let [mut resting_runs, mut loaded_runs, mut runs_open_left] = [RunEnds::default(); 3];
    for column in line.span.start..=line.span.end {
        let &Word { carried, pooled, loaded, open, .. } = line.word(column);
        let open_left = runs_open_left.next(carried, carried & line.beside(column, LEFT, |word| word.open));
        let loaded = loaded_runs.next(carried, loaded);
        for lane in Ones(resting_runs.next(carried, pooled) & (open | open_left)) {
            let end = (column * SIDE + lane) as i32;
            let run = line.find(end - 1, LEFT, |word| !word.carried) + 1..end;
            let pushes = if loaded >> lane & 1 != 0 {
                cells.keep_awake(run.start);
                let open = [open_left, open].map(|ends| ends >> lane & 1 != 0);
                let [left, right] = movement::split_run(run, open, flow.favoured);
                [flow.loaded_push(line, cells, left), flow.loaded_push(line, cells, right)]
            } else {
                flow.film_pushes(line, cells, run)
            };
            for push in pushes.iter().flatten() {
                line.rotate(simd, cells, push);
            }
        }
    }
}

struct Flow<'a> {
    surveys: &'a Surveys,
    context: &'a Context<'a>,
    favoured: Side,
}

impl Flow<'_> {
    #[inline(always)]
    fn room(&self, line: &Line, part: &Range<i32>, side: Side) -> i32 {
        movement::flow_room(
            line.stretch(movement::beyond(part, side), side, |word| word.open),
            side,
            self.favoured,
        )
    }

    #[inline(always)]
    fn loaded_push(
        &self,
        line: &Line,
        cells: &LineCells<'_>,
        (part, side): (Range<i32>, Side),
    ) -> Option<Push> {
        if part.is_empty() {
            return None;
        }
        let &Context { database, tick, .. } = self.context;
        let (count, room) = (line.count(&part, |word| word.loaded), self.room(line, &part, side));
        if count == 0 || room == 0 {
            return None;
        }
        let into_gas = line.has(movement::beyond(&part, side), |word| word.free_gas);
        let chosen =
            line.nth(part.start, movement::hole_index(tick, line.y, count, side, into_gas), |word| {
                word.loaded
            });
        let liquid = database.record(cells.id(chosen));
        if !tick.stream(Purpose::Flow).allows(movement::flow_chance(liquid, &part), chosen, line.y) {
            return None;
        }
        let mut depth = 0;
        for column in words_of(&part) {
            // More depth could not push it past the room that it has.
            if depth == MAX_DEPTH || movement::push_distance(tick, liquid, depth) >= room {
                break;
            }
            let loaded = line.word(column).loaded & within(&part, column);
            depth = depth.max(deepest_load(self.surveys, column, line.y as usize, loaded));
        }
        Some(Push::from_hole(part, side, chosen, movement::push_distance(tick, liquid, depth).min(room)))
    }

    #[inline(always)]
    fn film_pushes(&self, line: &Line, cells: &mut LineCells<'_>, run: Range<i32>) -> [Option<Push>; 2] {
        let [left, right] = [steps_to_drop(line, run.start - 1, LEFT), steps_to_drop(line, run.end, RIGHT)];
        if left.min(right) > 2 * MAX_PUSH {
            return [None, None];
        }
        let first = line.find(run.start, RIGHT, |word| word.pooled);
        let liquid = self.context.database.record(cells.id(first));
        let open = [left, right].map(|steps| steps <= movement::film_sight(liquid));
        if open == [false, false] || liquid.flow_chance == 0 {
            return [None, None];
        }
        cells.keep_awake(first);
        let mut pushes = [None, None];
        if self.context.tick.stream(Purpose::Flow).allows(liquid.flow_chance, first, line.y) {
            for (index, (part, side)) in movement::split_run(run, open, self.favoured).into_iter().enumerate()
            {
                if !part.is_empty() {
                    let distance = movement::film_distance(liquid)
                        .min([left, right][index])
                        .min(self.room(line, &part, side));
                    pushes[index] = (distance > 0).then(|| Push::whole(part, side, distance));
                }
            }
        }
        pushes
    }
}

/// The steps over open cells from a run's end, past which lies `x`, to the first with an open cell under it.
#[inline(always)]
fn steps_to_drop(line: &Line, x: i32, side: Side) -> i32 {
    let level = line.stretch(x, side, |word| word.open & !word.open_below);
    if level < 2 * MAX_PUSH && line.has(x + side * level, |word| word.open) { level + 1 } else { i32::MAX }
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
