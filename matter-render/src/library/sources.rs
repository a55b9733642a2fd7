//! Finds and opens what a texture set names.

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3, Vec4};
use material_pbr::mirror::detect_convention;
use material_pbr::{
    Asset, AssetId, AssetKind, Catalog, Document, Image, Loader, NormalConvention, Problem, Problems,
    Purpose, Resolver, Sampler, Slot, Surface, Texture, lab,
};
use matter_core::TextureSet;
use matter_files::{OUTSIDE_CURE, Scope, check_allowed, cure_for_drive};

use super::layer::{Layer, Texel};

const BUILT_IN: &str = "builtin://";

/// A fault, with the key that names its file.
pub type Fault = (&'static str, Problem);

/// All that decides a layer. Sets that agree on it share one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    /// Each key that is written, with its path or ID.
    names: Vec<(&'static str, PathBuf)>,
    /// `None` leaves it to the pixels.
    directx_normals: Option<bool>,
    /// The keys whose paths a file has written, and which lead out of its database's folders.
    refused: Vec<&'static str>,
}

/// What opening a source has met besides its maps.
#[derive(Clone, Default)]
pub struct Notes {
    /// The files that were read.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Fault>,
}

impl Source {
    /// The base maps, and any detail maps.
    pub fn of(set: &TextureSet, scope: &Scope) -> [Option<Self>; 2] {
        let keys = &set.keys;
        let base = [
            ("material", &keys.material),
            ("albedo", &keys.albedo),
            ("opacity", &keys.opacity),
            ("height", &keys.height),
            ("normal", &keys.normal),
            ("gloss", &keys.gloss),
            ("roughness", &keys.roughness),
            ("occlusion", &keys.occlusion),
            ("emission", &keys.emission),
        ];
        let detail = [
            ("detail_albedo", &keys.detail_albedo),
            ("detail_height", &keys.detail_height),
            ("detail_normal", &keys.detail_normal),
            ("detail_gloss", &keys.detail_gloss),
            ("detail_occlusion", &keys.detail_occlusion),
            ("detail_emission", &keys.detail_emission),
        ];
        let place = |name: &str| match is_file(Path::new(name)) {
            true => set.folder().join(name.replace('\\', "/")),
            false => name.into(),
        };
        [&base[..], &detail].map(|maps| {
            let names: Vec<_> =
                maps.iter().filter_map(|&(key, name)| Some((key, place(name.as_ref()?)))).collect();
            let is_refused = |name: &String| {
                set.is_from_file && is_file(Path::new(name)) && scope.resolve(set.folder(), name).is_err()
            };
            let refused = maps
                .iter()
                .filter(|(_, name)| name.as_ref().is_some_and(is_refused))
                .map(|&(key, _)| key)
                .collect();
            (!names.is_empty()).then_some(Self { names, directx_normals: keys.directx_normals, refused })
        })
    }

    pub fn names_assets(&self) -> bool {
        self.names.iter().any(|(_, name)| name.to_str().and_then(AssetId::new).is_some())
    }

    /// Returns the source's layer, and the width over the height of its albedo.
    pub fn open(
        &self,
        side: u32,
        resolver: &dyn Resolver,
        Notes { files, warnings }: &mut Notes,
    ) -> Result<(Layer, f32), Vec<Fault>> {
        if !self.refused.is_empty() {
            let refused = self.names.iter().filter(|(key, _)| self.refused.contains(key));
            return Err(refused.map(|(key, name)| (*key, outside(name))).collect());
        }
        let aspect =
            |map: Option<&Texture>| map.map_or(1.0, |map| map.size()[0] as f32 / map.size()[1] as f32);
        if let [(key @ "material", name)] = &self.names[..] {
            let blame =
                |problems: Problems| problems.into_iter().map(|problem| (*key, problem)).collect::<Vec<_>>();
            let surface = open_material(name, side, resolver, files).map_err(blame)?;
            warnings.extend(surface.warnings().iter().map(|problem| (*key, problem.clone())));
            return Ok((Layer::of_material(side, &surface), aspect(surface.map(Slot::Albedo))));
        }
        let maps = self.textures(resolver, files)?;
        let [albedo, height, normal, gloss, roughness, occlusion, emission] =
            ["albedo", "height", "normal", "gloss", "roughness", "occlusion", "emission"]
                .map(|role| maps.iter().find(|(own, _)| *own == role).map(|(_, map)| map));
        let is_directx = self.directx_normals.or_else(|| {
            normal
                .map_or(Some(false), |map| Some(detect_convention(map, height)? == NormalConvention::DirectX))
        });
        let unclear = self.names.iter().filter(|(key, _)| is_directx.is_none() && key.ends_with("normal"));
        warnings.extend(unclear.map(|(key, name)| {
            let message = "its pixels do not show which way green points, so up is assumed";
            let cure = "set directx_normals = false, or true if bumps look like dents";
            (*key, Problem::new(name.display(), "", message, cure))
        }));
        let green = Vec3::new(1.0, if is_directx == Some(true) { -1.0 } else { 1.0 }, 1.0);
        let layer = Layer::resample(side, |uv: Vec2, footprint| {
            let sample = |map: Option<&Texture>| map.map(|map| map.sample(uv, footprint));
            let scalar = |map, otherwise: f32| sample(map).map_or(otherwise, |value| value.x);
            Texel {
                albedo: sample(albedo).unwrap_or(Vec4::ONE),
                normal: sample(normal).map_or(Vec3::Z, |stored| (stored.truncate() * 2.0 - 1.0) * green),
                gloss: scalar(gloss, 1.0 - scalar(roughness, 1.0)),
                occlusion: scalar(occlusion, 1.0),
                emission: sample(emission).unwrap_or_default().truncate(),
                height: scalar(height, 0.5),
            }
        });
        Ok((layer, aspect(albedo)))
    }

    /// Each map by its role. The opacity becomes the albedo's alpha, so that no mip takes colour from a hole.
    fn textures(
        &self,
        resolver: &dyn Resolver,
        files: &mut Vec<PathBuf>,
    ) -> Result<Vec<(&'static str, Texture)>, Vec<Fault>> {
        let (mut maps, mut faults, mut opacity) = (Vec::new(), Vec::new(), None);
        let (masks, others): (Vec<_>, Vec<_>) = self.names.iter().partition(|(key, _)| *key == "opacity");
        for (key, name) in masks.into_iter().chain(others) {
            let (role, shown) = (key.trim_start_matches("detail_"), name.to_string_lossy());
            let image = find(name, AssetKind::Texture, resolver, files)
                .and_then(|asset| asset.decode(Image::DEFAULT_MAX_SIDE));
            let texture = |image, purpose| Texture::try_new(image, purpose, Sampler::default(), &shown);
            let made = match (role, image) {
                (_, Err(problem)) => Err(problem),
                ("opacity", Ok(image)) => {
                    opacity = Some(image);
                    continue;
                }
                ("albedo", Ok(image)) => {
                    let masked = opacity.take().map(|opacity| image.with_opacity(&opacity));
                    Texture::translucent(masked.unwrap_or(image), Sampler::default(), &shown)
                }
                ("emission", Ok(image)) => texture(image, Purpose::Color),
                ("normal", Ok(image)) => texture(image, Purpose::Normal),
                (_, Ok(image)) => texture(image, Purpose::Scalar),
            };
            match made {
                Ok(texture) => maps.push((role, texture)),
                Err(problem) => faults.push((*key, problem)),
            }
        }
        if faults.is_empty() { Ok(maps) } else { Err(faults) }
    }
}

fn outside(name: &Path) -> Problem {
    let cure = cure_for_drive(&name.to_string_lossy()).unwrap_or(OUTSIDE_CURE);
    Problem::new(name.display(), "", "it is outside the allowed folders", cure)
}

fn is_file(name: &Path) -> bool {
    name.to_str().is_none_or(|name| !name.starts_with(BUILT_IN) && AssetId::new(name).is_none())
}

fn is_built_in(name: &str) -> bool {
    lab::preset_names().chain(lab::generated_names()).any(|known| known == name)
}

fn find(
    name: &Path,
    kind: AssetKind,
    resolver: &dyn Resolver,
    files: &mut Vec<PathBuf>,
) -> Result<Asset, Problem> {
    let asset = match name.to_str().and_then(AssetId::new) {
        Some(id) => resolver
            .resolve(&id)?
            .ok_or_else(|| Problem::new(&id, "", "no asset has this ID", resolver.cure(&id)))?,
        None if is_file(name) && check_allowed(name).is_err() => return Err(outside(name)),
        None if name.is_file() => Asset::file(kind, name),
        None => return Err(not_a_file(name, kind)),
    };
    files.extend(asset.path().map(Into::into));
    Ok(asset)
}

fn not_a_file(name: &Path, kind: AssetKind) -> Problem {
    let is_material = kind == AssetKind::Material;
    let cure = match name.file_name().unwrap_or_default().to_string_lossy() {
        _ if name.is_dir() && is_material => "make a material of its maps with `matter material import`",
        _ if name.is_dir() => "name one image in it",
        _ if !is_file(name) => "a built-in surface is a whole material, so name it under material",
        last if is_material && is_built_in(&last) => "write builtin:// before it",
        _ if name.to_string_lossy().contains(char::is_control) => {
            "in \"double quotes\" a backslash starts an escape, so write the path with /"
        }
        _ => cure_for_drive(&name.to_string_lossy()).unwrap_or("give its path relative to the database file"),
    };
    Problem::new(
        name.display(),
        "",
        if name.is_dir() { "it is a folder" } else { "there is no such file" },
        cure,
    )
}

fn open_material(
    name: &Path,
    side: u32,
    resolver: &dyn Resolver,
    files: &mut Vec<PathBuf>,
) -> Result<Surface, Problems> {
    let shown = name.display().to_string();
    if let Some(built_in) = shown.strip_prefix(BUILT_IN) {
        // Generated small, a surface would alias.
        return match (lab::generated(built_in, side.max(256.min(4 * side))), lab::preset(built_in)) {
            (Some(surface), _) => Ok(surface),
            (_, Some(preset)) => Loader::new(resolver).load(&preset, &shown),
            _ => {
                let known: Vec<_> = lab::generated_names().collect();
                let cure =
                    format!("use a preset that `matter material presets` lists, or {}", known.join(", "));
                Err(Problem::new(shown, "", "nothing built in has this name", cure).into())
            }
        };
    }
    let asset = find(name, AssetKind::Material, resolver, files)?;
    let other = || {
        Problem::new(
            &shown,
            "",
            "it is not a material",
            "name a *.material.json, or name an image under albedo",
        )
    };
    let document = match is_file(name) {
        true if name.extension().is_none_or(|end| !end.eq_ignore_ascii_case("json")) => {
            return Err(other().into());
        }
        true => Document::load(name)?,
        false => asset.document()?,
    };
    let Document::Material(material) = document else { return Err(other().into()) };
    let around =
        (is_file(name) && !material.textures.is_empty()).then(|| Catalog::around(name)).transpose()?;
    let mut loader = Loader::new(around.as_ref().map_or(resolver, |around| around));
    let surface = loader.load(&material, &shown);
    files.extend(loader.files().map(Into::into));
    surface
}
