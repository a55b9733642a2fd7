//! Outlines of the cells for a physics engine, kept up to date by chunk.

mod simplify;
mod trace;

use std::ops::Range;

use simplify::simplify;
use trace::Stencil;

use super::Query;
use super::sieve::{Sieve, Sifted};
use crate::base::cell_set::Mask;
use crate::base::error::{SimulationError, in_range};
use crate::base::geometry::Size;
use crate::cell::selection::Selection;

/// The outlines of the cells that a query chooses, cut into chunks of 64 x 64 cells.
///
/// Chunks are numbered row by row from the bottom-left. Corners are cut by half a cell, so a staircase is a slope.
pub struct Colliders {
    tolerance: f32,
    /// The world, size and filter of the last update, and its revision.
    seen: Option<((u64, Size, Selection), u64)>,
    /// The cells of each chunk that the outlines go round.
    sifted: Vec<Sifted>,
    chunks: Vec<Option<Box<Outline>>>,
    changed: Vec<usize>,
}

/// Part of an outline. The cells lie on its left, so it runs anticlockwise round them and clockwise round a hole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chain<'a> {
    /// The points, in cells. A loop has at least three, and does not repeat its first. Any other chain has at least
    /// two, and its ends are the very ends of chains in the chunks beside it.
    pub points: &'a [[f32; 2]],
    /// `None` for a loop. Otherwise the points before its first and after its last, in those other chains: Box2D's
    /// ghost vertices and Unity's adjacent points, without which a body would catch on the joint.
    pub ghosts: Option<[[f32; 2]; 2]>,
}

struct Outline {
    points: Vec<[f32; 2]>,
    /// The chains that are not loops come first.
    chains: Vec<Part>,
}

#[derive(PartialEq)]
struct Part {
    points: Range<usize>,
    ghosts: Option<[[f32; 2]; 2]>,
}

impl Colliders {
    /// A tolerance that makes smooth slopes of heaps.
    pub const USUAL_TOLERANCE: f32 = 1.0;

    /// Starts with no outlines. Simplifying moves an outline by at most `tolerance` cells, from 0 to 8.
    ///
    /// # Errors
    /// If that is out of range.
    pub fn new(tolerance: f32) -> Result<Self, SimulationError> {
        Ok(Self {
            tolerance: in_range("the tolerance", tolerance, 0.0..=8.0)?,
            seen: None,
            sifted: Vec::new(),
            chunks: Vec::new(),
            changed: Vec::new(),
        })
    }

    /// Traces what has changed since the last call, and gives the chunks whose chains now differ, in rising order.
    ///
    /// The query may be of another world or filter than the last, such as [`Filter::ground`](crate::Filter::ground).
    pub fn update(&mut self, query: &Query<'_>) -> &[usize] {
        let (sieve, size) = (&query.sieve, query.sieve.size);
        let subject = (query.world.serial, size, sieve.selection.clone());
        self.changed.clear();
        let mut stale: Vec<usize> = match self.seen.replace((subject.clone(), sieve.view.revision())) {
            // A query that has been kept may be older than the last.
            Some((known, revision)) if known == subject && revision <= sieve.view.revision() => {
                let written = sieve.view.changed_since(revision, size);
                let around = written.iter().flat_map(|&chunk| beside(size, chunk, &BLOCK));
                around
                    .filter(|&chunk| self.sifted[chunk].has_read_around)
                    .chain(written.iter().copied())
                    .collect()
            }
            Some(((_, known, _), _)) if known == size => (0..size.chunks()).collect(),
            _ => {
                let old = std::mem::replace(&mut self.chunks, (0..size.chunks()).map(|_| None).collect());
                self.sifted = (0..size.chunks()).map(|_| Sifted::default()).collect();
                self.changed.extend((0..old.len()).filter(|&chunk| old[chunk].is_some()));
                (0..size.chunks()).collect()
            }
        };
        sort_out(&mut stale);
        let mut suspects = Vec::new();
        stale.into_iter().for_each(|chunk| self.resift(sieve, chunk, &mut suspects));
        sort_out(&mut suspects);
        suspects.retain(|&chunk| self.retrace(chunk, size));
        self.changed.extend(&suspects);
        let mut joined: Vec<usize> =
            suspects.iter().flat_map(|&chunk| beside(size, chunk, &NEIGHBOURS)).collect();
        joined.extend(suspects);
        sort_out(&mut joined);
        joined.retain(|&chunk| self.rejoin(chunk, size));
        self.changed.extend(joined);
        sort_out(&mut self.changed);
        &self.changed
    }

