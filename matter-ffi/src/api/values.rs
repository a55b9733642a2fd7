//! Values

use material_pbr::glam::Vec3;
use matter_core::{Color, Rect};

use super::prelude::*;

/// A rectangle of cells or pixels.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterRect {
    /// The rectangle's leftmost column.
    pub x: i32,
    /// The rectangle's first row. In a rectangle of cells, the first row is the lowest row.
    pub y: i32,
    /// The number of columns that the rectangle covers.
    pub width: u32,
    /// The number of rows that the rectangle covers.
    pub height: u32,
}

/// An sRGB colour with alpha. Each channel is from 0 to 255.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterColor {
    /// The red channel, from 0 to 255.
    pub r: u8,
    /// The green channel, from 0 to 255.
    pub g: u8,
    /// The blue channel, from 0 to 255.
    pub b: u8,
    /// The alpha channel, from 0 for transparent to 255 for opaque.
    pub a: u8,
}

/// A position or a direction in a world, in cells.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterVec2 {
    /// The x component, in cells. Positive x points right.
    pub x: f32,
    /// The y component, in cells. Positive y points up.
    pub y: f32,
}

/// A position, a direction or a linear colour.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterVec3 {
    /// The x component of a vector, or the red channel of a colour.
    pub x: f32,
    /// The y component of a vector, or the green channel of a colour.
    pub y: f32,
    /// The z component of a vector, or the blue channel of a colour.
    pub z: f32,
}

impl From<MatterRect> for Rect {
    fn from(MatterRect { x, y, width, height }: MatterRect) -> Self {
        Self::new(x, y, width, height)
    }
}

impl From<Rect> for MatterRect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<MatterColor> for Color {
    fn from(color: MatterColor) -> Self {
        Self(bytemuck::cast(color))
    }
}

impl From<Color> for MatterColor {
    fn from(color: Color) -> Self {
        bytemuck::cast(color.0)
    }
}

impl From<MatterVec2> for [f32; 2] {
    fn from(MatterVec2 { x, y }: MatterVec2) -> Self {
        [x, y]
    }
}

impl From<[f32; 2]> for MatterVec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<MatterVec3> for Vec3 {
    fn from(MatterVec3 { x, y, z }: MatterVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for MatterVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}
