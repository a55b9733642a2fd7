//! The numbers of a material, with their defaults and ranges.

use crate::json::fields::table;
use crate::json::forms::{COLOR, Flag, Numbers, Optional, POSITIVE, SHARE, SIGNED, STRENGTH, Word, keywords};

table! {
    /// The parameters of the built-in shaders.
    pub struct Parameters {
        /// An sRGB tint of the albedo, and linear alpha.
        base_color: [f64; 4] = [1.0; 4] => COLOR,
        /// From a mirror at 0 to chalk at 1. A map replaces it.
        roughness: f64 = 0.8 => SHARE,
        /// 1 for bare metal, 0 for all else. A map replaces it.
        metallic: f64 = 0.0 => SHARE,
        /// Multiplies the alpha.
        opacity: f64 = 1.0 => SHARE,
        /// Multiplies texture coordinates. For triplanar mapping, repeats in a local unit.
        tiling: f64 = 1.0 => POSITIVE,
        /// Scales u and v by the first two before the rotation, and shifts them by the last two after it.
        uv_transform: [f64; 4] = [1.0, 1.0, 0.0, 0.0] => Numbers(SIGNED),
        /// Turns texture coordinates, in radians, as glTF does.
        uv_rotation: f64 = 0.0 => SIGNED,
        /// Scales the tilt of the normal map.
        normal_strength: f64 = 1.0 => STRENGTH,
        /// Multiplies the normal map's x and y alone, as glTF's scale does. It applies before the strength.
        normal_scale: f64 = 1.0 => SIGNED,
        /// Scales the tilt of the detail normal map.
        detail_strength: f64 = 0.0 => STRENGTH,
        /// How often the detail normal map repeats within the other maps.
        detail_tiling: f64 = 1.0 => POSITIVE,
        /// How much of the occlusion map applies.
        ambient_occlusion_strength: f64 = 1.0 => SHARE,
        /// The sRGB colour that it gives off, times the emissive map. Unstated, it is white with a map and black
        /// without. The fourth number is ignored.
        emission_color: Option<[f64; 4]> = None => Optional(COLOR),
        /// Multiplies the emission, in linear light.
        emission_strength: f64 = 1.0 => STRENGTH,
        /// Smooths the surface and lays a film of water on it. Unstated, there is no film.
        wetness: Option<f64> = None => Optional(SHARE),
        /// How much clear varnish covers it. Wetness takes its place.
        clearcoat: f64 = 0.0 => SHARE,
        /// The roughness of that varnish.
        clearcoat_roughness: f64 = 0.0 => SHARE,
        /// At 1, half of the diffuse light leaves through the other side, as from a leaf.
        foliage_transmission: f64 = 0.0 => SHARE,
        /// How far the height map biases its weight among terrain layers.
        height_blend_strength: f64 = 0.5 => SHARE,
        /// How far broad noise darkens it on terrain.
        macro_variation_strength: f64 = 0.0 => SHARE,
        /// Cycles of that noise in a local unit.
        macro_variation_scale: f64 = 0.02 => POSITIVE,
        /// The farthest that wind moves a vertex, in world units.
        wind_strength: f64 = 0.0 => STRENGTH,
        /// Of the sway, in Hz.
        wind_frequency: f64 = 1.0 => STRENGTH,
        /// The local height at which the sway is at its full strength.
        wind_height: f64 = 1.0 => POSITIVE,
    }
}

keywords! {
    /// How a surface combines with what lies behind it.
    pub enum Blend {
        /// It hides it.
        Opaque = "opaque",
        /// By its alpha.
        Alpha = "alpha",
        /// It adds its light.
        Additive = "additive",
    }
}

keywords! {
    /// Which faces are not drawn.
    pub enum Cull {
        /// Those that face away.
        Back = "back",
        /// Those that face the viewer.
        Front = "front",
        /// Both sides are drawn.
        None = "none",
    }
}

table! {
    /// The state of the pipeline that draws a material.
    pub struct RenderState {
        /// How it combines with what lies behind it.
        blend: Blend = Blend::Opaque => Word,
        /// Which faces are not drawn.
        cull: Cull = Cull::Back => Word,
        /// Whether nearer surfaces hide it.
        depth_test: bool = true => Flag,
        /// Whether it hides farther surfaces that are drawn later.
        depth_write: bool = true => Flag,
        /// Points whose alpha is below this are not drawn.
        alpha_cutoff: f64 = 0.0 => SHARE,
    }
}
