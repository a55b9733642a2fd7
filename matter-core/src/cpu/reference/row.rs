//! Jam, Flow, Spread, Slide, Billow and Drift: the passes that move cells within their row.
//!
//! All of them decide from the world as it was before the first. A cell that one of them moves takes no part
//! in the later ones, so rows are independent, and so are the moves within a pass.

use std::ops::Range;

use super::grid::Grid;
use crate::baked::BakedDatabase;
use crate::base::chance::Purpose;
use crate::cell::Cell;
use crate::rules::movement::{
    self, BILLOW_REACH, BILLOW_RUN, LEFT, MAX_DEPTH, MAX_JAM, MAX_PUSH, Push, RIGHT, Repose, Side,
};
use crate::rules::tick::{Pass, Tick};

struct Row<'a> {
    before: &'a Grid,
    cells: &'a mut [Cell],
    moved: Vec<bool>,
    y: i32,
    database: &'a BakedDatabase,
    tick: &'a Tick,
}

pub(super) fn move_sideways(
    before: &Grid,
    cells: &mut [Cell],
    y: i32,
    database: &BakedDatabase,
    tick: &Tick,
) {
    let mut row = Row { before, moved: vec![false; cells.len()], cells, y, database, tick };
    if tick.runs(Pass::Jam) {
        row.jam();
    }
    if tick.runs(Pass::Flow) {
        row.flow();
    }
    if tick.runs(Pass::Spread) {
        row.spread();
    }
    if tick.runs(Pass::Slide) {
        row.slide();
    }
    if tick.runs(Pass::Billow) {
        row.billow();
    }
    if tick.runs(Pass::Drift) {
        row.drift();
    }
}

