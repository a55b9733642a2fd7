//! Queries
//!
//! Positions are in cells, up to a million either way: cell (x, y) is the square from there to (x + 1, y + 1). Beyond
//! the world's edge there is nothing. A batch writes `count` results, and is much faster than as many calls. Each call
//! takes a `MATTER_QUERY_*` as `when`, and gives the `tick` that its answers describe.

use matter_core::{Hit, Hull, Query, SimulationError};

use super::prelude::*;

/// The cells as they are. On a GPU it waits for the chunks that have changed since the last query.
pub const MATTER_QUERY_NOW: u32 = 0;
/// The newest cells that have come from a GPU. It asks for newer ones, so use it in every frame. It waits only the
/// first time, and after a restore or a reload. On the CPU it is `MATTER_QUERY_NOW`.
pub const MATTER_QUERY_RECENT: u32 = 1;

/// The line from `origin` to `origin + travel`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterRay {
    /// Where it starts.
    pub origin: MatterVec2,
    /// Its direction and length.
    pub travel: MatterVec2,
}

/// An upright box with rounded corners, at least 1/8 of a cell across. With no `half_size` it is a circle, and with no
/// width a capsule.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterHull {
    /// Its middle.
    pub center: MatterVec2,
    /// Half the width and height of the box.
    pub half_size: MatterVec2,
    /// How far it reaches beyond the box.
    pub radius: f32,
}

/// A hull that is to move.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterSweep {
    /// Where it starts.
    pub hull: MatterHull,
    /// How far it is to move.
    pub travel: MatterVec2,
}

/// The first cell in the way. If there is none, `distance` and `position` are those of the whole travel.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterHit {
    /// A flag: whether there is one.
    pub found: u32,
    /// Of the cell.
    pub x: i32,
    /// Of the cell.
    pub y: i32,
    /// An ID.
    pub substance: u16,
    /// In degrees Celsius.
    pub temperature: i16,
    /// How far the ray or the hull has come.
    pub distance: f32,
    /// Of length 1, away from the cell. It is zero for a ray that starts inside the cell.
    pub normal: MatterVec2,
    /// Where the ray ends. Of a sweep, where to put the hull's centre: 1/128 of a cell back along the normal.
    pub position: MatterVec2,
}

/// The chosen cells that a hull overlaps. To touch one is not to overlap it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterCensus {
    /// How many they are.
    pub cells: u64,
    /// In degrees Celsius; 0 of no cells.
    pub mean_temperature: f64,
}

impl From<&MatterHull> for Hull {
    fn from(given: &MatterHull) -> Self {
        let mut hull = Self::rect(given.center.into(), given.half_size.into());
        hull.radius = given.radius;
        hull
    }
}

impl MatterHit {
    fn of(hit: Option<Hit>, from: MatterVec2, MatterVec2 { x, y }: MatterVec2) -> Self {
        let Some(Hit { place, cell, distance, normal, position, .. }) = hit else {
            return Self {
                distance: (x * x + y * y).sqrt(),
                position: [from.x + x, from.y + y].into(),
                ..Self::zeroed()
            };
        };
        Self {
            found: 1,
            x: place[0],
            y: place[1],
            substance: cell.substance().0,
            temperature: cell.temperature(),
            distance,
            normal: normal.into(),
            position: position.into(),
        }
    }
}

/// Gives the query's tick.
pub(crate) fn asking(
    simulation: MatterSimulation,
    filter: MatterFilter,
    when: u32,
    work: impl FnOnce(&Query<'_>) -> Outcome,
) -> Outcome<u64> {
    let (filter, when) = (filter.get()?, within(when, "when", MATTER_QUERY_NOW..=MATTER_QUERY_RECENT)?);
    running(simulation, |world| {
        let query =
            if when == MATTER_QUERY_NOW { world.query(&filter) } else { world.recent_query(&filter) }?;
        work(&query).map(|()| query.tick())
    })
}

/// It writes no answer until it has them all.
pub(crate) unsafe fn answer_each<Question, Answer: Pod>(
    (questions, count, name): (*const Question, usize, &str),
    (answers, capacity): (*mut Answer, usize),
    answer: impl Fn(&Question) -> Result<Answer, SimulationError>,
) -> Outcome {
    let (questions, room) =
        (elements(questions, count, name)?, elements_mut(answers, capacity, count, "the buffer")?);
    let answers = questions.iter().enumerate().map(|(index, question)| {
        answer(question).map_err(|error| {
            let Failure { status, message, .. } = error.into();
            Failure::new(status, format!("in {name}[{index}], {message}"))
        })
    });
    room.copy_from_slice(&answers.collect::<Outcome<Vec<_>>>()?);
    Ok(())
}

/// The first cell on each ray. A ray does not pass where two corners meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_raycast(
    simulation: MatterSimulation,
    filter: MatterFilter,
    when: u32,
    rays: *const MatterRay,
    count: usize,
    hits: *mut MatterHit,
    capacity: usize,
    tick: *mut u64,
) -> MatterStatus {
    query(tick, || {
        asking(simulation, filter, when, |query| {
            answer_each((rays, count, "rays"), (hits, capacity), |&MatterRay { origin, travel }| {
                Ok(MatterHit::of(query.raycast(origin.into(), travel.into())?, origin, travel))
            })
        })
    })
}

/// The first cell that stops each hull. It may slide along cells that it touches, and those that are inside it at the
/// start do not stop it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_sweep(
    simulation: MatterSimulation,
    filter: MatterFilter,
    when: u32,
    sweeps: *const MatterSweep,
    count: usize,
    hits: *mut MatterHit,
    capacity: usize,
    tick: *mut u64,
) -> MatterStatus {
    query(tick, || {
        asking(simulation, filter, when, |query| {
            answer_each((sweeps, count, "sweeps"), (hits, capacity), |&MatterSweep { ref hull, travel }| {
                Ok(MatterHit::of(query.sweep(&hull.into(), travel.into())?, hull.center, travel))
            })
        })
    })
}

/// How many cells each hull overlaps, and how warm they are. The particles in it count too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_census(
    simulation: MatterSimulation,
    filter: MatterFilter,
    when: u32,
    hulls: *const MatterHull,
    count: usize,
    censuses: *mut MatterCensus,
    capacity: usize,
    tick: *mut u64,
) -> MatterStatus {
    query(tick, || {
        asking(simulation, filter, when, |query| {
            answer_each((hulls, count, "hulls"), (censuses, capacity), |hull| {
                let census = query.census(&hull.into())?;
                Ok(MatterCensus {
                    cells: census.cells,
                    mean_temperature: census.mean_temperature().unwrap_or(0.0),
                })
            })
        })
    })
}

/// How many of the cells that one hull overlaps hold each substance, by ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_simulation_counts_in(
    simulation: MatterSimulation,
    filter: MatterFilter,
    when: u32,
    hull: MatterHull,
    counts: *mut u64,
    capacity: usize,
    id_count: *mut usize,
    tick: *mut u64,
) -> MatterStatus {
    query(tick, || {
        asking(simulation, filter, when, |query| {
            give(&query.counts(&(&hull).into())?, counts, capacity, id_count)
        })
    })
}
