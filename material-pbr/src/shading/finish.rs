//! What wetness makes of roughness and the coat.

use crate::Parameters;
use crate::noise::smoothstep;

/// A smoother highlight would fall between pixels.
pub const MIN_ROUGHNESS: f32 = 0.02;

/// The roughness and the clear coat that a material is shaded with, after wetness is applied.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finish {
    /// The roughness that is used where there is no roughness map.
    pub roughness: f32,
    /// The factor by which wetness multiplies the roughness parameter or the roughness map.
    pub roughness_factor: f32,
    /// The fraction of the surface that the clear coat covers.
    pub clearcoat: f32,
    /// The roughness of the clear coat.
    pub coat_roughness: f32,
}

impl Parameters {
    /// Returns the roughness and clear coat after wetness is applied. Above a wetness of 0.4, the water forms a film.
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

/// Returns the steps of [`Parameters::finish`], each as a formula and its value.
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
