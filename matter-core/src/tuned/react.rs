//! React: finds the reactions band by band, then writes their products.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::bits::Ones;
use super::chunk::{SIDE, plane};
use super::engine::Context;
use super::lanes::{Ids, PairGroups, load};
use super::world::World;
use crate::BakedDatabase;
use crate::rules::Axis;
use crate::rules::react::{Pair, attempt, have_rules, yields};

pub(super) struct React {
    plans: Vec<Plan>,
}

/// One band's share of the work: the pairs whose first cell lies in it.
#[derive(Default)]
struct Plan {
    /// The chunks to visit with their awake rows, and afterwards with the rows that could have reacted.
    chunks: Vec<(usize, u64)>,
    /// Each cell that reacted, as x, y and product.
    products: Vec<(usize, usize, crate::Cell)>,
}

impl React {
    pub fn new(world: &World) -> Self {
        Self { plans: world.bands.iter().map(|_| Plan::default()).collect() }
    }

    pub fn run(&mut self, world: &mut World, context: &Context<'_>) {
        for (band, plan) in self.plans.iter_mut().enumerate().filter(|&(band, _)| world.live_near(band)) {
            plan.find_chunks(world, band, context.database);
        }
        if self.plans.iter().all(|plan| plan.chunks.is_empty()) {
            return;
        }
        context.for_each(&mut self.plans, |band, plan| {
            dispatch!(context.level, simd => plan.find_reactions(simd, world, band, context));
        });
        for (band, plan) in self.plans.iter_mut().enumerate() {
            for (column, rows) in plan.chunks.drain(..).filter(|&(_, rows)| rows != 0) {
                world.wake(column, band).chemistry.mark(rows);
            }
            for (x, y, product) in plan.products.drain(..) {
                world.set(x, y, product);
            }
        }
    }
}

impl Plan {
    fn find_chunks(&mut self, world: &World, band: usize, database: &BakedDatabase) {
        for column in 0..world.columns() {
            let rows = world.chemistry_near(column, band);
            let Some(own) = world.surveys.get(column, band).filter(|_| rows != 0) else { continue };
            let others =
                [Some(own), world.surveys.get(column + 1, band), world.surveys.get(column, band + 1)];
            if others.into_iter().flatten().any(|other| own.palette.may_react_with(&other.palette, database))
            {
                self.chunks.push((column, rows));
            }
        }
    }

    #[inline(always)]
    fn find_reactions<S: Simd>(&mut self, simd: S, world: &World, band: usize, context: &Context<'_>) {
        for (column, rows) in &mut self.chunks {
            for row in Ones(std::mem::take(rows)) {
                let y = band * SIDE + row;
                let cells = world.row(*column, y);
                let (first, occupied) =
                    (Ids::of(simd, cells), !load(simd, cells, plane::KEY).simd_eq(0).to_bitmask());
                for axis in Axis::BOTH {
                    let second = match axis {
                        Axis::Across => first.next(world.row(*column + 1, y).id(0)),
                        Axis::Up => Ids::of(simd, world.row(*column, y + 1)),
                    };
                    let mut groups =
                        PairGroups { first, second, lanes: occupied & !second.are(0).to_bitmask() };
                    let mut candidates = 0;
                    while let Some(([first, second], group)) = groups.next() {
                        if have_rules(context.database, first, second) {
                            candidates |= group.to_bitmask();
                        }
                    }
                    *rows |= u64::from(candidates != 0) << row;
                    for lane in Ones(candidates) {
                        react(
                            &mut self.products,
                            world,
                            context,
                            [(*column * SIDE + lane) as i32, y as i32],
                            axis,
                        );
                    }
                }
            }
        }
    }
}

fn react(
    products: &mut Vec<(usize, usize, crate::Cell)>,
    world: &World,
    context: &Context<'_>,
    [x, y]: [i32; 2],
    axis: Axis,
) {
    let (pair, &Context { database, tick, .. }) = (Pair { x, y, axis }, context);
    if let Some(found) = attempt(database, tick, world, pair)
        && !yields(tick, pair, |rival| attempt(database, tick, world, rival).is_some())
    {
        let cells = found.products(
            database,
            tick,
            pair,
            pair.places().map(|(x, y)| world.get(x as usize, y as usize)),
        );
        products.extend(
            pair.places().into_iter().zip(cells).map(|((x, y), cell)| (x as usize, y as usize, cell)),
        );
    }
}
