//! Other people's readers find our texels in every kind of baked DDS file.

use std::io::Cursor;
use std::process::Command;

use glam::Vec4;
use image::{DynamicImage, ImageFormat, RgbaImage};
use material_pbr::exchange::{self, Compression};
use material_pbr::terrain::{self, Array, Device, Quality, Terrain};
use material_pbr::{
    Asset, AssetId, AssetKind, Catalog, Format, Loader, Material, Purpose, Slot, Texture, linear_to_srgb,
};

/// A file, and the layers that it was baked from.
struct Baked {
    name: String,
    bytes: Vec<u8>,
    layers: Vec<Texture>,
    is_compressed: bool,
}

/// Each purpose at each depth, and a terrain's arrays, with and without compression.
fn every_kind() -> Vec<Baked> {
    let ramp = DynamicImage::from(RgbaImage::from_fn(16, 8, |x, y| {
        [90 + x as u8, 150 - y as u8, 230, 200 + x as u8].into()
    }));
    let alpine = terrain::alpine(16).unwrap();
    let set = AssetId::new("asset://alpine/set").unwrap();
    let terrain = Terrain::load_id(&set, &[], &mut Loader::new(alpine.catalog())).unwrap();
    let arrays = terrain.arrays(&Device::default(), &Quality::LOW).unwrap();
    let mut all = Vec::new();
    for compression in [Compression::None, Compression::Blocks] {
        let mut add = |bundle: &material_pbr::Bundle, name: String, layers: &[Texture]| {
            let bytes = bundle.files().find(|(path, _)| *path == name).unwrap().1.to_vec();
            let is_compressed =
                compression == Compression::Blocks && layers[0].format() != Format::Rgba32Float;
            all.push(Baked { name, bytes, layers: layers.into(), is_compressed });
        };
        for (depth, image, format) in [
            ("bytes", ramp.clone(), ImageFormat::Png),
            ("shorts", ramp.to_rgba16().into(), ImageFormat::Png),
            ("floats", ramp.to_rgba32f().into(), ImageFormat::OpenExr),
        ] {
            let (id, mut file) = (AssetId::new("asset://map").unwrap(), Vec::new());
            image.write_to(Cursor::new(&mut file), format).unwrap();
            let (mut catalog, mut material) = (Catalog::default(), Material::default());
            catalog.insert(id.clone(), Asset::bytes(AssetKind::Texture, depth, file));
            material.textures =
                [Slot::Albedo, Slot::Normal, Slot::Roughness].map(|slot| (slot, id.clone())).into();
            let surface = Loader::new(&catalog).load(&material, depth).unwrap();
            let bundle = exchange::bake(&surface, depth, compression).unwrap();
            for &slot in material.textures.keys() {
                add(
                    &bundle,
                    format!("{depth}.{}.dds", slot.keyword()),
                    std::slice::from_ref(surface.map(slot).unwrap()),
                );
            }
        }
        let bundle = exchange::bake_arrays(&terrain, &arrays, "terrain", compression).unwrap();
        for array in [Array::Albedo, Array::Normal, Array::Packed] {
            add(&bundle, format!("terrain.{}.dds", array.keyword()), arrays.layers(array));
        }
    }
    all
}

impl Baked {
    /// `found` has four values from 0 to 1 for each texel.
    fn assert_holds(&self, layer: &Texture, level: usize, found: &[f32]) {
        let (width, purpose) = (layer.levels()[level].width, layer.purpose());
        assert_eq!(found.len() as u32, 4 * width * layer.levels()[level].height, "{}", self.name);
        let channels = match purpose {
            Purpose::Scalar => 1,
            Purpose::Normal if self.is_compressed => 2,
            _ => 4,
        };
        let is_srgb = purpose == Purpose::Color && (self.is_compressed || layer.format() == Format::Srgba8);
        let errors = found.chunks(4).zip(0..).flat_map(|(found, index)| {
            let texel = layer.texel(level, index % width, index / width).unwrap();
            let stored = if is_srgb { texel.truncate().map(linear_to_srgb).extend(texel.w) } else { texel };
            (Vec4::from_slice(found) - stored).abs().to_array().into_iter().take(channels)
        });
        let mean = errors.sum::<f32>() / (found.len() / 4 * channels) as f32;
        let tolerance = if self.is_compressed { 0.02 } else { 1e-5 };
        assert!(mean < tolerance, "level {level} of {} is off by {mean}", self.name);
    }
}

#[test]
fn the_dds_crate_reads_every_layer_and_level_of_every_kind() {
    let mut formats = std::collections::HashSet::new();
    for baked in every_kind() {
        let mut decoder = dds::Decoder::new(Cursor::new(&baked.bytes)).unwrap();
        formats.insert(decoder.format());
        for layer in &baked.layers {
            for (index, level) in layer.levels().iter().enumerate() {
                let mut found = vec![0.0_f32; (4 * level.width * level.height) as usize];
                let size = dds::Size::new(level.width, level.height);
                let view = dds::ImageViewMut::new(
                    bytemuck::cast_slice_mut(&mut found),
                    size,
                    dds::ColorFormat::RGBA_F32,
                );
                decoder.read_surface(view.unwrap()).unwrap();
                baked.assert_holds(layer, index, &found);
            }
        }
        assert!(decoder.is_done(), "{}", baked.name);
    }
    assert_eq!(formats.len(), 8, "{formats:?}");
}

/// Pillow has no formats of more than 8 bits, and Debian 12's does not know BC4 in this header.
#[test]
fn pillow_reads_the_kinds_that_it_knows() {
    let has_pillow = |python: &&str| {
        Command::new(python).args(["-c", "import PIL"]).output().is_ok_and(|output| output.status.success())
    };
    let Some(python) = ["python3", "/usr/bin/python3"].into_iter().find(has_pillow) else {
        return matter_tests::skip("pillow_reads_the_kinds_that_it_knows", "Python with Pillow");
    };
    const READ: &str = "import sys, PIL.Image; \
        sys.stdout.buffer.write(PIL.Image.open(sys.argv[1]).convert('RGBA').tobytes())";
    let is_known = |baked: &Baked| match baked.is_compressed {
        true => baked.layers[0].purpose() != Purpose::Scalar,
        false => [Format::Srgba8, Format::Rgba8, Format::R8].contains(&baked.layers[0].format()),
    };
    let (folder, known) =
        (tempfile::tempdir().unwrap(), Vec::from_iter(every_kind().into_iter().filter(is_known)));
    assert_eq!(known.len(), 14);
    for baked in known {
        let path = folder.path().join(&baked.name);
        std::fs::write(&path, &baked.bytes).unwrap();
        let output = Command::new(python).args(["-c", READ]).arg(path).output().unwrap();
        assert!(output.status.success(), "{}: {}", baked.name, String::from_utf8_lossy(&output.stderr));
        let found: Vec<_> = output.stdout.iter().map(|&byte| f32::from(byte) / 255.0).collect();
        baked.assert_holds(&baked.layers[0], 0, &found);
    }
}
