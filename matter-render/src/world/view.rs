//! What part of a world to show, and how.

use glam::{Vec3, Vec4};
use matter_core::Color;

use crate::RenderError;
use crate::color::from_bytes;
use crate::error::{check_size, within};

/// What a picture shows of each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Its surface from the render library, lit. With no library this is [`Self::Plain`].
    #[default]
    Shaded,
    /// Its authored colour.
    Plain,
    /// Dark blue at 0 °C, through red and yellow, to white at 255 °C.
    Temperature,
    /// A different colour for each substance ID.
    Ids,
    /// Its authored colour, with the chunks that are awake marked in green.
    AwakeChunks,
}

/// How cells meet in a shaded picture. The other styles are always crisp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// Along rounded, anti-aliased outlines.
    #[default]
    Smooth,
    /// As rectangles.
    Crisp,
}

/// The light on a shaded world. Start from the default and set fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldLight {
    /// Towards the light, with y up and z towards the viewer. Its length does not matter.
    pub direction: [f32; 3],
    /// Multiplies all that does not glow. Dark blue makes a night.
    pub color: Color,
    /// The share of the light that comes from all round, from 0 to 1.
    pub ambient: f32,
    /// How strongly what glows lights its surroundings, from 0 to 8.
    pub glow: f32,
}

impl Default for WorldLight {
    fn default() -> Self {
        Self { direction: [-0.45, 0.65, 0.6], color: Color([255; 4]), ambient: 0.35, glow: 1.0 }
    }
}

impl WorldLight {
    pub(crate) fn unit_direction(&self) -> Vec3 {
        Vec3::from(self.direction).normalize_or(Vec3::Z)
    }
}

/// A picture of a world. By default it shows the whole world, shaded and smooth, on a transparent background.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct View {
    pub(crate) size: [u32; 2],
    pub(crate) region: Option<[f64; 4]>,
    pub(crate) style: Style,
    pub(crate) edges: Edges,
    pub(crate) light: WorldLight,
    pub(crate) background: Color,
    pub(crate) flip: bool,
    pub(crate) premultiplied: bool,
    stride: Option<usize>,
}

impl View {
    /// The greatest width and height of a picture.
    pub const MAX_SIDE: u32 = 16_384;

    /// A picture of this many pixels.
    pub fn new(width: u32, height: u32) -> Self {
        let (style, edges, light, background) = Default::default();
        let size = [width, height];
        Self {
            size,
            region: None,
            style,
            edges,
            light,
            background,
            flip: false,
            premultiplied: false,
            stride: None,
        }
    }

    /// The part of the world that fills the picture, in cells from its bottom-left corner.
    ///
    /// It may reach beyond the world. Cells are square if it has the shape of the picture. A pixel may span from
    /// 1/1024 of a cell to 1024 cells.
    pub fn region(self, x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { region: Some([x, y, width, height]), ..self }
    }

    /// Shaded, plain, or one of the debug views.
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Smooth or crisp.
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// The light, if it is shaded.
    pub fn light(self, light: WorldLight) -> Self {
        Self { light, ..self }
    }

    /// What shows beyond the world, in empty cells and through translucent ones.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Whether the lowest row comes first, as OpenGL and Unity textures have it.
    pub fn flip(self, flip: bool) -> Self {
        Self { flip, ..self }
    }

    /// Whether the CPU writes colours multiplied by their alpha, as a GPU's target always gets them.
    pub fn premultiplied(self, premultiplied: bool) -> Self {
        Self { premultiplied, ..self }
    }

    /// The bytes from one row of the caller's buffer to the next. Default: four for each pixel.
    pub fn stride(self, bytes: usize) -> Self {
        Self { stride: Some(bytes), ..self }
    }

    pub(crate) fn row_bytes(&self) -> usize {
        self.stride.unwrap_or(4 * self.size[0] as usize)
    }

    /// Premultiplied.
    pub(crate) fn backdrop(&self) -> Vec4 {
        let color = from_bytes(self.background.0);
        color.with_w(1.0) * color.w
    }

    pub(crate) fn check(&self) -> Result<(), RenderError> {
        check_size(self.size, Self::MAX_SIDE)?;
        for part in self.light.direction {
            within("a part of the light's direction", part, -1e9, 1e9)?;
        }
        within("the light's ambient share", self.light.ambient, 0.0, 1.0)?;
        within("the light's glow", self.light.glow, 0.0, 8.0)
    }

    pub(crate) fn check_buffer(&self, given: usize) -> Result<(), RenderError> {
        let [width, height] = self.size.map(u64::from);
        within("the stride", self.row_bytes() as f64, 4.0 * width as f64, u32::MAX.into())?;
        let needed = self.row_bytes() as u64 * (height - 1) + 4 * width;
        if (given as u64) < needed { Err(RenderError::BufferSize { given, needed }) } else { Ok(()) }
    }
}
