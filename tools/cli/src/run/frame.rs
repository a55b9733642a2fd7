//! One tick of a world, as raw cells.

use std::io::Write;

use anyhow::Result;
use matter_core::{Cell, Rect, Simulation};

/// The world is read in bands, since a copy of the largest would take 2 GiB.
const BAND_ROWS: u32 = 64;

pub fn write_cells(simulation: &Simulation, file: &mut impl Write) -> Result<()> {
    let encode = |cell: &Cell| [cell.substance().0.to_le_bytes(), cell.temperature().to_le_bytes()];
    for band in bands(simulation) {
        let cells: Vec<_> = simulation.cells(band)?.iter().map(encode).collect();
        file.write_all(cells.as_flattened().as_flattened())?;
    }
    Ok(())
}

/// From the bottom up.
fn bands(simulation: &Simulation) -> impl Iterator<Item = Rect> {
    let Rect { width, height, .. } = simulation.bounds();
    (0..height)
        .step_by(BAND_ROWS as usize)
        .map(move |y| Rect::new(0, y as i32, width, BAND_ROWS.min(height - y)))
}
