//! Folders, glTF, DDS and the retired format.

use std::path::Path;

use material_pbr::exchange::{self, Compression, Container, Detail};
use material_pbr::glam::{Vec2, Vec3};
use material_pbr::{
    Bundle, Document, Loader, Mapping, Material, NormalConvention, Slot, Surface, SurfacePoint,
};
use serde_json::{Value, json};

use crate::{assert_near, data, id, image, plain, surface};

fn import(path: &Path) -> (Vec<Surface>, Bundle) {
    let bundle = exchange::import(path, 2048).unwrap();
    let mut loader = Loader::new(bundle.catalog());
    (bundle.materials().map(|(_, id)| loader.load_id(id).unwrap()).collect(), bundle)
}

#[test]
fn the_real_texture_sets() {
    let Some(folder) = data("textures") else { return };
    let (surfaces, _) = import(&folder);
    let found: Vec<_> = surfaces
        .iter()
        .map(Surface::material)
        .map(|own| (own.name.as_deref().unwrap(), own.textures.len(), own.normal_map_convention))
        .collect();
    let (gl, dx) = (NormalConvention::OpenGl, NormalConvention::DirectX);
    assert_eq!(
        found,
        [("Chainmail004", 5, dx), ("Rock029", 5, gl), ("Snow008A", 5, dx), ("coast_sand_rocks_02", 6, gl)]
    );
    (0..8).for_each(|level| {
        assert_near(
            crate::maps::coverage(surfaces[0].map(Slot::Albedo).unwrap(), level as f32, 0.5),
            0.814,
            0.01,
        )
    });

    // With its name hidden, a map's pixels tell its convention, by the height or by themselves.
    for (stem, convention) in [
        ("Rock029/Rock029_1K-JPG_NormalGL", gl),
        ("Rock029/Rock029_1K-JPG_NormalDX", dx),
        ("Chainmail004/Chainmail004_1K_Normal", dx),
    ] {
        let alone = tempfile::tempdir().unwrap();
        std::fs::copy(folder.join(format!("{stem}.jpg")), alone.path().join("a_normal.jpg")).unwrap();
        assert_eq!(import(alone.path()).0[0].material().normal_map_convention, convention, "{stem}");
    }
}

#[test]
fn the_real_gltf_files() {
    let Some(folder) = data("gltf") else { return };
    let (coats, bundle) = import(&folder.join("ClearCoatTest/ClearCoatTest.gltf"));
    let at = coats[1].evaluate(&SurfacePoint::default());
    assert_eq!((coats.len(), at.clearcoat, at.coat_roughness), (19, 1.0, 0.03));
    assert_near(at.base_color.x, 0.5, 1e-5);
    assert!(bundle.warnings().iter().any(|warning| warning.message.contains("clearcoatNormalTexture")));
    let (moved, bundle) = import(&folder.join("TextureTransformTest/TextureTransformTest.gltf"));
    let all = moved[5].material().parameters;
    assert_eq!(
        (moved.len(), all.uv_transform, all.uv_rotation, bundle.warnings()),
        (9, [1.5, 1.5, -0.2, -0.1], 0.3, &[][..])
    );
    for (name, maps) in [("NormalTangentTest/NormalTangentTest.glb", 5), ("crowbar_01/crowbar_01_1k.gltf", 4)]
    {
        assert_eq!(import(&folder.join(name)).0[0].material().textures.len(), maps);
    }
}

#[test]
fn a_folder_in_any_letter_case_with_packed_and_gloss_maps() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "ROUGH_METAL_DIFF_2K.PNG",
        "rough_metal_arm_2k.png",
        "Tiles01_gloss.tga",
        "Tiles01_col.png",
        "Tiles01.png",
    ] {
        ::image::RgbImage::from_pixel(4, 4, [51, 102, 153].into()).save(folder.path().join(name)).unwrap();
    }
    let (surfaces, bundle) = import(folder.path());
    let [packed, glossy] = [0, 1].map(|index| surfaces[index].evaluate(&SurfacePoint::default()));
    assert_eq!(
        [packed.occlusion, packed.roughness, packed.metallic, glossy.roughness]
            .map(|value| (value * 255.0).round()),
        [51.0, 102.0, 153.0, 204.0]
    );
    assert!(matches!(bundle.warnings(), [only] if only.file.ends_with("Tiles01.png")));
}

