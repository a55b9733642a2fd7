//! Works out the pressure in the rows of a tile that have a wet node.
//!
//! Most rows of a lake are *deep*: each node and its neighbours have the same [`Load::deep`]. Each loop here is compiled a
//! second time for such rows, with what is then known as constants, which leaves most of a rule out.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::claim::Claims;
use super::planes::{Cross, Neighbours, Post, beside};
use crate::base::bits::Ones;
use crate::cell::tile::{BLANK_PLANE, NODES, NodePlane, NodeRow};
use crate::rules::liquid::claim::Seen;
use crate::rules::liquid::equation::{Equation, Loaded, Prospect, set_up};
use crate::rules::liquid::load::Load;
use crate::rules::liquid::site::Site;
use crate::rules::liquid::{Conditions, NORTH, Node, SOUTH, halves, joined};

/// Gives each node its [`Load`].
#[simd]
#[inline(never)]
pub(super) fn weigh<S: Simd>(
    simd: S,
    loads: &mut NodePlane,
    wet_rows: u32,
    [sites, pressures]: [Cross<'_>; 2],
) {
    for (y, loads) in loads.0.iter_mut().enumerate() {
        let mut row = [0; NODES];
        if wet_rows >> y & 1 == 0 {
            for (load, &site) in row.iter_mut().zip(&sites.own.0[y]) {
                *load = Load::dry(Site(site)).0;
            }
        } else {
            let (sites, pressures) = (sites.row(simd, y), pressures.row(simd, y));
            if sites.all_have(simd, !0, sites.own[0]) && pressures.all_have(simd, 1, 1) {
                let seen = Seen { site: Site(sites.own[0]), node: Node::of_words([1, 0]) };
                *loads = [Load::of(seen, [seen; 4]).0; NODES];
                continue;
            }
            for (x, load) in row.iter_mut().enumerate() {
                let seen =
                    |site: i32, pressure: i32| Seen { site: Site(site), node: Node::of_words([pressure, 0]) };
                let (around, wet) = (sites.around(x), pressures.around(x));
                let other = |side: usize| seen(around[side], wet[side]);
                *load =
                    Load::of(seen(sites.own[x], pressures.own[x]), [other(0), other(1), other(2), other(3)])
                        .0;
            }
        }
        *loads = row;
    }
}

/// The sums of pressure in and round a tile. Those of a tile with no wet node are not kept up.
#[inline(always)]
pub(super) fn sums_round<'a>(post: &Post, claims: &[Claims], sums: &'a [NodePlane]) -> Cross<'a> {
    beside(post, |other| if claims[other].wet_rows == 0 { &BLANK_PLANE } else { &sums[other] })
}

/// The [`Equation`] of each node of a row, with how far its pressure has risen.
#[repr(align(64))]
#[derive(Clone, Copy, Zeroable)]
struct EquationRow {
    /// Two to a word.
    yields: [NodeRow; 2],
    stiffness: NodeRow,
    outflow: NodeRow,
    growth: NodeRow,
    rise: NodeRow,
}

#[derive(Zeroable)]
pub(super) struct Equations {
    rows: [EquationRow; NODES],
    pub deep_rows: u32,
    /// The first word of yields, and the stiffness, which all nodes of a deep row share. `rows` lacks them.
    deep_equations: [[i32; 2]; NODES],
    /// The velocities of each [`Prospect`], and its flags.
    prospects: [[NodeRow; 4]; NODES],
}

