//! Finds room at any distance. It reads 64 cells at a time, and cells that look through the same matter share the work.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::Class;
use super::sealed::SealedRegions;
use crate::baked::key;
use crate::base::bitmap::Bitmap;
use crate::base::bits::{Ones, lowest, runs};
use crate::base::cell_set::CellSet;
use crate::base::geometry::{Place, SIDE, beside};
use crate::cell::row::plane;
use crate::gameplay::editor::CellEditor;

/// The steps of a flood in chunk columns and rows, with their costs. Room is most often above.
const STEPS: [([isize; 2], u32); 4] = [([0, 1], 1), ([0, -1], 2), ([-1, 0], 32), ([1, 0], 32)];
/// A flood crosses bodies and buried places only when it has tried every other way.
const LAST_RESORT: u32 = 1 << 30;
/// The cells that arrive at one place make a heap this many times as wide as it is high, to each side.
const HEAP_SLOPE: u32 = 4;

/// The indices of the cells that look from each place. A lower index has the higher priority.
type Seekers = BTreeMap<Place, Vec<usize>>;

pub(crate) struct Far<'a> {
    pub class: Class,
    /// The footprint of a body that the cells have to leave.
    pub barred: Option<&'a Bitmap>,
    /// The solids that have just been put over open places. Cells may still pass through those.
    pub buried: &'a mut CellSet,
}

/// 64 cells of a row.
#[derive(Default)]
pub(super) struct Word {
    pub passable: u64,
    pub last_resort: u64,
    pub room: u64,
}

impl Word {
    pub fn read(editor: &mut CellEditor<'_>, class: Class, column: usize, y: usize) -> Self {
        if y >= editor.size.0[1] as usize {
            return Self::default();
        }
        let inside = lowest(editor.size.0[0] as usize - column * SIDE);
        let [solid, obstacles] =
            editor.lanes(column, y, plane::KEY, [[key::SOLID, 1], [class.obstacles(), 1]]);
        let shells = if solid == 0 { 0 } else { editor.occupancy(column, y)[1] };
        Self { passable: !solid & inside, last_resort: shells, room: !obstacles & inside }
    }
}