#[test]
fn a_material_goes_out_to_gltf_and_comes_back_alike() {
    let parameters = json!({ "wetness": 0.5, "tiling": 2, "base_color": [0.5, 0.6, 0.7, 1], "emission_strength": 3, "metallic": 0.3 });
    let document = json!({ "name": "../con", "normal_map_convention": "directx", "parameters": parameters });
    let maps = ["albedo", "normal", "roughness", "ambient_occlusion", "emissive", "height"];
    let own = surface(
        document,
        maps.map(|slot| (slot, image(8, 8, |x, y| [100 + 9 * x as u8, 90 + 7 * y as u8, 240, 255]))).into(),
    );
    let (folder, mut point) = (tempfile::tempdir().unwrap(), SurfacePoint::default());
    point.uv = Vec2::new(0.2, 0.6);
    for (container, name) in [(Container::Binary, "a.glb"), (Container::Json, "a.gltf")] {
        let (bytes, losses) = exchange::export_gltf(&own, container, "own").unwrap();
        assert_eq!(
            losses.iter().map(|loss| loss.key.as_str()).collect::<Vec<_>>(),
            ["textures.height", "parameters.wetness"]
        );
        gltf::Gltf::from_slice(&bytes).unwrap();
        std::fs::write(folder.path().join(name), &bytes).unwrap();
        let (back, bundle) = import(&folder.path().join(name));
        assert_eq!(bundle.materials().next().unwrap().0, "con_1.material.json");
        let [before, after] = [&own, &back[0]].map(|surface| {
            let at = surface.evaluate(&point);
            [
                at.base_color.to_array(),
                at.normal.to_array(),
                at.emission.to_array(),
                [at.roughness, at.metallic, at.occlusion],
                [at.clearcoat, at.coat_roughness, at.alpha],
            ]
        });
        before
            .as_flattened()
            .iter()
            .zip(after.as_flattened())
            .for_each(|(&before, &after)| assert_near(after, before, 0.01));
        for end in (0..bytes.len() - 1).step_by(97) {
            std::fs::write(folder.path().join(name), &bytes[..end]).unwrap();
            assert!(exchange::import(folder.path().join(name), 64).is_err());
        }
    }
}

/// Imports one glTF material, whose texture 0 has a single colour.
fn import_gltf(material: Value, color: [u8; 3]) -> (Surface, Bundle) {
    let folder = tempfile::tempdir().unwrap();
    ::image::RgbImage::from_pixel(4, 4, color.into()).save(folder.path().join("map.png")).unwrap();
    let file =
        json!({ "materials": [material], "textures": [{ "source": 0 }], "images": [{ "uri": "map.png" }] });
    std::fs::write(folder.path().join("a.gltf"), file.to_string()).unwrap();
    let (mut surfaces, bundle) = import(&folder.path().join("a.gltf"));
    (surfaces.remove(0), bundle)
}

#[test]
fn an_unlit_gltf_material_has_no_emission_coming_in_or_going_out() {
    let source = json!({
        "pbrMetallicRoughness": { "baseColorFactor": [0.2, 0, 0, 1] },
        "emissiveFactor": [0, 1, 0],
        "emissiveTexture": { "index": 0 },
        "extensions": { "KHR_materials_unlit": {} },
    });
    let at = import_gltf(source, [255; 3]).0.evaluate(&SurfacePoint::default());
    assert!(at.shade(Vec3::Z, &[], Vec3::ONE).abs_diff_eq(Vec3::X * 0.2, 1e-5), "{at:?}");

    let glowing =
        surface(json!({ "shader": "builtin://unlit" }), vec![("emissive", plain([0, 255, 0, 255]))]);
    let (bytes, losses) = exchange::export_gltf(&glowing, Container::Json, "own").unwrap();
    let written = &serde_json::from_slice::<Value>(&bytes).unwrap()["materials"][0];
    assert_eq!((&written["emissiveFactor"], written.get("emissiveTexture")), (&json!([0.0, 0.0, 0.0]), None));
    assert!(matches!(&losses[..], [only] if only.message.contains("emission")));
}

