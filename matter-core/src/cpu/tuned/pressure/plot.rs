//! A chunk on loan from the arena while its cells are carried, with the role and the velocity of each.

use std::slice::ChunkByMut;

use fearless_simd::i16x32;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::claim::{Claims, Sites, walled_keys};
use super::planes::{Cross, Post, nodes_with, pairs};
use super::solve::Equations;
use crate::baked::key;
use crate::base::bits::Ones;
use crate::base::geometry::SIDE;
use crate::cell::chunk::{Chunk, EMPTY_CHUNK};
use crate::cell::planes::plane;
use crate::cell::pool::Pool;
use crate::cell::slot::Slot;
use crate::cell::tile::{BLANK_PLANE, NODES, NodePlane, NodeRow, Tile};
use crate::cell::vectors::load;
use crate::cell::{Cell, motion};
use crate::cpu::tuned::engine::Context;
use crate::cpu::tuned::lanes::{having, prefetch_planes, swept};
use crate::cpu::tuned::world::World;
use crate::rules::liquid::carry::{gathered, role};
use crate::rules::liquid::claim::Seen;
use crate::rules::liquid::equation::Loaded;
use crate::rules::liquid::load::Load;
use crate::rules::liquid::outcome::{Orders, Solved, ordered};
use crate::rules::liquid::site::{Contents, Kind, Sample, Site, sense};
use crate::rules::liquid::waking::{disturbs, next_countdown};
use crate::rules::liquid::{Node, STEPS, flag, halves, joined};
use crate::rules::movement::redrawn_grain;

/// What goes with the cells of one row: their roles, and their velocities along each axis.
#[repr(C, align(64))]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Riders(pub [[i16; SIDE]; 3]);

impl Riders {
    /// The lanes whose number in one of the three lists is at least `least`, once it is multiplied by `way`.
    #[inline(always)]
    pub fn reaching<S: Simd>(&self, simd: S, list: usize, way: i16, least: i16) -> u64 {
        let half = |first: usize| i16x32::from_slice(simd, &self.0[list][first..][..32]) * way;
        half(0).simd_ge(least).to_bitmask() | half(32).simd_ge(least).to_bitmask() << 32
    }

    /// The lanes whose role is `least` or a later one.
    #[inline(always)]
    pub fn roles_from<S: Simd>(&self, simd: S, least: i16) -> u64 {
        self.reaching(simd, 0, 1, least)
    }
}

pub(super) struct Plot {
    pub corner: [usize; 2],
    cells: Option<Box<Chunk>>,
    tile: Tile,
    pub riders: [Riders; SIDE],
    /// The rows that have riders. All others count as blocked.
    pub rows: u64,
    /// The rows that may have an open cell, and those that may have a carried cell or a hole.
    pub open_rows: u64,
    pub fluid_rows: u64,
    pub changed: u64,
    pub is_stirred: bool,
    /// The greatest countdown round it.
    countdown: u32,
    /// The first and third word of each node, in the rows of `wet_rows`.
    solved: [NodePlane; 2],
    wet_rows: u32,
    had_planes: bool,
    was_wet: bool,
    is_wet: bool,
}

/// What the earlier jobs have worked out for one tile.
pub(super) struct Solution<'a> {
    pub sites: &'a Sites,
    pub claims: &'a Claims,
    pub loads: &'a NodePlane,
    pub equations: &'a Equations,
    pub sums: Cross<'a>,
}

