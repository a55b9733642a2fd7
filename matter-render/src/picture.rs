//! Fills a caller's buffer, one pixel for each cell.

use matter_core::{BakedDatabase, Color};

use crate::authored_color::{Appearance, over};
use crate::{CellView, RenderError};

/// How to lay a picture out. The default has the top row first, on a transparent background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct RenderOptions {
    flip: bool,
    background: Color,
}

impl RenderOptions {
    /// Whether to write the lowest row first, as OpenGL and Unity textures have it.
    pub fn flip(self, flip: bool) -> Self {
        Self { flip, ..self }
    }

    /// What shows in empty cells and through translucent ones.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }
}

/// Writes one sRGB pixel with straight alpha for each cell.
///
/// # Errors
/// If `rgba` is not [`CellView::rgba_len`] long, or a cell's substance is not in `database`.
pub fn render(
    view: CellView<'_>,
    database: &BakedDatabase,
    options: RenderOptions,
    rgba: &mut [u8],
) -> Result<(), RenderError> {
    if rgba.len() != view.rgba_len() {
        return Err(RenderError::BufferSize { given: rgba.len(), needed: view.rgba_len() });
    }
    let Some(highest) = view.cells.iter().map(|cell| cell.substance()).max() else { return Ok(()) };
    let unknown = RenderError::UnknownSubstance { id: highest.0 };
    let mut appearance = Appearance::of(database, highest).ok_or(unknown)?;

    let mut cell_rows = view.cells.chunks_exact(view.width);
    let next_row = || if options.flip { cell_rows.next() } else { cell_rows.next_back() };
    let pixel_rows = rgba.as_chunks_mut::<4>().0.chunks_exact_mut(view.width);
    for (pixels, cells) in pixel_rows.zip(std::iter::from_fn(next_row)) {
        for (pixel, &cell) in pixels.iter_mut().zip(cells) {
            if cell.is_empty() {
                *pixel = options.background.0;
                continue;
            }
            if cell.substance() != appearance.substance {
                appearance =
                    Appearance::of(database, cell.substance()).expect("IDs below a known one are known");
            }
            *pixel = over(appearance.color(cell), options.background).0;
        }
    }
    Ok(())
}
