//! What a query knows of bodies.

use std::sync::Arc;

use super::pieces::LaidCells;
use crate::base::bitmap::Bitmap;
use crate::base::cell_set::CellSet;
use crate::base::geometry::{Place, Rect};
use crate::base::ids::BodyId;
use crate::cell::Cell;
use crate::cell::selection::Selection;

/// Where the bodies of a world are.
pub(crate) trait Footprints: Sync {
    /// The cells that a body covers, and its position.
    fn of(&self, id: BodyId) -> Option<(Arc<Bitmap>, [f32; 2])>;

    /// The cells that all the bodies covered in the last tick.
    fn cover(&self) -> &CellSet;

    /// The position of a body's origin.
    fn position(&self, id: BodyId) -> Option<[f32; 2]>;

    /// The cells that a body covered in the last tick.
    fn last_of(&self, id: BodyId) -> Option<Arc<Bitmap>>;

    /// The cells of each body on one of `layers` that may reach into `area`, by rising ID.
    fn near(&self, area: Rect, layers: u32, left_out: Option<BodyId>) -> Vec<(BodyId, Arc<Bitmap>)>;

    fn ray_stoppers(&self) -> Vec<BodyId>;

    /// The lifted cell that a body has at a place, or an empty one.
    fn lifted_at(&self, id: BodyId, place: Place) -> Cell;

    /// The lifted cells in `area`, in the order of their places.
    fn lifted_in(&self, area: Rect, left_out: Option<BodyId>) -> Vec<(Place, Cell)>;

    /// How many of the chosen lifted cells in `area` are on fire.
    fn burning_in(&self, area: Rect, chosen: &Selection) -> u32;

    /// The loose pieces that may lie in `area`.
    fn loose_pieces(&self, area: Rect) -> Vec<LaidCells>;
}
