//! A small database, and shorthand, for the tests of what a game does to a world.

use std::sync::{Arc, LazyLock};

use matter_core::{BakedDatabase, Database, Paint, Rect, Settings, Simulation};

const TEXT: &str = r#"
substance = [
    { name = "wall", phase = "solid", conductivity = 0, hardness = 255 },
    { name = "rock", phase = "solid", shatters_to = "sand" },
    { name = "steel", phase = "solid", hardness = 150 },
    { name = "wood", phase = "solid", hardness = 200, flammability = 0.01, burn_time = 500 },
    { name = "sand", phase = "powder" },
    { name = "lead", phase = "powder", impact_wave_mask = 2 },
    { name = "gunpowder", phase = "powder", flammability = 1, blast_strength = 90, emits = "flame", residue = "flame" },
    { name = "water", phase = "liquid", displacement_mask = 1, boil_point = 200, boiled = "dust" },
    { name = "oil", phase = "liquid", density = 800 },
    { name = "acid", phase = "liquid" },
    { name = "dust", phase = "gas" },
    { name = "flame", phase = "gas", ignites = true, lifetime = 10 },
]
reaction = [{ inputs = ["acid", "steel"], products = ["empty", "sand"], rate = 0.2, bidirectional = true }]
"#;

static DATABASE: LazyLock<Arc<BakedDatabase>> =
    LazyLock::new(|| Arc::new(Database::from_toml(TEXT, "playground").unwrap().bake().unwrap()));

pub fn world(width: u32, height: u32) -> Simulation {
    Simulation::builder(Arc::clone(&DATABASE), width, height).threads(1).build().unwrap()
}

pub trait Playground {
    fn fill(&mut self, name: &str, rect: Rect);
    fn run(&mut self, ticks: u32);
    fn change(&mut self, change: impl FnOnce(&mut Settings));
    /// In the grid and out of it.
    fn count(&self, name: &str) -> u64;
    /// In the grid, lowest row first.
    fn places(&self, name: &str) -> Vec<[i32; 2]>;
}

impl Playground for Simulation {
    fn fill(&mut self, name: &str, rect: Rect) {
        self.paint(&Paint::new(self.database().id(name).unwrap(), rect)).unwrap();
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step());
    }

    fn change(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings();
        change(&mut settings);
        self.set_settings(&settings).unwrap();
    }

    fn count(&self, name: &str) -> u64 {
        self.counts()[usize::from(self.database().id(name).unwrap().0)]
    }

    fn places(&self, name: &str) -> Vec<[i32; 2]> {
        let (id, width) = (self.database().id(name).unwrap(), self.bounds().width as i32);
        let cells = self.cells(self.bounds()).unwrap().into_iter().zip(0..);
        cells
            .filter(|(cell, _)| cell.substance() == id)
            .map(|(_, index)| [index % width, index / width])
            .collect()
    }
}
