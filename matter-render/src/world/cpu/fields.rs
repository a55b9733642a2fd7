//! The second pass: what reaches far, for blocks of cells. `fields.wgsl` mirrors it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use matter_core::drawing::Team;

use super::lanes::{Floats, SLACK, Words, each, float, lanes, load, load_floats, splat, store_floats};
use super::survey::{Strip, Survey};
use crate::world::layout::{BLOCK, BLUR, DEPTH};

/// From the middle outwards.
type Kernel = [f32; BLUR as usize + 1];
/// For samples that are 1, 2, and 4 or more cells apart. Each blurs over about the same cells, as far as it can.
const KERNELS: [Kernel; 3] =
    [[0.24, 0.19, 0.11, 0.055, 0.025], [0.48, 0.24, 0.02, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0, 0.0]];
const CELLS: f32 = (BLOCK * BLOCK) as f32;

/// Red, green and blue glow come first.
pub const SOLID: usize = 3;
/// Weighted by the share of liquid until the blur is done, so that walls lend none of theirs.
pub const DEPTH_OF_LIQUID: usize = 4;
pub const LIQUID: usize = 5;
pub const PLANES: usize = 6;

/// One row of blocks: planes of floats, kept as their bits. Blocks within the blur of the border mean nothing.
#[derive(Default)]
pub struct Line {
    pub planes: [Vec<u32>; PLANES],
    /// Without it the planes of glow are left as they were.
    pub has_glow: bool,
}

impl Line {
    #[inline(always)]
    fn resize(&mut self, blocks: usize, has_glow: bool) {
        self.planes.iter_mut().for_each(|plane| plane.resize(blocks + SLACK, 0));
        self.has_glow = has_glow;
    }

    #[inline(always)]
    fn first_plane(&self) -> usize {
        if self.has_glow { 0 } else { SOLID }
    }
}

/// Rows of blocks that are blurred across. The blur up is left to the threads that read them.
#[derive(Default)]
pub struct Fields {
    lines: Vec<Line>,
    blocks: usize,
    kernel_up: Kernel,
}

/// Goes down through strips.
#[derive(Default)]
struct Descent {
    /// How full each block is, in this strip and those above it.
    fulls: [Vec<u32>; DEPTH as usize],
    sharp: Line,
    blocks: usize,
}

impl Descent {
    /// Fills a line for each strip, but for the highest, which only add to depths.
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        strips: &[Strip],
        lines: &mut [Line],
        blocks: usize,
        shifts: [u32; 2],
    ) {
        self.blocks = blocks;
        let kernel = kernel(shifts[0]);
        for (index, strip) in strips.iter().enumerate().rev() {
            self.sum_strip(simd, strip);
            let Some(line) = lines.get_mut(index) else { continue };
            self.find_depths(simd, shifts[1]);
            line.resize(blocks, strip.has_glow);
            for (sharp, blurred) in
                self.sharp.planes.iter().zip(&mut line.planes).skip(self.sharp.first_plane())
            {
                for first in (0..blocks - 2 * BLUR as usize).step_by(lanes::<S>()) {
                    let taps =
                        each!(tap in [0, 1, 2, 3, 4, 5, 6, 7, 8] => load_floats(simd, sharp, first + tap));
                    store_floats::<S>(blur::<S>(taps, &kernel), blurred, first + BLUR as usize);
                }
            }
        }
    }

    /// Fills `sharp`, and makes this strip the first of `fulls`.
    #[inline(always)]
    fn sum_strip<S: Simd>(&mut self, simd: S, strip: &Strip) {
        self.sharp.resize(self.blocks, strip.has_glow);
        self.fulls.rotate_right(1);
        self.fulls[0].resize(self.blocks + SLACK, 0);
        for first in (0..self.blocks).step_by(lanes::<S>()) {
            let second = sum_of_fours(simd, &strip.sums[1], first);
            let [solid, liquid] =
                [float::<S>(second >> 16 & 255) * CELLS.recip(), float::<S>(second >> 24) * CELLS.recip()];
            store_floats::<S>(solid, &mut self.sharp.planes[SOLID], first);
            store_floats::<S>(liquid, &mut self.sharp.planes[LIQUID], first);
            store_floats::<S>(solid + liquid, &mut self.fulls[0], first);
            if strip.has_glow {
                let pair = sum_of_fours(simd, &strip.sums[0], first);
                for (plane, glow) in
                    self.sharp.planes.iter_mut().zip([pair & 0xffff, pair >> 16, second & 0xffff])
                {
                    store_floats::<S>(float::<S>(glow) * (127.0 * CELLS).recip(), plane, first);
                }
            }
        }
    }

    /// The cells that lie on a block without a gap. Each block passes on as much as it is full.
    #[inline(always)]
    fn find_depths<S: Simd>(&mut self, simd: S, shift: u32) {
        let count = (DEPTH >> shift).max(1);
        let thickness = (BLOCK * DEPTH / count) as f32;
        for first in (0..self.blocks).step_by(lanes::<S>()) {
            let (liquid, mut depth) =
                (load_floats(simd, &self.sharp.planes[LIQUID], first), splat(simd, 0.0));
            if liquid.simd_gt(0.0).any_true() {
                for fulls in self.fulls[..count as usize].iter().rev() {
                    let full = load_floats(simd, fulls, first);
                    depth = depth.mul_add(full, full * thickness);
                }
            }
            store_floats::<S>(depth * liquid, &mut self.sharp.planes[DEPTH_OF_LIQUID], first);
        }
    }
}

