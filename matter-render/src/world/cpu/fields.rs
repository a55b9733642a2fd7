//! The second pass: what reaches far, for blocks of cells. `fields.wgsl` mirrors it.

use super::lanes::SLACK;
use super::survey::Survey;
use crate::world::layout::{BLOCK, BLUR, DEPTH};

const KERNEL: [f32; 2 * BLUR as usize + 1] = [0.025, 0.055, 0.11, 0.19, 0.24, 0.19, 0.11, 0.055, 0.025];
const CELLS: f32 = (BLOCK * BLOCK) as f32;

/// Red, green and blue glow come first.
pub const SOLID: usize = 3;
/// Weighted by the share of liquid until the blur is done, so that walls lend none of theirs.
pub const DEPTH_OF_LIQUID: usize = 4;
const LIQUID: usize = 5;
const PLANES: usize = 6;

/// Planes of blocks, each blurred. Those within the blur of the border mean nothing.
#[derive(Default)]
pub struct Fields {
    planes: [Vec<f32>; PLANES],
    spare: Vec<f32>,
    stride: usize,
}

impl Fields {
    #[inline(always)]
    pub fn row(&self, plane: usize, strip: usize) -> &[f32] {
        &self.planes[plane][strip * self.stride..][..self.stride + SLACK]
    }

    #[inline(always)]
    pub fn find(&mut self, survey: &Survey) {
        let [stride, strips] = survey.cells.each_ref().map(|cells| cells.len() / BLOCK as usize);
        self.stride = stride;
        for plane in self.planes.iter_mut().chain([&mut self.spare]) {
            plane.resize(stride * strips + SLACK, 0.0);
        }
        for strip in 0..strips {
            self.sum_strip(survey.sums(strip), strip * stride);
        }
        let blocks = stride * (strips + 1 - DEPTH as usize);
        self.find_depths(blocks);
        for plane in &mut self.planes {
            blur(plane, &mut self.spare, blocks, 1);
            blur(&self.spare, plane, blocks, stride);
        }
        let [.., depths, liquids] = &mut self.planes;
        for (depth, liquid) in depths[..blocks].iter_mut().zip(&*liquids) {
            *depth /= liquid + 1e-4;
        }
    }

    #[inline(always)]
    fn sum_strip(&mut self, [first, second]: [&[u32]; 2], start: usize) {
        let fields = [
            (first, 0, 0xffff),
            (first, 16, 0xffff),
            (second, 0, 0xffff),
            (second, 16, 0xff),
            (second, 24, 0xff),
        ];
        for (plane, (sums, shift, mask)) in [0, 1, 2, SOLID, LIQUID].into_iter().zip(fields) {
            let unit = 1.0 / if plane < SOLID { 127.0 * CELLS } else { CELLS };
            for (block, [a, b, c, d]) in
                self.planes[plane][start..][..self.stride].iter_mut().zip(sums.as_chunks().0)
            {
                *block = (a.wrapping_add(*b).wrapping_add(c.wrapping_add(*d)) >> shift & mask) as i32 as f32
                    * unit;
            }
        }
    }

    /// The cells that lie on a block without a gap. Each block passes on as much as it is full.
    #[inline(always)]
    fn find_depths(&mut self, blocks: usize) {
        let [.., solids, depths, liquids] = &mut self.planes;
        for ((full, solid), liquid) in self.spare.iter_mut().zip(&*solids).zip(&*liquids) {
            *full = solid + liquid;
        }
        for first in (0..blocks).step_by(16) {
            let mut depth = [0.0; 16];
            for above in (0..DEPTH as usize).rev() {
                for (depth, full) in depth.iter_mut().zip(&self.spare[first + above * self.stride..][..16]) {
                    *depth = full * (*depth + BLOCK as f32);
                }
            }
            for ((stored, depth), liquid) in
                depths[first..][..16].iter_mut().zip(depth).zip(&liquids[first..][..16])
            {
                *stored = depth * liquid;
            }
        }
    }
}

/// Along whichever axis has blocks `step` apart.
#[inline(always)]
fn blur(from: &[f32], to: &mut [f32], blocks: usize, step: usize) {
    let reach = BLUR as usize * step;
    for first in (reach..blocks - reach).step_by(16) {
        let mut sums = [0.0; 16];
        for (tap, weight) in KERNEL.into_iter().enumerate() {
            for (sum, value) in sums.iter_mut().zip(&from[first - reach + tap * step..][..16]) {
                *sum += value * weight;
            }
        }
        to[first..][..16].copy_from_slice(&sums);
    }
}
