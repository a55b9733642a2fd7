//! Commands. Hosts also store these through serde, so the names of fields and variants are fixed too.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cells::{Phase, Sheet};
use crate::backend::paint;
use crate::backend::throw::Throw;
use crate::baked::{self, SubstanceId};
use crate::base::geometry;
use crate::base::sections::Tag;
use crate::base::wire::{Wire, wire_type};
use crate::frozen::stamp::Stamp;
use crate::gameplay::bodies::{form, lift, pose};
use crate::gameplay::edit::treatment;
use crate::gameplay::{blast, edit};
use crate::query::filter::{self, Conditions};
use crate::rules::heat::SourceRecord;
use crate::rules::{settings, source};
use crate::state::command::{self, Action as Memory};

pub(crate) const COMMAND: Tag = *b"CMND";

#[derive(Serialize, Deserialize)]
pub(crate) struct Command(Action);

#[derive(Serialize, Deserialize)]
enum Action {
    Paint(Paint),
    SetSource(u32, Source),
    RemoveSource(u32),
    SetSettings(Settings),
    Edit(Edit<IdBits>),
    SetEmitter(u32, Edit<IdBits>),
    RemoveEmitter(u32),
    /// The ID, outline, layers and pose.
    SetBody(u32, Outline, u32, Pose),
    MoveBody(u32, Pose),
    RemoveBody(u32),
    Lift(Lift<IdBits>),
    StampBody(u32),
    Blast(Blast),
    FilteredEdit(Edit<Filter>),
    SetFilteredEmitter(u32, Edit<Filter>),
    FilteredLift(Lift<Filter>),
    DiscardBody(u32),
    TeleportBody(u32, Pose),
    /// These three have a velocity that is not zero, in 16ths of a cell a tick sideways and in quarters upwards.
    ThrownPaint(Paint, [i8; 2]),
    ThrownEdit(Edit<Filter>, [i8; 2]),
    SetThrowingEmitter(u32, Edit<Filter>, [i8; 2]),
    /// These two have a velocity too, which may be zero.
    RefinedEdit(Edit<Filter>, [i8; 2], Refinement),
    SetRefinedEmitter(u32, Edit<Filter>, [i8; 2], Refinement),
    NarrowedLift(Lift<Filter>, Narrowing),
}

#[derive(Serialize, Deserialize)]
struct Paint {
    content: Content,
    temperature: Option<u8>,
    coverage: u32,
}

#[derive(Serialize, Deserialize)]
enum Content {
    Fill(Shape, u16),
    Image(Rect, Vec<Option<u16>>),
    Stamp { stamp: Sheet, position: [i32; 2], erases: bool },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Edit<Only> {
    shape: Shape,
    substance: u16,
    temperature: Option<u8>,
    coverage: u32,
    only: Only,
    flood_from: Option<[i32; 2]>,
}

#[derive(Serialize, Deserialize)]
struct Lift<Only> {
    id: u32,
    only: Only,
    start: [i32; 2],
    layers: u32,
}

/// The filter of version 1, which kept only a bit for each ID that it chose.
#[derive(Serialize, Deserialize)]
pub(crate) struct IdBits {
    ids: Vec<u32>,
    at_rest: bool,
}

wire_type! {
    struct Filter for Conditions {
        is_listed: bool,
        phases: Vec<Phase>,
        tags: Vec<String>,
        substances: Vec<u16>,
        layers: Option<u32>,
        terrain: bool,
        at_rest: bool,
    } with { narrowing: filter::Narrowing::default() }
}

wire_type! {
    struct Narrowing for filter::Narrowing {
        excluded_phases: Vec<Phase>,
        excluded_tags: Vec<String>,
        excluded_substances: Vec<u16>,
        temperatures: Option<[i16; 2]>,
        hardnesses: Option<[u8; 2]>,
        burning: Option<bool>,
    }
}

wire_type! {
    struct Extras for edit::Extras { treatment: Option<Treatment>, strength: Option<u8>, max_cells: Option<u32> }
}

wire_type! { enum Treatment for treatment::Treatment { Heat(degrees: u8), Cool(degrees: u8), Ignite, Extinguish } }

/// What an edit holds beyond [`Edit`] and its velocity.
#[derive(Serialize, Deserialize)]
pub(crate) struct Refinement {
    narrowing: Narrowing,
    extras: Extras,
}

impl Refinement {
    pub fn of(edit: &edit::EditRecord) -> Option<Self> {
        let is_plain = edit.only.narrowing.is_absent() && edit.extras.is_absent();
        (!is_plain)
            .then(|| Self { narrowing: Wire::of(&edit.only.narrowing), extras: Wire::of(&edit.extras) })
    }