impl Fields {
    pub fn find(&mut self, level: Level, team: Team<'_>, survey: &Survey, shifts: [u32; 2]) {
        let (strips, blocks, cover) =
            (survey.strips(), survey.cells[0].len() / BLOCK as usize, DEPTH as usize - 1);
        let (count, length) =
            (strips.len() - cover, (strips.len() - cover).div_ceil(team.threads()).max(4 * cover));
        (self.blocks, self.kernel_up) = (blocks, kernel(shifts[1]));
        self.lines.resize_with(self.lines.len().max(count), Line::default);
        team.share(
            self.lines[..count].chunks_mut(length).enumerate(),
            |descent: &mut Descent, (part, lines)| {
                let strips = &strips[part * length..][..lines.len() + cover];
                dispatch!(level, simd => descent.run(simd, strips, lines, blocks, shifts));
            },
        );
    }

    /// Finishes one row of blocks.
    #[inline(always)]
    pub fn blur_up<S: Simd>(&self, simd: S, strip: usize, line: &mut Line) {
        let near = &self.lines[strip - BLUR as usize..][..2 * BLUR as usize + 1];
        line.resize(self.blocks, near.iter().any(|line| line.has_glow));
        for plane in line.first_plane()..PLANES {
            for first in (0..self.blocks).step_by(lanes::<S>()) {
                let taps = each!(tap in [0, 1, 2, 3, 4, 5, 6, 7, 8] => match plane < near[tap].first_plane() {
                    true => splat(simd, 0.0),
                    false => load_floats(simd, &near[tap].planes[plane], first),
                });
                store_floats::<S>(blur::<S>(taps, &self.kernel_up), &mut line.planes[plane], first);
            }
        }
        for first in (0..self.blocks).step_by(lanes::<S>()) {
            let depth = load_floats(simd, &line.planes[DEPTH_OF_LIQUID], first)
                / (load_floats(simd, &line.planes[LIQUID], first) + 1e-4);
            store_floats::<S>(depth, &mut line.planes[DEPTH_OF_LIQUID], first);
        }
    }
}

fn kernel(shift: u32) -> Kernel {
    KERNELS[shift.min(2) as usize]
}

#[inline(always)]
fn blur<S: Simd>(taps: [Floats<S>; 9], kernel: &Kernel) -> Floats<S> {
    let mut sum = taps[4] * kernel[0];
    each!(reach in [1, 2, 3, 4] => sum = (taps[4 - reach] + taps[4 + reach]).mul_add(kernel[reach], sum));
    sum
}

/// Of the columns of each block from `first` on.
#[inline(always)]
fn sum_of_fours<S: Simd>(simd: S, columns: &[u32], first: usize) -> Words<S> {
    let [a, b, c, d] = each!(part in 4 => load(simd, columns, BLOCK as usize * first + part * lanes::<S>()));
    let (lower, upper) = (a.unzip_low(b) + a.unzip_high(b), c.unzip_low(d) + c.unzip_high(d));
    lower.unzip_low(upper) + lower.unzip_high(upper)
}
