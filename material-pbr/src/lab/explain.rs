//! A material in plain words.

use crate::{Blend, Cull, Mapping, Material, NormalConvention, Shader, Slot};

impl Material {
    /// Returns the reasons why the Material Lab would not offer this material for terrain. Terrain takes opaque
    /// materials with no emission and no surface character. An empty list means that terrain accepts the material.
    pub fn terrain_objections(&self) -> Vec<&'static str> {
        let state = self.render_state;
        let is_transparent = state.blend != Blend::Opaque || state.alpha_cutoff > 0.0 || self.alpha() < 1.0;
        let cases = [
            (is_transparent, "it is transparent or cut out"),
            (self.emission() != [0.0; 3], "it gives off light"),
            (self.character.is_some(), "it has the surface character of a creature"),
            (self.shader != Shader::Lit, "it does not use builtin://lit"),
        ];
        cases.into_iter().filter_map(|(applies, reason)| applies.then_some(reason)).collect()
    }

    /// Describes how the material responds to light, with a sentence or two on each topic.
    pub fn explain(&self) -> Vec<String> {
        let terrain = match &self.terrain_objections()[..] {
            [] => "Terrain accepts it.".into(),
            reasons => format!("Terrain does not accept it: {}.", reasons.join("; ")),
        };
        let lit = [Some(self.on_roughness()), self.on_coat(), Some(self.on_relief())]
            .map(|topic| topic.filter(|_| self.is_lit()));
        let lighting = self
            .lighting
            .map(|_| "Its saved lighting changes how a preview looks, and not the material.".into());
        let rest = [self.on_maps(), self.on_emission(), self.on_drawing(), Some(terrain), lighting];
        [Some(self.on_color()), self.on_shader()].into_iter().chain(lit).chain(rest).flatten().collect()
    }

    fn on_color(&self) -> String {
        let role = if self.has(Slot::Albedo) { "tints its albedo map with" } else { "has the base colour" };
        let metal = match self.parameters.metallic {
            _ if !self.is_lit() => "It ignores light.".into(),
            _ if self.has(Slot::Metallic) => {
                "A map says where it is metal, which colours its reflections.".into()
            }
            0.0 => "It is not metallic, so its highlights keep the colour of the light.".into(),
            1.0 => "It is metal, so its colour shows only in its reflections.".into(),
            share => format!("It is partly metallic ({share:.2}), so its colour tints its reflections."),
        };
        format!(
            "{} {role} {}. {metal}",
            self.name.as_deref().unwrap_or("This material"),
            hex(self.parameters.base_color)
        )
    }

    fn on_shader(&self) -> Option<String> {
        let Shader::Custom(id) = &self.shader else { return None };
        Some(format!("The host draws it with {id}. What is said here holds for its fallback."))
    }

    fn on_roughness(&self) -> String {
        if self.has(Slot::Roughness) {
            return "A map gives its roughness, in the place of the parameter.".into();
        }
        let look = match self.parameters.finish().roughness {
            ..0.12 => "mirror-like reflections",
            ..0.35 => "small, bright highlights",
            ..0.65 => "broad, soft highlights",
            _ => "a matte look, with hardly a highlight",
        };
        let wet = if self.parameters.wetness.is_some() { ", once wet," } else { "" };
        format!("Its roughness of {:.2} gives{wet} {look}.", self.parameters.roughness)
    }

    fn on_coat(&self) -> Option<String> {
        let finish = self.parameters.finish();
        let coat = format!(
            "a clearcoat of {:.3}, with a coat roughness of {:.3}",
            finish.clearcoat, finish.coat_roughness
        );
        let Some(wetness) = self.parameters.wetness else {
            return (finish.clearcoat > 0.0).then(|| format!("It is varnished: {coat}."));
        };
        let roughness = match self.has(Slot::Roughness) {
            true => format!("scales its roughness by {:.3}", finish.roughness_factor),
            false => format!("brings its roughness to {:.3}", finish.roughness),
        };
        let film =
            if wetness > 0.4 { "The water closes into a smooth film" } else { "A film would form above 0.4" };
        Some(format!("A wetness of {wetness:.2} {roughness}, and adds {coat}. {film}."))
    }

    fn on_relief(&self) -> String {
        let convention = match self.normal_map_convention {
            NormalConvention::OpenGl => "green up",
            NormalConvention::DirectX => "green down",
            NormalConvention::Auto => "green as its pixels show",
        };
        let parameters = &self.parameters;
        let sources = [
            self.has(Slot::Normal).then(|| {
                format!(
                    "a normal map ({convention}, strength {:.2})",
                    parameters.normal_strength * parameters.normal_scale
                )
            }),
            self.has(Slot::DetailNormal)
                .then(|| format!("a detail normal map (strength {:.2})", parameters.detail_strength)),
            self.character.map(|own| {
                format!("{} ({} across, relief {:.2})", own.kind.keyword(), own.scale, own.relief)
            }),
            self.fine_relief
                .map(|fine| format!("fine relief (seed {}, strength {:.2})", fine.seed, fine.strength)),
        ];
        match &sources.into_iter().flatten().collect::<Vec<_>>()[..] {
            [] => "It has no relief, so it is as smooth as its mesh.".into(),
            sources => format!(
                "Its bumps come from {}. They change shading, and not the outline.",
                sources.join(" and ")
            ),
        }
    }

    fn on_maps(&self) -> Option<String> {
        let (slots, tiling) =
            (self.textures.keys().map(|slot| slot.keyword()).collect::<Vec<_>>(), self.parameters.tiling);
        let placement = match self.mapping {
            Mapping::Uv => format!("follow the texture coordinates, with a tiling of {tiling:.3}"),
            Mapping::Triplanar => {
                format!("are projected along three axes, and repeat every {:.3} units", 1.0 / tiling)
            }
        };
        (!slots.is_empty()).then(|| format!("Its maps ({}) {placement}.", slots.join(", ")))
    }

    fn on_emission(&self) -> Option<String> {
        let color = self.parameters.emission_color.map_or("its emissive map".into(), hex);
        let strength = self.parameters.emission_strength;
        (self.emission() != [0.0; 3]).then(|| {
            format!("It glows with {color} at a strength of {strength:.2}, which lights nothing else.")
        })
    }

    fn on_drawing(&self) -> Option<String> {
        let (state, parameters) = (self.render_state, &self.parameters);
        let (reach, rate) = (parameters.wind_strength, parameters.wind_frequency);
        let parts = [
            (
                state.blend == Blend::Alpha,
                format!("What lies behind it shows through its alpha of {:.2}.", self.alpha()),
            ),
            (state.blend == Blend::Additive, "It adds its light to what lies behind it.".into()),
            (
                state.alpha_cutoff > 0.0,
                format!("It has holes where its alpha is below {:.2}.", state.alpha_cutoff),
            ),
            (state.cull == Cull::None, "Both of its sides are drawn.".into()),
            (state.cull == Cull::Front, "Only its back is drawn.".into()),
            (parameters.foliage_transmission > 0.0, "Light from behind shines through it.".into()),
            (reach > 0.0, format!("Wind sways it by up to {reach} units, at {rate} Hz.")),
        ];
        parts
            .into_iter()
            .filter_map(|(applies, part)| applies.then_some(part))
            .reduce(|all, part| all + " " + &part)
    }
}

fn hex(color: [f64; 4]) -> String {
    let [red, green, blue, _] = color.map(|channel| (channel * 255.0).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
