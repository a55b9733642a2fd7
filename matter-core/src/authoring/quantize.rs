//! Where floats end. Only arithmetic and rounding appear here, which IEEE 754 fixes on every platform.

use super::keys::Physics;
use crate::baked::invariants::{MAX_DRIFT_CHANCE, MAX_FLUTTER_CHANCE, MAX_RISE_CHANCE, MAX_SINK_CHANCE};
use crate::baked::{Countdown, NEUTRAL_FRICTION, Phase, RATE_UNIT, SubstanceRecord};

/// A record with the motion of this substance, and all else as for `empty`.
pub(super) fn motion(physics: &Physics) -> SubstanceRecord {
    let (flow_rate, dispersion, compressibility) =
        (physics.flow_rate(), physics.dispersion(), physics.compressibility());
    // Short of 1, so that the thickest liquid still creeps.
    let fluidity = 1.0 - 0.97 * physics.viscosity();
    let flow = flow_rate * fluidity * fluidity;
    let stiffness = 1.0 - compressibility;
    let moving = SubstanceRecord { sink_chance: chance(MAX_SINK_CHANCE, fluidity), ..SubstanceRecord::EMPTY };
    match physics.phase() {
        Phase::Solid => SubstanceRecord { sink_chance: 0, ..SubstanceRecord::EMPTY },
        Phase::Powder => SubstanceRecord {
            flow_chance: chance(255, flow),
            reach: chance(255, dispersion),
            drift_chance: chance(MAX_FLUTTER_CHANCE, physics.drag()),
            friction: (physics.friction() * f64::from(2 * NEUTRAL_FRICTION)).round() as u8,
            ..moving
        },
        Phase::Liquid => SubstanceRecord {
            flow_chance: chance(255, flow),
            pressure_chance: chance(255, flow * stiffness),
            reach: chance(255, dispersion),
            ..moving
        },
        Phase::Gas => {
            let buoyancy = physics.buoyancy();
            let with = chance(MAX_RISE_CHANCE, flow_rate * fluidity);
            let against = chance(
                MAX_RISE_CHANCE,
                flow_rate * fluidity * (1.0 - stiffness * stiffness * stiffness * buoyancy.abs()),
            );
            let [rise_chance, descend_chance] =
                if buoyancy < 0.0 { [against, with] } else { [with, against] };
            let drift_chance = chance(MAX_DRIFT_CHANCE, dispersion.max(compressibility) * fluidity);
            SubstanceRecord { rise_chance, descend_chance, drift_chance, ..moving }
        }
    }
}

/// Makes the diffusivity `conductivity / 4` cells² a tick. Twice that is possible, but pairs that
/// even out completely leave steps in a steep gradient.
pub(super) fn conductance(conductivity: f64) -> u8 {
    round_keeping_positive(256.0 * conductivity / (2.0 + conductivity)) as u8
}

/// Converts from °C/s to [`RATE_UNIT`]s.
pub(super) fn thermal_rate(strength: f64) -> u32 {
    round_keeping_positive(strength * f64::from(RATE_UNIT)) as u32
}

/// Out of 2³². The cast saturates, so that 1 gives `u32::MAX`.
pub(super) fn fine_chance(share: f64) -> u32 {
    round_keeping_positive(share * 4_294_967_296.0) as u32
}

/// The greatest 32-bit draw that fires a rule of this rate.
pub(super) fn threshold(rate: f64) -> u32 {
    (round_keeping_positive(rate * 4_294_967_296.0) - 1.0) as u32
}

/// Steps long enough that the longest time fits a cell's byte.
pub(super) fn countdown(ticks: i64, spread: f64) -> Countdown {
    // One margin for both ends, so that rounding and the floor of 1 tick leave the mean alone.
    let mean = ticks as f64;
    let margin = (mean * spread).round().min(mean - 1.0);
    let [shortest, longest] = [mean - margin, mean + margin];
    let period = (longest / 255.0).ceil();
    let [least, most] = [shortest, longest].map(|ticks| (ticks / period).round().max(1.0) as u8);
    Countdown { least, spread: most - least, period: period as u16 }
}

/// The greatest 32-bit draw that takes each entry of a weighted list. Each gets one draw at least.
pub(super) fn thresholds(weights: impl ExactSizeIterator<Item = f64> + Clone) -> impl Iterator<Item = u32> {
    let total: f64 = weights.clone().sum();
    let shared = 4_294_967_296.0 - weights.len() as f64;
    let mut sum = 0.0;
    weights.zip(0..).map(move |(weight, index)| {
        sum += weight;
        (sum / total * shared) as u32 + index
    })
}

fn chance(max: u8, share: f64) -> u8 {
    round_keeping_positive(f64::from(max) * share) as u8
}

/// An author who asks for a little gets the least that can be had, never none.
fn round_keeping_positive(value: f64) -> f64 {
    if value > 0.0 { value.round().max(1.0) } else { 0.0 }
}
