//! Fall: powders and liquids drop down their column.

use super::grid::Grid;
use crate::baked::BakedDatabase;
use crate::cell::Cell;
use crate::cell::motion::{AFLOAT, RESTING};
use crate::rules::movement::{
    MAX_DROP, MAX_HOLLOW, MAX_SPEED, dragged_dither, floor_gap, lags, starting_speed, top_speed,
};
use crate::rules::tick::Tick;

/// Sweeps column `x` upwards, dropping each powder and liquid into the open cells under it.
pub(super) fn fall(grid: &mut Grid, x: i32, database: &BakedDatabase, tick: &Tick) {
    // The open cells under this one: now, and before the sweep.
    let (mut gap, mut hollow) = (floor_gap(tick), floor_gap(tick));
    // Whether what lies under that gap is at rest, and whether it is or stands on liquid.
    let (mut grounded, mut wet) = (true, false);
    for y in 0..grid.height {
        let above = grid.at(x, y + 1);
        let cell = grid.at_mut(x, y);
        // Free gas in swept liquid would pass the whole column once that has calmed down.
        if cell.is_gas() && grounded && gap == 0 && above.is_pooled() && above.is_swept() {
            cell.motion = RESTING;
        }
        let closes = grounded && cell.is_resting() && hollow <= MAX_HOLLOW && gap <= MAX_DROP;
        if cell.is_bubble() {
            // It drops with the liquid round it. Set free, it would pass the whole column in this one sweep.
            if closes && (wet || gap == 0) && (above.is_loose() || above.is_bubble()) {
                grid.swap((x, y), (x, y - i32::from(gap)));
                (hollow, wet) = (0, true);
                continue;
            }
            cell.motion = 0;
        }
        if cell.is_open() {
            (gap, hollow) = (gap.saturating_add(1), hollow.saturating_add(1));
            continue;
        }
        if !cell.is_loose() {
            (gap, hollow, grounded, wet) = (0, 0, true, false);
            continue;
        }
        if cell.is_swept() && tick.has_momentum() {
            (gap, hollow, grounded, wet) = (0, 0, cell.is_liquid(), cell.is_liquid());
            continue;
        }
        let top = top_speed(database.record(cell.id));
        let speed = (starting_speed(*cell) + tick.acceleration).min(top);
        let is_alone = hollow > 0 && !above.is_loose() && !above.is_bubble();
        let dither = match top {
            MAX_SPEED if is_alone && lags(*cell, speed) => 0,
            MAX_SPEED => tick.fall_dither,
            _ => dragged_dither(tick, *cell),
        };
        let drop = if closes { gap } else { gap.min((speed + dither) / 4) };
        grounded &= drop == gap;
        wet = grounded && (wet || cell.is_liquid());
        cell.motion = match (grounded, wet && cell.is_powder()) {
            (false, _) => speed,
            (true, false) => RESTING,
            (true, true) => RESTING | AFLOAT,
        };
        match y - i32::from(drop) {
            ..0 => *cell = Cell::EMPTY,
            to => grid.swap((x, y), (x, to)),
        }
        (gap, hollow) = (drop, 0);
    }
}
