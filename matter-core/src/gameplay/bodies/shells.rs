//! What bodies do before each tick: block the empty cells that they cover, and move the matter out of the others.
//!
//! A blocked cell is a [`Cell::SHELL`], which every pass takes for a wall. Shells are no part of the state. They are
//! laid anew from the bodies before each tick, and no hash, save or read shows them. A body at rest sleeps
//! until a chunk near it changes, since laying its shells again would change nothing.

use std::sync::Arc;

use super::BodyState;
use super::displace::{Left, Mover};
use super::form::Form;
use super::pose::PoseRecord;
use crate::base::bitmap::Bitmap;
use crate::base::cell_set::CellSet;
use crate::base::geometry::{Rect, Size};
use crate::base::id_map::IdMap;
use crate::base::ids::BodyId;
use crate::cell::Cell;
use crate::gameplay::editor::CellEditor;
use crate::gameplay::flight::EffectContext;
use crate::gameplay::room::sealed::SealedRegions;
use crate::gameplay::sleepers::Sleepers;
use crate::gameplay::{Gameplay, Scratch};
use crate::rules::liquid::carry::MAX_CARRY;
use crate::rules::movement::{MAX_PUSH, MAX_SPEED};

/// The farthest that a free cell moves in one pass.
const STRIDE: i32 = MAX_PUSH;
const _: () = assert!(STRIDE >= MAX_SPEED as i32 / 4);

/// Where the bodies have last laid shells.
#[derive(Default)]
pub(crate) struct Shells {
    /// By ID.
    laid: Vec<Option<Laid>>,
    /// How many of those are present.
    count: usize,
    sleepers: Sleepers,
    /// Present while the world has bodies.
    workspace: Option<Box<Workspace>>,
}

/// The memory that moving the bodies needs, kept so that a tick allocates nothing.
#[derive(Default)]
struct Workspace {
    mover: Mover,
    /// What the bodies that are awake had laid before this tick.
    old: Vec<(u32, Laid)>,
    spare_bitmaps: SpareBitmaps,
    /// The footprint of a body on its way.
    passing: Bitmap,
}

/// Bitmaps that nothing else refers to.
#[derive(Default)]
struct SpareBitmaps(Vec<Arc<Bitmap>>);

impl SpareBitmaps {
    fn drawn(&mut self, draw: impl FnOnce(&mut Bitmap)) -> Arc<Bitmap> {
        let mut bitmap = self.0.pop().unwrap_or_default();
        draw(Arc::make_mut(&mut bitmap));
        bitmap
    }

    fn give_back(&mut self, bitmap: Arc<Bitmap>) {
        self.0.extend(Some(bitmap).filter(|bitmap| Arc::strong_count(bitmap) == 1));
    }
}

struct Laid {
    form: Form,
    pose: PoseRecord,
    /// The number of steps in which the body has swept to its pose.
    steps: u32,
    footprint: Arc<Bitmap>,
    blocked: Arc<Bitmap>,
    /// Where a change has to wake the body. `None` if it may not sleep.
    watched: Option<Rect>,
    /// Whether the body holds matter that a sealed region has no room for.
    is_confined: bool,
}

impl Laid {
    fn block(&self, editor: &mut CellEditor<'_>) {
        for (column, y, lanes) in self.blocked.pieces() {
            let [occupied, shells] = editor.occupancy(column, y);
            editor.set_vacant(column, y, lanes & !(occupied | shells), Cell::SHELL);
        }
    }

    /// Takes its shells away, but for those that `kept` blocks too.
    fn clear(&self, editor: &mut CellEditor<'_>, kept: Option<&Self>) {
        for (column, y, lanes) in self.blocked.pieces() {
            let left = lanes & !kept.map_or(0, |kept| kept.blocked.word(column, y as i32));
            let shells = if left == 0 { 0 } else { editor.occupancy(column, y)[1] };
            editor.set_vacant(column, y, left & shells, Cell::EMPTY);
        }
    }
}

