//! The sound waves that take the divergence out of the velocities.
//!
//! The velocity through a face changes with the difference of pressure across it, and the pressure with what flows in.
//! Each node sums its pressure over the substeps. From those sums alone its neighbours know what flows through their faces.

use super::load::{CALM, Level, Load};
use super::site::{Site, aperture};
use super::{
    Conditions, EAST, NORTH, Node, SOUTH, UNIT_SPEED, WEST, between, choose, flag, quotient, rounded,
};

/// Sound crosses about 22 cells in a tick, which is faster than any flow.
pub(crate) const SUBSTEPS: i32 = 18;
/// The velocity through a face has this many times the steps of a node's.
pub(crate) const FINE: i32 = 16;
/// Divided by the masses on both sides, this is 512 times what a unit of pressure adds to a face's velocity in a substep.
pub(crate) const YIELD: i32 = 32 * FINE * UNIT_SPEED / SUBSTEPS;
/// Divided by the sum of a node's yields, this is its stiffness in 256ths. It is just within the limit of stability.
pub(crate) const STIFFNESS: i32 = 3 << 16;
/// With these two limits, the pressure of one substep fits a word.
pub(crate) const MOST_STIFFNESS: i32 = 2047;
pub(crate) const MOST_OUTFLOW: i32 = 1 << 20;
/// The side of a surface that is slower than this bears two cells of pressure, so a step of one cell stays.
pub(crate) const PINNED: i32 = UNIT_SPEED / 4;
/// In each tick a node takes on this many 256ths of the difference from the velocity of those that it slides past.
pub(crate) const SHEAR: i32 = 16;
/// Liquid in the air flies if it goes sideways or up this fast. If it only falls, and faster than the second, it is a stream.
pub(crate) const FLIGHT: i32 = UNIT_SPEED / 2;
pub(crate) const STREAM: i32 = 2 * UNIT_SPEED;

/// A node as its neighbours see it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Loaded {
    pub load: Load,
    pub node: Node,
}

/// The face between two nodes. Its velocities point right or up.
#[derive(Clone, Copy)]
struct Face {
    /// How many cells wide it is, or 0 if nothing flows through it.
    width: i32,
    /// Whether the two nodes touch, though the face may be pinned.
    is_open: bool,
    velocity: i32,
    yields: i32,
    /// The difference of pressure that is not balanced by weight.
    excess: i32,
}

impl Face {
    /// Both nodes must get the same face, so it is worked out from the `low` one to the `high` one.
    #[inline(always)]
    fn between(low: Loaded, high: Loaded, axis: usize, lift: i32, conditions: Conditions) -> Self {
        let width = aperture(low.load.corners(), high.load.corners(), [EAST, NORTH][axis]);
        let mass = (low.load.mass() + high.load.mass()).max(16);
        let (from, to) = (
            flag(low.node.is_wet, low.node.velocity[axis]),
            flag(high.node.is_wet, high.node.velocity[axis]),
        );
        let velocity = FINE * from + rounded((to - from) * quotient(256 * high.load.mass(), mass), 4);
        let weight = if axis == 1 {
            conditions.head(mass) + rounded(conditions.head(low.load.density()) * lift, 10)
        } else {
            0
        };
        let excess = low.node.pressure - high.node.pressure - weight;
        let rise = flag(low.node.is_wet, low.node.velocity[1].abs())
            .max(flag(high.node.is_wet, high.node.velocity[1].abs()));
        let is_pinned = (axis == 0)
            & (low.load.has(Load::EXPOSED) | high.load.has(Load::EXPOSED))
            & (velocity.abs() < FINE * PINNED)
            & (rise < CALM)
            & (excess.abs() < 2 * conditions.head(low.load.density().max(high.load.density())));
        let is_shut = is_pinned & !(low.node.is_wet & high.node.is_wet);
        Self {
            width: flag(!is_shut, width),
            is_open: width > 0,
            velocity: flag(width > 0, velocity),
            yields: flag((width > 0) & !is_pinned, quotient(YIELD + mass / 2, mass)),
            excess,
        }
    }
}

