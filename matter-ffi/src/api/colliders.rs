//! Colliders
//!
//! Outlines come by chunk. Chunks are 64 x 64 cells, numbered row by row from the bottom-left.

use std::sync::Mutex;

use matter_core::Colliders;

use super::prelude::*;

/// The outlines of some cells, for a physics engine. It takes one call at a time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterColliders {
    /// 0 for none.
    pub id: u64,
}
handle!(MatterColliders => Mutex<Outlines>);

/// Part of an outline. The cells lie on its left, so it runs anticlockwise round them and clockwise round a hole.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterChain {
    /// Where it starts among the chunk's points.
    pub first: u32,
    /// How many points it has: at least 2, or 3 for a loop.
    pub count: u32,
    /// A flag: whether its last point leads to its first. If not, its ends are those of chains in other chunks.
    pub is_loop: u32,
    /// The point before its first, in such a chain: Box2D's ghost vertex, and Unity's adjacent point.
    pub before: MatterVec2,
    /// The point after its last.
    pub after: MatterVec2,
}

/// What a `MatterColliders` names.
pub struct Outlines {
    colliders: Colliders,
    changed: Vec<u32>,
}

/// With no outlines yet. Simplifying moves an outline by at most `tolerance` cells, from 0 to 8; 1 suits most games.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_colliders_create(
    tolerance: f64,
    colliders: *mut MatterColliders,
) -> MatterStatus {
    create(colliders, || {
        Ok(Outlines { colliders: Colliders::new(tolerance as f32)?, changed: Vec::new() }.into())
    })
}

/// Traces what has changed since the last update, which may have been of another world or filter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_colliders_update(
    colliders: MatterColliders,
    simulation: MatterSimulation,
    filter: MatterFilter,
    when: u32,
    tick: *mut u64,
) -> MatterStatus {
    query(tick, || {
        exclusive(colliders, |Outlines { colliders, changed }| {
            asking(simulation, filter, when, |query| {
                *changed = colliders.update(query).iter().map(|&chunk| chunk as u32).collect();
                Ok(())
            })
        })
    })
}

/// The chunks whose chains the last update has changed. Replace all that you had made of each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_colliders_changed(
    colliders: MatterColliders,
    chunks: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| exclusive(colliders, |outlines| give(&outlines.changed, chunks, capacity, count)))
}

/// The chains of a chunk. An unknown chunk has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_colliders_chains(
    colliders: MatterColliders,
    chunk: u32,
    chains: *mut MatterChain,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        exclusive(colliders, |outlines| {
            let all = outlines.colliders.chains(chunk as usize).scan(0, |next, chain| {
                let (count, [before, after]) =
                    (chain.points.len() as u32, chain.ghosts.unwrap_or_default().map(Into::into));
                let first = std::mem::replace(next, *next + count);
                Some(MatterChain { first, count, is_loop: chain.ghosts.is_none().into(), before, after })
            });
            give(&all.collect::<Vec<_>>(), chains, capacity, count)
        })
    })
}

/// The points of those chains, in cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_colliders_points(
    colliders: MatterColliders,
    chunk: u32,
    points: *mut MatterVec2,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        exclusive(colliders, |outlines| {
            let all = outlines.colliders.chains(chunk as usize).flat_map(|chain| chain.points);
            give(&all.map(|&point| point.into()).collect::<Vec<_>>(), points, capacity, count)
        })
    })
}
