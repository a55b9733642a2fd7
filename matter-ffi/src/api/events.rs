//! Events
//!
//! They tell what has happened in the cells, for sound and effects. Every backend gives the same, in the order of tick,
//! chunk, kind and substances. Listening changes nothing in the world.

use matter_core::{Event, EventKind};

use super::prelude::*;

/// Pairs of cells have reacted. The substances are the reaction's inputs.
pub const MATTER_EVENT_REACTION: u32 = 0;
/// Cells have caught fire. Both substances are the fuel.
pub const MATTER_EVENT_IGNITION: u32 = 1;
/// Cells have frozen, melted, boiled or condensed, from the first substance to the second.
pub const MATTER_EVENT_PHASE_CHANGE: u32 = 2;
/// Cells have been splashed up. Both substances are theirs.
pub const MATTER_EVENT_SPLASH: u32 = 3;
/// Blasts or impact waves have reached this many cells. Both substances are the explosive, or `MATTER_EMPTY`.
pub const MATTER_EVENT_BLAST: u32 = 4;

const _: () =
    assert!(EventKind::Blast as u32 == MATTER_EVENT_BLAST && EventKind::Splash as u32 == MATTER_EVENT_SPLASH);

/// All that happened of one kind and to the same substances, in one chunk of 64 x 64 cells and one tick.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterEvent {
    /// The tick in which it happened, or before which its command was applied.
    pub tick: u64,
    /// A `MATTER_EVENT_*`. Skip a kind that you do not know.
    pub kind: u32,
    /// To how many cells, or pairs of cells.
    pub count: u32,
    /// The mean of the places, which lies in the chunk.
    pub x: i32,
    /// The same upwards.
    pub y: i32,
    /// The ID of the first substance.
    pub substance: u16,
    /// That of the second.
    pub other_substance: u16,
    /// It is 0.
    pub reserved: u32,
}

/// Keeps up to `capacity` events from now on, at most 1048576. With 0, as at first, none is noted. On a GPU each tick of
/// a world that notes events waits for them.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_set_event_capacity(
    simulation: MatterSimulation,
    capacity: usize,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.set_event_capacity(capacity)?)))
}

/// Gives the events since the last call, and forgets them. `lost` is the sum of the counts of those that did not fit. A
/// restore drops those of the ticks that it undoes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_take_events(
    simulation: MatterSimulation,
    events: *mut MatterEvent,
    capacity: usize,
    count: *mut usize,
    lost: *mut u64,
) -> MatterStatus {
    let event =
        |&Event { tick, kind, substances: [first, second], place: [x, y], count, .. }: &Event| MatterEvent {
            tick,
            kind: kind as u32,
            count,
            x,
            y,
            substance: first.0,
            other_substance: second.0,
            reserved: 0,
        };
    query(lost, || {
        running(simulation, |world| {
            give(&world.events().iter().map(event).collect::<Vec<_>>(), events, capacity, count)?;
            let lost = world.lost_events();
            world.clear_events();
            Ok(lost)
        })
    })
}
