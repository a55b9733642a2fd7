//! Phase changes and reactions: the two ways in which a cell becomes another substance.

use super::chance::Purpose;
use super::tick::Tick;
use super::{Axis, Cells};
use crate::{BakedDatabase, Cell};

/// What `cell` freezes, melts, boils or condenses to, if it does.
#[inline]
pub(crate) fn phase_change(database: &BakedDatabase, cell: Cell) -> Option<Cell> {
    let record = database.record(cell.id);
    let product = if cell.temperature() < record.stable_min {
        record.cold_product
    } else if cell.temperature() > record.stable_max {
        record.hot_product
    } else {
        return None;
    };
    Some(cell.turned_into(product, database.record(product)))
}

/// `cell` as a reaction's product. It keeps its temperature, unless the product would not last there.
pub(crate) fn reaction_product(database: &BakedDatabase, cell: Cell, product: u16) -> Cell {
    // At the very edge of its range, the first degree conducted would undo the reaction.
    const MARGIN: i16 = 16;
    let record = database.record(product);
    let (min, max) = (record.stable_min, record.stable_max);
    let margin = MARGIN.min((max - min) / 2);
    let temperature = match cell.temperature() {
        cold if cold < min => min + margin,
        hot if hot > max => max - margin,
        stable => stable,
    };
    Cell { temperature: temperature.clamp(0, 255) as u8, ..cell }.turned_into(product, record)
}

/// Whether either order of a pair has a rule.
#[inline]
pub(crate) fn can_react(database: &BakedDatabase, first: u16, second: u16) -> bool {
    database.rule(first, second).is_some() || database.rule(second, first).is_some()
}

/// A pair whose rule came up in this tick.
struct Attempt {
    priority: (u32, Axis),
    products: [u16; 2],
}

#[inline]
fn attempt(
    database: &BakedDatabase,
    tick: &Tick,
    cells: &impl Cells,
    x: i32,
    y: i32,
    axis: Axis,
) -> Option<Attempt> {
    let [order, chance] = match axis {
        Axis::Across => [Purpose::OrderAcross, Purpose::ReactAcross],
        Axis::Up => [Purpose::OrderUp, Purpose::ReactUp],
    };
    let (next_x, next_y) = axis.next(x, y);
    let (first, second) = (cells.id(x, y), cells.id(next_x, next_y));
    let draw = tick.stream(order).word(x, y);
    let reversed = draw & 1 != 0;
    let rule = if reversed { database.rule(second, first) } else { database.rule(first, second) }?;
    let [a, b] = rule.products;
    (tick.stream(chance).word(x, y) <= rule.threshold)
        .then_some(Attempt { priority: (draw, axis), products: if reversed { [b, a] } else { [a, b] } })
}

/// The products of the pair that starts at (`x`, `y`), if it reacts.
///
/// It yields to any pair of higher priority that came up and shares a cell with it, so a cell
/// reacts at most once and no order of visiting matters.
#[inline]
pub(crate) fn reaction(
    database: &BakedDatabase,
    tick: &Tick,
    cells: &impl Cells,
    [x, y]: [i32; 2],
    axis: Axis,
) -> Option<[u16; 2]> {
    let own = attempt(database, tick, cells, x, y, axis)?;
    for (x, y) in [(x, y), axis.next(x, y)] {
        for (x, y, axis) in
            [(x, y, Axis::Across), (x - 1, y, Axis::Across), (x, y, Axis::Up), (x, y - 1, Axis::Up)]
        {
            if attempt(database, tick, cells, x, y, axis).is_some_and(|rival| rival.priority > own.priority) {
                return None;
            }
        }
    }
    Some(own.products)
}
