//! Gives clear texels the colour of the visible ones beside them.
//!
//! A filter mixes colour and alpha separately, so the colour of a clear texel, often black, would show at every edge.

use glam::Vec4;

use super::{Format, Level, Wrap};

/// Lossy images leave a little alpha in what is meant to be clear.
const LEAST_VISIBLE: f32 = 1.0 / 16.0;

/// Changes no alpha, and no texel that is visible. A `cutoff` can make fainter texels visible.
pub fn remove(level: &mut Level, format: Format, wrap: Wrap, cutoff: Option<f32>) {
    let least = cutoff.map_or(LEAST_VISIBLE, |cutoff| cutoff.min(LEAST_VISIBLE));
    let (width, height) = (level.width as usize, level.height as usize);
    let is_visible: Vec<bool> = match format {
        Format::Srgba8 => {
            level.bytes.as_chunks::<4>().0.iter().map(|texel| f32::from(texel[3]) >= least * 255.0).collect()
        }
        _ => (0..width * height).map(|index| format.read(&level.bytes, index).w >= least).collect(),
    };
    let around = |place: usize, length: usize| {
        let (before, after) = if wrap == Wrap::Repeat { (length - 1, 0) } else { (0, length - 1) };
        [place.checked_sub(1).unwrap_or(before), place, if place + 1 < length { place + 1 } else { after }]
    };
    let mut has_visible = vec![false; width];
    for y in (0..height).filter(|y| is_visible[y * width..][..width].contains(&false)) {
        let rows = around(y, height).map(|row| row * width);
        let [above, own, below] = rows.map(|row| &is_visible[row..][..width]);
        (0..width).for_each(|x| has_visible[x] = above[x] | own[x] | below[x]);
        for x in (0..width).filter(|&x| !own[x]) {
            let columns = around(x, width);
            if columns.iter().any(|&column| has_visible[column]) {
                let neighbours = rows.into_iter().flat_map(|row| columns.map(|column| row + column));
                let colors = neighbours
                    .filter(|&index| is_visible[index])
                    .map(|index| format.read(&level.bytes, index));
                let sum: Vec4 = colors.map(|color| color.with_w(1.0) * color.w).sum();
                let alpha = format.read(&level.bytes, y * width + x).w;
                format.write(&mut level.bytes, y * width + x, (sum / sum.w).with_w(alpha));
            }
        }
    }
}
