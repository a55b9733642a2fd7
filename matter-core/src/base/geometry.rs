//! Rectangles and brush shapes, and the cells that they cover.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The x and y of a cell.
pub(crate) type Place = [i32; 2];

/// The column and band of a chunk: the x and y of its cells, divided by [`SIDE`] and rounded down.
pub type ChunkPlace = [i32; 2];

/// The four places that share a side with a place: above, left, right and below.
pub(crate) fn beside([x, y]: Place) -> [Place; 4] {
    [[x, y + 1], [x - 1, y], [x + 1, y], [x, y - 1]]
}

/// Bodies and particles are placed in these parts of a cell.
pub(crate) const FINE: i32 = 1024;

/// A rectangle of cells. Cell (0, 0) is the world's bottom-left, and y runs up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The lowest row.
    pub y: i32,
    /// How many columns the rectangle covers.
    pub width: u32,
    /// How many rows the rectangle covers.
    pub height: u32,
}

impl Rect {
    /// The rectangle with its bottom-left cell at (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The least that holds these cells.
    pub(crate) fn around(places: impl IntoIterator<Item = Place>) -> Self {
        let widen = |[low, high]: [Place; 2], [x, y]: Place| {
            [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
        };
        let ends =
            places.into_iter().fold(None, |ends, place| Some(widen(ends.unwrap_or([place; 2]), place)));
        ends.map_or(Self::default(), |[low, high]| {
            Self::new(low[0], low[1], high[0].abs_diff(low[0]) + 1, high[1].abs_diff(low[1]) + 1)
        })
    }

    pub(crate) fn moved(self, [across, up]: Place) -> Self {
        Self { x: self.x.saturating_add(across), y: self.y.saturating_add(up), ..self }
    }

    pub(crate) fn grown(self, margin: u32) -> Self {
        Self::new(
            self.x - margin as i32,
            self.y - margin as i32,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    /// The part of it that lies in `other`, which it must overlap.
    pub(crate) fn within(self, other: Self) -> Self {
        let [x, y] = [self.x.max(other.x), self.y.max(other.y)];
        let [right, top] =
            [self.columns().end.min(other.columns().end), self.rows().end.min(other.rows().end)];
        Self::new(x, y, (right - i64::from(x)) as u32, (top - i64::from(y)) as u32)
    }

    /// The bottom-left and top-right cell. An empty rectangle has none.
    pub(crate) fn corners(self) -> impl Iterator<Item = Place> {
        let last = [self.columns().end, self.rows().end].map(|end| (end - 1) as i32);
        [[self.x, self.y], last].into_iter().filter(move |_| self.area() > 0)
    }

    pub(crate) fn contains(self, [x, y]: Place) -> bool {
        self.columns().contains(&x.into()) && self.rows().contains(&y.into())
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let meet =
            |own: Range<i64>, others: Range<i64>| own.start.max(others.start) < own.end.min(others.end);
        meet(self.columns(), other.columns()) && meet(self.rows(), other.rows())
    }

    /// Lowest row first.
    pub(crate) fn places(self) -> impl Iterator<Item = Place> {
        self.rows().flat_map(move |y| self.columns().map(move |x| [x as i32, y as i32]))
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(crate) fn columns(self) -> Range<i64> {
        self.x.into()..i64::from(self.x) + i64::from(self.width)
    }

    pub(crate) fn rows(self) -> Range<i64> {
        self.y.into()..i64::from(self.y) + i64::from(self.height)
    }
}

/// A width and height, cut into chunks that are numbered row by row from the bottom-left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub [u32; 2]);

impl Size {
    /// All of it.
    pub fn bounds(self) -> Rect {
        Rect::new(0, 0, self.0[0], self.0[1])
    }

    #[inline]
    pub(crate) fn contains(self, [x, y]: Place) -> bool {
        (x as u32) < self.0[0] && (y as u32) < self.0[1]
    }

    pub(crate) fn nearest(self, place: Place) -> Place {
        [0, 1].map(|axis| place[axis].clamp(0, self.0[axis] as i32 - 1))
    }

    /// The part of `rect` that lies in it.
    pub(crate) fn cut(self, rect: Rect) -> Rect {
        let [columns, rows] =
            [clip(rect.columns(), self.0[0] as usize), clip(rect.rows(), self.0[1] as usize)];
        let cut = Rect::new(columns.start as i32, rows.start as i32, columns.len() as u32, rows.len() as u32);
        if cut.area() == 0 { Rect::default() } else { cut }
    }

    /// How many chunks lie side by side.
    pub fn columns(self) -> usize {
        (self.0[0] as usize).div_ceil(SIDE)
    }

    /// How many chunks the world has.
    pub fn chunks(self) -> usize {
        self.columns() * (self.0[1] as usize).div_ceil(SIDE)
    }

    /// The cells of a chunk, cut at the edge.
    pub fn chunk(self, index: usize) -> Rect {
        let [x, y] = [index % self.columns(), index / self.columns()].map(|chunks| (chunks * SIDE) as u32);
        Rect::new(x as i32, y as i32, (self.0[0] - x).min(SIDE as u32), (self.0[1] - y).min(SIDE as u32))
    }

    /// The chunk that lies so many columns and bands from `chunk`, unless that is outside the world.
    pub(crate) fn chunk_beside(self, chunk: usize, [across, up]: [isize; 2]) -> Option<usize> {
        let columns = self.columns();
        let column = (chunk % columns).checked_add_signed(across).filter(|&column| column < columns)?;
        Some((chunk / columns).checked_add_signed(up)? * columns + column)
            .filter(|&other| other < self.chunks())
    }

    /// The chunks that `rect`, which lies inside it, touches.
    pub(crate) fn chunks_in(self, rect: Rect) -> impl Iterator<Item = usize> {
        let chunks = |cells: Range<i64>| cells.start as usize / SIDE..(cells.end as usize).div_ceil(SIDE);
        chunks(rect.rows())
            .flat_map(move |band| chunks(rect.columns()).map(move |column| band * self.columns() + column))
    }

    /// The rectangles of `chunks`, which rise, joined where they lie side by side.
    pub fn cover(self, chunks: impl Iterator<Item = usize>) -> Vec<Rect> {
        let mut rects: Vec<Rect> = Vec::new();
        for rect in chunks.map(|chunk| self.chunk(chunk)) {
            match rects.last_mut() {
                Some(last) if last.y == rect.y && last.columns().end == rect.columns().start => {
                    last.width += rect.width
                }
                _ => rects.push(rect),
            }
        }
        rects
    }
}

/// The cells that a paint covers. Whatever lies outside the world is cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// Every cell of a rectangle.
    Rect(Rect),
    /// The cells at most `radius` from `center`.
    Circle {
        /// The middle cell.
        center: [i32; 2],
        /// The radius in cells. A radius of 0 covers the middle cell alone.
        radius: u32,
    },
    /// A straight stroke with round ends, `2 * radius + 1` cells thick. Nothing leaks through it.
    Line {
        /// The cell at one end.
        from: [i32; 2],
        /// The cell at the other end.
        to: [i32; 2],
        /// The radius in cells. A radius of 0 draws the thinnest line.
        radius: u32,
    },
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

impl Shape {
    /// The largest coordinate or radius of a line, which keeps its distances within 128 bits.
    pub(crate) const LINE_LIMIT: u32 = 1 << 24;

    pub(crate) fn rows(self) -> Range<i64> {
        let around = |low: i32, high: i32, radius: u32| {
            i64::from(low) - i64::from(radius)..i64::from(high) + i64::from(radius) + 1
        };
        match self {
            Self::Rect(rect) => rect.rows(),
            Self::Circle { center, radius } => around(center[1], center[1], radius),
            Self::Line { from, to, radius } => around(from[1].min(to[1]), from[1].max(to[1]), radius),
        }
    }

    /// The least rectangle that holds the cells that it covers in a world.
    pub(crate) fn bounds_in(self, size: Size) -> Rect {
        self.bounds_of(clip(self.rows(), size.0[1] as usize), size)
    }

    /// The least rectangle that holds the cells that it covers in some of its [`Self::rows`].
    pub(crate) fn bounds_of(self, rows: Range<usize>, Size([width, _]): Size) -> Rect {
        let spans = rows.map(|y| (y, self.columns(y as i64, width as usize)));
        let ends = spans
            .filter(|(_, span)| !span.is_empty())
            .flat_map(|(y, span)| [[span.start, y], [span.end - 1, y]]);
        Rect::around(ends.map(|place| place.map(|at| at as i32)))
    }

    /// The covered columns of row `y`, one of [`Self::rows`], in a world `width` wide.
    pub(crate) fn columns(self, y: i64, width: usize) -> Range<usize> {
        match self {
            Self::Rect(rect) => clip(rect.columns(), width),
            Self::Circle { center, radius } => {
                let rise = (y - i64::from(center[1])).unsigned_abs();
                let half = (u64::from(radius).pow(2) - rise.pow(2)).isqrt() as i64;
                clip(i64::from(center[0]) - half..i64::from(center[0]) + half + 1, width)
            }
            Self::Line { from, to, radius } => {
                line_columns(from.map(i64::from), to.map(i64::from), radius.into(), y, width)
            }
        }
    }
}

/// The part of `range` that lies within `0..limit`.
pub(crate) fn clip(range: Range<i64>, limit: usize) -> Range<usize> {
    let inside = |value: i64| value.clamp(0, limit as i64) as usize;
    inside(range.start)..inside(range.end)
}

/// The least range that holds both.
#[inline(always)]
pub(crate) fn spanning(first: Range<usize>, second: Range<usize>) -> Range<usize> {
    match (first.is_empty(), second.is_empty()) {
        (true, _) => second,
        (_, true) => first,
        _ => first.start.min(second.start)..first.end.max(second.end),
    }
}

/// The cells after `from` on the line to `to`, each beside the last, with the axis of the step.
pub(crate) fn steps_between(from: Place, to: Place) -> impl Iterator<Item = (usize, Place)> {
    let (lengths, mut done, mut place) = ([0, 1].map(|axis| (to[axis] - from[axis]).abs()), [0; 2], from);
    (0..lengths[0] + lengths[1]).map(move |_| {
        let axis = usize::from((2 * done[0] + 1) * lengths[1] >= (2 * done[1] + 1) * lengths[0]);
        done[axis] += 1;
        place[axis] += (to[axis] - from[axis]).signum();
        (axis, place)
    })
}

fn line_columns(from: [i64; 2], to: [i64; 2], radius: i64, y: i64, width: usize) -> Range<usize> {
    // Only the part of the segment near this row can cover any of it.
    let [near, far] = if from[1] == to[1] {
        [from[0], to[0]]
    } else {
        [y - radius - 1, y + radius + 1].map(|row| {
            let row = row.clamp(from[1].min(to[1]), from[1].max(to[1]));
            from[0] + (to[0] - from[0]) * (row - from[1]) / (to[1] - from[1])
        })
    };
    let mut columns = clip(near.min(far) - radius - 1..near.max(far) + radius + 2, width);
    let covers = |x: &usize| line_covers(from, to, radius, [*x as i64, y]);
    let Some(first) = columns.find(covers) else { return 0..0 };
    first..columns.rfind(covers).unwrap_or(first) + 1
}

/// Whether `cell` is at most `radius + 1/2` from the segment.
fn line_covers(from: [i64; 2], to: [i64; 2], radius: i64, cell: [i64; 2]) -> bool {
    let between = |a: [i64; 2], b: [i64; 2]| [i128::from(b[0] - a[0]), i128::from(b[1] - a[1])];
    let dot = |a: [i128; 2], b: [i128; 2]| a[0] * b[0] + a[1] * b[1];
    let (along, past_start, past_end) = (between(from, to), between(from, cell), between(to, cell));
    let thickness_squared = i128::from(2 * radius + 1).pow(2);
    if dot(along, past_start) <= 0 {
        4 * dot(past_start, past_start) <= thickness_squared
    } else if dot(along, past_end) >= 0 {
        4 * dot(past_end, past_end) <= thickness_squared
    } else {
        let across = along[0] * past_start[1] - along[1] * past_start[0];
        4 * across * across <= thickness_squared * dot(along, along)
    }
}

/// The side of a chunk. A row of flags is one `u64`, and so is a flag for each row.
pub const SIDE: usize = 64;

/// Cuts a range of cells at the borders of chunks.
pub(crate) fn by_chunk(cells: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let chunks = cells.start / SIDE..cells.end.div_ceil(SIDE);
    let pieces = chunks.map(move |chunk| cells.start.max(chunk * SIDE)..cells.end.min((chunk + 1) * SIDE));
    pieces.filter(|piece| !piece.is_empty())
}

/// The greatest width and height of a world.
pub(crate) const MAX_SIDE: u32 = 16_384;
#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::chance::mix;

    #[test]
    fn line_spans_are_exactly_the_cells_near_the_segment() {
        for case in 0..400 {
            let draw = |part: u32, below: u32| (mix(case * 8 + part) % below) as i32;
            let [from, to] = [0, 2].map(|part| [draw(part, 60) - 10, draw(part + 1, 60) - 10]);
            let radius = draw(4, 5) as u32;
            let line = Shape::Line { from, to, radius };
            for y in -20..60 {
                let span = if line.rows().contains(&y) { line.columns(y, 40) } else { 0..0 };
                for x in 0..40 {
                    let near = line_covers(from.map(i64::from), to.map(i64::from), radius.into(), [x, y]);
                    assert_eq!(span.contains(&(x as usize)), near, "{line:?} at ({x}, {y})");
                }
            }
        }
    }
}