impl Row<'_> {
    fn at(&self, x: i32) -> Cell {
        self.before.at(x, self.y)
    }

    fn try_swap(&mut self, purpose: Purpose, chance: u8, from: i32, to: i32) {
        let places = [from as usize, to as usize];
        if places.iter().all(|&x| !self.moved[x]) && self.tick.stream(purpose).allows(chance, from, self.y) {
            self.cells.swap(places[0], places[1]);
            places.iter().for_each(|&x| self.moved[x] = true);
        }
    }

    /// Without this, the column over a hole would drop out of a heap as one rod.
    fn jam(&mut self) {
        for run in self.before.runs(self.y, |cell| cell.is_powder() && !cell.is_resting(), |_, _| true) {
            let width = run.len() as i32;
            if width <= MAX_JAM && self.at(run.start - 1).is_powder() && self.at(run.end).is_powder() {
                run.for_each(|x| self.cells[x as usize].motion = movement::jammed_motion(self.at(x), width));
            }
        }
    }

    /// A run of liquid, with the powder and bubbles that it carries, shifts out of its open ends.
    fn flow(&mut self) {
        let carried = |cell: Cell| cell.is_liquid() || cell.is_afloat() || cell.is_bubble();
        for run in self.before.runs(self.y, carried, |_, _| true) {
            // A drop that is perched over an edge is left to Slide.
            let is_drop = |x: i32| self.at(x).is_open() && self.before.at(x, self.y - 1).is_open();
            if !run.clone().any(|x| self.at(x).is_pooled() && !is_drop(x - 1) && !is_drop(x + 1)) {
                continue;
            }
            let loaded = run.clone().any(|x| self.is_loaded(x));
            for push in
                if loaded { self.loaded_pushes(run) } else { self.film_pushes(run) }.into_iter().flatten()
            {
                self.rotate(&push);
            }
        }
    }

    fn rotate(&mut self, push: &Push) {
        let cells = push.cells.start as usize..push.cells.end as usize;
        self.moved[cells.clone()].fill(true);
        match push.side {
            RIGHT => self.cells[cells].rotate_right(push.distance as usize),
            _ => self.cells[cells].rotate_left(push.distance as usize),
        }
    }

    /// Under a resting cell, or at the head of a pipe that turns into a slot one cell high.
    fn is_loaded(&self, x: i32) -> bool {
        let (cell, above, below) =
            (self.at(x), self.before.at(x, self.y + 1), |x| self.before.at(x, self.y - 1));
        let is_ledge = |x: i32| below(x).is_solid() && !self.at(x).is_solid();
        let at_a_bend = above.is_solid() && below(x).id == cell.id && (is_ledge(x - 1) || is_ledge(x + 1));
        cell.is_pooled() && (above.is_settled() || at_a_bend)
    }

    /// The open cells past `part`, nearest first.
    fn gap(&self, part: &Range<i32>, side: Side) -> impl Iterator<Item = i32> + use<'_> {
        let first = movement::beyond(part, side);
        (0..2 * MAX_PUSH).map(move |step| first + side * step).take_while(|&x| self.at(x).is_open())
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
            let depth = loaded.iter().map(|&x| load(x)).max()?;
            let into_gas = self.at(movement::beyond(&part, side)).is_gas();
            let chosen =
                loaded[movement::hole_index(self.tick, self.y, loaded.len() as u32, side, into_gas) as usize];
            let liquid = self.database.record(self.at(chosen).id);
            let distance = movement::push_distance(self.tick, liquid, depth as u32, part.len() as u32)
                .min(self.room(&part, side));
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

    /// Where a run meets a lighter liquid, one of its cells trades with that liquid's first.
    /// Each must have more of itself on top, so that a level boundary and a rising drop stay as they are.
    fn spread(&mut self) {
        let side = movement::spread_side(self.tick, self.y);
        let is_covered = |x: i32| self.at(x).is_pooled() && self.before.at(x, self.y + 1).id == self.at(x).id;
        let mut trades = Vec::new();
        for run in self.before.pools(self.y) {
            let to = movement::beyond(&run, side);
            let covered: Vec<i32> = run.filter(|&x| is_covered(x)).collect();
            if covered.is_empty() || !is_covered(to) {
                continue;
            }
            let from =
                covered[movement::hole_index(self.tick, self.y, covered.len() as u32, side, false) as usize];
            let [liquid, other] = [from, to].map(|x| self.database.record(self.at(x).id));
            let chance = movement::spread_chance(liquid, other);
            if chance > 0 && !self.moved[from as usize] && !self.moved[to as usize] {
                trades.push((from, to, chance));
            }
        }
        for &(from, to, chance) in &trades {
            if trades.iter().all(|other| other.0 != to) {
                self.try_swap(Purpose::Spread, chance, from, to);
            }
        }
    }

    /// A resting cell steps aside where the way down is free; Fall then drops it.
    /// So does a falling grain that brushes a heap, which fills a shaft from its walls.
    /// The side cell must give way too, which seals corners.
    /// Much friction asks for a deeper drop, and little lets a grain roll to one farther off.
    fn slide(&mut self) {
        let first = movement::favoured_side(self.tick, self.y);
        for (under_liquid, side) in [(false, first), (false, -first), (true, first), (true, -first)] {
            for x in 0..self.before.width {
                let (cell, beside, below) =
                    (self.at(x), self.at(x + side), self.before.at(x + side, self.y - 1));
                let (mover, other) = (self.database.record(cell.id), self.database.record(beside.id));
                let behind = self.at(x - side);
                let slides =
                    cell.is_settled() || (cell.is_powder() && behind.is_powder() && behind.is_resting());
                let Repose { rise, run } = movement::repose(mover, cell.grain);
                let mut depths = (2..=rise).map(|depth| self.before.at(x + side, self.y - depth));
                if !under_liquid && slides && beside.is_open() && !self.moved[(x + side) as usize] {
                    let is_drop = |x: i32| self.before.at(x, self.y - 1).is_open();
                    let path = self.gap(&(x..x + 1), side);
                    let to = if below.is_open() {
                        let stride = movement::stride(self.tick, mover, x, self.y) as usize;
                        path.take(stride)
                            .take_while(|&x| is_drop(x))
                            .last()
                            .filter(|_| depths.all(Cell::is_open))
                    } else {
                        path.take(run as usize).find(|&x| is_drop(x)).filter(|_| cell.is_resting())
                    };
                    if let Some(to) = to {
                        self.try_swap(Purpose::Slide, movement::step_chance(mover), x, to);
                    }
                    continue;
                }
                let grounded_grain = cell.is_powder() && cell.is_resting() && !cell.is_afloat();
                if under_liquid
                    && grounded_grain
                    && beside.is_pooled()
                    && below.id == beside.id
                    && depths.all(Cell::is_pooled)
                {
                    self.try_swap(Purpose::Slide, movement::wet_slide_chance(mover, other), x, x + side);
                }
            }
        }
    }

    /// The front of a long run of gas moves on into empty cells, so that a cloud flattens under a ceiling.
    fn billow(&mut self) {
        let side = movement::spread_side(self.tick, self.y);
        for run in self.before.runs(self.y, |cell| cell.is_gas() && cell.is_open(), |_, _| true) {
            let (to, length) = (movement::beyond(&run, side), (run.len() as i32).min(BILLOW_REACH));
            let room = self.gap(&run, side).take_while(|&x| self.at(x).is_empty()).count() as i32;
            if length < BILLOW_RUN || room == 0 {
                continue;
            }
            let push = movement::billow(self.tick, [to, self.y], side, length, room);
            let chance = self.database.record(self.at(to - side).id).drift_chance;
            if push.cells.clone().all(|x| !self.moved[x as usize])
                && self.tick.stream(Purpose::Billow).allows(chance, to, self.y)
            {
                self.rotate(&push);
            }
        }
    }

    /// Gas trades places with the empty cell or other gas beside it, and a bubble with the liquid beside it.
    fn drift(&mut self) {
        for x in (self.tick.side_parity..self.before.width).step_by(2) {
            let (left, right) = (self.at(x), self.at(x + 1));
            let [first, second] = [left, right].map(|cell| self.database.record(cell.id));
            if left.is_open() && right.is_open() && left.id != right.id {
                self.try_swap(Purpose::Drift, movement::drift_chance(first, second), x, x + 1);
            } else if left.is_bubble() && right.is_pooled() || left.is_pooled() && right.is_bubble() {
                self.try_swap(Purpose::Drift, movement::wobble_chance(first, second), x, x + 1);
            }
        }
    }
}