    pub fn added_to(self, edit: edit::EditRecord) -> edit::EditRecord {
        let only = Conditions { narrowing: self.narrowing.read(), ..Arc::unwrap_or_clone(edit.only) };
        edit::EditRecord { only: Arc::new(only), extras: self.extras.read(), ..edit }
    }
}

wire_type! { struct Rect for geometry::Rect { x: i32, y: i32, width: u32, height: u32 } }

wire_type! {
    enum Shape for geometry::Shape {
        Rect(rect: Rect),
        Circle { center: [i32; 2], radius: u32 },
        Line { from: [i32; 2], to: [i32; 2], radius: u32 },
    }
}

wire_type! {
    struct Source for SourceRecord {
        center: [i32; 2],
        radius: u32,
        rate: u32,
        falloff: u16,
        target: u8,
        mode: SourceMode,
    }
}

wire_type! { enum SourceMode for source::SourceMode { Maintain, HeatOnly, CoolOnly } }

wire_type! {
    struct Settings for settings::SettingsRecord {
        tick_hz: u32,
        gravity: u32,
        pressure_iterations: u32,
        open_edges: u8,
        splashing: u32,
    }
}

wire_type! { enum Outline for form::Outline { Polygon(corners: Vec<[i32; 2]>), Capsule(lengths: [i32; 2]) } }

wire_type! { struct Pose for pose::PoseRecord { position: [i32; 2], angle: u16 } }

wire_type! {
    struct Blast for blast::BlastRecord {
        center: [i32; 2],
        radius: u32,
        strength: u32,
        layers: u32,
        breaks: bool,
        ignites: bool,
        temperature: i16,
        flames: u16,
    }
}

/// Phases are key bits in memory.
impl Wire<u8> for Vec<Phase> {
    fn of(bits: &u8) -> Self {
        let phases = baked::Phase::KEYWORDS.iter().map(|(_, phase)| phase);
        phases.filter(|phase| bits & phase.key_bit() != 0).map(Phase::of).collect()
    }

    fn read(self) -> u8 {
        self.into_iter().fold(0, |bits, phase| bits | phase.read().key_bit())
    }
}

impl From<IdBits> for Filter {
    fn from(IdBits { ids, at_rest }: IdBits) -> Self {
        let bits = ids.iter().flat_map(|word| (0..32).map(move |bit| word >> bit & 1 != 0));
        let chosen =
            (0..=u16::MAX).zip(bits).filter_map(|(id, is_chosen)| is_chosen.then_some(SubstanceId(id)));
        Self::of(&Conditions {
            is_listed: true,
            substances: chosen.collect(),
            at_rest,
            ..Conditions::default()
        })
    }
}

impl<Only: Into<Filter>> Edit<Only> {
    pub fn with_filter(self) -> Edit<Filter> {
        let Self { shape, substance, temperature, coverage, only, flood_from } = self;
        Edit { shape, substance, temperature, coverage, only: only.into(), flood_from }
    }
}

/// The velocity and the [`Refinement`] are stored beside it.
impl Wire<edit::EditRecord> for Edit<Filter> {
    fn of(edit: &edit::EditRecord) -> Self {
        let edit::EditRecord {
            shape,
            substance,
            temperature,
            coverage,
            ref only,
            flood_from,
            throw: _,
            extras: _,
        } = *edit;
        let (shape, only) = (Shape::of(&shape), Filter::of(only));
        Self { shape, substance: substance.0, temperature, coverage, only, flood_from }
    }

