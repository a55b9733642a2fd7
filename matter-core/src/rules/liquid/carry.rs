//! How cells follow the velocities, with none lost and none in another's place.
//!
//! A surface advances into the air at its own speed, and leaves holes behind it. Each hole is dragged upstream, along
//! rows and columns in turn, until it comes out where the surface retreats.

use super::{CREEP, Node, UNIT_SPEED, flag, quotient};
use crate::rules::movement::MAX_PUSH;
use crate::rules::passes::Purpose;
use crate::rules::tick::Tick;

/// What a cell is to the sweeps. A carried cell also has the flags that its node gave it.
pub(crate) mod role {
    pub const BLOCKED: i16 = 0;
    /// An empty cell outside the liquid, free gas, and an empty cell inside the liquid.
    pub const AIR: i16 = 1;
    pub const GAS: i16 = 2;
    pub const HOLE: i16 = 3;
    pub const CARRIED: i16 = 1 << 2;
    /// The cell is at a surface, and so may pass through gas.
    pub const EXPOSED: i16 = 1 << 3;
    /// The cell rises into the air faster than its speed says, or not at all, to follow its level.
    pub const EAGER: i16 = 1 << 4;
    pub const RELUCTANT: i16 = 1 << 5;
    /// As in [`Prospect`](crate::rules::liquid::equation::Prospect).
    pub const BORNE: i16 = 1 << 6;
    pub const LEANS_LEFT: i16 = 1 << 7;
    pub const LEANS_RIGHT: i16 = 1 << 8;
    pub const SAGS: i16 = 1 << 9;
    pub const LAGS: i16 = 1 << 10;
    pub const FLIES: i16 = 1 << 11;
}

/// A tick has this many rounds. Each sweeps the rows both ways, and then the columns up and down.
pub(crate) const ROUNDS: u32 = 2;
/// The farthest that a cell goes along one axis in a tick.
pub(crate) const MAX_CARRY: i32 = ROUNDS as i32 * MAX_PUSH;
/// What leaning and sagging add to a cell's move in a round, in parts of a cell that count as speeds do.
pub(crate) const LEAN: i16 = UNIT_SPEED as i16 * 3 / 8;
pub(crate) const SAG: i16 = UNIT_SPEED as i16 / 2;
/// What lagging takes from it.
pub(crate) const LAG: i16 = UNIT_SPEED as i16;
/// In the last sweep holes rise, whatever the flow, if this many lie together or by this chance in 256ths. Otherwise an
/// eddy would keep them for ever.
pub(crate) const CROWD: i16 = 3;
pub(crate) const BUOYANCY: u8 = 32;
/// What the dither gains from one line to the next, and from one round to the next.
pub(crate) const DITHER_STEPS: [u32; 2] = [0x6a09_e667, 0x9e37_79b9];

/// One sweep over every row or column.
#[derive(Clone, Copy)]
pub(crate) struct Heading {
    pub axis: usize,
    /// 1 or -1: the way that cells move. The sweep goes against it.
    pub way: i16,
    pub round: u32,
    /// The [dither](Self::dither) of line 0. Cells that fly use it, so that they keep together and to their paths. A
    /// stream that falls does not, or it would break into bars.
    pub common_dither: i16,
}

impl Heading {
    /// The two sweeps of one axis in one round.
    pub fn both(tick: &Tick, round: u32, axis: usize) -> [Self; 2] {
        let first = if axis == 1 || (tick.number as u32).wrapping_add(round) & 1 == 1 { 1 } else { -1 };
        let common_dither = Self { axis, way: first, round, common_dither: 0 }.dither(tick, 0);
        [first, -first].map(|way| Self { axis, way, round, common_dither })
    }

    /// What is added to a move in one `line` before that is cut to whole cells.
    #[inline(always)]
    pub fn dither(self, tick: &Tick, line: usize) -> i16 {
        let turn = (tick.number as u32).wrapping_mul(ROUNDS).wrapping_add(self.round);
        let phase =
            (line as u32).wrapping_mul(DITHER_STEPS[0]).wrapping_add(turn.wrapping_mul(DITHER_STEPS[1]));
        (phase >> 21) as i16
    }

    /// How many holes must lie together in one `line` for them to rise.
    #[inline(always)]
    pub fn crowd(self, tick: &Tick, line: usize) -> i16 {
        match (self.axis, self.way, self.round + 1) {
            (1, -1, ROUNDS) if tick.stream(Purpose::Pressure).allows(BUOYANCY, line as i32, 0) => 1,
            (1, -1, ROUNDS) => CROWD,
            _ => i16::MAX,
        }
    }
}