/// What a wet node needs in each substep. It is all 0 for a dry one. Its sums wrap, and only their totals need to fit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Equation {
    /// Of each face, times its width.
    pub yields: [i32; 4],
    pub stiffness: i32,
    /// What flows out at the start, and how much each substep adds to that at the starting pressures, in 512ths.
    pub outflow: i32,
    pub growth: i32,
}

impl Equation {
    /// Runs substep `number`, given the pressure sums of the node and its neighbours, and how far its pressure has risen.
    /// Returns the new sum and rise.
    #[inline(always)]
    pub fn substep(self, number: i32, (sum, rise): (i32, i32), around: [i32; 4]) -> (i32, i32) {
        let mut outflow = self.outflow.wrapping_add(self.growth.wrapping_mul(number));
        for_each_of_four!(side, {
            outflow = outflow.wrapping_add(self.yields[side].wrapping_mul(sum.wrapping_sub(around[side])));
        });
        let outflow = between(rounded(outflow, 9), -MOST_OUTFLOW, MOST_OUTFLOW);
        let drop = rounded(outflow.wrapping_mul(self.stiffness), 8);
        let rise = rise.wrapping_sub(drop);
        // Anticipating the pressure a little damps the shortest sound waves.
        (sum.wrapping_add(rise).wrapping_sub(rounded(drop, 3)), rise)
    }
}

/// What else a wet node needs after the substeps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prospect {
    /// In 512ths, at the starting pressures: the summed velocities of its two faces along each axis, and that of its top.
    pub velocities: [i32; 3],
    /// The flags below, and the [stored level](Level::stored) in the upper half.
    pub flags: i32,
}

impl Prospect {
    /// The lowest four bits say which faces are two cells wide. This one says that a face is closed.
    pub const BY_WALL: i32 = 1 << 4;
    /// A wall or liquid under pressure bears the node.
    pub const BORNE: i32 = 1 << 5;
    /// The node is in the air, with more fluid to its left or right, which it keeps to.
    pub const LEANS_LEFT: i32 = 1 << 6;
    pub const LEANS_RIGHT: i32 = 1 << 7;
    /// The node is at a surface, with more fluid under it than over it, or on a floor from which it does not rise.
    pub const SAGS: i32 = 1 << 8;
    /// The node's level is well under its cells, is over them by more than its slack, or is far beyond its slack.
    pub const OVERFULL: i32 = 1 << 9;
    pub const UNDERFULL: i32 = 1 << 10;
    pub const STRAINED: i32 = 1 << 11;
    /// The node is in a thin stream that falls, with more fluid in it than over it. It fills the gap behind it.
    pub const LAGS: i32 = 1 << 12;
    /// The node is in the air, and on its way up or sideways.
    pub const FLIES: i32 = 1 << 13;
    pub const MOST_STRAIN: i32 = 12;

    #[inline(always)]
    pub fn has(self, flag: i32) -> bool {
        self.flags & flag != 0
    }

    /// The same, for a node that is [deep](Load::deep) among others like it. The compiler then knows most of its flags.
    #[inline(always)]
    pub fn deep(self) -> Self {
        Self { flags: self.flags & (Self::BORNE | Self::FLIES) | 15, ..self }
    }

    #[inline(always)]
    pub fn level(self) -> i32 {
        self.flags >> 16
    }
}

