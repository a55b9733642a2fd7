//! Jam: finds the runs of falling powder that have resting powder at both ends.

use super::cells::LineCells;
use super::line::{Line, Word};
use crate::Cell;
use crate::rules::movement::{self, LEFT, MAX_JAM};
use crate::tuned::bits::{Ones, RunEnds};
use crate::tuned::chunk::SIDE;

#[inline(always)]
pub(super) fn jam(line: &Line, cells: &mut LineCells<'_>) {
    if !line.prospects.jam {
        return;
    }
    let falling = |word: &Word| word.powder & !word.settled;
    let resting = |word: &Word| word.powder & word.settled;
    let mut runs = RunEnds::default();
    for column in line.span.clone() {
        let word = line.word(column);
        for lane in
            Ones(runs.next(falling(word), falling(word) & line.beside(column, LEFT, resting)) & resting(word))
        {
            let end = (column * SIDE + lane) as i32;
            let width = line.stretch(end - 1, LEFT, falling);
            for x in (end - width..end).filter(|_| width <= MAX_JAM) {
                let cell = cells.get(x);
                cells.set(x, Cell { motion: movement::jammed_motion(cell, width), ..cell });
            }
        }
    }
}
