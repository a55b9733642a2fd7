//! The outline of a body's lifted cells.

use std::collections::{BTreeSet, HashSet};

use super::lifted::Lifted;

/// Right, up, left and down.
const WAYS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/// The corner of a cell at which its side that runs each way starts, with the cell on its left.
const STARTS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

fn plus([x, y]: [i32; 2], [right, up]: [i32; 2]) -> [i32; 2] {
    [x + right, y + up]
}

impl Lifted {
    /// The corners of each loop, from the middle of the origin's cell. A loop has the cells on its left.
    pub fn outline(&self) -> Vec<Vec<[f32; 2]>> {
        let cells: HashSet<[i32; 2]> = self.cells.iter().map(|(offset, _)| offset.map(i32::from)).collect();
        let sides = cells.iter().flat_map(|&cell| (0..4).map(move |way| (cell, way)));
        let bare = sides.filter(|&(cell, way)| !cells.contains(&plus(cell, WAYS[(way + 3) % 4])));
        let mut edges: BTreeSet<_> = bare.map(|(cell, way)| (plus(cell, STARTS[way]), way)).collect();
        let mut loops = Vec::new();
        while let Some(&first) = edges.first() {
            let (mut corners, (mut corner, mut way)) = (Vec::new(), first);
            loop {
                corner = plus(corner, WAYS[way]);
                // To the right first, which joins the cells that meet at a corner.
                let Some(next) = [3, 0, 1]
                    .map(|turn| (way + turn) % 4)
                    .into_iter()
                    .find(|&next| edges.remove(&(corner, next)))
                else {
                    break;
                };
                corners.extend((next != way).then(|| corner.map(|at| at as f32 - 0.5)));
                way = next;
                if (corner, way) == first {
                    break;
                }
            }
            loops.push(corners);
        }
        loops
    }
}