/// What a sweep has just passed.
pub(crate) mod passed {
    pub const NOTHING: i16 = 0;
    pub const AIR: i16 = 1;
    pub const HOLE: i16 = 2;
    /// A cell that has moved into a hole, and so drags it on.
    pub const DRAGGER: i16 = 3;
}

/// What a sweep knows of the cells ahead of the next one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sweep {
    /// How many are open, and how many of the nearest are empty.
    pub open: i16,
    pub empty: i16,
    pub passed: i16,
    /// The least speed of a cell that drags the holes on.
    pub least: i16,
}

impl Sweep {
    /// Takes the next cell, whose velocity along the line is `velocity`. Returns its role, and how far it moves.
    #[inline(always)]
    pub fn step(
        &mut self,
        role: i16,
        velocity: i16,
        heading: Heading,
        [dither, crowd]: [i16; 2],
    ) -> (i16, i16) {
        let role = if (role == role::HOLE) & (self.passed == passed::AIR) { role::AIR } else { role };
        let (speed, has) = (velocity.wrapping_mul(heading.way), |flag: i16| role & flag != 0);
        let dither = if has(role::FLIES) { heading.common_dither } else { dither };
        let cells = |share: i16| share.wrapping_add(dither) >> 11;
        let (half, is_at_front) = (speed >> 1, self.passed == passed::AIR);
        let own = if speed > 0 { cells(half) } else { 0 };
        let rises_eagerly =
            (heading.axis == 1) & (heading.way > 0) & is_at_front & has(role::EAGER) & (speed > 0);
        let wanted = if heading.axis == 0 {
            let leans = has(if heading.way > 0 { role::LEANS_RIGHT } else { role::LEANS_LEFT });
            let own = if is_at_front & (speed < CREEP as i16) { 0 } else { own };
            if leans { own.max(cells(half.wrapping_add(LEAN))) } else { own }
        } else if heading.way > 0 {
            let own = if is_at_front & has(role::RELUCTANT) { 0 } else { own };
            if rises_eagerly { cells(speed << 1) } else { own }
        } else if has(role::LAGS) {
            cells(half.wrapping_sub(LAG)).max(0)
        } else if has(role::SAGS) {
            own.max(cells(half.wrapping_add(SAG)))
        } else {
            own
        };

        let is_behind_hole = self.passed == passed::HOLE;
        let is_buoyed = has(role::BORNE) & (self.open >= crowd) & (speed > -(UNIT_SPEED / 2) as i16);
        // A hole goes upstream to where the flow is slower than here, and the next sweep takes it on from there.
        let first_least = if is_buoyed { i16::MIN } else { speed.wrapping_sub(speed >> 2).max(1) };
        let least = if is_behind_hole { first_least } else { self.least };
        let drags = (is_behind_hole | (self.passed == passed::DRAGGER)) & (speed >= least);
        let room = if has(role::EXPOSED) { self.open } else { self.empty };
        let distance = if has(role::CARRIED) { if drags { room } else { wanted.min(room) } } else { 0 };
        let starts_dragging = rises_eagerly & (distance > 0);

        let (is_open, more) = ((role != role::BLOCKED) & !has(role::CARRIED), |cells: i16| {
            cells.wrapping_add(1).min(MAX_PUSH as i16)
        });
        let behind =
            if (distance > 0) & (drags | starts_dragging) { passed::DRAGGER } else { passed::NOTHING };
        let past_open = if role == role::HOLE { passed::HOLE } else { passed::AIR };
        let emptied = if distance <= self.empty { distance } else { 0 };
        *self = Self {
            open: if is_open { more(self.open) } else { distance },
            empty: if is_open & (role != role::GAS) { more(self.empty) } else { emptied },
            passed: if is_open { past_open } else { behind },
            least: if starts_dragging { half.max(1) } else { least },
        };
        (role, distance)
    }
}

/// The role that a cell leaves behind when it trades places with one of this role.
#[inline(always)]
pub(crate) fn left_behind(target: i16) -> i16 {
    if target == role::GAS { role::GAS } else { role::HOLE }
}

/// A node after the sweeps, given its `pressure` word and the role and velocity of each of its cells.
#[inline(always)]
pub(crate) fn gathered(pressure: i32, cells: [(i32, [i32; 2]); 4]) -> Node {
    let (mut count, mut sums) = (0, [0; 2]);
    for_each_of_four!(corner, {
        let (role, velocity) = cells[corner];
        let counts = role >= role::HOLE.into();
        count += i32::from(counts);
        sums = [sums[0] + flag(counts, velocity[0]), sums[1] + flag(counts, velocity[1])];
    });
    let velocity = [quotient(sums[0], count.max(1)), quotient(sums[1], count.max(1))];
    Node { is_wet: count > 0, pressure: pressure >> 1, velocity }
}
