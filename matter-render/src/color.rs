//! Four bytes as four numbers from 0 to 1, and back. Neither changes their encoding.

use glam::Vec4;

#[inline]
pub fn from_bytes(bytes: [u8; 4]) -> Vec4 {
    Vec4::from(bytes.map(f32::from)) / 255.0
}

#[inline]
pub fn to_bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(|part| (part * 255.0 + 0.5) as u8)
}
