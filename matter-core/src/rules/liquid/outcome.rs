//! A node after the substeps: its pressure, its velocity less drag, and what its cells are told.

use super::carry::role;
use super::equation::{Equation, FINE, Loaded, Prospect};
use super::load::Load;
use super::site::{Kind, RIGID};
use super::waking::FADING;
use super::{Conditions, EAST, NORTH, Node, SOUTH, TOP_FALL, TOP_PRESSURE, TOP_SPEED, UNIT_SPEED, WEST};
use super::{between, choose, field, flag, halves, joined, rounded};
use crate::cell::motion;

/// The pressure gives up this many 256ths of its recent swing, which damps long sound waves.
pub(crate) const SWING_LOSS: i32 = 32;
/// The swing is stored in these steps of pressure.
pub(crate) const SWING_STEP: i32 = 4;
/// Drags count in 4,096ths of the velocity a tick. A node beside a wall has this much more.
pub(crate) const WALL_DRAG: i32 = 8;
/// Liquid under pressure has a drag that grows with the square of its speed, up to this.
pub(crate) const TURBULENT_DRAG: i32 = 32;
/// This much is taken off that drag, so that a gentle wave has none.
pub(crate) const SMOOTH_FLOW: i32 = 16;
/// Friction takes a 32nd of a small velocity, but no more than this many 32nds of its least step. It ends every wave.
pub(crate) const FRICTION: i32 = 27;
/// A surface that rises more slowly than this gains a cell only when its level is past its slack.
pub(crate) const SLOW_RISE: i32 = UNIT_SPEED / 16;
/// A level that moves this fast keeps its tile from calming down.
pub(crate) const STIRRING_RISE: i32 = 3;

/// What a node hands to its cells. It is 0 for a dry node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Orders(pub i32);

impl Orders {
    /// The lower half is the role of a cell that the node carries. Then come its open corners, and its foam.
    pub const CORNERS_AT: u32 = 16;
    pub const FOAM_AT: u32 = 20;
    /// Its liquid counts as resting, and so may slide.
    pub const RESTS: i32 = 1 << 25;
    /// It has liquid, so the powder in it is afloat and not thrown.
    pub const HAS_LIQUID: i32 = 1 << 26;
    /// It keeps its tile from calming down.
    pub const STIRS: i32 = 1 << 27;
}

/// What slows a node.
#[derive(Clone, Copy)]
struct Drag {
    is_pressed: bool,
    is_by_wall: bool,
    turbulence: i32,
    /// Of powder that is on its way down through the air, in 256ths.
    air: i32,
}

impl Drag {
    /// What is left of a velocity of faces along one `axis`, which is `pushed` in 512ths.
    #[inline(always)]
    fn slow(self, pushed: i32, thickness: [i32; 2], axis: usize) -> i32 {
        let (velocity, thickness) = (between(rounded(pushed, 9), -(1 << 20), 1 << 20), thickness[axis]);
        let viscous = ((thickness * thickness * thickness) >> 14) + thickness / 2;
        let share = viscous + self.turbulence + flag(self.is_by_wall, WALL_DRAG);
        let is_rigid = (thickness == i32::from(RIGID)) & ((axis == 0) | self.is_pressed);
        let share = choose(self.is_pressed | self.is_by_wall, share, 0);
        flag(!is_rigid, velocity - rounded(velocity * share, 12) - rounded(velocity * self.air, 8))
    }

    /// The node's velocity, given the `sum` of those of two faces.
    #[inline(always)]
    fn settle(self, sum: i32, conditions: Conditions) -> i32 {
        let friction = flag(self.is_pressed | self.is_by_wall, between(rounded(sum, 5), -FRICTION, FRICTION));
        (sum - friction + conditions.dither) >> 5
    }
}

/// All that the substeps have left of a node.
#[derive(Clone, Copy)]
pub(crate) struct Solved {
    pub own: Loaded,
    pub equation: Equation,
    pub prospect: Prospect,
    /// The node's sum of pressures, those of its neighbours, and how far its pressure has risen.
    pub sum: i32,
    pub around: [i32; 4],
    pub rise: i32,
    pub has_liquid: bool,
    pub thickness: [i32; 2],
    /// The node's third word from the last tick.
    pub memory: i32,
}

impl Solved {
    /// What the sums of pressure add to the velocity of one face, in 512ths.
    #[inline(always)]
    fn push(&self, side: usize) -> i32 {
        let yields = self.equation.yields[side] >> (self.prospect.flags >> side & 1);
        let outwards = yields.wrapping_mul(self.sum.wrapping_sub(self.around[side]));
        if side % 2 == 1 { outwards } else { outwards.wrapping_neg() }
    }

