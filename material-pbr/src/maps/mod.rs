//! Images, and the textures that are made of them.

pub(crate) mod convention;
mod coverage;
mod fringe;
mod image;
mod mips;
mod sampling;
mod texel;

use glam::{Vec3, Vec4};
pub use sampling::{Filter, Sampler, Wrap};
pub use texel::Format;

pub use self::image::Image;
pub(crate) use self::image::{Depth, MAX_IMAGE_BYTES, no_memory_for};
use crate::Problem;
use crate::color::{decode_rgba, encode_rgba};

const MEMORY: &str = "there is memory for the texture";

/// What a map's values mean, which decides how they are stored and averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// sRGB, or linear from an EXR file, with linear alpha.
    Color,
    /// Unit vectors, with -1 to 1 stored as 0 to 1.
    Normal,
    /// The red channel.
    Scalar,
    /// Four scalars.
    Packed,
}

/// What a colour map's alpha is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Alpha {
    /// Nothing: the material is opaque, so a clear texel's colour counts as much as any.
    Ignored,
    /// It weighs the colours in the mips, and no more is known.
    Weight,
    Blended,
    /// With the bits of the cutoff.
    CutOut(u32),
}

/// One level of a texture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// In the texture's [`Format`], top row first, with no padding.
    pub bytes: Vec<u8>,
}

/// An image made ready for one purpose, with its mips. A GPU can take its levels as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    format: Format,
    purpose: Purpose,
    sampler: Sampler,
    is_live: bool,
    levels: Vec<Level>,
}

impl Texture {
    /// Converts an image, and makes mips down to 1 x 1 if the sampler has them.
    ///
    /// # Panics
    /// If memory runs out, as do [`Self::cut_out`] and [`Self::live`]. For other people's files use [`Self::try_new`].
    pub fn new(image: Image, purpose: Purpose, sampler: Sampler) -> Self {
        Self::with_mips(image, purpose, sampler, Alpha::Weight).expect(MEMORY)
    }

    /// As [`Self::new`]. `name` is for the message.
    ///
    /// # Errors
    /// If there is no memory for it.
    pub fn try_new(image: Image, purpose: Purpose, sampler: Sampler, name: &str) -> Result<Self, Problem> {
        let size = image.size();
        Self::with_mips(image, purpose, sampler, Alpha::Weight).ok_or_else(|| no_memory_for(size, name))
    }

    /// A colour map that is blended by its alpha. Clear texels take the colour of the visible ones beside them, so
    /// that filtering leaves no fringe. `name` is for the message.
    ///
    /// # Errors
    /// If there is no memory for it.
    pub fn translucent(image: Image, sampler: Sampler, name: &str) -> Result<Self, Problem> {
        let size = image.size();
        Self::with_mips(image, Purpose::Color, sampler, Alpha::Blended)
            .ok_or_else(|| no_memory_for(size, name))
    }

    /// As [`Self::translucent`], where the filtered alpha reaches `cutoff` over the same share of every level.
    pub fn cut_out(image: Image, sampler: Sampler, cutoff: f32) -> Self {
        Self::with_mips(image, Purpose::Color, sampler, Alpha::CutOut(cutoff.to_bits())).expect(MEMORY)
    }

    /// An image that the host draws, in display sRGB. It has no mips, and a colour is decoded after filtering.
    pub fn live(image: Image, purpose: Purpose, sampler: Sampler) -> Self {
        Self::try_live(image, purpose, sampler).expect(MEMORY)
    }

    /// `None` if there is no memory for it.
    pub(crate) fn try_live(image: Image, purpose: Purpose, sampler: Sampler) -> Option<Self> {
        let (format, sampler) = (Format::Rgba8, Sampler { mipmaps: false, ..sampler });
        let is_linear = image.depth() == Depth::Float && purpose == Purpose::Color;
        let level = if is_linear { format.convert(image, encode_rgba) } else { format.keep(image) }?;
        Some(Self { format, purpose, sampler, is_live: true, levels: vec![level] })
    }

