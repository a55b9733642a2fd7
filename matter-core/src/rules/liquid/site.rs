//! What Pressure sees of a node's four cells.

use super::{EAST, NORTH, SOUTH, UNIT_SPEED, WEST, between, field, flag, quotient};
use crate::baked::{SubstanceRecord, key};
use crate::cell::{Cell, motion};
use crate::rules::movement::air_drag;
use crate::rules::passes::Mode;
use crate::rules::tick::Tick;

/// A substance's mass is its density in these many g/m³, within these limits.
pub(crate) const MASS_UNIT: u32 = 16_000;
pub(crate) const LEAST_MASS: u32 = 4;
pub(crate) const MOST_MASS: u32 = 1023;
/// The thickness of a liquid that does not flow at all, and that of the powder which a liquid carries.
pub(crate) const RIGID: u8 = 255;
pub(crate) const POWDER_THICKNESS: u8 = 128;

pub(crate) fn mass(record: &SubstanceRecord) -> u16 {
    (record.density.saturating_add(MASS_UNIT / 2) / MASS_UNIT).clamp(LEAST_MASS, MOST_MASS) as u16
}

/// How much a liquid drags sideways and vertically. Viscosity and a low flow rate add to both, a low dispersion to
/// the first, and compressibility to the second. A powder has its [`air_drag`] in the second place.
pub(crate) fn thickness(record: &SubstanceRecord) -> [u8; 2] {
    match record.flow_chance {
        _ if record.key & key::POWDER != 0 => [0, air_drag(record)],
        _ if record.key & key::LIQUID == 0 => [0; 2],
        0 => [RIGID; 2],
        flow => {
            [(!flow).saturating_add(!record.reach / 2), !record.pressure_chance].map(|own| own.min(RIGID - 1))
        }
    }
}

/// The bytes of a cell that Pressure reads, and those of its substance.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub key: i32,
    pub motion: i32,
    pub grain: i32,
    pub mass: i32,
    pub thickness: [i32; 2],
}

impl Sample {
    pub fn of(cell: Cell, record: &SubstanceRecord) -> Self {
        let [key, motion, grain] = [cell.key, cell.motion, cell.grain].map(i32::from);
        Self { key, motion, grain, mass: mass(record).into(), thickness: thickness(record).map(i32::from) }
    }

    #[inline(always)]
    fn kind(self) -> Kind {
        Kind::of(self.key as u8, self.motion as u8)
    }
}

/// What a cell is to Pressure.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    /// A solid, or a powder that lies on the ground.
    pub is_wall: bool,
    /// Liquid and all that it carries, and thrown powder.
    pub is_fluid: bool,
    pub is_empty: bool,
    pub is_liquid: bool,
    pub is_gas: bool,
    pub is_swept: bool,
    pub is_thrown: bool,
}

impl Kind {
    pub const SWEPT_LIQUID: Self = Self {
        is_wall: false,
        is_fluid: true,
        is_empty: false,
        is_liquid: true,
        is_gas: false,
        is_swept: true,
        is_thrown: false,
    };

    #[inline(always)]
    pub fn of(key: u8, bits: u8) -> Self {
        let has = |phase: u8| key & phase != 0;
        let (is_swept, is_thrown) = (motion::is_swept(bits), motion::is_thrown(bits));
        let is_resting = bits & motion::RESTING != 0;
        let is_afloat = bits & motion::AFLOAT != 0;
        Self {
            is_wall: has(key::SOLID) | has(key::POWDER) & is_resting & !is_afloat,
            is_fluid: has(key::LIQUID) | is_afloat | is_swept | has(key::GAS) & is_resting,
            is_empty: key == 0,
            is_liquid: has(key::LIQUID),
            is_gas: has(key::GAS),
            is_swept,
            is_thrown,
        }
    }
}

/// What a node's neighbours know of its cells. It is 0 for a wall, and for every node that is asleep.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Site(pub i32);

