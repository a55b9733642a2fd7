//! Events
//!
//! Events report what has happened in the cells, for sound and visual effects. Every backend gives the same events,
//! sorted by tick, chunk, kind and substances. Recording events changes nothing in the world.

use matter_core::{Activity, Event, EventKind};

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
/// Grains have come to rest on the ground, after a fall or a slide. Both of the event's substances are the powder.
pub const MATTER_EVENT_LANDING: u32 = 5;
/// Solid cells of the grid or of a lifted body are gone, for any cause but a lift. The event's first substance is the
/// solid, and its second is what has the solid's place.
pub const MATTER_EVENT_SOLID_LOST: u32 = 6;
/// Liquid has run or fallen into cells that had none. Both of the event's substances are the liquid.
pub const MATTER_EVENT_FLOW: u32 = 7;

const _: () =
    assert!(EventKind::Blast as u32 == MATTER_EVENT_BLAST && EventKind::Flow as u32 == MATTER_EVENT_FLOW);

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
    /// More about the event, in a form that only `matter_event_details` reads.
    pub reserved: u32,
}

/// What an event holds beside the fields of `MatterEvent`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterEventDetails {
    /// The radius of a blast, in cells, or the greatest of several. It is 0 for every other kind of event.
    pub radius: u32,
    /// The strength of a blast, or the greatest of several. It is 0 for every other kind of event.
    pub strength: u32,
    /// A flag: whether you have taken this event already, before restoring a snapshot undid its tick.
    pub is_repeat: u32,
}

/// Gets the details of an event that `matter_simulation_take_events` gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_event_details(
    event: MatterEvent,
    details: *mut MatterEventDetails,
) -> MatterStatus {
    let packed = event.reserved;
    query(details, || {
        Ok(MatterEventDetails {
            radius: packed & 0xffff,
            strength: packed >> 16 & 0xff,
            is_repeat: packed >> 24 & 1,
        })
    })
}

/// How many of the selected cells in a region do each of four things.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterActivity {
    /// The number of cells that are on fire, lifted cells included.
    pub burning: u32,
    /// The number of bubbles of gas under a liquid, as boiling and fizzing make them.
    pub boiling: u32,
    /// The number of cells of powder and liquid that nothing bears.
    pub falling: u32,
    /// The number of cells of liquid that are borne and run at half a cell a tick or more.
    pub flowing: u32,
}

/// Measures what the selected cells in each area are doing, for steady sounds such as that of a fire.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_activity(
    simulation: MatterSimulation,
    filter: MatterFilter,
    when: u32,
    areas: *const MatterRect,
    count: usize,
    activities: *mut MatterActivity,
    capacity: usize,
    tick: *mut u64,
) -> MatterStatus {
    query(tick, || {
        asking(simulation, filter, when, |query| {
            answer_each((areas, count, "areas"), (activities, capacity), |&area| {
                let Activity { burning, boiling, falling, flowing, .. } = query.activity(area.into());
                Ok(MatterActivity { burning, boiling, falling, flowing })
            })
        })
    })
}

/// Sets which kinds of event the simulation records from now on. `kinds` has the bit `1 << kind` for each one. At first
/// the kinds are those up to `MATTER_EVENT_BLAST`. The later kinds take time in each tick that changes cells.
#[unsafe(no_mangle)]
pub extern "C" fn matter_simulation_set_event_kinds(
    simulation: MatterSimulation,
    kinds: u32,
) -> MatterStatus {
    guard(|| {
        let bits = within(kinds, "kinds", 0..=(1 << EventKind::ALL.len()) - 1)?;
        let kinds: Vec<EventKind> =
            EventKind::ALL.iter().copied().filter(|&kind| bits >> kind as u32 & 1 != 0).collect();
        running(simulation, |world| {
            world.set_event_kinds(&kinds);
            Ok(())
        })
    })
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
    let event = |&Event {
                     tick,
                     kind,
                     substances: [first, second],
                     place: [x, y],
                     count,
                     radius,
                     strength,
                     is_repeat,
                     ..
                 }: &Event| MatterEvent {
        tick,
        kind: kind as u32,
        count,
        x,
        y,
        substance: first.0,
        other_substance: second.0,
        reserved: radius | strength << 16 | u32::from(is_repeat) << 24,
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
