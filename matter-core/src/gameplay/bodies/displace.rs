//! Moves the matter out of the cells that a body has come to cover.

use std::collections::VecDeque;

use super::BodyState;
use crate::baked::key;
use crate::base::bitmap::Bitmap;
use crate::base::bits::{Ones, within, words_of};
use crate::base::cell_set::CellSet;
use crate::base::geometry::{Place, SIDE};
use crate::base::ids::BodyId;
use crate::cell::Cell;
use crate::cell::planes::plane;
use crate::gameplay::editor::CellEditor;
use crate::gameplay::flight::EffectContext;
use crate::gameplay::room::Class;
use crate::gameplay::room::far::{Far, Lists};
use crate::gameplay::room::near::{Leaving, Near};
use crate::gameplay::room::sealed::SealedRegions;

/// How often a moving body looks far for room, if only a few cells lack it.
const PATIENCE: u64 = 16;
/// How far above and below a body the search for room looks first.
const MARGIN: u32 = 6;
/// How far round a buried body its trail may reach.
const TRAIL: u32 = 4;

/// What matter is left in a body after a displacement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Left {
    Nothing,
    /// Matter that cannot leave until a [sealed region](SealedRegions::take_opened) opens.
    Confined,
    /// There may be some, for which a change anywhere could make room.
    Unknown,
}

pub(super) struct Mover {
    room: Near,
    /// The cells that the body in hand has to displace.
    inside: Vec<Place>,
    /// The cells of `inside` that no flood has met yet.
    unmet: Bitmap,
    /// The empty cells round it, if it is buried.
    trail: Vec<Place>,
    /// The cells that the current flood has met. Gas comes first, and leaves last.
    queue: VecDeque<Place>,
    /// The cells that have found no room nearby, each with the place that it looks on from.
    stranded: Vec<[Place; 2]>,
    /// The stranded cells of one class.
    due: Vec<[Place; 2]>,
    far: Lists,
}

impl Default for Mover {
    fn default() -> Self {
        Self {
            room: Near::new(Class::Liquid),
            inside: Vec::new(),
            unmet: Bitmap::default(),
            trail: Vec::new(),
            queue: VecDeque::new(),
            stranded: Vec::new(),
            due: Vec::new(),
            far: Lists::default(),
        }
    }
}

impl Mover {
    /// Says whether powder and liquid enclose a body, with no solid in or near it. Then the room round it needs no flood.
    fn find_trail(&mut self, editor: &mut CellEditor<'_>, footprint: &Bitmap) -> bool {
        let area = editor.size.cut(footprint.bounds.grown(TRAIL));
        let across = area.x..area.columns().end as i32;
        self.trail.clear();
        // From the top, where most bodies that are not buried show it.
        for y in area.rows().rev() {
            for column in words_of(&across) {
                let round = within(&across, column) & !footprint.word(column, y as i32);
                let is_rim = y == area.rows().start || y + 1 == area.rows().end;
                let inner = if is_rim { 0 } else { within(&(across.start + 1..across.end - 1), column) };
                let tests = [[u8::MAX, 1], [key::SOLID, 1], [key::POWDER | key::LIQUID, 1]];
                let [taken, solid, loose] = editor.lanes(column, y as usize, plane::KEY, tests);
                let covered = solid & footprint.word(column, y as i32);
                if round & (solid | !loose & !inner) != 0
                    || covered != 0 && covered & editor.occupancy(column, y as usize)[0] != 0
                {
                    return false;
                }
                self.trail.extend(Ones(round & !taken).map(|lane| [(column * SIDE + lane) as i32, y as i32]));
            }
        }
        self.trail.reverse();
        true
    }

