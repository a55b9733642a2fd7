//! Open edges. Fall drops cells through an open floor, and this takes those that reach any other.

use super::paint::{Content, FULL_COVERAGE, PaintRecord};
use super::settings::edge;
use crate::baked::key::{GAS, LIQUID, POWDER};
use crate::query::Selection;
use crate::rules::chance::Stream;
use crate::{Rect, Shape, Simulation, SubstanceId};

impl Simulation {
    pub(super) fn drain_edges(&mut self) {
        let (settings, size @ crate::geometry::Size([width, height])) =
            (self.state.settings, self.state.size);
        for (bit, rect, phases) in [
            (edge::LEFT, Rect::new(0, 0, 1, height), POWDER | LIQUID | GAS),
            (edge::RIGHT, Rect::new(width as i32 - 1, 0, 1, height), POWDER | LIQUID | GAS),
            (edge::BOTTOM, Rect::new(0, 0, width, 1), GAS),
            (edge::TOP, Rect::new(0, height as i32 - 1, width, 1), GAS),
        ] {
            if settings.open_edges & bit != 0 && settings.gravity > 0 {
                let (shape, only) = (Shape::from(rect), Selection::of_phases(phases, &self.database));
                let content = Content::Fill(shape, SubstanceId::EMPTY);
                let paint = PaintRecord { content, temperature: None, coverage: FULL_COVERAGE };
                self.backend
                    .paint(&paint.stroke(&self.database, size, [Stream::new(0, 0, 0); 2], shape).only(&only));
            }
        }
    }
}
