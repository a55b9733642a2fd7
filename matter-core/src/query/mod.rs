//! Questions about the cells: rays, sweeps, overlaps and counts. None changes the world.

pub(crate) mod activity;
pub(crate) mod character;
pub(crate) mod colliders;
pub(crate) mod filter;
pub(crate) mod flood;
pub(crate) mod footprints;
pub(crate) mod hull;
pub(crate) mod immersion;
pub(crate) mod islands;
mod obstacles;
pub(crate) mod particles;
pub(crate) mod pieces;
mod ray;
pub(crate) mod sieve;
pub(crate) mod supports;
mod sweep;
pub(crate) mod velocity;
pub(crate) mod view;

use std::sync::{Mutex, OnceLock};

use footprints::Footprints;
use hull::{Contact, Hull, SKIN, cells_between, dot, point};
use particles::ParticleTiles;
use sieve::Sieve;
use view::{Follower, View};

use crate::backend::WorldReader;
use crate::baked::BakedDatabase;
use crate::base::bits::Ones;
use crate::base::error::SimulationError;
use crate::base::geometry::Size;
use crate::cell::Cell;
use crate::cell::particle::ParticleState;
use crate::cell::selection::Selection;

/// The cells that a filter chooses, at one tick. Ask one query many things: it sifts each chunk once.
///
/// Positions are in cells, up to a million either way, and beyond the world's edge there is nothing. Each question
/// fails if a value is out of range. Equal worlds give equal answers on every backend and platform.
pub struct Query<'a> {
    pub(crate) world: ReadOnlyWorld<'a>,
    pub(crate) sieve: Sieve<'a>,
    /// Found when the first ray is cast.
    obstacles: OnceLock<Vec<obstacles::Obstacle>>,
}

/// All that a query reads of a world.
#[derive(Clone, Copy)]
pub(crate) struct ReadOnlyWorld<'a> {
    pub backend: &'a dyn WorldReader,
    /// Copies the chunks, if the backend does not lend them.
    pub follower: &'a Mutex<Follower>,
    /// No other world in the process has it.
    pub serial: u64,
    /// How often it has been restored.
    pub jumps: u64,
    pub database: &'a BakedDatabase,
    pub size: Size,
    pub tick: u64,
    /// In cells a tick squared.
    pub gravity: f64,
    pub particles: &'a [ParticleState],
    /// Made from `particles` when they are first counted.
    pub particle_tiles: &'a OnceLock<ParticleTiles>,
    pub bodies: &'a dyn Footprints,
}

/// The first cell in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Where it lies.
    pub place: [i32; 2],
    /// What it holds.
    pub cell: Cell,
    /// How far the ray or the hull has come.
    pub distance: f32,
    /// A vector of length 1 that points away from the cell. It is zero for a ray that starts inside the cell.
    pub normal: [f32; 2],
    /// Where the ray ends. Of a sweep, where to put the hull's centre: 1/128 of a cell back along the normal.
    pub position: [f32; 2],
}

/// The chosen cells that a hull overlaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many they are.
    pub cells: u64,
    /// The sum of their temperatures, in degrees Celsius.
    pub heat: u64,
}

impl Census {
    fn add(&mut self, cell: Cell) {
        (self.cells, self.heat) = (self.cells + 1, self.heat + u64::from(cell.temperature));
    }

    /// The mean temperature in degrees Celsius, or `None` if there are no cells.
    pub fn mean_temperature(&self) -> Option<f64> {
        (self.cells > 0).then(|| self.heat as f64 / self.cells as f64)
    }
}

impl<'a> Query<'a> {
    pub(crate) fn new(world: ReadOnlyWorld<'a>, selection: Selection, may_lag: bool) -> Self {
        Self {
            world,
            obstacles: OnceLock::new(),
            sieve: Sieve::new(
                View::of(world.backend, world.follower, world.size, world.tick, may_lag),
                world.size,
                selection,
            ),
        }
    }

    /// The tick whose cells the query reads.
    pub fn tick(&self) -> u64 {
        if let View::Copied(copy) = &self.sieve.view { copy.tick } else { self.world.tick }
    }

