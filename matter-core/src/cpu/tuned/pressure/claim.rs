//! Reads a tile's cells, and decides which of its nodes are wet.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};
use fearless_simd_macros::simd;

use super::planes::{Cross, Post, nodes_with, pairs};
use crate::baked::key;
use crate::base::bits::{Ones, lowest};
use crate::base::geometry::SIDE;
use crate::cell::chunk::Row;
use crate::cell::planes::plane;
use crate::cell::tile::{NODES, NodePlane};
use crate::cell::vectors::load;
use crate::cpu::tuned::engine::Context;
use crate::cpu::tuned::lanes::{having, marked, swept};
use crate::cpu::tuned::tables::{Field, Tables};
use crate::cpu::tuned::world::World;
use crate::rules::liquid::claim::{Seen, claimed, is_firm, stays_wet, with_newcomers};
use crate::rules::liquid::site::{Contents, Sample, Site, corners_at_open_edges, sense};
use crate::rules::liquid::{Conditions, EAST, NORTH, Node, SOUTH, STEPS, WEST, flag, halves, joined};
use crate::rules::passes::Mode;

/// The bits of a [`Site`] that count its fluid.
const FLUID: i32 = 7 << Site::FLUID_AT;

#[derive(Zeroable)]
pub(super) struct Sites {
    pub sites: NodePlane,
    /// The words of each node's [`Contents`].
    pub contents: [NodePlane; 2],
    /// The rows that have a swept or a thrown cell, and those that have one with a velocity of its own.
    pub marked_rows: u32,
    newcomer_rows: u32,
}

/// The keys of row `y` of the world in the chunk that starts at `x`, with walls beyond the edge.
#[inline(always)]
pub(super) fn walled_keys<S: Simd>(simd: S, row: &Row, [x, y]: [usize; 2], world: &World) -> u8x64<S> {
    let inside = if y < world.height { lowest(world.width - x) } else { 0 };
    mask8x64::from_bitmask(simd, inside).select(load(simd, row, plane::KEY), u8x64::splat(simd, key::SOLID))
}

/// What [`Sample`] takes of a row of cells.
struct Samples([[u16; NODES]; 7]);

impl Samples {
    #[inline(always)]
    fn of<S: Simd>(simd: S, row: &Row, keys: u8x64<S>, tables: &Tables) -> Self {
        let fields = [Field::MassLow, Field::MassHigh, Field::ThicknessAcross, Field::ThicknessUp];
        let [low, high, across, up] = tables.look_up(simd, tables.planes.ids(simd, row), fields);
        Self([
            pairs(keys.into()),
            pairs(row.0[plane::MOTION]),
            pairs(row.0[plane::GRAIN]),
            pairs(low.into()),
            pairs(high.into()),
            pairs(across.into()),
            pairs(up.into()),
        ])
    }

    #[inline(always)]
    fn at(&self, x: usize, right: u32) -> Sample {
        let byte = |index: usize| i32::from(self.0[index][x]) >> (8 * right) & 0xff;
        Sample {
            key: byte(0),
            motion: byte(1),
            grain: byte(2),
            mass: byte(3) | byte(4) << 8,
            thickness: [byte(5), byte(6)],
        }
    }
}

