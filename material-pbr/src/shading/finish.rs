//! What wetness makes of roughness and the coat.

use crate::Parameters;
use crate::noise::smoothstep;

/// A smoother highlight would fall between pixels.
pub const MIN_ROUGHNESS: f32 = 0.02;

/// The roughness and the coat that a material is shaded with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finish {
    /// Where there is no roughness map.
    pub roughness: f32,
    /// What wetness multiplies the parameter or the map by.
    pub roughness_factor: f32,
    /// How much of the surface the coat covers.
    pub clearcoat: f32,
    /// The roughness of the coat.
    pub coat_roughness: f32,
}

impl Parameters {
    /// The finish after wetness. Above a wetness of 0.4 the water closes into a film.
    pub fn finish(&self) -> Finish {
        let dry = (1.0, self.clearcoat as f32, self.clearcoat_roughness as f32);
        let (roughness_factor, clearcoat, coat_roughness) = self.wetness.map_or(dry, |wetness| {
            let (wet, film) = (wetness as f32, film(wetness as f32));
            (
                (0.82 - 0.22 * wet) * (1.0 - 0.8 * film),
                0.08 + 0.3 * wet + 0.62 * film,
                0.5 - 0.2 * wet - 0.28 * film,
            )
        });
        Finish {
            roughness: (self.roughness as f32 * roughness_factor).max(MIN_ROUGHNESS),
            roughness_factor,
            clearcoat: clearcoat.min(1.0),
            coat_roughness: coat_roughness.max(MIN_ROUGHNESS),
        }
    }
}

/// The steps of [`Parameters::finish`], each as a formula and what it comes to.
pub fn formulas(parameters: &Parameters) -> Vec<(&'static str, f32)> {
    let Finish { roughness, clearcoat, coat_roughness, .. } = parameters.finish();
    let base = ("r = base roughness", parameters.roughness as f32);
    match parameters.wetness.map(|wetness| wetness as f32) {
        Some(wetness) => vec![
            base,
            ("w = wetness", wetness),
            ("film = smoothstep(0.4, 1, w)", film(wetness)),
            ("roughness = max(0.02, r (0.82 - 0.22 w) (1 - 0.8 film))", roughness),
            ("clearcoat = 0.08 + 0.3 w + 0.62 film", clearcoat),
            ("coat roughness = 0.5 - 0.2 w - 0.28 film", coat_roughness),
        ],
        None => vec![
            base,
            ("roughness = max(0.02, r)", roughness),
            ("clearcoat = as authored", clearcoat),
            ("coat roughness = max(0.02, as authored)", coat_roughness),
        ],
    }
}

fn film(wetness: f32) -> f32 {
    smoothstep(0.4, 1.0, wetness)
}
