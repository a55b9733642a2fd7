//! The keys of a surface and of its texture sets, each with a setter of the same name.

use serde::Serialize;

use super::{SurfaceMapping, SurfaceSettings, TextureSet, Transparency};
use crate::authoring::text::Limit::{self, Any, Color, Like, Number, Whole};
use crate::authoring::text::keys;

const MAP: Limit = Like("\"map.png\"");
const RESPONSE: Limit = Number(0.0, 2.0, "");

/// As [`keys!`], with a public setter on `$Builder` for each key.
macro_rules! settable_keys {
    (
        $(#[$attribute:meta])* $Name:ident for $Builder:ident {
            $($(#[doc = $about:literal])+ $key:ident: $Type:ty $(= $default:expr)?, $limit:expr;)*
        }
    ) => {
        keys! {
            $(#[$attribute])*
            #[derive(Serialize)]
            pub struct $Name(_this) {
                $($(#[doc = $about])+ $key: $Type $(= $default)?, $limit;)*
            }
        }

        impl $Builder {
            $($(#[doc = $about])+
            pub fn $key(mut self, $key: impl Into<$Type>) -> Self {
                self.keys.$key = Some($key.into());
                self
            })*
        }
    };
}

settable_keys! {
    /// The keys of `[substance.surface]`.
    SurfaceKeys for SurfaceSettings {
        /// Multiplies its colour.
        tint: String = "#ffffff".into(), Color;
        /// At 0 the maps only lighten and darken the base colour. At 1 they give the colour too.
        texture_color_influence: f64 = 1.0, Limit::SHARE;
        /// How much of the temperature gradient shows.
        temperature_influence: f64 = 1.0, Limit::SHARE;
        /// How far each cell's own shade, which travels with it, moves its brightness. The default depends
        /// on the phase.
        grain: f64, Limit::SHARE;
        /// How light passes through it. By default liquids and gases have their own, and the rest is
        /// translucent.
        transparency: Transparency, Any;
        /// Multiplies the alpha of its colour, unless it is opaque.
        opacity: f64 = 1.0, Limit::SHARE;
        /// How fast a liquid turns to `deep_color`, and opaque: half way at a depth of 1 / absorption cells.
        absorption: f64 = 0.04, Limit::SHARE;
        /// A liquid's colour far down. By default, a darker and richer form of its own.
        deep_color: String, Color;
        /// The share of a gas that is spread over the cells round it.
        softness: f64 = 1.0, Limit::SHARE;
        /// Where its maps lie in the world.
        mapping: SurfaceMapping = SurfaceMapping::StochasticPatch, Any;
        /// The side of the regions that each draw a texture set.
        patch_size: f64 = 48.0, Number(4.0, 16_384.0, " cells");
        /// The share of a region's side over which it fades into the next. By default 0.25, and 1 with
        /// several texture sets.
        patch_blend: f64, Limit::SHARE;
        /// Chooses the regions' texture sets and shifts.
        variation_seed: i64 = 0, Whole(0, u32::MAX as i64, "");
        /// How far the height map shapes its smooth edges, and the fade between regions. By default 0.5 for
        /// a solid, and 0 for what moves over its maps.
        height_blend: f64, Limit::SHARE;
        /// How far it fades into other substances at smooth edges. At 1 that takes a whole cell.
        boundary_blend: f64 = 0.0, Limit::SHARE;
        /// How strongly the light shapes it. At 0 it is flat, and keeps its colour in the dark.
        light_response: f64 = 1.0, RESPONSE;
        /// How bright its edges are, or a liquid's surface.
        rim: f64 = 0.5, RESPONSE;
        /// How bright the highlights of its gloss map are.
        surface_response: f64 = 1.0, RESPONSE;
        /// How much it glows, and lights what is near.
        emission: f64 = 0.0, RESPONSE;
        /// The emission that heat adds, from nothing at 128 °C to this at 255 °C.
        heat_emission: f64 = 0.0, RESPONSE;
        /// Multiplies its emission maps.
        emission_response: f64 = 1.0, RESPONSE;
    }
}

settable_keys! {
    /// The keys of `[[substance.surface.texture_set]]`.
    TextureKeys for TextureSet {
        /// Whether it is used. The files of a set that is not need not exist.
        enabled: bool = true, Any;
        /// How often regions draw it, against the weights of the other sets.
        weight: f64 = 1.0, Limit::Positive(1_000_000.0, "");
        /// The width of one repeat of its maps. Their height follows the shape of the albedo.
        scale: f64 = 64.0, Number(1.0, 16_384.0, " cells");
        /// Moves its maps to the right and up, in cells.
        offset: [i64; 2] = [0, 0], Like("[16, 0]");
        /// A *.material.json or a built-in one, in the place of the base maps.
        material: String, Like("\"builtin://rock\"");
        /// An image of sRGB colour, with opacity in its alpha. Needed unless there is a material.
        albedo: String, MAP;
        /// A grey image that multiplies the albedo's alpha.
        opacity: String, MAP;
        /// A grey image in which white is high.
        height: String, MAP;
        /// A normal map.
        normal: String, MAP;
        /// A grey image in which white is smooth.
        gloss: String, MAP;
        /// In the place of gloss: a grey image in which white is rough.
        roughness: String, MAP;
        /// A grey image in which white is open to the ambient light.
        occlusion: String, MAP;
        /// An image of the sRGB light that it gives off.
        emission: String, MAP;
        /// Whether green points down in its normal maps. By default their pixels tell.
        directx_normals: bool, Any;
        /// A finer albedo, whose light and dark lie over the base.
        detail_albedo: String, MAP;
        /// A finer height, which is added to the base.
        detail_height: String, MAP;
        /// A finer normal map.
        detail_normal: String, MAP;
        /// A finer gloss, which adds highlights.
        detail_gloss: String, MAP;
        /// A finer occlusion.
        detail_occlusion: String, MAP;
        /// A finer emission, which is added to the base.
        detail_emission: String, MAP;
        /// How often the detail maps repeat within the base maps.
        detail_tiling: f64 = 4.0, Number(1.0, 64.0, "");
        /// How much of the detail maps shows.
        detail_strength: f64 = 1.0, Limit::SHARE;
    }
}
