//! From a surface point to shading inputs.

use material_pbr::glam::{Vec2, Vec3, Vec4};
use material_pbr::{Asset, Catalog, Image, Loader, SurfacePoint};
use serde_json::json;

use crate::{assert_near, id, image, material, plain, surface};

/// A ramp that rises to the right and towards the top of the image, as a colour and as normals with green up.
fn hill(green_up: bool) -> Vec<(&'static str, Image)> {
    let normal = Vec3::new(-0.3, if green_up { -0.5 } else { 0.5 }, 1.0).normalize();
    let [red, green, blue] = normal.to_array().map(|part| (part * 127.5 + 128.0) as u8);
    vec![
        ("normal", plain([red, green, blue, 255])),
        ("roughness", image(32, 32, |x, y| [(160 + 3 * x - 5 * y) as u8; 4])),
    ]
}

/// The normal must lean against the way in which the ramp is seen to rise.
#[test]
fn bumps_face_the_right_way_on_all_six_faces_in_both_conventions() {
    for (convention, mapping) in
        [("opengl", "triplanar"), ("directx", "triplanar"), ("opengl", "uv"), ("directx", "uv")]
    {
        let parameters = json!({ "uv_rotation": 0.3, "uv_transform": [-1, 1, 0.8, 0] });
        let document =
            json!({ "mapping": mapping, "normal_map_convention": convention, "parameters": parameters });
        let surface = surface(document, hill(convention == "opengl"));
        for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
            let (right, up) = normal.any_orthonormal_pair();
            let at = |step: Vec2| {
                let mut point = SurfacePoint::default();
                (point.normal, point.tangent) = (normal, right.extend(normal.cross(right).dot(up)));
                point.position = Vec3::splat(0.5) + right * step.x + up * step.y;
                point.uv = Vec2::new(0.5 + step.x, 0.4 - step.y);
                surface.evaluate(&point)
            };
            let rise = |step: Vec2| at(step * 0.1).roughness - at(step * -0.1).roughness;
            let uphill = (right * rise(Vec2::X) + up * rise(Vec2::Y)).normalize();
            let expected = (normal - uphill * 0.3_f32.hypot(0.5)).normalize();
            assert!(at(Vec2::ZERO).normal.abs_diff_eq(expected, 0.02), "{convention} {mapping} {normal}");
        }
    }
}

#[test]
fn strengths_scale_the_two_normals_and_a_flat_map_changes_nothing() {
    let tilt = |parameters| {
        let maps =
            vec![("normal", plain([204, 128, 230, 255])), ("detail_normal", plain([128, 204, 230, 255]))];
        let normal =
            surface(json!({ "parameters": parameters }), maps).evaluate(&SurfacePoint::default()).normal;
        normal.truncate() / normal.z
    };
    assert!(tilt(json!({ "normal_strength": 0 })).abs_diff_eq(Vec2::ZERO, 1e-6));
    assert!(tilt(json!({ "normal_strength": 2 })).abs_diff_eq(Vec2::new(1.5, 0.0), 0.02));
    assert!(tilt(json!({ "detail_strength": 1 })).abs_diff_eq(Vec2::splat(0.6 / 0.64), 0.02));
    let mut point = SurfacePoint::default();
    point.normal = Vec3::new(0.5, -0.7, 0.3).normalize();
    let flat = surface(json!({ "mapping": "triplanar" }), vec![("normal", plain([128, 128, 255, 255]))]);
    assert!(flat.evaluate(&point).normal.abs_diff_eq(point.normal, 0.01));
}

#[test]
fn maps_replace_scalars_and_tints_multiply() {
    let document = json!({
        "parameters": { "roughness": 0.1, "metallic": 0.1, "base_color": [0.5, 1, 1, 0.5], "ambient_occlusion_strength": 0.5 },
        "render_state": { "blend": "alpha", "alpha_cutoff": 0.2 },
    });
    let maps = ["albedo", "roughness", "metallic", "ambient_occlusion", "emissive"]
        .map(|slot| (slot, plain([153, 255, 255, 255])));
    let (surface, mut point) = (surface(document, maps.into()), SurfacePoint::default());
    point.tint = Vec4::new(0.5, 1.0, 1.0, 1.0);
    let at = surface.evaluate(&point);
    let expected = [
        (at.roughness, 0.6),
        (at.metallic, 0.6),
        (at.occlusion, 0.8),
        (at.alpha, 0.5),
        (at.emission.x, 0.3185),
    ];
    expected.into_iter().for_each(|(found, expected)| assert_near(found, expected, 1e-4));
    assert_near(at.base_color.x, 0.3185 * 0.214 * 0.5, 1e-4);
    point.tint.w = 0.3;
    assert!(!at.is_cut_out && surface.evaluate(&point).is_cut_out);
}

#[test]
fn a_live_image_can_be_redrawn() {
    let mut catalog = Catalog::default();
    catalog.insert(id("screen"), Asset::live("screen", plain([0, 0, 0, 255])));
    let mut surface = Loader::new(&catalog)
        .load(&material(json!({ "textures": { "emissive": "asset://screen" } })), "tv")
        .unwrap();
    assert!(surface.update_live(&id("screen"), &plain([255; 4])));
    assert_eq!(surface.evaluate(&SurfacePoint::default()).emission, Vec3::ONE);
}

#[test]
fn wind_is_rooted_quadratic_and_within_its_bounds() {
    let grass =
        material(json!({ "parameters": { "wind_strength": 0.2, "wind_height": 2, "wind_frequency": 0.5 } }));
    let (wind, place) = (grass.wind().unwrap(), Vec3::new(3.0, 0.0, -8.0));
    let [least, greatest] = wind.bounds([Vec3::ZERO; 2]);
    let mut farthest = 0.0_f32;
    for seconds in (0..200).map(|step| f64::from(step) / 100.0) {
        let [root, half, top, above] = [-1.0, 1.0, 2.0, 5.0].map(|y| wind.displacement(y, place, seconds));
        assert!(root == Vec3::ZERO && half * 4.0 == top && above == top && top.clamp(least, greatest) == top);
        assert!(top.abs_diff_eq(wind.displacement(2.0, place, seconds + 2e6), 1e-5));
        farthest = farthest.max(top.length());
    }
    assert!((0.199..=0.200_001).contains(&farthest));
    assert_ne!(wind.displacement(2.0, place, 0.0), wind.displacement(2.0, Vec3::X, 0.0));
    let obstacles = [
        json!({ "render_state": { "alpha_cutoff": 0.5 } }),
        json!({ "render_state": { "blend": "alpha" } }),
        json!({ "shader": "asset://s" }),
    ];
    assert_eq!(
        obstacles.map(|document| material(document).instancing_obstacle().is_some()),
        [false, true, true]
    );
}

#[test]
fn a_small_move_of_a_root_is_a_small_move_of_its_tip_and_neighbours_still_differ() {
    let wind = material(json!({ "parameters": { "wind_strength": 1 } })).wind().unwrap();
    let (mut jump, mut spread) = (0.0_f32, 0.0_f32);
    for step in -20_000..20_000 {
        let root = Vec3::new(0.6, 0.0, 0.8) * step as f32 * 0.0002;
        let change =
            |by: f32| wind.displacement(1.0, root, 0.5).distance(wind.displacement(1.0, root + by, 0.5));
        (jump, spread) = (jump.max(change(0.0002)), spread.max(change(0.2)));
    }
    assert!(jump < 0.01 && spread > 0.5, "{jump} and {spread}");
}
