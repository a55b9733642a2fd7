//! Characters
//!
//! The mover slides a hull through the cells that a filter selects, which is usually that of `matter_filter_ground`. A
//! character climbs steps and slopes, keeps to the ground on the way down, rides on bodies, swims, and is pushed out
//! when it is buried. A move is a query, and changes nothing in the world. You keep each `MatterCharacter`, and save it
//! or roll it back with the world.

use matter_core::{BodyId, Character, Filter, Movement, Mover, Obstacle};

use super::prelude::*;

/// The settings with which characters move. Any number of characters can share the settings.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterMover {
    /// The size of this struct, in bytes.
    pub struct_size: u32,
    /// The highest step that a character walks up or down, in cells, from 0 to 32. The default is 3. A step that is no
    /// higher than `max_slope`, rounded up, is part of a slope, so the character takes that step too.
    pub step_height: f32,
    /// The steepest slope that a character stands on, as rise over run, from 0 to 8. The default is 1.25, which is 51
    /// degrees.
    pub max_slope: f32,
    /// The multiple of the world's gravity that acts on a character, from 0 to 16. The default is 1.
    pub gravity_scale: f32,
    /// The speed at which gravity stops adding to a fall, in cells per tick, from 0 to 256. The default is 8.
    pub max_fall_speed: f32,
    /// A character's density, in kilograms per cubic metre, from 1 to 100000. The character floats in any denser
    /// liquid. The default is 900.
    pub density: f32,
    /// The rate per tick at which liquid brings a submerged character to the velocity of its current, from 0 to 16. The
    /// default is 0.15.
    pub drag: f32,
    /// The layer bits of the bodies that stop and carry a character. The default is 1.
    pub body_layers: u32,
    /// The duration of one move, in ticks, from 0 to 16. The default is 1.
    pub ticks: f32,
}

impl Growing for MatterMover {
    const FIRST_SIZE: usize = 36;

    fn defaults() -> Self {
        let Mover {
            step_height,
            max_slope,
            gravity_scale,
            max_fall_speed,
            density,
            drag,
            body_layers,
            ticks,
            ..
        } = Mover::default();
        Self {
            struct_size: 0,
            step_height,
            max_slope,
            gravity_scale,
            max_fall_speed,
            density,
            drag,
            body_layers,
            ticks,
        }
    }
}

/// The whole state of a character. For a new character, set the hull and leave the rest zero.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterCharacter {
    /// The character's shape and position. The shape is from 1 to 128 cells wide and high.
    pub hull: MatterHull,
    /// The velocity of the next move, in cells per tick, up to 256 in either direction. Change the velocity to walk,
    /// jump and swim.
    pub velocity: MatterVec2,
    /// A flag: whether the character pushes cells aside with the body `body_id`. Move that body after each move.
    pub has_body: u32,
    /// The ID of the character's own body.
    pub body_id: u32,
    /// A flag: whether the character stands on the body `ridden_id`. The mover sets this field.
    pub is_riding: u32,
    /// The ID of the body that the character stands on. The mover sets this field.
    pub ridden_id: u32,
    /// The position that the ridden body had in the last move, in cells. The mover sets this field.
    pub ridden_position: MatterVec2,
}

/// A cell that has stopped a character.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterObstacle {
    /// A flag: whether there is such a cell. If there is none, the other fields are 0.
    pub found: u32,
    /// The x coordinate of the cell.
    pub x: i32,
    /// The y coordinate of the cell.
    pub y: i32,
    /// The substance ID of the cell. In a body this is usually `MATTER_EMPTY`.
    pub substance: u16,
    /// The temperature of the cell, in degrees Celsius.
    pub temperature: i16,
    /// A flag: whether the obstacle is the body `body_id`.
    pub is_body: u32,
    /// The ID of the body that covers the cell.
    pub body_id: u32,
}

/// The result of one move of a character. A character touches the cells in its hull, and those within one cell of the
/// hull. A cell that the character's body has emptied counts as the cell that lies beside the body.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterMovement {
    /// The character after the move. Pass this to the next move.
    pub character: MatterCharacter,
    /// What the character stands on.
    pub ground: MatterObstacle,
    /// What has stopped the character from moving sideways.
    pub wall: MatterObstacle,
    /// What has stopped the character from rising.
    pub ceiling: MatterObstacle,
    /// A flag: whether the character is still inside the ground.
    pub is_buried: u32,
    /// The fraction of the character that is in liquid, from 0 to 1. Falling drops and films do not count.
    pub submerged: f32,
    /// The ID of the liquid that most of the submerged part is in, or `MATTER_EMPTY`.
    pub liquid: u16,
    /// The temperature of the hottest touched cell, in degrees Celsius, or 0 if the character touches nothing.
    pub max_temperature: i16,
    /// The mean temperature of the touched cells, in degrees Celsius, or 0 if the character touches nothing.
    pub mean_temperature: f32,
    /// The number of occupied cells that the character touches.
    pub touched: u32,
    /// The number of touched cells that are flames or are on fire.
    pub burning: u32,
}