    /// The chains of a chunk, as of the last update. An unknown chunk has none.
    pub fn chains(&self, chunk: usize) -> impl Iterator<Item = Chain<'_>> {
        self.chunks.get(chunk).into_iter().flatten().flat_map(|outline| {
            outline
                .chains
                .iter()
                .map(|part| Chain { points: &outline.points[part.points.clone()], ghosts: part.ghosts })
        })
    }

    /// Adds the chunks whose stencils this changes to `suspects`. Only a change in which cells are chosen does.
    fn resift(&mut self, sieve: &Sieve<'_>, chunk: usize, suspects: &mut Vec<usize>) {
        let old = std::mem::replace(&mut self.sifted[chunk], sieve.sift(chunk));
        let (old, new) = (old.rows(), self.sifted[chunk].rows());
        if old != new {
            let flipped: Mask = std::array::from_fn(|y| old[y] ^ new[y]);
            let offsets = BLOCK.into_iter().filter(|&offset| Stencil::holds_any(offset, &flipped));
            suspects.extend(offsets.filter_map(|offset| sieve.size.chunk_beside(chunk, offset)));
        }
    }

    /// Says whether the points have changed.
    fn retrace(&mut self, chunk: usize, size: Size) -> bool {
        let (known, stencil) = (&mut self.chunks[chunk], Stencil::of(&self.sifted, size, chunk));
        let Some(stencil) = stencil else { return known.take().is_some() };
        let (corner, mut points, mut chains) = (size.chunk(chunk), Vec::new(), Vec::new());
        stencil.trace(|path| {
            let (first, is_loop) = (points.len(), path.is_loop);
            simplify(path, self.tolerance, |[x, y]| {
                points.push([2 * corner.x + x, 2 * corner.y + y].map(|halves| halves as f32 / 2.0));
            });
            points.truncate(points.len() - usize::from(is_loop));
            chains.push(Part { points: first..points.len(), ghosts: (!is_loop).then_some([[0.0; 2]; 2]) });
        });
        let is_same = |old: &Outline| {
            old.points == points
                && old.chains.iter().map(|part| &part.points).eq(chains.iter().map(|part| &part.points))
        };
        if known.as_deref().is_some_and(is_same) {
            return false;
        }
        *known = Some(Box::new(Outline { points, chains }));
        true
    }

    /// Finds the ghosts of a chunk's chains, and says whether any has changed.
    fn rejoin(&mut self, chunk: usize, size: Size) -> bool {
        let Some(mut outline) = self.chunks[chunk].take() else { return false };
        let others = beside(size, chunk, &NEIGHBOURS)
            .flat_map(|other| self.chains(other).take_while(|chain| chain.ghosts.is_some()));
        let others: Vec<&[[f32; 2]]> = others.map(|chain| chain.points).collect();
        let mut has_changed = false;
        for Part { points, ghosts } in &mut outline.chains {
            let Some(ghosts) = ghosts else { break };
            let ([first, last], before) =
                ([points.start, points.end - 1].map(|end| outline.points[end]), *ghosts);
            for other in &others {
                if other[other.len() - 1] == first {
                    ghosts[0] = other[other.len() - 2];
                }
                if other[0] == last {
                    ghosts[1] = other[1];
                }
            }
            has_changed |= *ghosts != before;
        }
        self.chunks[chunk] = Some(outline);
        has_changed
    }
}

const NEIGHBOURS: [[isize; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];
/// A chunk, and the eight around it.
const BLOCK: [[isize; 2]; 9] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [0, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

/// The chunks at these offsets that lie in the world.
fn beside(size: Size, chunk: usize, offsets: &[[isize; 2]]) -> impl Iterator<Item = usize> {
    offsets.iter().filter_map(move |&offset| size.chunk_beside(chunk, offset))
}

fn sort_out(chunks: &mut Vec<usize>) {
    chunks.sort_unstable();
    chunks.dedup();
}

impl std::fmt::Debug for Colliders {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Colliders").field("tolerance", &self.tolerance).finish_non_exhaustive()
    }
}
