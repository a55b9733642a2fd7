//! Wetness, relief, presets and random materials.

use material_pbr::glam::{Vec2, Vec3};
use material_pbr::lab::{self, Character, CharacterKind, FineRelief, Group, Locks, Mode};
use material_pbr::{Material, SurfacePoint};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::{assert_near, material, surface};

#[test]
fn the_wet_film() {
    let rounded = |material: Material| {
        let finish = material.parameters.finish();
        format!("{:.3} {:.3} {:.3}", finish.roughness, finish.clearcoat, finish.coat_roughness)
    };
    assert_eq!(rounded(lab::preset("wet-frog").unwrap()), "0.040 0.973 0.036");
    assert_eq!(rounded(material(json!({ "parameters": { "wetness": 0 } }))), "0.656 0.080 0.500");
    assert_eq!(rounded(material(json!({ "parameters": { "roughness": 0 } }))), "0.020 0.000 0.020");
}

#[test]
fn presets_are_valid_and_explained() {
    assert!(lab::preset_names().count() >= 16);
    for name in lab::preset_names() {
        let preset = lab::preset(name).unwrap();
        assert_eq!(Material::from_json(preset.to_json(), name).as_ref(), Ok(&preset));
        assert!(preset.warnings(name).is_empty() && preset.explain().len() >= 4, "{name}");
    }
    for (name, reason) in
        [("wet-frog", "character"), ("ember", "light"), ("glass", "transparent"), ("granite", "accepts it")]
    {
        assert!(
            lab::preset(name)
                .unwrap()
                .explain()
                .iter()
                .any(|line| line.starts_with("Terrain") && line.contains(reason))
        );
    }
}

#[test]
fn relief_repeats_without_a_seam_and_tilts_the_normal() {
    let check = |height: &dyn Fn(Vec2) -> f32, document: Value| {
        let (surface, mut point, mut steepest) =
            (surface(document.clone(), vec![]), SurfacePoint::default(), 1.0_f32);
        for along in (0..100).map(|step| step as f32 / 100.0) {
            assert_near(height(Vec2::new(along, 1e-5)), height(Vec2::new(along + 2.0, -1e-5)), 2e-4);
            assert_near(height(Vec2::new(1e-5, along)), height(Vec2::new(1.0 - 1e-5, along)), 2e-4);
            point.uv = Vec2::new(along, along * 0.7);
            steepest = steepest.min(surface.evaluate(&point).normal.dot(Vec3::Z));
        }
        assert!(steepest < 0.995, "{document}");
    };
    for &kind in CharacterKind::ALL {
        let mut character = Character::default();
        (character.kind, character.scale) = (kind, 7);
        check(&|uv| character.height(uv), json!({ "character": { "kind": kind.keyword(), "scale": 7 } }));
    }
    check(&|uv| FineRelief::default().height(uv), json!({ "fine_relief": {} }));
}

/// Users have saved these, so they must never change.
#[test]
fn seeds_give_what_they_always_have() {
    let bits = |seed| {
        material(json!({ "fine_relief": { "seed": seed } }))
            .fine_relief
            .unwrap()
            .height(Vec2::new(0.3, 0.7))
            .to_bits()
    };
    let drawn = Mode::ALL
        .iter()
        .map(|&mode| lab::random(&Material::default(), mode, 42, Locks::default()).parameters.roughness);
    assert_eq!(
        ([1, 2].map(bits), drawn.collect::<Vec<_>>()),
        ([3_120_057_096, 978_322_007], vec![0.821, 0.727, 0.141, 0.489])
    );
}

fn group_of(material: &Material, group: Group) -> String {
    let (own, state) = (material.parameters, material.render_state);
    match group {
        Group::Color => format!("{:?}", &own.base_color[..3]),
        Group::Finish => format!(
            "{:?}",
            (own.roughness, own.metallic, own.wetness, own.clearcoat, own.clearcoat_roughness)
        ),
        Group::Detail => format!("{:?}", material.fine_relief),
        Group::Character => format!("{:?}", material.character),
        Group::Emission => format!("{:?}", (own.emission_color, own.emission_strength)),
        _ => format!("{:?}", (own.opacity, own.base_color[3], state)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_locked_group_never_changes_and_a_seed_decides_the_rest(
        name in select(lab::preset_names().collect::<Vec<_>>()), mode in select(Mode::ALL), seed: u64, locked: [bool; 6],
    ) {
        let with = |locked: [bool; 6]| Group::ALL.iter().zip(locked).fold(Locks::default(), |locks, (&group, lock)| locks.with(group, lock));
        let base = lab::preset(name).unwrap();
        let (drawn, free) = (lab::random(&base, mode, seed, with(locked)), lab::random(&base, mode, seed, with([false; 6])));
        prop_assert_eq!(&drawn, &lab::random(&base, mode, seed, with(locked)));
        prop_assert_eq!(&Material::from_json(drawn.to_json(), "drawn").unwrap(), &drawn);
        for (&group, locked) in Group::ALL.iter().zip(locked) {
            prop_assert_eq!(group_of(&drawn, group), group_of(if locked { &base } else { &free }, group));
        }
        prop_assert!(lab::random(&Material::default(), mode, seed, Locks::default()).terrain_objections().is_empty());
    }
}