impl Sites {
    #[simd]
    #[inline(never)]
    pub fn sense<S: Simd>(&mut self, simd: S, world: &World, post: &Post, context: &Context<'_>) {
        let Context { tables, tick, .. } = context;
        let (chunk, [left, bottom]) = (world.arena.slots[post.chunk].chunk(), post.corner);
        (self.marked_rows, self.newcomer_rows) = (0, 0);
        let mut earlier: Option<[u8x64<S>; 4]> = None;
        // The substance and the site of the last row that was all swept liquid of one substance.
        let mut pure: Option<(u16, Site, [i32; 2])> = None;
        for y in 0..NODES {
            let [lower, upper] = [&chunk[2 * y], &chunk[2 * y + 1]];
            let keys = [
                walled_keys(simd, lower, [left, bottom + 2 * y], world),
                walled_keys(simd, upper, [left, bottom + 2 * y + 1], world),
            ];
            // Most rows of air and of rock are like the last. Without fluid, these bytes decide all.
            let bytes =
                [keys[0], keys[1], load(simd, lower, plane::MOTION), load(simd, upper, plane::MOTION)];
            self.marked_rows |= u32::from((marked(bytes[2]) | marked(bytes[3])).any_true()) << y;
            if let Some(earlier) = earlier {
                let differing = (earlier[0] ^ bytes[0])
                    | (earlier[1] ^ bytes[1])
                    | (earlier[2] ^ bytes[2])
                    | (earlier[3] ^ bytes[3]);
                if differing.simd_eq(0).all_true() {
                    self.sites.0[y] = self.sites.0[y - 1];
                    self.contents.iter_mut().for_each(|plane| plane.0[y] = [0; NODES]);
                    continue;
                }
            }
            let id = lower.id(0);
            let is_same = tables.planes.ids(simd, lower).are(id) & tables.planes.ids(simd, upper).are(id);
            if (is_same & having(keys[0] & keys[1], key::LIQUID) & swept(bytes[2]) & swept(bytes[3]))
                .all_true()
            {
                pure.take_if(|pure| pure.0 != id);
                let &mut (_, site, words) = pure.get_or_insert_with(|| {
                    let (site, contents) =
                        sense([Sample::of(chunk.cell(2 * y, 0), context.database.record(id)); 4]);
                    (id, site, contents.words())
                });
                (self.sites.0[y], earlier) = ([site.0; NODES], None);
                (self.contents[0].0[y], self.contents[1].0[y]) = ([words[0]; NODES], [words[1]; NODES]);
                continue;
            }
            let [lower, upper] =
                [Samples::of(simd, lower, keys[0], tables), Samples::of(simd, upper, keys[1], tables)];
            let (mut sites, mut impulses, mut rest) = ([0; NODES], [0; NODES], [0; NODES]);
            for x in 0..NODES {
                let (site, contents) =
                    sense([lower.at(x, 0), lower.at(x, 1), upper.at(x, 0), upper.at(x, 1)]);
                sites[x] = site.0;
                [impulses[x], rest[x]] = contents.words();
            }
            (self.sites.0[y], self.contents[0].0[y], self.contents[1].0[y]) = (sites, impulses, rest);
            self.newcomer_rows |= u32::from(nodes_with(simd, &rest, !0xffff) != 0) << y;
            earlier = (nodes_with(simd, &sites, FLUID) == 0).then_some(bytes);
        }
        if tick.has(Mode::OpenFloor) || tick.has(Mode::OpenLeft) || tick.has(Mode::OpenRight) {
            let last = ((world.width - 1 - left) / 2).min(NODES - 1);
            for [x, y] in (0..NODES).flat_map(|along| [[along, 0], [0, along], [last, along]]) {
                let at = [left / 2 + x, bottom / 2 + y].map(|at| at as i32);
                let site = &mut self.sites.0[y][x];
                *site = Site(*site).by_open_edge(corners_at_open_edges(tick, at, world.width as i32)).0;
            }
        }
    }
}

#[derive(Zeroable)]
pub(super) struct Claims {
    /// The words of each [`Node`].
    pub pressures: NodePlane,
    pub velocities: NodePlane,
    /// For each row, the wet nodes.
    wet: [u32; NODES],
    pub wet_rows: u32,
    /// For each row, the dry nodes that hold fluid, and those of them that may start a body.
    open: [u32; NODES],
    seeds: [u32; NODES],
}

impl Claims {
    /// Finds the nodes that stay wet.
    #[simd]
    #[inline(never)]
    pub fn keep<S: Simd>(&mut self, simd: S, spreader: &Spreader<'_>) {
        let &Spreader { sites, before: [pressures, velocities], .. } = spreader;
        self.velocities = *velocities.own;
        for y in 0..NODES {
            let (mut row, own) = ([0; NODES], &sites.own.0[y]);
            // A wet node that is dense stays wet, and a thrown cell wets any.
            if nodes_with(simd, own, Site::DENSE) == u32::MAX {
                for x in 0..NODES {
                    row[x] = pressures.own.0[y][x] | i32::from(Site(own[x]).has(Site::THROWN));
                }
            } else if nodes_with(simd, &pressures.own.0[y], 1) | nodes_with(simd, own, Site::THROWN) != 0 {
                let (sites, pressures, velocities) =
                    (sites.row(simd, y), pressures.row(simd, y), &velocities.own.0[y]);
                for x in 0..NODES {
                    let seen =
                        |site: i32, words: [i32; 2]| Seen { site: Site(site), node: Node::of_words(words) };
                    let (around, wet) = (sites.around(x), pressures.around(x));
                    let other = |side: usize| seen(around[side], [wet[side], 0]);
                    let stays = stays_wet(
                        seen(own[x], [pressures.own[x], velocities[x]]),
                        [other(0), other(1), other(2), other(3)],
                    );
                    row[x] = flag(stays, pressures.own[x] | 1);
                }
            }
            (self.pressures.0[y], self.wet[y]) = (row, nodes_with(simd, &row, 1));
            self.open[y] = nodes_with(simd, own, FLUID) & !self.wet[y];
            self.seeds[y] = nodes_with(simd, own, Site::PURE) & self.open[y];
        }
    }

    pub fn has_open_nodes(&self) -> bool {
        self.open != [0; NODES]
    }

    /// Spreads wetness away from one side.
    #[simd]
    #[inline(never)]
    pub fn sweep<S: Simd>(&mut self, simd: S, spreader: &Spreader<'_>, side: usize) {
        for step in 0..NODES {
            let y = if side == NORTH { NODES - 1 - step } else { step };
            if self.open[y] & !self.wet[y] != 0 {
                self.spread(simd, spreader, (side, y), [self.open[y], self.seeds[y]]);
            }
        }
    }

