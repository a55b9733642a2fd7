//! Small databases with maps on disk, and pictures to measure.

use std::ops::Range;

use matter_core::{Database, Paint, Rect, Simulation};
use matter_render::{LibraryBaker, RenderLibrary, Renderer, View};
use tempfile::TempDir;

pub const SIDE: u32 = 96;

/// A folder of maps, each 16 x 16.
pub struct Stage(pub TempDir);

impl Stage {
    pub fn new() -> Self {
        let stage = Self(tempfile::tempdir().unwrap());
        let grey = |value: u8| [value, value, value, 255];
        for (name, color) in [
            ("white", grey(255)),
            ("grey", grey(128)),
            ("black", grey(0)),
            ("red", [200, 64, 64, 255]),
            ("blue", [64, 64, 200, 255]),
            ("faces-up", [128, 218, 218, 255]),
            ("faces-light", [96, 174, 242, 255]),
        ] {
            stage.map(name, |_, _| color);
        }
        stage.map("left-bright", |x, _| grey(if x < 8 { 200 } else { 100 }));
        stage.map("top-bright", |_, y| grey(if y < 8 { 200 } else { 100 }));
        stage.map("left-white", |x, _| grey(if x < 8 { 255 } else { 0 }));
        stage.map("checks", |x, y| grey(if (x + y) % 2 == 0 { 255 } else { 0 }));
        stage
    }

    pub fn map(&self, name: &str, pixel: impl Fn(u32, u32) -> [u8; 4]) {
        let image = image::RgbaImage::from_fn(16, 16, |x, y| pixel(x, y).into());
        image.save(self.0.path().join(format!("{name}.png"))).unwrap();
    }

    pub fn database(&self, text: &str) -> Database {
        let path = self.0.path().join("substances.toml");
        std::fs::write(&path, text).unwrap();
        Database::load(path).unwrap()
    }

    /// A substance with these keys after its header, and a plain green solid.
    pub fn pair(&self, phase: &str, keys: &str) -> Database {
        self.database(&format!(
            "[[substance]]\nname = \"it\"\nphase = \"{phase}\"\nbase_color = \"#808080\"\n{keys}\n\
             [[substance]]\nname = \"other\"\nphase = \"solid\"\nbase_color = \"#008000\"\nsurface.grain = 0\n"
        ))
    }
}

pub fn library(database: &Database) -> RenderLibrary {
    LibraryBaker::default().size(16).bake(database).unwrap()
}

/// Each paint has a name, a place and a temperature.
pub fn world(database: &Database, paints: &[(&str, Rect, i16)]) -> Simulation {
    let mut world = Simulation::builder(database.bake().unwrap(), SIDE, SIDE).threads(1).build().unwrap();
    for &(name, rect, celsius) in paints {
        world.paint(&Paint::new(world.database().id(name).unwrap(), rect).temperature(celsius)).unwrap();
    }
    world
}

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn blank([width, height]: [u32; 2]) -> Self {
        Self { width: width as usize, pixels: vec![[7; 4]; (width * height) as usize] }
    }

    pub fn of(
        renderer: &mut Renderer,
        world: &Simulation,
        size: [u32; 2],
        view: impl Fn(View) -> View,
    ) -> Self {
        let mut picture = Self::blank(size);
        renderer.draw(world, &view(View::new(size[0], size[1])), picture.pixels.as_flattened_mut()).unwrap();
        picture
    }

    /// Rows count as they are stored.
    pub fn at(&self, x: usize, y: usize) -> [i32; 4] {
        self.pixels[y * self.width + x].map(i32::from)
    }

    pub fn part(&self, columns: Range<usize>, rows: Range<usize>) -> Vec<[i32; 4]> {
        rows.flat_map(|y| columns.clone().map(move |x| self.at(x, y))).collect()
    }

    pub fn mean(&self, columns: Range<usize>, rows: Range<usize>) -> [i32; 4] {
        let part = self.part(columns, rows);
        [0, 1, 2, 3].map(|channel| part.iter().map(|pixel| pixel[channel]).sum::<i32>() / part.len() as i32)
    }

    /// The greatest difference of a channel.
    pub fn distance(&self, other: &Self) -> u8 {
        let bytes = self.pixels.as_flattened().iter().zip(other.pixels.as_flattened());
        bytes.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    }
}

#[track_caller]
pub fn assert_near(found: [i32; 4], expected: [i32; 4]) {
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 2),
        "{found:?} is not near {expected:?}"
    );
}
