//! Finds what has lost its support, at a cost that follows the change to the ground.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Query;
use super::flood::flood;
use super::islands::{Island, Tally};
use super::pieces::{Piece, Pieces};
use crate::baked::key;
use crate::base::bits::{Ones, runs, within};
use crate::base::cell_set::{CellSet, Mask};
use crate::base::error::{SimulationError, in_range};
use crate::base::geometry::{Place, Rect, SIDE, Size};
use crate::cell::chunk::Chunk;
use crate::cell::planes::plane;
use crate::cell::selection::Selection;
use crate::cell::vectors::load;

/// A loose piece is borne by what lies this far under it, since a physics engine leaves a gap.
const PLAY: usize = 2;

/// Of one chunk: the cells that can fall, the other solids that hold, and the rest of what holds.
type Masks = [Mask; 3];
const FALLS: usize = 0;
const GRIPS: usize = 1;
const BEARS: usize = 2;

/// Follows a world, and reports the islands that nothing holds up any more.
///
/// An island is made of the cells that can fall, joined by sides or corners. It is held by an edge of the world, by an
/// anchor, by a holding solid that touches it, and by any other holding cell that lies under it.
///
/// ```
/// use matter_core::{BakedDatabase, Filter, Paint, Rect, Simulation, SubstanceId, Supports};
///
/// let mut world = Simulation::new(BakedDatabase::starter(), 128, 128)?;
/// let wood = world.database().id("wood").unwrap();
/// world.paint(&Paint::new(wood, Rect::new(60, 0, 4, 50)))?;
/// let (falls, holds, mut supports) = (Filter::new().substance(wood), Filter::ground(), Supports::new());
/// assert!(supports.update(&world.query(&falls)?, &world.query(&holds)?).is_empty());
///
/// world.paint(&Paint::new(SubstanceId::EMPTY, Rect::new(60, 8, 4, 2)))?;
/// let trunk = supports.update(&world.query(&falls)?, &world.query(&holds)?)[0];
/// assert_eq!(trunk.cells, 4 * 40);
/// world.lift(&falls, trunk.place, 1)?;
/// # Ok::<(), matter_core::SimulationError>(())
/// ```
#[derive(Clone, Default)]
pub struct Supports {
    anchors: Vec<Rect>,
    /// Where an anchor has been taken away since the last update.
    released: Vec<Rect>,
    /// What the last update read: the world's serial number and revision, and the cells that each query chose.
    read: Option<(u64, u64, [Selection; 2])>,
    masks: Vec<Option<Box<Masks>>>,
    islands: Vec<Island>,
    /// A cell of each island that has been reported, and has not been seen to go. A restore may undo its lift unseen.
    reported: BTreeSet<Place>,
    /// The world's count of restores at the last update.
    jumps: u64,
}

/// Powder that no tick has seen yet counts as at rest, or all that lies on the sand of a new level would come loose.
fn fresh_grains(chunk: &Chunk, y: usize, holds: &Selection) -> u64 {
    let row = &chunk[y];
    let fresh = dispatch!(Level::new(), simd => {
        let is_powder = !(load(simd, row, plane::KEY) & key::POWDER).simd_eq(0).to_bitmask();
        is_powder & load(simd, row, plane::MOTION).simd_eq(0).to_bitmask()
    });
    Ones(fresh).filter(|&lane| holds.matches(chunk.cell(y, lane))).fold(0, |lanes, lane| lanes | 1 << lane)
}

impl Supports {
    /// The most anchors.
    pub const MAX_ANCHORS: usize = 4096;

    /// With no anchor, and no world yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the anchors. Whatever has a cell in one of these rectangles is held.
    ///
    /// # Errors
    /// If there are more than [`Self::MAX_ANCHORS`].
    pub fn set_anchors(&mut self, anchors: &[Rect]) -> Result<(), SimulationError> {
        in_range("the number of anchors", anchors.len(), 0..=Self::MAX_ANCHORS)?;
        let old = std::mem::replace(&mut self.anchors, anchors.to_vec());
        self.released.extend(old.into_iter().filter(|anchor| !anchors.contains(anchor)));
        Ok(())
    }

    /// The islands that the last update found.
    pub fn islands(&self) -> &[Island] {
        &self.islands
    }