    /// The first cell on the line from `origin` to `origin + travel`. A ray does not pass where two corners meet.
    ///
    /// It also hits a body that [stops rays](crate::BodyOptions::stops_rays). The hit then has the lifted cell, or an
    /// empty one, and [`Simulation::body_at`](crate::Simulation::body_at) gives the body.
    pub fn raycast(&self, origin: [f32; 2], travel: [f32; 2]) -> Result<Option<Hit>, SimulationError> {
        let (origin, travel) = (point("the origin", origin)?, point("the travel", travel)?);
        let found = ray::cast(self.sieve.size, &|column, band| self.sieve.mask(column, band), origin, travel);
        let is_first =
            |(_, (_, contact)): &(_, (_, Contact))| found.is_none_or(|found| contact.share <= found.1.share);
        let Some((id, found)) = self.cast_on_bodies(origin, travel).filter(is_first) else {
            return Ok(found.map(|found| self.hit(found, origin, travel, 0.0)));
        };
        let hit = self.hit(found, origin, travel, 0.0);
        Ok(Some(Hit { cell: self.world.bodies.lifted_at(id, hit.place), ..hit }))
    }

    /// The first cell that stops a hull from moving by `travel`.
    ///
    /// The hull may slide along cells that it touches. Cells that are inside it at the start do not stop it, so a
    /// character can walk out of the sand that has fallen into it.
    pub fn sweep(&self, hull: &Hull, travel: [f32; 2]) -> Result<Option<Hit>, SimulationError> {
        let (solid, travel) = (hull.checked()?, point("the travel", travel)?);
        let found = sweep::sweep(self.sieve.size, |y, columns| self.sieve.pieces(y, columns), &solid, travel);
        Ok(found.map(|found| self.hit(found, solid.center, travel, SKIN)))
    }

    /// Whether a hull overlaps a cell. To touch one is not to overlap it.
    pub fn overlaps(&self, hull: &Hull) -> Result<bool, SimulationError> {
        Ok(self.overlapped(hull)?.next().is_some())
    }

    /// How many cells a hull overlaps, and how warm they are. The particles in it count too.
    pub fn census(&self, hull: &Hull) -> Result<Census, SimulationError> {
        let mut census = Census::default();
        self.counted(hull)?.for_each(|cell| census.add(cell));
        Ok(census)
    }

    /// How many of those cells hold each substance, by ID.
    pub fn counts(&self, hull: &Hull) -> Result<Vec<u64>, SimulationError> {
        let mut counts = vec![0; self.world.database.id_count()];
        self.counted(hull)?.for_each(|cell| counts[usize::from(cell.id)] += 1);
        Ok(counts)
    }

    fn counted(&self, hull: &Hull) -> Result<impl Iterator<Item = Cell>, SimulationError> {
        // Particles may be above the world.
        let (solid, far) = (hull.checked()?, u32::MAX);
        let (particles, [x, _]) = (self.world.particles, solid.center);
        let tiles = self.world.particle_tiles.get_or_init(|| ParticleTiles::new(particles));
        let near = tiles.near(cells_between(x - solid.reach(0), x + solid.reach(0), far), solid.rows(far));
        // Which of them lie inside cannot be predicted, so many are tested before any is picked.
        let inside = near.flat_map(|indices| indices.chunks(u64::BITS as usize)).flat_map(move |indices| {
            let is_inside = |&index: &u32| solid.covers(particles[index as usize].place());
            let bits = indices.iter().rfold(0, |bits, index| bits << 1 | u64::from(is_inside(index)));
            Ones(bits).map(move |at| &particles[indices[at] as usize])
        });
        let flying = inside.map(|particle| Cell::whole(particle.cell, self.world.database));
        Ok(self.overlapped(hull)?.chain(flying.filter(|&cell| self.sieve.selection.admits(cell))))
    }

    fn overlapped(&self, hull: &Hull) -> Result<impl Iterator<Item = Cell>, SimulationError> {
        let (solid, sieve, [width, height]) = (hull.checked()?, &self.sieve, self.sieve.size.0);
        Ok(solid.rows(height).flat_map(move |y| {
            let pieces = sieve.pieces(y, solid.columns(y, width));
            pieces.flat_map(move |(left, chosen)| Ones(chosen).map(move |lane| sieve.cell(left + lane, y)))
        }))
    }

    fn hit(
        &self,
        ([x, y], contact): ([usize; 2], Contact),
        from: [f64; 2],
        travel: [f64; 2],
        gap: f64,
    ) -> Hit {
        let Contact { share, normal, .. } = contact;
        Hit {
            place: [x as i32, y as i32],
            cell: self.sieve.cell(x, y),
            distance: (share.abs() * dot(travel, travel).sqrt()) as f32,
            normal: normal.map(|part| part as f32 + 0.0),
            position: [0, 1].map(|axis| (from[axis] + travel[axis] * share + normal[axis] * gap) as f32),
        }
    }
}

impl std::fmt::Debug for Query<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Query").field("tick", &self.tick()).finish_non_exhaustive()
    }
}