impl Equations {
    #[simd]
    #[inline(never)]
    pub fn set_up<S: Simd>(
        &mut self,
        simd: S,
        (sites, wet_rows): (&NodePlane, u32),
        [loads, pressures, velocities, memories]: [Cross<'_>; 4],
        conditions: Conditions,
    ) {
        self.deep_rows = 0;
        for y in Ones(wet_rows.into()).map(|y| y % NODES) {
            let (loads, nodes) = (loads.row(simd, y), [&pressures.row(simd, y), &velocities.row(simd, y)]);
            let (sites, deep) = (&sites.0[y], Load(loads.own[0]).deep());
            if loads.all_have(simd, !0, deep.0) {
                self.deep_rows |= 1 << y;
                self.set_up_row::<true>(y, (sites, &loads, deep), nodes, [sites; 3], conditions);
            } else {
                let memories = memories.row(simd, y);
                let memories = [memories.own, memories.side(SOUTH), memories.side(NORTH)];
                self.set_up_row::<false>(y, (sites, &loads, deep), nodes, memories, conditions);
            }
        }
    }

    /// A deep row has no level, and so reads no `memories`.
    #[inline(always)]
    fn set_up_row<const IS_DEEP: bool>(
        &mut self,
        y: usize,
        (sites, loads, deep): (&NodeRow, &Neighbours<'_>, Load),
        [pressures, velocities]: [&Neighbours<'_>; 2],
        memories: [&NodeRow; 3],
        conditions: Conditions,
    ) {
        let (mut row, mut prospects) = (EquationRow::zeroed(), [[0; NODES]; 4]);
        for x in 0..NODES {
            let loaded = |load: i32, [pressure, velocity]: [i32; 2]| Loaded {
                load: if IS_DEEP { deep } else { Load(load) },
                node: Node::of_words([pressure | i32::from(IS_DEEP), velocity]),
            };
            let around = [loads.around(x), pressures.around(x), velocities.around(x)];
            let other = |side: usize| loaded(around[0][side], [around[1][side], around[2][side]]);
            let own = loaded(loads.own[x], [pressures.own[x], velocities.own[x]]);
            let levels = [memories[0][x] >> 16, memories[1][x] >> 16, memories[2][x] >> 16];
            let (equation, prospect) =
                set_up(Site(sites[x]), own, [other(0), other(1), other(2), other(3)], levels, conditions);
            let [west, east, south, north] = equation.yields;
            (row.yields[0][x], row.yields[1][x]) = (joined([west, east]), joined([south, north]));
            (row.stiffness[x], row.outflow[x], row.growth[x]) =
                (equation.stiffness, equation.outflow, equation.growth);
            [prospects[0][x], prospects[1][x], prospects[2][x]] = prospect.velocities;
            prospects[3][x] = prospect.flags;
        }
        let own = &mut self.rows[y];
        (own.outflow, own.growth, own.rise) = (row.outflow, row.growth, row.rise);
        [self.prospects[y][0], self.prospects[y][1], _, self.prospects[y][3]] = prospects;
        if IS_DEEP {
            self.deep_equations[y] = [row.yields[0][0], row.stiffness[0]];
        } else {
            (own.yields, own.stiffness, self.prospects[y][2]) = (row.yields, row.stiffness, prospects[2]);
        }
    }

    /// The equation of a node, and how far its pressure has risen.
    #[inline(always)]
    pub fn at<const IS_DEEP: bool>(&self, [x, y]: [usize; 2]) -> (Equation, i32) {
        let (row, [deep_yields, deep_stiffness]) = (&self.rows[y], self.deep_equations[y]);
        let ([west, east], [south, north]) = (halves(row.yields[0][x]), halves(row.yields[1][x]));
        let (yields, stiffness) = match IS_DEEP {
            true => ([halves(deep_yields)[0]; 4], deep_stiffness),
            false => ([west, east, south, north], row.stiffness[x]),
        };
        (Equation { yields, stiffness, outflow: row.outflow[x], growth: row.growth[x] }, row.rise[x])
    }

    #[inline(always)]
    pub fn prospect(&self, [x, y]: [usize; 2]) -> Prospect {
        let [across, up, top, flags] = &self.prospects[y];
        Prospect { velocities: [across[x], up[x], top[x]], flags: flags[x] }
    }

    #[simd]
    #[inline(never)]
    pub fn substep<S: Simd>(
        &mut self,
        simd: S,
        number: i32,
        wet_rows: u32,
        before: Cross<'_>,
        after: &mut NodePlane,
    ) {
        for y in Ones(wet_rows.into()).map(|y| y % NODES) {
            let sums = before.row(simd, y);
            (after.0[y], self.rows[y].rise) = match self.deep_rows >> y & 1 {
                0 => self.substep_row::<false>(number, y, &sums),
                _ => self.substep_row::<true>(number, y, &sums),
            };
        }
    }

    #[inline(always)]
    fn substep_row<const IS_DEEP: bool>(
        &self,
        number: i32,
        y: usize,
        sums: &Neighbours<'_>,
    ) -> (NodeRow, NodeRow) {
        let (mut new_sums, mut rises) = ([0; NODES], [0; NODES]);
        for x in 0..NODES {
            let (equation, rise) = self.at::<IS_DEEP>([x, y]);
            (new_sums[x], rises[x]) = equation.substep(number, (sums.own[x], rise), sums.around(x));
        }
        (new_sums, rises)
    }
}
