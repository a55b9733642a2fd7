//! How much of a body lies under the level of what is round it.

use super::Query;
use super::velocity::MeanVelocity;
use crate::base::bitmap::Bitmap;
use crate::base::bits::Ones;
use crate::base::error::SimulationError;
use crate::base::geometry::{Place, SIDE};
use crate::base::ids::BodyId;
use crate::cell::Cell;
use crate::cell::chunk::EMPTY_CHUNK;

/// How far immersion looks to each side past the hollow that a fast body leaves. Other bodies do not count towards it.
const SIGHT: i32 = 32;
/// Fewer cells than this with air beyond them are no level. They are the heap that a sinking body has just thrown up.
const BREADTH: u32 = 8;
/// A column of a body with this many cells of air under it is borne by nothing. Fewer are the hollow of a rising body.
const HOLLOW: usize = 8;
/// With more cells of air than this between them, a body does not touch a wall or another body.
const CONTACT: u32 = 2;
/// The current is measured this far from a body, since the liquid right beside it is held up.
const CURRENT_REACH: usize = 24;
/// The current is measured along every so many rows and columns of a body.
const CURRENT_SPACING: usize = 4;

/// What a host needs for buoyancy and drag.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Immersion {
    /// How many cells of the world the body covers.
    pub area: f32,
    /// How many cells of liquid it displaces: those of its own that are submerged, and the dry ones in its hold that lie
    /// under the level outside. So for a hollow boat this can be more than `area`.
    pub submerged: f32,
    /// The mean density of what they are submerged in, in kg/m³; 0 if they are none.
    pub density: f32,
    /// The middle of the submerged cells, where buoyancy acts, or the body's position if no cell is submerged.
    pub center: [f32; 2],
    /// The mean velocity of the chosen cells beside and under the body, in cells a tick; 0 if no cell is submerged.
    /// Drag acts on the body's velocity less this.
    pub current: [f32; 2],
}

/// What lies to one side of a row of a body.
#[derive(Clone, Copy)]
enum Beside {
    Nothing,
    Wall,
    /// A chosen substance, with its density.
    Chosen(u32),
}

/// What a look to one side has found, and what it has passed on the way.
#[derive(Clone, Copy)]
struct Sighting {
    found: Beside,
    past_body: bool,
    past_air: bool,
}

impl Sighting {
    /// Liquid beyond another body counts only if there is no air on the other side. Otherwise that body is a dam.
    fn given(self, other: Self) -> Beside {
        let is_dry = other.past_air && !matches!(other.found, Beside::Chosen(_));
        if self.past_body && is_dry { Beside::Wall } else { self.found }
    }
}

