//! Finds landings, lost solids and flowing liquid, by comparing each chunk that has changed with what it was.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Gameplay;
use super::events::EventLog;
use crate::baked::key;
use crate::base::bits::Ones;
use crate::base::cell_set::Mask;
use crate::base::geometry::{Place, Rect, SIDE, Size};
use crate::cell::chunk::{Chunk, Line};
use crate::cell::motion::{AFLOAT, RESTING};
use crate::cell::planes::plane;
use crate::cell::vectors::{Ids, load};
use crate::query::view::View;
use crate::rules::occurrence::EventKind;

/// What a chunk held after the last tick.
struct Heard {
    grounded: Mask,
    liquid: Mask,
    solid: Mask,
    /// The two bytes of each ID, once the chunk has had a solid.
    ids: Option<Box<[[Line; 2]; SIDE]>>,
}

#[derive(Default)]
pub(crate) struct Listener {
    chunks: Vec<Option<Box<Heard>>>,
    revision: u64,
}

impl Listener {
    /// Solids that have left the grid as a body are not lost.
    pub fn overlook(&mut self, places: &[Place], size: Size) {
        for [x, y] in places.iter().map(|place| place.map(|at| at as usize)) {
            if let Some(Some(heard)) = self.chunks.get_mut(y / SIDE * size.columns() + x / SIDE) {
                heard.solid[y % SIDE] &= !(1 << (x % SIDE));
            }
        }
    }
}

impl Heard {
    /// Takes in the chunk's cells, and notes how they differ.
    #[inline(always)]
    fn renew<S: Simd>(&mut self, simd: S, chunk: &Chunk, rect: Rect, mut events: Option<&mut EventLog>) {
        for (y, row) in chunk.iter().enumerate().take(rect.height as usize) {
            let keys = load(simd, row, plane::KEY);
            let having = |bit: u8| !(keys & bit).simd_eq(0).to_bitmask();
            let rests = (load(simd, row, plane::MOTION) & (RESTING | AFLOAT)).simd_eq(RESTING).to_bitmask();
            let (grounded, liquid) = (having(key::POWDER) & rests, having(key::LIQUID));
            let solid = having(key::SOLID) & !Ids::of(simd, row).are(0).to_bitmask();
            if let Some(events) = events.as_deref_mut() {
                let place = |lane: usize| [rect.x + lane as i32, rect.y + y as i32];
                for (kind, lanes) in [
                    (EventKind::Landing, grounded & !self.grounded[y]),
                    (EventKind::Flow, liquid & !self.liquid[y]),
                ] {
                    let wanted = if events.unwanted >> kind as u32 & 1 == 0 { lanes } else { 0 };
                    Ones(wanted).for_each(|lane| events.note(kind, place(lane), [row.id(lane); 2], 1));
                }
                for lane in Ones(self.solid[y] & !solid) {
                    let old = self
                        .ids
                        .as_ref()
                        .map_or(0, |ids| u16::from_le_bytes(ids[y].each_ref().map(|line| line[lane])));
                    events.note(EventKind::SolidLost, place(lane), [old, row.id(lane)], 1);
                }
            }
            (self.grounded[y], self.liquid[y], self.solid[y]) = (grounded, liquid, solid);
            if solid != 0 {
                self.ids.get_or_insert_with(bytemuck::zeroed_box)[y] =
                    [row.0[plane::ID_LOW], row.0[plane::ID_HIGH]];
            }
        }
    }
}

impl Gameplay<'_> {
    /// Notes what has changed since the last call. Without `notes` it only takes the cells in as they are.
    pub(crate) fn listen(&mut self, notes: bool) {
        let Some(listener) = &mut self.scratch.listener else { return };
        let view = View::of(self.backend, &self.scratch.follower, self.size, self.tick, false);
        listener.chunks.resize_with(self.size.chunks(), || None);
        for chunk in view.changed_since(listener.revision, self.size) {
            let known = &mut listener.chunks[chunk];
            if known.is_none() && view.occupied(chunk).is_none() {
                continue;
            }
            let blank =
                || Box::new(Heard { grounded: [0; SIDE], liquid: [0; SIDE], solid: [0; SIDE], ids: None });
            let (heard, events) =
                (known.get_or_insert_with(blank), notes.then_some(&mut self.scratch.events));
            dispatch!(Level::new(), simd => heard.renew(simd, view.chunk(chunk), self.size.chunk(chunk), events));
        }
        listener.revision = view.revision();
    }
}
