//! The settings that may change while a world runs.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::error::{SimulationError, fixed_point, in_range};

/// Gravity counts in these parts of a cell a tick².
pub(crate) const GRAVITY_UNIT: u32 = 1024;

/// Tick rate, gravity and pressure. Start from `Settings::default()` and set fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Ticks in a simulated second, 60 by default. Only thermal strengths are per second.
    pub tick_hz: u32,
    /// Downward acceleration in cells a tick², 0.25 by default. At 0 nothing moves.
    pub gravity: f64,
    /// Rounds of levelling through pipes on every fourth tick, 1 by default. 0 turns it off.
    pub pressure_iterations: u32,
}

impl Settings {
    /// The values that `tick_hz` may take.
    pub const TICK_HZ: RangeInclusive<u32> = 1..=1000;
    /// The values that `gravity` may take.
    pub const GRAVITY: RangeInclusive<f64> = 0.0..=8.0;
    /// The values that `pressure_iterations` may take.
    pub const PRESSURE_ITERATIONS: RangeInclusive<u32> = 0..=64;

    pub(crate) fn record(&self) -> Result<SettingsRecord, SimulationError> {
        Ok(SettingsRecord {
            tick_hz: in_range("tick_hz", self.tick_hz, Self::TICK_HZ)?,
            gravity: fixed_point(in_range("gravity", self.gravity, Self::GRAVITY)?, GRAVITY_UNIT),
            pressure_iterations: in_range(
                "pressure_iterations",
                self.pressure_iterations,
                Self::PRESSURE_ITERATIONS,
            )?,
        })
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { tick_hz: 60, gravity: 0.25, pressure_iterations: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SettingsRecord {
    pub tick_hz: u32,
    /// In [`GRAVITY_UNIT`]s.
    pub gravity: u32,
    pub pressure_iterations: u32,
}

impl SettingsRecord {
    pub fn settings(self) -> Settings {
        let gravity = f64::from(self.gravity) / f64::from(GRAVITY_UNIT);
        Settings { tick_hz: self.tick_hz, gravity, pressure_iterations: self.pressure_iterations }
    }
}
