//! Vectors of the processor's own width, and colours as four of them.
//!
//! All here is inlined into a kernel, which is what gives it the kernel's instructions.

use fearless_simd::prelude::*;

pub type Floats<S> = <S as Simd>::f32s;
pub type Words<S> = <S as Simd>::u32s;
pub type Mask<S> = <S as Simd>::mask32s;
/// Red, green, blue and alpha from 0 to 1.
pub type Rgba<S> = [Floats<S>; 4];

/// The words after a row's end that [`Picks`] and whole vectors may read.
pub const SLACK: usize = 48;

/// `[body(0), body(1), ..]`. `array::from_fn` might be called, and lose the kernel's instructions.
macro_rules! each {
    ($index:ident in [$($value:literal),+] => $body:expr) => { [$({ let $index: usize = $value; $body }),+] };
    ($index:ident in 3 => $body:expr) => { each!($index in [0, 1, 2] => $body) };
    ($index:ident in 4 => $body:expr) => { each!($index in [0, 1, 2, 3] => $body) };
}
pub(super) use each;

#[inline(always)]
pub fn lanes<S: Simd>() -> usize {
    <Floats<S>>::LEN
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    <Floats<S>>::splat(simd, value)
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn counting<S: Simd>(simd: S) -> Words<S> {
    load(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 0)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u32], first: usize) -> Words<S> {
    <Words<S>>::from_slice(simd, &words[first..first + lanes::<S>()])
}

#[inline(always)]
pub fn store<S: Simd>(vector: Words<S>, words: &mut [u32], first: usize) {
    vector.store_slice(&mut words[first..first + lanes::<S>()]);
}

/// A byte in each lane.
#[inline(always)]
pub fn widen<S: Simd>(simd: S, bytes: &[u8], first: usize) -> Words<S> {
    let mut words = [0; 16];
    for (word, &byte) in words.iter_mut().zip(&bytes[first..first + lanes::<S>()]) {
        *word = byte.into();
    }
    load(simd, &words, 0)
}

/// Of words below 2³¹, which every instruction set converts in one step.
#[inline(always)]
pub fn float<S: Simd>(words: Words<S>) -> Floats<S> {
    words.cast_signed().to_float()
}

#[inline(always)]
pub fn whole<S: Simd>(floats: Floats<S>) -> Words<S> {
    floats.to_int::<S::i32s>().cast_unsigned()
}

#[inline(always)]
pub fn saturate<S: Simd>(value: Floats<S>) -> Floats<S> {
    value.max(0.0).min(1.0)
}

#[inline(always)]
pub fn mix<S: Simd>(from: Floats<S>, to: Floats<S>, share: Floats<S>) -> Floats<S> {
    (to - from).mul_add(share, from)
}

/// `value` in the lanes of the mask, and 0 in the rest.
#[inline(always)]
pub fn only<S: Simd>(simd: S, mask: Mask<S>, value: Floats<S>) -> Floats<S> {
    mask.select(value, splat(simd, 0.0))
}

/// From 0 to 255.
#[inline(always)]
pub fn bytes<S: Simd>(words: Words<S>) -> Rgba<S> {
    [
        float::<S>(words & 255),
        float::<S>(words >> 8 & 255),
        float::<S>(words >> 16 & 255),
        float::<S>(words >> 24),
    ]
}

#[inline(always)]
pub fn unpack<S: Simd>(words: Words<S>) -> Rgba<S> {
    let bytes = bytes::<S>(words);
    each!(channel in 4 => bytes[channel] * (1.0 / 255.0))
}

/// What is above 1 is cut off.
#[inline(always)]
pub fn pack<S: Simd>(color: Rgba<S>) -> Words<S> {
    let [red, green, blue, alpha] =
        each!(channel in 4 => whole::<S>(color[channel].min(1.0).mul_add(255.0, 0.5)));
    red | green << 8 | blue << 16 | alpha << 24
}

/// The value in the first lane of a mask that has any.
#[inline(always)]
pub fn first_of<S: Simd>(words: Words<S>, mask: Mask<S>) -> u32 {
    words[mask.to_bitmask().trailing_zeros() as usize % lanes::<S>()]
}

/// Rising places in a row, one for each lane. Where they lie close together, a shuffle reads them all at once.
#[derive(Clone, Copy)]
pub struct Picks<S: Simd> {
    simd: S,
    first: usize,
    offsets: Words<S>,
    /// Of their bytes, if all lie within two vectors.
    shuffle: Option<S::u8s>,
}

impl<S: Simd> Picks<S> {
    /// `spacing` is how far apart the places are on average.
    #[inline(always)]
    pub fn new(simd: S, first: usize, offsets: Words<S>, spacing: f32) -> Self {
        // Only the low bits count, so a copy of each offset in every byte of its word is enough.
        let low = (offsets & (2 * lanes::<S>() as u32 - 1)) << 2;
        let pair = low | low << 8;
        let shuffle = ((pair | pair << 16) + 0x0302_0100).to_bytes();
        Self { simd, first, offsets, shuffle: (spacing < 1.9).then_some(shuffle) }
    }

    /// The words `shift` after the places. The row has [`SLACK`].
    #[inline(always)]
    pub fn read(&self, row: &[u32], shift: usize) -> Words<S> {
        let (simd, row) = (self.simd, &row[self.first + shift..]);
        if let Some(shuffle) = self.shuffle {
            let row = &row[..2 * lanes::<S>()];
            return load(simd, row, 0).concat_swizzle_dyn(load(simd, row, lanes::<S>()), shuffle);
        }
        gather(simd, row, self.offsets)
    }

    /// The same of two rows, and each with the words after: the corners of a square.
    #[inline(always)]
    pub fn square(&self, [first, second]: [&[u32]; 2]) -> [Words<S>; 4] {
        [self.read(first, 0), self.read(first, 1), self.read(second, 0), self.read(second, 1)]
    }
}

/// An index past the end gives 0.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, table: &[u32], indices: Words<S>) -> Words<S> {
    let mut words = [0; 16];
    for (word, &index) in words.iter_mut().zip(indices.as_slice()) {
        *word = table.get(index as usize).copied().unwrap_or(0);
    }
    load(simd, &words, 0)
}

/// The weights of a square's corners, in the order of [`Picks::square`].
#[inline(always)]
pub fn corner_weights<S: Simd>(across: Floats<S>, up: f32) -> [Floats<S>; 4] {
    let back = -across + 1.0;
    [back * (1.0 - up), across * (1.0 - up), back * up, across * up]
}

#[inline(always)]
pub fn weighted<S: Simd>(values: [Floats<S>; 4], weights: &[Floats<S>; 4]) -> Floats<S> {
    let sum = values[1].mul_add(weights[1], values[0] * weights[0]);
    values[3].mul_add(weights[3], values[2].mul_add(weights[2], sum))
}

/// The weighted sum of four packed colours, from 0 to 255 if the weights add up to 1.
#[inline(always)]
pub fn weighted_bytes<S: Simd>(corners: [Words<S>; 4], weights: &[Floats<S>; 4]) -> Rgba<S> {
    let corners = each!(corner in 4 => bytes::<S>(corners[corner]));
    each!(channel in 4 => weighted::<S>(each!(corner in 4 => corners[corner][channel]), weights))
}
