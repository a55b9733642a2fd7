//! Conduct and Control: the passes that change temperatures.

use super::grid::Grid;
use crate::baked::BakedDatabase;
use crate::base::chance::Purpose;
use crate::rules::Axis;
use crate::rules::heat::{Drive, SourceRecord, TILE, Timer};
use crate::rules::tick::Tick;

/// Exchanges heat within the pairs along `axis` that start on this tick's parity.
pub(super) fn conduct(grid: &mut Grid, timers: &mut [Timer], tick: &Tick, axis: Axis) {
    let tiles_across = (grid.width as usize).div_ceil(TILE);
    for (x, y) in grid.places() {
        let (along, purpose) = match axis {
            Axis::Across => (x, Purpose::ConductAcross),
            Axis::Up => (y, Purpose::ConductUp),
        };
        if along & 1 != tick.parity() {
            continue;
        }
        let (next_x, next_y) = axis.next(x, y);
        let (mut first, mut second) = (grid.at(x, y), grid.at(next_x, next_y));
        let conductance = first.conductance.min(second.conductance);
        let timer = &mut timers[y as usize / TILE * tiles_across + x as usize / TILE];
        let temperatures = [&mut first.temperature, &mut second.temperature];
        if timer.conduct(tick.number, temperatures, conductance, tick.stream(purpose).byte(x, y)) {
            *grid.at_mut(x, y) = first;
            *grid.at_mut(next_x, next_y) = second;
        }
    }
}

/// Drives each occupied cell by its own control, its neighbours' and the sources over it.
pub(super) fn control(grid: &mut Grid, database: &BakedDatabase, sources: &[SourceRecord], tick: &Tick) {
    for (x, y) in grid.places() {
        let cell = grid.at(x, y);
        if cell.is_empty() {
            continue;
        }
        let drive =
            Drive::of_sources(sources, [x, y], cell.temperature).with_controls(database, grid, [x, y]);
        if let Some(temperature) = drive.step(cell.temperature, tick.clock) {
            grid.at_mut(x, y).temperature = temperature;
        }
    }
}