    fn read(self) -> edit::EditRecord {
        let Self { shape, substance, temperature, coverage, only, flood_from } = self;
        let (shape, substance, only) = (shape.read(), SubstanceId(substance), Arc::new(only.read()));
        edit::EditRecord {
            shape,
            substance,
            temperature,
            coverage,
            only,
            flood_from,
            throw: Throw::default(),
            extras: edit::Extras::default(),
        }
    }
}

impl Edit<Filter> {
    fn thrown(self, steps: [i8; 2]) -> edit::EditRecord {
        edit::EditRecord { throw: Throw(steps), ..self.read() }
    }
}

impl Paint {
    fn read<E>(self, throw: Throw, open: impl FnOnce(Sheet) -> Result<Stamp, E>) -> Result<Memory, E> {
        let Self { content, temperature, coverage } = self;
        let content = match content {
            Content::Fill(shape, substance) => paint::Content::Fill(shape.read(), substance.read()),
            Content::Image(rect, pixels) => paint::Content::Image(rect.read(), pixels.read()),
            Content::Stamp { stamp, position, erases } => {
                paint::Content::Stamp { stamp: open(stamp)?, position, erases }
            }
        };
        Ok(Memory::Paint(paint::PaintRecord { content, temperature, coverage, throw }))
    }
}

impl<Only: Into<Filter>> Lift<Only> {
    fn read(self, narrowing: Option<Narrowing>) -> Memory {
        let Self { id, only, start, layers } = self;
        let only =
            Conditions { narrowing: narrowing.map(Wire::read).unwrap_or_default(), ..only.into().read() };
        Memory::Lift(lift::LiftRecord { id: id.read(), only: Arc::new(only), start, layers })
    }
}

impl Command {
    pub fn of(command: &command::Command) -> Self {
        Self(match &command.0 {
            &Memory::Paint(paint::PaintRecord { ref content, temperature, coverage, throw }) => {
                let content = match content {
                    paint::Content::Fill(shape, substance) => Content::Fill(Wire::of(shape), substance.0),
                    paint::Content::Image(rect, pixels) => Content::Image(Wire::of(rect), Wire::of(pixels)),
                    &paint::Content::Stamp { ref stamp, position, erases } => {
                        Content::Stamp { stamp: Sheet::of(stamp), position, erases }
                    }
                };
                let paint = Paint { content, temperature, coverage };
                if throw.is_zero() { Action::Paint(paint) } else { Action::ThrownPaint(paint, throw.0) }
            }
            Memory::SetSource(id, source) => Action::SetSource(id.0, Wire::of(source)),
            Memory::RemoveSource(id) => Action::RemoveSource(id.0),
            Memory::SetSettings(settings) => Action::SetSettings(Wire::of(settings)),
            Memory::Edit(edit) => match Refinement::of(edit) {
                Some(refinement) => Action::RefinedEdit(Wire::of(edit), edit.throw.0, refinement),
                None if edit.throw.is_zero() => Action::FilteredEdit(Wire::of(edit)),
                None => Action::ThrownEdit(Wire::of(edit), edit.throw.0),
            },
            Memory::SetEmitter(id, edit) => match Refinement::of(edit) {
                Some(refinement) => Action::SetRefinedEmitter(id.0, Wire::of(edit), edit.throw.0, refinement),
                None if edit.throw.is_zero() => Action::SetFilteredEmitter(id.0, Wire::of(edit)),
                None => Action::SetThrowingEmitter(id.0, Wire::of(edit), edit.throw.0),
            },
            Memory::RemoveEmitter(id) => Action::RemoveEmitter(id.0),
            Memory::SetBody(id, outline, layers, pose) => {
                Action::SetBody(id.0, Wire::of(outline), *layers, Wire::of(pose))
            }
            Memory::MoveBody(id, pose) => Action::MoveBody(id.0, Wire::of(pose)),
            Memory::TeleportBody(id, pose) => Action::TeleportBody(id.0, Wire::of(pose)),
            Memory::RemoveBody(id) => Action::RemoveBody(id.0),
            Memory::DiscardBody(id) => Action::DiscardBody(id.0),
            &Memory::Lift(lift::LiftRecord { id, ref only, start, layers }) => {
                let lift = Lift { id: id.0, only: Filter::of(only), start, layers };
                if only.narrowing.is_absent() {
                    Action::FilteredLift(lift)
                } else {
                    Action::NarrowedLift(lift, Wire::of(&only.narrowing))
                }
            }
            Memory::Blast(blast) => Action::Blast(Wire::of(blast)),
        })
    }

    /// `open` checks a stamp against the reader's limits, and then its cells.
    pub fn read<E>(self, open: impl FnOnce(Sheet) -> Result<Stamp, E>) -> Result<command::Command, E> {
        Ok(command::Command(match self.0 {
            Action::Paint(paint) => paint.read(Throw::default(), open)?,
            Action::ThrownPaint(paint, steps) => paint.read(Throw(steps), open)?,
            Action::ThrownEdit(edit, steps) => Memory::Edit(edit.thrown(steps)),
            Action::SetThrowingEmitter(id, edit, steps) => Memory::SetEmitter(id.read(), edit.thrown(steps)),
            Action::SetSource(id, source) => Memory::SetSource(id.read(), source.read()),
            Action::RemoveSource(id) => Memory::RemoveSource(id.read()),
            Action::SetSettings(settings) => Memory::SetSettings(settings.read()),
            Action::Edit(edit) => Memory::Edit(edit.with_filter().read()),
            Action::FilteredEdit(edit) => Memory::Edit(edit.read()),
            Action::SetEmitter(id, edit) => Memory::SetEmitter(id.read(), edit.with_filter().read()),
            Action::SetFilteredEmitter(id, edit) => Memory::SetEmitter(id.read(), edit.read()),
            Action::RemoveEmitter(id) => Memory::RemoveEmitter(id.read()),
            Action::SetBody(id, outline, layers, pose) => {
                Memory::SetBody(id.read(), outline.read(), layers, pose.read())
            }
            Action::MoveBody(id, pose) => Memory::MoveBody(id.read(), pose.read()),
            Action::TeleportBody(id, pose) => Memory::TeleportBody(id.read(), pose.read()),
            Action::RemoveBody(id) | Action::StampBody(id) => Memory::RemoveBody(id.read()),
            Action::DiscardBody(id) => Memory::DiscardBody(id.read()),
            Action::Lift(lift) => lift.read(None),
            Action::FilteredLift(lift) => lift.read(None),
            Action::NarrowedLift(lift, narrowing) => lift.read(Some(narrowing)),
            Action::RefinedEdit(edit, steps, refinement) => {
                Memory::Edit(refinement.added_to(edit.thrown(steps)))
            }
            Action::SetRefinedEmitter(id, edit, steps, refinement) => {
                Memory::SetEmitter(id.read(), refinement.added_to(edit.thrown(steps)))
            }
            Action::Blast(blast) => Memory::Blast(blast.read()),
        }))
    }
}
