//! What a body may be told to do, and the state that only such a body has.

use crate::base::error::{SimulationError, in_range};
use crate::base::geometry::FINE;
use crate::base::id_map::{Digest, digest_words, word_of};
use crate::base::ids::BodyId;

/// How a body acts. Start from `BodyOptions::default()`, in which all are false, and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyOptions {
    /// Its lifted cells do not burn, melt, react, conduct heat or take damage.
    pub inert: bool,
    /// A ray hits it whatever the query's filter, unless the ray starts inside it.
    pub stops_rays: bool,
    /// It shields what lies behind it from a blast: lifted cells by their hardness, and any other shape wholly.
    pub stops_blasts: bool,
    /// Matter moves it by the weight and the buoyancy of its lifted cells, and stops it at the ground.
    pub floats: bool,
    /// When it is stamped, its cells stay a piece of their own, which does not join the solids that it touches.
    pub stays_loose: bool,
}

impl BodyOptions {
    /// A bit for each field, from the lowest, in their order.
    pub fn bits(self) -> u32 {
        let fields = [self.inert, self.stops_rays, self.stops_blasts, self.floats, self.stays_loose];
        fields.into_iter().rfold(0, |bits, is_set| bits << 1 | u32::from(is_set))
    }

    /// The reverse of [`Self::bits`].
    ///
    /// # Errors
    /// If a higher bit is set.
    pub fn from_bits(bits: u32) -> Result<Self, SimulationError> {
        let bits = in_range("the sum of a body's options", bits, 0..=31)?;
        let [inert, stops_rays, stops_blasts, floats, stays_loose] =
            [0, 1, 2, 3, 4].map(|bit| bits >> bit & 1 != 0);
        Ok(Self { inert, stops_rays, stops_blasts, floats, stays_loose })
    }
}

/// A floating body's velocity counts in these parts of a cell a tick, and its spin in these parts of a pose's angle.
pub(crate) const DRIFT_UNIT: i32 = 16 * FINE;
pub(crate) const SPIN_UNIT: i32 = 256;
pub(crate) const TOP_DRIFT: i32 = 8 * DRIFT_UNIT;
pub(crate) const TOP_SPIN: i32 = 1024 * SPIN_UNIT;

/// A state holds these only for the bodies in which they are not the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extras {
    /// The [bits](BodyOptions::bits) of its options.
    pub flags: u32,
    /// The body that it broke off from.
    pub parent: Option<BodyId>,
    pub velocity: [i32; 2],
    pub spin: i32,
}

impl Extras {
    pub fn options(&self) -> BodyOptions {
        BodyOptions::from_bits(self.flags).unwrap_or_default()
    }

    pub fn check(&self) -> Result<(), SimulationError> {
        BodyOptions::from_bits(self.flags)?;
        self.parent.map_or(Ok(()), BodyId::check)?;
        in_range("the spin", self.spin, -TOP_SPIN..=TOP_SPIN)?;
        self.velocity
            .iter()
            .try_for_each(|&part| in_range("the speed", part, -TOP_DRIFT..=TOP_DRIFT).map(drop))
    }
}

impl Digest for Extras {
    fn digest(&self) -> u64 {
        let parent = self.parent.map_or(u64::MAX, |parent| parent.0.into());
        digest_words([parent, word_of(self.velocity), word_of([self.flags.cast_signed(), self.spin])])
    }
}