    /// Finds the islands that have come loose since the last update. Both queries must be of the same world.
    ///
    /// The first update finds every island in the world, and so does one with another world or other filters. An island
    /// that is not lifted is reported again when a cell in it or beside it changes, and after a restore.
    pub fn update(&mut self, falls: &Query<'_>, holds: &Query<'_>) -> &[Island] {
        let (size, view) = (falls.sieve.size, &falls.sieve.view);
        self.islands.clear();
        if falls.world.serial != holds.world.serial {
            return &self.islands;
        }
        let selections = [&falls.sieve.selection, &holds.sieve.selection];
        let is_same = |read: &(u64, u64, [Selection; 2])| {
            read.0 == falls.world.serial && read.2.each_ref() == selections
        };
        let changed = match self.read.as_mut().filter(|read| is_same(read)) {
            Some(read) => view.changed_since(std::mem::replace(&mut read.1, view.revision()), size),
            None => {
                self.read = Some((falls.world.serial, view.revision(), selections.map(Selection::clone)));
                self.masks = vec![None; size.chunks()];
                self.reported.clear();
                (0..size.chunks()).collect()
            }
        };
        let mut seeds = CellSet::new(size);
        changed.into_iter().for_each(|chunk| self.renew(chunk, [falls, holds], &mut seeds));
        for rect in self.released.drain(..).map(|rect| size.cut(rect)) {
            for y in rect.rows().map(|y| y as usize) {
                let pieces = falls.sieve.pieces(y, rect.x as usize..rect.columns().end as usize);
                pieces.for_each(|(left, lanes)| seeds.add(left / SIDE, y, lanes));
            }
        }
        self.reported.retain(|&[x, y]| {
            let (x, y) = (x as usize, y as usize);
            let masks = self.masks[y / SIDE * size.columns() + x / SIDE].as_deref();
            masks.is_some_and(|masks| masks[FALLS][y % SIDE] >> (x % SIDE) & 1 != 0)
        });
        if std::mem::replace(&mut self.jumps, falls.world.jumps) != falls.world.jumps {
            std::mem::take(&mut self.reported).into_iter().for_each(|place| seeds.insert(place));
        }
        if !seeds.is_empty() {
            self.islands = self.search(falls, &seeds);
            self.reported.extend(self.islands.iter().map(|island| island.place));
        }
        &self.islands
    }

    /// Reads a chunk again, and adds the places to `seeds` that may have lost their support by its changes.
    fn renew(&mut self, chunk: usize, [falls, holds]: [&Query<'_>; 2], seeds: &mut CellSet) {
        let size = falls.sieve.size;
        let (column, band) = (chunk % size.columns(), chunk / size.columns());
        let [falling, holding] =
            [falls, holds].map(|query| query.sieve.mask(column, band).unwrap_or(&[0; SIDE]));
        let mut new = [*falling, [0; SIDE], [0; SIDE]];
        for (y, row) in falls.sieve.view.chunk(chunk).iter().enumerate() {
            let others = (holding[y]
                | fresh_grains(falls.sieve.view.chunk(chunk), y, &holds.sieve.selection))
                & !falling[y];
            if others != 0 {
                let solid = row.0[plane::KEY]
                    .iter()
                    .rfold(0, |lanes, bits| lanes << 1 | u64::from(bits & key::SOLID != 0));
                (new[GRIPS][y], new[BEARS][y]) = (others & solid, others & !solid);
            }
        }
        let old = self.masks[chunk].as_deref().unwrap_or(&[[0; SIDE]; 3]);
        if *old == new {
            return;
        }
        let mut add = |column: usize, y: usize, lanes: u64| {
            let chosen = (lanes != 0).then(|| falls.sieve.mask(column, y / SIDE)).flatten();
            if let Some(lanes) = chosen.map(|mask| mask[y % SIDE] & lanes).filter(|&lanes| lanes != 0) {
                seeds.add(column, y, lanes);
            }
        };
        for (row, y) in (0..SIDE).zip(band * SIDE..) {
            let lost = |list: usize| old[list][row] & !new[list][row];
            add(column, y, new[FALLS][row] & !old[FALLS][row]);
            let joints = lost(FALLS) | lost(GRIPS);
            (1..=PLAY).for_each(|up| add(column, y + up, joints | lost(BEARS)));
            for y in [y.wrapping_sub(1), y, y + 1].into_iter().filter(|_| joints != 0) {
                add(column.wrapping_sub(1), y, joints << (SIDE - 1));
                add(column, y, joints | joints << 1 | joints >> 1);
                add(column + 1, y, joints >> (SIDE - 1));
            }
        }
        self.masks[chunk] = (new != [[0; SIDE]; 3]).then(|| Box::new(new));
    }

    fn search(&self, falls: &Query<'_>, seeds: &CellSet) -> Vec<Island> {
        let size = falls.sieve.size;
        let near = Rect::around(seeds.chunks().flat_map(|(chunk, _)| size.chunk(chunk).corners()));
        let pieces =
            Pieces::of(&falls.sieve, falls.world.bodies.loose_pieces(near.grown(Island::MAX_LIFTED_SIDE)));
        let search = Search { supports: self, falls, pieces: &pieces, size };
        let (mut seen, mut islands) = (CellSet::new(size), Vec::new());
        for (chunk, mask) in seeds.chunks() {
            let (column, bottom) = (chunk % size.columns(), chunk / size.columns() * SIDE);
            for (&lanes, y) in mask.iter().zip(bottom..).filter(|&(&lanes, _)| lanes != 0) {
                // What stands on seen cells belongs with them. So a first update floods little of the ground.
                let free = |y: usize| pieces.joining(None, column, y);
                let under = y.checked_sub(1).map_or(u64::MAX, |below| seen.word(column, below) & free(below));
                let known = runs(under | under << 1 | under >> 1, lanes & free(y));
                if known != 0 {
                    seen.add(column, y, known);
                }
                while let Some(lane) = Ones(lanes & !seen.word(column, y)).next() {
                    let (island, cells) = search.explore([(column * SIDE + lane) as i32, y as i32], &seen);
                    islands.extend(island);
                    seen.add_all(&cells);
                }
            }
        }
        islands
    }
}

struct Search<'a> {
    supports: &'a Supports,
    falls: &'a Query<'a>,
    pieces: &'a Pieces,
    size: Size,
}

