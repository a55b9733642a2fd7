//! Turns materials into surfaces, and shares their textures.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{MAPS, Reference};
use crate::maps::no_memory_for;
use crate::{
    Asset, AssetId, AssetKind, Document, Image, Material, Problem, Problems, Purpose, Resolver, Slot,
    Surface, Texture,
};

/// Loads the maps of materials. An image is decoded once for each purpose that it serves.
pub struct Loader<'a> {
    resolver: &'a dyn Resolver,
    max_side: u32,
    /// The last part is the cutoff whose coverage the mips keep.
    variants: HashMap<(AssetId, Purpose, Option<u32>), Arc<Texture>>,
    files: Vec<PathBuf>,
}

impl<'a> Loader<'a> {
    /// A loader that takes images of up to [`Image::DEFAULT_MAX_SIDE`].
    pub fn new(resolver: &'a dyn Resolver) -> Self {
        Self { resolver, max_side: Image::DEFAULT_MAX_SIDE, variants: HashMap::new(), files: Vec::new() }
    }

    /// Refuses wider or higher images, from their headers. It is at most [`Image::MAX_SIDE`].
    #[must_use]
    pub fn max_side(self, max_side: u32) -> Self {
        Self { max_side, ..self }
    }

    /// Validates a material and loads its maps. `file` names it in messages.
    ///
    /// # Errors
    /// Every value that is out of range, or else every map that is missing, damaged or too large.
    pub fn load(&mut self, material: &Material, file: &str) -> Result<Surface, Problems> {
        material.check(file)?;
        let (mut maps, mut problems) = (Vec::new(), Vec::new());
        for (&slot, id) in &material.textures {
            // The material's own alpha moves the cutoff that the map has to meet.
            let cutoff = (material.render_state.alpha_cutoff / material.alpha()) as f32;
            let cutoff = Some(cutoff).filter(|&cutoff| slot == Slot::Albedo && cutoff > 0.0 && cutoff <= 1.0);
            match self.variant(Reference { key: slot.key(), id, kinds: MAPS }, slot.purpose(), cutoff, file) {
                Ok(texture) => maps.push((slot, texture)),
                Err(problem) => problems.push(problem),
            }
        }
        Problems::check(problems).map(|()| Surface::new(material.clone(), maps))
    }

    /// Loads the material that has this ID.
    ///
    /// # Errors
    /// If there is none, or as [`Self::load`].
    pub fn load_id(&mut self, id: &AssetId) -> Result<Surface, Problems> {
        let asset = self.find(id, &[AssetKind::Material])?;
        let Document::Material(material) = asset.document()? else { return Err(asset.misdeclared()) };
        self.load(&material, asset.name())
    }

    /// The images and documents that it has opened, for a host to watch.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    pub(crate) fn find(&mut self, id: &AssetId, kinds: &'static [AssetKind]) -> Result<Asset, Problem> {
        let asset = Reference { key: String::new(), id, kinds }.resolve(self.resolver, id.as_str())?;
        self.files.extend(asset.path().map(Into::into));
        Ok(asset)
    }

    fn variant(
        &mut self,
        map: Reference<'_>,
        purpose: Purpose,
        cutoff: Option<f32>,
        file: &str,
    ) -> Result<Arc<Texture>, Problem> {
        let key = (map.id.clone(), purpose, cutoff.map(f32::to_bits));
        if let Some(texture) = self.variants.get(&key) {
            return Ok(Arc::clone(texture));
        }
        let asset = map.resolve(self.resolver, file)?;
        self.files.extend(asset.path().map(Into::into));
        let image = asset.decode(self.max_side).map_err(|problem| problem.through(file, &map.key))?;
        let size = image.size();
        let texture = match (asset.kind, cutoff) {
            (AssetKind::Live, _) => Texture::try_live(image, purpose, asset.sampler),
            (_, Some(_)) => Texture::with_mips(image, Purpose::Color, asset.sampler, cutoff),
            (_, None) => Texture::with_mips(image, purpose, asset.sampler, None),
        };
        let texture = texture.ok_or_else(|| no_memory_for(size, map.id.as_str()).through(file, &map.key))?;
        Ok(Arc::clone(self.variants.entry(key).or_insert(texture.into())))
    }
}
