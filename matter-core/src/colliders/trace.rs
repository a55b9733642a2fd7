//! Marching squares over one chunk.
//!
//! An outline runs along the cracks between chosen cells and others, through the middle of each. A chunk takes the
//! corners at the bottom-left of its cells, and the last chunks those on the world's edge too. So an outline leaves a
//! chunk in the middle of a crack, at the very point at which it enters the next.

use crate::query::sieve::Sieve;
use crate::row::SIDE;

/// In half cells from the chunk's bottom-left corner.
pub(super) type Point = [i32; 2];

/// The cells round a chunk's corners. Bit 0 of row 0 is the cell below and to the left of the chunk.
#[derive(PartialEq, Eq)]
pub(super) struct Stencil {
    rows: [u128; SIDE + 2],
    /// How many corners it takes each way.
    corners: [i32; 2],
}

/// East, north, west and south, so that adding 1 turns left.
const HEADINGS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const NORTH: usize = 1;
/// Of the four cells round a corner, the one ahead and to the left for each heading.
const AHEAD_LEFT: [[i32; 2]; 4] = [[1, 1], [0, 1], [0, 0], [1, 0]];

/// For each heading, the next at a corner: two bits for each value of [`Stencil::round`].
const TURNS: [u32; 4] = {
    let (mut turns, mut index) = ([0; 4], 0);
    while index < 64 {
        let (heading, cells) = (index / 16, index % 16);
        let [[left_x, left_y], [right_x, right_y]] = [AHEAD_LEFT[heading], AHEAD_LEFT[(heading + 3) % 4]];
        let (left, right) = (cells >> (2 * left_y + left_x) & 1, cells >> (2 * right_y + right_x) & 1);
        // Turning right first joins cells that meet at a corner, as the rules do.
        turns[heading] |= (((heading + [1, 0, 3, 3][2 * right + left]) % 4) as u32) << (2 * cells);
        index += 1;
    }
    turns
};

impl Stencil {
    /// `None` if it has no outline.
    pub fn of(sieve: &Sieve<'_>, chunk: usize) -> Option<Self> {
        let (rect, column, band) =
            (sieve.size.chunk(chunk), chunk % sieve.size.columns(), chunk / sieve.size.columns());
        let ends = [rect.columns().end, rect.rows().end];
        let corners = [0, 1].map(|axis| {
            [rect.width, rect.height][axis] as i32 + i32::from(ends[axis] == i64::from(sieve.size.0[axis]))
        });
        let [below, own] = [band.wrapping_sub(1), band].map(|band| {
            [column.wrapping_sub(1), column].map(|column| sieve.mask(column, band).unwrap_or(&[0; SIDE]))
        });
        let row = |[left, own]: [&[u64; SIDE]; 2], y: usize| {
            u128::from(left[y] >> (SIDE - 1)) | u128::from(own[y]) << 1
        };
        let rows = std::array::from_fn(|index| match index {
            0 => row(below, SIDE - 1),
            1..=SIDE => row(own, index - 1),
            _ => 0,
        });
        let is_all = |word: u128| rows[..=corners[1] as usize].iter().all(|&row| row == word);
        (!is_all(0) && !is_all((2 << corners[0]) - 1)).then_some(Self { rows, corners })
    }

    #[inline(always)]
    fn has(&self, corner: Point, [x, y]: Point) -> bool {
        self.rows[(corner[1] + y) as usize] >> (corner[0] + x) & 1 != 0
    }

    /// The four cells round a corner as bits, row by row from the bottom-left.
    #[inline(always)]
    fn round(&self, [x, y]: Point) -> u32 {
        let pair = |y: i32| (self.rows[y as usize] >> x) as u32 & 3;
        pair(y) | pair(y + 1) << 2
    }

    /// Calls `found` with the points at which each outline turns, and whether it is a loop. The cells lie on its left.
    pub fn trace(&self, mut found: impl FnMut(&[Point], bool)) {
        let [width, height] = self.corners;
        // Every loop has a crack that heads north. These are the corners that such cracks lead to.
        let mut unvisited = self.rows.map(|row| row & !(row >> 1) & ((1 << width) - 1));
        let mut points = Vec::new();
        let sides = [
            (0..height, [0, 0], [0, 1]),
            (0..width, [0, 0], [1, 0]),
            (0..height, [width - 1, 0], [0, 1]),
            (0..width, [0, height - 1], [1, 0]),
        ];
        for (heading, (steps, first, along)) in sides.into_iter().enumerate() {
            for corner in steps.map(|step| [first[0] + along[0] * step, first[1] + along[1] * step]) {
                let [behind_left, behind_right] =
                    [1, 2].map(|turn| self.has(corner, AHEAD_LEFT[(heading + turn) % 4]));
                if behind_left && !behind_right {
                    self.follow(corner, heading, &mut unvisited, &mut points);
                    found(&points, false);
                }
            }
        }
        for y in 1..height {
            while unvisited[y as usize] != 0 {
                self.follow(
                    [unvisited[y as usize].trailing_zeros() as i32, y],
                    NORTH,
                    &mut unvisited,
                    &mut points,
                );
                found(&points, true);
            }
        }
    }

    /// From the crack that leads to `corner`, until it leaves the chunk or comes back.
    fn follow(&self, mut corner: Point, mut heading: usize, unvisited: &mut [u128], points: &mut Vec<Point>) {
        let state = |[x, y]: Point, heading: usize| (y * 256 + x) * 4 + heading as i32;
        let start = state(corner, heading);
        let mut point = [0, 1].map(|axis| 2 * corner[axis] - HEADINGS[heading][axis]);
        let mut last_step = 0;
        points.clear();
        loop {
            // Where an outline turns is a matter of chance, so nothing here branches on that.
            unvisited[corner[1] as usize] &= !(u128::from(heading == NORTH) << corner[0]);
            let turned = (TURNS[heading] >> (2 * self.round(corner))) as usize % 4;
            let step = 1 << heading | 1 << turned;
            points.push(point);
            points.truncate(points.len() - usize::from(step == last_step));
            (heading, last_step) = (turned, step);
            point = [0, 1].map(|axis| 2 * corner[axis] + HEADINGS[heading][axis]);
            corner = [0, 1].map(|axis| corner[axis] + HEADINGS[heading][axis]);
            let leaves = |axis: usize| corner[axis] as u32 >= self.corners[axis] as u32;
            if (state(corner, heading) == start) | leaves(0) | leaves(1) {
                return points.push(point);
            }
        }
    }
}
