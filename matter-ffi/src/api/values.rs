//! Values

use material_pbr::glam::Vec3;
use matter_core::{Color, Rect};

use super::prelude::*;

/// A rectangle of cells or pixels.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterRect {
    /// The leftmost column.
    pub x: i32,
    /// The first row, which of cells is the lowest.
    pub y: i32,
    /// How many columns it covers.
    pub width: u32,
    /// How many rows it covers.
    pub height: u32,
}

/// An sRGB colour. Each part is from 0 to 255.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterColor {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

/// A position or a direction in a world, in cells.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterVec2 {
    /// To the right.
    pub x: f32,
    /// Upwards.
    pub y: f32,
}

/// A position, a direction or a linear colour.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterVec3 {
    /// Or red.
    pub x: f32,
    /// Or green.
    pub y: f32,
    /// Or blue.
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
