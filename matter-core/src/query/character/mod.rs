//! Moves a character through the cells.
//!
//! The mover uses only `f64` sums, products, quotients and square roots, which every platform rounds alike.

mod escape;
mod footing;
mod obstacles;
mod senses;
mod walker;

use obstacles::Obstacles;
use senses::Senses;
use walker::Walker;

use super::Query;
use super::hull::{Hull, Solid, point};
use crate::baked::SubstanceId;
use crate::base::error::{SimulationError, in_range};
use crate::base::ids::BodyId;
use crate::cell::Cell;

/// The greatest speed along either axis, in cells a tick.
const TOP_SPEED: f32 = 256.0;
/// A ridden body that has moved farther than this many cells has been teleported, and leaves its rider behind.
const LONGEST_RIDE: f64 = 64.0;

/// The settings with which characters move. Any number of characters can share them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// The highest step that a character walks up or down, in cells, from 0 to 32. The default is 3. A step that is no
    /// higher than `max_slope`, rounded up, is part of a slope, so the character takes that too.
    pub step_height: f32,
    /// The steepest slope that a character stands on, as rise over run, from 0 to 8. The default is 1.25, or 51°.
    pub max_slope: f32,
    /// The multiple of the world's gravity that acts on a character, from 0 to 16. The default is 1.
    pub gravity_scale: f32,
    /// The speed at which gravity stops adding to a fall, in cells a tick, from 0 to 256. The default is 8.
    pub max_fall_speed: f32,
    /// A character's density in kg/m³, from 1 to 100,000. It floats in any denser liquid. The default is 900.
    pub density: f32,
    /// The rate per tick at which liquid brings a submerged character to the velocity of its current, from 0 to 16.
    /// The default is 0.15.
    pub drag: f32,
    /// The layers of the bodies that stop and carry a character. The default is the first layer.
    pub body_layers: u32,
    /// How long one move lasts, in ticks, from 0 to 16. The default is 1.
    pub ticks: f32,
}

impl Default for Mover {
    fn default() -> Self {
        Self {
            step_height: 3.0,
            max_slope: 1.25,
            gravity_scale: 1.0,
            max_fall_speed: 8.0,
            density: 900.0,
            drag: 0.15,
            body_layers: 1,
            ticks: 1.0,
        }
    }
}

/// The whole state of a character. The game keeps it, and saves it or rolls it back with the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// The character's shape and position. The shape is from 1 to 128 cells wide and high.
    pub hull: Hull,
    /// The velocity of the next move, in cells a tick, up to 256 either way. Change it to walk, jump and swim.
    pub velocity: [f32; 2],
    /// The body with which the character pushes cells aside, if it has one. The game moves that body after each move.
    pub body: Option<BodyId>,
    /// The body that the character stands on, and the position that this body had in the last move. The mover sets it.
    pub riding: Option<(BodyId, [f32; 2])>,
}

/// A cell that has stopped a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    /// The cell's x and y.
    pub place: [i32; 2],
    /// The cell of the grid or of a lifted body. In any other body it is usually empty.
    pub cell: Cell,
    /// The body that covers the cell, if the obstacle is a body.
    pub body: Option<BodyId>,
}

/// The result of one move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// The character after the move. Pass it to the next move.
    pub character: Character,
    /// What the character stands on.
    pub ground: Option<Obstacle>,
    /// What has stopped the character from moving sideways.
    pub wall: Option<Obstacle>,
    /// What has stopped the character from rising.
    pub ceiling: Option<Obstacle>,
    /// Whether the character is still inside the ground.
    pub is_buried: bool,
    /// The share of the character that is in liquid, from 0 to 1. Falling drops and films do not count.
    pub submerged: f32,
    /// The liquid that most of that share is in, or [`SubstanceId::EMPTY`].
    pub liquid: SubstanceId,
    /// How many occupied cells the character [touches](Query::touched).
    pub touched: u32,
    /// How many of the touched cells are flames or are on fire.
    pub burning: u32,
    /// The mean temperature of the touched cells in degrees Celsius, or 0 if there are none.
    pub mean_temperature: f32,
    /// The temperature of the hottest touched cell in degrees Celsius, or 0 if there are none.
    pub max_temperature: i16,
}

impl Mover {
    /// Refuses settings that are out of range, as each move does.
    pub fn check(&self) -> Result<(), SimulationError> {
        in_range("step_height", self.step_height, 0.0..=32.0)?;
        in_range("max_slope", self.max_slope, 0.0..=8.0)?;
        in_range("gravity_scale", self.gravity_scale, 0.0..=16.0)?;
        in_range("max_fall_speed", self.max_fall_speed, 0.0..=TOP_SPEED)?;
        in_range("density", self.density, 1.0..=100_000.0)?;
        in_range("drag", self.drag, 0.0..=16.0)?;
        in_range("ticks", self.ticks, 0.0..=16.0).map(drop)
    }
}

impl Character {
    /// A character at rest, with no body.
    pub fn new(hull: Hull) -> Self {
        Self { hull, velocity: [0.0; 2], body: None, riding: None }
    }

