//! Where pixels lie in the world. Places are integers, so that the CPU and a GPU agree on the cell of every pixel.
//!
//! Pixel rows count from the bottom here, as cells do.

use std::ops::Range;

use matter_core::Rect;

use super::View;
use crate::RenderError;
use crate::error::within;

/// The bits of a place that lie below a whole cell.
pub const FRACTION: u32 = 20;
pub const ONE: i64 = 1 << FRACTION;
/// Glow and depth are found for blocks of this many cells a side.
pub const BLOCK: i32 = 4;
/// How many blocks they are blurred over, each way.
pub const BLUR: i32 = 4;
/// How many blocks of cover count towards depth.
pub const DEPTH: i32 = 16;
/// The side of the largest tile. Pieces start at multiples of it, so that a pixel's result does not depend on them.
pub const ALIGN: u32 = 16;

/// Keeps places within 32 bits, and scratch within 30 MB.
const MAX_PIECE_SIDE: usize = 2000;
const MAX_PIECE_CELLS: usize = 1 << 21;

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The place of the middle of pixel 0.
    start: i64,
    pub step: i64,
}

impl Axis {
    fn new(first: f64, extent: f64, pixels: u32, names: [&'static str; 2]) -> Result<Self, RenderError> {
        let least = f64::from(pixels) / 1024.0;
        within(names[0], first, -1e9, 1e9)?;
        within(names[1], extent, least, f64::from(pixels) * 1024.0)?;
        let step = (extent / f64::from(pixels) * ONE as f64).round() as i64;
        Ok(Self { start: (first * ONE as f64).round() as i64 + step / 2, step })
    }

    pub fn place(self, pixel: u32) -> i64 {
        self.start + self.step * i64::from(pixel)
    }

    /// In cells.
    pub fn footprint(self) -> f32 {
        self.step as f32 / ONE as f32
    }

    /// The pixels of `among` whose centres lie in these cells.
    pub fn pixels(self, cells: Range<i64>, among: &Range<u32>) -> Range<u32> {
        let first_from = |cell: i64| {
            let pixel = (cell * ONE - self.start + self.step - 1).div_euclid(self.step);
            pixel.clamp(among.start.into(), among.end.into()) as u32
        };
        first_from(cells.start)..first_from(cells.end)
    }

    /// The cells whose middles surround these pixels. They reach one beyond the world.
    fn corners(self, pixels: &Range<u32>) -> Range<i32> {
        let corner = |pixel: u32| ((self.place(pixel) - ONE / 2) >> FRACTION) as i32;
        corner(pixels.start)..corner(pixels.end - 1) + 2
    }
}

/// Columns and rows of pixels.
pub type Pixels = [Range<u32>; 2];

#[derive(Clone, Debug)]
pub struct Layout {
    pub axes: [Axis; 2],
    /// The pixels that show the world. The rest is background.
    pub inside: Pixels,
    pub world_size: [u32; 2],
    height: u32,
    pub flip: bool,
}

/// Pixels that are drawn together, with the cells that they need.
#[derive(Clone, Debug)]
pub struct Piece {
    pub pixels: Pixels,
    pub corners: [Range<i32>; 2],
}

impl Layout {
    pub fn new(view: &View, world: Rect) -> Result<Self, RenderError> {
        view.check()?;
        let world_size = [world.width, world.height];
        let [x, y, width, height] =
            view.region.unwrap_or([0.0, 0.0, world.width.into(), world.height.into()]);
        let axes = [
            Axis::new(x, width, view.size[0], ["the region's x", "the region's width"])?,
            Axis::new(y, height, view.size[1], ["the region's y", "the region's height"])?,
        ];
        let inside = [0, 1].map(|axis| axes[axis].pixels(0..world_size[axis].into(), &(0..view.size[axis])));
        Ok(Self { axes, inside, world_size, height: view.size[1], flip: view.flip })
    }

    /// Rows from the bottom as rows of the buffer or target, and the reverse.
    pub fn stored_rows(&self, rows: &Range<u32>) -> Range<u32> {
        if self.flip { rows.clone() } else { self.height - rows.end..self.height - rows.start }
    }

    /// As the caller counts rows.
    pub fn stored_rect(&self, [columns, rows]: &Pixels) -> Rect {
        Rect::new(
            columns.start as i32,
            self.stored_rows(rows).start as i32,
            columns.len() as u32,
            rows.len() as u32,
        )
    }

    /// The parts of a picture of this size that lie beyond the world.
    pub fn outside(&self, [width, height]: [u32; 2]) -> impl Iterator<Item = Pixels> + use<> {
        let [columns, rows] = self.inside.clone();
        let sides = [[0..columns.start, rows.clone()], [columns.end..width, rows.clone()]];
        let parts = sides.into_iter().chain([[0..width, 0..rows.start], [0..width, rows.end..height]]);
        parts.filter(|pixels| !pixels.iter().any(Range::is_empty))
    }

    /// The place of a piece's first pixel, from the middle of its first corner.
    pub fn start_of(&self, piece: &Piece) -> [u32; 2] {
        [0, 1].map(|axis| {
            let corner = i64::from(piece.corners[axis].start) * ONE + ONE / 2;
            (self.axes[axis].place(piece.pixels[axis].start) - corner) as u32
        })
    }

    /// Halves `pixels`, which lie inside, until each part needs few enough cells.
    pub fn pieces(&self, pixels: Pixels) -> Vec<Piece> {
        let (mut pieces, mut whole) = (Vec::new(), vec![pixels]);
        while let Some(pixels) = whole.pop() {
            if pixels.iter().any(Range::is_empty) {
                continue;
            }
            let corners = [0, 1].map(|axis| self.axes[axis].corners(&pixels[axis]));
            let [width, height] = corners.each_ref().map(Range::len);
            if width.max(height) <= MAX_PIECE_SIDE && width * height <= MAX_PIECE_CELLS {
                pieces.push(Piece { pixels, corners });
                continue;
            }
            let (axis, mut halves) = (usize::from(height > width), [pixels.clone(), pixels]);
            let half = halves[0][axis].len() as u32 / 2;
            let middle = halves[0][axis].start + if half > ALIGN { half - half % ALIGN } else { half };
            (halves[0][axis].end, halves[1][axis].start) = (middle, middle);
            whole.extend(halves);
        }
        pieces
    }
}

impl Piece {
    /// The cells that shading reads: whole blocks, and whole vectors. Beyond the world its edge repeats.
    pub fn surroundings(&self) -> [Range<i32>; 2] {
        let block = |cell: i32| (cell - BLOCK / 2).div_euclid(BLOCK);
        let [columns, rows] = self
            .corners
            .each_ref()
            .map(|cells| (block(cells.start) - BLUR) * BLOCK..(block(cells.end - 1) + 2 + BLUR) * BLOCK);
        let aligned = |cell: i32| cell & !(ALIGN as i32 - 1);
        [
            aligned(columns.start)..aligned(columns.end + ALIGN as i32 - 1),
            rows.start..rows.end + (DEPTH - 1) * BLOCK,
        ]
    }
}
