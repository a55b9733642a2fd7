//! What lights, shapes and render state do to a preview.

use material_pbr::glam::Vec3;
use material_pbr::terrain::{self, Device, Quality, Terrain};
use material_pbr::{
    Asset, AssetId, Blend, Catalog, Cull, Image, Loader, Material, Shader, Slot, Surface, SurfacePoint, lab,
};
use matter_render::{Preview, Previewer, Rig, Shape, Subject};

use crate::stage::{Picture, assert_near};

const SIDE: u32 = 48;

fn surface(change: impl FnOnce(&mut Material)) -> Surface {
    let (mut material, mut catalog) = (Material::default(), Catalog::default());
    // Red at the top left, and cut out in the lower half.
    let corners = [[255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 255, 0], [0, 0, 255, 0]];
    let corners = (0..256).flat_map(|at| corners[at / 128 * 2 + at % 16 / 8]).collect();
    for (name, side, bytes) in [("corners", 16, corners), ("faces-up", 1, vec![128, 218, 218, 255])] {
        catalog.insert(id(name), Asset::image(name, Image::from_rgba8(side, side, bytes).unwrap()));
    }
    change(&mut material);
    Loader::new(&catalog).load(&material, "a test").unwrap()
}

fn id(name: &str) -> AssetId {
    AssetId::new(&format!("asset://{name}")).unwrap()
}

fn draw(previewer: &mut Previewer, subject: Subject<'_>, preview: impl Fn(Preview) -> Preview) -> Picture {
    let mut picture = Picture::blank([SIDE; 2]);
    previewer.draw(subject, &preview(Preview::new(SIDE, SIDE)), picture.pixels.as_flattened_mut()).unwrap();
    picture
}

fn grey(material: &mut Material) {
    material.parameters.base_color = [0.5, 0.5, 0.5, 1.0];
}

#[test]
fn each_part_of_the_lighting_has_its_effect() {
    let (ball, previewer) = (surface(grey), &mut Previewer::default());
    let mut lit = |rig: Rig, change: fn(&mut lab::Lighting)| {
        let mut lighting = rig.lighting();
        change(&mut lighting);
        draw(previewer, Subject::Material(&ball, Shape::Sphere), |preview| {
            preview.rig(rig).lighting(lighting)
        })
    };
    let (usual, mirrored) =
        (lit(Rig::Daylight, |_| {}), lit(Rig::Daylight, |lighting| lighting.light_direction[0] *= -1.0));
    assert!(usual.at(12, 20)[0] > usual.at(35, 20)[0] + 30);
    assert_near(mirrored.at(35, 20), usual.at(12, 20));
    let red = lit(Rig::Daylight, |lighting| lighting.light_color = [1.0, 0.0, 0.0]).at(16, 16);
    assert!(red[0] > red[1] + 40, "{red:?}");
    let [darker, usual_middle] =
        [lit(Rig::Daylight, |lighting| lighting.exposure = -1.0).at(24, 24), usual.at(24, 24)];
    let linear = |pixel: [i32; 4]| material_pbr::srgb_to_linear(pixel[0] as f32 / 255.0);
    assert!((linear(usual_middle) / linear(darker) - 2.0).abs() < 0.08);
    for rig in [Rig::Studio, Rig::Daylight] {
        let corner = lit(rig, |lighting| lighting.horizon_color = [0.0, 0.8, 0.0]).at(0, 10);
        assert!(corner[1] > corner[0] + 20, "{rig:?} {corner:?}");
    }
    let [sunset, overcast, night] =
        [Rig::Sunset, Rig::Overcast, Rig::Night].map(|rig| lit(rig, |_| {}).at(14, 22));
    assert!(sunset[0] > sunset[2] + 25 && (overcast[0] - overcast[2]).abs() < 10 && night[0] < 50);
}

#[test]
fn a_mirror_shows_the_room_and_roughness_blurs_it() {
    let spread = |roughness: f64| {
        let metal =
            surface(|metal| (metal.parameters.metallic, metal.parameters.roughness) = (1.0, roughness));
        let row =
            draw(&mut Previewer::default(), Subject::Material(&metal, Shape::Sphere), |preview| preview)
                .part(8..40, 19..20);
        row.windows(2).map(|pair| (pair[0][0] - pair[1][0]).abs()).max().unwrap()
    };
    assert!(spread(0.0) > 40 && spread(0.8) < 12, "{} {}", spread(0.0), spread(0.8));
}

