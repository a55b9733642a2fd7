//! What kind of cell lies where, as one bit a cell.

use std::ops::{BitAnd, BitOr, Not};

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::u64x8;

pub(super) use crate::row::STRIPE;

/// 64 cells of a row, or of each row of a stripe. With no bit set, a cell is solid or beyond the edge.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Masks<T = u64> {
    pub open: T,
    pub free_gas: T,
    pub liquid: T,
    pub powder: T,
    pub resting: T,
    pub afloat: T,
    /// The cell below holds the same substance. Valid for occupied cells.
    pub same_below: T,
    /// So does the cell to the left. Lane 0 is unset.
    pub same_left: T,
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>> Masks<T> {
    #[inline(always)]
    pub fn pooled(&self) -> T {
        self.liquid & self.resting
    }

    #[inline(always)]
    pub fn settled(&self) -> T {
        (self.liquid | self.powder) & self.resting
    }

    #[inline(always)]
    pub fn solid(&self) -> T {
        !(self.open | self.liquid | self.powder | self.resting)
    }

    /// Liquid, and the floating powder and bubbles that Flow carries with it.
    #[inline(always)]
    pub fn carried(&self) -> T {
        self.liquid | self.afloat | (self.resting & !self.powder)
    }
}

/// The masks of a stripe as they are stored, in the order of the fields of [`Masks`].
#[repr(align(64))]
#[derive(Clone, Copy, Zeroable)]
pub(super) struct StripeMasks([[u64; STRIPE]; 8]);

impl StripeMasks {
    pub const fn vacant(inside: u64) -> Self {
        let mut masks: Self = bytemuck::zeroed();
        masks.0[0] = [inside; STRIPE];
        masks
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> Masks {
        let [open, free_gas, liquid, powder, resting, afloat, same_below, same_left] =
            self.0.each_ref().map(|rows| rows[y % STRIPE]);
        Masks { open, free_gas, liquid, powder, resting, afloat, same_below, same_left }
    }

    #[inline(always)]
    pub fn set_row(&mut self, y: usize, masks: Masks) {
        let Masks { open, free_gas, liquid, powder, resting, afloat, same_below, same_left } = masks;
        for (rows, mask) in
            self.0.iter_mut().zip([open, free_gas, liquid, powder, resting, afloat, same_below, same_left])
        {
            rows[y % STRIPE] = mask;
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Masks<u64x8<S>> {
        let [open, free_gas, liquid, powder, resting, afloat, same_below, same_left] = &self.0;
        Masks {
            open: u64x8::load_array_ref(simd, open),
            free_gas: u64x8::load_array_ref(simd, free_gas),
            liquid: u64x8::load_array_ref(simd, liquid),
            powder: u64x8::load_array_ref(simd, powder),
            resting: u64x8::load_array_ref(simd, resting),
            afloat: u64x8::load_array_ref(simd, afloat),
            same_below: u64x8::load_array_ref(simd, same_below),
            same_left: u64x8::load_array_ref(simd, same_left),
        }
    }
}
