//! The BRDF of glTF 2.0 with KHR_materials_clearcoat, and the energy that it loses or gains put right.

use std::f32::consts::FRAC_1_PI;

use glam::Vec3;

use super::energy::{Albedo, Row};
use super::finish::MIN_ROUGHNESS;
use crate::ShadingInputs;

/// What a dielectric of refractive index 1.5 reflects head-on.
const DIELECTRIC: f32 = 0.04;
/// A normal map can turn a normal away from the viewer.
const LEAST_COSINE: f32 = 1e-5;

/// A directional light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The direction towards the light, as a unit vector.
    pub direction: Vec3,
    /// The light that falls on a surface that faces the light. At a value of π, white chalk shows as about 1.
    pub irradiance: Vec3,
}

impl Light {
    /// Creates a directional light. `direction` points towards the light, and may have any length.
    pub fn new(direction: Vec3, irradiance: Vec3) -> Self {
        Self { direction: direction.normalize_or(Vec3::Z), irradiance }
    }
}

/// Schlick's weight of grazing reflection.
pub fn grazing(cosine: f32) -> f32 {
    let rest = (1.0 - cosine).clamp(0.0, 1.0);
    rest * rest * rest * rest * rest
}

fn fresnel(head_on: Vec3, weight: f32) -> Vec3 {
    head_on + (1.0 - head_on) * weight
}

/// One GGX lobe with a Fresnel term of 1, for one pair of directions.
struct Lobe {
    single: f32,
    view_cosine: f32,
    light_cosine: f32,
}

impl Lobe {
    fn new(normal: Vec3, roughness: f32, view: Vec3, light: Vec3, half: Vec3) -> Option<Self> {
        let (view_cosine, light_cosine) = (normal.dot(view).max(LEAST_COSINE), normal.dot(light));
        let alpha = roughness.max(MIN_ROUGHNESS).powi(2);
        // The textbook form subtracts two numbers near 1, and is off by 1% in 32 bits.
        let spread = normal.cross(half).length_squared() + (alpha * normal.dot(half)).powi(2);
        let distribution = (alpha / spread).powi(2) * FRAC_1_PI;
        // Height-correlated Smith masking, with the 4 N.V N.L of the microfacet model in it.
        let masked = |cosine: f32| (alpha * alpha + (1.0 - alpha * alpha) * cosine * cosine).sqrt();
        let visibility = 0.5 / (light_cosine * masked(view_cosine) + view_cosine * masked(light_cosine));
        (light_cosine > 0.0).then_some(Self { single: distribution * visibility, view_cosine, light_cosine })
    }
}

/// The colour of the light that has bounced between microfacets more than once, after Kulla and Conty.
fn rebounded(head_on: Vec3, mean: Albedo) -> Vec3 {
    let mean_fresnel = fresnel(head_on, 1.0 / 21.0);
    mean_fresnel * mean_fresnel * (1.0 - mean.lost) / (1.0 - mean_fresnel * mean.lost)
}

/// All that a specular layer reflects.
fn specular_albedo(head_on: Vec3, albedo: Albedo, mean: Albedo) -> Vec3 {
    head_on * (1.0 - albedo.lost) + (1.0 - head_on) * albedo.grazing + rebounded(head_on, mean) * albedo.lost
}

/// The share that passes a dielectric's surface, and is scattered under it.
fn entering(albedo: Albedo, mean: Albedo) -> f32 {
    (1.0 - specular_albedo(Vec3::splat(DIELECTRIC), albedo, mean).x).max(0.0)
}

fn rebound_lobe(seen: Albedo, lit: Albedo, mean: Albedo) -> f32 {
    seen.lost * lit.lost * FRAC_1_PI / mean.lost
}

impl ShadingInputs {
    /// Evaluates the BRDF, without the cosine factor, for unit directions that point away from the surface.
    ///
    /// The BRDF is glTF's with two changes: the light that bounces between microfacets is added back, and diffuse light
    /// comes only from the light that the specular layer lets in. So a white surface reflects all light, and no surface
    /// reflects more light than it receives.
    pub fn brdf(&self, view: Vec3, light: Vec3) -> Vec3 {
        self.reflect(view, light, true)
    }

    /// Evaluates the BRDF exactly as glTF 2.0 defines it. This BRDF makes rough metals too dark.
    pub fn single_scatter_brdf(&self, view: Vec3, light: Vec3) -> Vec3 {
        self.reflect(view, light, false)
    }

