//! Moves the cells by their nodes' velocities, which they take along.

use super::cells_of;
use super::nodes::Field;
use crate::base::geometry::SIDE;
use crate::cell::motion;
use crate::cpu::reference::grid::Grid;
use crate::rules::Cells;
use crate::rules::liquid::Node;
use crate::rules::liquid::carry::{Heading, Sweep, left_behind, role};
use crate::rules::liquid::outcome::{Orders, ordered};
use crate::rules::liquid::site::Kind;
use crate::rules::movement::redrawn_grain;
use crate::rules::tick::Tick;

/// What goes with each cell of the grid during the sweeps.
pub(super) struct Riders {
    size: [i32; 2],
    roles: Vec<i16>,
    velocities: Vec<[i16; 2]>,
}

impl Riders {
    /// Also marks the cells that are carried, so that Fall and Flow leave them alone.
    pub fn board(
        grid: &mut Grid,
        outcomes: &Field<'_, (Node, i32, Orders)>,
        countdowns: &[u32],
        tick: &Tick,
    ) -> Self {
        let (size, count) = ([grid.width, grid.height], grid.cells.len());
        let mut riders = Self { size, roles: vec![role::BLOCKED; count], velocities: vec![[0; 2]; count] };
        for (chunk, at) in outcomes.nodes.each() {
            let (node, _, orders) = outcomes.at(at);
            for ([x, y], corner) in cells_of(at).into_iter().zip(0..) {
                if !grid.contains(x, y) {
                    continue;
                }
                let (index, cell) = (grid.index(x, y), grid.at_mut(x, y));
                if motion::is_thrown(cell.motion) {
                    cell.grain = redrawn_grain(tick, x, y);
                }
                (riders.roles[index], cell.motion) = ordered(
                    (Kind::of(cell.key, cell.motion), cell.motion),
                    corner,
                    orders,
                    node.velocity[1],
                    countdowns[chunk],
                );
                riders.velocities[index] = node.velocity.map(|part| part as i16);
            }
        }
        riders
    }

    /// Sweeps every line, and notes the chunks in which a cell has moved.
    pub fn sweep(&mut self, grid: &mut Grid, heading: Heading, tick: &Tick, stirred: &mut [bool]) {
        let (Heading { axis, way, .. }, columns) = (heading, grid.size().columns());
        for line in 0..self.size[1 - axis] {
            let draws = [heading.dither(tick, line as usize), heading.crowd(tick, line as usize)];
            let place = |along: i32| if axis == 0 { (along, line) } else { (line, along) };
            let mut sweep = Sweep::default();
            for step in 0..self.size[axis] {
                let along = if way > 0 { self.size[axis] - 1 - step } else { step };
                let (x, y) = place(along);
                let from = grid.index(x, y);
                let distance;
                (self.roles[from], distance) =
                    sweep.step(self.roles[from], self.velocities[from][axis], heading, draws);
                if distance > 0 {
                    let target = place(along + i32::from(way * distance));
                    let to = grid.index(target.0, target.1);
                    grid.swap((x, y), target);
                    (self.roles[from], self.roles[to]) = (left_behind(self.roles[to]), self.roles[from]);
                    self.velocities[to] = self.velocities[from];
                    stirred[y as usize / SIDE * columns + x as usize / SIDE] = true;
                }
            }
        }
    }

    pub fn of_node(&self, at: [i32; 2]) -> [(i32, [i32; 2]); 4] {
        cells_of(at).map(|[x, y]| {
            let index = (x < self.size[0] && y < self.size[1]).then(|| (y * self.size[0] + x) as usize);
            index.map_or((0, [0; 2]), |index| {
                (self.roles[index].into(), self.velocities[index].map(i32::from))
            })
        })
    }
}
