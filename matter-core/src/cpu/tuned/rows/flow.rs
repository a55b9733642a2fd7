//! Flow: finds the runs that hold resting liquid and have an open end, and pushes them.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use fearless_simd_macros::simd;

use super::cells::BandCells;
use super::line::Line;
use super::stripe::{Mask, RunEnds, Stripe};
use crate::base::bits::{within, words_of};
use crate::base::geometry::SIDE;
use crate::cpu::tuned::engine::Context;
use crate::cpu::tuned::survey::Surveys;
use crate::rules::movement::{self, LEFT, MAX_PUSH, MAX_REPOSE, Push, RIGHT, SHORT_RUN, Side};
use crate::rules::passes::Purpose;

#[simd]
#[inline(never)]
pub(super) fn flow<S: Simd>(
    simd: S,
    stripe: &mut Stripe,
    cells: &mut BandCells<'_>,
    surveys: &Surveys,
    context: &Context<'_>,
) {
    if !(stripe.prospects.open && stripe.prospects.pooled) {
        return;
    }
    let (mut resting_runs, mut loaded_runs, mut runs_open_left) =
        (RunEnds::new(simd), RunEnds::new(simd), RunEnds::new(simd));
    let mut runs_level_left = RunEnds::new(simd);
    let favoured = movement::favoured_side(context.tick, stripe.y as i32);
    for column in stripe.span.start..stripe.span.end + 1 {
        // The word past the span only ends the runs that reach it.
        let carried = if column < stripe.span.end {
            stripe.get(simd, column, Mask::Carried)
        } else {
            u64x8::splat(simd, 0)
        };
        let perched =
            stripe.beside(simd, column, LEFT, Mask::Drop) | stripe.beside(simd, column, RIGHT, Mask::Drop);
        let ends = resting_runs.next(carried, carried & stripe.get(simd, column, Mask::Pooled) & !perched);
        let loaded = loaded_runs.next(carried, carried & stripe.get(simd, column, Mask::Loaded));
        let open_left = runs_open_left.next(carried, carried & stripe.beside(simd, column, LEFT, Mask::Open));
        let open_right = stripe.get(simd, column, Mask::Open);
        let (mut long, mut level) = (ends, [carried, ends]);
        for steps in 1..SHORT_RUN as u32 + 2 {
            long &= stripe.ahead(simd, column, LEFT, steps, Mask::Carried);
        }
        level[1] &= stripe.get(simd, column, Mask::Level);
        for steps in 1..MAX_REPOSE as u32 + 1 {
            level[0] &= stripe.ahead(simd, column, LEFT, steps, Mask::Level);
            if steps < MAX_REPOSE as u32 {
                level[1] &= stripe.ahead(simd, column, RIGHT, steps, Mask::Level);
            }
        }
        let films = ends & !loaded & (runs_level_left.next(carried, level[0]) | level[1]);
        for (row, lane) in stripe.found(long & (open_left | open_right) | films) {
            let (mut line, end) = (stripe.line(cells, row), (column * SIDE + lane) as i32);
            let flow = Flow { surveys, context, favoured };
            let run = line.past(end - 1, LEFT, Mask::Carried) + 1..end;
            let pushes = if loaded[row] >> lane & 1 != 0 {
                line.keep_awake(run.start);
                let open = [open_left[row], open_right[row]].map(|ends| ends >> lane & 1 != 0);
                let [left, right] = movement::split_run(run, open, flow.favoured);
                [flow.loaded_push(&line, left), flow.loaded_push(&line, right)]
            } else {
                flow.film_pushes(&mut line, run)
            };
            for push in pushes.iter().flatten() {
                line.rotate(simd, push);
                let ahead = push.front() + push.side;
                if line.has(ahead, Mask::FreeGas) && flow.is_solid([ahead, line.y + 1]) {
                    line.submerge(push.hole());
                }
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
    fn is_solid(&self, [x, y]: [i32; 2]) -> bool {
        self.surveys.line(y as usize).at(x as usize / SIDE).solid() >> (x & 63) & 1 != 0
    }

    #[inline(always)]
    fn room(&self, line: &Line<'_, '_>, part: &Range<i32>, side: Side) -> i32 {
        movement::flow_room(line.stretch(movement::beyond(part, side), side, Mask::Open), side, self.favoured)
    }

    #[inline(always)]
    fn loaded_push(&self, line: &Line<'_, '_>, (part, side): (Range<i32>, Side)) -> Option<Push> {
        if part.is_empty() || line.is_left_to_pressure(&part, side) {
            return None;
        }
        let &Context { database, tick, .. } = self.context;
        let (count, room) = (line.count(&part, Mask::Loaded), self.room(line, &part, side));
        if count == 0 || room == 0 {
            return None;
        }
        let into_gas = line.has(movement::beyond(&part, side), Mask::FreeGas);
        let chosen =
            line.nth(part.start, movement::hole_index(tick, line.y, count, side, into_gas), Mask::Loaded);
        let liquid = database.record(line.id(chosen));
        if !tick.stream(Purpose::Flow).allows(movement::flow_chance(liquid, &part), chosen, line.y) {
            return None;
        }
        let length = part.len() as u32;
        let distance_at = |depth: u32| movement::push_distance(tick, liquid, depth).min(room);
        let (mut depth, limit) = (0, movement::greatest_depth(length));
        let farthest = distance_at(limit);
        let mut distance = 1;
        for column in words_of(&part) {
            if distance == farthest {
                break;
            }
            let loaded = line.word(column, Mask::Loaded) & within(&part, column);
            depth = depth.max(deepest_load(self.surveys, column, line.y as usize, loaded, limit));
            distance = distance_at(depth);
        }
        Some(Push::from_hole(part, side, chosen, distance))
    }

    #[inline(always)]
    fn film_pushes(&self, line: &mut Line<'_, '_>, run: Range<i32>) -> [Option<Push>; 2] {
        let [left, right] = [line.steps_to_drop(run.start - 1, LEFT), line.steps_to_drop(run.end, RIGHT)];
        if left.min(right) > 2 * MAX_PUSH {
            return [None, None];
        }
        let first = line.nth(run.start, 0, Mask::Pooled);
        let liquid = self.context.database.record(line.id(first));
        let open = [left, right].map(|steps| steps <= movement::film_sight(liquid));
        if open == [false, false] || liquid.flow_chance == 0 {
            return [None, None];
        }
        line.keep_awake(first);
        let mut pushes = [None, None];
        if self.context.tick.stream(Purpose::Flow).allows(liquid.flow_chance, first, line.y) {
            for (index, (part, side)) in movement::split_run(run, open, self.favoured).into_iter().enumerate()
            {
                if !part.is_empty() && !line.is_left_to_pressure(&part, side) {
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

/// The height of the tallest stack of resting cells on the `lanes` of row `y`, up to `limit`.
#[inline(always)]
fn deepest_load(surveys: &Surveys, column: usize, y: usize, mut lanes: u64, limit: u32) -> u32 {
    for depth in 0..limit {
        lanes &= surveys.line(y + 1 + depth as usize).at(column).settled();
        if lanes == 0 {
            return depth;
        }
    }
    limit
}
