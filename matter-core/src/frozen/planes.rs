//! The cells of a chunk as they are stored: each byte of [`Cell::state`] as one plane, deflated.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;

use crate::cell::Cell;

/// Higher levels take several times as long, and gain little on the random grain bytes.
const LEVEL: u8 = 2;

pub(crate) struct Planes(Vec<u8>);

impl Planes {
    pub fn empty(area: usize) -> Self {
        Self(vec![0; area * Cell::STATE_BYTES])
    }

    pub fn of(cells: &[Cell]) -> Self {
        let mut planes = Self::empty(cells.len());
        for (index, cell) in cells.iter().enumerate() {
            for (plane, byte) in cell.state().into_iter().enumerate() {
                planes.0[plane * cells.len() + index] = byte;
            }
        }
        planes
    }

    /// The cells, without their cached bytes.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let area = self.0.len() / Cell::STATE_BYTES;
        (0..area)
            .map(move |index| Cell::from_state(std::array::from_fn(|plane| self.0[plane * area + index])))
    }

    /// What differs from `other`. Doing it twice undoes it.
    pub fn xor(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own ^= other);
        self
    }

    /// No bytes at all if every plane is zero.
    pub fn pack(&self) -> Vec<u8> {
        if self.0.iter().all(|&byte| byte == 0) { Vec::new() } else { compress_to_vec(&self.0, LEVEL) }
    }

    /// Unpacking never writes more than `area` cells, whatever `packed` holds.
    pub fn unpack(packed: &[u8], area: usize) -> Result<Self, String> {
        let mut planes = Self::empty(area);
        let length = planes.0.len();
        let whole = packed.is_empty()
            || decompress_slice_iter_to_slice(&mut planes.0, [packed].into_iter(), false, false)
                == Ok(length);
        if whole { Ok(planes) } else { Err("a chunk does not inflate to its size".into()) }
    }
}
