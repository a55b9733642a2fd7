//! The patch of hills that a terrain's materials are shown on. It has a place for every role.

use glam::{Vec2, Vec3, Vec3Swizzles};
use material_pbr::mirror::{smoothstep, unbounded};
use material_pbr::terrain::{Biome, Cell, RoleRules, Sample, Site, Terrain};

use super::mesh::{Mesh, Vertex};

const SQUARES: u32 = 96;
const WIDTH: f32 = 16.0;
const PEAK: f32 = 5.2;

pub struct Landscape {
    /// Row by row along x, from the least z.
    pub samples: Vec<Sample>,
}

/// From -0.5 to 0.5.
fn noise(place: Vec2, scale: f32) -> f32 {
    // Turned, so that the octaves' grids do not line up.
    unbounded(Vec2::from_angle(scale * 7.0).rotate(place) * scale + 17.0) - 0.5
}

fn height(place: Vec2) -> f32 {
    let bent = place + Vec2::new(noise(place, 0.31), noise(place, 0.37)) * 2.4;
    let mountain = smoothstep(7.5, -1.2, bent.distance(Vec2::new(-0.8, -2.6)));
    let ridges = 0.5 - 2.0 * (noise(place, 0.45).powi(2) + 0.004).sqrt() + 0.3 * noise(place, 1.1);
    let hollow = smoothstep(3.2, 0.5, bent.distance(Vec2::new(3.5, 4.5)));
    let scarp = smoothstep(0.5, 0.62, mountain) * smoothstep(1.5, -1.0, bent.x);
    0.5 + mountain.min(0.85 + 0.1 * mountain).powf(1.5) * (3.9 + 1.5 * ridges)
        + 0.9 * scarp
        + 0.5 * noise(place, 0.4)
        + 0.06 * noise(place, 1.7)
        - 0.8 * hollow
}

impl Landscape {
    pub const ORIGIN: f32 = -WIDTH / 2.0;
    pub const SPACING: f32 = WIDTH / SQUARES as f32;
    pub const SIDE: u32 = SQUARES + 1;

    pub fn new(terrain: &Terrain) -> (Self, Mesh) {
        let mesh = Mesh::default().with_grid([SQUARES; 2], |place| {
            let place = place * WIDTH + Self::ORIGIN;
            let fall =
                |axis: Vec2| height(place - axis * Self::SPACING) - height(place + axis * Self::SPACING);
            let normal = Vec3::new(fall(Vec2::X), 2.0 * Self::SPACING, fall(Vec2::Y)).normalize();
            Vertex::new(
                Vec3::new(place.x, height(place), place.y),
                normal,
                Vec3::new(normal.y, -normal.x, 0.0),
                place,
                1.0,
            )
        });
        let sample = |Vertex { position, normal, .. }: &Vertex| {
            let (place, ragged, mut site) = (position.xz(), noise(position.xz(), 2.3), Site::default());
            site.slope = normal.y.acos().to_degrees() - 6.0 + 10.0 * ragged;
            site.altitude = position.y / PEAK + 0.1 + 0.15 * ragged;
            site.water = smoothstep(0.02, -0.2, position.y);
            site.moisture =
                0.52 + 0.7 * noise(place, 0.33) + 0.15 * ragged - smoothstep(0.4, 0.1, position.y);
            site.erosion = 0.25 * site.slope / 25.0 + 0.5 * noise(place, 0.6) + 0.15 * ragged;
            terrain.sample(&site, &Biome::default(), &RoleRules::default())
        };
        (Self { samples: mesh.vertices.iter().map(sample).collect() }, mesh)
    }

    pub fn cell(&self, position: Vec3) -> Cell {
        let place = (position.xz() - Self::ORIGIN) / Self::SPACING;
        let square = place.floor().clamp(Vec2::ZERO, Vec2::splat((SQUARES - 1) as f32));
        let (first, side) =
            (square.y as usize * Self::SIDE as usize + square.x as usize, Self::SIDE as usize);
        Cell::new([0, 1, side, side + 1].map(|corner| self.samples[first + corner]), place - square)
    }

    /// The triangles of `whole` that show one material.
    pub fn part(&self, whole: &Mesh, material: usize) -> Mesh {
        let mut part = Mesh::default();
        for corners in
            whole.triangles.iter().map(|corners| corners.map(|corner| whole.vertices[corner as usize]))
        {
            let sample =
                self.cell(corners.iter().map(|corner| corner.position).sum::<Vec3>() / 3.0).triangle();
            if sample.material as usize == material {
                part.triangles.push([0, 1, 2].map(|corner| part.vertices.len() as u32 + corner));
                part.vertices.extend(corners.map(|corner| Vertex { tint: sample.tint, ..corner }));
            }
        }
        part
    }
}
