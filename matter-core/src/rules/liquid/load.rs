//! The mass of a wet node, and where its surface lies to a fraction of a cell.

use super::claim::Seen;
use super::site::{LEAST_MASS, Site, aperture};
use super::{Conditions, Node, UNIT_SPEED, between, choose, field, flag, quotient};

/// The density of a node of holes that has no fluid beside it. It is that of water.
pub(crate) const HOLE_DENSITY: i32 = 252;
/// A level counts in these parts of a cell, from the floor of its node.
pub(crate) const LEVEL_UNIT: i32 = 1024;
/// A level may lie this far from the top of each of its columns. Above a half, a part-filled top row is at rest. Below
/// one, two columns that differ by 2 are not.
pub(crate) const SLACK: i32 = LEVEL_UNIT * 4 / 5;
/// A level that is farther than this from its columns is forgotten.
pub(crate) const MOST_STRAY: i32 = LEVEL_UNIT * 5 / 2;
/// A level beyond its slack comes back by this share in each tick.
pub(crate) const RETURN_SHARE: i32 = 8;
/// A stored level has this added, so that 0 can stand for none.
pub(crate) const LEVEL_BIAS: i32 = 16 * LEVEL_UNIT;
/// A surface that rises or falls faster than this, or runs twice as fast, has no level but that of its cells.
pub(crate) const CALM: i32 = UNIT_SPEED * 5 / 8;

/// What a node's neighbours know of it while the pressure is worked out. It is 0 for a wall.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Load(pub i32);

impl Load {
    /// Where the fields start. The lowest four bits are the open corners.
    pub const MASS_AT: u32 = 4;
    pub const DENSITY_AT: u32 = 16;
    pub const WET: i32 = 1 << 28;
    pub const AIR: i32 = 1 << 29;
    /// The node is wet and touches air. The empty cells of any other wet node are holes, which count as fluid.
    pub const EXPOSED: i32 = 1 << 30;

    #[inline(always)]
    pub fn of(own: Seen, around: [Seen; 4]) -> Self {
        let (site, mut is_exposed, mut densest) = (own.site, false, 0);
        for_each_of_four!(side, {
            let other = around[side];
            let is_open = aperture(site.corners(), other.site.corners(), side) > 0;
            is_exposed |= is_open & other.is_air();
            densest = densest.max(flag(is_open, other.site.density()));
        });
        let of_holes = if densest > 0 { densest } else { HOLE_DENSITY };
        let density = if site.fluid() > 0 { site.density() } else { of_holes };
        let mass =
            if is_exposed & (site.fluid() > 0) { site.mass().max(4 * LEAST_MASS as i32) } else { density };
        let wet =
            mass << Self::MASS_AT | density << Self::DENSITY_AT | Self::WET | flag(is_exposed, Self::EXPOSED);
        Self(if own.node.is_wet { site.corners() | wet } else { Self::dry(site).0 })
    }

    /// The load of a wet node of this one's density that has no wall in it, and touches no air.
    #[inline(always)]
    pub fn deep(self) -> Self {
        Self(15 | self.density() << Self::MASS_AT | self.density() << Self::DENSITY_AT | Self::WET)
    }

    #[inline(always)]
    pub fn dry(site: Site) -> Self {
        Self(flag(site.has(Site::VACANT), site.corners() | Self::AIR))
    }

    #[inline(always)]
    pub fn corners(self) -> i32 {
        self.0 & 15
    }

    #[inline(always)]
    pub fn mass(self) -> i32 {
        field(self.0, Self::MASS_AT, 12)
    }

    #[inline(always)]
    pub fn density(self) -> i32 {
        field(self.0, Self::DENSITY_AT, 12)
    }

    #[inline(always)]
    pub fn has(self, flag: i32) -> bool {
        self.0 & flag != 0
    }
}

/// The height of a calm surface. The pressure follows this and not the cells, which follow it in turn. So the steps of
/// whole cells make no waves of their own, and a pool can come to rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    /// As it is stored, or 0 if the node is not at a calm surface.
    pub stored: i32,
    /// How far it lies above the mean height of the cells.
    pub lift: i32,
    /// How far it was beyond its slack, above or below.
    pub strain: i32,
}

impl Level {
    /// `stored` has the last tick's levels of the node, of the one under it and of the one over it.
    #[inline(always)]
    pub fn of(
        (site, node, load): (Site, Node, Load),
        is_under_air: bool,
        [own, below, above]: [i32; 3],
        conditions: Conditions,
    ) -> Self {
        let is_calm = (node.velocity[0].abs() <= 2 * CALM) & (node.velocity[1].abs() <= CALM);
        let has_level = node.is_wet & is_under_air & is_calm & (site.fluid() > 0);
        let [lowest, highest] = site.heights();
        let middle = (lowest + highest) * (LEVEL_UNIT / 2);
        let (least, most) =
            ((highest * LEVEL_UNIT - SLACK).min(middle), (lowest * LEVEL_UNIT + SLACK).max(middle));
        // After a sleep, the pressure still tells where the surface was.
        let (head, half_weight) = (conditions.head(load.density()).max(1), conditions.head(load.mass()));
        let weight = between(node.pressure + half_weight, 0, 4 * head);
        let from_pressure = between(quotient(weight * (LEVEL_UNIT / 16), head) * 16, least, most);
        let earlier = choose(above != 0, above - LEVEL_BIAS + 2 * LEVEL_UNIT, from_pressure);
        let earlier = choose(below != 0, below - LEVEL_BIAS - 2 * LEVEL_UNIT, earlier);
        let earlier = choose(own != 0, own - LEVEL_BIAS, earlier);
        let earlier = between(earlier, middle - MOST_STRAY, middle + MOST_STRAY);
        let strain = earlier - between(earlier, least, most);
        let level = earlier - strain / RETURN_SHARE;
        let filled = quotient(load.mass() * (LEVEL_UNIT / 2), load.density().max(1)) * 4;
        Self {
            stored: flag(has_level, level + LEVEL_BIAS),
            lift: flag(has_level, level - filled),
            strain: flag(has_level, strain),
        }
    }
}
