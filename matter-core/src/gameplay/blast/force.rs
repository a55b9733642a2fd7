//! The force of a blast on each cell, from the cells as they were.

use std::ops::Range;

use super::BlastRecord;
use crate::baked::key;
use crate::base::geometry::{Place, SIDE, by_chunk, steps_between};
use crate::cell::planes::plane;
use crate::gameplay::editor::CellEditor;

/// While it spreads, force counts in these parts.
const PARTS: u16 = 256;

/// The four cells that mirror one another about a blast's axes: upper right, upper left, lower right and lower left.
/// Their rays mirror one another too, so all four are followed at once.
#[derive(Clone, Copy, Default)]
struct Spot {
    hardness: [u8; 4],
    force: [u8; 4],
    /// The force if nothing is in the way, in [`PARTS`].
    free: u16,
}

pub(super) struct Forces {
    radius: usize,
    /// Row by row from the centre, `radius + 1` each way.
    spots: Vec<Spot>,
}

impl Forces {
    /// `shields` has the place and the hardness of each cell of the bodies that stop blasts.
    pub fn of(blast: &BlastRecord, editor: &mut CellEditor<'_>, shields: &[(Place, u8)]) -> Self {
        let radius = blast.radius as usize;
        let mut forces = Self { radius, spots: vec![Spot::default(); (radius + 1).pow(2)] };
        forces.survey(blast, editor);
        for &(place, hardness) in shields {
            let Some((index, quarters)) = forces.find(blast, place) else { continue };
            quarters.for_each(|quarter| forces.spots[index].hardness[quarter] = hardness);
        }
        // A ray goes to each cell of the rim of the square round the blast.
        let rim = radius as i32;
        (0..rim).flat_map(|at| [[at, rim], [rim, at]]).chain([[rim; 2]]).for_each(|end| forces.cast(end));
        forces
    }

    pub fn at(&self, blast: &BlastRecord, place: Place) -> u8 {
        let Some((index, quarters)) = self.find(blast, place) else { return 0 };
        quarters.map(|quarter| self.spots[index].force[quarter]).max().unwrap_or(0)
    }

    /// The index of a place's spot, and the quarters that the place lies in.
    fn find(
        &self,
        blast: &BlastRecord,
        place: Place,
    ) -> Option<(usize, impl Iterator<Item = usize> + use<>)> {
        let [x, y] = [0, 1].map(|axis| place[axis] - blast.center[axis]);
        let [across, up] = [x, y].map(|steps| steps.unsigned_abs() as usize);
        let lies_in = move |quarter: &usize| [x >= 0, x <= 0][quarter % 2] && [y >= 0, y <= 0][quarter / 2];
        (across.max(up) <= self.radius).then(|| (up * (self.radius + 1) + across, (0..4).filter(lies_in)))
    }

    /// Fills `line` with the forces of the row that lies `up` from the centre, from left to right.
    pub fn read_row(&self, up: i32, line: &mut [u8]) {
        let spots = &self.spots[up.unsigned_abs() as usize * (self.radius + 1)..][..=self.radius];
        // A cell on an axis is in two quarters.
        let halves = [if up < 0 { 2 } else { 0 }, if up > 0 { 0 } else { 2 }];
        let force = |spot: &Spot, side: usize| spot.force[halves[0] + side].max(spot.force[halves[1] + side]);
        let (left, right) = line.split_at_mut(self.radius);
        right.iter_mut().zip(spots).for_each(|(own, spot)| *own = force(spot, 0));
        left.iter_mut().rev().zip(&spots[1..]).for_each(|(own, spot)| *own = force(spot, 1));
        right[0] = right[0].max(force(&spots[0], 1));
    }

    fn survey(&mut self, blast: &BlastRecord, editor: &mut CellEditor<'_>) {
        let (full, limit) = (blast.strength * u32::from(PARTS), blast.radius * (blast.radius + 1));
        let mut lines = [(); 2].map(|()| vec![0; 2 * self.radius + 1]);
        for (spots, up) in self.spots.chunks_mut(self.radius + 1).zip(0_u32..) {
            let left_over = limit - up * up;
            let (reach, [x, y]) = (left_over.isqrt() as usize, blast.center);
            for (line, y) in lines.iter_mut().zip([y + up as i32, y - up as i32]) {
                read_hardness(
                    blast,
                    editor,
                    x - reach as i32..x + reach as i32 + 1,
                    y,
                    &mut line[..=2 * reach],
                );
            }
            let [upper, lower] = &lines;
            for (across, spot) in spots[..=reach].iter_mut().enumerate() {
                let [right, left] = [reach + across, reach - across];
                spot.hardness = [upper[right], upper[left], lower[right], lower[left]];
                spot.free = (full * (left_over - (across * across) as u32) / limit) as u16;
            }
        }
    }

    /// A ray moves from side to side, so it passes no corner.
    fn cast(&mut self, end: [i32; 2]) {
        // A slanted ray meets more cells on its way, and each takes less from it.
        let length = ((end[0] * end[0] + end[1] * end[1]) * i32::from(PARTS / 16).pow(2)).isqrt();
        let (toll, mut lost) = ((length / (end[0] + end[1])) as u16, [0_u16; 4]);
        let mut steps = steps_between([0; 2], end);
        let mut index = 0;
        loop {
            let spot = &mut self.spots[index];
            for (quarter, lost) in lost.iter_mut().enumerate() {
                let (force, hardness) =
                    (spot.free.saturating_sub(*lost) / PARTS, spot.hardness[quarter].into());
                spot.force[quarter] = spot.force[quarter].max(force as u8);
                *lost = lost.saturating_add(if force > hardness { hardness * toll } else { u16::MAX });
            }
            let Some((axis, _)) = steps.next().filter(|_| lost != [u16::MAX; 4]) else { break };
            index += 1 + axis * self.radius;
        }
    }
}

/// Fills `line` with the hardness of some `columns` of a row. Beyond the world's edge is nothing to stop a blast.
fn read_hardness(
    blast: &BlastRecord,
    editor: &mut CellEditor<'_>,
    columns: Range<i32>,
    y: i32,
    line: &mut [u8],
) {
    line.fill(0);
    let (database, [width, height]) = (editor.database, editor.size.0.map(|side| side as i32));
    if !(0..height).contains(&y) {
        return;
    }
    for piece in by_chunk(columns.start.clamp(0, width) as usize..columns.end.clamp(0, width) as usize) {
        let row = editor.row(piece.start / SIDE, y as usize);
        let line = &mut line[(piece.start as i32 - columns.start) as usize..][..piece.len()];
        for (hardness, lane) in line.iter_mut().zip(piece.start % SIDE..SIDE) {
            let stops = !blast.breaks && row.0[plane::KEY][lane] & key::SOLID != 0 && row.id(lane) != 0;
            *hardness = if stops { u8::MAX } else { database.record(row.id(lane)).hardness };
        }
    }
}
