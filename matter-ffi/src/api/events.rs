//! Events
//!
//! Events report what has happened in the cells, for sound and visual effects. Every backend gives the same events,
//! sorted by tick, chunk, kind and substances. Recording events changes nothing in the world.

use matter_core::{Event, EventKind};

use super::prelude::*;

/// Pairs of cells have reacted. The event's two substances are the reaction's inputs.
pub const MATTER_EVENT_REACTION: u32 = 0;
/// Cells have caught fire. Both of the event's substances are the fuel.
pub const MATTER_EVENT_IGNITION: u32 = 1;
/// Cells have frozen, melted, boiled or condensed, from the event's first substance to its second.
pub const MATTER_EVENT_PHASE_CHANGE: u32 = 2;
/// Cells have been splashed up. Both of the event's substances are the splashed substance.
pub const MATTER_EVENT_SPLASH: u32 = 3;
/// Blasts or impact waves have reached `count` cells. Both of the event's substances are the explosive, or
/// `MATTER_EMPTY` if there was no explosive.
pub const MATTER_EVENT_BLAST: u32 = 4;

const _: () =
    assert!(EventKind::Blast as u32 == MATTER_EVENT_BLAST && EventKind::Splash as u32 == MATTER_EVENT_SPLASH);

/// An event: the sum of everything of one kind that happened to the same substances, in one chunk of 64 x 64 cells
/// during one tick.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterEvent {
    /// The tick in which the event happened. If a command caused the event, the tick before which the command was
    /// applied.
    pub tick: u64,
    /// The kind of event, as a `MATTER_EVENT_*`. Skip any kind that you do not know.
    pub kind: u32,
    /// The number of cells, or pairs of cells, that the event happened to.
    pub count: u32,
    /// The mean x coordinate of the event's cells. The mean lies inside the event's chunk.
    pub x: i32,
    /// The mean y coordinate of the event's cells. The mean lies inside the event's chunk.
    pub y: i32,
    /// The ID of the event's first substance.
    pub substance: u16,
    /// The ID of the event's second substance.
    pub other_substance: u16,
    /// An unused field, which is always 0.
    pub reserved: u32,
}

/// Sets how many events the simulation keeps from now on, at most 1048576. With 0, the default, no events are recorded.
/// On a GPU, each tick of a world that records events waits for those events.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_set_event_capacity(
    simulation: MatterSimulation,
    capacity: usize,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.set_event_capacity(capacity)?)))
}

/// Gets the events since the last call, and clears them from the simulation. `lost` receives the sum of the `count`
/// fields of the events that did not fit the event capacity. Restoring a snapshot drops the events of the ticks that
/// the restore undoes.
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
