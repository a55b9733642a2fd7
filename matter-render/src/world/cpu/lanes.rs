//! Vectors of the processor's own width, and colours as four of them.
//!
//! All here is inlined into a kernel, which is what gives it the kernel's instructions.

use fearless_simd::prelude::*;

use crate::world::layout::ALIGN;

pub type Floats<S> = <S as Simd>::f32s;
pub type Words<S> = <S as Simd>::u32s;
pub type Mask<S> = <S as Simd>::mask32s;
/// Red, green, blue and alpha from 0 to 1.
pub type Rgba<S> = [Floats<S>; 4];

/// The words after a row's end that [`Picks`] and whole vectors may read.
pub const SLACK: usize = 48;
/// The rows of pixels that are drawn together.
pub const TILE_ROWS: usize = ALIGN as usize;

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

#[inline(always)]
pub fn load_floats<S: Simd>(simd: S, bits: &[u32], first: usize) -> Floats<S> {
    <Floats<S>>::from_bits(load(simd, bits, first))
}

#[inline(always)]
pub fn store_floats<S: Simd>(vector: Floats<S>, bits: &mut [u32], first: usize) {
    store::<S>(vector.to_bits(), bits, first);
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

/// The sum with the weights 1, 4, 6, 4, 1.
#[inline(always)]
pub fn binomial<S: Simd>([a, b, c, d, e]: [Words<S>; 5]) -> Words<S> {
    a + e + ((b + c + d) << 2) + (c << 1)
}

/// `value` in the lanes of the mask, and 0 in the rest.
#[inline(always)]
pub fn only<S: Simd>(simd: S, mask: Mask<S>, value: Floats<S>) -> Floats<S> {
    mask.select(value, splat(simd, 0.0))
}

/// From 0 to 255.
#[inline(always)]
fn bytes<S: Simd>(words: Words<S>) -> Rgba<S> {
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
    /// The bytes of the places, and of the words after them.
    shuffles: [S::u8s; 2],
    /// How many vectors those lie within.
    vectors: usize,
}

impl<S: Simd> Picks<S> {
    /// `spacing` is how far apart the places are on average.
    #[inline(always)]
    pub fn new(simd: S, first: usize, offsets: Words<S>, spacing: f32) -> Self {
        let shuffles = each!(next in [0, 1] => {
            let low = ((offsets + next as u32) & (2 * lanes::<S>() as u32 - 1)) << 2;
            let pair = low | low << 8;
            ((pair | pair << 16) + 0x0302_0100).to_bytes()
        });
        let reach = spacing * (lanes::<S>() - 1) as f32 + 2.05;
        let vectors =
            1 + usize::from(reach > lanes::<S>() as f32) + usize::from(reach > 2.0 * lanes::<S>() as f32);
        Self { simd, first, offsets, shuffles, vectors }
    }

    /// The words at the places and those after them, in a row that has [`SLACK`].
    #[inline(always)]
    pub fn pair(&self, row: &[u32]) -> [Words<S>; 2] {
        let simd = self.simd;
        if self.vectors > 2 {
            return each!(next in [0, 1] => gather(simd, &row[self.first + next..], self.offsets));
        }
        let window = &row[self.first..self.first + 2 * lanes::<S>()];
        let near = load(simd, window, 0);
        if self.vectors == 1 {
            return each!(next in [0, 1] => near.swizzle_dyn(self.shuffles[next]));
        }
        each!(next in [0, 1] => near.concat_swizzle_dyn(load(simd, window, lanes::<S>()), self.shuffles[next]))
    }
}

/// An index past the end gives 0.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, table: &[u32], indices: Words<S>) -> Words<S> {
    <Words<S>>::from_fn(
        simd,
        #[inline(always)]
        |lane| table.get(indices[lane] as usize).copied().unwrap_or(0),
    )
}

/// The weighted sum of two packed colours, from 0 to 255 if the weights add up to 1.
#[inline(always)]
pub fn mixed_bytes<S: Simd>([left, right]: [Words<S>; 2], weights: [Floats<S>; 2]) -> Rgba<S> {
    let (left, right) = (bytes::<S>(left), bytes::<S>(right));
    each!(channel in 4 => left[channel].mul_add(weights[0], right[channel] * weights[1]))
}
