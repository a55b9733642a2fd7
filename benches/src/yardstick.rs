//! The usual way to write falling sand: one scan in place, one cell a tick, sand and water only.
//!
//! It has no heat, reactions, acceleration or pressure. Speeds are stated as ratios to it, because
//! those hold from one machine and one minute to the next, where milliseconds do not.

/// A cell's low byte is its weight, and the rest is the tick in which it last moved.
const WEIGHT: u32 = 0xff;
const WATER: u32 = 1;
const SAND: u32 = 2;

pub struct Grid {
    /// Top row first.
    cells: Vec<u32>,
    side: usize,
    tick: u32,
    random: u32,
}

fn xorshift(state: &mut u32) -> u32 {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    *state
}

impl Grid {
    pub fn churn(side: usize) -> Self {
        let (mut cells, mut random) = (vec![0; side * side], 1);
        cells[..side * side / 2].fill_with(|| [SAND, WATER, 0, 0][xorshift(&mut random) as usize >> 30]);
        Self { cells, side, tick: 0, random }
    }

    pub fn step(&mut self) {
        self.tick += 1;
        let (side, tick, mut random) = (self.side, self.tick, self.random);
        for y in (0..side - 1).rev() {
            let (row, below) = self.cells[y * side..][..2 * side].split_at_mut(side);
            let mut visit = |x: usize| update(row, below, x, tick, &mut random);
            if tick % 2 == 1 {
                (1..side - 1).for_each(&mut visit)
            } else {
                (1..side - 1).rev().for_each(&mut visit)
            }
        }
        self.random = random;
        std::hint::black_box(&self.cells);
    }
}

#[inline(always)]
fn update(row: &mut [u32], below: &mut [u32], x: usize, tick: u32, random: &mut u32) {
    let weight = row[x] & WEIGHT;
    if weight == 0 || row[x] >> 8 == tick {
        return;
    }
    let moved = tick << 8 | weight;
    let first = x - 1 + 2 * (xorshift(random) as usize & 1);
    let second = 2 * x - first;
    if let Some(to) = [x, first, second].into_iter().find(|&to| below[to] & WEIGHT < weight) {
        row[x] = std::mem::replace(&mut below[to], moved);
    } else if weight == WATER
        && let Some(to) = [first, second].into_iter().find(|&to| row[to] == 0)
    {
        (row[x], row[to]) = (0, moved);
    }
}
