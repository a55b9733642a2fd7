//! What bodies do before each tick: block the empty cells that they cover, and move the matter out of the others.
//!
//! A blocked cell is a [`Cell::SHELL`], which every pass takes for a wall. Shells are no part of the state. They are
//! laid anew from the bodies before each tick, and no hash, save or read shows them.

use std::sync::Arc;

use super::displace::Mover;
use super::pose::PoseRecord;
use super::{BodyId, BodyState, Form};
use crate::baked::key;
use crate::geometry::Size;
use crate::query::flood::CellSet;
use crate::rules::movement::{MAX_PUSH, MAX_SPEED};
use crate::simulation::surgery::{Bitmap, Surgery};
use crate::{Cell, Simulation};

/// The farthest that a free cell moves in one pass.
const STRIDE: i32 = MAX_PUSH;
const _: () = assert!(STRIDE >= MAX_SPEED as i32 / 4);

/// Where each body has last laid shells, in the order of their IDs.
#[derive(Default)]
pub(in crate::simulation) struct Shells(Vec<Laid>);

struct Laid {
    id: BodyId,
    form: Form,
    pose: PoseRecord,
    /// In how many steps it has swept there.
    steps: u32,
    footprint: Arc<Bitmap>,
    blocked: Arc<Bitmap>,
}

impl Laid {
    fn block(&self, surgery: &mut Surgery<'_>) {
        for (column, y, lanes) in self.blocked.pieces() {
            let [occupied, shells] = surgery.occupancy(column, y);
            surgery.set_vacant(column, y, lanes & !(occupied | shells), Cell::SHELL);
        }
    }

    /// Takes its shells away, but for those that `kept` blocks too.
    fn clear(&self, surgery: &mut Surgery<'_>, kept: Option<&Self>) {
        for (column, y, lanes) in self.blocked.pieces() {
            let left = lanes & !kept.map_or(0, |kept| kept.blocked.word(column, y as i32));
            let shells = if left == 0 { 0 } else { surgery.occupancy(column, y)[1] };
            surgery.set_vacant(column, y, left & shells, Cell::EMPTY);
        }
    }
}

impl Shells {
    pub fn are_laid(&self) -> bool {
        !self.0.is_empty()
    }

    fn find(&self, id: BodyId) -> Option<&Laid> {
        self.0.binary_search_by_key(&id, |laid| laid.id).ok().map(|index| &self.0[index])
    }

    pub fn footprint(&self, id: BodyId, form: &Form, pose: PoseRecord, size: Size) -> Arc<Bitmap> {
        match self.find(id).filter(|laid| laid.pose == pose && laid.form == *form) {
            Some(laid) => Arc::clone(&laid.footprint),
            None => form.footprint(pose, size).into(),
        }
    }
}

impl Simulation {
    /// The cells that the bodies covered in the last tick. Unlike the shells, it follows from the state alone.
    pub(super) fn cover(&self) -> &CellSet {
        self.cover.get_or_init(|| {
            let mut cover = CellSet::new(self.state.size);
            for (id, body) in self.state.bodies.iter() {
                let Some(pose) = body.previous else { continue };
                let footprint = self.shells.footprint(id, &body.form, pose, self.state.size);
                footprint.pieces().for_each(|(column, y, lanes)| cover.add(column, y, lanes));
            }
            cover
        })
    }

    /// Takes every shell away until the next tick. A command that looks for room does this first, since a world that has
    /// just been restored has no shells, and must find the same room.
    pub(in crate::simulation) fn clear_shells(&mut self) {
        let old = std::mem::take(&mut self.shells);
        self.operate(|surgery, _| {
            surgery.expect(old.0.iter().map(|laid| laid.blocked.bounds));
            old.0.iter().for_each(|laid| laid.clear(surgery, None));
        });
    }

    pub(in crate::simulation) fn run_bodies(&mut self) {
        if self.state.bodies.is_empty() && !self.shells.are_laid() {
            return;
        }
        let (bodies, old, size) =
            (self.state.bodies.clone(), std::mem::take(&mut self.shells), self.state.size);
        let lay = |(id, body): (BodyId, &BodyState)| {
            let footprint = old.footprint(id, &body.form, body.pose, size);
            let steps = body.sweep_steps(&footprint, size);
            Laid {
                id,
                form: body.form.clone(),
                pose: body.pose,
                steps,
                blocked: Arc::clone(&footprint),
                footprint,
            }
        };
        let mut new = Shells(bodies.iter().map(lay).collect());
        let mobile =
            self.database.records.substances[1..].iter().filter(|record| record.key & key::SOLID == 0);
        let tight_layers = mobile.fold(u32::MAX, |layers, record| layers & record.displacement_mask);
        self.operate(|surgery, air| {
            surgery.expect(old.0.iter().chain(&new.0).map(|laid| laid.footprint.bounds.grown(64)));
            let choose_blocked = |surgery: &mut Surgery<'_>, laid: &mut Laid, body: &BodyState| {
                if body.layers & tight_layers == 0 {
                    laid.blocked = sieved(surgery, &laid.footprint, body.layers);
                }
            };
            for (laid, body) in new.0.iter_mut().zip(bodies.values()).filter(|(laid, _)| laid.steps == 1) {
                choose_blocked(surgery, laid, body);
            }
            for laid in &old.0 {
                laid.clear(surgery, new.find(laid.id).filter(|laid| laid.steps == 1));
            }
            new.0.iter().filter(|laid| laid.steps == 1).for_each(|laid| laid.block(surgery));
            // A fast body has no shells while it sweeps.
            let mut mover = Mover::new();
            for (laid, body) in new.0.iter_mut().zip(bodies.values()).filter(|(laid, _)| laid.steps > 1) {
                for pose in body.poses_on_the_way(laid.steps) {
                    mover.displace(surgery, air, laid.id, body, &body.form.footprint(pose, size), None);
                }
                choose_blocked(surgery, laid, body);
                laid.block(surgery);
            }
            for (laid, body) in new.0.iter().zip(bodies.values()) {
                mover.displace(surgery, air, laid.id, body, &laid.footprint, Some(&laid.blocked));
            }
        });
        drop(bodies);
        for laid in &new.0 {
            if self.state.bodies.get(laid.id).is_some_and(|body| body.previous != Some(laid.pose)) {
                self.state
                    .bodies
                    .get_mut(laid.id)
                    .into_iter()
                    .for_each(|body| body.previous = Some(laid.pose));
                self.cover.take();
            }
        }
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