impl Far<'_> {
    /// Finds room for cells that look from `starts`, in the order of their priority. `grant` gets the index of a cell
    /// and its room, and must fill that.
    pub fn search(
        &mut self,
        editor: &mut CellEditor<'_>,
        sealed: &mut SealedRegions,
        starts: &[Place],
        mut grant: impl FnMut(&mut CellEditor<'_>, usize, Place),
    ) {
        let (mut rising, mut blocked) = (by_place(starts.iter().copied().zip(0..)), Seekers::new());
        while !rising.is_empty() {
            for (place, mut indices) in by_priority(self.rise(editor, std::mem::take(&mut rising))) {
                let had_room = self.is_room(editor, place);
                if had_room {
                    self.fill(editor, place, &mut indices, &mut grant);
                }
                if !indices.is_empty() {
                    let can_rise = had_room || !editor.get([place[0], place[1] + 1]).is_solid();
                    let next =
                        if can_rise && !editor.get(place).is_solid() { &mut rising } else { &mut blocked };
                    next.entry(place).or_default().extend(indices);
                }
            }
        }
        // A flood can leave a sealed region only through buried places, or by starting in its wall.
        let keeps_to_regions = self.buried.by_chunk.is_empty()
            && blocked.keys().all(|&place| !editor.get(place).seen().is_solid());
        if keeps_to_regions && let Some(region) = sealed.around(editor, self.class, blocked.keys().copied()) {
            blocked.retain(|&place, _| !region.contains(place));
        }
        let full = self.flood(editor, blocked, |far, editor, entry, indices| {
            far.fill(editor, entry, indices, &mut grant)
        });
        if keeps_to_regions {
            sealed.add(self.class, full);
        }
    }

    /// Moves each of `starts` to a place just outside the buried cells, if there is a way.
    pub fn find_exits(editor: &mut CellEditor<'_>, buried: &mut CellSet, starts: &mut [Place]) {
        let inside =
            starts.iter().copied().zip(0..).filter(|&(place, _)| editor.get(place).seen().is_solid());
        let seekers = by_place(inside);
        Far { class: Class::Solid, barred: None, buried }.flood(editor, seekers, |_, _, exit, indices| {
            indices.drain(..).for_each(|index| starts[index] = exit);
        });
    }

    /// Takes each cell straight up to the first room, or to the last place under a solid or a body.
    fn rise(&self, editor: &mut CellEditor<'_>, seekers: Seekers) -> Seekers {
        let mut words: Vec<_> = seekers.into_iter().collect();
        words.sort_unstable_by_key(|&([x, y], _)| (x as usize / SIDE, y));
        let (mut words, mut arrived) = (words.into_iter().peekable(), Seekers::new());
        let mut carried: [Vec<usize>; SIDE] = std::array::from_fn(|_| Vec::new());
        while let Some(&([x, mut y], _)) = words.peek() {
            let (column, mut lanes) = (x as usize / SIDE, 0_u64);
            let mut word = self.word(editor, column, y as usize);
            loop {
                while let Some(([x, _], indices)) =
                    words.next_if(|([x, row], _)| (*x as usize / SIDE, *row) == (column, y))
                {
                    lanes |= 1 << (x as usize % SIDE);
                    carried[x as usize % SIDE].extend(indices);
                }
                let above = self.word(editor, column, y as usize + 1);
                let stopped = lanes & (word.room | !word.passable | !above.passable);
                for lane in Ones(stopped) {
                    arrived.entry([(column * SIDE + lane) as i32, y]).or_default().append(&mut carried[lane]);
                }
                (lanes, word, y) = (lanes & !stopped, above, y + 1);
                if lanes == 0 {
                    break;
                }
            }
        }
        arrived
    }

    /// Floods from each cell in turn, unless an earlier flood has met it and taken it along. At each room `found` takes
    /// some of the cells off the list. Returns the cells that the failed floods have covered.
    fn flood(
        &mut self,
        editor: &mut CellEditor<'_>,
        seekers: Seekers,
        mut found: impl FnMut(&mut Self, &mut CellEditor<'_>, Place, &mut Vec<usize>),
    ) -> CellSet {
        let order: Vec<Place> = by_priority(seekers.clone()).into_iter().map(|(place, _)| place).collect();
        let mut unmet: BTreeMap<Place, Vec<usize>> =
            seekers.into_iter().map(|([x, y], list)| ([y, x], list)).collect();
        let mut full = CellSet::new(editor.size);
        for [x, y] in order {
            let Some(mut indices) = unmet.remove(&[y, x]) else { continue };
            let (mut reached, mut front) = (CellSet::new(editor.size), BinaryHeap::new());
            // The place itself may have turned solid, and then its neighbours are the only way out.
            for [x, y] in
                [[x, y]].into_iter().chain(beside([x, y])).filter(|&place| editor.size.contains(place))
            {
                front.push(Reverse((0, y as usize, x as usize / SIDE, 1_u64 << (x as usize % SIDE))));
            }
            while !indices.is_empty()
                && let Some(Reverse((cost, y, column, seeds))) = front.pop()
            {
                let new = !(reached.word(column, y) | full.word(column, y));
                if seeds & new == 0 {
                    continue;
                }
                let word = self.word(editor, column, y);
                let crossed = if cost >= LAST_RESORT { word.last_resort } else { 0 };
                let run = runs(seeds, (word.passable | crossed) & new);
                let postponed = (seeds | run << 1 | run >> 1) & word.last_resort & !crossed & new;
                front.extend((postponed != 0).then_some(Reverse((cost + LAST_RESORT, y, column, postponed))));
                if run == 0 {
                    continue;
                }
                reached.add(column, y, run);
                let left = (column * SIDE) as i32;
                let row = [y as i32, left]..[y as i32, left + SIDE as i32];
                indices.extend(
                    unmet.extract_if(row, |[_, x], _| run >> (x - left) & 1 != 0).flat_map(|met| met.1),
                );
                while !indices.is_empty() && word.room & run != 0 {
                    let rooms = Ones(self.word(editor, column, y).room & run).map(|lane| left + lane as i32);
                    let Some(nearest) = rooms.min_by_key(|room| room.abs_diff(x)) else { break };
                    found(self, editor, [nearest, y as i32], &mut indices);
                }
                for ([across, up], step) in STEPS {
                    let seeds = [run << (SIDE - 1), run, run >> (SIDE - 1)][(across + 1) as usize];
                    let (column, y) = (column.wrapping_add_signed(across), y.wrapping_add_signed(up));
                    if seeds != 0 && column < editor.size.columns() && y < editor.size.0[1] as usize {
                        front.push(Reverse((cost + step, y, column, seeds)));
                    }
                }
            }
            if !indices.is_empty() {
                full.add_all(&reached);
            }
        }
        full
    }

    /// Grants the room that is joined to `entry`, nearest first, until it or the list runs out.
    fn fill(
        &mut self,
        editor: &mut CellEditor<'_>,
        entry: Place,
        indices: &mut Vec<usize>,
        grant: &mut impl FnMut(&mut CellEditor<'_>, usize, Place),
    ) {
        indices.sort_unstable_by_key(|&index| Reverse(index));
        let mut front = BinaryHeap::from([Reverse((0, entry[1], entry[0]))]);
        while let Some(&index) = indices.last()
            && let Some(Reverse((_, y, x))) = front.pop()
        {
            if !self.is_room(editor, [x, y]) {
                continue;
            }
            indices.pop();
            grant(editor, index, [x, y]);
            if self.class == Class::Solid {
                self.buried.insert([x, y]);
            }
            let distance = |[x, y]: Place| x.abs_diff(entry[0]) + HEAP_SLOPE * y.abs_diff(entry[1]);
            front.extend(beside([x, y]).map(|place| Reverse((distance(place), place[1], place[0]))));
        }
    }

    fn is_room(&self, editor: &mut CellEditor<'_>, place: Place) -> bool {
        self.class.fits(editor.get(place)) && !self.barred.is_some_and(|barred| barred.contains(place))
    }

    fn word(&self, editor: &mut CellEditor<'_>, column: usize, y: usize) -> Word {
        let Word { passable, last_resort, room } = Word::read(editor, self.class, column, y);
        let barred = self.barred.map_or(0, |barred| barred.word(column, y as i32));
        let buried = if passable == u64::MAX { 0 } else { self.buried.word(column, y) & !passable };
        Word { passable, last_resort: last_resort | buried, room: room & !barred }
    }
}

fn by_place(seekers: impl Iterator<Item = (Place, usize)>) -> Seekers {
    let mut places = Seekers::new();
    seekers.for_each(|(place, index)| places.entry(place).or_default().push(index));
    places
}

/// The places in the order of their first cells.
fn by_priority(seekers: Seekers) -> Vec<(Place, Vec<usize>)> {
    let mut places: Vec<_> = seekers.into_iter().collect();
    places.sort_by_cached_key(|(_, indices)| indices.iter().copied().min());
    places
}
