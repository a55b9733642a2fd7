//! Open edges. Fall drops cells through an open floor, and this takes those that reach any other.

use super::Gameplay;
use crate::backend::paint::{Content, FULL_COVERAGE, PaintRecord};
use crate::baked::SubstanceId;
use crate::baked::key::{GAS, LIQUID, POWDER};
use crate::base::chance::Stream;
use crate::base::geometry::{Rect, Shape, Size};
use crate::cell::selection::Selection;
use crate::rules::settings::edge;

impl Gameplay<'_> {
    pub(crate) fn drain_edges(&mut self) {
        let (settings, size @ Size([width, height])) = (self.settings, self.size);
        for (bit, rect, phases) in [
            (edge::LEFT, Rect::new(0, 0, 1, height), POWDER | LIQUID | GAS),
            (edge::RIGHT, Rect::new(width as i32 - 1, 0, 1, height), POWDER | LIQUID | GAS),
            (edge::BOTTOM, Rect::new(0, 0, width, 1), GAS),
            (edge::TOP, Rect::new(0, height as i32 - 1, width, 1), GAS),
        ] {
            if settings.open_edges & bit != 0 && settings.gravity > 0 {
                let (shape, only) = (Shape::from(rect), Selection::of_phases(phases, self.database));
                let content = Content::Fill(shape, SubstanceId::EMPTY);
                let paint = PaintRecord { content, temperature: None, coverage: FULL_COVERAGE };
                self.backend
                    .paint(&paint.stroke(self.database, size, [Stream::new(0, 0, 0); 2], shape).only(&only));
            }
        }
    }
}