    /// Runs the sweeps that stay within the tile, and gives the wet nodes the velocities of their newcomers.
    #[simd]
    #[inline(never)]
    pub fn finish<S: Simd>(&mut self, simd: S, spreader: &Spreader<'_>) {
        let &Spreader { all_sites, post, .. } = spreader;
        for side in [WEST, EAST, SOUTH] {
            self.sweep(simd, spreader, side);
        }
        self.wet_rows = self.wet.iter().rfold(0, |rows, &wet| rows << 1 | u32::from(wet != 0));
        let Some(own) = post.link([0, 0]).map(|index| &all_sites[index]) else { return };
        for y in Ones((own.newcomer_rows & self.wet_rows).into()).map(|y| y % NODES) {
            let mut row = self.velocities.0[y];
            for (x, velocity) in row.iter_mut().enumerate() {
                let contents = Contents::of_words([own.contents[0].0[y][x], own.contents[1].0[y][x]]);
                let taken_in = joined(with_newcomers(Site(own.sites.0[y][x]), halves(*velocity), contents));
                *velocity = if self.pressures.0[y][x] != 0 { taken_in } else { *velocity };
            }
            self.velocities.0[y] = row;
        }
    }

    /// Tries the `open` nodes of row `y` that have a wet neighbour on `side`, and the `seeds` among them.
    #[inline(always)]
    fn spread<S: Simd>(
        &mut self,
        simd: S,
        spreader: &Spreader<'_>,
        (side, y): (usize, usize),
        [open, seeds]: [u32; 2],
    ) {
        let Spreader { sites, before: [pressures, _], .. } = spreader;
        if side == WEST || side == EAST {
            let edge = u32::from(pressures.at([if side == WEST { -1 } else { NODES as i32 }, y as i32]) != 0);
            let mut untried = open;
            loop {
                let wet = self.wet[y];
                let next = untried
                    & !wet
                    & if side == WEST { wet << 1 | edge } else { wet >> 1 | edge << (NODES - 1) };
                if next == 0 {
                    return;
                }
                let x = if side == WEST { next.trailing_zeros() } else { next.ilog2() };
                untried &= !(1 << x);
                self.try_claim(spreader, side, [x as usize, y]);
            }
        }
        let wet_beside = match self.wet.get(y.wrapping_add_signed(STEPS[side][1] as isize)) {
            Some(&wet) => wet,
            None => nodes_with(simd, &pressures.sides[side].0[NODES - 1 - y], 1),
        };
        let (mut tried, own) = (open & wet_beside, &sites.own.0[y]);
        if seeds != 0 {
            let rows = sites.row(simd, y);
            let (by_air, is_old) =
                (nodes_with(simd, rows.side(side), Site::VACANT), nodes_with(simd, own, Site::TRIED));
            let starts = if side == NORTH {
                is_old & (by_air | nodes_with(simd, own, Site::FALLING))
            } else {
                !is_old & by_air
            };
            tried |= seeds & starts & nodes_with(simd, rows.side(side ^ 1), Site::PURE);
        }
        for x in Ones((tried & !self.wet[y]).into()) {
            self.try_claim(spreader, side, [x, y]);
        }
    }

    #[inline(never)]
    fn try_claim(&mut self, spreader: &Spreader<'_>, side: usize, [x, y]: [usize; 2]) {
        let Spreader { all_sites, post, sites, before, conditions } = spreader;
        let place = [x as i32 + STEPS[side][0], y as i32 + STEPS[side][1]];
        let words = match place.map(|at| at as usize) {
            [x @ ..NODES, y @ ..NODES] => [self.pressures.0[y][x], self.velocities.0[y][x]],
            _ => before.map(|planes| planes.at(place)),
        };
        let other = Seen { site: Site(sites.at(place)), node: Node::of_words(words) };
        let is_pure = |[across, up]: [i32; 2]| {
            let place = [x as i32 + across, y as i32 + up];
            let ([x, y], tile) =
                (place.map(|at| at as usize % NODES), place.map(|at| at.div_euclid(NODES as i32)));
            post.link(tile).is_some_and(|index| Site(all_sites[index].sites.0[y][x]).has(Site::PURE))
        };
        if let Some(node) =
            claimed(Site(sites.own.0[y][x]), (side, other), |way| is_firm(way, is_pure), *conditions)
        {
            [self.pressures.0[y][x], self.velocities.0[y][x]] = node.words();
            self.wet[y] |= 1 << x;
        }
    }
}

/// What the sweeps that spread wetness read.
pub(super) struct Spreader<'a> {
    pub all_sites: &'a [Sites],
    pub post: &'a Post,
    pub sites: Cross<'a>,
    /// The pressures and the velocities that the last tick left.
    pub before: [Cross<'a>; 2],
    pub conditions: Conditions,
}

const _: () = assert!(NODES == u32::BITS as usize && SIDE == u64::BITS as usize);
