//! Previews of materials against those of the CPU.

use material_pbr::mirror::scramble;
use material_pbr::terrain::{self, Device, Quality, Terrain};
use material_pbr::{
    Asset, AssetId, Blend, Catalog, Cull, Filter, Image, Loader, Mapping, Material, NormalConvention,
    Sampler, Shader, Slot, Surface, Wrap, lab,
};
use matter_render::{GpuPreviewer, Preview, Previewer, Rig, Shape, Subject};

use crate::drivers::on_each_driver;
use crate::pictures::assert_alike;

const SIDE: u32 = 112;

fn agree(cases: &[(String, Subject<'_>, Preview)]) {
    let (mut previewer, blank) = (Previewer::default(), vec![0; (4 * SIDE * SIDE) as usize]);
    let mut expected = vec![blank.clone(); cases.len()];
    cases
        .iter()
        .zip(&mut expected)
        .for_each(|((_, subject, preview), pixels)| previewer.draw(*subject, preview, pixels).unwrap());
    on_each_driver(|gpu| {
        let (mut previewer, mut found) =
            (GpuPreviewer::new(gpu.device().clone(), gpu.queue().clone()).unwrap(), blank.clone());
        for ((name, subject, preview), expected) in cases.iter().zip(&expected) {
            previewer.read(*subject, preview, &mut found).unwrap();
            assert_alike(expected, &found, &format!("{name} on {gpu:?}"));
        }
    });
}

#[test]
fn every_preset_is_drawn_as_on_the_cpu() {
    let (catalog, preview) = (Catalog::default(), Preview::new(SIDE, SIDE));
    let load = |name| (name, Loader::new(&catalog).load(&lab::preset(name).unwrap(), name).unwrap());
    let presets: Vec<_> = lab::preset_names().map(load).collect();
    let mut cases: Vec<_> = presets
        .iter()
        .map(|(name, surface)| (name.to_string(), Subject::Material(surface, Shape::Sphere), preview))
        .collect();
    let leaf = &presets.iter().find(|(name, _)| *name == "leaf").unwrap().1;
    cases.push((
        "grass".into(),
        Subject::Material(leaf, Shape::Grass),
        preview.rig(Rig::Sunset).seconds(1234.3).turn(140.0),
    ));
    agree(&cases);
}

/// With every map, of smooth noise.
fn mapped(sampler: Sampler, is_live: bool, change: impl FnOnce(&mut Material)) -> Surface {
    let (mut material, mut catalog) = (Material::default(), Catalog::default());
    for (&slot, index) in Slot::ALL.iter().zip(0..) {
        let byte = |at: u32| if at % 4 == 2 { 200 } else { 60 + (scramble(at + 999 * index) % 130) as u8 };
        let (id, image) = (
            AssetId::new(&format!("asset://{index}")).unwrap(),
            Image::from_rgba8(8, 4, (0..128).map(byte).collect()).unwrap(),
        );
        catalog.insert(
            id.clone(),
            if is_live { Asset::live("noise", image) } else { Asset::image("noise", image) }.sampler(sampler),
        );
        material.textures.insert(slot, id);
    }
    let parameters = &mut material.parameters;
    (
        parameters.detail_strength,
        parameters.detail_tiling,
        parameters.emission_strength,
        parameters.normal_strength,
    ) = (0.6, 3.0, 0.2, 0.8);
    (parameters.uv_transform, parameters.uv_rotation, parameters.macro_variation_strength) =
        ([1.3, -0.8, 0.1, 0.2], 0.4, 0.5);
    change(&mut material);
    Loader::new(&catalog).load(&material, "a test").unwrap()
}

#[test]
fn maps_samplers_and_render_state_are_drawn_as_on_the_cpu() {
    let (usual, preview) = (Sampler::default(), Preview::new(SIDE, SIDE));
    let surfaces = [
        (
            Shape::Sphere,
            mapped(usual, false, |material| {
                (material.mapping, material.normal_map_convention) =
                    (Mapping::Triplanar, NormalConvention::DirectX)
            }),
        ),
        (
            Shape::Cube,
            mapped(Sampler::new(Filter::Bilinear, Wrap::Mirror, false), false, |material| {
                material.parameters.clearcoat = 0.7
            }),
        ),
        (
            Shape::Plane,
            mapped(Sampler::new(Filter::Nearest, Wrap::Clamp, true), false, |material| {
                material.shader = Shader::Unlit
            }),
        ),
        (Shape::Plane, mapped(usual, true, |material| material.render_state.blend = Blend::Additive)),
        (
            Shape::Sphere,
            mapped(usual, false, |material| {
                (material.render_state.blend, material.render_state.cull) = (Blend::Alpha, Cull::None)
            }),
        ),
        (
            Shape::Cube,
            mapped(usual, false, |material| {
                (material.render_state.cull, material.render_state.depth_test) = (Cull::None, false)
            }),
        ),
        (
            Shape::Plane,
            mapped(Sampler::new(Filter::Nearest, Wrap::Repeat, false), false, |material| {
                material.render_state.alpha_cutoff = 0.5
            }),
        ),
    ];
    let cases = surfaces.iter().enumerate().map(|(index, (shape, surface))| {
        (format!("case {index}"), Subject::Material(surface, *shape), preview)
    });
    agree(&cases.collect::<Vec<_>>());
}

#[test]
fn terrain_and_its_fallback_are_drawn_as_on_the_cpu() {
    let (bundle, palette) = (terrain::alpine(64).unwrap(), AssetId::new("asset://alpine/palette").unwrap());
    let alpine = Terrain::load_id(&palette, &[], &mut Loader::new(bundle.catalog())).unwrap();
    let mirrored = mapped(Sampler::new(Filter::Trilinear, Wrap::Mirror, true), false, |material| {
        material.parameters.tiling = 0.3
    });
    let (single, mut unblended) = (Terrain::of_one(palette, mirrored), Quality::LOW);
    (unblended.blending, unblended.detail_fade) = (false, [18.0, 26.0]);
    let arrays = [(&alpine, Quality::HIGH), (&alpine, unblended), (&single, unblended)]
        .map(|(terrain, quality)| terrain.arrays(&Device::default(), &quality).unwrap());
    let subjects = [
        ("alpine", Subject::Terrain(&alpine, &arrays[0])),
        ("unblended", Subject::Terrain(&alpine, &arrays[1])),
        ("five arrays", Subject::Terrain(&single, &arrays[2])),
        ("meshes", Subject::TerrainMeshes(&alpine)),
    ];
    agree(
        &subjects.map(|(name, subject)| (name.into(), subject, Preview::new(SIDE, SIDE).rig(Rig::Daylight))),
    );
}
