//! Mips of a cut-out that cover as much as its largest level does. Plain ones fill in or dissolve.

use super::{Format, Level, Purpose, mips};
use crate::noise::scramble;

pub fn chain(top: &Level, format: Format, cutoff: f32) -> Option<Vec<Level>> {
    let mut alphas: Vec<Vec<f32>> = Vec::new();
    let mut levels = mips::chain(top, format, Purpose::Color, |level, row| {
        alphas.resize_with(alphas.len().max(level + 1), Vec::new);
        alphas[level].extend(row.iter().map(|sum| sum.w));
    })?;
    let texels = top.width as usize * top.height as usize;
    let covered = (0..texels).filter(|&index| format.read(&top.bytes, index).w >= cutoff).count();
    for (level, alphas) in levels.iter_mut().zip(alphas) {
        let wanted = (covered as f64 / texels as f64 * alphas.len() as f64).round() as usize;
        cover(level, format, &alphas, wanted, cutoff);
    }
    Some(levels)
}

/// Scales alpha so that the `wanted` most opaque texels reach the cutoff, and no other does.
fn cover(level: &mut Level, format: Format, alphas: &[f32], wanted: usize, cutoff: f32) {
    // A regular pattern averages to equal values, among which chance has to choose.
    let rank = |index: usize| u64::from(alphas[index].to_bits()) << 32 | u64::from(scramble(index as u32));
    let mut ranks: Vec<u64> = (0..alphas.len()).map(rank).collect();
    let alpha_of = |rank: u64| f32::from_bits((rank >> 32) as u32);
    let hidden = alphas.len() - wanted;
    let least_shown = (wanted > 0).then(|| *ranks.select_nth_unstable(hidden).1);
    let most_hidden = ranks[..hidden].iter().copied().max();
    // The scale is as near to 1 as puts the cutoff between those two.
    let threshold = cutoff.min(least_shown.map_or(f32::MAX, alpha_of)).max(most_hidden.map_or(0.0, alpha_of));
    let first_step = (cutoff * 255.0).ceil();
    for (index, alpha) in alphas.iter().enumerate() {
        let scaled = (alpha * cutoff / threshold).min(1.0);
        let is_shown = least_shown.is_some_and(|least| rank(index) >= least);
        // Rounding to a byte must not carry it across.
        let alpha =
            if is_shown { scaled.max(first_step / 255.0) } else { scaled.min((first_step - 1.0) / 255.0) };
        let color = format.read(&level.bytes, index);
        format.write(&mut level.bytes, index, color.with_w(alpha));
    }
}