    #[inline]
    fn reflect(&self, view: Vec3, light: Vec3, conserves: bool) -> Vec3 {
        if !self.is_lit || self.coat_normal.dot(view) <= 0.0 {
            return Vec3::ZERO;
        }
        let (half, coat) = ((view + light).normalize_or(self.normal), self.coat_weight(view));
        let base = match Lobe::new(self.normal, self.roughness, view, light, half) {
            Some(lobe) => self.base_layer(&lobe, grazing(view.dot(half)), conserves),
            None if self.transmission > 0.0 => self.diffuse_albedo(view) * self.transmission * FRAC_1_PI,
            None => Vec3::ZERO,
        };
        let coat_lobe =
            (coat > 0.0).then(|| Lobe::new(self.coat_normal, self.coat_roughness, view, light, half));
        let Some(lobe) = coat_lobe.flatten() else { return base * (1.0 - coat) };
        let row = conserves.then(|| Row::new(self.coat_roughness));
        let rebound = row
            .map_or(0.0, |row| rebound_lobe(row.at(lobe.view_cosine), row.at(lobe.light_cosine), row.mean()));
        base * (1.0 - coat) + coat * (lobe.single + rebound)
    }

    #[inline]
    fn base_layer(&self, lobe: &Lobe, grazing: f32, conserves: bool) -> Vec3 {
        let (color, plain) = (self.base_color, Vec3::splat(DIELECTRIC));
        let lambert = color * (1.0 - self.transmission) * FRAC_1_PI;
        let (mut metal, mut dielectric) =
            (fresnel(color, grazing) * lobe.single, fresnel(plain, grazing) * lobe.single);
        if conserves {
            let row = Row::new(self.roughness);
            let (seen, lit, mean) = (row.at(lobe.view_cosine), row.at(lobe.light_cosine), row.mean());
            let rebound = rebound_lobe(seen, lit, mean);
            metal += rebounded(color, mean) * rebound;
            dielectric += rebounded(plain, mean) * rebound;
            dielectric += lambert * (entering(seen, mean) * entering(lit, mean) / entering(mean, mean));
        } else {
            dielectric += lambert * (1.0 - fresnel(plain, grazing));
        }
        dielectric * (1.0 - self.metallic) + metal * self.metallic
    }

    fn coat_weight(&self, view: Vec3) -> f32 {
        self.clearcoat * (DIELECTRIC + (1.0 - DIELECTRIC) * grazing(self.coat_normal.dot(view).abs()))
    }

    /// Through both sides together.
    fn diffuse_albedo(&self, view: Vec3) -> Vec3 {
        let row = Row::new(self.roughness);
        self.base_color * (1.0 - self.metallic) * entering(row.at(self.normal.dot(view)), row.mean())
    }

    /// Returns the point's colour under a light of 1 from every direction: the integral of [`Self::brdf`], without
    /// occlusion.
    pub fn albedo(&self, view: Vec3) -> Vec3 {
        let (row, coat, plain) = (Row::new(self.roughness), self.coat_weight(view), Vec3::splat(DIELECTRIC));
        let (seen, mean) = (row.at(self.normal.dot(view)), row.mean());
        let dielectric = specular_albedo(plain, seen, mean) + self.base_color * entering(seen, mean);
        dielectric.lerp(specular_albedo(self.base_color, seen, mean), self.metallic) * (1.0 - coat) + coat
    }

    /// Returns the light that leaves the point towards `view`. `ambient` is light from all directions, and is the only
    /// light that occlusion dims.
    pub fn shade(&self, view: Vec3, lights: &[Light], ambient: Vec3) -> Vec3 {
        if !self.is_lit {
            return self.base_color + self.emission;
        }
        let direct = lights.iter().map(|light| {
            // Bumps catch no light from behind the surface itself.
            let side = 1.0_f32.copysign(self.coat_normal.dot(light.direction));
            self.brdf(view, light.direction)
                * light.irradiance
                * (self.normal.dot(light.direction) * side).max(0.0)
        });
        direct.sum::<Vec3>()
            + self.albedo(view) * ambient * self.occlusion
            + self.emission * (1.0 - self.coat_weight(view))
    }

    /// Shades the point as [`Self::shade`] does, with reflections of the surroundings. `environment` returns the light
    /// from a direction, blurred for a roughness. At a roughness of 1, that is the cosine-weighted mean around the
    /// direction.
    pub fn shade_in(&self, view: Vec3, lights: &[Light], environment: impl Fn(Vec3, f32) -> Vec3) -> Vec3 {
        let direct = self.shade(view, lights, Vec3::ZERO);
        if !self.is_lit {
            return direct;
        }
        // A rough lobe leans from the mirror direction towards the normal.
        let reflected = |normal: Vec3, roughness: f32| {
            environment(
                (-view).reflect(normal).lerp(normal, roughness * roughness).normalize_or(normal),
                roughness,
            )
        };
        let (coat, row) = (self.coat_weight(view), Row::new(self.roughness));
        let (seen, mean) = (row.at(self.normal.dot(view)), row.mean());
        let specular = specular_albedo(Vec3::splat(DIELECTRIC), seen, mean)
            .lerp(specular_albedo(self.base_color, seen, mean), self.metallic);
        let scattered = environment(self.normal, 1.0).lerp(environment(-self.normal, 1.0), self.transmission);
        let base = specular * reflected(self.normal, self.roughness) + self.diffuse_albedo(view) * scattered;
        direct + base.lerp(reflected(self.coat_normal, self.coat_roughness), coat) * self.occlusion
    }
}
