//! Materials, manifests, material sets and palettes.

use std::sync::LazyLock;

use material_pbr::glam::{Vec2, Vec3};
use material_pbr::terrain::{self, Device, Quality, Terrain};
use material_pbr::{Bundle, Document, Light, Loader, Material, SurfacePoint, lab};

use crate::Outcome;

static ALPINE: LazyLock<Bundle> = LazyLock::new(|| terrain::alpine(16).expect("16 is a valid side"));

const EVERY_KEY: &str = r#"{"format_version": 1, "shader": "asset://own", "fallback": "builtin://lit",
"normal_map_convention": "directx", "render_state": {"blend": "alpha", "cull": "none", "alpha_cutoff": 0.5},
"parameters": {"glow": [1, 2, 3, 4], "uv_transform": [2, 1, 0, 0.5], "uv_rotation": 1, "wind_strength": 1,
"emission_color": [1, 0, 0, 1], "clearcoat": 1, "foliage_transmission": 1, "detail_tiling": 1e-6}}"#;

pub fn documents() -> Vec<Vec<u8>> {
    let presets =
        ["wet-frog", "glass", "granite"].into_iter().filter_map(lab::preset).map(|own| own.to_json().into());
    let files = ALPINE.files().filter(|(name, _)| name.ends_with(".json")).map(|(_, bytes)| bytes.to_vec());
    presets.chain(files).chain([EVERY_KEY.into()]).collect()
}

pub fn document(bytes: &[u8]) -> Outcome {
    let document = Document::from_json(bytes, "input")?;
    let saved = Document::from_json(document.to_json(), "saved").expect("a saved document loads");
    assert_eq!(saved.to_json(), document.to_json());
    match document {
        Document::Material(material) => evaluate(*material),
        Document::MaterialSet(set) => {
            let terrain = Terrain::load(&set, &[], &mut Loader::new(ALPINE.catalog()))?;
            let _fallbacks = terrain.plan(&Device::default(), &Quality::LOW);
            Ok(())
        }
        _ => Ok(()),
    }
}

fn evaluate(mut material: Material) -> Outcome {
    assert!(!material.explain().is_empty());
    material.warnings("input");
    // Relief takes a large map to bake, so only the coarsest is baked.
    material.character.take_if(|own| own.scale > 2);
    material.fine_relief.take_if(|own| own.frequency > 2);
    let surface = Loader::new(ALPINE.catalog()).load(&material, "input")?;
    let mut point = SurfacePoint::default();
    (point.uv, point.position) = (Vec2::new(0.3, -7.6), Vec3::new(900.0, -0.2, 3.0));
    let light = Light::new(Vec3::new(-1.0, 2.0, 2.0), Vec3::ONE);
    assert!(surface.evaluate(&point).shade(Vec3::Z, &[light], Vec3::ONE).is_finite());
    Ok(())
}
