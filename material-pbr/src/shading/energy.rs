//! How much light one bounce off GGX microfacets returns, by roughness and angle. It is integrated at first use.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use super::brdf::grazing;
use super::finish::MIN_ROUGHNESS;

const ROWS: usize = 33;
const COLUMNS: usize = 65;
const MEANS: usize = 129;
const SAMPLES: usize = 1024;

#[derive(Clone, Copy)]
pub struct Albedo {
    /// What does not leave after one bounce, with a Fresnel term of 1.
    pub lost: f32,
    /// What leaves, weighted by Schlick's term.
    pub grazing: f32,
}

static TABLE: LazyLock<[[Vec2; COLUMNS]; ROWS]> = LazyLock::new(|| {
    // A Hammersley set. The lobe is symmetric about the plane of the view, so half a turn is enough.
    let samples: [(Vec2, f32); SAMPLES] = std::array::from_fn(|index| {
        let turn = (index as u32).reverse_bits() as f32 / 2.0_f32.powi(32) + 0.5 / SAMPLES as f32;
        (Vec2::from_angle(turn * PI), (index as f32 + 0.5) / SAMPLES as f32)
    });
    std::array::from_fn(|row| {
        let alpha = (MIN_ROUGHNESS + (1.0 - MIN_ROUGHNESS) * row as f32 / (ROWS - 1) as f32).powi(2);
        std::array::from_fn(|column| {
            integrate(alpha, cosine_at(column as f32 / (COLUMNS - 1) as f32, alpha), &samples)
        })
    })
});

/// Averaged over the hemisphere from the table as it is interpolated, so that the two agree.
static MEAN: LazyLock<[Vec2; MEANS]> = LazyLock::new(|| {
    const STEPS: usize = 256;
    std::array::from_fn(|index| {
        let row = Row::new(MIN_ROUGHNESS.powf(1.0 - index as f32 / (MEANS - 1) as f32));
        let cosine = |step: f32| cosine_at(step / STEPS as f32, row.alpha);
        let rings = (0..STEPS).map(|step| {
            let Albedo { lost, grazing } = row.at(cosine(step as f32 + 0.5));
            Vec2::new(lost, grazing) * (cosine(step as f32 + 1.0).powi(2) - cosine(step as f32).powi(2))
        });
        rings.sum()
    })
});

/// Where a cosine lies along a row, from 0 to 1. Half of the columns go to the cosines near `alpha`, where a
/// smooth surface loses its light.
fn column_of(cosine: f32, alpha: f32) -> f32 {
    0.5 * cosine * (1.0 + (1.0 + alpha) / (cosine + alpha))
}

/// The reverse.
fn cosine_at(column: f32, alpha: f32) -> f32 {
    let (column, alpha) = (f64::from(column), f64::from(alpha));
    let middle = column - 0.5 - alpha;
    ((middle + (middle * middle + 2.0 * column * alpha).sqrt()) as f32).clamp(1e-7, 1.0)
}

/// Draws the normals that the view sees, from a spherical cap.
fn integrate(alpha: f32, cosine: f32, samples: &[(Vec2, f32); SAMPLES]) -> Vec2 {
    let (view, stretch) =
        (Vec3::new((1.0 - cosine * cosine).sqrt(), 0.0, cosine), Vec3::new(alpha, alpha, 1.0));
    let stretched = (view * stretch).normalize();
    let masked = |cosine: f32| (alpha * alpha + (1.0 - alpha * alpha) * cosine * cosine).sqrt();
    let mut sum = Vec2::ZERO;
    for &(around, along) in samples {
        let z = (1.0 - along) * (1.0 + stretched.z) - stretched.z;
        let half = (((around * (1.0 - z * z).max(0.0).sqrt()).extend(z) + stretched) * stretch)
            .normalize_or(Vec3::Z);
        let light_cosine = (2.0 * view.dot(half) * half.z - cosine).max(0.0);
        // G2 / G1.
        let kept = light_cosine * (cosine + masked(cosine))
            / (light_cosine * masked(cosine) + cosine * masked(light_cosine));
        sum += Vec2::new(1.0 - kept, kept * grazing(view.dot(half)));
    }
    sum / SAMPLES as f32
}

/// The two entries around a place from 0 to 1, mixed.
fn interpolate(entries: &[Vec2], place: f32) -> Vec2 {
    let place = place * (entries.len() - 1) as f32;
    let index = (place as u32).min(entries.len() as u32 - 2);
    entries[index as usize].lerp(entries[index as usize + 1], place - index as f32)
}

/// The table at one roughness.
pub struct Row {
    roughness: f32,
    alpha: f32,
    index: usize,
    share: f32,
}

impl Row {
    pub fn new(roughness: f32) -> Self {
        let roughness = roughness.clamp(MIN_ROUGHNESS, 1.0);
        let place = (roughness - MIN_ROUGHNESS) / (1.0 - MIN_ROUGHNESS) * (ROWS - 1) as f32;
        let index = (place as u32).min(ROWS as u32 - 2);
        Self { roughness, alpha: roughness * roughness, index: index as usize, share: place - index as f32 }
    }

    pub fn at(&self, cosine: f32) -> Albedo {
        let column = column_of(cosine.clamp(0.0, 1.0), self.alpha);
        let [smoother, rougher] = [0, 1].map(|next| interpolate(&TABLE[self.index + next], column));
        let found = smoother.lerp(rougher, self.share).max(Vec2::ZERO);
        Albedo { lost: found.x, grazing: found.y }
    }

    pub fn mean(&self) -> Albedo {
        let found = interpolate(&*MEAN, 1.0 - self.roughness.ln() / MIN_ROUGHNESS.ln());
        Albedo { lost: found.x.max(1e-12), grazing: found.y }
    }
}

/// The table's rows, each padded to the length of the means, and then the means.
pub fn image() -> ([u32; 2], Vec<[f32; 2]>) {
    let rows = TABLE.iter().map(|row| &row[..]).chain([&MEAN[..]]);
    let padded = rows.flat_map(|row| (0..MEANS).map(|column| row[column.min(row.len() - 1)].to_array()));
    ([MEANS as u32, ROWS as u32 + 1], padded.collect())
}
