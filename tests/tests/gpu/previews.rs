//! Previews of materials against those of the CPU.

use material_pbr::exchange::{self, Compression};
use material_pbr::glam::Vec3;
use material_pbr::mirror::scramble;
use material_pbr::terrain::{self, Device, Quality, Terrain};
use material_pbr::{
    Asset, AssetId, Blend, Catalog, Cull, Filter, Image, Loader, Mapping, Material, NormalConvention,
    Sampler, Shader, Slot, Surface, Wrap, lab,
};
use matter_gpu::wgpu::util::DeviceExt;
use matter_gpu::{Gpu, wgpu};
use matter_render::{GpuPreviewer, Preview, Previewer, Rig, ShaderData, Shape, Subject};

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
    parameters.normal_scale = -0.7;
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

/// The normal that a shader's `fetch` gives when every texture of its material is one block of BC5.
fn fetched_normal(gpu: &Gpu, shader: matter_render::Shader, record: &[u8], block: &[u8]) -> Vec3 {
    let (device, queue, is_mesh) = (gpu.device(), gpu.queue(), shader == matter_render::Shader::Mesh);
    let (material, textures, samplers) =
        if is_mesh { ("own_material", 1..9, 9..17) } else { ("materials[0]", 3..8, 8..9) };
    let source = format!(
        "{}@group(0) @binding(9) var<storage, read_write> found: vec3<f32>;
        @compute @workgroup_size(1) fn probe() {{ found = normalize(fetch({material}, vec2(0.5), 0.0).normal); }}",
        shader.wgsl()
    );
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: Some("probe"),
        compilation_options: Default::default(),
        cache: None,
    });
    let layers = if is_mesh { 1 } else { 2 };
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 4, height: 4, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Bc5RgUnorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texture = device.create_texture_with_data(
        queue,
        &descriptor,
        Default::default(),
        &block.repeat(layers as usize),
    );
    let (view, sampler) =
        (texture.create_view(&Default::default()), device.create_sampler(&Default::default()));
    let buffer = |contents: &[u8], usage| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    };
    let record = buffer(record, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE);
    let found = buffer(&[0; 16], wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
    let readable = buffer(&[0; 16], wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
    let maps = textures
        .map(|binding| entry(binding, wgpu::BindingResource::TextureView(&view)))
        .chain(samplers.map(|binding| entry(binding, wgpu::BindingResource::Sampler(&sampler))))
        .chain([entry(u32::from(!is_mesh), record.as_entire_binding())]);
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    for (index, entries) in [(0, &vec![entry(9, found.as_entire_binding())]), (1, &maps.collect())] {
        let layout = &pipeline.get_bind_group_layout(index);
        pass.set_bind_group(
            index,
            &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
            &[],
        );
    }
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&found, 0, &readable, 0, 16);
    queue.submit([encoder.finish()]);
    readable.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let bytes = readable.get_mapped_range(..).unwrap();
    Vec3::from([0, 1, 2].map(|axis| f32::from_ne_bytes(bytes.as_chunks().0[axis])))
}

#[test]
fn the_shaders_rebuild_z_from_a_baked_bc5_map() {
    let (id, mut catalog) = (AssetId::new("asset://tilted").unwrap(), Catalog::default());
    catalog.insert(
        id.clone(),
        Asset::image("tilted", Image::from_rgba8(4, 4, [204, 128, 230, 255].repeat(16)).unwrap()),
    );
    for slot in [Slot::Normal, Slot::DetailNormal] {
        let mut material = Material::default();
        material.textures.insert(slot, id.clone());
        material.parameters.detail_strength = 1.0;
        let surface = Loader::new(&catalog).load(&material, "a test").unwrap();
        let baked = exchange::bake(&surface, "a", Compression::Blocks).unwrap();
        // The first block follows a header of 148 bytes.
        let block = &baked.files().next().unwrap().1[148..164];
        let arrays =
            Terrain::of_one(id.clone(), surface.clone()).arrays(&Device::default(), &Quality::LOW).unwrap();
        on_each_driver(|gpu| {
            for (shader, record) in [
                (matter_render::Shader::Mesh, ShaderData::material(&surface, 0.0).to_vec()),
                (matter_render::Shader::Terrain, ShaderData::terrain_materials(&arrays).to_vec()),
            ] {
                let found = fetched_normal(gpu, shader, &record, block);
                assert!(
                    found.abs_diff_eq(Vec3::new(0.6, 0.0, 0.8), 0.01),
                    "{shader:?} {slot:?} on {gpu:?}: {found}"
                );
            }
        });
    }
}
