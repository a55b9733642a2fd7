//! Pressure: within each connected body of one liquid, the highest surface gives to the lowest.

use std::collections::BTreeMap;

use super::grid::Grid;
use crate::BakedDatabase;
use crate::backend::Tick;
use crate::rules::movement::{PRESSURE_ROWS, pressure_side};

#[derive(Default)]
struct Body {
    /// Its cells that have neither their own liquid nor a solid on them.
    givers: Vec<(i32, i32)>,
    /// The open cells on it.
    takers: Vec<(i32, i32)>,
}

pub(super) fn pressure(grid: &mut Grid, database: &BakedDatabase, tick: &Tick, round: u32) {
    for Body { mut givers, mut takers } in bodies(grid).into_values() {
        let Some(&(x, top)) = givers.iter().max_by_key(|giver| giver.1) else { continue };
        let Some(low) = takers.iter().map(|taker| taker.1).min() else { continue };
        let Some(side) = pressure_side(tick, round, database.record(grid.at(x, top).id), top) else {
            continue;
        };
        givers.retain(|giver| giver.1 > top - PRESSURE_ROWS);
        takers.retain(|taker| taker.1 < low + PRESSURE_ROWS);
        givers.sort_by_key(|&(x, y)| (-y, x * side));
        takers.sort_by_key(|&(x, y)| (y, x * side));
        for (giver, taker) in givers.into_iter().zip(takers).filter(|(giver, taker)| giver.1 > taker.1) {
            grid.swap(giver, taker);
        }
    }
}

/// The bodies, by their least cell index.
fn bodies(grid: &Grid) -> BTreeMap<usize, Body> {
    let mut parents: Vec<usize> = (0..grid.cells.len()).collect();
    for y in 0..grid.height {
        for run in grid.pools(y) {
            // A run that can spill holds no pressure, so a stream does not join the pools at its ends.
            let contained = !grid.at(run.start - 1, y).is_open() && !grid.at(run.end, y).is_open();
            for x in run.clone() {
                join(&mut parents, grid.index(run.start, y), grid.index(x, y));
                if contained && grid.at(x, y + 1).is_pooled() && grid.at(x, y + 1).id == grid.at(x, y).id {
                    join(&mut parents, grid.index(x, y), grid.index(x, y + 1));
                }
            }
        }
    }
    let mut bodies: BTreeMap<usize, Body> = BTreeMap::new();
    for (x, y) in grid.places().filter(|&(x, y)| grid.at(x, y).is_pooled()) {
        let above = grid.at(x, y + 1);
        if above.id != grid.at(x, y).id && !above.is_solid() {
            let body = bodies.entry(root(&mut parents, grid.index(x, y))).or_default();
            body.givers.push((x, y));
            body.takers.extend(above.is_open().then_some((x, y + 1)));
        }
    }
    bodies
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}

fn join(parents: &mut [usize], first: usize, second: usize) {
    let (first, second) = (root(parents, first), root(parents, second));
    parents[first.max(second)] = first.min(second);
}
