//! Flow, Spread, Slide and Drift: the passes that move cells within their row.
//!
//! All four decide from the world as it was before Flow. A cell that one of them moves takes no part
//! in the later ones, so rows are independent, and so are the moves within a pass.

use std::ops::Range;

use super::grid::Grid;
use crate::backend::{Pass, Tick};
use crate::rules::chance::Purpose;
use crate::rules::movement::{self, MAX_DEPTH, MAX_PUSH, Push, RIGHT, Side};
use crate::{BakedDatabase, Cell};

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
    if tick.runs(Pass::Flow) {
        row.flow();
    }
    if tick.runs(Pass::Spread) {
        row.spread();
    }
    if tick.runs(Pass::Slide) {
        row.slide();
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

    /// A run of liquid, with the powder and bubbles that it carries, shifts out of its open ends.
    fn flow(&mut self) {
        let favoured = movement::favoured_side(self.tick, self.y);
        let carried = |cell: Cell| cell.is_liquid() || cell.is_afloat() || cell.is_bubble();
        for run in self.before.runs(self.y, carried, |_, _| true) {
            let open = [run.start - 1, run.end].map(|x| self.at(x).is_open());
            for (part, side) in movement::split_run(run, open, favoured) {
                let Some(push) = self.push(part, side, favoured) else { continue };
                let cells = push.cells.start as usize..push.cells.end as usize;
                self.moved[cells.clone()].fill(true);
                match push.side {
                    RIGHT => self.cells[cells].rotate_right(push.distance as usize),
                    _ => self.cells[cells].rotate_left(push.distance as usize),
                }
            }
        }
    }

    fn push(&self, part: Range<i32>, side: Side, favoured: Side) -> Option<Push> {
        let load = |x: i32| {
            (1..=MAX_DEPTH as i32).take_while(|up| self.before.at(x, self.y + up).is_settled()).count()
        };
        // The top row of a pool carries no load, which is why a pool comes to rest.
        let loaded: Vec<i32> = part
            .clone()
            .filter(|&x| self.at(x).is_pooled() && self.before.at(x, self.y + 1).is_settled())
            .collect();
        let depth = loaded.iter().map(|&x| load(x)).max()?;
        let chosen = loaded[movement::hole_index(self.tick, self.y, loaded.len() as u32) as usize];
        let liquid = self.database.record(self.at(chosen).id);
        let end = if side == RIGHT { part.end - 1 } else { part.start };
        let gap = (1..=2 * MAX_PUSH).take_while(|step| self.at(end + side * step).is_open()).count();
        let room = movement::flow_room(gap as i32, side, favoured);
        let distance = movement::push_distance(self.tick, liquid, depth as u32).min(room);
        let flows =
            distance > 0 && self.tick.stream(Purpose::Flow).allows(liquid.flow_chance, chosen, self.y);
        flows.then(|| Push::new(part, side, chosen, distance))
    }

    /// Where a run meets a lighter liquid, its nearest cell with more of itself on top trades with that liquid.
    fn spread(&mut self) {
        let side = movement::spread_side(self.tick, self.y);
        let mut trades = Vec::new();
        for run in self.before.pools(self.y) {
            let id = self.at(run.start).id;
            let beyond = if side == RIGHT { run.end } else { run.start - 1 };
            let chance =
                movement::spread_chance(self.database.record(id), self.database.record(self.at(beyond).id));
            let covered = run.filter(|&x| self.before.at(x, self.y + 1).id == id);
            let Some(from) = covered.min_by_key(|x| x.abs_diff(beyond)) else { continue };
            if self.at(beyond).is_pooled()
                && chance > 0
                && !self.moved[from as usize]
                && !self.moved[beyond as usize]
            {
                trades.push((from, beyond, chance));
            }
        }
        for &(from, to, chance) in &trades {
            if trades.iter().all(|other| other.0 != to) {
                self.try_swap(Purpose::Spread, chance, from, to);
            }
        }
    }

    /// A resting cell steps aside where the way down is free; Fall then drops it.
    /// The side cell must give way too, which seals corners.
    fn slide(&mut self) {
        let first = movement::favoured_side(self.tick, self.y);
        for (under_liquid, side) in [(false, first), (false, -first), (true, first), (true, -first)] {
            for x in 0..self.before.width {
                let (cell, beside, below) =
                    (self.at(x), self.at(x + side), self.before.at(x + side, self.y - 1));
                let (mover, other) = (self.database.record(cell.id), self.database.record(beside.id));
                if !under_liquid && cell.is_settled() && beside.is_open() && below.is_open() {
                    self.try_swap(Purpose::Slide, mover.flow_chance, x, x + side);
                }
                let grounded_grain = cell.is_powder() && cell.is_resting() && !cell.is_afloat();
                if under_liquid && grounded_grain && beside.is_pooled() && below.id == beside.id {
                    self.try_swap(Purpose::Slide, movement::wet_slide_chance(mover, other), x, x + side);
                }
            }
        }
    }

    /// Gas trades places with the empty cell or other gas beside it.
    fn drift(&mut self) {
        for x in (movement::drift_parity(self.tick, self.y)..self.before.width).step_by(2) {
            let (left, right) = (self.at(x), self.at(x + 1));
            if left.is_open() && right.is_open() && left.id != right.id {
                let chance =
                    movement::drift_chance(self.database.record(left.id), self.database.record(right.id));
                self.try_swap(Purpose::Drift, chance, x, x + 1);
            }
        }
    }
}