impl Search<'_> {
    /// A wrapped -1 lies beyond the edge, where there is nothing.
    fn word(&self, list: usize, column: usize, y: usize) -> u64 {
        let is_inside = column < self.size.columns() && y < self.size.0[1] as usize;
        let masks =
            is_inside.then(|| self.supports.masks[y / SIDE * self.size.columns() + column].as_deref());
        masks.flatten().map_or(0, |masks| masks[list][y % SIDE])
    }

    /// Whether an anchor, or a solid beside them, holds some cells of a row. No solid grips a loose piece.
    fn is_gripped(&self, piece: Option<&Piece>, column: usize, y: usize, lanes: u64) -> bool {
        let is_touched = |y: usize| {
            let [left, own, right] =
                [column.wrapping_sub(1), column, column + 1].map(|column| self.word(GRIPS, column, y));
            (left >> (SIDE - 1) | own << 1 | own | own >> 1 | right << (SIDE - 1)) & lanes != 0
        };
        let is_anchored = |anchor: &Rect| {
            let anchor = self.size.cut(*anchor);
            anchor.rows().contains(&(y as i64))
                && within(&(anchor.x..anchor.columns().end as i32), column) & lanes != 0
        };
        piece.is_none() && [y.wrapping_sub(1), y, y + 1].into_iter().any(is_touched)
            || self.supports.anchors.iter().any(is_anchored)
    }

    /// Whether an island stands on something that does not itself stand on the island, as sand in a hollow of it does.
    fn is_borne(&self, island: &Island, cells: &CellSet, is_loose: bool) -> bool {
        let holding = |column: usize, y: usize| {
            [FALLS, GRIPS, BEARS].iter().fold(0, |any, &list| any | self.word(list, column, y))
        };
        cells.chunks().any(|(chunk, mask)| {
            let (column, bottom) = (chunk % self.size.columns(), chunk / self.size.columns() * SIDE);
            mask.iter().zip(bottom..).filter(|&(&lanes, _)| lanes != 0).any(|(&lanes, top)| {
                // The columns that have found nothing yet, and those that go down through what holds.
                let (mut open, mut through) = (lanes, 0);
                for (gap, y) in (0..top).rev().enumerate() {
                    let (others, held) = (!cells.word(column, y), holding(column, y));
                    open = if gap < if is_loose { PLAY } else { 1 } { open & others } else { 0 };
                    if through & others & !held != 0 || through != 0 && (y as i32) < island.bounds.y {
                        return true;
                    }
                    (open, through) = (open & !held, (through | open) & held & others);
                    if open | through == 0 {
                        return false;
                    }
                }
                true
            })
        })
    }

    /// The search stops as soon as it meets what holds, or cells that are `seen` since an earlier search stopped.
    fn explore(&self, place: Place, seen: &CellSet) -> (Option<Island>, CellSet) {
        let (piece, mut tally) = (self.pieces.at(place), Tally::at(place));
        let joining = |column: usize, y: usize| self.pieces.joining(piece, column, y);
        let (cells, is_whole) = flood(&self.falls.sieve, place, true, joining, |column, y, lanes| {
            tally.add(column, y, lanes);
            let is_held = tally.touches_edge(self.size)
                || lanes & seen.word(column, y) != 0
                || self.is_gripped(piece, column, y, lanes);
            if is_held { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let island =
            tally.island().filter(|island| is_whole && !self.is_borne(island, &cells, piece.is_some()));
        (island, cells)
    }
}

impl std::fmt::Debug for Supports {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Supports").field("anchors", &self.anchors).finish_non_exhaustive()
    }
}