impl Plot {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            corner: [0; 2],
            cells: None,
            tile: Tile::default(),
            riders: bytemuck::zeroed(),
            rows: 0,
            open_rows: 0,
            fluid_rows: 0,
            changed: 0,
            is_stirred: false,
            countdown: 0,
            solved: bytemuck::zeroed(),
            wet_rows: 0,
            had_planes: false,
            was_wet: false,
            is_wet: false,
        })
    }

    pub fn borrow(&mut self, post: &Post, slot: &mut Slot) {
        (self.corner, self.cells, self.tile) =
            (post.corner, slot.cells.take(), std::mem::take(&mut slot.tile));
        (self.rows, self.open_rows, self.fluid_rows, self.changed) = (0, 0, 0, 0);
        (self.is_stirred, self.countdown) = (false, post.countdown);
        self.had_planes = self.tile.planes.iter().any(Option::is_some);
    }

    /// Says whether the tile may have changed.
    pub fn give_back(&mut self, slot: &mut Slot) -> bool {
        (slot.cells, slot.tile) = (self.cells.take(), std::mem::take(&mut self.tile));
        let before = slot.tile.countdown;
        slot.tile.countdown = next_countdown(self.is_stirred, before, self.countdown);
        self.had_planes || before | slot.tile.countdown > 0 || slot.tile.planes.iter().any(Option::is_some)
    }

    /// Whether the tile has got its first wet node, or lost its last.
    pub fn has_changed_wetness(&self) -> bool {
        self.was_wet != self.is_wet
    }

    #[inline(always)]
    pub fn chunk(&self) -> &Chunk {
        self.cells.as_deref().unwrap_or(&EMPTY_CHUNK)
    }

    /// The cells, of which row `y` is about to change.
    #[inline(always)]
    pub fn chunk_mut(&mut self, y: usize, spares: &Pool<Chunk>) -> &mut Chunk {
        self.changed |= 1 << y;
        self.cells.get_or_insert_with(|| spares.take())
    }

    /// Finishes the nodes, and gives the cells of the rows `in_reach` their riders and their marks.
    #[simd]
    #[inline(never)]
    pub fn board<S: Simd>(
        &mut self,
        simd: S,
        solution: &Solution<'_>,
        in_reach: u32,
        (world, post): (&World, &Post),
        context: &Context<'_>,
    ) {
        self.wet_rows = solution.claims.wet_rows;
        for y in Ones((in_reach | solution.sites.marked_rows).into()).map(|y| y % NODES) {
            for ahead in self.chunk().iter().skip(2 * y + 2).take(2) {
                prefetch_planes(simd, ahead, [plane::KEY, plane::MOTION]);
            }
            let (velocities, orders) = match [self.wet_rows >> y & 1, solution.equations.deep_rows >> y & 1] {
                [0, _] => (solution.claims.velocities.0[y], [0; NODES]),
                [_, 0] => self.finish_row::<S, false>(simd, solution, y, context),
                _ => self.finish_row::<S, true>(simd, solution, y, context),
            };
            let (mut across, mut up) = ([0; NODES], [0; NODES]);
            for x in 0..NODES {
                let velocity = halves(velocities[x]);
                (across[x], up[x]) = (joined([velocity[0]; 2]), joined([velocity[1]; 2]));
            }
            for (row, first_corner) in [(2 * y, 0), (2 * y + 1, 2)] {
                let cells = &self.chunk()[row];
                let keys = walled_keys(simd, cells, [self.corner[0], self.corner[1] + row], world);
                let (before, told) = (pairs(cells.0[plane::MOTION]), (&orders, &velocities, post.countdown));
                let is_swept_liquid = having(keys, key::LIQUID) & swept(load(simd, cells, plane::MOTION));
                let (roles, after) = match is_swept_liquid.all_true() {
                    true => order_row::<true>([&before; 2], first_corner, told),
                    false => order_row::<false>([&pairs(keys.into()), &before], first_corner, told),
                };
                self.riders[row] = bytemuck::cast([roles, across, up]);
                let riders = &self.riders[row];
                let [unblocked, fluid, carried] = [
                    riders.roles_from(simd, role::AIR),
                    riders.roles_from(simd, role::HOLE),
                    riders.roles_from(simd, role::CARRIED),
                ];
                self.rows |= 1 << row;
                self.open_rows |= u64::from(unblocked & !carried != 0) << row;
                self.fluid_rows |= u64::from(fluid != 0) << row;
                if after != before {
                    self.mark_row(row, bytemuck::cast(after), (&world.arena.pool, context));
                }
            }
        }
        if self.wet_rows != 0 && !self.is_stirred {
            self.is_stirred = self.disturbs_sleepers(solution, (world, post), context);
        }
    }

    /// The velocities and the orders of a row of nodes.
    #[inline(always)]
    fn finish_row<S: Simd, const IS_DEEP: bool>(
        &mut self,
        simd: S,
        solution: &Solution<'_>,
        y: usize,
        context: &Context<'_>,
    ) -> (NodeRow, NodeRow) {
        let Solution { sites, claims, loads, equations, sums } = solution;
        let (sums, conditions) = (sums.row(simd, y), context.tick.liquid_conditions());
        let deep = Load(loads.0[y][0]).deep();
        let earlier = &self.tile.plane(Tile::MEMORIES).0[y];
        let [mut pressures, mut velocities, mut memories, mut orders] = [[0; NODES]; 4];
        for x in 0..NODES {
            let node =
                Node::of_words([claims.pressures.0[y][x] | i32::from(IS_DEEP), claims.velocities.0[y][x]]);
            let ((equation, rise), prospect) = (equations.at::<IS_DEEP>([x, y]), equations.prospect([x, y]));
            let solved = Solved {
                own: Loaded { load: if IS_DEEP { deep } else { Load(loads.0[y][x]) }, node },
                equation,
                prospect: if IS_DEEP { prospect.deep() } else { prospect },
                sum: sums.own[x],
                around: sums.around(x),
                rise,
                has_liquid: Site(sites.sites.0[y][x]).liquids() > 0,
                thickness: Contents::of_words([0, sites.contents[1].0[y][x]]).thickness,
                memory: earlier[x],
            };
            let (node, memory, own_orders) = solved.outcome(conditions);
            [pressures[x], velocities[x]] = node.words();
            (memories[x], orders[x]) = (memory, own_orders.0);
        }
        (self.solved[0].0[y], self.solved[1].0[y]) = (pressures, memories);
        self.is_stirred |= nodes_with(simd, &orders, Orders::STIRS) != 0;
        (velocities, orders)
    }

    #[inline(always)]
    fn mark_row(&mut self, y: usize, motions: [u8; SIDE], (spares, context): (&Pool<Chunk>, &Context<'_>)) {
        let [left, bottom] = self.corner;
        let row = &mut self.chunk_mut(y, spares)[y].0;
        let before = std::mem::replace(&mut row[plane::MOTION], motions);
        if before.iter().fold(false, |any, &bits| any | motion::is_thrown(bits)) {
            for lane in (0..SIDE).filter(|&lane| motion::is_thrown(before[lane])) {
                row[plane::GRAIN][lane] =
                    redrawn_grain(context.tick, (left + lane) as i32, (bottom + y) as i32);
            }
        }
    }

    /// Whether the pressure along a side is out of balance with that of a sleeping tile there.
    #[inline(never)]
    fn disturbs_sleepers(
        &self,
        solution: &Solution<'_>,
        (world, post): (&World, &Post),
        context: &Context<'_>,
    ) -> bool {
        let conditions = context.tick.liquid_conditions();
        STEPS.into_iter().enumerate().filter(|&(_, step)| post.link(step).is_none()).any(|(side, step)| {
            let place = [0, 1].map(|axis| (self.corner[axis] / SIDE) as i32 + step[axis]);
            let Some(slot) =
                world.arena.slot(place).filter(|slot| slot.tile.planes[Tile::PRESSURES].is_some())
            else {
                return false;
            };
            (0..NODES).any(|along| {
                let own @ [x, y] = step.map(|step| [0, along, NODES - 1][(step + 1) as usize]);
                let other = [0, 1].map(|axis| own[axis].wrapping_add_signed(step[axis] as isize) % NODES);
                let pressure = slot.tile.plane(Tile::PRESSURES).0[other[1]][other[0]];
                let load = Load(solution.loads.0[y][x]);
                if pressure == 0 || !load.has(Load::WET) || load.has(Load::EXPOSED) {
                    return false;
                }
                let samples = [0, 1, 2, 3].map(|corner| {
                    let [lane, row] = [2 * other[0] + corner % 2, 2 * other[1] + corner / 2];
                    let is_inside = place[0] as usize * SIDE + lane < world.width
                        && place[1] as usize * SIDE + row < world.height;
                    let cell = if is_inside { slot.chunk().cell(row, lane) } else { Cell::WALL };
                    Sample::of(cell, context.database.record(cell.id))
                });
                let asleep = Seen { site: sense(samples).0, node: Node::of_words([pressure, 0]) };
                let node = Node::of_words([self.solved[0].0[y][x], 0]);
                disturbs(Seen { site: Site(solution.sites.sites.0[y][x]), node }, (side, asleep), conditions)
            })
        })
    }

    /// Makes the tile's new planes from the riders.
    #[simd]
    #[inline(never)]
    pub fn gather<S: Simd>(&mut self, _: S, spares: &Pool<NodePlane>) {
        (self.was_wet, self.is_wet) = (self.tile.is_wet(), false);
        if self.fluid_rows == 0 && self.wet_rows == 0 {
            return self
                .tile
                .planes
                .iter_mut()
                .filter_map(Option::take)
                .for_each(|plane| spares.give_back(plane));
        }
        let [pressures, velocities, memories] =
            self.tile.planes.each_mut().map(|plane| plane.get_or_insert_with(|| spares.take()));
        for y in 0..NODES {
            let [mut new_pressures, mut new_velocities, mut new_memories] = [[0; NODES]; 3];
            let is_wet = self.wet_rows >> y & 1 != 0;
            if is_wet || self.fluid_rows >> (2 * y) & 3 != 0 {
                let [lower, upper] =
                    [2 * y, 2 * y + 1].map(|row| bytemuck::cast_ref::<_, [NodeRow; 3]>(&self.riders[row]));
                let [solved, earlier] =
                    self.solved.each_ref().map(|plane| if is_wet { &plane.0[y] } else { &BLANK_PLANE.0[y] });
                for x in 0..NODES {
                    let cell = |[roles, across, up]: &[NodeRow; 3], right: usize| {
                        (halves(roles[x])[right], [halves(across[x])[right], halves(up[x])[right]])
                    };
                    let node =
                        gathered(solved[x], [cell(lower, 0), cell(lower, 1), cell(upper, 0), cell(upper, 1)]);
                    [new_pressures[x], new_velocities[x]] = node.words();
                    new_memories[x] = earlier[x] & !flag(!node.is_wet, 0xffff);
                }
            }
            (pressures.0[y], velocities.0[y], memories.0[y]) = (new_pressures, new_velocities, new_memories);
        }
        self.is_wet = self.tile.is_wet();
    }
}

