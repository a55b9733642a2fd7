//! A cell that is outside the grid.

use super::Cell;
use super::planes::CellState;
use crate::base::error::{SimulationError, in_range};
use crate::base::geometry::{FINE, Place, Size};
use crate::base::id_map::{digest_words, word_of};

/// A particle's top speed, in parts of [`FINE`] a tick, along each axis.
pub(crate) const TOP_SPEED: i32 = 12 * FINE;

/// The height above which no particle rises over an open top, in parts of [`FINE`].
pub(crate) const CEILING: i32 = 1 << 30;

/// A cell in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// The position in cells. Over an open top it may lie above the world.
    pub position: [f32; 2],
    /// The velocity in cells per tick.
    pub velocity: [f32; 2],
    /// The cell that is flying. It ages and burns, but does not cool or react until it lands.
    pub cell: Cell,
}

impl Particle {
    /// While a world has this many, blasts and splashes throw no more.
    pub const LIMIT: usize = 65_536;
}

/// A particle in parts of [`FINE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ParticleState {
    pub position: Place,
    pub velocity: [i32; 2],
    pub cell: CellState,
}

impl ParticleState {
    /// A particle that does not fly, and only looks for room.
    pub fn waiting(place: Place, cell: CellState) -> Self {
        Self { position: place.map(|at| at * FINE + FINE / 2), velocity: [0; 2], cell }
    }

    /// A particle in flight always has some speed.
    pub fn is_waiting(&self) -> bool {
        self.velocity == [0; 2]
    }

    pub fn place(&self) -> Place {
        self.position.map(|at| at.div_euclid(FINE))
    }

    /// For the world's hash, to which an optional plane adds nothing until the cell uses it.
    pub fn digest(&self) -> u64 {
        let required = self.cell.required().into_iter().fold(0, |word, byte| word << 8 | u64::from(byte));
        let optional = self.cell.optional().iter().map(|&byte| u64::from(byte));
        digest_words([word_of(self.position), word_of(self.velocity), required].into_iter().chain(optional))
    }

    pub fn check_motion(&self, size: Size) -> Result<(), SimulationError> {
        in_range("a particle's x", self.position[0], 0..=size.0[0] as i32 * FINE - 1)?;
        in_range("a particle's y", self.position[1], 0..=CEILING)?;
        self.velocity
            .iter()
            .try_for_each(|&part| in_range("a particle's speed", part, -TOP_SPEED..=TOP_SPEED).map(drop))
    }
}
