//! The caller's pixels, and the last step before them.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Rgba, Words, each, lanes, pack, splat};
use crate::View;
use crate::threads::share;
use crate::world::layout::{Layout, Pixels};

/// Lays premultiplied colours over the background.
#[derive(Clone, Copy)]
pub struct Finish {
    backdrop: [f32; 4],
    divides: bool,
    /// What an empty pixel comes to.
    pub blank: u32,
}

impl Finish {
    pub fn new(view: &View) -> Self {
        let divides = !view.premultiplied && view.background.0[3] < 255;
        let mut finish = Self { backdrop: view.backdrop().into(), divides, blank: 0 };
        finish.blank =
            fearless_simd::dispatch!(fearless_simd::Level::baseline(), simd => finish.of_nothing(simd));
        finish
    }

    #[inline(always)]
    fn of_nothing<S: Simd>(&self, simd: S) -> u32 {
        self.apply::<S>([splat(simd, 0.0); 4])[0]
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, color: Rgba<S>) -> Words<S> {
        let rest = -color[3] + 1.0;
        let [red, green, blue, alpha] =
            each!(channel in 4 => rest.mul_add(self.backdrop[channel], color[channel]).min(1.0));
        // A glow is light with no body, and needs some alpha to be kept.
        let alpha = alpha.max(red).max(green.max(blue));
        if !self.divides {
            return pack::<S>([red, green, blue, alpha]);
        }
        let scale = alpha.max(1e-6).recip();
        pack::<S>([red * scale, green * scale, blue * scale, alpha])
    }
}

/// Writes as many pixels of a vector as there is room for from `first` on.
#[inline(always)]
pub fn write<S: Simd>(pixels: Words<S>, row: &mut [[u8; 4]], first: usize) {
    let pixels = pixels.to_bytes();
    match row.get_mut(first..first + lanes::<S>()) {
        Some(whole) => pixels.store_slice(whole.as_flattened_mut()),
        None => {
            let rest = row[first..].as_flattened_mut();
            rest.copy_from_slice(&pixels.as_slice()[..rest.len()]);
        }
    }
}

pub struct Canvas<'a> {
    pub bytes: &'a mut [u8],
    pub stride: usize,
    pub layout: &'a Layout,
}

/// Some rows of a rectangle of pixels.
pub struct Band<'a> {
    bytes: &'a mut [u8],
    stride: usize,
    columns: Range<usize>,
    first_stored: u32,
    layout: &'a Layout,
    /// From the bottom.
    pub rows: Range<u32>,
}

impl Band<'_> {
    #[inline(always)]
    pub fn row(&mut self, row: u32) -> &mut [[u8; 4]] {
        let stored = self.layout.stored_rows(&(row..row + 1)).start - self.first_stored;
        &mut self.bytes[stored as usize * self.stride..].as_chunks_mut().0[self.columns.clone()]
    }
}

impl Canvas<'_> {
    /// Shares the rows of `pixels` among threads.
    pub fn in_bands<Scratch: Default>(
        &mut self,
        threads: usize,
        [columns, rows]: &Pixels,
        work: impl Fn(&mut Scratch, Band<'_>) + Sync,
    ) {
        let (stored, stride, layout) = (self.layout.stored_rows(rows), self.stride, self.layout);
        let height = if threads > 1 { rows.len().div_ceil(8 * threads).max(16) } else { rows.len() };
        let end = (stored.end as usize - 1) * stride + 4 * columns.end as usize;
        let bands = self.bytes[stored.start as usize * stride..end].chunks_mut(height * stride).enumerate();
        share(threads, bands, |scratch, (index, bytes)| {
            let first_stored = stored.start + (index * height) as u32;
            let rows = layout.stored_rows(&(first_stored..stored.end.min(first_stored + height as u32)));
            let columns = columns.start as usize..columns.end as usize;
            work(scratch, Band { bytes, stride, columns, first_stored, layout, rows });
        });
    }

    /// Fills what lies beyond the world.
    pub fn fill_outside(&mut self, size: [u32; 2], pixel: u32) {
        for pixels in self.layout.outside(size) {
            self.in_bands(1, &pixels, |(), mut band| {
                band.rows.clone().for_each(|row| band.row(row).fill(pixel.to_le_bytes()))
            });
        }
    }
}
