//! Colliders
//!
//! Outlines are given chunk by chunk. Chunks are 64 x 64 cells, numbered row by row from the bottom-left.

use std::sync::Mutex;

use matter_core::Colliders;

use super::prelude::*;

/// The outlines of selected cells, for a physics engine to collide with. A `MatterColliders` takes one call at a time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterColliders {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterColliders => Mutex<Outlines>);

/// A chain of points that is part of an outline. The cells are on the chain's left, so a chain runs anticlockwise
/// around cells and clockwise around a hole.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterChain {
    /// The index of the chain's first point among the chunk's points.
    pub first: u32,
    /// The number of points in the chain: at least 2, or at least 3 for a loop.
    pub count: u32,
    /// A flag: whether the chain's last point joins its first point. If not, both ends join chains in other chunks.
    pub is_loop: u32,
    /// For a chain that is not a loop, the point before the first point, in cells. Box2D calls this a ghost vertex, and
    /// Unity an adjacent point.
    pub before: MatterVec2,
    /// For a chain that is not a loop, the point after the last point, in cells.
    pub after: MatterVec2,
}

/// What a `MatterColliders` names.
pub struct Outlines {
    colliders: Colliders,
    changed: Vec<u32>,
}

/// Creates colliders that have no outlines yet. Simplification moves an outline by at most `tolerance` cells, from 0 to
/// 8. A tolerance of 1 suits most games.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_colliders_create(
    tolerance: f64,
    colliders: *mut MatterColliders,
) -> MatterStatus {
    create(colliders, || {
        Ok(Outlines { colliders: Colliders::new(tolerance as f32)?, changed: Vec::new() }.into())
    })
}

/// Traces the outlines that have changed since the last update. The last update may have used another world or another
/// filter.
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

/// Gets the chunks whose chains changed in the last update. Replace all the physics shapes that you had made for each
/// of these chunks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_colliders_changed(
    colliders: MatterColliders,
    chunks: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| exclusive(colliders, |outlines| give(&outlines.changed, chunks, capacity, count)))
}

/// Gets the chains of one chunk. An unknown chunk has no chains.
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

/// Gets the points of all the chains of one chunk, in cells.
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
