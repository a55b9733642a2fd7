//! What a query knows of bodies.

use std::sync::Arc;

use crate::base::bitmap::Bitmap;
use crate::base::cell_set::CellSet;
use crate::base::geometry::Rect;
use crate::base::ids::BodyId;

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
}
