//! Heaters and coolers that a host places in the world.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::heat::SourceRecord;
use crate::baked::RATE_UNIT;
use crate::base::error::{SimulationError, celsius, fixed_point, in_range};

/// Which way a source may change temperatures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SourceMode {
    /// Heats or cools towards the target.
    #[default]
    Maintain,
    /// Heats cells that are below the target.
    HeatOnly,
    /// Cools cells that are above the target.
    CoolOnly,
}

/// A disc that drives the occupied cells in it towards a temperature. It paints nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ThermalSource {
    /// The middle cell, which may lie outside the world.
    pub center: [i32; 2],
    /// The radius in cells.
    pub radius: f64,
    /// The temperature that the source drives cells towards, from 0 to 255 °C.
    pub target: i16,
    /// The change in °C a simulated second.
    pub strength: f64,
    /// Which way it may act.
    pub mode: SourceMode,
    /// The share of its strength that is lost from the middle to the rim, linearly: 0 to 1.
    pub falloff: f64,
    /// A disabled source stays in the world and does nothing.
    pub enabled: bool,
}

impl ThermalSource {
    /// The most sources that a world holds at once.
    pub const LIMIT: usize = 16_384;
    /// The values that `radius` may take.
    pub const RADIUS: RangeInclusive<f64> = 0.0..=65_535.0;
    /// The values that `strength` may take.
    pub const STRENGTH: RangeInclusive<f64> = 0.0..=65_535.0;

    /// An enabled source that maintains `target`, with no falloff.
    pub fn new(center: [i32; 2], radius: f64, target: i16, strength: f64) -> Self {
        Self { center, radius, target, strength, mode: SourceMode::Maintain, falloff: 0.0, enabled: true }
    }

    /// This source in another mode.
    #[must_use]
    pub fn mode(self, mode: SourceMode) -> Self {
        Self { mode, ..self }
    }

    /// This source with another falloff.
    #[must_use]
    pub fn falloff(self, falloff: f64) -> Self {
        Self { falloff, ..self }
    }

    pub(crate) fn record(&self) -> Result<SourceRecord, SimulationError> {
        let rate = fixed_point(in_range("strength", self.strength, Self::STRENGTH)?, RATE_UNIT);
        Ok(SourceRecord {
            center: self.center,
            radius: fixed_point(in_range("radius", self.radius, Self::RADIUS)?, SourceRecord::RADIUS_UNIT),
            rate: if self.enabled { rate } else { 0 },
            falloff: fixed_point(in_range("falloff", self.falloff, 0.0..=1.0)?, u16::MAX.into()) as u16,
            target: celsius("target", self.target)?,
            mode: self.mode,
        })
    }
}

impl SourceRecord {
    /// A disabled source has kept no strength.
    pub(crate) fn source(&self) -> ThermalSource {
        ThermalSource {
            center: self.center,
            radius: f64::from(self.radius) / f64::from(Self::RADIUS_UNIT),
            target: self.target.into(),
            strength: f64::from(self.rate) / f64::from(RATE_UNIT),
            mode: self.mode,
            falloff: f64::from(self.falloff) / f64::from(u16::MAX),
            enabled: self.rate > 0,
        }
    }

    /// Refuses what [`ThermalSource::record`] cannot give.
    pub(crate) fn check(&self) -> Result<(), SimulationError> {
        self.source().record().map(drop)
    }
}
