//! The constants and chances of the passes that move cells.

use std::ops::Range;

use super::passes::{Mode, Purpose};
use super::tick::Tick;
use crate::baked::invariants::MAX_FLUTTER_CHANCE;
use crate::baked::{NEUTRAL_FRICTION, SubstanceRecord, key};
use crate::cell::{Cell, motion};

/// The top falling speed, in quarter cells a tick.
pub(crate) const MAX_SPEED: u8 = motion::TOP_SPEED;
/// A resting cell drops at once through this many open cells to support, rather than fall from rest.
pub(crate) const MAX_HOLLOW: u8 = 8;
/// The farthest that such drops, added up along a column, take a cell in one tick.
pub(crate) const MAX_DROP: u8 = 63;
/// The bits of a liquid's grain that give its speed as it leaves rest.
pub(crate) const SPRAY: u8 = 3;
/// The farthest that Flow pushes a run.
pub(crate) const MAX_PUSH: i32 = 8;
/// Load deeper than this pushes no harder.
pub(crate) const MAX_DEPTH: u32 = 128;

/// The open cells that Fall finds under the world.
pub(crate) fn floor_gap(tick: &Tick) -> u8 {
    if tick.has(Mode::OpenFloor) { MAX_DROP + 1 } else { 0 }
}

/// A sideways direction as a step in x.
pub(crate) type Side = i32;
pub(crate) const LEFT: Side = -1;
pub(crate) const RIGHT: Side = 1;

/// The side that goes first in row `y`, and gets whatever two sides cannot share evenly. Eight rows share a draw.
pub(crate) fn favoured_side(tick: &Tick, y: i32) -> Side {
    if tick.stream(Purpose::RowCoin).word(0, y >> 3) & 1 == 0 { LEFT } else { RIGHT }
}

/// Spread and Billow go one way in a row, and the other way in the next tick.
pub(crate) fn spread_side(tick: &Tick, y: i32) -> Side {
    if (y + tick.side_parity) & 1 == 0 { LEFT } else { RIGHT }
}

/// The widest stream of powder that the resting powder on both sides of it holds back.
pub(crate) const MAX_JAM: i32 = 63;

/// The motion of a falling grain in such a stream. As in Beverloo's law for hoppers, its speed is
/// bound by the root of the width. Its grain varies that, so that it does not leave in stripes.
#[inline(always)]
pub(crate) fn jammed_motion(cell: Cell, width: i32) -> u8 {
    let most = (4 * width as u8).isqrt().saturating_sub(1 + (cell.grain & SPRAY));
    if cell.is_swept() { cell.motion } else { cell.motion.min(most) }
}

/// A run of liquid of up to this many cells moves cell by cell, in Slide. Spray has thousands of such runs.
pub(crate) const SHORT_RUN: i32 = 3;

/// The parts of a run that flow left and right. One with two open ends splits in the middle.
pub(crate) fn split_run(run: Range<i32>, open: [bool; 2], favoured: Side) -> [(Range<i32>, Side); 2] {
    let (start, end) = (run.start, run.end);
    let [left_end, right_start] = match open {
        [true, true] => [(start + end + i32::from(favoured == LEFT)) / 2; 2],
        [true, false] => [end, end],
        [false, true] => [start, start],
        [false, false] => [start, end],
    };
    [(start..left_end, LEFT), (right_start..end, RIGHT)]
}

/// A run's share of the `gap` open cells ahead of it, so that two runs never meet.
pub(crate) fn flow_room(gap: i32, side: Side, favoured: Side) -> i32 {
    (gap.min(2 * MAX_PUSH) + i32::from(side == favoured)) / 2
}

/// Which of a run's `count` candidates, from the left, gives way when it moves towards `side`.
///
/// What it displaces ends up there, so if that is gas, only the candidates near the end count.
pub(crate) fn hole_index(tick: &Tick, y: i32, count: u32, side: Side, into_gas: bool) -> u32 {
    const NEAR: u32 = 32;
    // Steps of the golden ratio spread the holes of successive rows evenly over the columns.
    let place = tick.stream(Purpose::Hole).word(0, 0).wrapping_add((y as u32).wrapping_mul(0x9e37_79b9));
    let from_end = ((place >> 16) * if into_gas { count.min(NEAR) } else { count }) >> 16;
    if side == LEFT { from_end } else { count - 1 - from_end }
}

/// From how far a film of liquid, which carries no load, finds a way down: 1 to 16 cells.
pub(crate) fn film_sight(liquid: &SubstanceRecord) -> i32 {
    1 + i32::from(liquid.reach) / 17
}

/// How far a film runs towards a way down in one tick.
pub(crate) fn film_distance(liquid: &SubstanceRecord) -> i32 {
    1 + i32::from(liquid.reach) / 128
}

/// The speed with which a cell starts its next fall step, before gravity adds to it.
///
/// A liquid that leaves rest draws on its grain, so that a sheet of it breaks into drops.
pub(crate) fn starting_speed(cell: Cell) -> u8 {
    if cell.is_pooled() { cell.grain & SPRAY } else { cell.motion & motion::SPEED }
}

