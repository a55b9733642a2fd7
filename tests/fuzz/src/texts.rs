//! Databases and scenes.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use matter_core::{BakedDatabase, Database, Paint, Rect, Scene, Simulation, editing};
use matter_render::{LibraryBaker, RenderLibrary, Renderer, View};

use crate::{Outcome, check_sound};

/// In a folder that does not exist, so that no link leads anywhere.
const FILE: &str = "nowhere/input.toml";
const MAX_CELLS: u32 = 100_000;

pub const SURFACES: &str = r##"[[substance]]
name = "stone"
phase = "solid"
tags = ["hard"]
temperature_gradient = ["#fff", "#ff000080"]
surface = { mapping = "repeat", patch_size = 4, height_blend = 1, boundary_blend = 0.5, emission = 2 }

[[substance]]
name = "tar"
extends = "stone"
phase = "liquid"
unset = ["tags"]
add_tags = ["dark"]
[substance.surface]
transparency = "liquid"
absorption = 1
[[substance.surface.texture_set]]
material = "builtin://rock"
scale = 3
offset = [1, -2]
[[substance.surface.texture_set]]
material = "builtin://sand"
weight = 2
"##;

const SCENE: &str = r#"width = 20
height = 12
seed = 3
tick_hz = 240
gravity = 0.5
pressure_iterations = 2
open_edges = ["left", "top"]
splashing = 0.5
paint = [
    { substance = "water", rect = [0, 0, 9, 5], temperature = 99, coverage = 0.5 },
    { substance = "lava", circle = [5, 8, 2], tick = 1, last_tick = 9, every = 2 },
    { substance = "gunpowder", line = [0, 9, 19, 7], radius = 1 },
]
[[thermal_source]]
center = [4, 4]
radius = 3.5
target = 200
strength = 900
mode = "heat_only"
falloff = 0.5
"#;

pub fn databases() -> Vec<Vec<u8>> {
    let every_key = "[[substance]]\nname = 'a'\nphase = 'powder'\nfriction = 0.9\nflammability = 1\nblast_strength = 99\n\
        blast_radius = 2\nignition_point = 9\nemits = { a = 1, empty = 2 }\nhardness = 3\nlifetime = 2\n\
        displacement_mask = 0x1\n[[reaction]]\ninputs = ['#powder', 'empty']\nproducts = ['unchanged', { a = 1e3 }]\n\
        rate = 2e-5\ndirection = ['above']\ncatalyst = 'a'\nheat = -9\npriority = 1\nmin_temperature = 1\n";
    [SURFACES, include_str!("../../portable/src/golden.toml"), every_key].map(Vec::from).into()
}

pub fn scenes() -> Vec<Vec<u8>> {
    [SCENE, "width = 1\nheight = 1\n[[paint]]\nsubstance = 'sand'\nrect = [-1, -1, 9, 9]\n"]
        .map(Vec::from)
        .into()
}

pub fn database(bytes: &[u8]) -> Outcome {
    let database = Database::from_toml(str::from_utf8(bytes)?, FILE)?;
    let baked = BakedDatabase::from_bytes(&database.bake()?.to_bytes()).expect("a bake loads");
    let world = mixture(baked.into())?;
    let library = LibraryBaker::default().size(4).threads(1).bake(&database).ok();
    let reloaded =
        library.map(|library| RenderLibrary::from_bytes(&library.to_bytes()).expect("a bake loads"));
    draw(&world, reloaded)?;
    check_sound(world, 4);
    Ok(())
}

pub fn scene(bytes: &[u8]) -> Outcome {
    // Baking it for each input would take most of the time.
    static STARTER: LazyLock<Arc<BakedDatabase>> = LazyLock::new(|| BakedDatabase::starter().into());
    let (scene, faults) = editing::scene(str::from_utf8(bytes)?, Path::new(FILE), &STARTER);
    let scene: Scene = scene.filter(|_| !faults.has_errors()).ok_or(faults)?;
    let Rect { width, height, .. } = scene.builder().threads(1).build()?.bounds();
    if width * height <= MAX_CELLS {
        check_sound(scene.start(scene.builder().threads(1)).expect("a valid scene starts"), 2);
    }
    Ok(())
}

/// A small world with some of each of the first substances.
pub fn mixture(database: Arc<BakedDatabase>) -> Result<Simulation, matter_core::SimulationError> {
    let mut world = Simulation::builder(database.clone(), 20, 12).threads(1).build()?;
    for (id, _) in database.names().take(24) {
        world.paint(&Paint::new(id, world.bounds()).coverage(0.15))?;
    }
    Ok(world)
}

pub fn draw(world: &Simulation, library: Option<RenderLibrary>) -> Outcome {
    let mut renderer = library.map_or_else(Renderer::default, Renderer::new).threads(1);
    Ok(renderer.draw(world, &View::new(24, 16), &mut [0; 24 * 16 * 4])?)
}
