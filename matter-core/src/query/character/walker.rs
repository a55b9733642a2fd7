//! One move of a character: out of the ground, and then along and up or down by turns, a cell at a time.
//!
//! Outside the search for an exit, the hull moves only by sweeps, so it passes through nothing at any speed.

use super::footing::{Footing, TOUCH};
use super::obstacles::{Clearance, Firmness, Obstacles};
use super::{Mover, escape};
use crate::base::geometry::{Place, Rect};
use crate::query::hull::{SKIN, Solid};

const UP: [f64; 2] = [0.0, 1.0];
const DOWN: [f64; 2] = [0.0, -1.0];
/// How fast a buried character is pushed out of powder, and how fast it can wade in that powder, in cells a tick.
const PUSH_SPEED: f64 = 1.0;
const WADING_SPEED: f64 = 0.5;
/// A character glances off a ceiling if the normal has at least this much across its way.
const GLANCE: f64 = 0.5;

pub(super) struct Walker<'a> {
    pub obstacles: &'a Obstacles<'a>,
    pub firmness: Firmness,
    /// The highest step.
    pub climb: f64,
    pub max_slope: f64,
    pub solid: Solid,
    pub velocity: [f64; 2],
    pub ground: Option<Place>,
    pub wall: Option<Place>,
    pub ceiling: Option<Place>,
    pub is_buried: bool,
}

fn climb(mover: &Mover) -> f64 {
    mover.step_height.max(mover.max_slope.ceil()).into()
}

impl<'a> Walker<'a> {
    pub fn new(obstacles: &'a Obstacles<'a>, solid: Solid, mover: &Mover, velocity: [f64; 2]) -> Self {
        Self {
            obstacles,
            firmness: Firmness::Any,
            climb: climb(mover),
            max_slope: mover.max_slope.into(),
            solid,
            velocity,
            ground: None,
            wall: None,
            ceiling: None,
            is_buried: false,
        }
    }

    /// The cells that a move can reach, if it travels at most `longest` along each axis.
    pub fn area(solid: &Solid, mover: &Mover, longest: f64) -> Rect {
        let half = [solid.half[0] + 3.0 * longest, solid.half[1] + (longest + 2.0) * (climb(mover) + 2.0)];
        Solid { half, ..*solid }.grown(2.0 * escape::reach(solid)).bounds()
    }

    /// `ride` is how far the body that the character stood on has moved.
    pub fn run(&mut self, ticks: f64, ride: Option<[f64; 2]>) {
        if self.obstacles.overlap(Firmness::Any, &self.solid) && !self.get_out(ticks) {
            (self.is_buried, self.velocity[1]) = (true, 0.0);
            return;
        }
        if self.velocity[1] <= 0.0 {
            self.keep_to_ground(ride.map_or(TOUCH, |[_, up]| self.climb + (-up).max(0.0)));
        }
        let carried = ride.map_or(0.0, |[across, _]| across);
        self.travel([self.velocity[0] * ticks + carried, self.velocity[1] * ticks]);
        if self.wall.is_some() {
            self.velocity[0] = 0.0;
        }
        if self.ceiling.is_some() || self.ground.is_some() {
            self.velocity[1] = 0.0;
        }
    }

    /// Says whether the hull is free. If it is deep in powder, it has moved as far as it can in this time.
    fn get_out(&mut self, ticks: f64) -> bool {
        if self.obstacles.overlap(Firmness::Hard, &self.solid) {
            let Some((heading, distance)) = self.obstacles.exit(Firmness::Hard, &self.solid) else {
                self.velocity = [0.0; 2];
                return false;
            };
            self.solid = self.solid.moved(heading, distance);
            if !self.obstacles.overlap(Firmness::Any, &self.solid) {
                return true;
            }
        }
        let exit = self.obstacles.exit(Firmness::Any, &self.solid);
        if let Some((heading, distance)) = exit {
            let is_near = distance <= self.climb.max(PUSH_SPEED * ticks);
            self.solid = self.solid.moved(heading, if is_near { distance } else { PUSH_SPEED * ticks });
            if is_near {
                return true;
            }
        }
        self.velocity = self.velocity.map(|part| part.clamp(-WADING_SPEED, WADING_SPEED));
        let up = match exit {
            Some(_) => 0.0,
            None if self.velocity[1] < 0.0 => self.velocity[1].max(-self.solid.bottom().max(0.0) / ticks),
            None => PUSH_SPEED,
        };
        self.firmness = Firmness::Hard;
        self.travel([self.velocity[0] * ticks, up * ticks]);
        false
    }