#[test]
fn even_surroundings_light_as_an_ambient_does() {
    for name in ["wet-frog", "gold", "leaf"] {
        let inputs =
            surface(|material| *material = lab::preset(name).unwrap()).evaluate(&SurfacePoint::default());
        let view = Vec3::new(0.6, 0.0, 0.8);
        assert!(
            inputs
                .shade_in(view, &[], |_, _| Vec3::ONE)
                .abs_diff_eq(inputs.shade(view, &[], Vec3::ONE), 1e-5),
            "{name}"
        );
    }
}

#[test]
fn maps_lie_upright_and_bumps_face_the_light() {
    let previewer = &mut Previewer::default();
    let mapped = surface(|material| {
        material.textures.insert(Slot::Albedo, id("corners"));
        (material.shader, material.parameters.tiling) = (Shader::Unlit, 0.5);
    });
    let plane = draw(previewer, Subject::Material(&mapped, Shape::Plane), |preview| preview);
    assert!(plane.at(14, 14)[0] > 200 && [(34, 14), (14, 34)].iter().all(|&(x, y)| plane.at(x, y)[0] < 80));
    for shape in [Shape::Sphere, Shape::Cube, Shape::Plane] {
        let tilted =
            surface(|material| (grey(material), material.textures.insert(Slot::Normal, id("faces-up"))).0);
        let [flat, tilted] = [surface(grey), tilted].map(|surface| {
            draw(previewer, Subject::Material(&surface, shape), |preview| preview).at(26, 28)[0]
        });
        assert!(tilted > flat + 8, "{shape:?}: {flat} {tilted}");
    }
}

#[test]
fn render_state_blends_culls_cuts_out_and_tests_depth() {
    let previewer = &mut Previewer::default();
    let mut stated = |shape: Shape, turn: f32, change: &dyn Fn(&mut Material)| {
        let surface = surface(|material| {
            (material.shader, material.parameters.base_color) = (Shader::Unlit, [0.6, 0.0, 0.0, 0.5]);
            change(material);
        });
        draw(previewer, Subject::Material(&surface, shape), |preview| preview.turn(turn))
    };
    let mut blended = |blend, cull, writes| {
        let state = |material: &mut Material| {
            (material.render_state.blend, material.render_state.cull, material.render_state.depth_write) =
                (blend, cull, writes)
        };
        stated(Shape::Sphere, 0.0, &state).at(25, 25)
    };
    assert_near(blended(Blend::Opaque, Cull::Back, true), [153, 0, 0, 255]);
    let [once, twice, added] =
        [(Blend::Alpha, Cull::Back), (Blend::Alpha, Cull::None), (Blend::Additive, Cull::Back)]
            .map(|(blend, cull)| blended(blend, cull, false));
    assert!(
        0 < twice[1] && twice[1] < once[1] && once[1] < added[1] && once[0] < added[0],
        "{once:?} {twice:?} {added:?}"
    );

    for (cull, front, back) in
        [(Cull::Back, true, false), (Cull::Front, false, true), (Cull::None, true, true)]
    {
        let shows = [0.0, 180.0].map(|turn| {
            stated(Shape::Plane, turn, &|material| material.render_state.cull = cull).at(24, 24)[1] == 0
        });
        assert_eq!(shows, [front, back], "{cull:?}");
    }
    let mapped = |material: &mut Material| {
        material.textures.insert(Slot::Albedo, id("corners"));
        (material.parameters.base_color, material.parameters.tiling) = ([0.6; 4], 0.5);
    };
    let cut =
        stated(Shape::Plane, 0.0, &|material| (mapped(material), material.render_state.alpha_cutoff = 0.3).0);
    assert!(cut.at(14, 14)[1] == 0 && cut.at(14, 34)[1] > 30);
    let [tested, untested, unwritten] = [(true, true), (false, true), (true, false)].map(|(test, write)| {
        stated(Shape::Cube, 0.0, &|material| {
            mapped(material);
            (material.parameters.tiling, material.render_state.cull) = (1.0, Cull::None);
            (material.render_state.depth_test, material.render_state.depth_write) = (test, write);
        })
    });
    assert!(tested.distance(&untested) > 100 && untested == unwritten);
}

