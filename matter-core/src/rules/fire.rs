//! How fire starts, spreads and goes out. What burns is used up by [`super::transform::aged`].

use super::passes::Purpose;
use super::product::{self, MARGIN};
use super::tick::Tick;
use crate::baked::{BakedDatabase, SubstanceRecord, fire, key};
use crate::cell::Cell;

/// The steps to a cell's four neighbours, in the order of [`chosen_side`]. The one below comes first.
pub(crate) const SIDES: [(i32, i32); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];

/// What lies on the four sides of a cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exposure {
    /// A burning cell, or one that ignites.
    pub flame: bool,
    pub air: bool,
    /// Something that extinguishes, other than below: oil burns on water.
    pub wet: bool,
}

/// A cell of fuel at (`x`, `y`), lit or put out as its neighbours have it.
#[inline(always)]
pub(crate) fn kindled(
    record: &SubstanceRecord,
    tick: &Tick,
    cell: Cell,
    exposure: Exposure,
    [x, y]: [i32; 2],
) -> Cell {
    let can_burn = !exposure.wet && (exposure.air || record.fire & fire::NEEDS_AIR == 0);
    let catches = || exposure.flame && comes_up(record.flammability, tick.stream(Purpose::Ignite).fine(x, y));
    let burns = can_burn && (cell.is_burning() || cell.temperature() >= record.ignition_point || catches());
    if burns == cell.is_burning() {
        return cell;
    }
    with_fire(if exposure.wet { quenched(record, cell) } else { cell }, burns)
}

/// A cell of fuel that has just been lit or put out.
#[inline(always)]
pub(crate) fn with_fire(cell: Cell, burns: bool) -> Cell {
    Cell {
        key: if burns { cell.key | key::BURNING } else { cell.key & !key::BURNING },
        // What is left of its fuel is remembered, unless a lifetime needs the byte.
        life: if cell.key & key::AGES == 0 { cell.life } else { 0 },
        ..cell
    }
}

/// A cell that is too cool to light by itself.
#[inline(always)]
pub(crate) fn quenched(record: &SubstanceRecord, cell: Cell) -> Cell {
    let too_hot = cell.temperature() >= record.ignition_point;
    Cell {
        temperature: if too_hot { (record.ignition_point - MARGIN).max(0) as u8 } else { cell.temperature },
        ..cell
    }
}

/// Whether a substance is a gas that lights fuel.
pub(crate) fn is_flame(record: &SubstanceRecord) -> bool {
    record.key & key::GAS != 0 && record.fire & fire::IGNITES != 0
}

/// The one of [`SIDES`] from which an empty cell may take fumes, so that no two fires fill one cell.
#[inline]
pub(crate) fn chosen_side(tick: &Tick, x: i32, y: i32) -> (i32, i32) {
    SIDES[usize::from(tick.stream(Purpose::EmitSide).byte(x, y) & 3)]
}

/// What the empty cell at (`x`, `y`) gets from the burning cell of `fuel` that it chose.
#[inline]
pub(crate) fn emitted(database: &BakedDatabase, tick: &Tick, fuel: u16, [x, y]: [i32; 2]) -> Cell {
    let record = database.record(fuel);
    if !comes_up(record.emit_chance, tick.stream(Purpose::Emit).word(x, y)) {
        return Cell::EMPTY;
    }
    let draw = tick.stream(Purpose::Fumes).word(x, y);
    product::replace(database, Cell::EMPTY, record.emits, draw).unwrap_or(Cell::EMPTY)
}

/// A chance of 0 never does, and one of `u32::MAX` always does.
#[inline(always)]
pub(crate) fn comes_up(chance: u32, draw: u32) -> bool {
    draw.min(u32::MAX - 1) < chance
}
