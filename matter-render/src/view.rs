//! Cells lent to the renderer.

use matter_core::Cell;

use crate::RenderError;

/// A borrowed rectangle of cells, lowest row first, as a simulation reads them out.
#[derive(Clone, Copy, Debug)]
pub struct CellView<'a> {
    pub(crate) cells: &'a [Cell],
    pub(crate) width: usize,
}

impl<'a> CellView<'a> {
    /// # Errors
    /// If there are not `width` x `height` cells.
    pub fn new(cells: &'a [Cell], width: u32, height: u32) -> Result<Self, RenderError> {
        if cells.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(RenderError::CellCount { given: cells.len(), width, height });
        }
        Ok(Self { cells, width: width as usize })
    }

    /// How many bytes its picture takes.
    pub fn rgba_len(self) -> usize {
        self.cells.len() * 4
    }
}
