//! Mip chains, by a box filter that is exact for odd sizes too.
//!
//! Rows stream through all levels at once. So each level is made from unrounded values, which never leave the cache.

use glam::Vec4;

use super::texel::SRGB;
use super::{Format, Level, Purpose, load_normal, store_normal};

/// Added to alpha where it weighs a colour, so that what is wholly transparent keeps its plain average.
const LEAST_WEIGHT: f32 = 1.0 / 1_048_576.0;

/// The levels under `top`. `observe` sees each row before it is rounded, with the index of its level among them.
pub fn chain(
    top: &Level,
    format: Format,
    purpose: Purpose,
    observe: impl FnMut(usize, &[Vec4]),
) -> Option<Vec<Level>> {
    match (purpose, format) {
        (Purpose::Color, Format::Srgba8) => srgb_chain(top, observe),
        (Purpose::Color, _) => {
            let weighted = |color: Vec4| color.with_w(1.0) * (color.w + LEAST_WEIGHT);
            any_chain(top, format, weighted, |sum| (sum / sum.w).with_w(sum.w - LEAST_WEIGHT), observe)
        }
        (Purpose::Normal, _) => any_chain(
            top,
            format,
            |stored| load_normal(stored).extend(0.0),
            |sum| store_normal(sum.truncate()),
            observe,
        ),
        (Purpose::Scalar | Purpose::Packed, _) => any_chain(top, format, |value| value, |sum| sum, observe),
    }
}

/// `load` gives what can be averaged, and `store` takes that back.
fn any_chain(
    top: &Level,
    format: Format,
    load: impl Fn(Vec4) -> Vec4,
    store: impl Fn(Vec4) -> Vec4,
    observe: impl FnMut(usize, &[Vec4]),
) -> Option<Vec<Level>> {
    let source = |x: usize, y: usize| load(format.read(&top.bytes, y * top.width as usize + x));
    let write = |row: &[Vec4], bytes: &mut [u8]| {
        row.iter().enumerate().for_each(|(x, &sum)| format.write(bytes, x, store(sum)))
    };
    cascade(top, format, |y, row| reduce([top.width, top.height], y, row, source), write, observe)
}

/// The usual case, with each channel's table laid out so that a texel is two sums and a product.
fn srgb_chain(top: &Level, observe: impl FnMut(usize, &[Vec4])) -> Option<Vec<Level>> {
    let srgb = &*SRGB;
    let table = |axis: Vec4, rest: Vec4| srgb.linear.map(|linear| axis * linear + rest);
    let [reds, greens, blues] =
        [table(Vec4::X, Vec4::W), table(Vec4::Y, Vec4::ZERO), table(Vec4::Z, Vec4::ZERO)];
    let weights: [Vec4; 256] = std::array::from_fn(|alpha| Vec4::splat(alpha as f32 / 255.0 + LEAST_WEIGHT));
    let weighted = |[red, green, blue, alpha]: [u8; 4]| {
        (reds[usize::from(red)] + greens[usize::from(green)] + blues[usize::from(blue)])
            * weights[usize::from(alpha)]
    };
    let (texels, width) = (top.bytes.as_chunks::<4>().0, top.width as usize);
    let first_row = |y: usize, row: &mut [Vec4]| {
        if (top.width | top.height).is_multiple_of(2) {
            halve([0, 1].map(|down| &texels[(2 * y + down) * width..][..width]), row, weighted);
        } else {
            reduce([top.width, top.height], y, row, |x, y| weighted(texels[y * width + x]));
        }
    };
    let write = |row: &[Vec4], bytes: &mut [u8]| {
        for (texel, &sum) in bytes.as_chunks_mut().0.iter_mut().zip(row) {
            *texel = srgb.encode(sum / Vec4::splat(sum.w).with_w(1.0));
        }
    };
    cascade(top, Format::Srgba8, first_row, write, observe)
}

/// A level in the making, with the three rows that the next one can need.
struct Stage {
    level: Level,
    recent: [Vec<Vec4>; 3],
    rows_done: usize,
}

fn cascade(
    top: &Level,
    format: Format,
    first_row: impl Fn(usize, &mut [Vec4]),
    write: impl Fn(&[Vec4], &mut [u8]),
    mut observe: impl FnMut(usize, &[Vec4]),
) -> Option<Vec<Level>> {
    let halved = |&size: &[u32; 2]| (size != [1, 1]).then(|| size.map(|side| (side / 2).max(1)));
    let stage = |size: [u32; 2]| {
        Some(Stage {
            level: format.blank(size)?,
            recent: [0; 3].map(|_| vec![Vec4::ZERO; size[0] as usize]),
            rows_done: 0,
        })
    };
    let mut stages: Vec<Stage> =
        std::iter::successors(halved(&[top.width, top.height]), halved).map(stage).collect::<Option<_>>()?;
    for _ in 0..stages.first().map_or(0, |first| first.level.height) {
        for index in 0..stages.len() {
            let (earlier, [Stage { level, recent, rows_done }, ..]) = stages.split_at_mut(index) else {
                break;
            };
            let (y, row) = (*rows_done, &mut recent[*rows_done % 3][..]);
            match earlier.last() {
                None => first_row(y, row),
                Some(Stage { level: Level { width, height, .. }, recent, rows_done }) => {
                    if *rows_done <= taps(*height, y).last().map_or(0, |(last, _)| last) {
                        break;
                    }
                    if (width | height).is_multiple_of(2) {
                        halve([0, 1].map(|down| &recent[(2 * y + down) % 3][..]), row, |value| value);
                    } else {
                        reduce([*width, *height], y, row, |x, y| recent[y % 3][x]);
                    }
                }
            }
            observe(index, row);
            let row_bytes = row.len() * format.bytes();
            write(row, &mut level.bytes[y * row_bytes..][..row_bytes]);
            *rows_done += 1;
        }
    }
    Some(stages.into_iter().map(|stage| stage.level).collect())
}

/// The texels of a side of `length` that lie under texel `index` of the next level, each with its share.
#[inline(always)]
fn taps(length: u32, index: usize) -> impl Iterator<Item = (usize, f32)> {
    let (half, share) = ((length / 2) as f32, 1.0 / length as f32);
    let (count, shares) = match length {
        1 => (1, [1.0; 3]),
        _ if length.is_multiple_of(2) => (2, [0.5; 3]),
        _ => (3, [(half - index as f32) * share, half * share, (index + 1) as f32 * share]),
    };
    (2 * index..).zip(shares).take(count)
}

/// Row `y` of the level under one of any size.
#[inline(always)]
fn reduce([width, height]: [u32; 2], y: usize, row: &mut [Vec4], source: impl Fn(usize, usize) -> Vec4) {
    row.fill(Vec4::ZERO);
    for (source_y, row_share) in taps(height, y) {
        for (x, sum) in row.iter_mut().enumerate() {
            *sum += taps(width, x).map(|(source_x, share)| source(source_x, source_y) * share).sum::<Vec4>()
                * row_share;
        }
    }
}

/// Averages two rows of even length into one row of half the length.
#[inline(always)]
fn halve<T: Copy>([upper, lower]: [&[T]; 2], row: &mut [Vec4], value: impl Fn(T) -> Vec4) {
    for ((sum, &[a, b]), &[c, d]) in row.iter_mut().zip(upper.as_chunks().0).zip(lower.as_chunks().0) {
        *sum = ((value(a) + value(b)) + (value(c) + value(d))) * 0.25;
    }
}
