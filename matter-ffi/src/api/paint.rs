//! Painting

use matter_core::{Paint, Rect, Shape, SubstanceId};

use super::prelude::*;

/// `width` x `height` cells, with the bottom-left one at (`x`, `y`).
pub const MATTER_SHAPE_RECT: u32 = 0;
/// The cells at most `radius` from (`x`, `y`).
pub const MATTER_SHAPE_CIRCLE: u32 = 1;
/// A stroke from (`x`, `y`) to (`to_x`, `to_y`) with round ends, `2 * radius + 1` cells thick.
pub const MATTER_SHAPE_LINE: u32 = 2;

/// As a paint's temperature: whichever its substance starts at.
pub const MATTER_STARTING_TEMPERATURE: i16 = -32768;

/// Cells to write over whatever is there. What lies outside the world is cut off. All lengths are in cells.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterPaint {
    /// In bytes.
    pub struct_size: u32,
    /// A `MATTER_SHAPE_*`, which says what the fields mean; a rectangle by default.
    pub shape: u32,
    /// An ID; `MATTER_EMPTY` by default.
    pub substance: u16,
    /// In degrees Celsius, or the default, `MATTER_STARTING_TEMPERATURE`.
    pub temperature: i16,
    /// From the left.
    pub x: i32,
    /// From the bottom.
    pub y: i32,
    /// Of a rectangle.
    pub width: u32,
    /// Of a rectangle.
    pub height: u32,
    /// Of a line.
    pub to_x: i32,
    /// Of a line.
    pub to_y: i32,
    /// Of a circle or a line. At 0 it is one cell across.
    pub radius: u32,
    /// The share of the cells that are painted, from 0 to 1; 1 by default.
    pub coverage: f64,
}

impl Growing for MatterPaint {
    const FIRST_SIZE: usize = 48;

    fn defaults() -> Self {
        Self { temperature: MATTER_STARTING_TEMPERATURE, coverage: 1.0, ..Self::zeroed() }
    }
}

impl MatterPaint {
    pub(crate) fn shape(&self) -> Outcome<Shape> {
        let Self { x, y, radius, .. } = *self;
        let shapes = [
            (MATTER_SHAPE_RECT, Rect::new(x, y, self.width, self.height).into()),
            (MATTER_SHAPE_CIRCLE, Shape::Circle { center: [x, y], radius }),
            (MATTER_SHAPE_LINE, Shape::Line { from: [x, y], to: [self.to_x, self.to_y], radius }),
        ];
        choice(self.shape, "shape", "MATTER_SHAPE", &shapes)
    }

    pub(crate) fn temperature(&self) -> Option<i16> {
        (self.temperature != MATTER_STARTING_TEMPERATURE).then_some(self.temperature)
    }
}

pub(crate) unsafe fn paint_from(given: *const MatterPaint) -> Outcome<Paint> {
    let given = options(given, "paint")?;
    let paint = Paint::new(SubstanceId(given.substance), given.shape()?).coverage(given.coverage);
    Ok(given.temperature().into_iter().fold(paint, Paint::temperature))
}

/// Fills the struct with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_paint_defaults(paint: *mut MatterPaint, struct_size: usize) -> MatterStatus {
    describe(paint, struct_size, || Ok(Growing::defaults()))
}

/// Paints or erases now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_paint(
    simulation: MatterSimulation,
    paint: *const MatterPaint,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.paint(&paint_from(paint)?)?)))
}
