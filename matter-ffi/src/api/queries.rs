//! Queries
//!
//! Positions are in cells, up to a million in either direction. Cell (x, y) is the square from (x, y) to (x + 1, y +
//! 1). There are no cells beyond the world's edge. A batch writes `count` results, and is much faster than `count`
//! separate calls. Each call takes a `MATTER_QUERY_*` as `when`, and gives the `tick` that its answers describe.

use matter_core::{Filter, Hit, Hull, Query, SimulationError};

use super::prelude::*;

/// The query sees the cells as they are now. On a GPU, the query waits for the chunks that have changed since the last
/// query.
pub const MATTER_QUERY_NOW: u32 = 0;
/// The query sees the newest cells that have arrived from a GPU, and requests newer cells, so use this mode in every
/// frame. The query waits only the first time, and after a restore or a reload. On the CPU, this mode equals
/// `MATTER_QUERY_NOW`.
pub const MATTER_QUERY_RECENT: u32 = 1;

/// A ray: the line from `origin` to `origin + travel`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterRay {
    /// The point where the ray starts, in cells.
    pub origin: MatterVec2,
    /// The ray's direction and length, in cells.
    pub travel: MatterVec2,
}

/// A hull: an upright box with rounded corners, at least 1/8 of a cell across. A hull with a `half_size` of zero is a
/// circle, and a hull whose box has zero width is a capsule.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterHull {
    /// The centre of the hull, in cells.
    pub center: MatterVec2,
    /// Half the width and half the height of the hull's box, in cells.
    pub half_size: MatterVec2,
    /// The distance that the hull extends beyond its box, in cells.
    pub radius: f32,
}

/// A sweep: a hull and the movement to test for that hull.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterSweep {
    /// The hull at its starting position.
    pub hull: MatterHull,
    /// The direction and distance of the hull's movement, in cells.
    pub travel: MatterVec2,
}

/// The first cell that a ray or a sweep hits. If nothing is hit, `distance` and `position` describe the end of the
/// whole travel.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterHit {
    /// A flag: whether a cell was hit.
    pub found: u32,
    /// The x coordinate of the cell that was hit.
    pub x: i32,
    /// The y coordinate of the cell that was hit.
    pub y: i32,
    /// The substance ID of the cell that was hit.
    pub substance: u16,
    /// The temperature of the cell that was hit, in degrees Celsius.
    pub temperature: i16,
    /// The distance that the ray or the hull travelled, in cells.
    pub distance: f32,
    /// The unit normal at the hit, which points away from the cell. The normal is zero for a ray that starts inside the
    /// cell.
    pub normal: MatterVec2,
    /// For a ray, the point where the ray ends, in cells. For a sweep, the place to put the hull's centre, which is
    /// 1/128 of a cell back along the normal.
    pub position: MatterVec2,
}

/// A summary of the selected cells that a hull overlaps. A cell that only touches the hull does not count.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterCensus {
    /// The number of selected cells that the hull overlaps.
    pub cells: u64,
    /// The mean temperature of the overlapped cells, in degrees Celsius, or 0 if there are no such cells.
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
    asking_with(simulation, &*filter.get()?, when, work)
}

pub(crate) fn asking_with(
    simulation: MatterSimulation,
    filter: &Filter,
    when: u32,
    work: impl FnOnce(&Query<'_>) -> Outcome,
) -> Outcome<u64> {
    let when = within(when, "when", MATTER_QUERY_NOW..=MATTER_QUERY_RECENT)?;
    inspecting(simulation, |world| {
        let query = if when == MATTER_QUERY_NOW { world.query(filter) } else { world.recent_query(filter) }?;
        work(&query).map(|()| query.tick())
    })
}

pub(crate) unsafe fn answer_each<Question, Answer: Pod>(
    questions: (*const Question, usize, &str),
    answers: (*mut Answer, usize),
    answer: impl Fn(&Question) -> Result<Answer, SimulationError>,
) -> Outcome {
    try_answer_each(questions, answers, |question| Ok(answer(question)?))
}

/// It writes no answer until it has them all.
pub(crate) unsafe fn try_answer_each<Question, Answer: Pod>(
    (questions, count, name): (*const Question, usize, &str),
    (answers, capacity): (*mut Answer, usize),
    answer: impl Fn(&Question) -> Outcome<Answer>,
) -> Outcome {
    let (questions, room) =
        (elements(questions, count, name)?, elements_mut(answers, capacity, count, "the buffer")?);
    let answers = questions.iter().enumerate().map(|(index, question)| {
        answer(question).map_err(|Failure { status, message, .. }| {
            Failure::new(status, format!("in {name}[{index}], {message}"))
        })
    });
    room.copy_from_slice(&answers.collect::<Outcome<Vec<_>>>()?);
    Ok(())
}

/// Finds the first selected cell on each ray. A ray cannot pass between two cells that meet at a corner.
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

/// Finds the first selected cell that stops each moving hull. A hull may slide along cells that it touches. Cells that
/// are inside a hull at the start do not stop that hull.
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

/// Counts the selected cells that each hull overlaps, and gives their mean temperature. Particles inside a hull count
/// too.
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

/// Counts the selected cells of each substance that one hull overlaps. `counts` is indexed by substance ID.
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