/// The greatest speed at which a powder or liquid falls, in quarter cells a tick. Only drag lowers it.
#[inline(always)]
pub(crate) fn top_speed(faller: &SubstanceRecord) -> u8 {
    let (full, left) =
        (u32::from(MAX_FLUTTER_CHANCE), MAX_FLUTTER_CHANCE.saturating_sub(faller.drift_chance));
    ((u32::from(MAX_SPEED) * u32::from(left).pow(2) + full * full / 2) / (full * full)).max(1) as u8
}

/// The 256ths of its velocity that the air takes from a thrown grain in each tick of its way down. Under the default
/// gravity that leads to its top speed.
pub(crate) fn air_drag(faller: &SubstanceRecord) -> u8 {
    if top_speed(faller) < MAX_SPEED { u8::MAX / top_speed(faller) } else { 0 }
}

/// What is added to the speed of a grain with drag before that is cut to whole cells, so that its quarters count.
pub(crate) fn dragged_dither(tick: &Tick, cell: Cell) -> u8 {
    cell.grain.wrapping_add(tick.number as u8) & 3
}

/// A lone cell that falls at least this fast, in quarter cells a tick, may lag.
pub(crate) const LAGGING_SPEED: u8 = 4;

/// Whether the fall of a cell with nothing right under or over it is rounded down. Each cell lags for a time that its
/// grain sets, so that the rows from a spout scatter. Otherwise they would fall as a ladder of bars.
pub(crate) fn lags(cell: Cell, speed: u8) -> bool {
    (LAGGING_SPEED..cell.grain >> 3).contains(&speed)
}

/// The grain of a thrown cell, once its velocity has been read from it.
pub(crate) fn redrawn_grain(tick: &Tick, x: i32, y: i32) -> u8 {
    tick.stream(Purpose::Grain).byte(x, y)
}

/// How far a liquid is pushed under `depth` cells of load: from 1 cell, and the room bounds it.
pub(crate) fn push_distance(tick: &Tick, liquid: &SubstanceRecord, depth: u32) -> i32 {
    // One dither for all rows: a row then never overtakes the deeper one under it.
    let dither = tick.stream(Purpose::Push).word(0, 0) >> 20;
    // The speed of a shallow wave, √(gravity x depth), in 4096ths of a cell. Every liquid moves the first cell, and its
    // reach scales the rest.
    let rest = ((depth * tick.gravity).isqrt() * 128).saturating_sub(4096);
    1 + ((rest * u32::from(liquid.reach) / 255 + dither) >> 12) as i32
}

/// No more load than this pushes `length` cells any harder.
pub(crate) fn greatest_depth(length: u32) -> u32 {
    length.min(MAX_DEPTH)
}

/// Cells of a row that Flow rotates: the `distance` open cells at the `side` end go to the other end.
pub(crate) struct Push {
    pub cells: Range<i32>,
    pub side: Side,
    pub distance: i32,
}

impl Push {
    /// Opens a hole `distance` wide around `chosen`, aligned so that every column is as likely to get one.
    pub fn from_hole(part: Range<i32>, side: Side, chosen: i32, distance: i32) -> Self {
        let behind = if side == RIGHT { chosen - part.start } else { part.end - 1 - chosen };
        let moving = part.end - part.start - behind / distance * distance;
        let cells = if side == RIGHT { part.end - moving..part.end } else { part.start..part.start + moving };
        Self::whole(cells, side, distance.min(moving))
    }

    /// The cell that leads.
    pub fn front(&self) -> i32 {
        if self.side == RIGHT { self.cells.end - self.distance - 1 } else { self.cells.start + self.distance }
    }

    /// Where the open cells end up.
    pub fn hole(&self) -> Range<i32> {
        let Range { start, end } = self.cells;
        if self.side == RIGHT { start..start + self.distance } else { end - self.distance..end }
    }

    /// Moves all of `part`.
    pub fn whole(part: Range<i32>, side: Side, distance: i32) -> Self {
        let cells =
            if side == RIGHT { part.start..part.end + distance } else { part.start - distance..part.end };
        Self { cells, side, distance }
    }
}

/// The first cell past `part` on its `side`.
pub(crate) fn beyond(part: &Range<i32>, side: Side) -> i32 {
    if side == RIGHT { part.end } else { part.start - 1 }
}

/// The chance that a lone cell moves sideways. It is never certain: if all the cells of a comb of columns stepped at
/// once, they would make the same comb one cell over, and never fill its gaps.
pub(crate) fn step_chance(mover: &SubstanceRecord) -> u8 {
    mover.flow_chance - mover.flow_chance / 8
}

/// How far a cell slides if the way is free: 1 to 4 cells. One cell a tick would let a heap grow steep.
pub(crate) fn stride(tick: &Tick, mover: &SubstanceRecord, x: i32, y: i32) -> i32 {
    1 + ((i32::from(tick.stream(Purpose::Stride).byte(x, y)) * i32::from(mover.reach)) >> 14)
}

