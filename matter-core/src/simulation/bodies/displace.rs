//! What bodies do before each tick: block the empty cells that they cover, and move the matter out of the others.
//!
//! A blocked cell is a [`Cell::SHELL`], which every pass takes for a wall. Shells are no part of the state. They are
//! laid anew from the bodies before each tick, and no hash, save or read shows them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::pose::PoseRecord;
use super::{BodyId, BodyState, Form};
use crate::baked::key;
use crate::geometry::{Place, Size};
use crate::row::{SIDE, plane};
use crate::rules::movement::{MAX_PUSH, MAX_SPEED};
use crate::simulation::flight::Air;
use crate::simulation::surgery::{Bitmap, Leaving, Room, Surgery};
use crate::tuned::{Ones, within, words_of};
use crate::{Cell, Simulation};

/// The farthest that a free cell moves in one pass.
const STRIDE: i32 = MAX_PUSH;
const _: () = assert!(STRIDE >= MAX_SPEED as i32 / 4);
/// How often a body looks far for room, if only a few cells lack it.
const PATIENCE: u64 = 16;
/// How far above and below a body it looks first.
const MARGIN: u32 = 6;
/// How far round a buried body its trail may reach.
const TRAIL: u32 = 4;

/// Where each body has last laid shells, in the order of their IDs.
#[derive(Default)]
pub(in crate::simulation) struct Shells(Vec<Laid>);

struct Laid {
    id: BodyId,
    form: Form,
    pose: PoseRecord,
    footprint: Arc<Bitmap>,
    blocked: Arc<Bitmap>,
}

impl Laid {
    fn vacated(&self, place: Place) -> Cell {
        if self.blocked.contains(place) { Cell::SHELL } else { Cell::EMPTY }
    }
}

impl Shells {
    pub fn are_laid(&self) -> bool {
        !self.0.is_empty()
    }

    fn find(&self, id: BodyId) -> Option<&Laid> {
        self.0.binary_search_by_key(&id, |laid| laid.id).ok().map(|index| &self.0[index])
    }

    pub fn footprint(&self, id: BodyId, body: &BodyState, size: Size) -> Arc<Bitmap> {
        match self.find(id).filter(|laid| laid.pose == body.pose && laid.form == body.form) {
            Some(laid) => Arc::clone(&laid.footprint),
            None => body.form.footprint(body.pose, size).into(),
        }
    }
}

impl Simulation {
    pub(in crate::simulation) fn run_bodies(&mut self) {
        if self.state.bodies.is_empty() && !self.shells.are_laid() {
            return;
        }
        let (bodies, old, size) =
            (Arc::clone(&self.state.bodies), std::mem::take(&mut self.shells), self.state.size);
        let lay = |(&id, body): (&BodyId, &BodyState)| {
            let footprint = old.footprint(id, body, size);
            Laid { id, form: body.form.clone(), pose: body.pose, blocked: Arc::clone(&footprint), footprint }
        };
        let mut new = Shells(bodies.iter().map(lay).collect());
        let mobile =
            self.database.records.substances[1..].iter().filter(|record| record.key & key::SOLID == 0);
        let tight_layers = mobile.fold(u32::MAX, |layers, record| layers & record.displacement_mask);
        self.operate(|surgery, air| {
            surgery.expect(old.0.iter().chain(&new.0).map(|laid| laid.footprint.bounds.grown(64)));
            for (laid, body) in
                new.0.iter_mut().zip(bodies.values()).filter(|(_, body)| body.layers & tight_layers == 0)
            {
                laid.blocked = sieved(surgery, &laid.footprint, body.layers);
            }
            for laid in &old.0 {
                let kept = new.find(laid.id).map(|laid| &*laid.blocked);
                for (column, y, lanes) in laid.blocked.pieces() {
                    let left = lanes & !kept.map_or(0, |kept| kept.word(column, y as i32));
                    let shells = if left == 0 { 0 } else { surgery.occupancy(column, y)[1] };
                    surgery.set_vacant(column, y, left & shells, Cell::EMPTY);
                }
            }
            for (column, y, lanes) in new.0.iter().flat_map(|laid| laid.blocked.pieces()) {
                let [occupied, shells] = surgery.occupancy(column, y);
                surgery.set_vacant(column, y, lanes & !(occupied | shells), Cell::SHELL);
            }
            let mut mover =
                Mover { room: Room::new(), inside: Vec::new(), trail: Vec::new(), queue: VecDeque::new() };
            new.0
                .iter()
                .zip(bodies.values())
                .for_each(|(laid, body)| mover.displace(surgery, air, laid, body));
        });
        self.shells = new;
    }
}

/// Near a substance that passes through it, a body blocks only the cells that another substance could enter.
fn sieved(surgery: &mut Surgery<'_>, footprint: &Arc<Bitmap>, layers: u32) -> Arc<Bitmap> {
    let (mut guarded, mut lets_through) = (Bitmap::new(surgery.size, footprint.bounds), false);
    for place @ [x, y] in surgery.size.cut(footprint.bounds.grown(STRIDE as u32)).places() {
        let cell = surgery.get(place);
        if cell.is_empty() || cell.is_solid() {
            continue;
        }
        if surgery.database.record(cell.id).displacement_mask & layers == 0 {
            lets_through = true;
            continue;
        }
        let sideways = if cell.is_liquid() { STRIDE } else { 1 };
        guarded.add(x - sideways..x + sideways + 1, y);
        [y - 1, y + 1].into_iter().for_each(|y| guarded.add(x - 1..x + 2, y));
        (y - STRIDE..y - 1).for_each(|y| guarded.add(x..x + 1, y));
    }
    guarded.intersect(footprint);
    if lets_through { guarded.into() } else { Arc::clone(footprint) }
}

