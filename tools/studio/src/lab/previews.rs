//! The Lab's pictures, which `matter-render` draws on two threads of their own.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use eframe::egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use material_pbr::lab::{self, Lighting};
use material_pbr::terrain::{Device, Quality, Terrain};
use material_pbr::{Asset, AssetKind, Catalog, Loader, Material, Problem};
use matter_render::{Preview, Previewer, Rig, Shape, Subject};

use super::Draft;
use super::library::Library;
use crate::worker::{Desk, Worker};

const SIDE: u32 = 512;
/// While the picture keeps changing.
const QUICK_SIDE: u32 = 224;
const THUMBNAIL_SIDE: u32 = 96;

#[derive(Clone, Copy, PartialEq)]
pub struct Setting {
    /// `None` is terrain.
    pub shape: Option<Shape>,
    pub rig: Rig,
    pub turn: f32,
    pub seconds: f64,
}

impl Default for Setting {
    fn default() -> Self {
        Self { shape: Some(Shape::Sphere), rig: Rig::Studio, turn: 0.0, seconds: 0.0 }
    }
}

#[derive(Clone, PartialEq)]
struct Shot {
    material: Material,
    setting: Setting,
    lighting: Lighting,
    side: u32,
}

/// Each shot has the name that its picture is reported under.
type Job = (Arc<Catalog>, Vec<(String, Shot)>);
type Report = (String, Result<ColorImage>, Vec<Problem>);

pub struct Previews {
    pub main: Option<TextureHandle>,
    /// Why the draft cannot be drawn.
    pub error: Option<String>,
    /// What had to be guessed about the draft's maps.
    pub warnings: Vec<Problem>,
    /// By the name of a preset, or by asset ID.
    pub thumbnails: HashMap<String, TextureHandle>,
    context: Context,
    main_worker: Worker<Job, Report>,
    gallery_worker: Worker<Job, Report>,
    last_shot: Option<Shot>,
    /// The library's catalog, and the same with the draft's images, whose IDs follow.
    catalogs: Option<(Arc<Catalog>, Arc<Catalog>, Vec<String>)>,
}

impl Previews {
    pub fn new(context: &Context) -> Self {
        let [main_worker, gallery_worker] = [(); 2].map(|()| Worker::spawn(context, photograph));
        let (main, error, thumbnails, last_shot, catalogs) = Default::default();
        Self {
            main,
            error,
            warnings: Vec::new(),
            thumbnails,
            context: context.clone(),
            main_worker,
            gallery_worker,
            last_shot,
            catalogs,
        }
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.main_worker.is_busy()
    }

    pub fn refresh(&mut self, material: &Material, draft: &Draft, setting: Setting, library: &Library) {
        let load = |name: &str, image| self.context.load_texture(name, image, TextureOptions::LINEAR);
        for (name, picture, warnings) in self.main_worker.reports() {
            self.warnings = warnings;
            self.error = picture
                .map(|image| self.main = Some(load(&name, image)))
                .err()
                .map(|error| error.to_string());
        }
        let drawn = self
            .gallery_worker
            .reports()
            .into_iter()
            .filter_map(|(name, image, _)| Some((name, image.ok()?)));
        self.thumbnails.extend(drawn.map(|(name, image)| (name.clone(), load(&name, image))));

        let catalog = self.catalog(draft, library);
        let is_moving =
            self.context.input(|input| input.pointer.is_decidedly_dragging() && input.pointer.any_down());
        let side = if is_moving { QUICK_SIDE } else { SIDE };
        let shot = Shot { material: material.clone(), setting, lighting: draft.lighting, side };
        let is_sharper = |last: &Shot| last.side >= side && Shot { side, ..last.clone() } == shot;
        if !self.last_shot.as_ref().is_some_and(is_sharper) {
            self.main_worker.send((catalog, vec![("preview".into(), shot.clone())]));
            self.last_shot = Some(shot);
        }
    }

    /// A new one starts the pictures afresh.
    fn catalog(&mut self, draft: &Draft, library: &Library) -> Arc<Catalog> {
        let images: Vec<_> =
            draft.images.iter().map(|(id, path)| format!("{id} {}", path.display())).collect();
        match &self.catalogs {
            Some((own, whole, known)) if Arc::ptr_eq(own, &library.catalog) && *known == images => {
                return whole.clone();
            }
            Some((own, ..)) if Arc::ptr_eq(own, &library.catalog) => {}
            _ => self.start_gallery(library),
        }
        let mut whole = Catalog::clone(&library.catalog);
        draft
            .images
            .iter()
            .for_each(|(id, path)| whole.insert(id.clone(), Asset::file(AssetKind::Texture, path)));
        self.last_shot = None;
        self.catalogs.insert((library.catalog.clone(), whole.into(), images)).1.clone()
    }

    fn start_gallery(&mut self, library: &Library) {
        let presets = lab::preset_names().filter(|&name| !self.thumbnails.contains_key(name));
        let presets = presets.filter_map(|name| Some((name.to_owned(), lab::preset(name)?)));
        let saved = library.materials.iter().map(|saved| (saved.id.to_string(), saved.material.clone()));
        let shot = |material| Shot {
            material,
            setting: Setting::default(),
            lighting: Lighting::default(),
            side: THUMBNAIL_SIDE,
        };
        let shots = saved.chain(presets).map(|(name, material)| (name, shot(material)));
        self.gallery_worker.send((library.catalog.clone(), shots.collect()));
    }
}

fn photograph(mut desk: Desk<Job, Report>) {
    let (mut previewer, mut job) = (Previewer::default(), desk.next());
    while let Some((catalog, _)) = job.clone() {
        // A loader keeps the images that it has decoded, so it lasts as long as its catalog.
        let (mut loader, mut last) = (Loader::new(&*catalog), None);
        while let Some((_, shots)) = job.take_if(|(own, _)| Arc::ptr_eq(own, &catalog)) {
            let is_gallery = shots.len() > 1;
            for (name, shot) in shots {
                if is_gallery {
                    loader = Loader::new(&*catalog);
                }
                last.take_if(|surface: &mut material_pbr::Surface| *surface.material() != shot.material);
                let surface = last.take().map_or_else(|| loader.load(&shot.material, "the material"), Ok);
                let picture = surface
                    .map_err(Into::into)
                    .and_then(|surface| draw(&mut previewer, last.insert(surface), &shot));
                desk.report((
                    name,
                    picture,
                    last.iter().flat_map(|surface| surface.warnings()).cloned().collect(),
                ));
            }
            job = desk.next();
        }
    }
}

fn draw(previewer: &mut Previewer, surface: &material_pbr::Surface, shot: &Shot) -> Result<ColorImage> {
    let (Setting { shape, rig, turn, seconds }, side) = (shot.setting, shot.side);
    let preview = Preview::new(side, side).rig(rig).lighting(shot.lighting).turn(turn).seconds(seconds);
    let mut pixels = vec![Color32::BLACK; (side * side) as usize];
    let mut draw = |subject| previewer.draw(subject, &preview, bytemuck::cast_slice_mut(&mut pixels));
    let terrain = Terrain::showing(surface.clone());
    let arrays =
        shape.is_none().then(|| terrain.arrays(&Device::default(), &Quality::default()).ok()).flatten();
    match (shape, &arrays) {
        (Some(shape), _) => draw(Subject::Material(surface, shape))?,
        (None, Some(arrays)) => draw(Subject::Terrain(&terrain, arrays))?,
        (None, None) => draw(Subject::TerrainMeshes(&terrain))?,
    }
    Ok(ColorImage::new([side as usize; 2], pixels))
}
