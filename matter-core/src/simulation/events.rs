//! What has happened in the cells, summed by chunk, for sound and effects. Listening changes nothing.

use super::error::in_range;
use crate::backend::{Occurrence, Report};
use crate::geometry::Place;
use crate::row::SIDE;
use crate::{Simulation, SimulationError, SubstanceId};

/// What an [`Event`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// Pairs of cells have reacted. The substances are the reaction's inputs.
    Reaction,
    /// Cells have caught fire. Both substances are the fuel.
    Ignition,
    /// Cells have frozen, melted, boiled or condensed, from the first substance to the second.
    PhaseChange,
    /// Cells have been splashed up. Both substances are theirs.
    Splash,
    /// Blasts or impact waves have reached this many cells. Both substances are the explosive, or `empty`.
    Blast,
}

/// All that happened of one kind and to the same substances, in one chunk of 64 x 64 cells and one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The tick in which it happened, or before which its command was applied.
    pub tick: u64,
    /// What happened.
    pub kind: EventKind,
    /// To what.
    pub substances: [SubstanceId; 2],
    /// The mean of the places, which lies in the chunk.
    pub place: [i32; 2],
    /// To how many cells, or pairs of cells.
    pub count: u32,
}

impl Event {
    /// The greatest capacity.
    pub const LIMIT: usize = 1 << 20;
}

#[derive(Default)]
pub(super) struct EventLog {
    capacity: usize,
    events: Vec<Event>,
    progress: EventProgress,
    /// Of the lost ones, those before the last clearing.
    forgiven: u64,
}

/// What a restore takes the log back to. A snapshot holds it in memory alone.
#[derive(Clone, Default)]
pub(crate) struct EventProgress {
    lost: u64,
    /// Of the tick that has yet to end, whose commands a restore does not apply again.
    notes: Vec<Note>,
}

#[derive(Clone)]
struct Note {
    /// Chunks compare row by row.
    key: ([u8; 2], EventKind, [u16; 2]),
    place: [u16; 2],
    count: u32,
}

impl EventLog {
    pub fn listens(&self) -> bool {
        self.capacity > 0
    }

    /// For a place inside the world.
    pub fn note(&mut self, kind: EventKind, place: Place, substances: [u16; 2], count: u32) {
        if self.listens() && count > 0 {
            let chunk = [place[1], place[0]].map(|at| (at as usize / SIDE) as u8);
            self.progress.notes.push(Note {
                key: (chunk, kind, substances),
                place: place.map(|at| at as u16),
                count,
            });
        }
    }

    pub fn note_report(&mut self, report: &Report) {
        if report.total > Occurrence::MOST as u64 {
            self.progress.lost += report.total;
            return;
        }
        report.occurrences.iter().for_each(|one| self.note(one.kind(), one.place(), one.substances(), 1));
    }

    pub fn end_tick(&mut self, tick: u64) {
        self.progress.notes.sort_unstable_by_key(|note| note.key);
        for notes in self.progress.notes.chunk_by(|first, next| first.key == next.key) {
            let sum = |part: &dyn Fn(&Note) -> u64| {
                notes.iter().map(|note| part(note) * u64::from(note.count)).sum()
            };
            let ((_, kind, substances), count): (_, u64) = (notes[0].key, sum(&|_| 1));
            if self.events.len() >= self.capacity {
                self.progress.lost += count;
                continue;
            }
            let place =
                [0, 1].map(|axis| ((sum(&|note| note.place[axis].into()) + count / 2) / count) as i32);
            let count = count.try_into().unwrap_or(u32::MAX);
            self.events.push(Event { tick, kind, substances: substances.map(SubstanceId), place, count });
        }
        self.progress.notes.clear();
    }

    /// Forgets the ticks that will run again.
    pub fn rewind(&mut self, tick: u64, then: &EventProgress) {
        self.events.retain(|event| event.tick < tick);
        self.progress.notes.clear();
        if self.listens() {
            self.progress.notes.extend_from_slice(&then.notes);
        }
        self.progress.lost = self.progress.lost.min(then.lost);
        self.forgiven = self.forgiven.min(self.progress.lost);
    }

    pub fn progress(&self) -> EventProgress {
        self.progress.clone()
    }

    pub fn rename(&mut self, ids: &[u16]) {
        let renamed = |id: u16| ids[usize::from(id)];
        self.events.iter_mut().flat_map(|event| &mut event.substances).for_each(|id| id.0 = renamed(id.0));
        self.progress.notes.iter_mut().for_each(|note| note.key.2 = note.key.2.map(renamed));
    }
}

impl Simulation {
    /// Keeps up to `capacity` events from now on. With 0, as at first, none is noted. On a GPU, each tick of a world
    /// that notes events waits for them.
    ///
    /// # Errors
    /// If `capacity` is above [`Event::LIMIT`].
    pub fn set_event_capacity(&mut self, capacity: usize) -> Result<(), SimulationError> {
        self.events.capacity = in_range("the capacity for events", capacity, 0..=Event::LIMIT)?;
        Ok(())
    }

    /// The events since [`Self::clear_events`], in the order of tick, chunk, kind and substances. Every backend gives
    /// the same. A restore drops those of the ticks that it undoes.
    pub fn events(&self) -> &[Event] {
        &self.events.events
    }

    /// The sum of the counts of the events that did not fit. If over 262,144 reactions, ignitions and phase changes
    /// happen in one tick, none of them fits.
    pub fn lost_events(&self) -> u64 {
        self.events.progress.lost - self.events.forgiven
    }

    /// Empties [`Self::events`] and [`Self::lost_events`]. Call it once a frame.
    pub fn clear_events(&mut self) {
        self.events.events.clear();
        self.events.forgiven = self.events.progress.lost;
    }
}
