//! Roles, arrays, blending and fallbacks.

use material_pbr::glam::{Vec2, Vec3};
use material_pbr::terrain::{
    self, Biome, Cell, Device, MaterialSet, Quality, Reason, Role, RoleRules, Sample, Site, Terrain,
};
use material_pbr::{Asset, AssetKind, Catalog, Filter, Loader, Sampler, Slot, SurfacePoint, Wrap};
use serde_json::{Value, json};

use crate::{assert_near, id, material, plain};

/// The first is the set's ground, and the rest are biomes' materials.
fn terrain_of(documents: Vec<Value>) -> Terrain {
    let mut catalog = Catalog::default();
    for (name, pixel) in [("black", [0, 0, 0, 255]), ("white", [255; 4]), ("tilt", [204, 128, 230, 255])] {
        catalog.insert(id(name), Asset::image(name, plain(pixel)));
    }
    for (name, filter, wrap, mips) in
        [("sharp", Filter::Nearest, Wrap::Repeat, true), ("bare", Filter::Bilinear, Wrap::Clamp, false)]
    {
        catalog.insert(id(name), Asset::image(name, plain([9; 4])).sampler(Sampler::new(filter, wrap, mips)));
    }
    catalog.insert(id("live"), Asset::live("live", plain([9; 4])));
    let (mut set, mut biomes) = (MaterialSet::default(), vec![Biome::default(); documents.len()]);
    for (index, document) in documents.into_iter().enumerate() {
        biomes[index].material = Some(id(&format!("m{index:03}")));
        catalog.insert(
            id(&format!("m{index:03}")),
            Asset::bytes(AssetKind::Material, "m", material(document).to_json().into_bytes()),
        );
    }
    set.roles.insert(Role::Ground, id("m000"));
    Terrain::load(&set, &biomes, &mut Loader::new(&catalog)).unwrap()
}

fn cell(materials: [u32; 4], x: f32, z: f32) -> Cell {
    Cell::new(materials.map(|material| Sample::new(material, Vec3::ONE)), Vec2::new(x, z))
}

fn ground() -> SurfacePoint {
    let mut point = SurfacePoint::default();
    point.normal = Vec3::Y;
    point
}

#[test]
fn the_alpine_set_covers_every_role_and_its_arrays_match_its_materials() {
    let (bundle, mut biome) = (terrain::alpine(64).unwrap(), Biome::default());
    let terrain = Terrain::load_id(&id("alpine/palette"), &[], &mut Loader::new(bundle.catalog())).unwrap();
    let name_at = |[slope, erosion, moisture, water, altitude]: [f32; 5], biome: &Biome| {
        let mut site = Site::default();
        (site.slope, site.erosion, site.moisture, site.water, site.altitude) =
            (slope, erosion, moisture, water, altitude);
        let index = terrain.sample(&site, biome, &RoleRules::default()).material;
        terrain.materials().nth(index as usize).unwrap().0.as_str().replace("asset://alpine/", "")
    };
    let peak = [5.0, 0.0, 0.5, 0.0, 0.9];
    let sites = [
        [5., 0., 0.2, 0., 0.],
        [5., 0., 0.5, 0., 0.],
        [45., 0., 0., 0., 1.],
        [70., 0., 0., 0., 0.],
        [5., 0.9, 0.5, 0., 0.],
        [0.; 5],
        peak,
        [0., 0., 0.9, 0., 0.],
        [0., 0., 0., 1., 1.],
    ];
    assert_eq!(
        sites.map(|site| name_at(site, &biome)),
        ["earth", "grass", "rock", "cliff", "gravel", "sand", "snow", "wet_gravel", "wet_gravel"]
    );
    biome.allow_snow = false;
    assert_eq!(name_at(peak, &biome), "grass");
    biome.material = Some(id("alpine/sand"));
    assert_eq!(name_at(peak, &biome), "sand");

    let (arrays, mut point) = (terrain.arrays(&Device::default(), &Quality::default()).unwrap(), ground());
    (point.position, point.normal) = (Vec3::new(0.37, 1.2, -5.1), Vec3::new(0.3, 0.9, -0.2).normalize());
    for cell in (0..8).map(|material| cell([material; 4], 0.3, 0.3)) {
        let (packed, mesh) = (arrays.evaluate(&cell, &point, 0.0), terrain.evaluate(&cell, &point));
        assert!(
            packed.normal.abs_diff_eq(mesh.normal, 0.01) && (packed.roughness - mesh.roughness).abs() < 0.005
        );
        assert!(
            (0.74..1.0).contains(&(packed.base_color.x / mesh.base_color.x)),
            "macro variation darkens a little"
        );
    }
}