impl Shells {
    /// Takes note that a body has come, gone or changed.
    pub fn disturb(&mut self, BodyId(id): BodyId) {
        if self.laid.len() <= id as usize {
            self.laid.resize_with(id as usize + 1, || None);
        }
        self.sleepers.wake(id);
    }

    fn get(&self, id: u32) -> Option<&Laid> {
        self.laid.get(id as usize)?.as_ref()
    }

    /// The cells that a body covered when its shells were last laid.
    pub fn footprint_of(&self, id: BodyId) -> Option<&Bitmap> {
        self.get(id.0).map(|laid| &*laid.footprint)
    }

    /// The bodies whose shells are not laid where they now are.
    pub fn unlaid<'a>(&'a self, bodies: &'a IdMap<BodyId, BodyState>) -> impl Iterator<Item = &'a BodyState> {
        self.sleepers.awake().filter_map(|id| {
            let is_laid = |body: &&BodyState| {
                body.previous.is_some() && self.get(id).is_some_and(|laid| laid.pose == body.pose)
            };
            bodies.get(BodyId(id)).filter(|body| !is_laid(body))
        })
    }

    /// Works out where the bodies that are awake now lie, and keeps where they lay in `old`.
    fn place(
        &mut self,
        bodies: &IdMap<BodyId, BodyState>,
        size: Size,
        Workspace { old, spare_bitmaps, .. }: &mut Workspace,
    ) {
        for id in self.sleepers.awake() {
            let new = bodies.get(BodyId(id)).map(|body| {
                let footprint =
                    footprint(self.laid[id as usize].as_ref(), &body.form, body.pose, size, spare_bitmaps);
                let (steps, blocked) = (body.sweep_steps(&footprint, size), Arc::clone(&footprint));
                let (form, pose) = (body.form.clone(), body.pose);
                Laid { form, pose, steps, blocked, footprint, watched: None, is_confined: false }
            });
            self.count += usize::from(new.is_some());
            old.extend(std::mem::replace(&mut self.laid[id as usize], new).map(|laid| (id, laid)));
        }
        self.count -= old.len();
    }