    /// `None` if there is no memory for it.
    pub(crate) fn with_mips(image: Image, purpose: Purpose, sampler: Sampler, alpha: Alpha) -> Option<Self> {
        let format = match (purpose, image.depth()) {
            (Purpose::Color, Depth::Byte) => Format::Srgba8,
            (Purpose::Color, Depth::Float) => Format::Rgba32Float,
            (Purpose::Scalar, Depth::Byte) => Format::R8,
            (Purpose::Scalar, _) => Format::R16,
            (_, Depth::Byte) => Format::Rgba8,
            _ => Format::Rgba16,
        };
        let level = match (purpose, format) {
            // No GPU decodes sRGB of 16 bits.
            (Purpose::Color, Format::Rgba16) => format.convert(image, decode_rgba),
            // Scanned normals are far from unit length, and the longer ones would outweigh the rest.
            (Purpose::Normal, _) => format.convert(image, |stored| store_normal(load_normal(stored))),
            _ => format.keep(image),
        }?;
        let cutoff = if let Alpha::CutOut(bits) = alpha { Some(f32::from_bits(bits)) } else { None };
        let mut levels = match cutoff {
            _ if !sampler.mipmaps => Vec::new(),
            Some(cutoff) => coverage::chain(&level, format, sampler, cutoff)?,
            None if alpha == Alpha::Ignored && purpose == Purpose::Color && !format.is_opaque(&level) => {
                mips::chain(&level, format, Purpose::Packed, |_, _| {})?
            }
            None => mips::chain(&level, format, purpose, |_, _| {})?,
        };
        levels.insert(0, level);
        if matches!(alpha, Alpha::Blended | Alpha::CutOut(_)) {
            levels.iter_mut().for_each(|level| fringe::remove(level, format, sampler.wrap, cutoff));
        }
        Some(Self { format, purpose, sampler, is_live: false, levels })
    }

    /// How its texels are stored.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What they mean.
    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// How it is sampled.
    pub fn sampler(&self) -> Sampler {
        self.sampler
    }

    /// Whether the host draws it.
    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// The largest first. Each side of the next is half as long, rounded down.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The width and height of the largest level.
    pub fn size(&self) -> [u32; 2] {
        [self.levels[0].width, self.levels[0].height]
    }

    /// The texel that a shader would read: colour in linear light, all else as stored. `None` outside.
    pub fn texel(&self, level: usize, x: u32, y: u32) -> Option<Vec4> {
        let level = self.levels.get(level).filter(|level| x < level.width && y < level.height)?;
        Some(self.format.read(&level.bytes, y as usize * level.width as usize + x as usize))
    }

    /// The same normal map in the other convention.
    pub(crate) fn with_green_reversed(&self) -> Self {
        let mut texture = self.clone();
        for Level { bytes, .. } in &mut texture.levels {
            match self.format {
                Format::Rgba8 => {
                    bytes.as_chunks_mut::<4>().0.iter_mut().for_each(|texel| texel[1] = !texel[1])
                }
                _ => bytes
                    .as_chunks_mut::<8>()
                    .0
                    .iter_mut()
                    .for_each(|texel| (texel[2], texel[3]) = (!texel[2], !texel[3])),
            }
        }
        texture
    }

    pub(crate) fn longest_side(&self) -> u32 {
        self.size()[0].max(self.size()[1])
    }

    /// What a colour has to be divided by to fit in 0 to 1.
    pub(crate) fn peak(&self) -> f32 {
        let bytes = if self.format == Format::Rgba32Float { &self.levels[0].bytes[..] } else { &[] };
        bytes.as_chunks().0.iter().map(|&value| f32::from_ne_bytes(value)).fold(1.0, f32::max)
    }
}

/// A map of two channels has no blue, which would point straight into the surface. Its z is rebuilt from x and y.
#[inline]
pub(crate) fn load_normal(stored: Vec4) -> Vec3 {
    let normal = stored.truncate() * 2.0 - 1.0;
    if stored.z < 0.125 {
        normal.with_z((1.0 - normal.truncate().length_squared()).max(0.0).sqrt())
    } else {
        normal
    }
}

pub(crate) fn store_normal(normal: Vec3) -> Vec4 {
    // Mid grey, and normals that cancel out, have no direction but that of their rounding.
    let unit = if normal.length_squared() > 1e-4 { normal.normalize_or(Vec3::Z) } else { Vec3::Z };
    (unit * 0.5 + 0.5).extend(1.0)
}
