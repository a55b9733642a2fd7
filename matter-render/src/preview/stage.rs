//! A preview's camera, lights and meshes, set up once for the CPU and the GPU.

use glam::{Vec2, Vec3};
use material_pbr::terrain::Arrays;
use material_pbr::{Blend, Cull, Light, RenderState, Surface};

pub use super::landscape::Landscape;
use super::mesh::{Instance, Mesh, lawn};
use super::{Preview, Rig, Shape, Subject};
use crate::RenderError;

/// The tangent of half of the narrower angle of view.
const HALF_VIEW: f32 = 0.25;

pub struct Stage<'a> {
    /// In samples, of which a pixel has two by two.
    pub size: [u32; 2],
    pub eye: Vec3,
    /// Divided by the tangents of half of the angles of view, which makes them give clip space.
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    pub sample_angle: f32,
    pub exposure: f32,
    pub lights: Vec<Light>,
    pub backdrop_blur: f32,
    /// The side of the squares behind what is transparent, in samples, or 0.
    pub checker: u32,
    pub draws: Vec<Draw<'a>>,
}

pub struct Draw<'a> {
    pub mesh: Mesh,
    pub instances: Vec<Instance>,
    pub paint: Paint<'a>,
    pub state: RenderState,
}

pub enum Paint<'a> {
    Material(&'a Surface),
    Arrays(&'a Arrays, Landscape),
}

impl<'a> Stage<'a> {
    pub fn new(subject: Subject<'a>, preview: &Preview) -> Result<Self, RenderError> {
        preview.check()?;
        // What the camera looks at, from how far, and its turn and its rise in degrees.
        let (target, distance, turn, rise) = match subject {
            Subject::Material(_, Shape::Sphere) => (0.0, 4.7, 0.0, 6.0),
            Subject::Material(_, Shape::Cube) => (-0.04, 4.9, -32.0, 24.0),
            Subject::Material(_, Shape::Plane) => (0.0, 5.3, -10.0, 10.0),
            Subject::Material(_, Shape::Grass) => (0.45, 5.4, 12.0, 16.0),
            Subject::Terrain(..) | Subject::TerrainMeshes(_) => (1.7, 23.0, 16.0, 22.0),
        };
        let [turn, rise] =
            [turn + preview.turn, rise].map(|degrees: f32| Vec2::from_angle(degrees.to_radians()));
        let (forward, right) =
            (-Vec3::new(turn.y * rise.x, rise.y, turn.x * rise.x), Vec3::new(turn.x, 0.0, -turn.y));
        let (eye, size, lighting) = (
            Vec3::Y * target - forward * distance,
            preview.size.map(|side| 2 * side),
            preview.own_lighting(),
        );
        let sample_angle = 2.0 * HALF_VIEW / size[0].min(size[1]) as f32;
        let draws = draws(subject, eye);
        let has_holes =
            draws.iter().any(|draw| draw.state.blend != Blend::Opaque || draw.state.alpha_cutoff > 0.0);
        Ok(Self {
            size,
            eye,
            right: right * 2.0 / (sample_angle * size[0] as f32),
            up: right.cross(forward) * 2.0 / (sample_angle * size[1] as f32),
            forward,
            sample_angle,
            exposure: lighting.exposure.exp2() as f32,
            lights: preview.rig.lights(&lighting),
            backdrop_blur: if preview.rig == Rig::Studio { 0.6 } else { 0.0 },
            checker: if has_holes { size[0].min(size[1]).div_ceil(16) } else { 0 },
            draws,
        })
    }
}

fn draws(subject: Subject<'_>, eye: Vec3) -> Vec<Draw<'_>> {
    let once = || vec![Instance::AS_IT_IS];
    match subject {
        Subject::Material(surface, Shape::Sphere) => of_material(surface, Mesh::sphere(), once()),
        Subject::Material(surface, Shape::Cube) => of_material(surface, Mesh::cube(), once()),
        Subject::Material(surface, Shape::Plane) => of_material(surface, Mesh::plane(), once()),
        Subject::Material(surface, Shape::Grass) => {
            let soil = of_material(surface, Mesh::soil(), once());
            soil.into_iter().chain(of_material(surface, Mesh::blade(), lawn(eye))).collect()
        }
        Subject::Terrain(terrain, arrays) => {
            let (landscape, mesh) = Landscape::new(terrain);
            vec![Draw {
                mesh,
                instances: once(),
                paint: Paint::Arrays(arrays, landscape),
                state: RenderState::default(),
            }]
        }
        Subject::TerrainMeshes(terrain) => {
            let (landscape, whole) = Landscape::new(terrain);
            let parts = terrain.materials().enumerate();
            let mut draws: Vec<_> = parts
                .flat_map(|(index, (_, surface))| of_material(surface, landscape.part(&whole, index), once()))
                .collect();
            draws.retain(|draw| !draw.mesh.triangles.is_empty());
            draws.sort_by_key(|draw| draw.state.blend != Blend::Opaque);
            draws
        }
    }
}

/// What is transparent and has two sides shows its back faces first.
fn of_material(surface: &Surface, mesh: Mesh, instances: Vec<Instance>) -> Vec<Draw<'_>> {
    let own = surface.material().render_state;
    let culls = if own.blend != Blend::Opaque && own.cull == Cull::None {
        &[Cull::Front, Cull::Back][..]
    } else {
        &[own.cull]
    };
    let draw = |&cull: &Cull| {
        let mut state = own;
        state.cull = cull;
        Draw { mesh: mesh.clone(), instances: instances.clone(), paint: Paint::Material(surface), state }
    };
    culls.iter().map(draw).collect()
}

impl Draw<'_> {
    /// Only grass has roots for the wind to bend it from.
    pub fn sways(&self) -> bool {
        self.instances.len() > 1
    }
}
