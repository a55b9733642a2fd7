//! Painting and erasing.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::{SimulationError, celsius, in_range};
use crate::geometry::clip;
use crate::rules::chance::Stream;
use crate::{BakedDatabase, Cell, Rect, Shape, SubstanceId};

/// Cells to write over whatever is there.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    content: Content,
    temperature: Option<i16>,
    coverage: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Content {
    Fill(Shape, SubstanceId),
    /// A substance or nothing for each cell of the rectangle, top row first.
    Image(Rect, Arc<[Option<SubstanceId>]>),
}

impl Paint {
    /// Fills `shape` with a substance at its starting temperature.
    pub fn new(substance: SubstanceId, shape: impl Into<Shape>) -> Self {
        Self::of(Content::Fill(shape.into(), substance))
    }

    /// Empties `shape`.
    pub fn erase(shape: impl Into<Shape>) -> Self {
        Self::new(SubstanceId::EMPTY, shape)
    }

    /// Paints `rect` from RGBA pixels, top row first, with the substance that `key` gives each colour.
    ///
    /// A pixel that is less than half opaque leaves its cell alone.
    ///
    /// # Errors
    /// If `rgba` is not four bytes for each cell, or has an opaque colour that `key` lacks.
    pub fn image(rect: Rect, rgba: &[u8], key: &[([u8; 3], SubstanceId)]) -> Result<Self, SimulationError> {
        let needed = rect.area().saturating_mul(4);
        if rgba.len() as u64 != needed {
            return Err(SimulationError::WrongLength { name: "the pixel buffer", given: rgba.len(), needed });
        }
        let key: HashMap<[u8; 3], SubstanceId> = key.iter().copied().collect();
        let substances = rgba.as_chunks().0.iter().zip(0_u64..).map(|(&[red, green, blue, alpha], index)| {
            if alpha < 128 {
                return Ok(None);
            }
            let (color, width) = ([red, green, blue], u64::from(rect.width));
            key.get(&color).map(|&id| Some(id)).ok_or_else(|| SimulationError::UnkeyedColor {
                column: (index % width) as u32,
                row: (index / width) as u32,
                color,
            })
        });
        Ok(Self::of(Content::Image(rect, substances.collect::<Result<_, _>>()?)))
    }

    fn of(content: Content) -> Self {
        Self { content, temperature: None, coverage: 1.0 }
    }

    /// Paints at `degrees` Celsius, 0 to 255, rather than at the starting temperature.
    #[must_use]
    pub fn temperature(self, degrees: i16) -> Self {
        Self { temperature: Some(degrees), ..self }
    }

    /// Paints only a `share` of the cells, 0 to 1, drawn anew for each paint.
    #[must_use]
    pub fn coverage(self, share: f64) -> Self {
        Self { coverage: share, ..self }
    }

    pub(crate) fn record(&self) -> Result<PaintRecord, SimulationError> {
        Ok(PaintRecord {
            content: self.content.clone(),
            temperature: self.temperature.map(|degrees| celsius("temperature", degrees)).transpose()?,
            coverage: (in_range("coverage", self.coverage, 0.0..=1.0)? * f64::from(FULL_COVERAGE)).round()
                as u32,
        })
    }
}

const FULL_COVERAGE: u32 = 1 << 31;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PaintRecord {
    content: Content,
    temperature: Option<u8>,
    /// In parts of [`FULL_COVERAGE`].
    coverage: u32,
}

impl PaintRecord {
    /// What it paints with, perhaps repeated.
    pub fn substances(&self) -> impl Iterator<Item = SubstanceId> {
        let (fill, pixels) = match &self.content {
            Content::Fill(_, substance) => (Some(*substance), &[][..]),
            Content::Image(_, substances) => (None, &substances[..]),
        };
        fill.into_iter().chain(pixels.iter().flatten().copied())
    }

    /// `ids` holds the new ID for each old one. `images` keeps the repeats of one image shared.
    pub fn remap(&mut self, ids: &[u16], images: &mut HashMap<usize, Arc<[Option<SubstanceId>]>>) {
        let remap = |SubstanceId(id): SubstanceId| SubstanceId(ids[usize::from(id)]);
        match &mut self.content {
            Content::Fill(_, substance) => *substance = remap(*substance),
            Content::Image(_, substances) => {
                let remapped = images
                    .entry(substances.as_ptr().addr())
                    .or_insert_with(|| substances.iter().map(|pixel| pixel.map(remap)).collect());
                *substances = Arc::clone(remapped);
            }
        }
    }

    pub fn check(&self, database: &BakedDatabase) -> Result<(), SimulationError> {
        match &self.content {
            Content::Fill(shape, _) => {
                if let Shape::Line { from, to, radius } = *shape {
                    let limit = Shape::LINE_LIMIT as i32;
                    for coordinate in from.into_iter().chain(to) {
                        in_range("a coordinate of the line", coordinate, -limit..=limit)?;
                    }
                    in_range("the radius of the line", radius, 0..=Shape::LINE_LIMIT)?;
                }
            }
            Content::Image(rect, substances) => {
                let (given, needed) = (substances.len(), rect.area());
                if given as u64 != needed {
                    return Err(SimulationError::WrongLength { name: "the image", given, needed });
                }
            }
        }
        let highest = self.substances().max().unwrap_or_default();
        let count = database.id_count();
        if usize::from(highest.0) >= count {
            return Err(SimulationError::UnknownSubstance { id: highest.0, count });
        }
        Ok(())
    }
}

/// A checked paint with its chances drawn, cut to the world.
#[derive(Debug)]
pub struct Stroke<'a> {
    pub(crate) paint: &'a PaintRecord,
    pub(crate) database: &'a BakedDatabase,
    pub(crate) size: [usize; 2],
    pub(crate) coverage: Stream,
    pub(crate) grain: Stream,
}

impl Stroke<'_> {
    /// Each row that it touches, with the columns.
    pub fn spans(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let shape = match self.paint.content {
            Content::Fill(shape, _) => shape,
            Content::Image(rect, _) => rect.into(),
        };
        clip(shape.rows(), self.size[1]).map(move |y| (y, shape.columns(y as i64, self.size[0])))
    }

    /// What it writes at a place within its spans, if anything.
    #[inline]
    pub fn cell(&self, x: usize, y: usize) -> Option<Cell> {
        let SubstanceId(id) = match &self.paint.content {
            Content::Fill(_, substance) => *substance,
            Content::Image(rect, substances) => {
                let (column, row) = (x as i64 - rect.columns().start, rect.rows().end - 1 - y as i64);
                (*substances.get(usize::try_from(row * i64::from(rect.width) + column).ok()?)?)?
            }
        };
        let (x, y) = (x as i32, y as i32);
        if self.coverage.word(x, y) >> 1 >= self.paint.coverage {
            return None;
        }
        let record = self.database.record(id);
        let temperature = self.paint.temperature.unwrap_or(record.starting_temperature);
        Some(Cell::new(id, record, temperature, self.grain.byte(x, y)))
    }

    /// Whether it can only empty cells.
    pub(crate) fn erases(&self) -> bool {
        matches!(self.paint.content, Content::Fill(_, SubstanceId::EMPTY))
    }
}
