//! The poses through which a fast body passes within one tick, so that it jumps over no cell.

use super::BodyState;
use super::form::Body;
use super::pose::PoseRecord;
use crate::base::bitmap::Bitmap;
use crate::base::geometry::{FINE, Rect, Size};

/// The longest step, in cells, however thick a body is.
const LONGEST_STEP: u32 = 4;

impl BodyState {
    /// The number of steps in which the body comes from its previous pose. No point of it moves by over a quarter of
    /// its thickness in one, or by one cell if that is more, so a cell that it meets leaves on the side where it was.
    pub(super) fn sweep_steps(&self, footprint: &Bitmap, size: Size) -> u32 {
        let Some(from) = self.previous.filter(|&from| from != self.pose) else { return 1 };
        let (travel, turn) = self.pose.change_from(from);
        if travel > Body::MAX_SWEEP {
            return 1;
        }
        let extent = self.form.extent();
        let farthest = |cells: std::ops::Range<i64>| cells.start.abs().max(cells.end.abs()).pow(2);
        let radius = (farthest(extent.columns()) + farthest(extent.rows())).isqrt() as u32;
        // A turn has 65,536 parts, and 2 pi is about 44 / 7.
        let arc = (radius * u32::from(turn.unsigned_abs()) * 44).div_ceil(7 << 16);
        let path = Rect::around([from, self.pose].map(|pose| pose.position.map(|at| at.div_euclid(FINE))));
        if size.cut(path.grown(radius + 1)).area() == 0 {
            return 1;
        }
        let thickness = footprint.count() as u32 / (extent.width + extent.height).max(1);
        (travel + arc).div_ceil((thickness / 2).clamp(1, LONGEST_STEP))
    }

    /// The poses between its previous one and its own.
    pub(super) fn poses_on_the_way(&self, steps: u32) -> impl Iterator<Item = PoseRecord> {
        let from = self.previous.unwrap_or(self.pose);
        (1..steps).map(move |step| self.pose.on_the_way(from, step, steps))
    }
}