impl MatterMover {
    fn checked(&self) -> Outcome<Mover> {
        let mut mover = Mover::default();
        (mover.step_height, mover.max_slope) = (self.step_height, self.max_slope);
        (mover.gravity_scale, mover.max_fall_speed) = (self.gravity_scale, self.max_fall_speed);
        (mover.density, mover.drag) = (self.density, self.drag);
        (mover.body_layers, mover.ticks) = (self.body_layers, self.ticks);
        mover.check()?;
        Ok(mover)
    }
}

impl MatterCharacter {
    fn checked(&self) -> Outcome<Character> {
        let id = |id: u32, name: &str| within(id, name, 0..=BodyId::LIMIT - 1).map(BodyId);
        let mut character = Character::new((&self.hull).into());
        character.velocity = self.velocity.into();
        character.body = flag(self.has_body, "has_body")?.then_some(id(self.body_id, "body_id")?);
        let riding = (id(self.ridden_id, "ridden_id")?, self.ridden_position.into());
        character.riding = flag(self.is_riding, "is_riding")?.then_some(riding);
        Ok(character)
    }
}

impl MatterObstacle {
    fn of(obstacle: Option<Obstacle>) -> Self {
        obstacle.map_or(Self::zeroed(), |Obstacle { place: [x, y], cell, body, .. }| Self {
            found: 1,
            x,
            y,
            substance: cell.substance().0,
            temperature: cell.temperature(),
            is_body: body.is_some().into(),
            body_id: body.map_or(0, |id| id.0),
        })
    }
}

impl MatterMovement {
    fn of(movement: Movement, before: &MatterCharacter) -> Self {
        let Character { hull, velocity, riding, .. } = movement.character;
        let (BodyId(ridden_id), ridden_position) = riding.unwrap_or((BodyId(0), [0.0; 2]));
        Self {
            character: MatterCharacter {
                hull: MatterHull { center: hull.center.into(), ..before.hull },
                velocity: velocity.into(),
                is_riding: riding.is_some().into(),
                ridden_id,
                ridden_position: ridden_position.into(),
                ..*before
            },
            ground: MatterObstacle::of(movement.ground),
            wall: MatterObstacle::of(movement.wall),
            ceiling: MatterObstacle::of(movement.ceiling),
            is_buried: movement.is_buried.into(),
            submerged: movement.submerged,
            liquid: movement.liquid.0,
            max_temperature: movement.max_temperature,
            mean_temperature: movement.mean_temperature,
            touched: movement.touched,
            burning: movement.burning,
        }
    }
}

/// Fills a `MatterMover` with the default values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_mover_defaults(mover: *mut MatterMover, struct_size: usize) -> MatterStatus {
    describe(mover, struct_size, || Ok(Growing::defaults()))
}

/// Moves each character by its velocity, and then applies gravity, buoyancy and drag to that velocity. The selected
/// cells stop a character, and so do the bodies on the mover's layers. A character senses every cell, whatever the
/// filter. `mover` may be NULL. On a GPU, the call waits for the current of liquid that moves around a character,
/// unless the mover's `drag` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_move_characters(
    simulation: MatterSimulation,
    filter: MatterFilter,
    when: u32,
    mover: *const MatterMover,
    characters: *const MatterCharacter,
    count: usize,
    movements: *mut MatterMovement,
    capacity: usize,
    tick: *mut u64,
) -> MatterStatus {
    query(tick, || {
        let mover = options_or_defaults(mover, "mover")?.checked()?;
        asking(simulation, filter, when, |query| {
            try_answer_each((characters, count, "characters"), (movements, capacity), |given| {
                Ok(MatterMovement::of(query.move_character(&mover, &given.checked()?)?, given))
            })
        })
    })
}

/// Counts the cells of each substance that one character touches, as `MatterMovement` defines that. `counts` is indexed
/// by substance ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_touched(
    simulation: MatterSimulation,
    when: u32,
    character: *const MatterCharacter,
    counts: *mut u64,
    capacity: usize,
    id_count: *mut usize,
    tick: *mut u64,
) -> MatterStatus {
    query(tick, || {
        let character = elements(character, 1, "character")?[0].checked()?;
        asking_with(simulation, &Filter::new(), when, |query| {
            give(&query.touched(&character)?, counts, capacity, id_count)
        })
    })
}
