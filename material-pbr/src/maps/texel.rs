//! How texels are stored.

use std::sync::LazyLock;

use glam::Vec4;

use super::{Depth, Image, Level};
use crate::color::{linear_to_srgb, srgb_to_linear};

/// The layout of a texel. Integer channels stand for values from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The format with four bytes per texel, of which the first three are sRGB.
    Srgba8,
    /// The format with four linear bytes per texel.
    Rgba8,
    /// The format with one byte per texel.
    R8,
    /// The format with four `u16`s per texel. Colours are linear.
    Rgba16,
    /// The format with one unsigned 16-bit integer per texel.
    R16,
    /// The format with four `f32`s per texel. Colours are linear, and may exceed 1.
    Rgba32Float,
}

/// Enough that a step is a fifth of sRGB's finest.
const LINEAR_STEPS: usize = 1 << 14;

pub struct SrgbTables {
    pub linear: [f32; 256],
    encoded: [u8; LINEAR_STEPS],
}

pub static SRGB: LazyLock<SrgbTables> = LazyLock::new(|| SrgbTables {
    linear: std::array::from_fn(|byte| srgb_to_linear(byte as f32 / 255.0)),
    encoded: std::array::from_fn(|step| {
        (linear_to_srgb(step as f32 / (LINEAR_STEPS - 1) as f32) * 255.0 + 0.5) as u8
    }),
});

impl SrgbTables {
    #[inline(always)]
    pub fn encode(&self, linear: Vec4) -> [u8; 4] {
        const STEPS: f32 = (LINEAR_STEPS - 1) as f32;
        let [red, green, blue, alpha] = rounded(linear, Vec4::new(STEPS, STEPS, STEPS, 255.0));
        let encoded = |step: u32| self.encoded[step as usize % LINEAR_STEPS];
        [encoded(red), encoded(green), encoded(blue), alpha as u8]
    }
}

/// Scales values from 0 to 1, and leaves the nearest whole numbers in the low 16 bits.
#[inline(always)]
fn rounded(values: Vec4, scale: Vec4) -> [u32; 4] {
    // Adding 2²³ rounds all four at once, where a cast would saturate each by itself.
    (values.max(Vec4::ZERO).min(Vec4::ONE) * scale + 8_388_608.0).to_array().map(f32::to_bits)
}

impl Format {
    /// Returns the size of one texel, in bytes.
    pub fn bytes(self) -> usize {
        let (channels, depth) = self.layout();
        channels * depth as usize
    }

    pub(crate) fn layout(self) -> (usize, Depth) {
        match self {
            Self::Srgba8 | Self::Rgba8 => (4, Depth::Byte),
            Self::R8 => (1, Depth::Byte),
            Self::Rgba16 => (4, Depth::Short),
            Self::R16 => (1, Depth::Short),
            Self::Rgba32Float => (4, Depth::Float),
        }
    }

    /// A scalar comes as (value, 0, 0, 1), as from a GPU.
    #[inline(always)]
    pub(super) fn read(self, bytes: &[u8], index: usize) -> Vec4 {
        match self {
            Self::Srgba8 => {
                let ([red, green, blue, alpha], linear) = (bytes.as_chunks().0[index], &SRGB.linear);
                Vec4::new(
                    linear[usize::from(red)],
                    linear[usize::from(green)],
                    linear[usize::from(blue)],
                    f32::from(alpha) / 255.0,
                )
            }
            Self::Rgba8 => Vec4::from(bytes.as_chunks::<4>().0[index].map(f32::from)) / 255.0,
            Self::R8 => Vec4::W.with_x(f32::from(bytes[index]) / 255.0),
            Self::Rgba16 => {
                Vec4::from(bytemuck::cast::<[u8; 8], [u16; 4]>(bytes.as_chunks().0[index]).map(f32::from))
                    / 65_535.0
            }
            Self::R16 => Vec4::W.with_x(f32::from(u16::from_ne_bytes(bytes.as_chunks().0[index])) / 65_535.0),
            Self::Rgba32Float => Vec4::from(bytemuck::cast::<[u8; 16], [f32; 4]>(bytes.as_chunks().0[index])),
        }
    }

    /// The reverse of [`Self::read`].
    #[inline(always)]
    pub(super) fn write(self, bytes: &mut [u8], index: usize, value: Vec4) {
        let shorts = || rounded(value, Vec4::splat(65_535.0)).map(|bits| bits as u16);
        match self {
            Self::Srgba8 => bytes.as_chunks_mut().0[index] = SRGB.encode(value),
            Self::Rgba8 => {
                bytes.as_chunks_mut().0[index] = rounded(value, Vec4::splat(255.0)).map(|bits| bits as u8)
            }
            Self::R8 => bytes[index] = rounded(value, Vec4::splat(255.0))[0] as u8,
            Self::Rgba16 => bytes.as_chunks_mut::<8>().0[index] = bytemuck::cast(shorts()),
            Self::R16 => bytes.as_chunks_mut().0[index] = shorts()[0].to_ne_bytes(),
            Self::Rgba32Float => bytes.as_chunks_mut::<16>().0[index] = bytemuck::cast(value.to_array()),
        }
    }

    /// Whether every texel of a colour map has an alpha of 1.
    pub(super) fn is_opaque(self, Level { bytes, .. }: &Level) -> bool {
        match self {
            Self::Srgba8 => bytes.as_chunks::<4>().0.iter().fold(255, |least, texel| least & texel[3]) == 255,
            _ => (0..bytes.len() / self.bytes()).all(|index| self.read(bytes, index).w == 1.0),
        }
    }

    /// The image's values as they are, without a copy if its layout is this one.
    pub(super) fn keep(self, image: Image) -> Option<Level> {
        let ([width, height], (channels, depth)) = (image.size(), self.layout());
        let raw = if self == Self::Srgba8 { Self::Rgba8 } else { self };
        image.into_bytes(channels, depth).map_or_else(
            |image| raw.convert(image, |value| value),
            |bytes| Some(Level { width, height, bytes }),
        )
    }

    pub(super) fn convert(self, image: Image, change: impl Fn(Vec4) -> Vec4) -> Option<Level> {
        let mut level = self.blank(image.size())?;
        image
            .pixels()
            .enumerate()
            .for_each(|(index, value)| self.write(&mut level.bytes, index, change(value)));
        Some(level)
    }

    /// `None` if there is no memory for it, as from all that make levels.
    pub(super) fn blank(self, [width, height]: [u32; 2]) -> Option<Level> {
        let length = (width as usize * height as usize).checked_mul(self.bytes())?;
        Some(Level { width, height, bytes: bytemuck::try_zeroed_vec(length).ok()? })
    }
}
