//! Changes that depend on what is there: digging, replacing, flooding and heating, once or before every tick.

mod choice;
pub(crate) mod emitters;
mod lifted;
pub(crate) mod treatment;

use std::ops::ControlFlow;
use std::sync::Arc;

use serde::Serialize;
use treatment::Treatment;

use super::Gameplay;
use crate::backend::paint::{Content, Paint, PaintRecord};
use crate::backend::reload::Reload;
use crate::backend::roster::Need;
use crate::backend::stroke::Stroke;
use crate::backend::throw::Throw;
use crate::baked::{BakedDatabase, SubstanceId};
use crate::base::bits::within;
use crate::base::cell_set::CellSet;
use crate::base::envelope::digest;
use crate::base::error::{SimulationError, in_range};
use crate::base::geometry::Shape;
use crate::base::id_map::Digest;
use crate::cell::selection::Selection;
use crate::query::filter::{Conditions, Filter};
use crate::query::flood::flood;
use crate::query::sieve::Sieve;

/// A change to the cells of a shape that a filter chooses: a substance to write over them, or a change of their heat or
/// fire. Cells that hold the substance already are left alone.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Edit {
    shape: Shape,
    filter: Filter,
    substance: SubstanceId,
    temperature: Option<i16>,
    coverage: f64,
    velocity: [f32; 2],
    flood_from: Option<[i32; 2]>,
    extras: Extras,
}

/// The parts of an edit that files store apart from the others, and only where they are used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Extras {
    /// With one, the edit writes no substance.
    pub treatment: Option<Treatment>,
    pub strength: Option<u8>,
    pub max_cells: Option<u32>,
}

impl Extras {
    pub fn is_absent(&self) -> bool {
        *self == Self::default()
    }
}

impl Edit {
    /// The greatest value for [`Self::max_cells`].
    pub const CELL_LIMIT: u32 = 1 << 20;

    /// Turns the chosen cells into a substance at its starting temperature.
    pub fn replace(shape: impl Into<Shape>, filter: Filter, substance: SubstanceId) -> Self {
        Self {
            shape: shape.into(),
            filter,
            substance,
            temperature: None,
            coverage: 1.0,
            velocity: [0.0; 2],
            flood_from: None,
            extras: Extras::default(),
        }
    }

    /// Empties the chosen cells.
    pub fn dig(shape: impl Into<Shape>, filter: Filter) -> Self {
        Self::replace(shape, filter, SubstanceId::EMPTY)
    }

    /// Fills the empty cells.
    pub fn pour(shape: impl Into<Shape>, substance: SubstanceId) -> Self {
        Self::replace(shape, Filter::new().substance(SubstanceId::EMPTY), substance)
    }

    /// Raises the temperature of the chosen cells by `degrees`, up to the edit's [temperature](Self::temperature) or
    /// 255.
    pub fn heat(shape: impl Into<Shape>, filter: Filter, degrees: u8) -> Self {
        Self::treating(shape.into(), filter, Treatment::Heat(degrees))
    }

    /// Lowers the temperature of the chosen cells by `degrees`, down to the edit's [temperature](Self::temperature) or
    /// 0.
    pub fn cool(shape: impl Into<Shape>, filter: Filter, degrees: u8) -> Self {
        Self::treating(shape.into(), filter, Treatment::Cool(degrees))
    }

    /// Sets the chosen cells that are fuel on fire. Fuel that is wet or lacks air goes out again in the next tick.
    pub fn ignite(shape: impl Into<Shape>, filter: Filter) -> Self {
        Self::treating(shape.into(), filter, Treatment::Ignite)
    }

    /// Puts out the chosen cells, cools those that are fuel to below their ignition point, and erases the flames among
    /// them.
    pub fn extinguish(shape: impl Into<Shape>, filter: Filter) -> Self {
        Self::treating(shape.into(), filter, Treatment::Extinguish)
    }

    fn treating(shape: Shape, filter: Filter, treatment: Treatment) -> Self {
        Self {
            extras: Extras { treatment: Some(treatment), ..Extras::default() },
            ..Self::dig(shape, filter)
        }
    }

    /// Takes only the cells whose `hardness` is less than `strength`, as a blast of that force does. So no strength
    /// takes a cell with a hardness of 255.
    pub fn strength(self, strength: u8) -> Self {
        Self { extras: Extras { strength: Some(strength), ..self.extras }, ..self }
    }

    /// Changes exactly `count` cells, or all that it can if those are fewer. That pours from a flask, or scoops into
    /// one.
    ///
    /// It takes the cells that are nearest to the start of a flood or a line, or else to the middle of its shape. Chance
    /// decides between cells that are equally near. On a GPU it waits for the cells.
    pub fn max_cells(self, count: u32) -> Self {
        Self { extras: Extras { max_cells: Some(count), ..self.extras }, ..self }
    }

    /// Makes it a flood fill: it takes only the cells that are joined to `start`, side to side, by chosen cells of its
    /// shape. On a GPU that waits for the cells.
    pub fn flood_from(self, start: [i32; 2]) -> Self {
        Self { flood_from: Some(start), ..self }
    }

    /// Writes at `degrees` Celsius, 0 to 255. An edit that heats or cools stops at this temperature.
    pub fn temperature(self, degrees: i16) -> Self {
        Self { temperature: Some(degrees), ..self }
    }

    /// Takes only a `share` of the cells, 0 to 1, drawn anew each time. That sets the rate of an emitter.
    pub fn coverage(self, share: f64) -> Self {
        Self { coverage: share, ..self }
    }

    /// Starts powders and liquids at `velocity`, as [`Paint::velocity`] does. That makes an emitter a hose.
    pub fn velocity(self, velocity: [f32; 2]) -> Self {
        Self { velocity, ..self }
    }