    fn checked(&self) -> Result<Solid, SimulationError> {
        let (solid, Hull { half_size, radius, .. }) = (self.hull.checked()?, self.hull);
        in_range("the character's width", 2.0 * (half_size[0] + radius), 1.0..=128.0)?;
        in_range("the character's height", 2.0 * (half_size[1] + radius), 1.0..=128.0)?;
        in_range("the velocity's x", self.velocity[0], -TOP_SPEED..=TOP_SPEED)?;
        in_range("the velocity's y", self.velocity[1], -TOP_SPEED..=TOP_SPEED)?;
        if let Some((id, position)) = self.riding {
            id.check().and(point("the ridden body's position", position))?;
        }
        Ok(solid)
    }
}

impl Query<'_> {
    /// Moves a character by its velocity, and then applies gravity, buoyancy and drag to that velocity.
    ///
    /// The chosen cells, usually those of [`Filter::ground`](crate::Filter::ground), stop the character, and so do the
    /// bodies on the mover's layers. The character senses every cell, whatever the filter. The world does not change.
    ///
    /// On a GPU, the current of liquid that moves round the character is waited for, unless the mover's `drag` is 0.
    ///
    /// # Errors
    /// If a value is out of range, or the character's body does not exist.
    pub fn move_character(&self, mover: &Mover, character: &Character) -> Result<Movement, SimulationError> {
        mover.check()?;
        let (solid, own) = (character.checked()?, self.own_body(character)?);
        let (velocity, ticks) = (character.velocity.map(f64::from), f64::from(mover.ticks));
        let ride = self.ride_of(character);
        let longest = velocity[0].abs().max(velocity[1].abs()) * ticks + ride.map_or(0.0, |_| LONGEST_RIDE);
        let area = Walker::area(&solid, mover, longest);
        let obstacles = Obstacles::new(self, &solid, area, mover.body_layers, character.body);
        let mut walker = Walker::new(&obstacles, solid, mover, velocity);
        walker.run(ticks, ride);

        let Walker { solid, velocity, ground, wall, ceiling, is_buried, .. } = walker;
        let [ground, wall, ceiling] = [ground, wall, ceiling].map(|cell| {
            let found = obstacles.describe(cell?);
            let lifted = found.body.map(|id| self.world.bodies.lifted_at(id, found.place));
            Some(Obstacle { cell: lifted.filter(|cell| !cell.is_empty()).unwrap_or(found.cell), ..found })
        });
        let senses = Senses::of(self, &solid, &own, mover.drag > 0.0);
        let velocity =
            if is_buried { velocity } else { self.accelerated(velocity, mover, &senses, ground.is_some()) };
        let riding =
            ground.and_then(|ground| Some((ground.body?, self.world.bodies.position(ground.body?)?)));
        Ok(Movement {
            character: Character {
                hull: Hull { center: solid.center.map(|at| at as f32), ..character.hull },
                velocity: velocity.map(|part| (part as f32).clamp(-TOP_SPEED, TOP_SPEED)),
                body: character.body,
                riding,
            },
            ground,
            wall,
            ceiling,
            is_buried,
            submerged: senses.submerged as f32,
            liquid: senses.liquid,
            touched: senses.touched.cells as u32,
            burning: senses.burning,
            mean_temperature: senses.touched.mean_temperature().unwrap_or(0.0) as f32,
            max_temperature: senses.max_temperature,
        })
    }

    /// How many cells of each substance a character touches, by ID, whatever the filter.
    ///
    /// A character touches the cells in its hull, and those within one cell of the hull. A cell that the character's
    /// body has emptied counts as the cell that lies beside the body.
    ///
    /// # Errors
    /// As [`Self::move_character`].
    pub fn touched(&self, character: &Character) -> Result<Vec<u64>, SimulationError> {
        let (solid, own) = (character.checked()?, self.own_body(character)?);
        let mut counts = vec![0; self.world.database.id_count()];
        senses::visit(self, &solid, &own, |felt| {
            counts[usize::from(felt.cell.id)] += u64::from(!felt.cell.is_empty());
        });
        Ok(counts)
    }

    /// How far the body that a character rides has moved since the character's last move.
    fn ride_of(&self, character: &Character) -> Option<[f64; 2]> {
        let (id, before) = character.riding?;
        let now = self.world.bodies.position(id)?;
        let ride = [0, 1].map(|axis| f64::from(now[axis]) - f64::from(before[axis]));
        ride.iter().all(|part| part.abs() <= LONGEST_RIDE).then_some(ride)
    }

    fn accelerated(&self, [across, up]: [f64; 2], mover: &Mover, senses: &Senses, stands: bool) -> [f64; 2] {
        let ticks = f64::from(mover.ticks);
        let gravity = self.world.gravity * f64::from(mover.gravity_scale) * ticks;
        let pull = gravity * (senses.submerged * senses.density / f64::from(mover.density) - 1.0);
        let velocity = [across, (up + pull).max(up.min(-f64::from(mover.max_fall_speed)))];
        // Drag acts on the velocity at the end of the move, so it cannot overshoot.
        let rate = f64::from(mover.drag) * senses.submerged * ticks;
        let [across, up] = [0, 1].map(|axis| (velocity[axis] + rate * senses.current[axis]) / (1.0 + rate));
        [across, if stands { up.max(0.0) } else { up }]
    }
}
