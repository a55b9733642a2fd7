//! The material document.

mod format;
mod parameters;
mod schema;

use std::collections::BTreeMap;

pub use parameters::{Blend, Cull, Parameters, RenderState};

use crate::json::Object;
use crate::json::forms::keywords;
use crate::lab::{Character, FineRelief, Lighting};
use crate::{AssetId, Problem, Purpose};

keywords! {
    /// The place of a map in a material.
    pub enum Slot {
        /// sRGB colour, and linear alpha.
        Albedo = "albedo",
        /// A tangent-space normal.
        Normal = "normal",
        /// In red. It replaces the parameter.
        Roughness = "roughness",
        /// In red. It replaces the parameter.
        Metallic = "metallic",
        /// In red. It dims ambient light alone.
        AmbientOcclusion = "ambient_occlusion",
        /// A second normal, blended over the first.
        DetailNormal = "detail_normal",
        /// sRGB light that the surface gives off.
        Emissive = "emissive",
        /// In red. It biases the blending of terrain, and moves nothing.
        Height = "height",
    }
}

impl Slot {
    /// How its map is decoded and filtered.
    pub fn purpose(self) -> Purpose {
        match self {
            Self::Albedo | Self::Emissive => Purpose::Color,
            Self::Normal | Self::DetailNormal => Purpose::Normal,
            Self::Roughness | Self::Metallic | Self::AmbientOcclusion | Self::Height => Purpose::Scalar,
        }
    }

    pub(crate) fn key(self) -> String {
        format!("textures.{}", self.keyword())
    }
}

keywords! {
    /// Where on its maps a point lies.
    pub enum Mapping {
        /// At the mesh's texture coordinates, or at a terrain's x and z.
        Uv = "uv",
        /// Projected along the three local axes.
        Triplanar = "triplanar",
    }
}

keywords! {
    /// Which way green points in the normal maps' images.
    pub enum NormalConvention {
        /// Up the image.
        OpenGl = "opengl",
        /// Down the image.
        DirectX = "directx",
        /// Each map's pixels tell. A loaded map then has green up.
        Auto = "auto",
    }
}

/// The program that draws a material.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shader {
    /// `builtin://lit`.
    Lit,
    /// `builtin://unlit`: colour and emission alone.
    Unlit,
    /// One of the host's. This crate evaluates the material's fallback in its place.
    Custom(AssetId),
}

/// A surface as it is authored and saved. Start from `Material::default()` and set fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// What people call it.
    pub name: Option<String>,
    /// What draws it.
    pub shader: Shader,
    /// What draws it where a custom shader cannot run.
    pub fallback: Shader,
    /// Where on its maps a point lies.
    pub mapping: Mapping,
    /// Of the normal map and the detail normal map.
    pub normal_map_convention: NormalConvention,
    /// Its maps.
    pub textures: BTreeMap<Slot, AssetId>,
    /// Its numbers and colours.
    pub parameters: Parameters,
    /// How it is blended, culled and cut out.
    pub render_state: RenderState,
    /// The relief of a creature's surface.
    pub character: Option<Character>,
    /// Seeded bumps.
    pub fine_relief: Option<FineRelief>,
    /// The light that it was made under. It changes previews, and never the material.
    pub lighting: Option<Lighting>,
    /// The maps that only a custom shader knows.
    pub custom_textures: BTreeMap<String, AssetId>,
    /// The parameters that only a custom shader knows. A single number is a list of one.
    pub custom_parameters: BTreeMap<String, Vec<f64>>,
    /// `$schema`, which is the editor's.
    pub(crate) kept: Object,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: None,
            shader: Shader::Lit,
            fallback: Shader::Unlit,
            mapping: Mapping::Uv,
            normal_map_convention: NormalConvention::Auto,
            textures: BTreeMap::new(),
            parameters: Parameters::default(),
            render_state: RenderState::default(),
            character: None,
            fine_relief: None,
            lighting: None,
            custom_textures: BTreeMap::new(),
            custom_parameters: BTreeMap::new(),
            kept: Object::new(),
        }
    }
}

impl Material {
    /// Its maps and shaders, sorted, each once.
    pub fn dependencies(&self) -> Vec<AssetId> {
        let shaders = self.custom_shaders().map(|(_, id)| id);
        let mut ids: Vec<_> =
            self.textures.values().chain(self.custom_textures.values()).chain(shaders).cloned().collect();
        ids.sort();
        ids.dedup();
        ids
    }

    /// Each with its key.
    pub(crate) fn custom_shaders(&self) -> impl Iterator<Item = (&'static str, &AssetId)> {
        [("shader", &self.shader), ("fallback", &self.fallback)].into_iter().filter_map(|(key, shader)| {
            match shader {
                Shader::Custom(id) => Some((key, id)),
                Shader::Lit | Shader::Unlit => None,
            }
        })
    }

    pub(crate) fn has(&self, slot: Slot) -> bool {
        self.textures.contains_key(&slot)
    }

    pub(crate) fn is_custom(&self) -> bool {
        matches!(self.shader, Shader::Custom(_))
    }

    /// Whether the shader that this crate evaluates for it responds to light.
    pub(crate) fn is_lit(&self) -> bool {
        *(if self.is_custom() { &self.fallback } else { &self.shader }) == Shader::Lit
    }

    /// The linear colour that its emissive map, or else white, is multiplied by.
    pub(crate) fn emission(&self) -> [f64; 3] {
        let [red, green, blue, _] =
            self.parameters.emission_color.unwrap_or([self.has(Slot::Emissive).into(); 4]);
        [red, green, blue].map(|channel| crate::color::decode(channel) * self.parameters.emission_strength)
    }

    /// The alpha that its albedo map's is multiplied by.
    pub(crate) fn alpha(&self) -> f64 {
        self.parameters.base_color[3] * self.parameters.opacity
    }

    /// The values that are valid but have no effect. `file` names it in the messages.
    pub fn warnings(&self, file: &str) -> Vec<Problem> {
        let (Parameters { detail_strength, wetness, clearcoat, .. }, state) =
            (self.parameters, self.render_state);
        let has_detail = self.has(Slot::DetailNormal);
        let is_solid = state.blend == Blend::Opaque && state.alpha_cutoff == 0.0;
        let cases = [
            (
                self.parameters.emission_strength > 1.0 && self.emission() == [0.0; 3],
                "parameters.emission_strength",
                "nothing glows",
                "add parameters.emission_color",
            ),
            (
                detail_strength > 0.0 && !has_detail,
                "parameters.detail_strength",
                "there is no map for it",
                "add textures.detail_normal",
            ),
            (
                detail_strength == 0.0 && has_detail,
                "textures.detail_normal",
                "its strength is 0",
                "raise parameters.detail_strength",
            ),
            (
                clearcoat > 0.0 && wetness.is_some(),
                "parameters.clearcoat",
                "wetness sets the coat",
                "remove one of the two",
            ),
            (
                self.alpha() < 1.0 && is_solid,
                "render_state.blend",
                "it is opaque, so its alpha is ignored",
                "use \"alpha\"",
            ),
            (
                self.alpha() < state.alpha_cutoff,
                "render_state.alpha_cutoff",
                "it cuts all of the surface out",
                "lower it, or raise the alpha",
            ),
        ];
        let found = cases.into_iter().filter(|&(applies, ..)| applies && !self.is_custom());
        found.map(|(_, key, message, cure)| Problem::new(file, key, message, cure)).collect()
    }
}