    /// Lays the shells of the bodies that are awake, and displaces what they cover. Each step wakes the bodies near its
    /// writes for the steps that follow, so the cells are those that all bodies would have given.
    fn lay(
        &mut self,
        bodies: &IdMap<BodyId, BodyState>,
        editor: &mut CellEditor<'_>,
        effects: &mut EffectContext<'_>,
        Workspace { mover, old, spare_bitmaps, passing }: &mut Workspace,
    ) {
        let awake = self.sleepers.awake().filter_map(|id| self.get(id));
        editor.expect(
            old.iter().map(|(_, laid)| laid).chain(awake).map(|laid| laid.footprint.bounds.grown(64)),
        );
        let mut choose_blocked = |editor: &mut CellEditor<'_>, laid: &mut Laid, body: &BodyState| {
            if body.layers & editor.database.index.tight_layers == 0 {
                laid.blocked = sieved(editor, &laid.footprint, body.layers, spare_bitmaps);
            }
        };
        self.each_awake(bodies, editor, |editor, _, laid, body| {
            if laid.steps == 1 {
                choose_blocked(editor, laid, body);
            }
        });
        for (id, laid) in &*old {
            laid.clear(editor, self.get(*id).filter(|laid| laid.steps == 1));
            self.sleepers.wake_within(editor.take_written());
        }
        self.each_awake(bodies, editor, |editor, _, laid, _| {
            if laid.steps == 1 {
                laid.block(editor);
            }
        });
        // A fast body has no shells while it sweeps.
        self.each_awake(bodies, editor, |editor, id, laid, body| {
            if laid.steps > 1 {
                for pose in body.poses_on_the_way(laid.steps) {
                    body.form.draw(pose, editor.size, passing);
                    mover.displace(editor, effects, id, body, passing, None);
                }
                choose_blocked(editor, laid, body);
                laid.block(editor);
            }
        });
        self.wake_if_opened(editor, effects.sealed, editor.size.bounds());
        let mut next = 0;
        while let Some((id, laid, body)) = self.next_awake(bodies, &mut next) {
            let left = mover.displace(editor, effects, id, body, &laid.footprint, Some(&laid.blocked));
            let reach =
                if body.layers & editor.database.index.tight_layers == 0 { MAX_CARRY } else { STRIDE };
            let watched = match left {
                Left::Nothing | Left::Confined => editor.size.cut(laid.footprint.bounds.grown(reach as u32)),
                Left::Unknown => editor.size.bounds(),
            };
            (laid.watched, laid.is_confined) =
                (body.stays_at(body.pose).then_some(watched), left == Left::Confined);
            let written = editor.take_written();
            self.sleepers.wake_within(written);
            self.wake_if_opened(editor, effects.sealed, written);
        }
    }

    /// Wakes the confined bodies if a change in `changed` has opened a region that confines one. Each stays awake until
    /// its turn to displace, which may be in the next tick.
    fn wake_if_opened(&mut self, editor: &mut CellEditor<'_>, sealed: &mut SealedRegions, changed: Rect) {
        if sealed.take_opened(editor, changed) {
            for (laid, id) in self.laid.iter_mut().zip(0..) {
                if let Some(laid) = laid.as_mut().filter(|laid| laid.is_confined) {
                    laid.watched = None;
                    self.sleepers.wake(id);
                }
            }
        }
    }

    /// The first body from the ID `next` on that is awake. It moves `next` past that body.
    fn next_awake<'a>(
        &mut self,
        bodies: &'a IdMap<BodyId, BodyState>,
        next: &mut u32,
    ) -> Option<(BodyId, &mut Laid, &'a BodyState)> {
        loop {
            let id = self.sleepers.next_awake(*next)?;
            *next = id + 1;
            if let Some(body) = bodies.get(BodyId(id)).filter(|_| self.get(id).is_some()) {
                return Some((BodyId(id), self.laid[id as usize].as_mut()?, body));
            }
        }
    }

    /// In the order of their IDs.
    fn each_awake(
        &mut self,
        bodies: &IdMap<BodyId, BodyState>,
        editor: &mut CellEditor<'_>,
        mut work: impl FnMut(&mut CellEditor<'_>, BodyId, &mut Laid, &BodyState),
    ) {
        let mut next = 0;
        while let Some((id, laid, body)) = self.next_awake(bodies, &mut next) {
            work(editor, id, laid, body);
            self.sleepers.wake_within(editor.take_written());
        }
    }
}

/// The cells that a form covers at `pose`. `laid` may have them already.
fn footprint(
    laid: Option<&Laid>,
    form: &Form,
    pose: PoseRecord,
    size: Size,
    spares: &mut SpareBitmaps,
) -> Arc<Bitmap> {
    match laid.filter(|laid| laid.pose == pose && laid.form.covers_as(form)) {
        Some(laid) => Arc::clone(&laid.footprint),
        None => spares.drawn(|cells| form.draw(pose, size, cells)),
    }
}