/// A grain rolls to a drop at most this far away, or needs one at most this deep.
pub(crate) const MAX_REPOSE: i32 = 4;

/// The slope that a cell holds: it slides only where the surface falls by `rise` within `run` cells.
#[derive(Clone, Copy)]
pub(crate) struct Repose {
    pub rise: i32,
    pub run: i32,
}

/// The friction with which a cell slides. A liquid has so little that it rolls as far as it sees.
#[inline(always)]
pub(crate) fn friction(mover: &SubstanceRecord) -> u8 {
    if mover.key & key::LIQUID == 0 {
        return mover.friction;
    }
    NEUTRAL_FRICTION - 32 * (film_sight(mover).min(MAX_REPOSE) - 1) as u8
}

/// A friction between two slopes mixes them by grain, not by chance, so that a pile comes to rest.
#[inline(always)]
pub(crate) fn repose(mover: &SubstanceRecord, grain: u8) -> Repose {
    let steps = (i32::from(friction(mover)) - i32::from(NEUTRAL_FRICTION) + i32::from(grain & 31)) >> 5;
    Repose { rise: 1 + steps.max(0), run: 1 - steps.min(0) }
}

/// The chance that `part` of a run flows.
pub(crate) fn flow_chance(liquid: &SubstanceRecord, part: &Range<i32>) -> u8 {
    if part.len() == 1 { step_chance(liquid) } else { liquid.flow_chance }
}

/// A run of gas billows if it is at least this long, and only its last [`BILLOW_REACH`] cells do.
pub(crate) const BILLOW_RUN: i32 = 8;
pub(crate) const BILLOW_REACH: i32 = 64;

/// The push of a run of gas that is `length` long, up to its reach, and has `room` from `to` onwards.
pub(crate) fn billow(tick: &Tick, [to, y]: [i32; 2], side: Side, length: i32, room: i32) -> Push {
    let moving = 1 + ((i32::from(tick.stream(Purpose::Hole).byte(to, y)) * length) >> 8);
    let part = if side == RIGHT { to - moving..to } else { to + 1..to + 1 + moving };
    Push::whole(part, side, room.min(length / BILLOW_RUN).min(moving))
}

/// The chance that `liquid` spreads under `other`.
pub(crate) fn spread_chance(liquid: &SubstanceRecord, other: &SubstanceRecord) -> u8 {
    if liquid.weight > other.weight { liquid.flow_chance.min(other.flow_chance) } else { 0 }
}

/// The chance that `mover` slides into `liquid`.
pub(crate) fn wet_slide_chance(mover: &SubstanceRecord, liquid: &SubstanceRecord) -> u8 {
    if mover.weight > liquid.weight { mover.flow_chance.min(liquid.sink_chance) } else { 0 }
}

/// The chance that an open cell trades places with a different open cell, or a falling grain, beside it.
pub(crate) fn drift_chance(left: &SubstanceRecord, right: &SubstanceRecord) -> u8 {
    match (left.key, right.key) {
        (0, _) => right.drift_chance,
        (_, 0) => left.drift_chance,
        _ => left.drift_chance.min(right.drift_chance),
    }
}

/// A bubble drifts through a liquid at the chance of free gas divided by 2 to this power.
pub(crate) const WOBBLE_SHIFT: u32 = 2;

/// The chance that a bubble and a resting liquid side by side, in either order, trade places.
pub(crate) fn wobble_chance(left: &SubstanceRecord, right: &SubstanceRecord) -> u8 {
    // A liquid's drift chance is 0, so the greater one is the bubble's.
    left.drift_chance.max(right.drift_chance).min(left.sink_chance).min(right.sink_chance) >> WOBBLE_SHIFT
}

/// Bit `x % 64` says whether one of Sink's pairs starts at (`x`, `y`).
///
/// Each column alternates from tick to tick. Were they in step, sinking matter would form stripes.
pub(crate) fn sink_lanes(tick: &Tick, y: i32) -> u64 {
    if y & 1 == tick.parity() { tick.stagger } else { !tick.stagger }
}

/// The chance that two different cells, one on the other and neither solid nor falling, trade places.
///
/// Two powders do only where the lower is `afloat`; else a sinking and a rising grain would block each other.
pub(crate) fn sink_chance(lower: &SubstanceRecord, upper: &SubstanceRecord, afloat: bool) -> u8 {
    match (lower.key, upper.key) {
        (0, _) => upper.descend_chance,
        (_, 0) => lower.rise_chance,
        _ if (lower.key & upper.key & key::POWDER != 0 && !afloat) || upper.weight <= lower.weight => 0,
        _ => lower.sink_chance.min(upper.sink_chance),
    }
}

/// The least speed at which a falling cell splashes, in quarter cells a tick.
pub(crate) const SPLASH_SPEED: u8 = 12;
