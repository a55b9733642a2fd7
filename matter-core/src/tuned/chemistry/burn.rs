//! Burn: what each cell is exposed to comes from masks, and the few that change are done one by one.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::{Site, Write};
use crate::baked::fire::{EXTINGUISHES, IGNITES, NEEDS_AIR, SUPPLIES_AIR};
use crate::baked::key;
use crate::rules::Cells;
use crate::rules::chance::Purpose;
use crate::rules::fire::{Exposure, SIDES, emitted, kindled};
use crate::tuned::bits::{Ones, from_above, lowest, widened};
use crate::tuned::chunk::{Row, SIDE, plane};
use crate::tuned::lanes::{Ids, having, load, noise};
use crate::tuned::survey::Edge;
use crate::tuned::tables::Field;

/// What the cells of a row are to their neighbours. Beyond the world's edge they are none of it.
#[derive(Clone, Copy, Default)]
struct Masks {
    burning: u64,
    flame: u64,
    air: u64,
    wet: u64,
}

impl Masks {
    #[inline(always)]
    fn new<S: Simd>(simd: S, site: &Site<'_>, ids: Ids<S>, keys: u8x64<S>, inside: u64) -> Self {
        let [bits] = site.context.tables.look_up(simd, ids, [Field::Fire]);
        let burning = having(keys, key::BURNING).to_bitmask();
        Self {
            burning,
            flame: burning | having(bits, IGNITES).to_bitmask(),
            air: having(bits, SUPPLIES_AIR).to_bitmask() & inside,
            wet: having(bits, EXTINGUISHES).to_bitmask(),
        }
    }

    #[inline(always)]
    fn of_row<S: Simd>(simd: S, site: &Site<'_>, y: usize) -> Self {
        let row = site.world.row(site.column, y);
        let inside = if y < site.world.height { lowest(site.world.width - site.column * SIDE) } else { 0 };
        Self::new(simd, site, Ids::of(simd, row), load(simd, row, plane::KEY), inside)
    }

    /// By row, for the first (0) or last (1) cells of a column of chunks.
    #[inline(always)]
    fn of_edge<S: Simd>(simd: S, site: &Site<'_>, column: usize, end: usize) -> Self {
        let edge = site
            .world
            .surveys
            .get(column, site.bottom / SIDE)
            .map_or(&Edge::EMPTY, |survey| &survey.edges[end]);
        let ids = Ids {
            low: u8x64::load_array_ref(simd, &edge.id_low),
            high: u8x64::load_array_ref(simd, &edge.id_high),
        };
        let inside = if column < site.world.columns() { u64::MAX } else { 0 };
        Self::new(simd, site, ids, u8x64::load_array_ref(simd, &edge.keys), inside)
    }
}

/// Returns the rows in which chance could have changed something.
#[inline(always)]
pub(super) fn burn<S: Simd>(simd: S, site: &Site<'_>, writes: &mut Vec<Write>) -> u64 {
    let before = Masks::of_edge(simd, site, site.column.wrapping_sub(1), 1);
    let after = Masks::of_edge(simd, site, site.column + 1, 0);
    // From the row under the chunk to the one over it.
    let mut masks = [Masks::default(); SIDE + 2];
    for row in Ones(widened(0, site.rows, 0)) {
        masks[row + 1] = Masks::of_row(simd, site, site.bottom + row);
    }
    masks[0] = Masks::of_row(simd, site, site.bottom.wrapping_sub(1));
    masks[SIDE + 1] = Masks::of_row(simd, site, site.bottom + SIDE);
    let mut restless = 0;
    for row in Ones(site.rows) {
        let y = site.bottom + row;
        let [below, own, above] = [masks[row], masks[row + 1], masks[row + 2]];
        let sides = |mask: fn(&Masks) -> u64| {
            let (left, right) =
                (mask(&own) << 1 | mask(&before) >> row & 1, from_above(mask(&own), mask(&after) >> row));
            [mask(&below), left, right, mask(&above)]
        };
        let any = |sides: &[u64]| sides.iter().fold(0, |any, side| any | side);
        let exposed = Masks {
            burning: own.burning,
            flame: any(&sides(|masks| masks.flame)),
            air: any(&sides(|masks| masks.air)),
            wet: any(&sides(|masks| masks.wet)[1..]),
        };
        let cells = site.world.row(site.column, y);
        restless |= u64::from(kindle(simd, site, cells, y, exposed, writes) || own.burning != 0) << row;
        let empty = own.air & load(simd, cells, plane::KEY).simd_eq(0).to_bitmask();
        emit(simd, site, y, sides(|masks| masks.burning).map(|side| side & empty), writes);
    }
    restless
}

/// Lights and puts out the fuel of a row. Says whether any of it could have caught.
#[inline(always)]
fn kindle<S: Simd>(
    simd: S,
    site: &Site<'_>,
    cells: &Row,
    y: usize,
    exposed: Masks,
    writes: &mut Vec<Write>,
) -> bool {
    let (context, left) = (site.context, site.column * SIDE);
    let [bits, flammability, ignition_point] = context.tables.look_up(
        simd,
        Ids::of(simd, cells),
        [Field::Fire, Field::Flammability, Field::IgnitionPoint],
    );
    let can_burn = having(load(simd, cells, plane::KEY), key::FUEL).to_bitmask()
        & !exposed.wet
        & (exposed.air | !having(bits, NEEDS_AIR).to_bitmask());
    let unlit = can_burn & !exposed.burning;
    let mut suspects = exposed.burning & !can_burn;
    if unlit != 0 {
        suspects |= unlit & load(simd, cells, plane::TEMPERATURE).simd_ge(ignition_point).to_bitmask();
    }
    if unlit & exposed.flame != 0 {
        let draws = noise(simd, context.tick.stream(Purpose::Ignite), left, y);
        suspects |= unlit & exposed.flame & draws.simd_le(flammability).to_bitmask();
    }
    for lane in Ones(suspects) {
        let (cell, [flame, air, wet]) =
            (cells.get(lane), [exposed.flame, exposed.air, exposed.wet].map(|mask| mask >> lane & 1 != 0));
        let [x, y] = [(left + lane) as i32, y as i32];
        let after = kindled(
            context.database.record(cell.id),
            context.tick,
            cell,
            Exposure { flame, air, wet },
            [x, y],
        );
        writes.extend((after != cell).then(|| Write::new(x, y, after)));
    }
    Ones(unlit & exposed.flame).any(|lane| context.database.record(cells.id(lane)).flammability > 0)
}

/// `fires` holds, for each of [`SIDES`], the empty cells that have a burning one there.
#[inline(always)]
fn emit<S: Simd>(simd: S, site: &Site<'_>, y: usize, fires: [u64; 4], writes: &mut Vec<Write>) {
    if fires == [0; 4] {
        return;
    }
    let (context, left) = (site.context, site.column * SIDE);
    let draws = noise(simd, context.tick.stream(Purpose::EmitSide), left, y);
    let [odd, late] = [having(draws, 1).to_bitmask(), having(draws, 2).to_bitmask()];
    let chosen =
        fires[0] & !late & !odd | fires[1] & !late & odd | fires[2] & late & !odd | fires[3] & late & odd;
    for lane in Ones(chosen) {
        let (x, y) = ((left + lane) as i32, y as i32);
        let (right, up) = SIDES[((late >> lane & 1) << 1 | odd >> lane & 1) as usize];
        let cell = emitted(context.database, context.tick, site.world.id(x + right, y + up), [x, y]);
        writes.extend((!cell.is_empty()).then(|| Write::new(x, y, cell)));
    }
}
