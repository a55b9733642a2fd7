//! Drift: gas wanders sideways, and falling powder that has drag flutters.

use super::row::Row;
use crate::cell::Cell;
use crate::rules::movement;
use crate::rules::passes::Purpose;

/// Gas or a falling grain trades places with the open cell beside it, and a bubble with the liquid beside it.
pub(super) fn drift(row: &mut Row<'_>) {
    let drifts = |cell: Cell| cell.is_open() || cell.is_powder() && !cell.is_resting() && !cell.is_swept();
    for x in (row.tick.side_parity..row.before.width).step_by(2) {
        let (left, right) = (row.at(x), row.at(x + 1));
        let [first, second] = [left, right].map(|cell| row.database.record(cell.id));
        if (left.is_open() && drifts(right) || drifts(left) && right.is_open()) && left.id != right.id {
            row.try_swap(Purpose::Drift, movement::drift_chance(first, second), x, x + 1);
        } else if left.is_bubble() && right.is_pooled() || left.is_pooled() && right.is_bubble() {
            row.try_swap(Purpose::Drift, movement::wobble_chance(first, second), x, x + 1);
        }
    }
}