    /// The node, its third word and its orders. A dry node keeps its velocity, for the cells that it lets go.
    #[inline(always)]
    pub fn outcome(&self, conditions: Conditions) -> (Node, i32, Orders) {
        let (Loaded { load, node }, prospect) = (self.own, self.prospect);
        let swing = halves(self.memory)[0] * SWING_STEP + between(self.rise, -(1 << 22), 1 << 22);
        let loss = swing * SWING_LOSS / 256;
        let pressure = between(node.pressure + self.rise - loss, -TOP_PRESSURE, TOP_PRESSURE);
        let swing = between((swing - loss) * 3 / (4 * SWING_STEP), i16::MIN.into(), i16::MAX.into());

        let (is_pressed, is_by_wall) =
            (2 * pressure > conditions.head(load.mass()), prospect.has(Prospect::BY_WALL));
        let turbulence =
            flag(is_pressed, between(((node.speed() * node.speed()) >> 16) - SMOOTH_FLOW, 0, TURBULENT_DRAG));
        let air =
            flag(!self.has_liquid & !is_pressed & !is_by_wall & (node.velocity[1] < 0), self.thickness[1]);
        let thickness = [self.thickness[0], choose(self.has_liquid, self.thickness[1], self.thickness[0])];
        let (drag, [sideways, vertically, top]) =
            (Drag { is_pressed, is_by_wall, turbulence, air }, prospect.velocities);
        let across =
            drag.slow(sideways.wrapping_add(self.push(WEST)).wrapping_add(self.push(EAST)), thickness, 0);
        let up =
            drag.slow(vertically.wrapping_add(self.push(SOUTH)).wrapping_add(self.push(NORTH)), thickness, 1);
        let across = between(drag.settle(across, conditions), -TOP_SPEED, TOP_SPEED);
        let up = between(drag.settle(up, conditions), -TOP_FALL, TOP_SPEED);
        let climb = between(drag.slow(top.wrapping_add(self.push(NORTH)), thickness, 1), -(1 << 18), 1 << 18);
        let has_level = prospect.level() != 0;
        let level = flag(has_level, prospect.level() + ((climb + conditions.dither) >> 5));

        let is_slow = has_level & (up < SLOW_RISE);
        let is_eager = is_slow & prospect.has(Prospect::UNDERFULL);
        let told = |bit: i32, role: i16| flag(prospect.has(bit), role.into());
        let role = i32::from(role::CARRIED)
            | flag(load.has(Load::EXPOSED), role::EXPOSED.into())
            | flag(is_eager, role::EAGER.into())
            | flag(!is_eager & (is_slow | prospect.has(Prospect::OVERFULL)), role::RELUCTANT.into())
            | told(Prospect::BORNE, role::BORNE)
            | told(Prospect::LEANS_LEFT, role::LEANS_LEFT)
            | told(Prospect::LEANS_RIGHT, role::LEANS_RIGHT)
            | told(Prospect::SAGS, role::SAGS)
            | told(Prospect::LAGS, role::LAGS)
            | told(Prospect::FLIES, role::FLIES);
        // Foam shows speed, and a sudden stop.
        let (speed, jolt) = (across.abs().max(up.abs()), (up - node.velocity[1]).abs());
        let foam =
            (1 + speed / (UNIT_SPEED / 2) + jolt / (UNIT_SPEED / 8) / 4 * 4).min(motion::MOST_FOAM.into());
        let stirs = has_level & (climb.abs() >= FINE * STIRRING_RISE) | prospect.has(Prospect::STRAINED);
        let orders = role
            | load.corners() << Orders::CORNERS_AT
            | foam << Orders::FOAM_AT
            | flag(prospect.has(Prospect::BORNE) & (speed < UNIT_SPEED), Orders::RESTS)
            | flag(self.has_liquid, Orders::HAS_LIQUID)
            | flag(stirs, Orders::STIRS);
        let velocity = if node.is_wet { [across, up] } else { node.velocity };
        (
            Node { pressure, velocity, ..node },
            flag(node.is_wet, joined([swing, level])),
            Orders(flag(node.is_wet, orders)),
        )
    }
}

/// The role of a node's cell in one `corner`, and its new motion byte.
///
/// `up` is the node's vertical velocity, and `countdown` how many ticks its tile has left.
#[inline(always)]
pub(crate) fn ordered(
    (kind, before): (Kind, u8),
    corner: u32,
    Orders(orders): Orders,
    up: i32,
    countdown: u32,
) -> (i16, u8) {
    let is_inside = orders >> Orders::CORNERS_AT >> corner & 1 != 0;
    let (is_carried, own_role) = (is_inside & kind.is_fluid, orders as i16);
    let of_empty = choose(is_inside & (own_role & role::EXPOSED == 0), role::HOLE, role::AIR);
    let of_others =
        choose(kind.is_gas & !kind.is_fluid, role::GAS, choose(is_carried, own_role, role::BLOCKED));
    let was_marked = kind.is_swept | kind.is_thrown;
    let is_marked = is_carried & (kind.is_liquid | was_marked & (orders & Orders::HAS_LIQUID == 0));
    let earlier = if kind.is_swept { motion::foam(before) } else { 0 };
    let faded = earlier.saturating_sub(u32::from(motion::MOST_FOAM).div_ceil(FADING) as u8);
    let foam = choose(
        countdown > FADING,
        (field(orders, Orders::FOAM_AT, 5) as u8).max(earlier.saturating_sub(1)),
        faded,
    );
    let rests = is_marked & kind.is_liquid & (orders & Orders::RESTS != 0);
    let falling = between((UNIT_SPEED / 8 - up) / (UNIT_SPEED / 4), 1, motion::TOP_SPEED.into()) as u8;
    let released = choose(was_marked, choose(rests, motion::RESTING, falling), before);
    let swept = choose(rests, motion::RESTING, 0) | motion::TOP_SPEED.wrapping_add(foam);
    (choose(kind.is_empty, of_empty, of_others), choose(is_marked & (foam > 0), swept, released))
}