/// Sets a node up for the substeps. `levels` are as for [`Level::of`].
#[inline(always)]
pub(crate) fn set_up(
    site: Site,
    own: Loaded,
    around: [Loaded; 4],
    levels: [i32; 3],
    conditions: Conditions,
) -> (Equation, Prospect) {
    let is_under_air = around[NORTH].load.has(Load::AIR)
        & (aperture(own.load.corners(), around[NORTH].load.corners(), NORTH) > 0);
    let level = Level::of((site, own.node, own.load), is_under_air, levels, conditions);
    let faces = [
        Face::between(around[WEST], own, 0, 0, conditions),
        Face::between(own, around[EAST], 0, 0, conditions),
        Face::between(around[SOUTH], own, 1, 0, conditions),
        Face::between(own, around[NORTH], 1, level.lift, conditions),
    ];
    let mut equation = Equation { yields: [0; 4], stiffness: 0, outflow: 0, growth: 0 };
    let (mut prospect, mass) = (Prospect { velocities: [0; 3], flags: 0 }, own.load.mass());
    for_each_of_four!(side, {
        let (face, other) = (faces[side], around[side]);
        let (axis, outwards) = (side / 2, if side % 2 == 1 { face.width } else { -face.width });
        let push = face.yields.wrapping_mul(face.excess);
        equation.yields[side] = flag(own.node.is_wet, face.width * face.yields);
        equation.outflow = equation.outflow.wrapping_add(outwards * 512 * face.velocity);
        equation.growth = equation.growth.wrapping_add(push.wrapping_mul(outwards));
        let velocity = (512 * face.velocity).wrapping_add(push.wrapping_mul(SUBSTEPS));
        prospect.velocities[axis] = prospect.velocities[axis].wrapping_add(velocity);
        if side == NORTH {
            prospect.velocities[2] = velocity;
        }
        // By the lesser mass, or spray would drive the pool that it touches.
        let share = quotient(SHEAR * mass.min(other.load.mass()), mass.max(1));
        let shear = 4 * FINE * share * (other.node.velocity[1 - axis] - own.node.velocity[1 - axis]);
        prospect.velocities[1 - axis] = prospect.velocities[1 - axis].wrapping_add(flag(face.is_open, shear));
        prospect.flags |= flag(face.width == 2, 1 << side) | flag(!face.is_open, Prospect::BY_WALL);
    });
    let yields = equation.yields[0] + equation.yields[1] + equation.yields[2] + equation.yields[3];
    equation.stiffness = flag(yields > 0, quotient(STIFFNESS, yields.max(1)).min(MOST_STIFFNESS));
    let support = own.node.pressure.max(around[SOUTH].node.pressure);
    let is_borne = !faces[SOUTH].is_open | (2 * support >= conditions.head(own.load.density()));
    let bulk = |side: usize| if faces[side].is_open { around[side].load.mass() } else { i32::MAX };
    let is_exposed = own.load.has(Load::EXPOSED);
    let is_on_more = around[SOUTH].load.mass() > around[NORTH].load.mass();
    let sags = choose(faces[SOUTH].is_open, is_on_more, own.node.velocity[1] <= 0);
    let [across, up] = own.node.velocity;
    let flies = !is_borne & (across.abs().max(up) >= FLIGHT);
    let is_thin = around[WEST].load.mass() + around[EAST].load.mass() <= own.load.density();
    let is_stream = is_exposed & is_thin & !is_borne & !flies & (up < -STREAM);
    // A stream one node wide that lands runs out equally to both sides, which adds up to no velocity. So it takes a side.
    let is_stopped = is_borne & (up < -STREAM) & (bulk(NORTH) > 0) | !faces[NORTH].is_open & (up > FLIGHT);
    let lands = is_exposed & is_stopped & (bulk(WEST) | bulk(EAST) == 0) & (across.abs() < super::CREEP);
    let is_left = choose(across == 0, conditions.dither & 1 == 0, across < 0);
    prospect.flags |= flag(is_borne, Prospect::BORNE)
        | flag(is_exposed & !is_borne & (bulk(WEST) > bulk(EAST)) | lands & is_left, Prospect::LEANS_LEFT)
        | flag(is_exposed & !is_borne & (bulk(EAST) > bulk(WEST)) | lands & !is_left, Prospect::LEANS_RIGHT)
        | flag(is_exposed & sags, Prospect::SAGS)
        | flag(is_stream & (mass > around[NORTH].load.mass()), Prospect::LAGS)
        | flag(flies, Prospect::FLIES)
        | flag(level.lift < -super::load::LEVEL_UNIT / 4, Prospect::OVERFULL)
        | flag(level.strain > 0, Prospect::UNDERFULL)
        | flag(level.strain.abs() > Prospect::MOST_STRAIN, Prospect::STRAINED)
        | level.stored << 16;
    (equation, prospect)
}
