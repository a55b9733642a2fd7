//! The BRDF against Mitsuba 3's GGX, and in a white furnace.

use material_pbr::glam::{DVec2, DVec3, Vec3};
use material_pbr::{Light, ShadingInputs, SurfacePoint};
use serde_json::{Value, json};

use crate::{assert_near, data, surface};

fn inputs(parameters: Value) -> ShadingInputs {
    surface(json!({ "parameters": parameters }), vec![]).evaluate(&SurfacePoint::default())
}

fn rows(name: &str) -> Vec<Vec<f32>> {
    let text = data(name).map(|path| std::fs::read_to_string(path).unwrap()).unwrap_or_default();
    text.lines()
        .skip(1)
        .map(|line| line.split(',').map(|field| field.parse().unwrap_or(f32::NAN)).collect())
        .collect()
}

/// Integrates over the sphere of light directions, by each of the two lobes and evenly.
fn albedo(at: &ShadingInputs, cosine: f32, brdf: fn(&ShadingInputs, Vec3, Vec3) -> Vec3) -> f64 {
    const STEPS: u32 = 30_000;
    let view = DVec3::new((1.0 - f64::from(cosine).powi(2)).sqrt(), 0.0, cosine.into());
    let alphas = [at.roughness, at.coat_roughness].map(|roughness| f64::from(roughness).powi(2));
    let density = |light: DVec3| {
        let half = (view + light).normalize();
        let lobe = |alpha: f64| {
            (alpha / (half.x.powi(2) + half.y.powi(2) + (alpha * half.z).powi(2))).powi(2) * half.z.abs()
        };
        (0.25 + alphas.map(lobe).iter().sum::<f64>() / (4.0 * view.dot(half))) / std::f64::consts::PI
    };
    let mut sum = 0.0;
    for step in 0..STEPS {
        let (along, around) = (
            (f64::from(step) + 0.5) / f64::from(STEPS),
            DVec2::from_angle(f64::from(step) * 2.399_963_229_728_653),
        );
        let mirrored = |alpha: f64| {
            (-view).reflect((around * alpha * (along / (1.0 - along)).sqrt()).extend(1.0).normalize())
        };
        let even = (around * (4.0 * along * (1.0 - along)).sqrt()).extend(1.0 - 2.0 * along);
        for light in alphas.map(mirrored).into_iter().chain([even]) {
            sum += f64::from(brdf(at, view.as_vec3(), light.as_vec3()).x) * light.z.abs() / density(light);
        }
    }
    sum / f64::from(STEPS)
}

#[test]
fn a_white_metal_matches_the_mitsuba_rows() {
    for row in rows("ggx/ggx_terms.csv") {
        let at = inputs(json!({ "metallic": 1, "roughness": row[2] }));
        assert_near(
            at.single_scatter_brdf(Vec3::from_slice(&row[4..]), Vec3::from_slice(&row[7..])).x / row[14],
            1.0,
            1e-4,
        );
    }
}

#[test]
fn a_white_metal_matches_the_mitsuba_albedos() {
    let exact = vec![1.0, 1.0, 1.0, 0.0, 0.0, 1.0 - std::f32::consts::LN_2];
    for row in rows("ggx/ggx_albedo.csv").into_iter().chain([exact]) {
        let at = inputs(json!({ "metallic": 1, "roughness": row[0] }));
        assert_near(albedo(&at, row[2], ShadingInputs::single_scatter_brdf), row[5], 2e-3);
    }
}

#[test]
fn in_a_white_furnace_nothing_gains_and_white_hardly_loses() {
    let finishes = [
        json!({ "metallic": 1 }),
        json!({}),
        json!({ "metallic": 0.5, "wetness": 0.7 }),
        json!({ "metallic": 1, "clearcoat": 1, "clearcoat_roughness": 0.9 }),
        json!({ "foliage_transmission": 1 }),
    ];
    for mut parameters in finishes {
        for roughness in [0.0, 0.035, 0.06, 0.13, 0.27, 0.5, 0.77, 1.0] {
            parameters["roughness"] = json!(roughness);
            for cosine in [0.01, 0.03, 0.1, 0.3, 0.7, 1.0] {
                let found = albedo(&inputs(parameters.clone()), cosine, ShadingInputs::brdf);
                assert!((0.98..=1.01).contains(&found), "{found} for {parameters} at {cosine}");
            }
        }
    }
}

#[test]
fn the_albedo_of_a_colour_is_its_integral_and_the_brdf_is_reciprocal() {
    for metallic in [0.0, 0.4, 1.0] {
        let at = inputs(json!({ "base_color": [0.6, 0.2, 0.1, 1], "metallic": metallic, "roughness": 0.45 }));
        let (view, light) =
            (Vec3::new(0.8, 0.0, 0.6), Vec3::new(-0.48, 0.64, 0.6).lerp(Vec3::Z, 0.4).normalize());
        assert_near(at.albedo(view).x, albedo(&at, 0.6, ShadingInputs::brdf), 3e-3);
        assert!(at.brdf(view, light).abs_diff_eq(at.brdf(light, view), 1e-5));
    }
}

#[test]
fn single_scatter_is_gltfs_dielectric_and_clear_coat() {
    let head_on =
        |parameters| inputs(parameters).single_scatter_brdf(Vec3::Z, Vec3::Z).x * std::f32::consts::PI;
    // Head-on, a lobe is 1 / (4 pi alpha^2).
    let base = 0.96 + 0.04 * 4.0;
    assert_near(head_on(json!({ "roughness": 0.5 })), base, 1e-5);
    assert_near(
        head_on(json!({ "roughness": 0.5, "clearcoat": 0.5, "clearcoat_roughness": 1 })),
        0.98 * base + 0.02 * 0.25,
        1e-5,
    );
}

#[test]
fn occlusion_dims_ambient_light_alone() {
    let (open, mut closed) = (inputs(json!({})), inputs(json!({})));
    closed.occlusion = 0.25;
    let sun = [Light::new(Vec3::ONE, Vec3::ONE)];
    assert_eq!(closed.shade(Vec3::Z, &sun, Vec3::ZERO), open.shade(Vec3::Z, &sun, Vec3::ZERO));
    assert_eq!(closed.shade(Vec3::Z, &[], Vec3::ONE), open.shade(Vec3::Z, &[], Vec3::ONE) * 0.25);
}