#[test]
fn hundreds_of_materials_blend_by_exact_id() {
    let terrain = terrain_of((0..300).map(|index| json!({ "parameters": { "metallic": u8::from(index % 299 != 0), "roughness": f64::from(index) / 299.0 } })).collect());
    let mut quality = Quality::default();
    let at = terrain.arrays(&Device::default(), &quality).unwrap().evaluate(
        &cell([0, 299, 0, 299], 0.25, 0.6),
        &ground(),
        0.0,
    );
    assert_near(at.roughness, 0.25 + 0.75 * 0.02, 1e-5);
    assert_eq!(at.metallic, 0.0);
    quality.blending = false;
    let arrays = terrain.arrays(&Device::default(), &quality).unwrap();
    assert_eq!(
        [0.3, 0.5].map(|x| arrays.evaluate(&cell([0, 299, 0, 299], x, 0.6), &ground(), 0.0).roughness),
        [0.02, 1.0]
    );
}

#[test]
fn height_biases_the_blend_and_detail_fades() {
    let layer = |height: &str, metallic: u8| {
        let textures = json!({ "height": height, "detail_normal": "asset://tilt" });
        json!({ "textures": textures, "parameters": { "metallic": metallic, "detail_strength": 1 } })
    };
    let arrays = terrain_of(vec![layer("asset://black", 0), layer("asset://white", 1), json!({})])
        .arrays(&Device::default(), &Quality::HIGH)
        .unwrap();
    let at = |materials, distance| arrays.evaluate(&cell(materials, 0.5, 0.5), &ground(), distance);
    assert_near(at([0, 1, 1, 0], 0.0).metallic, 0.75, 1e-5);
    assert_near(at([2, 1, 1, 2], 0.0).metallic, 0.6, 1e-5);
    let [near, middle, far] = [10.0, 48.0, 64.0].map(|distance| at([0; 4], distance).normal.x);
    assert!(near > 0.58 && (0.2..0.4).contains(&middle) && far == 0.0);
}

#[test]
fn every_fallback_has_its_reason() {
    let reasons = |terrain: &Terrain, device: Device| {
        let mut quality = Quality::default();
        quality.least_side = 2;
        terrain
            .plan(&device, &quality)
            .map(|plan| plan.sides[0])
            .map_err(|all| all.iter().map(|fallback| fallback.reason).collect::<Vec<_>>())
    };
    for (document, expected) in [
        (json!({ "shader": "asset://s" }), vec![Reason::OtherShader]),
        (
            json!({ "render_state": { "blend": "additive", "alpha_cutoff": 0.1 } }),
            vec![Reason::Transparency, Reason::CutOut],
        ),
        (
            json!({ "textures": { "albedo": "asset://sharp", "normal": "asset://bare" } }),
            vec![Reason::MixedWrap, Reason::NearestFilter(Slot::Albedo), Reason::NoMips(Slot::Normal)],
        ),
        (json!({ "textures": { "emissive": "asset://live" } }), vec![Reason::LiveMap(Slot::Emissive)]),
    ] {
        assert_eq!(reasons(&terrain_of(vec![document]), Device::default()), Err(expected));
    }
    let (terrain, mut device) =
        (terrain_of(vec![json!({ "textures": { "albedo": "asset://white" } }); 2]), Device::default());
    assert_eq!(reasons(&terrain, device), Ok(4));
    device.memory_budget = 167;
    assert_eq!(reasons(&terrain, device), Ok(2));
    (device.memory_budget, device.max_side, device.max_layers, device.samplers) = (39, 1, 1, 8);
    (device.texture_arrays, device.vertex_textures, device.instancing) = (false, false, false);
    let numbers = [
        Reason::Samplers { has: 8, needs: 12 },
        Reason::TextureSide { has: 1, needs: 2 },
        Reason::Layers { has: 1, needs: 2 },
        Reason::Memory { has: 39, needs: 40 },
    ];
    assert_eq!(
        reasons(&terrain, device),
        Err([&[Reason::NoTextureArrays, Reason::NoVertexTextures, Reason::NoInstancing][..], &numbers]
            .concat())
    );
    assert_eq!(
        terrain.materials().next().unwrap().1.mesh_obstacles(&device)[0],
        Reason::Samplers { has: 8, needs: 9 }
    );
}
