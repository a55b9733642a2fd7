//! ChangePhase, Age, Burn and React: the passes that change what a cell holds.

use super::grid::Grid;
use crate::baked::fire::{EXTINGUISHES, IGNITES, SUPPLIES_AIR};
use crate::baked::{BakedDatabase, key};
use crate::rules::fire::{self, Exposure, SIDES};
use crate::rules::occurrence::{EventKind, Occurrence};
use crate::rules::react::{Pair, attempt, yields};
use crate::rules::tick::Tick;
use crate::rules::transform::{aged, is_swinging_back, phase_change};
use crate::rules::{Axis, Cells};

/// Decides for each cell from its 2 x 2 block in `before`, and writes it to `grid`.
pub(super) fn change_phase(
    before: &Grid,
    grid: &mut Grid,
    database: &BakedDatabase,
    occurrences: &mut Vec<Occurrence>,
) {
    for (x, y) in before.places() {
        if let Some(cell) = phase_change(database, before.at(x, y))
            && !is_swinging_back(database, before.at(x, y), [before.at(x ^ 1, y), before.at(x, y ^ 1)])
        {
            occurrences.push(Occurrence::new(EventKind::PhaseChange, [x, y], [grid.id(x, y), cell.id]));
            *grid.at_mut(x, y) = cell;
        }
    }
}

pub(super) fn age(grid: &mut Grid, database: &BakedDatabase, tick: &Tick) {
    for (x, y) in grid.places() {
        *grid.at_mut(x, y) = aged(database, tick, grid.at(x, y), [x, y]);
    }
}

/// Decides for each cell from its four neighbours in `before`, and writes it to `grid`.
pub(super) fn burn(
    before: &Grid,
    grid: &mut Grid,
    database: &BakedDatabase,
    tick: &Tick,
    occurrences: &mut Vec<Occurrence>,
) {
    for (x, y) in before.places() {
        let cell = before.at(x, y);
        let record = database.record(cell.id);
        if cell.is_empty() {
            let (right, up) = fire::chosen_side(tick, x, y);
            let fuel = before.at(x + right, y + up);
            let fumes = fuel.is_burning().then(|| fire::emitted(database, tick, fuel.id, [x, y]));
            if let Some(fumes) = fumes.filter(|fumes| !fumes.is_empty()) {
                *grid.at_mut(x, y) = fumes;
            }
        } else if cell.key & key::FUEL != 0 {
            let mut exposure = Exposure::default();
            for (right, up) in SIDES.into_iter().filter(|(right, up)| before.contains(x + right, y + up)) {
                let neighbour = before.at(x + right, y + up);
                let bits = database.record(neighbour.id).fire;
                exposure.flame |= neighbour.is_burning() || bits & IGNITES != 0;
                exposure.air |= bits & SUPPLIES_AIR != 0;
                exposure.wet |= bits & EXTINGUISHES != 0 && up >= 0;
            }
            *grid.at_mut(x, y) = fire::kindled(record, tick, cell, exposure, [x, y]);
            if grid.at(x, y).is_burning() && !cell.is_burning() {
                occurrences.push(Occurrence::new(EventKind::Ignition, [x, y], [cell.id; 2]));
            }
        }
    }
}

/// Tries every touching pair of `before`, and writes the cells that change to `grid`, over what Burn wrote.
pub(super) fn react(
    before: &Grid,
    grid: &mut Grid,
    database: &BakedDatabase,
    tick: &Tick,
    occurrences: &mut Vec<Occurrence>,
) {
    for pair in before.places().flat_map(|(x, y)| Axis::BOTH.map(|axis| Pair { x, y, axis })) {
        let Some(found) = attempt(database, tick, before, pair) else { continue };
        if !yields(tick, pair, |rival| attempt(database, tick, before, rival).is_some()) {
            let inputs = pair.places().map(|(x, y)| before.at(x, y));
            let products = found.products(database, tick, pair, inputs);
            occurrences.push(found.occurrence(pair, inputs));
            for ((x, y), product) in pair.places().into_iter().zip(products) {
                if product != before.at(x, y) {
                    *grid.at_mut(x, y) = product;
                }
            }
        }
    }
}
