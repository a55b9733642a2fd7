//! Blasts and impact waves.

mod bodies;
pub(crate) mod charges;
mod force;
mod wave;

use super::Gameplay;
use crate::baked::SubstanceId;
use crate::base::error::{SimulationError, celsius, in_range};
use crate::base::geometry::Place;

/// A wave that spreads from one cell in straight lines, and acts at once.
///
/// A blast's force is its strength in the middle, and falls to nothing at its radius. A cell whose `hardness` is less
/// gives way, and takes a sixteenth of that from the force. Any other cell stops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Blast(pub(crate) BlastRecord);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlastRecord {
    pub center: Place,
    pub radius: u32,
    pub strength: u32,
    pub layers: u32,
    pub breaks: bool,
    pub ignites: bool,
    pub temperature: i16,
    pub flames: SubstanceId,
}

impl Blast {
    /// The greatest radius, in cells.
    pub const MAX_RADIUS: u32 = 256;

    /// A blast, which shatters solids, throws powder and liquid, heats and ignites. `strength` is from 1 to 255.
    pub fn new(center: [i32; 2], radius: u32, strength: u32) -> Self {
        let wave = Self::wave(center, radius, strength);
        Self(BlastRecord { breaks: true, ignites: true, temperature: 150, ..wave.0 })
    }

    /// An impact wave, which only throws powder and liquid. Every solid stops it.
    pub fn wave(center: [i32; 2], radius: u32, strength: u32) -> Self {
        let (breaks, ignites, flames) = (false, false, SubstanceId::EMPTY);
        Self(BlastRecord { center, radius, strength, layers: 1, breaks, ignites, temperature: 0, flames })
    }

    /// The layers that it is on, one bit each; by default the first. It throws the substances whose
    /// `impact_wave_mask` has one of them.
    pub fn layers(self, layers: u32) -> Self {
        Self(BlastRecord { layers, ..self.0 })
    }

    /// What it heats cells to at full force, 0 to 255 °C. It cools none. A blast has 150, and an impact wave 0.
    pub fn temperature(self, degrees: i16) -> Self {
        Self(BlastRecord { temperature: degrees, ..self.0 })
    }

    /// Whether the blast lights fuel.
    pub fn ignites(self, ignites: bool) -> Self {
        Self(BlastRecord { ignites, ..self.0 })
    }

    /// A substance, such as fire or smoke, that it leaves in up to half of the empty cells. By default none.
    pub fn flames(self, substance: SubstanceId) -> Self {
        Self(BlastRecord { flames: substance, ..self.0 })
    }
}

impl BlastRecord {
    pub(crate) fn check_ranges(&self) -> Result<(), SimulationError> {
        self.center
            .iter()
            .try_for_each(|&at| in_range("the centre", at, -1_000_000..=1_000_000).map(drop))?;
        in_range("the radius", self.radius, 1..=Blast::MAX_RADIUS)?;
        in_range("the strength", self.strength, 1..=255)?;
        celsius("the temperature", self.temperature).map(drop)
    }
}

impl Gameplay<'_> {
    pub(crate) fn execute_blast(&mut self, blast: &BlastRecord) {
        let streams = self.next_streams();
        self.with_events_kept(|world| {
            world.operate(|editor, effects| blast.strike(editor, effects, streams, SubstanceId::EMPTY));
        });
    }
}