impl Gameplay<'_> {
    /// For a command that looks for room. A world that has just been restored has no shells, and must find the same room.
    /// The bodies whose shells this takes away wake, and lay them again before the next tick.
    pub(crate) fn operate_without_shells<T>(
        &mut self,
        work: impl FnOnce(&mut CellEditor<'_>, &mut EffectContext<'_>) -> T,
    ) -> T {
        // It may add particles and change no cell.
        self.scratch.stalled_at = None;
        if !self.scratch.has_shells() {
            return self.operate(work);
        }
        // A region that is full with its shells may have room without them.
        let sealed = std::mem::take(&mut self.scratch.sealed);
        let outcome = self.operate(|editor, effects| {
            editor.clear_shells_as_it_reads();
            work(editor, effects)
        });
        self.scratch.sealed = sealed;
        outcome
    }

    /// Wakes the bodies near the chunks that have changed, and those whose sealed region a change has opened.
    fn wake_bodies(&mut self) {
        let Scratch { shells, sealed, .. } = &mut *self.scratch;
        shells.sleepers.wake_for_changes(self.backend.arena(), self.size);
        if sealed.may_have_opened(self.backend.revision()) && shells.sleepers.are_all_asleep() {
            CellEditor::on(&mut *self.backend, self.database, self.size, |editor| {
                shells.wake_if_opened(editor, sealed, self.size.bounds());
            });
        }
    }

    pub(crate) fn run_bodies(&mut self) {
        if self.bodies.is_empty() && self.scratch.shells.count == 0 {
            return;
        }
        self.wake_bodies();
        if self.scratch.shells.sleepers.are_all_asleep() {
            return;
        }
        let (bodies, mut shells) = (self.bodies.clone(), std::mem::take(&mut self.scratch.shells));
        let mut workspace = shells.workspace.take().unwrap_or_default();
        shells.place(&bodies, self.size, &mut workspace);
        self.operate(|editor, effects| shells.lay(&bodies, editor, effects, &mut workspace));
        drop(bodies);
        let mut next = 0;
        while let Some(id) = shells.sleepers.next_awake(next) {
            next = id + 1;
            if self.bodies.get(BodyId(id)).is_some_and(|body| body.previous != Some(body.pose)) {
                self.bodies.update(BodyId(id), |body| body.previous = Some(body.pose));
                self.scratch.cover.take();
            }
            // What has been written in this tick wakes a body again in the next.
            if let Some(watched) = shells.get(id).map_or(Some(Rect::default()), |laid| laid.watched) {
                shells.sleepers.put_to_sleep(id, watched);
            }
        }
        for (_, Laid { footprint, blocked, .. }) in workspace.old.drain(..) {
            [footprint, blocked].into_iter().for_each(|bitmap| workspace.spare_bitmaps.give_back(bitmap));
        }
        self.scratch.shells = Shells { workspace: (shells.count > 0).then_some(workspace), ..shells };
    }
}

/// Near a substance that passes through it, a body blocks only the cells that another substance could enter.
fn sieved(
    editor: &mut CellEditor<'_>,
    footprint: &Arc<Bitmap>,
    layers: u32,
    spares: &mut SpareBitmaps,
) -> Arc<Bitmap> {
    let (mut shared, mut lets_through) =
        (spares.drawn(|cells| cells.reset(editor.size, footprint.bounds)), false);
    let guarded = Arc::make_mut(&mut shared);
    for place @ [x, y] in editor.size.cut(footprint.bounds.grown(MAX_CARRY as u32)).places() {
        let cell = editor.get(place);
        if cell.is_empty() || cell.is_solid() {
            continue;
        }
        if editor.database.record(cell.id).displacement_mask & layers == 0 {
            lets_through = true;
            continue;
        }
        // A grain can roll aside and fall in one tick, and Pressure can carry a cell in any direction.
        let rows = if cell.is_swept() { y - MAX_CARRY..=y + MAX_CARRY } else { y - STRIDE..=y + 1 };
        rows.for_each(|y| guarded.add(x - STRIDE..x + STRIDE + 1, y));
    }
    guarded.intersect(footprint);
    if lets_through {
        return shared;
    }
    spares.give_back(shared);
    Arc::clone(footprint)
}

impl Scratch {
    pub fn has_shells(&self) -> bool {
        self.shells.count > 0
    }

    /// The cells that a body covers at `pose`.
    pub fn footprint(&self, id: BodyId, form: &Form, pose: PoseRecord, size: Size) -> Arc<Bitmap> {
        footprint(self.shells.get(id.0), form, pose, size, &mut SpareBitmaps::default())
    }

    /// The cells that the bodies covered in the last tick. Unlike the shells, it follows from the state alone.
    pub fn cover(&self, bodies: &IdMap<BodyId, BodyState>, size: Size) -> &CellSet {
        self.cover.get_or_init(|| {
            let mut cover = CellSet::new(size);
            for (id, body) in bodies.iter() {
                let Some(pose) = body.previous else { continue };
                let footprint = self.footprint(id, &body.form, pose, size);
                footprint.pieces().for_each(|(column, y, lanes)| cover.add(column, y, lanes));
            }
            cover
        })
    }
}
