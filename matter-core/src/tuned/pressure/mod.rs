//! Pressure: relabels the bands that changed, joins their bodies at the borders, and levels them.

mod labels;

use fearless_simd::dispatch;
use labels::{Extremes, Labels, SEALED, contacts, join, root, surface};

use super::bits::Ones;
use super::chunk::SIDE;
use super::engine::Context;
use super::survey::Surveys;
use super::world::World;
use crate::rules::movement::{LEFT, PRESSURE_ROWS, pressure_side};

pub(super) struct Pressure {
    bands: Vec<Labels>,
    /// Where each band's bodies start in `parents` and `extremes`.
    first_body: Vec<u32>,
    parents: Vec<u32>,
    extremes: Vec<Extremes>,
    /// For each band, the rows in which an uneven body has a cell that gives or lies under a taker.
    surface_rows: Vec<u64>,
    givers: Vec<Place>,
    takers: Vec<Place>,
    /// Whether a body was uneven in the last round, though chance may have left it so.
    uneven: bool,
}

#[derive(Clone, Copy)]
struct Place {
    body: u32,
    x: i16,
    y: i16,
}

impl Pressure {
    pub fn new(world: &World) -> Self {
        Self {
            bands: world.bands.iter().map(|_| Labels::new()).collect(),
            first_body: Vec::new(),
            parents: Vec::new(),
            extremes: Vec::new(),
            surface_rows: vec![0; world.bands.len()],
            givers: Vec::new(),
            takers: Vec::new(),
            uneven: false,
        }
    }

    pub fn has_work(&self, world: &World) -> bool {
        self.uneven || world.bands.iter().any(|band| band.pools_changed)
    }

    pub fn run(&mut self, world: &mut World, context: &Context<'_>, round: u32) {
        for (labels, band) in self.bands.iter_mut().zip(&mut world.bands) {
            labels.stale = std::mem::take(&mut band.pools_changed);
        }
        let surveys = &world.surveys;
        context.for_each(&mut self.bands, |band, labels| {
            if labels.stale {
                dispatch!(context.level, _ => labels.relabel(surveys, band));
            }
        });
        dispatch!(context.level, _ => {
            self.join_bands(surveys);
            self.find_surfaces(surveys);
        });
        self.level(world, context, round);
    }

    #[inline(always)]
    fn join_bands(&mut self, surveys: &Surveys) {
        self.first_body.clear();
        self.extremes.clear();
        for labels in &self.bands {
            self.first_body.push(self.extremes.len() as u32);
            self.extremes.extend(&labels.bodies);
        }
        self.parents.clear();
        self.parents.extend(0..self.extremes.len() as u32);
        for band in 1..self.bands.len() {
            let (lower, upper) = (&self.bands[band - 1], &self.bands[band]);
            if lower.bodies.is_empty() || upper.bodies.is_empty() {
                continue;
            }
            let (mut lower_runs, mut upper_runs) =
                (lower.runs(surveys, band * SIDE - 1), upper.runs(surveys, band * SIDE));
            for column in 0..surveys.bands[band].len() {
                lower_runs.enter(column);
                upper_runs.enter(column);
                for (under, over) in contacts(&lower_runs, &upper_runs, column) {
                    if lower.holds_pressure(under) {
                        let under = self.first_body[band - 1] + lower.label(under);
                        join(&mut self.parents, under, self.first_body[band] + upper.label(over));
                    }
                }
            }
        }
        for body in 0..self.parents.len() {
            let root = root(&mut self.parents, body as u32) as usize;
            self.parents[body] = root as u32;
            self.extremes[root] = self.extremes[root].merged(self.extremes[body]);
        }
    }

    /// Lists the givers and takers of the uneven bodies.
    #[inline(always)]
    fn find_surfaces(&mut self, surveys: &Surveys) {
        const ROWS: i16 = PRESSURE_ROWS as i16;
        for (body, &Extremes { top, low }) in self.extremes.iter().enumerate() {
            if top > low && self.parents[body] == body as u32 {
                for y in (top - ROWS + 1..=top).chain(low - 1..low - 1 + ROWS).map(|y| y as usize) {
                    self.surface_rows[y / SIDE] |= 1 << (y % SIDE);
                }
            }
        }
        self.givers.clear();
        self.takers.clear();
        for (band, labels) in self.bands.iter().enumerate() {
            for y in Ones(std::mem::take(&mut self.surface_rows[band])).map(|row| band * SIDE + row) {
                let mut runs = labels.runs(surveys, y);
                for &column in &labels.columns {
                    runs.enter(column);
                    let [givers, takers] = surface(surveys.line(y), surveys.line(y + 1), column);
                    for lane in Ones(givers).filter(|&lane| labels.label(runs.of(lane)) != SEALED) {
                        let body =
                            self.parents[(self.first_body[band] + labels.label(runs.of(lane))) as usize];
                        let (Extremes { top, low }, x, y) =
                            (self.extremes[body as usize], (column * SIDE + lane) as i16, y as i16);
                        if top > low && y > top - ROWS {
                            self.givers.push(Place { body, x, y });
                        }
                        if top > low && takers >> lane & 1 != 0 && y + 1 < low + ROWS {
                            self.takers.push(Place { body, x, y: y + 1 });
                        }
                    }
                }
            }
        }
    }

    fn level(&mut self, world: &mut World, context: &Context<'_>, round: u32) {
        self.uneven = false;
        self.givers.sort_unstable_by_key(|place| (place.body, -place.y, place.x));
        self.takers.sort_unstable_by_key(|place| (place.body, place.y, place.x));
        let same_body = |first: &Place, second: &Place| first.body == second.body;
        for (givers, takers) in self.givers.chunk_by_mut(same_body).zip(self.takers.chunk_by_mut(same_body)) {
            let liquid = context.database.record(world.get(givers[0].x as usize, givers[0].y as usize).id);
            self.uneven |= liquid.pressure_chance > 0;
            let Some(side) = pressure_side(context.tick, round, liquid, givers[0].y.into()) else { continue };
            if side == LEFT {
                for places in [&mut *givers, &mut *takers] {
                    places.chunk_by_mut(|first, second| first.y == second.y).for_each(<[Place]>::reverse);
                }
            }
            for (giver, taker) in givers.iter().zip(&*takers).filter(|(giver, taker)| giver.y > taker.y) {
                let [from, to] = [giver, taker].map(|place| (place.x as usize, place.y as usize));
                let (liquid, displaced) = (world.get(from.0, from.1), world.get(to.0, to.1));
                world.set(from.0, from.1, displaced);
                world.set(to.0, to.1, liquid);
            }
        }
    }
}
