//! A closed box for a scene, placed in several ways so that a test holds for the general rule.

use std::sync::Arc;

use matter_core::{
    BakedDatabase, Cell, Database, Paint, Phase, Reaction, Rect, Settings, Shape, Simulation, SourceId,
    Substance, SubstanceId, ThermalSource,
};

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// Of the box against the chunk grid.
    pub offset: [i32; 2],
    pub mirrored: bool,
    pub seed: u64,
    pub sleeping: bool,
}

pub const PLACEMENTS: [Placement; 4] = [
    Placement { offset: [0, 0], mirrored: false, seed: 1, sleeping: true },
    Placement { offset: [37, 21], mirrored: true, seed: 2, sleeping: true },
    Placement { offset: [63, 1], mirrored: false, seed: 3, sleeping: true },
    Placement { offset: [2, 58], mirrored: true, seed: 4, sleeping: true },
];

/// `substances` and `reactions` after an insulating `wall`, and plain `sand` and `water`.
pub fn database(
    substances: impl IntoIterator<Item = Substance>,
    reactions: impl IntoIterator<Item = Reaction>,
) -> Arc<BakedDatabase> {
    let mut database = Database::new();
    database.add_substance(Substance::new("wall", Phase::Solid).conductivity(0.0));
    database.add_substance(Substance::new("sand", Phase::Powder).density(1600.0));
    database.add_substance(Substance::new("water", Phase::Liquid).density(1000.0));
    for substance in substances {
        database.add_substance(substance);
    }
    for reaction in reactions {
        database.add_reaction(reaction);
    }
    Arc::new(database.bake().unwrap())
}

pub fn basics() -> Arc<BakedDatabase> {
    database([], [])
}

pub fn starter() -> Arc<BakedDatabase> {
    let mut database = Database::starter();
    database.add_substance(Substance::new("wall", Phase::Solid).conductivity(0.0));
    Arc::new(database.bake().unwrap())
}

/// Coordinates are the box's own.
pub struct Stage {
    pub world: Simulation,
    pub placement: Placement,
    pub width: i32,
    pub height: i32,
}

impl Stage {
    pub fn each(
        database: &Arc<BakedDatabase>,
        width: i32,
        height: i32,
    ) -> impl Iterator<Item = Self> + use<> {
        let database = Arc::clone(database);
        PLACEMENTS.into_iter().map(move |placement| Self::new(&database, width, height, placement))
    }

    pub fn new(database: &Arc<BakedDatabase>, width: i32, height: i32, placement: Placement) -> Self {
        // Shown with a failure.
        println!("{width} x {height}, {placement:?}");
        let [left, bottom] = placement.offset;
        let builder =
            Simulation::builder(Arc::clone(database), (left + width) as u32, (bottom + height) as u32);
        let world = builder.seed(placement.seed).sleeping(placement.sleeping).threads(1).build().unwrap();
        let mut stage = Self { world, placement, width, height };
        stage.world.paint(&Paint::new(stage.id("wall"), stage.world.bounds())).unwrap();
        stage.fill("empty", [0, 0, width, height]);
        stage
    }

    pub fn id(&self, name: &str) -> SubstanceId {
        self.world.database().id(name).unwrap()
    }

    pub fn place(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        let x = if self.placement.mirrored { self.width - 1 - x } else { x };
        [x + self.placement.offset[0], y + self.placement.offset[1]]
    }

    pub fn rect(&self, [x, y, width, height]: [i32; 4]) -> Rect {
        let ([one_side, bottom], [other_side, _]) = (self.place([x, y]), self.place([x + width - 1, y]));
        Rect::new(one_side.min(other_side), bottom, width as u32, height as u32)
    }

    pub fn fill(&mut self, name: &str, rect: [i32; 4]) {
        self.fill_with(name, rect, |paint| paint);
    }

    pub fn fill_at(&mut self, name: &str, rect: [i32; 4], temperature: i16) {
        self.fill_with(name, rect, |paint| paint.temperature(temperature));
    }

    pub fn fill_with(&mut self, name: &str, rect: [i32; 4], options: impl Fn(Paint) -> Paint) {
        self.world.paint(&options(Paint::new(self.id(name), self.rect(rect)))).unwrap();
    }

    pub fn line(&mut self, name: &str, from: [i32; 2], to: [i32; 2]) {
        let line = Shape::Line { from: self.place(from), to: self.place(to), radius: 0 };
        self.world.paint(&Paint::new(self.id(name), line)).unwrap();
    }

    pub fn add_source(&mut self, mut source: ThermalSource) -> SourceId {
        source.center = self.place(source.center);
        self.world.add_source(&source).unwrap()
    }

    pub fn configure(&mut self, change: impl Fn(&mut Settings)) {
        let mut settings = self.world.settings();
        change(&mut settings);
        self.world.set_settings(&settings).unwrap();
    }

    pub fn run(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.world.step());
    }

    /// The tick after which `done` first holds.
    #[track_caller]
    pub fn run_until(&mut self, limit: u64, mut done: impl FnMut(&Self) -> bool) -> u64 {
        while !done(self) {
            assert!(self.world.tick() < limit, "not done after {limit} ticks");
            self.world.step();
        }
        self.world.tick()
    }

    #[track_caller]
    pub fn run_until_asleep(&mut self, limit: u64) -> u64 {
        self.run_until(limit, |stage| stage.world.awake_chunks() == 0)
    }

    pub fn cell(&self, x: i32, y: i32) -> Cell {
        let [x, y] = self.place([x, y]);
        self.world.cell(x, y).unwrap()
    }

    pub fn holds(&self, name: &str, x: i32, y: i32) -> bool {
        self.cell(x, y).substance() == self.id(name)
    }

    /// Every cell of the box with its place.
    pub fn cells(&self) -> Vec<([i32; 2], Cell)> {
        let cells = self.world.cells(self.rect([0, 0, self.width, self.height])).unwrap();
        let place = |index: i32| {
            let x = index % self.width;
            [if self.placement.mirrored { self.width - 1 - x } else { x }, index / self.width]
        };
        cells.into_iter().zip(0..).map(|(cell, index)| (place(index), cell)).collect()
    }

    /// Where a substance is, read from the cells and not from the world's running counts.
    pub fn places(&self, name: &str) -> Vec<[i32; 2]> {
        let id = self.id(name);
        self.cells().into_iter().filter(|(_, cell)| cell.substance() == id).map(|(place, _)| place).collect()
    }

    pub fn count(&self, name: &str) -> usize {
        self.places(name).len()
    }

    /// For each column, one above its highest cell of a substance.
    pub fn surface(&self, name: &str) -> Vec<i32> {
        let mut surface = vec![0; self.width as usize];
        for [x, y] in self.places(name) {
            surface[x as usize] = y + 1;
        }
        surface
    }

    pub fn mean_height(&self, name: &str) -> f64 {
        mean(self.places(name).iter().map(|place| place[1]))
    }
}

pub fn mean<T: Into<f64>>(values: impl IntoIterator<Item = T>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value.into(), count + 1.0));
    sum / count
}

pub fn spread<'a>(values: impl IntoIterator<Item = &'a i32> + Clone) -> i32 {
    values.clone().into_iter().max().unwrap() - values.into_iter().min().unwrap()
}