/// The roles and the new motion bytes of a row of cells. One that is all swept liquid reads no `keys`.
#[inline(always)]
fn order_row<const IS_SWEPT_LIQUID: bool>(
    [keys, before]: [&[u16; NODES]; 2],
    first_corner: u32,
    (orders, velocities, countdown): (&NodeRow, &NodeRow, u32),
) -> (NodeRow, [u16; NODES]) {
    let (mut roles, mut after) = ([0; NODES], [0_u16; NODES]);
    for x in 0..NODES {
        let order = |right: u32| {
            let (key, motion) = ((keys[x] >> (8 * right)) as u8, (before[x] >> (8 * right)) as u8);
            let kind = if IS_SWEPT_LIQUID { Kind::SWEPT_LIQUID } else { Kind::of(key, motion) };
            ordered((kind, motion), first_corner + right, Orders(orders[x]), velocities[x] >> 16, countdown)
        };
        let ((left, left_motion), (right, right_motion)) = (order(0), order(1));
        roles[x] = joined([left.into(), right.into()]);
        after[x] = u16::from(left_motion) | u16::from(right_motion) << 8;
    }
    (roles, after)
}

/// The stretches of plots that touch one another along an axis.
pub(super) struct Runs<'a, Touch> {
    runs: ChunkByMut<'a, Box<Plot>, Touch>,
    left: usize,
}

