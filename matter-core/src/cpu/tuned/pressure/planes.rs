//! Finds a tile's neighbours among those that are awake, and the nodes beside those of a row.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::claim::Claims;
use crate::base::geometry::SIDE;
use crate::cell::tile::{BLANK_PLANE, NODES, NodePlane, NodeRow};
use crate::rules::liquid::carry::MAX_CARRY;
use crate::rules::liquid::{EAST, NORTH, SOUTH, STEPS, WEST};

/// A tile that is awake.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub chunk: usize,
    /// Its bottom-left cell.
    pub corner: [usize; 2],
    /// The greatest countdown of it and the tiles round it.
    pub countdown: u32,
    /// The indices of those nine, row by row, if they are awake.
    pub links: [Option<u32>; 9],
}

impl Post {
    #[inline(always)]
    pub fn link(&self, [across, up]: [i32; 2]) -> Option<usize> {
        self.links[(3 * up + across + 4) as usize].map(|index| index as usize)
    }

    /// The rows of nodes that a carried cell could reach or look at in this tick.
    pub fn rows_in_reach(&self, claims: &[Claims]) -> u32 {
        let wet = |up: i32| {
            (-1..=1)
                .filter_map(|across| self.link([across, up]))
                .fold(0, |rows, index| rows | claims[index].wet_rows)
        };
        let all = u128::from(wet(-1)) | u128::from(wet(0)) << NODES | u128::from(wet(1)) << (2 * NODES);
        const _: () = assert!((MAX_CARRY as usize) < SIDE - 2);
        ((0..=MAX_CARRY / 2).fold(all, |rows, _| rows | rows << 1 | rows >> 1) >> NODES) as u32
    }
}

/// One plane of a tile and of the four beside it.
#[derive(Clone, Copy)]
pub(super) struct Cross<'a> {
    pub own: &'a NodePlane,
    pub sides: [&'a NodePlane; 4],
}

/// `plane` gives the plane of the tile that has an index. That of a sleeping tile is blank.
#[inline(always)]
pub(super) fn beside<'a>(post: &Post, plane: impl Fn(usize) -> &'a NodePlane) -> Cross<'a> {
    let of = |step: [i32; 2]| post.link(step).map_or(&BLANK_PLANE, &plane);
    Cross { own: of([0, 0]), sides: [of(STEPS[0]), of(STEPS[1]), of(STEPS[2]), of(STEPS[3])] }
}

/// A row of nodes, and each node's four neighbours.
pub(super) struct Neighbours<'a> {
    pub own: &'a NodeRow,
    across: [NodeRow; 2],
    vertical: [&'a NodeRow; 2],
}

impl<'a> Cross<'a> {
    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, y: usize) -> Neighbours<'a> {
        let (own, y) = (&self.own.0[y % NODES], y % NODES);
        let [left, right] = halves(simd, own);
        let mut across = [[0; NODES]; 2];
        left.shift_elements_right::<1>(self.sides[WEST].0[y][NODES - 1]).store_slice(&mut across[0][..16]);
        right.shift_elements_right::<1>(own[15]).store_slice(&mut across[0][16..]);
        left.shift_elements_left::<1>(own[16]).store_slice(&mut across[1][..16]);
        right.shift_elements_left::<1>(self.sides[EAST].0[y][0]).store_slice(&mut across[1][16..]);
        let below = if y > 0 { &self.own.0[y - 1] } else { &self.sides[SOUTH].0[NODES - 1] };
        let above = if y < NODES - 1 { &self.own.0[y + 1] } else { &self.sides[NORTH].0[0] };
        Neighbours { own, across, vertical: [below, above] }
    }

    /// The word of a node that lies in the tile or just beside it.
    #[inline(always)]
    pub fn at(&self, [x, y]: [i32; 2]) -> i32 {
        let plane = match [x, y].map(|at| at.div_euclid(NODES as i32)) {
            [0, 0] => self.own,
            [-1, _] => self.sides[WEST],
            [1, _] => self.sides[EAST],
            [_, -1] => self.sides[SOUTH],
            _ => self.sides[NORTH],
        };
        plane.0[y as usize % NODES][x as usize % NODES]
    }
}

impl Neighbours<'_> {
    #[inline(always)]
    pub fn side(&self, side: usize) -> &NodeRow {
        if side < 2 { &self.across[side] } else { self.vertical[side - 2] }
    }

    /// Whether every node of the row, and every neighbour, has these `bits` of `word`.
    #[inline(always)]
    pub fn all_have<S: Simd>(&self, simd: S, bits: i32, word: i32) -> bool {
        let mut differing = i32x16::splat(simd, 0);
        for row in [&self.across[0], &self.across[1], self.vertical[0], self.vertical[1]] {
            let [left, right] = halves(simd, row);
            differing |= (left ^ word) | (right ^ word);
        }
        (differing & bits).simd_eq(0).all_true()
    }

    #[inline(always)]
    pub fn around(&self, x: usize) -> [i32; 4] {
        [self.across[0][x], self.across[1][x], self.vertical[0][x], self.vertical[1][x]]
    }
}

#[inline(always)]
fn halves<S: Simd>(simd: S, row: &NodeRow) -> [i32x16<S>; 2] {
    [i32x16::from_slice(simd, &row[..16]), i32x16::from_slice(simd, &row[16..])]
}

/// The nodes of a row whose word has any of `bits`.
#[inline(always)]
pub(super) fn nodes_with<S: Simd>(simd: S, row: &NodeRow, bits: i32) -> u32 {
    let [left, right] = halves(simd, row);
    !((left & bits).simd_eq(0).to_bitmask() | (right & bits).simd_eq(0).to_bitmask() << 16) as u32
}

/// The two cells of each node in one row of cells, the left one in the low byte.
#[inline(always)]
pub(super) fn pairs(line: [u8; SIDE]) -> [u16; NODES] {
    bytemuck::cast::<_, [u16; NODES]>(line)
}