#[test]
fn grass_sways_only_in_a_wind_and_keeps_its_roots() {
    let previewer = &mut Previewer::default();
    let mut moments = |strength: f64| {
        let leaf = surface(|leaf| {
            (leaf.parameters.wind_strength, leaf.parameters.base_color) = (strength, [0.2, 0.6, 0.1, 1.0])
        });
        [0.0, 0.5, 1.0].map(|seconds| {
            draw(previewer, Subject::Material(&leaf, Shape::Grass), |preview| preview.seconds(seconds))
        })
    };
    let ([still, later, _], [start, swayed, again]) = (moments(0.0), moments(0.3));
    assert!(still == later && start.distance(&swayed) > 40 && start == again);
    assert_eq!(start.part(0..48, 44..48), swayed.part(0..48, 44..48));
    moments(1e6);
}

#[test]
fn the_landscape_shows_every_material_and_blends_only_from_arrays() {
    // Each material glows in a colour of its own, and reflects nothing.
    let (mut catalog, mut set) = (Catalog::default(), terrain::MaterialSet::default());
    let colors = |index: usize| [index % 3, index / 3, 1].map(|step| 0.35 * step as f64);
    for (index, &role) in terrain::Role::ALL.iter().enumerate() {
        let ([red, green, blue], mut material) = (colors(index), Material::default());
        (material.parameters.base_color, material.parameters.metallic) = ([0.0, 0.0, 0.0, 1.0], 1.0);
        material.parameters.emission_color = Some([red, green, blue, 1.0]);
        set.roles.insert(role, id(role.keyword()));
        catalog.insert(
            id(role.keyword()),
            Asset::bytes(material_pbr::AssetKind::Material, "m", material.to_json().into_bytes()),
        );
    }
    set.name = "Glowing".into();
    let terrain = Terrain::load(&set, &[], &mut Loader::new(&catalog)).unwrap();
    let arrays = terrain.arrays(&Device::default(), &Quality::default()).unwrap();
    let [blended, meshes] =
        [Subject::Terrain(&terrain, &arrays), Subject::TerrainMeshes(&terrain)].map(|subject| {
            let mut pixels = vec![[0; 4]; 256 * 256];
            Previewer::default()
                .draw(subject, &Preview::new(256, 256).rig(Rig::Night), pixels.as_flattened_mut())
                .unwrap();
            let is = |pixel: &[u8; 4], color: [f64; 3]| {
                color.iter().zip(pixel).all(|(part, &byte)| (part * 255.0 - f64::from(byte)).abs() < 6.0)
            };
            std::array::from_fn::<_, 9, _>(|index| {
                pixels.iter().filter(|pixel| is(pixel, colors(index))).count()
            })
        });
    assert!(meshes.iter().all(|&count| count > 40), "{meshes:?}");
    assert!(blended.iter().sum::<usize>() + 1000 < meshes.iter().sum(), "{blended:?} {meshes:?}");
}

#[test]
fn a_refused_preview_names_the_value() {
    let (ball, preview, mut lighting, mut pixels) =
        (surface(|_| {}), Preview::new(2, 2), Rig::Studio.lighting(), [7; 16]);
    lighting.exposure = 99.0;
    for (preview, words) in [
        (Preview::new(0, 2), "width is 0"),
        (Preview::new(3, 2), "needs 24"),
        (preview.turn(f32::NAN), "turn is NaN"),
        (preview.seconds(f64::INFINITY), "time is inf"),
        (preview.lighting(lighting), "exposure is 99"),
    ] {
        let error = Previewer::default()
            .draw(Subject::Material(&ball, Shape::Cube), &preview, &mut pixels)
            .unwrap_err();
        assert!(error.to_string().contains(words) && pixels == [7; 16], "{error}");
    }
}