impl<'a> Runs<'a, ()> {
    pub fn along(
        axis: usize,
        plots: &'a mut [Box<Plot>],
    ) -> Runs<'a, impl FnMut(&Box<Plot>, &Box<Plot>) -> bool + Send> {
        plots.sort_unstable_by_key(|plot| [plot.corner[1 - axis], plot.corner[axis]]);
        #[expect(clippy::borrowed_box, reason = "the items are boxes")]
        let touch = move |first: &Box<Plot>, next: &Box<Plot>| {
            first.corner[1 - axis] == next.corner[1 - axis] && first.corner[axis] + SIDE == next.corner[axis]
        };
        Runs { left: plots.chunk_by(touch).count(), runs: plots.chunk_by_mut(touch) }
    }
}

impl<'a, Touch: FnMut(&Box<Plot>, &Box<Plot>) -> bool> Iterator for Runs<'a, Touch> {
    type Item = &'a mut [Box<Plot>];

    fn next(&mut self) -> Option<Self::Item> {
        self.runs.next().inspect(|_| self.left -= 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<Touch: FnMut(&Box<Plot>, &Box<Plot>) -> bool> DoubleEndedIterator for Runs<'_, Touch> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.runs.next_back().inspect(|_| self.left -= 1)
    }
}

impl<Touch: FnMut(&Box<Plot>, &Box<Plot>) -> bool> ExactSizeIterator for Runs<'_, Touch> {}