impl Query<'_> {
    /// How far a body is submerged in the chosen cells, which for buoyancy are the liquids.
    ///
    /// A row of the body is submerged if chosen cells rest or flow beside it, and by half if they do on one side and nothing
    /// does on the other. Between two walls it is as the row above it. Other bodies that it touches are looked past,
    /// unless there is air on its other side. What only lies on top of the body does not count, and a part that has air
    /// under it is never submerged. The body's hold is what has the body under it and on both sides. A cell there counts
    /// with its row, unless it is chosen.
    ///
    /// On a GPU, the current of liquid that moves round the body is waited for, even in a recent query.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn immersion(&self, id: BodyId) -> Result<Immersion, SimulationError> {
        self.measure(id, true)
    }

    /// [`Self::immersion`] with a current of 0, for the C function whose answer has no room for it.
    #[doc(hidden)]
    pub fn immersion_without_current(&self, id: BodyId) -> Result<Immersion, SimulationError> {
        self.measure(id, false)
    }

    fn measure(&self, id: BodyId, with_current: bool) -> Result<Immersion, SimulationError> {
        let (footprint, position) = self.world.bodies.of(id).ok_or(SimulationError::UnknownBody { id })?;
        let mut underside = Underside::of(&footprint);
        // Each side of a row counts for half of it.
        let (mut sides, mut halves, mut mass, mut moments) = ([Beside::Nothing; 2], 0, 0, [0; 2]);
        let mut hold = Vec::new();
        for y in footprint.bounds.rows().rev().map(|y| y as i32) {
            let Some([first, last]) = ends_of_row(&footprint, y) else { continue };
            let [left, right] =
                [(first, -1), (last, 1)].map(|(x, side)| self.beside([x, y], side, &underside));
            sides = match [left.given(right), right.given(left)] {
                [Beside::Wall, Beside::Wall] => sides,
                [Beside::Wall, other] | [other, Beside::Wall] => [other; 2],
                both => both,
            };
            if !sides.iter().any(|side| matches!(side, Beside::Chosen(_))) {
                continue;
            }
            let cells =
                footprint.row(y).flat_map(|(left, lanes)| Ones(lanes).map(move |lane| left + lane as i32));
            let covered: u32 = footprint.row(y).map(|(_, lanes)| lanes.count_ones()).sum();
            let span = if covered as i32 > last - first { 0 } else { (last - first) as usize };
            hold.clear();
            hold.extend(self.way_from([first, y], [1, 0]).take(span).filter_map(|(place, cell)| {
                let is_dry = cell.is_none_or(|cell| cell.is_empty() || !self.sieve.selection.matches(cell));
                (is_dry && !footprint.contains(place) && underside.is_below(place)).then_some(place[0])
            }));
            let borne = cells.chain(hold.iter().copied()).filter(|&x| underside.is_borne(x, self));
            let (count, sum) = borne.fold((0, 0), |(count, sum), x| (count + 1, sum + x as u64));
            for side in sides {
                if let Beside::Chosen(density) = side {
                    (halves, mass) = (halves + count, mass + count * u64::from(density));
                    moments = [moments[0] + sum, moments[1] + count * y as u64];
                }
            }
        }
        let mean = |sum: u64| sum as f64 / halves.max(1) as f64;
        Ok(Immersion {
            area: footprint.count() as f32,
            submerged: halves as f32 / 2.0,
            density: (mean(mass) / 1000.0) as f32,
            center: if halves == 0 { position } else { moments.map(|sum| (mean(sum) + 0.5) as f32) },
            current: if with_current && halves > 0 { self.current(&footprint, &underside) } else { [0.0; 2] },
        })
    }

    /// Looks out from the sides and the underside of a body, past air and other bodies, as far as the first wall.
    fn current(&self, footprint: &Bitmap, underside: &Underside) -> [f32; 2] {
        let rows =
            footprint.bounds.rows().filter_map(|y| Some((y as i32, ends_of_row(footprint, y as i32)?)));
        let sideways = rows
            .step_by(CURRENT_SPACING)
            .flat_map(|(y, [first, last])| [([first, y], [-1, 0]), ([last, y], [1, 0])]);
        let columns =
            (underside.left..).zip(&underside.columns).filter(|(_, (lowest, _))| *lowest != i32::MAX);
        let downwards = columns.step_by(CURRENT_SPACING).map(|(x, &(lowest, _))| ([x, lowest], [0, -1]));
        let mut current = MeanVelocity::default();
        for (start, step) in sideways.chain(downwards) {
            for (place, cell) in self.way_from(start, step).take(CURRENT_REACH) {
                match cell {
                    Some(cell) if cell.is_solid() || cell.is_settled() || cell.is_swept() => {
                        if self.sieve.selection.matches(cell) {
                            current.add(place, cell);
                        } else if !cell.is_afloat() {
                            break;
                        }
                    }
                    _ => {}
                }
            }
        }
        current.finish(self.world.backend, self.sieve.size)
    }

    /// Whether something that rests lies under a place, or else the world's floor. It looks through fast liquid, which may
    /// be a river or a jet in the air.
    fn has_support(&self, place: Place) -> bool {
        let under = self.way_from(place, [0, -1]).filter_map(|(_, cell)| cell);
        let under = under.filter(|cell| !cell.is_swept() || cell.is_resting()).take(HOLLOW);
        under.take_while(|cell| !cell.is_solid() && !cell.is_settled()).count() < HOLLOW
    }

    /// The cells on a straight way from `place`, up to the world's edge. One that a body has emptied is `None`.
    #[inline(always)]
    fn way_from(&self, place: Place, step: [i32; 2]) -> impl Iterator<Item = (Place, Option<Cell>)> {
        let (cover, columns) = (self.world.bodies.cover(), self.sieve.size.columns());
        let (mut in_hand, mut rows, mut covered) = (usize::MAX, &EMPTY_CHUNK, None);
        (1..)
            .map(move |steps| [0, 1].map(|axis| place[axis] + step[axis] * steps))
            .take_while(|&place| self.sieve.size.contains(place))
            .map(move |place| {
                let [x, y] = place.map(|at| at as usize);
                let chunk = y / SIDE * columns + x / SIDE;
                if chunk != in_hand {
                    (in_hand, rows, covered) = (chunk, self.sieve.view.chunk(chunk), cover.mask(chunk));
                }
                let cell = rows.cell(y % SIDE, x % SIDE).seen();
                let is_covered = covered.is_some_and(|mask| mask[y % SIDE] >> (x % SIDE) & 1 != 0);
                (place, (!(cell.is_empty() && is_covered)).then_some(cell))
            })
    }

    fn beside(&self, place: Place, side: i32, underside: &Underside) -> Sighting {
        let (mut nearest, mut breadth, mut sight) = (None, 0, SIGHT);
        let chosen = |id: u16| Beside::Chosen(self.world.database.record(id).density);
        let (mut air, mut past_body, mut otherwise, mut has_bed) = (0, false, Beside::Wall, None);
        for (place, cell) in self.way_from(place, [side, 0]) {
            let Some(cell) = cell else {
                if air > CONTACT {
                    break;
                }
                past_body |= nearest.is_none();
                continue;
            };
            air = if cell.is_open() {
                air + 1
            } else if cell.is_solid() {
                air
            } else {
                0
            };
            let is_clear_of_body = !underside.is_below(place);
            // Fast liquid does not rest, but a river bears a body as a lake does.
            let is_fast = cell.is_swept() && !cell.is_resting();
            let is_river = is_fast && *has_bed.get_or_insert_with(|| self.has_support(place));
            match cell {
                _ if cell.is_open() => (nearest, breadth, has_bed) = (None, 0, None),
                _ if !cell.is_solid() && !cell.is_settled() && !is_river => {}
                _ if !self.sieve.selection.matches(cell) => break,
                _ => (nearest, breadth) = (nearest.or(Some(cell.id)), breadth + u32::from(is_clear_of_body)),
            }
            sight -= i32::from(is_clear_of_body);
            if breadth == BREADTH || sight == 0 {
                otherwise = Beside::Nothing;
                break;
            }
        }
        Sighting { found: nearest.map_or(otherwise, chosen), past_body, past_air: air > CONTACT }
    }
}