    pub(crate) fn record(&self, database: &BakedDatabase) -> Result<EditRecord, SimulationError> {
        let Self { shape, substance, flood_from, extras, .. } = *self;
        let paint = Paint::new(substance, shape).coverage(self.coverage).velocity(self.velocity);
        let PaintRecord { temperature, coverage, throw, .. } =
            self.temperature.into_iter().fold(paint, Paint::temperature).record()?;
        let only = Arc::new(self.filter.checked(database)?.clone());
        database.check_ids([substance].into_iter())?;
        let record = EditRecord { shape, substance, temperature, coverage, only, flood_from, throw, extras };
        record.check_values().map(|()| record)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct EditRecord {
    pub shape: Shape,
    pub substance: SubstanceId,
    pub temperature: Option<u8>,
    pub coverage: u32,
    pub only: Arc<Conditions>,
    pub flood_from: Option<[i32; 2]>,
    /// An emitter without a velocity has none in its digest.
    #[serde(skip_serializing_if = "Throw::is_zero")]
    pub throw: Throw,
    #[serde(skip_serializing_if = "Extras::is_absent")]
    pub extras: Extras,
}

impl EditRecord {
    fn paint(&self) -> PaintRecord {
        let Self { shape, substance, temperature, coverage, throw, .. } = *self;
        PaintRecord { content: Content::Fill(shape, substance), temperature, coverage, throw }
    }

    pub fn check_values(&self) -> Result<(), SimulationError> {
        in_range("max_cells", self.extras.max_cells.unwrap_or(0), 0..=Edit::CELL_LIMIT)?;
        if self.extras.treatment.is_some() {
            in_range(
                "the substance ID of an edit that heats, cools, lights or puts out",
                self.substance.0,
                0..=0,
            )?;
        }
        self.only.narrowing.check().and(self.paint().check_values())
    }

    pub fn visit_ids(&self, visit: &mut impl FnMut(SubstanceId, Need)) {
        visit(self.substance, Need::Written);
        self.only.ids().for_each(|id| visit(id, Need::Mentioned));
    }

    /// The cells that it writes over.
    pub fn selection(&self, database: &BakedDatabase) -> Selection {
        let selection = self.only.select(database, Some(self.substance));
        match self.extras.strength {
            Some(strength) => selection.within(&database.with_hardness(..strength), database),
            None => selection,
        }
    }

    /// The cells of `sieve` that are joined to `start` within the edit's shape.
    pub fn flooded(&self, sieve: &Sieve<'_>, start: [i32; 2]) -> CellSet {
        let in_shape = |column: usize, y: usize| {
            let is_covered = self.shape.rows().contains(&(y as i64));
            let span = is_covered.then(|| self.shape.columns(y as i64, sieve.size.0[0] as usize));
            span.map_or(0, |span| within(&(span.start as i32..span.end as i32), column))
        };
        flood(sieve, start, false, in_shape, |_, _, _| ControlFlow::Continue(())).0
    }

    pub fn reloaded(&self, reload: &Reload<'_>) -> Self {
        Self { substance: reload.id(self.substance), only: self.only.reloaded(reload), ..*self }
    }
}

/// The selection of the last edit. A tool repeats its filter, and to work a selection out takes a pass over the database.
#[derive(Default)]
pub(crate) struct LastSelection(Option<(EditRecord, Selection)>);

impl LastSelection {
    /// [`EditRecord::selection`], under the same database as before.
    pub fn of(&mut self, edit: &EditRecord, database: &BakedDatabase) -> Selection {
        self.0.take_if(|(last, _)| {
            (&last.only, last.substance, last.extras.strength)
                != (&edit.only, edit.substance, edit.extras.strength)
        });
        self.0.get_or_insert_with(|| (edit.clone(), edit.selection(database))).1.clone()
    }
}

impl Digest for EditRecord {
    fn digest(&self) -> u64 {
        digest(self)
    }
}

impl Gameplay<'_> {
    /// `only` is the edit's [selection](EditRecord::selection). The cells that it changes are added to `taken`, by ID.
    pub(crate) fn execute_edit(&mut self, edit: &EditRecord, only: &Selection, taken: Option<&mut [u64]>) {
        if edit.extras.treatment.is_some() {
            let streams = self.next_streams();
            let cells = edit.chosen(&self.sieve(only.clone()), self.database, streams);
            return self.treat(edit, &cells, taken);
        }
        let paint = edit.paint();
        self.without_burying_particles(&paint, |world| world.write_edit(edit, &paint, only, taken));
    }

    fn write_edit(
        &mut self,
        edit: &EditRecord,
        paint: &PaintRecord,
        only: &Selection,
        taken: Option<&mut [u64]>,
    ) {
        let (size, database, streams) = (self.size, self.database, self.next_streams());
        let cells = match edit.extras.max_cells {
            Some(_) => Some(edit.chosen(&self.sieve(only.clone()), database, streams)),
            None => edit.flood_from.map(|start| edit.flooded(&self.sieve(only.clone()), start)),
        };
        let has_momentum = self.settings.has_momentum();
        let stroke = |shape: Shape| paint.stroke(database, size, streams, shape, has_momentum);
        let write = |strokes: &[Stroke<'_>]| match taken {
            Some(taken) => self.backend.paint_counting(strokes, taken),
            None => strokes.iter().for_each(|stroke| self.backend.paint(stroke)),
        };
        match &cells {
            None => write(&[stroke(edit.shape).only(only)]),
            Some(cells) => write(&Vec::from_iter(
                cells.chunks().map(|(chunk, mask)| stroke(size.chunk(chunk).into()).within(mask)),
            )),
        }
    }
}
