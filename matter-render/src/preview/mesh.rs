//! The shapes of previews, as both sides draw them.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use material_pbr::mirror::{scramble, unit};

/// `Vertex` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    /// How far `uv` changes in one unit.
    pub density: f32,
    pub normal: Vec3,
    pub tangent: Vec3,
    pub handedness: f32,
    pub uv: Vec2,
    pub tint: Vec3,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, tangent: Vec3, uv: Vec2, density: f32) -> Self {
        Self { position, density, normal, tangent, handedness: 1.0, uv, tint: Vec3::ONE }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Instance {
    pub root: Vec3,
    pub scale: f32,
    /// The cosine and sine of its turn about y.
    pub heading: Vec2,
}

impl Instance {
    pub const AS_IT_IS: Self = Self { root: Vec3::ZERO, scale: 1.0, heading: Vec2::X };

    pub fn place(&self, vertex: &Vertex) -> Vertex {
        let Vec2 { x: cosine, y: sine } = self.heading;
        let turned = |Vec3 { x, y, z }: Vec3| Vec3::new(cosine * x + sine * z, y, cosine * z - sine * x);
        Vertex {
            position: self.root + turned(vertex.position) * self.scale,
            density: vertex.density / self.scale,
            normal: turned(vertex.normal),
            tangent: turned(vertex.tangent),
            ..*vertex
        }
    }
}

/// The front of a triangle is the side from which its corners run anticlockwise.
#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Adds a sheet. `vertex` gets a place from 0 to 1, to the right and down as seen from the front.
    pub fn with_grid(mut self, [columns, rows]: [u32; 2], vertex: impl Fn(Vec2) -> Vertex) -> Self {
        let (first, counts) = (self.vertices.len() as u32, Vec2::new(columns as f32, rows as f32));
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            self.vertices.push(vertex(Vec2::new(column as f32, row as f32) / counts));
            if row < rows && column < columns {
                let [top, bottom] = [row, row + 1].map(|row| first + row * (columns + 1) + column);
                self.triangles.extend([[top, bottom, top + 1], [top + 1, bottom, bottom + 1]]);
            }
        }
        self
    }

    /// Adds a square of half side `half` round `centre`.
    fn with_square(self, centre: Vec3, [normal, right]: [Vec3; 2], half: f32, repeats: f32) -> Self {
        self.with_grid([1, 1], |place| {
            let position =
                centre + (right * (2.0 * place.x - 1.0) + normal.cross(right) * (1.0 - 2.0 * place.y)) * half;
            Vertex::new(position, normal, right, place * repeats, repeats / (2.0 * half))
        })
    }

    pub fn sphere() -> Self {
        Self::default().with_grid([128, 64], |place| {
            // The last column takes the first one's place exactly, so that no crack opens.
            let (around, down) =
                (Vec2::from_angle((place.x.fract() - 0.5) * TAU), Vec2::from_angle(place.y * PI));
            let normal = Vec3::new(down.y * around.y, down.x, down.y * around.x);
            let density = 1.0 / (PI * down.y.max(0.1).sqrt());
            Vertex::new(
                normal,
                normal,
                Vec3::new(around.x, 0.0, -around.y),
                place * Vec2::new(2.0, 1.0),
                density,
            )
        })
    }

    pub fn cube() -> Self {
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        let faces = [[z, x], [x, -z], [-z, -x], [-x, z], [y, x], [-y, x]];
        faces
            .into_iter()
            .fold(Self::default(), |mesh, face| mesh.with_square(face[0] * 0.66, face, 0.66, 1.0))
    }

    pub fn plane() -> Self {
        Self::default().with_square(Vec3::ZERO, [Vec3::Z, Vec3::X], 1.0, 2.0)
    }

    /// What grass stands on.
    pub fn soil() -> Self {
        let mut mesh = Self::default().with_square(Vec3::ZERO, [Vec3::Y, Vec3::X], LAWN + 0.05, 4.0);
        mesh.vertices.iter_mut().for_each(|vertex| vertex.tint = Vec3::splat(0.12));
        mesh
    }

    /// It leans back, and is darker at the root, where its neighbours would shade it.
    pub fn blade() -> Self {
        Self::default().with_grid([1, 5], |place| {
            let (height, side) = (1.0 - place.y, 2.0 * place.x - 1.0);
            let position =
                Vec3::new(side * 0.032 * (1.02 - height * height), height, -0.28 * height * height);
            let normal = Vec3::new(0.35 * side, 0.56 * height + 0.25, 1.0).normalize();
            Vertex {
                tint: Vec3::splat(0.2 + 0.95 * height),
                ..Vertex::new(position, normal, Vec3::X, place, 4.0)
            }
        })
    }
}

/// Half of the side of the grass.
const LAWN: f32 = 1.3;

/// Blades whose fronts face `eye` more or less, the farthest first, as transparent ones need.
pub fn lawn(eye: Vec3) -> Vec<Instance> {
    let blade = |index: u32| {
        let [x, z, scale, turn] = [0, 1, 2, 3].map(|draw| unit(scramble(4 * index + draw + 1)));
        let heading = Vec2::from_angle((turn - 0.5) * 2.2 + eye.x.atan2(eye.z));
        Instance {
            root: Vec3::new(2.0 * x - 1.0, 0.0, 2.0 * z - 1.0) * LAWN,
            scale: 0.55 + 0.5 * scale,
            heading,
        }
    };
    let mut blades: Vec<_> = (0..1500).map(blade).collect();
    blades.sort_by(|a, b| b.root.distance_squared(eye).total_cmp(&a.root.distance_squared(eye)));
    blades
}