    fn travel(&mut self, travel: [f64; 2]) {
        let steps = travel[0].abs().max(travel[1].abs()).ceil().max(1.0);
        let [across, up] = travel.map(|part| part / steps);
        for _ in 0..steps as u32 {
            if across != 0.0 {
                self.walk(across.signum(), across.abs());
                if self.ground.is_some() {
                    self.keep_to_ground(self.climb + TOUCH);
                }
            }
            if up > 0.0 && self.ceiling.is_none() {
                self.rise(up);
            } else if up < 0.0 && self.ground.is_none() {
                self.fall(-up);
            }
        }
    }

    pub fn clearance(&self, solid: &Solid, heading: [f64; 2], distance: f64) -> Clearance {
        self.obstacles.clearance(self.firmness, solid, heading, distance)
    }

    /// The hull after it has moved as far as it can.
    fn swept(&self, solid: &Solid, heading: [f64; 2], distance: f64) -> (Solid, Clearance) {
        let clearance = self.clearance(solid, heading, distance);
        (solid.moved(heading, clearance.distance), clearance)
    }

    /// Stands the character on firm ground that is at most `depth` under it, if there is any.
    fn keep_to_ground(&mut self, depth: f64) {
        let (lowered, clearance) = self.swept(&self.solid, DOWN, depth);
        self.ground = None;
        if let Some(Footing::Firm(cell)) = clearance.stop.map(|_| self.support(&lowered)) {
            (self.solid, self.ground) = (lowered, Some(cell));
        }
    }

    fn walk(&mut self, side: f64, distance: f64) {
        let (ahead, clearance) = self.swept(&self.solid, [side, 0.0], distance);
        (self.solid, self.wall) = (ahead, None);
        let Some((cell, contact)) = clearance.stop else { return };
        let rest = distance - clearance.distance;
        let detour =
            if contact.normal[1] <= -GLANCE { self.duck(side, rest) } else { self.step_up(side, rest) };
        match detour {
            Some((end, stop)) => (self.solid, self.wall) = (end, stop),
            None => self.wall = Some(cell),
        }
    }

    /// Goes up, along and down again. Low lifts come first, since a high one may meet the top of a doorway.
    fn step_up(&self, side: f64, distance: f64) -> Option<(Solid, Option<Place>)> {
        let mut partial = None;
        for lift in (1..=self.climb.ceil() as u32).map(|lift| f64::from(lift).min(self.climb) + 2.0 * SKIN) {
            let (raised, headroom) = self.swept(&self.solid, UP, lift);
            let (ahead, way) = self.swept(&raised, [side, 0.0], distance);
            let (end, _) = self.swept(&ahead, DOWN, headroom.distance);
            if !matches!(self.footing(&end, self.solid.bottom()), Footing::Slippery(..)) {
                match way.stop {
                    None => return Some((end, None)),
                    Some((cell, _)) if way.distance > SKIN => partial = Some((end, Some(cell))),
                    Some(_) => {}
                }
            }
            if headroom.stop.is_some() {
                break;
            }
        }
        partial
    }

    /// Goes down, along and up again, under a ceiling that slopes.
    fn duck(&self, side: f64, distance: f64) -> Option<(Solid, Option<Place>)> {
        let (lowered, depth) = self.swept(&self.solid, DOWN, distance / GLANCE);
        let (ahead, way) = self.swept(&lowered, [side, 0.0], distance);
        let end = self.swept(&ahead, UP, depth.distance).0;
        (way.stop.is_none() || way.distance > SKIN).then_some((end, way.stop.map(|(cell, _)| cell)))
    }

    fn rise(&mut self, distance: f64) {
        let (raised, clearance) = self.swept(&self.solid, UP, distance);
        self.solid = raised;
        let Some((cell, contact)) = clearance.stop else { return };
        let across = contact.normal[0];
        if across.abs() < GLANCE || !self.slide(across.signum(), UP, distance - clearance.distance) {
            self.ceiling = Some(cell);
        }
    }

    fn fall(&mut self, distance: f64) {
        let (lowered, clearance) = self.swept(&self.solid, DOWN, distance);
        self.solid = lowered;
        if clearance.stop.is_none() {
            return;
        }
        match self.support(&lowered) {
            Footing::Firm(cell) => self.ground = Some(cell),
            Footing::Slippery(_, side) => _ = self.slide(side, DOWN, distance - clearance.distance),
            Footing::Nothing => {}
        }
    }

    /// Shifts to one side and moves on along `heading`. Says whether there was room for that.
    fn slide(&mut self, side: f64, heading: [f64; 2], distance: f64) -> bool {
        // Half of the room, so that between two slopes the hull ends in the middle.
        let room = self.clearance(&self.solid, [side, 0.0], 2.0 * distance);
        let (end, way) = self.swept(&self.solid.moved([side, 0.0], room.distance / 2.0), heading, distance);
        // It keeps only the part of the shift that it needs.
        self.solid =
            if way.stop.is_none() { self.swept(&end, [-side, 0.0], room.distance / 2.0).0 } else { end };
        room.stop.is_none() || way.distance > SKIN
    }
}