impl Site {
    /// Where the fields start. The lowest four bits are the open corners.
    pub const FLUID_AT: u32 = 4;
    pub const LIQUIDS_AT: u32 = 7;
    pub const LOWEST_AT: u32 = 10;
    pub const HIGHEST_AT: u32 = 12;
    pub const MASS_AT: u32 = 14;
    /// The node has an empty cell, or a grain that is falling through it.
    pub const VACANT: i32 = 1 << 24;
    pub const SWEPT: i32 = 1 << 25;
    pub const THROWN: i32 = 1 << 26;
    /// Some of its liquid has been through a tick, so Fall has found out whether that is supported.
    pub const TRIED: i32 = 1 << 27;
    /// Some of its liquid is in free fall.
    pub const FALLING: i32 = 1 << 28;
    /// Fluid fills it, and three quarters or more of that is liquid.
    pub const DENSE: i32 = 1 << 29;
    /// Liquid fills it.
    pub const PURE: i32 = 1 << 30;
    /// It lies at an open edge of the world, and is never wet.
    pub const DRAIN: i32 = 1 << 31;

    /// This site, given which of its corners lie at an open edge. A drain counts as air, whatever it holds.
    #[inline(always)]
    pub fn by_open_edge(self, corners: i32) -> Self {
        if self.has(corners) { Self(self.corners() | Self::VACANT | Self::DRAIN) } else { self }
    }

    /// A bit for each cell that is not a wall: the lower left, the lower right, the upper left and the upper right.
    #[inline(always)]
    pub fn corners(self) -> i32 {
        self.0 & 15
    }

    #[inline(always)]
    pub fn fluid(self) -> i32 {
        field(self.0, Self::FLUID_AT, 3)
    }

    #[inline(always)]
    pub fn liquids(self) -> i32 {
        field(self.0, Self::LIQUIDS_AT, 3)
    }

    /// How high the lowest and the highest of its columns are filled, of those that no wall tops.
    #[inline(always)]
    pub fn heights(self) -> [i32; 2] {
        [field(self.0, Self::LOWEST_AT, 2), field(self.0, Self::HIGHEST_AT, 2)]
    }

    /// The summed mass of four cells of its fluid.
    #[inline(always)]
    pub fn density(self) -> i32 {
        4 * field(self.0, Self::MASS_AT, 10)
    }

    /// Its density, lessened by the share that its fluid does not fill.
    #[inline(always)]
    pub fn mass(self) -> i32 {
        quotient(self.density() * self.fluid(), capacity(self.corners()).max(1))
    }

    #[inline(always)]
    pub fn has(self, flag: i32) -> bool {
        self.0 & flag != 0
    }
}

/// The corners of a node that lie at an open edge of a world of this `width`.
pub(crate) fn corners_at_open_edges(tick: &Tick, [x, y]: [i32; 2], width: i32) -> i32 {
    flag(y == 0 && tick.has(Mode::OpenFloor), 0b0011)
        | flag(x == 0 && tick.has(Mode::OpenLeft), 0b0101)
        | flag(x == (width - 1) / 2 && tick.has(Mode::OpenRight), 0b0101 << ((width - 1) % 2))
}

/// How many of a node's `corners` are open.
#[inline(always)]
pub(crate) fn capacity(corners: i32) -> i32 {
    let pairs = (corners & 5) + (corners >> 1 & 5);
    (pairs & 3) + (pairs >> 2)
}

/// How many pairs of open cells meet across the face on one `side` of a node.
#[inline(always)]
pub(crate) fn aperture(own: i32, other: i32, side: usize) -> i32 {
    capacity(match side {
        WEST => other >> 1 & own & 5,
        EAST => own >> 1 & other & 5,
        SOUTH => other >> 2 & own & 3,
        _ => {
            debug_assert!(side == NORTH);
            own >> 2 & other & 3
        }
    })
}

/// What only the node itself needs of its cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contents {
    /// How many cells bring a velocity of their own, since they are new, falling or thrown.
    pub newcomers: i32,
    /// The sum of those velocities.
    pub impulse: [i32; 2],
    /// The greatest [`thickness`] of its liquid. Other fluid alone has [`POWDER_THICKNESS`] and its air drag.
    pub thickness: [i32; 2],
}

impl Contents {
    /// The impulse is stored in these steps, which are those of a thrown cell's sideways velocity.
    const STEP: i32 = UNIT_SPEED / motion::THROW_STEPS[0];

    #[inline(always)]
    pub fn words(self) -> [i32; 2] {
        let ([across, up], [sideways, vertically]) = (self.impulse, self.thickness);
        [
            super::joined([across / Self::STEP, up / Self::STEP]),
            sideways | vertically << 8 | self.newcomers << 16,
        ]
    }