#[test]
fn a_gltf_normal_scale_multiplies_x_and_y_alone_and_survives_an_export() {
    let (stored, folder) = ([217, 89, 209], tempfile::tempdir().unwrap());
    let normal = Vec3::from(stored.map(f32::from)) / 127.5 - 1.0;
    for scale in [0.0, 0.3, 1.0, 2.5, -0.5] {
        let (own, bundle) = import_gltf(json!({ "normalTexture": { "index": 0, "scale": scale } }), stored);
        assert_eq!(bundle.warnings(), []);
        let (bytes, _) = exchange::export_gltf(&own, Container::Binary, "own").unwrap();
        std::fs::write(folder.path().join("a.glb"), bytes).unwrap();
        for surface in [own, import(&folder.path().join("a.glb")).0.remove(0)] {
            let found = surface.evaluate(&SurfacePoint::default()).normal;
            assert!(
                found.abs_diff_eq((normal * Vec3::new(scale, scale, 1.0)).normalize(), 0.01),
                "{scale}: {found}"
            );
        }
    }
}

#[test]
fn a_map_of_sixteen_bits_keeps_them_through_gltf() {
    let folder = tempfile::tempdir().unwrap();
    let deep = ::image::ImageBuffer::from_pixel(4, 4, ::image::Luma([30_000_u16]));
    deep.save(folder.path().join("a_rough.png")).unwrap();
    let (bytes, _) = exchange::export_gltf(&import(folder.path()).0[0], Container::Binary, "a").unwrap();
    std::fs::write(folder.path().join("a.glb"), bytes).unwrap();
    let back = import(&folder.path().join("a.glb")).0[0].evaluate(&SurfacePoint::default());
    assert_near(back.roughness, 30_000.0 / 65_535.0, 1e-5);
}

#[test]
fn baked_files_hold_every_level() {
    let surface = surface(
        json!({}),
        vec![
            ("albedo", image(12, 8, |x, _| [20 * x as u8, 80, 9, 255])),
            ("normal", plain([128, 128, 255, 255])),
            ("height", image(5, 3, |_, _| [7; 4])),
        ],
    );
    let read = |compression| {
        let bundle = exchange::bake(&surface, "a", compression).unwrap();
        (
            bundle.files().map(|(_, bytes)| ddsfile::Dds::read(bytes).unwrap()).collect::<Vec<_>>(),
            bundle.warnings().len(),
        )
    };
    let ((raw, 0), (packed, 1)) = (read(Compression::None), read(Compression::Blocks)) else {
        panic!("only the odd size earns a warning")
    };
    assert_eq!(
        raw[0].data,
        surface
            .map(Slot::Albedo)
            .unwrap()
            .levels()
            .iter()
            .flat_map(|level| level.bytes.clone())
            .collect::<Vec<_>>()
    );
    let shapes = packed.iter().map(|dds| {
        let format = dds.get_dxgi_format().map_or("grey".into(), |own| format!("{own:?}"));
        format!("{format} {} {}", dds.get_num_mipmap_levels(), dds.data.len())
    });
    assert_eq!(shapes.collect::<Vec<_>>(), ["BC7_UNorm_sRGB 4 160", "grey 3 18", "BC5_UNorm 3 48"]);
    let (seven, mut decoded) =
        (block_compression::CompressionVariant::BC7(block_compression::BC7Settings::alpha_fast()), [0; 384]);
    block_compression::decode::decompress_blocks_as_rgba8(seven, 12, 8, &packed[0].data[..96], &mut decoded);
    assert!(decoded.iter().zip(&raw[0].data).all(|(found, &exact)| found.abs_diff(exact) <= 4));
}

