//! Painting

use matter_core::{Paint, Rect, Shape, SubstanceId};

use super::prelude::*;

/// A rectangle of `width` x `height` cells, whose bottom-left cell is (`x`, `y`).
pub const MATTER_SHAPE_RECT: u32 = 0;
/// A circle: the cells that are at most `radius` cells from (`x`, `y`).
pub const MATTER_SHAPE_CIRCLE: u32 = 1;
/// A stroke from (`x`, `y`) to (`to_x`, `to_y`) with round ends, `2 * radius + 1` cells thick.
pub const MATTER_SHAPE_LINE: u32 = 2;

/// The value of a paint's `temperature` that means the substance's own starting temperature.
pub const MATTER_STARTING_TEMPERATURE: i16 = -32768;

/// The edit writes the paint's substance over the selected cells.
pub const MATTER_EFFECT_REPLACE: u32 = 0;
/// The edit raises the temperature of the selected cells by `degrees`, up to the paint's `temperature` or 255.
pub const MATTER_EFFECT_HEAT: u32 = 1;
/// The edit lowers the temperature of the selected cells by `degrees`, down to the paint's `temperature` or 0.
pub const MATTER_EFFECT_COOL: u32 = 2;
/// The edit sets the selected cells that are fuel on fire.
pub const MATTER_EFFECT_IGNITE: u32 = 3;
/// The edit puts out the selected cells, cools those that are fuel to below their ignition point, and erases the flames
/// among them.
pub const MATTER_EFFECT_EXTINGUISH: u32 = 4;

/// The value of a paint's `strength` or `max_cells` that sets no limit.
pub const MATTER_UNLIMITED: i32 = -1;

/// A paint: a shape to fill with one substance, replacing whatever is there. Any part outside the world is cut off. All
/// lengths are in cells.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterPaint {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The shape to paint, as a `MATTER_SHAPE_*`, which decides what the other fields mean. The default is a rectangle.
    pub shape: u32,
    /// The ID of the substance to paint. The default is `MATTER_EMPTY`, which erases.
    pub substance: u16,
    /// The temperature of the painted cells, in degrees Celsius. The default is `MATTER_STARTING_TEMPERATURE`.
    pub temperature: i16,
    /// The x coordinate of the rectangle's left column, the circle's centre or the line's start, in cells from the
    /// world's left edge.
    pub x: i32,
    /// The y coordinate of the rectangle's bottom row, the circle's centre or the line's start, in cells from the
    /// world's bottom edge.
    pub y: i32,
    /// The width of a rectangle, in cells.
    pub width: u32,
    /// The height of a rectangle, in cells.
    pub height: u32,
    /// The x coordinate of a line's end, in cells.
    pub to_x: i32,
    /// The y coordinate of a line's end, in cells.
    pub to_y: i32,
    /// The radius of a circle or a line, in cells. A radius of 0 makes the shape one cell across.
    pub radius: u32,
    /// The fraction of the shape's cells that are painted, from 0 to 1. The default is 1.
    pub coverage: f64,
    /// The velocity with which painted powders and liquids start, in cells per tick, each part from -8 to 8. Other
    /// phases ignore it. If `pressure_iterations` or gravity is 0, only its downward part counts. The default is 0.
    pub velocity: MatterVec2,
    /// For an edit or an emitter only: what happens to the selected cells, as a `MATTER_EFFECT_*`. The default is
    /// `MATTER_EFFECT_REPLACE`. Every other effect keeps each cell's substance, and ignores `substance`.
    pub effect: u32,
    /// The change of temperature in an edit that heats or cools, in degrees Celsius, from 0 to 255. The default is 0.
    pub degrees: u32,
    /// For an edit or an emitter only: the edit takes only the cells whose `hardness` is less than this, from 0 to 255.
    /// The default is `MATTER_UNLIMITED`.
    pub strength: i32,
    /// For an edit or an emitter only: the edit changes exactly this many cells, from 0 to 1048576, or all that it can
    /// if those are fewer. The edit takes the cells that are nearest to the start of a flood or a line, or else to the
    /// middle of the shape. The default is `MATTER_UNLIMITED`.
    pub max_cells: i32,
}

impl Growing for MatterPaint {
    const FIRST_SIZE: usize = 48;

    fn defaults() -> Self {
        Self {
            temperature: MATTER_STARTING_TEMPERATURE,
            coverage: 1.0,
            strength: MATTER_UNLIMITED,
            max_cells: MATTER_UNLIMITED,
            ..Self::zeroed()
        }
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
    let MatterPaint { effect, strength, max_cells, .. } = given;
    if (effect, strength, max_cells) != (MATTER_EFFECT_REPLACE, MATTER_UNLIMITED, MATTER_UNLIMITED) {
        return Err(Failure::argument(format!(
            "effect is {effect}, strength is {strength} and max_cells is {max_cells}, but only an edit can set these; \
             leave them at their defaults, or make an edit with a filter"
        )));
    }
    let paint = Paint::new(SubstanceId(given.substance), given.shape()?)
        .coverage(given.coverage)
        .velocity(given.velocity.into());
    Ok(given.temperature().into_iter().fold(paint, Paint::temperature))
}

/// Fills a `MatterPaint` with the default values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_paint_defaults(paint: *mut MatterPaint, struct_size: usize) -> MatterStatus {
    describe(paint, struct_size, || Ok(Growing::defaults()))
}

/// Paints or erases cells now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_paint(
    simulation: MatterSimulation,
    paint: *const MatterPaint,
) -> MatterStatus {
    guard(|| running(simulation, |world| Ok(world.paint(&paint_from(paint)?)?)))
}
