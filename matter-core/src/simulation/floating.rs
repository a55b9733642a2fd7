//! Moves the bodies that float by themselves. They feel gravity, buoyancy, drag and the ground, but not one another.

use super::Simulation;
use crate::baked::Phase;
use crate::base::geometry::{FINE, SIDE};
use crate::base::ids::BodyId;
use crate::gameplay::bodies::BodyState;
use crate::gameplay::bodies::lifted::Lifted;
use crate::gameplay::bodies::options::{DRIFT_UNIT, Extras, SPIN_UNIT, TOP_DRIFT, TOP_SPIN};
use crate::gameplay::bodies::pose::PoseRecord;
use crate::query::Query;
use crate::query::filter::Filter;
use crate::query::immersion::Immersion;

/// A body's lift counts in these parts of its weight, up to eight times that.
const WHOLE: i64 = 1024;
/// Liquid takes this share of a body's velocity in a tick, for each of the body's own weights that it displaces.
const DRAG: i64 = 8;
/// Under this speed and this spin, a body that is nearly in balance stops. Its lift changes by whole rows of cells, so it
/// would otherwise bob for ever.
const STILL: [i32; 2] = [DRIFT_UNIT / 16, 16 * SPIN_UNIT];

fn fixed(value: f32, unit: i32) -> i64 {
    (f64::from(value) * f64::from(unit)).round() as i64
}

impl Simulation {
    pub(super) fn float_bodies(&mut self) {
        let floating = self.state.body_extras.iter().filter(|(_, extras)| extras.options().floats);
        let mut floating = floating.filter(|_| self.state.settings.gravity > 0).peekable();
        if floating.peek().is_none() {
            return;
        }
        let [Ok(liquids), Ok(ground)] =
            [Filter::new().phase(Phase::Liquid), Filter::ground()].map(|filter| self.query(&filter))
        else {
            return;
        };
        let moves: Vec<(BodyId, PoseRecord, Extras)> = floating
            .filter_map(|(id, &extras)| {
                let body = self.state.bodies.get(id).filter(|body| !body.form.cargo().is_empty())?;
                let pushed = self.pushed((body, body.form.lifted()?), extras, liquids.immersion(id).ok()?);
                let (pose, pushed) = moved(body, pushed, &ground);
                ((pose, pushed) != (body.pose, extras)).then_some((id, pose, pushed))
            })
            .collect();
        drop((liquids, ground));
        for (id, pose, extras) in moves {
            self.state.bodies.update(id, |body| body.pose = pose);
            self.state.body_extras.insert(id, extras);
            self.scratch.disturb_body(id);
        }
    }

    /// A body's velocity and spin after one tick of its forces.
    fn pushed(&self, (body, lifted): (&BodyState, &Lifted), extras: Extras, wet: Immersion) -> Extras {
        let (weight, gravity) = (lifted.weight(&self.database), i64::from(self.state.settings.gravity));
        let (mass, density) = (weight.mass.max(1), fixed(wet.density, 1000));
        let displaced = (fixed(wet.submerged, 2) * density / 2).min(8 * mass);
        let center = [0, 1].map(|axis| (weight.moments[axis] * i128::from(FINE) / i128::from(mass)) as i32);
        let arm = fixed(wet.center[0], FINE) - i64::from(body.pose.placing()(center)[0]);
        let slowed = |speed: i64| speed * (displaced * WHOLE / mass).min(4 * WHOLE) / (DRAG * WHOLE);
        let mut velocity = [0, 1].map(|axis| {
            let own = i64::from(extras.velocity[axis]);
            own - slowed(own - fixed(wet.current[axis], DRIFT_UNIT))
        });
        let mut spin = i64::from(extras.spin) - slowed(extras.spin.into());
        let is_slow =
            velocity[0].abs().max(velocity[1].abs()) < STILL[0].into() && spin.abs() < STILL[1].into();
        let is_level = (displaced - mass).abs() < density * i64::from(lifted.extent.width)
            && arm.abs() < i64::from(FINE);
        if is_slow && is_level {
            (velocity, spin) = ([0; 2], 0);
        } else {
            velocity[1] +=
                gravity * i64::from(DRIFT_UNIT / FINE) * (displaced * WHOLE / mass - WHOLE) / WHOLE;
            // A radian has 10,430 parts of a pose's angle.
            let torque = i128::from(gravity * arm) * i128::from(displaced) * i128::from(10_430 * SPIN_UNIT);
            spin += (torque / (weight.inertia().max(1) * i128::from(FINE * FINE))).clamp(-1 << 40, 1 << 40)
                as i64;
        }
        let bounded = |value: i64, top: i32| value.clamp((-top).into(), top.into()) as i32;
        Extras {
            velocity: velocity.map(|part| bounded(part, TOP_DRIFT)),
            spin: bounded(spin, TOP_SPIN),
            ..extras
        }
    }
}

/// Moves a body along each axis and turns it, as far as that takes it no deeper into the ground or the world's edges.
fn moved(body: &BodyState, mut extras: Extras, ground: &Query<'_>) -> (PoseRecord, Extras) {
    let (sieve, [width, _]) = (&ground.sieve, ground.sieve.size.0);
    // Powder that lies on a body does not hold it down.
    let overlap = |pose: PoseRecord, rises: bool| {
        let place = pose.shearing();
        let is_blocked = |[x, y]: [i32; 2]| {
            let [column, row] = [x, y].map(|at| at as usize);
            let is_ground = sieve
                .mask(column / SIDE, row / SIDE)
                .is_some_and(|mask| mask[row % SIDE] >> (column % SIDE) & 1 != 0);
            x as u32 >= width || y < 0 || is_ground && (!rises || sieve.cell(column, row).is_solid())
        };
        body.form.cargo().iter().filter(|&&(offset, _)| is_blocked(place(offset))).count()
    };
    let mut pose = body.pose;
    // In steps of at most a cell, so that it passes no wall.
    let mut advance =
        |whole: i32, longest: i32, rises: bool, apply: &dyn Fn(PoseRecord, i32) -> PoseRecord| {
            let (mut left, before) = (whole, if whole == 0 { 0 } else { overlap(pose, rises) });
            while left != 0 {
                let step = left.clamp(-longest, longest);
                let next = apply(pose, step);
                if next.check().is_err() || overlap(next, rises) > before {
                    return false;
                }
                (pose, left) = (next, left - step);
            }
            true
        };
    for axis in 0..2 {
        let shifted = |mut pose: PoseRecord, step: i32| {
            pose.position[axis] += step;
            pose
        };
        let travel = extras.velocity[axis] / (DRIFT_UNIT / FINE);
        if !advance(travel, FINE, axis == 0 || travel > 0, &shifted) {
            extras.velocity[axis] = 0;
        }
    }
    let turned = |pose: PoseRecord, step: i32| PoseRecord {
        angle: pose.angle.wrapping_add_signed(step as i16),
        ..pose
    };
    if !advance(extras.spin / SPIN_UNIT, 128, true, &turned) {
        extras.spin = 0;
    }
    (pose, extras)
}
