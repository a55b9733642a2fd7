//! What a character is in and touches, including the matter that its own body has pushed away.

use std::sync::Arc;

use super::Character;
use crate::baked::SubstanceId;
use crate::base::bitmap::Bitmap;
use crate::base::error::SimulationError;
use crate::base::geometry::Place;
use crate::base::ids::BodyId;
use crate::cell::Cell;
use crate::query::hull::Solid;
use crate::query::velocity::MeanVelocity;
use crate::query::{Census, Query};
use crate::rules::fire::is_flame;

/// A character touches the cells that are this near to its hull.
const MARGIN: f64 = 1.0;

/// The cells that a character's body covers now, and those that it covered in the last tick.
#[derive(Default)]
pub(super) struct OwnBody {
    id: Option<BodyId>,
    footprints: [Option<Arc<Bitmap>>; 2],
}

impl OwnBody {
    fn contains(&self, place: Place) -> bool {
        self.footprints.iter().flatten().any(|footprint| footprint.contains(place))
    }
}

impl Query<'_> {
    pub(super) fn own_body(&self, character: &Character) -> Result<OwnBody, SimulationError> {
        let Some(id) = character.body else { return Ok(OwnBody::default()) };
        let (footprint, _) = self.world.bodies.of(id).ok_or(SimulationError::UnknownBody { id })?;
        Ok(OwnBody { id: Some(id), footprints: [Some(footprint), self.world.bodies.last_of(id)] })
    }
}

/// One cell that a character touches.
pub(super) struct Felt {
    pub cell: Cell,
    /// Where that cell really is, which is beside the body for a cell that the body has emptied.
    place: Place,
    /// The row of the touched place, if that place is in the hull.
    hull_row: Option<usize>,
}

#[derive(Default)]
pub(super) struct Senses {
    pub submerged: f64,
    pub liquid: SubstanceId,
    /// The mean density of the liquid in kg/m³, and its mean velocity.
    pub density: f64,
    pub current: [f64; 2],
    pub touched: Census,
    pub burning: u32,
    pub max_temperature: i16,
}

/// A wall beyond the edge.
fn cell_at(query: &Query<'_>, place @ [x, y]: Place) -> Cell {
    if query.sieve.size.contains(place) { query.sieve.cell(x as usize, y as usize) } else { Cell::WALL }
}

/// Liquid that rests or flows, as falling drops do not.
fn is_bulk_liquid(cell: Cell) -> bool {
    cell.is_liquid() && (cell.is_resting() || cell.is_swept())
}

impl Senses {
    pub fn of(query: &Query<'_>, solid: &Solid, own: &OwnBody, with_current: bool) -> Self {
        let (database, mut senses, mut current) =
            (query.world.database, Self::default(), MeanVelocity::default());
        let (mut area, mut liquids) = (0_u32, Vec::<(u16, u32)>::new());
        // A film on the floor submerges only a character that is hardly taller.
        let (mut first_wet_row, mut is_deep) = (None, solid.reach(1) <= 1.0);
        visit(query, solid, own, |Felt { cell, place, hull_row }| {
            area += u32::from(hull_row.is_some());
            if cell.is_empty() {
                return;
            }
            senses.touched.add(cell);
            senses.max_temperature = senses.max_temperature.max(cell.temperature());
            senses.burning += u32::from(cell.is_burning() || is_flame(database.record(cell.id)));
            if let Some(row) = hull_row.filter(|_| is_bulk_liquid(cell)) {
                is_deep |= *first_wet_row.get_or_insert(row) != row;
                match liquids.iter_mut().find(|(id, _)| *id == cell.id) {
                    Some((_, count)) => *count += 1,
                    None => liquids.push((cell.id, 1)),
                }
                if with_current {
                    current.add(place, cell);
                }
            }
        });
        let Some(&(commonest, _)) =
            liquids.iter().max_by_key(|&&(id, count)| (count, id)).filter(|_| is_deep)
        else {
            return senses;
        };
        let wet = f64::from(liquids.iter().map(|&(_, count)| count).sum::<u32>());
        let mass =
            liquids.iter().map(|&(id, count)| u64::from(database.record(id).density) * u64::from(count));
        Self {
            submerged: wet / f64::from(area),
            liquid: SubstanceId(commonest),
            density: mass.sum::<u64>() as f64 / wet / 1000.0,
            current: current.finish(query.world.backend, query.sieve.size).map(f64::from),
            ..senses
        }
    }
}

/// Visits each place that a character touches, from the top down.
pub(super) fn visit(query: &Query<'_>, solid: &Solid, own: &OwnBody, mut visit: impl FnMut(Felt)) {
    let (sieve, reach) = (&query.sieve, solid.grown(MARGIN));
    let ([width, height], middle) = (sieve.size.0, solid.center[0] as usize);
    let lifted = query.world.bodies.lifted_in(reach.bounds(), own.id);
    let at = |place| match lifted.binary_search_by_key(&place, |&(place, _)| place) {
        Ok(index) => lifted[index],
        Err(_) => (place, cell_at(query, place)),
    };
    let is_hidden = |&(place, cell): &(Place, Cell)| cell.is_empty() && own.contains(place);
    // The first cell outside the body, from a place in it.
    let past_body = |[x, y]: Place, [across, up]: [i32; 2]| {
        let mut way = (1..).map(|steps| at([x + across * steps, y + up * steps]));
        way.find(|found| !is_hidden(found)).unwrap_or(([x, y], Cell::EMPTY))
    };
    let mut above = None;
    for y in reach.rows(height).rev() {
        let inside = if solid.rows(height).contains(&y) { solid.columns(y, width) } else { 0..0 };
        let mut sides = None;
        for x in reach.columns(y, width) {
            let mut found = at([x as i32, y as i32]);
            if is_hidden(&found) {
                let sides = sides.get_or_insert_with(|| {
                    let above = above.unwrap_or_else(|| [past_body(found.0, [0, 1]); 2]);
                    let beside = [-1, 1].map(|side| past_body(found.0, [side, 0]));
                    let is_pool = |side: usize, step: i32| {
                        let ([x, y], cell) = beside[side];
                        is_bulk_liquid(cell) && !at([x + step, y]).1.is_open()
                    };
                    stand_ins(beside, [is_pool(0, -1), is_pool(1, 1)], above)
                });
                found = sides[usize::from(x >= middle)];
            }
            visit(Felt { cell: found.1, place: found.0, hull_row: inside.contains(&x).then_some(y) });
        }
        above = sides.or(above);
    }
}

/// What the left and right half of a row of a body stand for, from the cells `beside` the row. `is_pool` says
/// whether each of those is liquid, and more than a drop.
fn stand_ins(
    beside: [(Place, Cell); 2],
    is_pool: [bool; 2],
    above: [(Place, Cell); 2],
) -> [(Place, Cell); 2] {
    let is_wall = |(_, cell): (Place, Cell)| cell.is_solid() || cell.is_powder();
    [0, 1].map(|side| {
        let [near, far] = [beside[side], beside[1 - side]];
        let found = match () {
            // In a shaft that the body plugs.
            () if is_wall(near) && is_wall(far) => above[side],
            // A moving body leaves a hollow behind it.
            () if is_wall(near) || near.1.is_empty() && is_pool[1 - side] => far,
            () => near,
        };
        if is_wall(found) { (found.0, Cell::EMPTY) } else { found }
    })
}
