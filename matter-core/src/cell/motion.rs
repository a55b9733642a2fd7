//! The values of [`Cell::motion`](super::Cell::motion).
//!
//! | Value | The cell |
//! |---|---|
//! | 0 to 32 | Falls at this many quarter cells a tick, or is new, solid or free gas |
//! | 33 to 63 | Is *swept*: Pressure moves it, and Fall and Flow do not. The rest above 32 is its foam |
//! | 64 to 127 | Was just *thrown*, at a vertical velocity that is in the low six bits. Its grain has the sideways one |
//! | 128 | Rests |
//! | 161 to 191 | Is swept, and counts as resting too |
//! | 192 | Rests, afloat |

use crate::baked::key;

/// A powder or liquid that is supported, or a gas that is held as a bubble.
pub const RESTING: u8 = 0x80;
/// A resting powder whose support is, further down, a liquid.
pub const AFLOAT: u8 = 0x40;
/// The bits of a falling speed.
pub const SPEED: u8 = 0x3f;
/// The greatest falling speed.
pub const TOP_SPEED: u8 = 32;
/// The greatest foam of a swept cell.
pub const MOST_FOAM: u8 = SPEED - TOP_SPEED;
/// How many steps of a thrown cell's velocity make a cell a tick, sideways and vertically.
pub const THROW_STEPS: [i32; 2] = [16, 4];

#[inline(always)]
pub fn is_swept(bits: u8) -> bool {
    (bits & !RESTING).wrapping_sub(TOP_SPEED + 1) < MOST_FOAM
}

#[inline(always)]
pub fn is_thrown(bits: u8) -> bool {
    bits & (RESTING | AFLOAT) == AFLOAT
}

/// The foam of a swept cell, from 1 to [`MOST_FOAM`].
#[inline(always)]
pub fn foam(bits: u8) -> u8 {
    bits & MOST_FOAM
}

/// [`Cell::foam`](super::Cell::foam) of a cell with this key. `foam_of` in [`wgsl`](super::wgsl) mirrors it.
#[inline(always)]
pub fn whiteness(key: u8, bits: u8) -> u8 {
    let steps = if (key & key::LIQUID != 0) & is_swept(bits) { foam(bits).wrapping_sub(1) } else { 0 };
    (u16::from(steps) * 17 / 2) as u8
}

/// The motion and the grain of a cell that is thrown at a velocity in [`THROW_STEPS`].
pub fn thrown([across, up]: [i8; 2]) -> [u8; 2] {
    [AFLOAT | up.clamp(-32, 31).cast_unsigned() & SPEED, across.cast_unsigned()]
}