    /// Clears `footprint`, and leaves shells where `blocked` has its cells.
    pub fn displace(
        &mut self,
        editor: &mut CellEditor<'_>,
        effects: &mut EffectContext<'_>,
        id: BodyId,
        body: &BodyState,
        footprint: &Bitmap,
        blocked: Option<&Bitmap>,
    ) -> Left {
        let database = editor.database;
        let vacated = |place: Place| {
            if blocked.is_some_and(|blocked| blocked.contains(place)) { Cell::SHELL } else { Cell::EMPTY }
        };
        self.inside.clear();
        for (column, y, lanes) in footprint.pieces() {
            let (occupied, row) = (editor.occupancy(column, y)[0], editor.row(column, y));
            // What passes through the body leaves the cells that must be blocked, or other matter would follow it in.
            let guarded = blocked.filter(|&cells| !std::ptr::eq(cells, footprint));
            let guarded = guarded.map_or(0, |cells| cells.word(column, y as i32));
            let yields = |&lane: &usize| {
                let record = database.record(row.id(lane));
                record.displacement_mask & body.layers != 0
                    || guarded >> lane & 1 != 0 && record.key & key::SOLID == 0
            };
            self.inside.extend(
                Ones(lanes & occupied).filter(yields).map(|lane| [(column * SIDE + lane) as i32, y as i32]),
            );
        }
        if self.inside.is_empty() {
            return Left::Nothing;
        }
        if effects.sealed.confine(editor, &self.inside).is_some() {
            return Left::Confined;
        }
        // What a moving body leaves behind is room enough, but for the few cells by which its area varies.
        let near = footprint.bounds.width + footprint.bounds.height + 8;
        let is_thorough =
            body.stays_at(body.pose) || (effects.tick + u64::from(id.0)).is_multiple_of(PATIENCE);
        let may_stay = if is_thorough { 0 } else { footprint.count() / 16 };
        if self.find_trail(editor, footprint) {
            let moved = self.inside.len().min(self.trail.len());
            for (from, &hole) in self.inside.drain(..moved).zip(&self.trail) {
                let cell = editor.get(from);
                editor.set(from, vacated(from));
                editor.set(hole, body.trailed(cell, from));
            }
            if self.inside.len() <= may_stay {
                return Left::Unknown;
            }
        }
        let unmet = &mut self.unmet;
        unmet.reset(editor.size, footprint.bounds);
        self.inside.iter().for_each(|&[x, y]| unmet.add(x..x + 1, y));
        let velocity = body.velocity();
        self.room.forget();
        self.stranded.clear();
        // From the middle, so that a body that comes down flat sends as much to each side.
        let middle = self.inside.len() / 2;
        self.inside.rotate_left(middle);
        for &start in &self.inside {
            if !unmet.contains(start) {
                continue;
            }
            self.room.start(editor, start, Some(Leaving { footprint, cells: unmet }));
            self.room.confine(footprint.bounds.grown(MARGIN).rows());
            self.queue.clear();
            for steps in 0.. {
                self.room.meet(|place @ [x, y]| {
                    unmet.change(x..x + 1, y, |word, lanes| word & !lanes);
                    self.queue.push_back(place);
                });
                while let Some(&from) = self.queue.back()
                    && let Some(hole) = self.room.next_open((effects.tick + self.queue.len() as u64) & 1 != 0)
                {
                    let (cell, there) = (editor.get(from), editor.get(hole));
                    if there.is_empty() {
                        self.queue.pop_back();
                        editor.set(from, vacated(from));
                        if !effects.splash_from_body(editor, cell, hole, body.pose.position, velocity) {
                            editor.set(hole, body.pushed_aside(cell, from, hole));
                        }
                    } else if there.is_gas() && !cell.is_gas() {
                        self.queue.rotate_right(1);
                        editor.set(from, there);
                        editor.set(hole, cell);
                    }
                }
                if self.queue.is_empty() {
                    break;
                }
                let leaving = Some(Leaving { footprint, cells: unmet });
                if steps >= near || !self.room.grow(editor, leaving) && !self.room.cross_the_body() {
                    let summit = self.room.summit();
                    self.stranded.extend(self.queue.iter().map(|&from| [from, summit]));
                    break;
                }
            }
        }
        if self.stranded.len() > may_stay {
            self.send_far(editor, effects.sealed, footprint, vacated);
        }
        Left::Unknown
    }

    /// What a cell pushes out of its way takes its place in the body, and leaves after it.
    fn send_far(
        &mut self,
        editor: &mut CellEditor<'_>,
        sealed: &mut SealedRegions,
        footprint: &Bitmap,
        vacated: impl Fn(Place) -> Cell,
    ) {
        for class in Class::ALL {
            let is_due = |[from, _]: &&[Place; 2]| {
                let cell = editor.get(*from);
                !cell.is_empty() && Class::of(cell) == class
            };
            self.due.clear();
            self.due.extend(self.stranded.iter().filter(is_due));
            let mut far = Far { class, barred: Some(footprint), buried: &mut CellSet::new(editor.size) };
            far.search(
                editor,
                sealed,
                &mut self.far,
                self.due.iter().map(|&[_, start]| start),
                |editor, index, room| {
                    let (from, there) = (self.due[index][0], editor.get(room));
                    let cell = editor.get(from);
                    editor.set(from, if there.is_empty() { vacated(from) } else { there });
                    editor.set(room, cell);
                },
            );
        }
    }
}