/// The first and the last column that a body covers in a row.
fn ends_of_row(footprint: &Bitmap, y: i32) -> Option<[i32; 2]> {
    let ends =
        |(left, lanes): (i32, u64)| [lanes.trailing_zeros(), lanes.ilog2()].map(|lane| left + lane as i32);
    footprint.row(y).map(ends).reduce(|[first, _], [_, last]| [first, last])
}

/// The lowest cell of each column of a body.
struct Underside {
    left: i32,
    /// The row of that cell, and whether it is borne once that is known.
    columns: Vec<(i32, Option<bool>)>,
}

impl Underside {
    fn of(footprint: &Bitmap) -> Self {
        let (left, mut columns) =
            (footprint.bounds.x, vec![(i32::MAX, None); footprint.bounds.width as usize]);
        for (column, y, lanes) in footprint.pieces() {
            for lane in Ones(lanes & !footprint.word(column, y as i32 - 1)) {
                let lowest = &mut columns[column * SIDE + lane - left as usize].0;
                *lowest = (y as i32).min(*lowest);
            }
        }
        Self { left, columns }
    }

    fn is_below(&self, [x, y]: Place) -> bool {
        self.columns.get((x - self.left) as usize).is_some_and(|&(lowest, _)| lowest < y)
    }

    /// Whether something that rests lies under a column, or else the world's floor.
    fn is_borne(&mut self, x: i32, query: &Query<'_>) -> bool {
        let (lowest, is_borne) = &mut self.columns[(x - self.left) as usize];
        *is_borne.get_or_insert_with(|| query.has_support([x, *lowest]))
    }
}
