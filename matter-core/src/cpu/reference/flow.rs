//! Flow: liquid moves along its row, faster under a load.

use std::ops::Range;

use super::row::Row;
use crate::cell::Cell;
use crate::rules::movement::{self, LEFT, MAX_DEPTH, MAX_REPOSE, Push, RIGHT, SHORT_RUN, Side};
use crate::rules::passes::Purpose;

/// Liquid, and the powder and bubbles that it carries.
pub(super) fn is_carried(cell: Cell) -> bool {
    cell.is_liquid() || cell.is_afloat() || cell.is_bubble()
}

/// A run of liquid shifts out of its open ends. Gas that it drives out from under a roof becomes bubbles.
pub(super) fn flow(row: &mut Row<'_>) {
    for run in row.before.runs(row.y, is_carried, |_, _| true) {
        // A drop that is perched over an edge is left to Slide.
        let is_drop = |x: i32| row.at(x).is_open() && row.before.at(x, row.y - 1).is_open();
        if !run.clone().any(|x| row.at(x).is_pooled() && !is_drop(x - 1) && !is_drop(x + 1)) {
            continue;
        }
        let loaded = run.clone().any(|x| row.is_loaded(x));
        // So is a short run, unless it is a film that may see a way down beyond the reach of Slide.
        let is_level =
            |side: Side| row.gap(&run, side).take_while(|&x| !is_drop(x)).count() as i32 >= MAX_REPOSE;
        if run.len() as i32 <= SHORT_RUN && (loaded || !is_level(LEFT) && !is_level(RIGHT)) {
            continue;
        }
        for push in if loaded { row.loaded_pushes(run) } else { row.film_pushes(run) }.into_iter().flatten() {
            // Pressure moves liquid that it has swept, but it takes thick gas for a wall.
            let ahead = push.front() + push.side;
            if row.at(push.front()).is_swept() && !row.at(ahead).is_gas() {
                continue;
            }
            row.rotate(&push);
            if row.at(ahead).is_gas() && row.before.at(ahead, row.y + 1).is_solid() {
                push.hole().for_each(|x| row.cells[x as usize] = row.cells[x as usize].submerged());
            }
        }
    }
}

impl Row<'_> {
    /// Under a resting cell, or at the head of a pipe that turns into a slot one cell high.
    pub fn is_loaded(&self, x: i32) -> bool {
        let (cell, above, below) =
            (self.at(x), self.before.at(x, self.y + 1), |x| self.before.at(x, self.y - 1));
        let is_ledge = |x: i32| below(x).is_solid() && !self.at(x).is_solid();
        let at_a_bend = above.is_solid() && below(x).id == cell.id && (is_ledge(x - 1) || is_ledge(x + 1));
        cell.is_pooled() && (above.is_settled() || at_a_bend)
    }

    fn room(&self, part: &Range<i32>, side: Side) -> i32 {
        movement::flow_room(
            self.gap(part, side).count() as i32,
            side,
            movement::favoured_side(self.tick, self.y),
        )
    }

    /// Under load, a hole opens in the run and the cells ahead of it move on, farther at greater depth.
    fn loaded_pushes(&self, run: Range<i32>) -> [Option<Push>; 2] {
        let load = |x: i32| {
            (1..=MAX_DEPTH as i32).take_while(|up| self.before.at(x, self.y + up).is_settled()).count()
        };
        let open = [LEFT, RIGHT].map(|side| self.gap(&run, side).count() > 0);
        movement::split_run(run, open, movement::favoured_side(self.tick, self.y)).map(|(part, side)| {
            let loaded: Vec<i32> = part.clone().filter(|&x| self.is_loaded(x)).collect();
            let depth = (loaded.iter().map(|&x| load(x)).max()? as u32)
                .min(movement::greatest_depth(part.len() as u32));
            let into_gas = self.at(movement::beyond(&part, side)).is_gas();
            let chosen =
                loaded[movement::hole_index(self.tick, self.y, loaded.len() as u32, side, into_gas) as usize];
            let liquid = self.database.record(self.at(chosen).id);
            let distance = movement::push_distance(self.tick, liquid, depth).min(self.room(&part, side));
            let flows = distance > 0
                && self.tick.stream(Purpose::Flow).allows(
                    movement::flow_chance(liquid, &part),
                    chosen,
                    self.y,
                );
            flows.then(|| Push::from_hole(part, side, chosen, distance))
        })
    }

    /// With no load, a run moves only towards a way down that is near. So a level pool truly stops.
    fn film_pushes(&self, run: Range<i32>) -> [Option<Push>; 2] {
        let Some(first) = run.clone().find(|&x| self.at(x).is_pooled()) else { return [None, None] };
        let liquid = self.database.record(self.at(first).id);
        let steps_to_drop = |side: Side| {
            let mut in_sight = self.gap(&run, side).take(movement::film_sight(liquid) as usize);
            in_sight.position(|x| self.before.at(x, self.y - 1).is_open()).map_or(0, |steps| steps as i32 + 1)
        };
        let open = [LEFT, RIGHT].map(|side| steps_to_drop(side) > 0);
        let flows = self.tick.stream(Purpose::Flow).allows(liquid.flow_chance, first, self.y);
        movement::split_run(run.clone(), open, movement::favoured_side(self.tick, self.y)).map(
            |(part, side)| {
                let distance =
                    movement::film_distance(liquid).min(steps_to_drop(side)).min(self.room(&part, side));
                (flows && distance > 0 && !part.is_empty()).then(|| Push::whole(part, side, distance))
            },
        )
    }
}