struct Mover {
    room: Room,
    /// The cells that the body in hand has to displace.
    inside: Vec<Place>,
    /// The empty cells round it, if it is buried.
    trail: Vec<Place>,
    /// Those that the flood in hand has met. Gas comes first, and leaves last.
    queue: VecDeque<Place>,
}

impl Mover {
    /// Says whether powder and liquid enclose a body, with no solid near. Then the room round it needs no flood.
    fn find_trail(&mut self, surgery: &mut Surgery<'_>, footprint: &Bitmap) -> bool {
        let area = surgery.size.cut(footprint.bounds.grown(TRAIL));
        let across = area.x..area.columns().end as i32;
        self.trail.clear();
        // From the top, where most bodies that are not buried show it.
        for y in area.rows().rev() {
            for column in words_of(&across) {
                let round = within(&across, column) & !footprint.word(column, y as i32);
                let is_rim = y == area.rows().start || y + 1 == area.rows().end;
                let inner = if is_rim { 0 } else { within(&(across.start + 1..across.end - 1), column) };
                let tests = [[u8::MAX, 1], [key::SOLID, 1], [key::POWDER | key::LIQUID, 1]];
                let [taken, solid, loose] = surgery.lanes(column, y as usize, plane::KEY, tests);
                if round & (solid | !loose & !inner) != 0 {
                    return false;
                }
                self.trail.extend(Ones(round & !taken).map(|lane| [(column * SIDE + lane) as i32, y as i32]));
            }
        }
        self.trail.reverse();
        true
    }

    fn displace(&mut self, surgery: &mut Surgery<'_>, air: &mut Air<'_>, laid: &Laid, body: &BodyState) {
        let (database, footprint) = (surgery.database, &*laid.footprint);
        self.inside.clear();
        for (column, y, lanes) in footprint.pieces() {
            let (occupied, row) = (surgery.occupancy(column, y)[0], surgery.row(column, y));
            let yields = |&lane: &usize| database.record(row.id(lane)).displacement_mask & body.layers != 0;
            self.inside.extend(
                Ones(lanes & occupied).filter(yields).map(|lane| [(column * SIDE + lane) as i32, y as i32]),
            );
        }
        if self.inside.is_empty() {
            return;
        }
        // What a moving body leaves behind is room enough, but for the few cells by which its area varies.
        let near = footprint.bounds.width + footprint.bounds.height + 8;
        let is_thorough = (air.tick + u64::from(laid.id.0)).is_multiple_of(PATIENCE);
        let may_stay = if is_thorough { 0 } else { footprint.count() / 16 };
        if self.find_trail(surgery, footprint) {
            let moved = self.inside.len().min(self.trail.len());
            for (from, &hole) in self.inside.drain(..moved).zip(&self.trail) {
                let cell = surgery.get(from);
                surgery.set(from, laid.vacated(from));
                surgery.set(hole, cell);
            }
            if self.inside.len() <= may_stay {
                return;
            }
        }
        let mut unmet = Bitmap::new(surgery.size, footprint.bounds);
        self.inside.iter().for_each(|&[x, y]| unmet.add(x..x + 1, y));
        let velocity = body.velocity(air.tick);
        self.room.forget();
        // From the middle, so that a body that comes down flat sends as much to each side.
        let middle = self.inside.len() / 2;
        self.inside.rotate_left(middle);
        for &start in &self.inside {
            if !unmet.contains(start) {
                continue;
            }
            self.room.start(surgery, start, Some(Leaving { footprint, cells: &unmet }));
            self.room.confine(footprint.bounds.grown(MARGIN).rows());
            self.queue.clear();
            let mut is_confined = true;
            for steps in 0.. {
                self.room.meet(|place @ [x, y]| {
                    unmet.change(x..x + 1, y, |word, lanes| word & !lanes);
                    self.queue.push_back(place);
                });
                while let Some(&from) = self.queue.back()
                    && let Some(hole) = self.room.next_open((air.tick + self.queue.len() as u64) & 1 != 0)
                {
                    let (cell, there) = (surgery.get(from), surgery.get(hole));
                    if there.is_empty() {
                        self.queue.pop_back();
                        surgery.set(from, laid.vacated(from));
                        if !air.splash_from_body(surgery, cell, hole, body.pose.position, velocity) {
                            surgery.set(hole, cell);
                        }
                    } else if there.is_gas() && !cell.is_gas() {
                        self.queue.rotate_right(1);
                        surgery.set(from, there);
                        surgery.set(hole, cell);
                    }
                }
                let leaving = Some(Leaving { footprint, cells: &unmet });
                if self.queue.is_empty() {
                    break;
                }
                if (!is_confined || steps < near) && self.room.grow(surgery, leaving) {
                    continue;
                }
                if is_confined && self.queue.len() > may_stay {
                    is_confined = false;
                    self.room.release(surgery, leaving);
                } else if is_confined || !self.room.go_farther(surgery, leaving) {
                    break;
                }
            }
        }
    }
}
