//! Supports
//!
//! A `MatterSupports` reports the islands that have lost their support, at a cost that follows the change to the
//! ground. An island is made of the cells that can fall. It is held by an edge of the world, by an anchor, by a holding
//! solid that touches it, and by any other holding cell that lies under it.

use std::sync::Mutex;

use matter_core::{Rect, Supports};

use super::prelude::*;

/// The anchors of a world, and what its ground was like at the last update. A `MatterSupports` takes one call at a
/// time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MatterSupports {
    /// The object's ID, or 0 for a null handle.
    pub id: u64,
}
handle!(MatterSupports => Mutex<Supports>);

/// Creates supports that have no anchor and have seen no world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_supports_create(supports: *mut MatterSupports) -> MatterStatus {
    create(supports, || Ok(Supports::new().into()))
}

/// Replaces the anchors, of which there may be 4096. Whatever has a cell in one of these rectangles is held.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_supports_set_anchors(
    supports: MatterSupports,
    anchors: *const MatterRect,
    count: usize,
) -> MatterStatus {
    guard(|| {
        let anchors = elements(anchors, within(count, "count", 0..=Supports::MAX_ANCHORS)?, "anchors")?;
        let anchors: Vec<Rect> = anchors.iter().map(|&anchor| anchor.into()).collect();
        exclusive(supports, |supports| Ok(supports.set_anchors(&anchors)?))
    })
}

/// Finds the islands that have come loose since the last update. `falls` selects the cells that can fall, and `holds`
/// the cells that hold them up. The first update finds every island in the world, and so does an update with another
/// world or other filters. On a GPU, the call waits.
#[unsafe(no_mangle)]
pub extern "C" fn matter_supports_update(
    supports: MatterSupports,
    simulation: MatterSimulation,
    falls: MatterFilter,
    holds: MatterFilter,
) -> MatterStatus {
    guard(|| {
        let (falls, holds) = (falls.get()?, holds.get()?);
        exclusive(supports, |supports| {
            inspecting(simulation, |world| {
                supports.update(&world.query(&falls)?, &world.query(&holds)?);
                Ok(())
            })
        })
    })
}

/// Gets the islands that the last update found. Lift each one with the filter `falls`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_supports_islands(
    supports: MatterSupports,
    islands: *mut MatterIsland,
    capacity: usize,
    count: *mut usize,
) -> MatterStatus {
    guard(|| {
        exclusive(supports, |supports| {
            give(
                &supports.islands().iter().map(|&island| island.into()).collect::<Vec<_>>(),
                islands,
                capacity,
                count,
            )
        })
    })
}
