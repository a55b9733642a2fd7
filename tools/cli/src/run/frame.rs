//! One tick of a world, as raw cells or as pixels.

use std::io::Write;

use anyhow::Result;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use matter_core::{Cell, Color, Rect, Simulation};
use matter_render::{CellView, RenderOptions, render};

const BACKGROUND: Color = Color([0x12, 0x14, 0x20, 0xff]);
/// The world is read in bands, since a copy of the largest would take 2 GiB.
const BAND_ROWS: u32 = 64;

pub fn write_cells(simulation: &Simulation, file: &mut impl Write) -> Result<()> {
    let encode = |cell: &Cell| [cell.substance().0.to_le_bytes(), cell.temperature().to_le_bytes()];
    for band in bands(simulation) {
        let cells: Vec<_> = simulation.region(band)?.iter().map(encode).collect();
        file.write_all(cells.as_flattened().as_flattened())?;
    }
    Ok(())
}

pub fn write_png(simulation: &Simulation, file: &mut impl Write) -> Result<()> {
    let Rect { width, height, .. } = simulation.bounds();
    let pixels = pixels(simulation)?;
    Ok(PngEncoder::new(file).write_image(pixels.as_flattened(), width, height, ExtendedColorType::Rgba8)?)
}

/// Opaque RGBA, top row first.
pub fn pixels(simulation: &Simulation) -> Result<Vec<[u8; 4]>> {
    let Rect { width, height, .. } = simulation.bounds();
    let options = RenderOptions::default().background(BACKGROUND);
    let mut pixels = vec![[0; 4]; width as usize * height as usize];
    for (band, rows) in bands(simulation).zip(pixels.rchunks_mut((width * BAND_ROWS) as usize)) {
        let cells = simulation.region(band)?;
        render(
            CellView::new(&cells, width, band.height)?,
            simulation.database(),
            options,
            rows.as_flattened_mut(),
        )?;
    }
    Ok(pixels)
}

/// From the bottom up.
fn bands(simulation: &Simulation) -> impl Iterator<Item = Rect> {
    let Rect { width, height, .. } = simulation.bounds();
    (0..height)
        .step_by(BAND_ROWS as usize)
        .map(move |y| Rect::new(0, y as i32, width, BAND_ROWS.min(height - y)))
}