#[test]
fn a_retired_material_and_its_manifest_migrate() {
    let folder = tempfile::tempdir().unwrap();
    let maps = json!([{ "base_color": "asset://c" }, { "detail": "asset://d" }]);
    let settings = json!({ "content_type": "terrain_material", "schema": "asset://schema" });
    for (name, document) in [
        (
            "old.json",
            json!({ "format_version": 1, "name": "Old", "tiling": 3, "triplanar": true, "maps": maps }),
        ),
        (
            "old.asset.json",
            json!({ "format_version": 1, "id": "asset://old", "type": "DataAsset", "source": "old.json", "settings": settings, "dependencies": ["asset://schema"] }),
        ),
    ] {
        std::fs::write(folder.path().join(name), document.to_string()).unwrap();
        assert!(Document::load(folder.path().join(name)).unwrap_err().to_string().contains("migrate"));
    }
    let (source, manifest) = (folder.path().join("old.json"), folder.path().join("old.asset.json"));
    assert!(exchange::migrate(&source, Detail::Unknown).unwrap().warnings()[0].message.contains("asset://d"));
    exchange::migrate(&manifest, Detail::NormalMap).unwrap().write(folder.path(), true).unwrap();
    let new = Material::load(&source).unwrap();
    assert_near(new.parameters.base_color[0], 0.9063, 1e-4);
    assert_eq!(
        (
            new.mapping,
            new.parameters.tiling,
            &new.textures[&Slot::Albedo],
            &new.textures[&Slot::DetailNormal]
        ),
        (Mapping::Triplanar, 3.0, &id("c"), &id("d"))
    );
    let saved: Value = serde_json::from_slice(&std::fs::read(&manifest).unwrap()).unwrap();
    let expected = json!(["asset://old", "Material", "material", {}, ["asset://c", "asset://d"]]);
    assert_eq!(
        json!(["id", "type", "importer", "settings", "dependencies"].map(|key| &saved[key])),
        expected
    );
}

#[test]
fn sets_are_kept_apart_and_previews_and_masks_are_no_maps() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "Brick/textures/diffuse",
        "Wood/textures/diffuse",
        "rusty_metal",
        "rusty_metal_col1_1k",
        "rusty_metal_mask_1k",
    ] {
        let path = folder.path().join(format!("{name}.png"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        ::image::RgbImage::new(4, 4).save(path).unwrap();
    }
    import(folder.path()).1.write(folder.path().join("out"), false).unwrap();
    let (surfaces, bundle) = import(folder.path());
    let found =
        surfaces.iter().map(Surface::material).map(|own| (own.name.as_deref().unwrap(), own.textures.len()));
    assert_eq!(found.collect::<Vec<_>>(), [("rusty_metal", 1), ("Brick", 1), ("Wood", 1)]);
    assert_eq!(bundle.warnings().len(), 2);
}

#[test]
fn a_manifest_can_be_migrated_after_its_document() {
    let folder = tempfile::tempdir().unwrap();
    let (source, manifest) = (folder.path().join("old.json"), folder.path().join("old.asset.json"));
    std::fs::write(&source, r#"{"format_version": 1, "roughness": 0.3}"#).unwrap();
    exchange::migrate(&source, Detail::Unknown).unwrap().write(folder.path(), true).unwrap();
    let settings = json!({ "content_type": "terrain_material" });
    let old = json!({ "format_version": 1, "id": "asset://old", "type": "DataAsset", "source": "old.json", "settings": settings });
    std::fs::write(&manifest, old.to_string()).unwrap();
    exchange::migrate(&source, Detail::Unknown).unwrap().write(folder.path(), true).unwrap();
    let Document::Manifest(new) = Document::load(&manifest).unwrap() else { panic!("it is a manifest") };
    assert_eq!(
        (new.is_stale(&manifest), Material::load(&source).unwrap().parameters.roughness),
        (Ok(false), 0.3)
    );
}