    #[inline(always)]
    pub fn of_words([impulse, rest]: [i32; 2]) -> Self {
        let [across, up] = super::halves(impulse);
        Self {
            newcomers: rest >> 16,
            impulse: [across * Self::STEP, up * Self::STEP],
            thickness: [field(rest, 0, 8), field(rest, 8, 8)],
        }
    }
}

/// Sums up a node's cells, which come in the order of [`Site::corners`].
#[inline(always)]
pub(crate) fn sense(cells: [Sample; 4]) -> (Site, Contents) {
    let kinds = [cells[0].kind(), cells[1].kind(), cells[2].kind(), cells[3].kind()];
    let open = |corner: usize| flag(!kinds[corner].is_wall, 1 << corner);
    let corners = open(0) | open(1) | open(2) | open(3);
    // Two cells that touch only at a corner do not connect, so the node leaves the upper one out.
    let corners = if (corners == 0b1001) | (corners == 0b0110) { corners & 3 } else { corners };
    let (mut fluid, mut liquids, mut mass, mut flags) = (0, 0, 0, 0);
    let mut contents = Contents { newcomers: 0, impulse: [0; 2], thickness: [0; 2] };
    let mut air_drag = 0;
    for_each_of_four!(corner, {
        let (cell, kind) = (cells[corner], kinds[corner]);
        let is_inside = corners >> corner & 1 != 0;
        let (is_fluid, is_liquid) = (is_inside & kind.is_fluid, is_inside & kind.is_liquid);
        let (is_thrown, is_loose) =
            (is_inside & kind.is_thrown, is_liquid & (cell.motion <= motion::TOP_SPEED.into()));
        // Fall has yet to find out whether it is supported. As air, a new bed would drop the lake on it.
        let is_new_powder = (cell.key != 0) & (cell.motion == 0);
        fluid += i32::from(is_fluid);
        liquids += i32::from(is_liquid);
        mass += flag(is_fluid, cell.mass);
        flags |= flag(is_inside & !kind.is_fluid & !kind.is_gas & !is_new_powder, Site::VACANT)
            | flag(is_inside & kind.is_swept, Site::SWEPT)
            | flag(is_thrown, Site::THROWN)
            | flag(is_liquid & (cell.motion != 0), Site::TRIED)
            | flag(is_loose & (cell.motion != 0), Site::FALLING);
        contents.newcomers += i32::from(is_thrown | is_loose);
        contents.impulse[0] += flag(is_thrown, (cell.grain << 24 >> 24) * Contents::STEP);
        contents.impulse[1] += (flag(is_thrown, cell.motion << 26 >> 26) - flag(is_loose, cell.motion))
            * (UNIT_SPEED / motion::THROW_STEPS[1]);
        let thickest = |axis: usize| contents.thickness[axis].max(flag(is_liquid, cell.thickness[axis]));
        contents.thickness = [thickest(0), thickest(1)];
        air_drag = air_drag.max(flag(is_fluid, cell.thickness[1]));
    });
    if (fluid > 0) & (liquids == 0) {
        contents.thickness = [POWDER_THICKNESS.into(), air_drag];
    }
    let (mut lowest, mut highest) = (2, 0);
    for_each_of_four!(column, {
        let is_floored = kinds[column].is_wall | kinds[column].is_fluid;
        let height = if kinds[column + 2].is_fluid { 2 } else { i32::from(is_floored) };
        let is_open_above = corners >> (column + 2) & 1 != 0;
        lowest = lowest.min(if is_open_above { height } else { 2 });
        highest = highest.max(flag(is_open_above, height));
    }, 0 1);
    let is_full = (fluid > 0) & (fluid == capacity(corners));
    flags |= flag(is_full & (4 * liquids >= 3 * fluid), Site::DENSE)
        | flag(is_full & (liquids == fluid), Site::PURE);
    let mean_mass = between(quotient(mass, fluid.max(1)), 0, MOST_MASS as i32);
    let fields = fluid << Site::FLUID_AT
        | liquids << Site::LIQUIDS_AT
        | lowest << Site::LOWEST_AT
        | highest << Site::HIGHEST_AT
        | mean_mass << Site::MASS_AT;
    (Site(flag(corners != 0, corners | fields | flags)), contents)
}
