//! What the passes tell a host that listens for events.

use bytemuck::{Pod, Zeroable};

use crate::base::geometry::Place;

/// The kind of an [`Event`](crate::Event).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// Pairs of cells have reacted. The substances are the reaction's inputs.
    Reaction,
    /// Cells have caught fire. Both substances are the fuel.
    Ignition,
    /// Cells have frozen, melted, boiled or condensed, from the first substance to the second.
    PhaseChange,
    /// Cells have been splashed up. Both substances are theirs.
    Splash,
    /// Blasts or impact waves have reached this many cells. Both substances are the explosive, or `empty`.
    Blast,
    /// Grains have come to rest on the ground, after a fall or a slide. Both substances are theirs.
    Landing,
    /// Solid cells of the grid or of a lifted body are gone, for any cause but a lift. The first substance is the solid,
    /// and the second is what has its place.
    SolidLost,
    /// Liquid has run or fallen into places that had none. Both substances are the liquid.
    Flow,
}

impl EventKind {
    /// Every kind, in order.
    pub const ALL: &[Self] = &[
        Self::Reaction,
        Self::Ignition,
        Self::PhaseChange,
        Self::Splash,
        Self::Blast,
        Self::Landing,
        Self::SolidLost,
        Self::Flow,
    ];
    /// The kinds that a world records until it is told [which to](crate::Simulation::set_event_kinds).
    pub const DEFAULT: &[Self] = Self::ALL.split_at(Self::Landing as usize).0;

    pub(crate) fn bits(kinds: &[Self]) -> u32 {
        kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u32)
    }
}

/// One reaction, ignition or phase change.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Occurrence {
    /// 14 bits of x, 14 of y, and then the kind.
    head: u32,
    substances: [u16; 2],
}

impl Occurrence {
    /// The most occurrences that one tick reports. If a tick has more, only the number is known. That lets a GPU
    /// collect them in any order.
    pub const MOST: usize = 1 << 18;

    #[inline]
    pub(crate) fn new(kind: EventKind, [x, y]: Place, substances: [u16; 2]) -> Self {
        Self { head: x as u32 | (y as u32) << 14 | (kind as u32) << 28, substances }
    }

    pub(crate) fn kind(self) -> EventKind {
        [EventKind::Reaction, EventKind::Ignition, EventKind::PhaseChange][(self.head >> 28).min(2) as usize]
    }

    pub(crate) fn place(self) -> Place {
        [self.head, self.head >> 14].map(|bits| (bits & 0x3fff) as i32)
    }

    pub(crate) fn substances(self) -> [u16; 2] {
        self.substances
    }
}
