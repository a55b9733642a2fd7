//! A world's cells as rows of byte planes, and their colours from a palette.

use std::ops::Range;

use fearless_simd::prelude::*;
use matter_core::baked::key;
use matter_core::drawing::{Row, SIDE, plane};
use matter_core::{Cell, Rect, Simulation};

use super::lanes::{Words, gather, lanes, widen};
use crate::world::palette::Palette;

type Chunk = [Row; SIDE];

/// The chunks under some cells.
pub struct Cells<'a> {
    chunks: Vec<&'a Chunk>,
    /// Of the chunks.
    first: [usize; 2],
    columns: usize,
    size: [i32; 2],
}

impl<'a> Cells<'a> {
    /// The tuned stepper lends its chunks. Those of another backend are read into `copies`.
    pub fn of(world: &'a Simulation, cells: &[Range<i32>; 2], copies: &'a mut Vec<Chunk>) -> Self {
        let (Rect { width, height, .. }, backend) = (world.bounds(), world.backend());
        let size = [width as i32, height as i32];
        let [columns, bands] = [0, 1].map(|axis| {
            let chunk = |cell: i32| cell.clamp(0, size[axis] - 1) as usize / SIDE;
            chunk(cells[axis].start)..chunk(cells[axis].end - 1) + 1
        });
        let indices = bands.clone().flat_map(|band| {
            columns.clone().map(move |column| band * (width as usize).div_ceil(SIDE) + column)
        });
        let chunks = indices.map(|index| backend.lend(index)).collect::<Option<_>>().unwrap_or_else(|| {
            copies.resize(columns.len() * bands.len(), bytemuck::zeroed());
            copy(world, [&columns, &bands], copies);
            copies.iter().collect()
        });
        Self { chunks, first: [columns.start, bands.start], columns: columns.len(), size }
    }

    /// The 64 cells of row `y` from column `64 * column`. Beyond the world its edge repeats, by way of `spare`.
    #[inline(always)]
    pub fn row<'b>(&self, column: i32, y: i32, spare: &'b mut Row) -> &'b Row
    where
        'a: 'b,
    {
        let (first, last) = (column * SIDE as i32, self.size[0] - 1);
        let (x, y) = (first.clamp(0, last) as usize, y.clamp(0, self.size[1] - 1) as usize);
        let row =
            &self.chunks[(y / SIDE - self.first[1]) * self.columns + x / SIDE - self.first[0]][y % SIDE];
        if first >= 0 && first + SIDE as i32 - 1 <= last {
            return row;
        }
        let (edge, beyond) =
            if first < 0 { (0, 0) } else { (last as usize % SIDE, (last + 1 - first).max(0) as usize) };
        *spare = *row;
        for (bytes, own) in spare.0.iter_mut().zip(&row.0) {
            bytes[beyond..].fill(own[edge]);
        }
        spare
    }
}

fn copy(world: &Simulation, [columns, bands]: [&Range<usize>; 2], copies: &mut [Chunk]) {
    let [x, y] = [columns, bands].map(|chunks| (chunks.start * SIDE) as u32);
    let Rect { width, height, .. } = world.bounds();
    let rect = Rect::new(
        x as i32,
        y as i32,
        width.min((columns.end * SIDE) as u32) - x,
        height.min((bands.end * SIDE) as u32) - y,
    );
    let mut cells = vec![Cell::EMPTY; rect.width as usize * rect.height as usize];
    world.backend().read(rect, &mut cells);
    for (y, line) in cells.chunks_exact(rect.width as usize).enumerate() {
        for (x, &cell) in line.iter().enumerate() {
            copies[y / SIDE * columns.len() + x / SIDE][y % SIDE].set(x % SIDE, cell);
        }
    }
}

/// One vector of a row.
pub struct Group<S: Simd> {
    pub ids: Words<S>,
    pub keys: Words<S>,
    pub celsius: Words<S>,
    pub grains: Words<S>,
    /// From the palette.
    pub colors: Words<S>,
}

impl<S: Simd> Group<S> {
    /// `None` if all of its cells are empty.
    #[inline(always)]
    pub fn of(simd: S, row: &Row, first: usize, palette: &Palette) -> Option<Self> {
        let keys = widen(simd, &row.0[plane::KEY], first);
        if keys.simd_eq(0).all_true() {
            return None;
        }
        let ids = widen(simd, &row.0[plane::ID_LOW], first) | widen(simd, &row.0[plane::ID_HIGH], first) << 8;
        let celsius = widen(simd, &row.0[plane::TEMPERATURE], first);
        let mut colors = gather(simd, &palette.words, ids << 8 | celsius);
        let mut lively = (keys & u32::from(key::AGES | key::BURNING)).simd_ne(0).to_bitmask();
        while lively != 0 && palette.is_natural() {
            let lane = lively.trailing_zeros() as usize % lanes::<S>();
            colors[lane] = palette.lively(row, first + lane, colors[lane]);
            lively &= lively - 1;
        }
        Some(Self { ids, keys, celsius, grains: widen(simd, &row.0[plane::GRAIN], first), colors })
    }
}
