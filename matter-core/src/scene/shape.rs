//! Points and shapes, which scenes write as lists of whole numbers.

use std::ops::RangeInclusive;

use crate::authoring::text::Entry;
use crate::base::geometry::{Rect, Shape, clip};

const COORDINATE: RangeInclusive<i32> = i32::MIN..=i32::MAX;
const LENGTH: RangeInclusive<i32> = 0..=i32::MAX;
const LINE_LIMIT: i32 = Shape::LINE_LIMIT as i32;

pub(super) fn point(entry: &mut Entry<'_>, key: &str, values: [i64; 2]) -> Option<[i32; 2]> {
    parts(entry, key, values, [("x", COORDINATE), ("y", COORDINATE)])
}

pub(super) fn rect(entry: &mut Entry<'_>, values: [i64; 4]) -> Option<Shape> {
    let ranges = [("x", COORDINATE), ("y", COORDINATE), ("width", LENGTH), ("height", LENGTH)];
    let [x, y, width, height] = parts(entry, "rect", values, ranges)?;
    Some(Rect::new(x, y, width as u32, height as u32).into())
}

pub(super) fn circle(entry: &mut Entry<'_>, values: [i64; 3]) -> Option<Shape> {
    let [x, y, radius] =
        parts(entry, "circle", values, [("x", COORDINATE), ("y", COORDINATE), ("radius", LENGTH)])?;
    Some(Shape::Circle { center: [x, y], radius: radius as u32 })
}

pub(super) fn line(entry: &mut Entry<'_>, values: [i64; 4], radius: i64) -> Option<Shape> {
    let radius_fits = (0..=LINE_LIMIT.into()).contains(&radius);
    let ranges = ["x0", "y0", "x1", "y1"].map(|part| (part, -LINE_LIMIT..=LINE_LIMIT));
    let [x0, y0, x1, y1] = parts(entry, "line", values, ranges)?;
    radius_fits.then_some(Shape::Line { from: [x0, y0], to: [x1, y1], radius: radius as u32 })
}

/// Whether the shape's bounding box has no cell in a world of this size.
pub(super) fn misses_world(shape: Shape, [width, height]: [u32; 2]) -> bool {
    let around = |a: i32, b: i32, radius: u32| {
        i64::from(a.min(b)) - i64::from(radius)..i64::from(a.max(b)) + i64::from(radius) + 1
    };
    let columns = match shape {
        Shape::Rect(rect) => rect.columns(),
        Shape::Circle { center, radius } => around(center[0], center[0], radius),
        Shape::Line { from, to, radius } => around(from[0], to[0], radius),
    };
    clip(columns, width as usize).is_empty() || clip(shape.rows(), height as usize).is_empty()
}

/// Checks each named part of a list such as `[x, y]`, and narrows it.
fn parts<const N: usize>(
    entry: &mut Entry<'_>,
    key: &str,
    values: [i64; N],
    ranges: [(&str, RangeInclusive<i32>); N],
) -> Option<[i32; N]> {
    let mut valid = true;
    for (value, (part, range)) in values.into_iter().zip(ranges) {
        if !i32::try_from(value).is_ok_and(|value| range.contains(&value)) {
            let cure = format!("use a value from {} to {}", range.start(), range.end());
            entry.error(key, format_args!("{part} = {value} in {key} is out of range"), cure);
            valid = false;
        }
    }
    valid.then(|| values.map(|value| value as i32))
}
