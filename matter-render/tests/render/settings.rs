//! What each key of a surface does to the picture. Rows count from the bottom here.

use matter_core::{Color, Rect};
use matter_render::{Renderer, View, WorldLight};

use crate::stage::{Picture, SIDE, Stage, assert_near, library, world};

const ALL: Rect = Rect::new(0, 0, SIDE, SIDE);
const BOX: Rect = Rect::new(32, 32, 32, 32);
/// Leaves nothing to see but colour.
const FLAT: &str = "grain = 0\nlight_response = 0\nrim = 0\n";

#[derive(Clone, Copy)]
struct Shot<'a> {
    phase: &'a str,
    own_keys: &'a str,
    paints: &'a [(&'a str, Rect, i16)],
    zoom: u32,
    light: WorldLight,
}

impl Shot<'_> {
    fn of(phase: &str) -> Shot<'_> {
        Shot { phase, own_keys: "", paints: &[("it", ALL, 0)], zoom: 1, light: WorldLight::default() }
    }

    fn boxed(phase: &str) -> Shot<'_> {
        Shot { paints: &[("it", BOX, 0)], ..Self::of(phase) }
    }

    fn at_night(mut self) -> Self {
        self.light.color = Color([0, 0, 0, 255]);
        self
    }

    /// `sets` are the insides of inline tables.
    fn take(self, keys: &str, sets: &[&str]) -> Picture {
        let (stage, sets) =
            (Stage::new(), sets.iter().map(|set| format!("{{ {set} }},")).collect::<String>());
        let database = stage.pair(
            self.phase,
            &format!("{}\n[substance.surface]\n{keys}\ntexture_set = [{sets}]", self.own_keys),
        );
        let view = |view: View| view.flip(true).light(self.light).premultiplied(true);
        Picture::of(
            &mut Renderer::new(library(&database)),
            &world(&database, self.paints),
            [SIDE * self.zoom; 2],
            view,
        )
    }

    fn flat(self, keys: &str, sets: &[&str]) -> Picture {
        self.take(&format!("{FLAT}{keys}"), sets)
    }
}

fn middle(picture: &Picture) -> [i32; 4] {
    picture.at(picture.width / 2, picture.width / 2)
}

fn solid(keys: &str, sets: &[&str]) -> [i32; 4] {
    middle(&Shot::of("solid").flat(keys, sets))
}

/// How many pixels are neither one of two colours nor the other, by their red.
fn between(picture: &Picture, low: u8, high: u8) -> usize {
    picture.pixels.iter().filter(|pixel| (low + 5..high - 5).contains(&pixel[0])).count()
}

#[test]
fn tint_multiplies_the_colour() {
    assert_near(solid("", &[]), [128, 128, 128, 255]);
    assert_near(solid("tint = \"#ff8000\"", &[]), [128, 64, 0, 255]);
}

#[test]
fn colour_influence_goes_from_the_base_colour_to_that_of_the_maps() {
    for (influence, expected) in
        [(0.0, [128, 128, 128, 255]), (0.5, [164, 96, 96, 255]), (1.0, [200, 64, 64, 255])]
    {
        assert_near(
            solid(&format!("texture_color_influence = {influence}"), &["albedo = 'red.png'"]),
            expected,
        );
    }
    let pattern = Shot::of("solid")
        .flat("texture_color_influence = 0\nmapping = 'repeat'", &["albedo = 'left-bright.png'"]);
    assert_eq!([16, 48].map(|x| pattern.at(x, 9)[0] / 4), [170 / 4, 85 / 4], "light and dark stay");
}

#[test]
fn the_temperature_gradient_shows_by_its_influence_over_any_maps() {
    let hot = Shot {
        own_keys: "temperature_gradient = ['#000', '#f00']",
        paints: &[("it", ALL, 255)],
        ..Shot::of("solid")
    };
    assert_near(middle(&hot.flat("", &["albedo = 'blue.png'"])), [255, 0, 0, 255]);
    assert_near(middle(&hot.flat("temperature_influence = 0.5", &[])), [191, 64, 64, 255]);
    assert_near(middle(&hot.flat("temperature_influence = 0", &[])), [128, 128, 128, 255]);
}

#[test]
fn grain_varies_cells_by_its_share() {
    let reds = |grain: f32| {
        let picture = Shot::of("powder").take(&format!("light_response = 0\ngrain = {grain}"), &[]);
        let reds = picture.pixels.iter().map(|pixel| pixel[0]);
        (reds.clone().min().unwrap(), reds.max().unwrap())
    };
    assert_eq!([reds(0.0), reds(0.5)], [(128, 128), (64, 192)]);
}

#[test]
fn opacity_and_its_map_apply_unless_it_is_opaque() {
    let holed = ["albedo = 'grey.png', opacity = 'grey.png'"];
    assert_near(solid("opacity = 0.5", &[]), [64, 64, 64, 128]);
    assert_near(solid("opacity = 0.5", &holed), [32, 32, 32, 64]);
    assert_near(solid("opacity = 0.5\ntransparency = 'opaque'", &holed), [128, 128, 128, 255]);
}

#[test]
fn a_liquid_turns_to_its_deep_colour_by_its_absorption() {
    const LAKE: &[(&str, Rect, i16)] = &[("it", Rect::new(0, 0, SIDE, 80), 0)];
    let lake = |phase, keys: &str| Shot { paints: LAKE, ..Shot::of(phase) }.flat(keys, &[]);
    let darkening = lake("liquid", "opacity = 0.5");
    let [top, mid, bottom] = [78, 55, 5].map(|y| darkening.at(48, y));
    assert!(top[3] < mid[3] && mid[3] < bottom[3], "{top:?} {mid:?} {bottom:?}");
    assert!(bottom[0] * top[3] * 3 < top[0] * bottom[3] * 2, "{top:?} {bottom:?}");
    assert_near(lake("liquid", "absorption = 0").at(48, 5), [128, 128, 128, 255]);
    // 25 cells down is half way at the default absorption.
    let half_way = lake("solid", "transparency = 'liquid'\ndeep_color = '#0000ff'").at(48, 55);
    assert!((half_way[0] - 64).abs() < 6 && (half_way[2] - 191).abs() < 6, "{half_way:?}");
}

#[test]
fn a_gas_spreads_by_its_softness_and_takes_its_maps() {
    let alphas = |keys: &str| [30, 31, 32, 33, 34].map(|x| Shot::boxed("gas").flat(keys, &[]).at(x, 48)[3]);
    assert_eq!(alphas("softness = 0"), [0, 0, 255, 255, 255]);
    assert_eq!(alphas(""), [16, 80, 175, 239, 255]);
    assert_eq!(Shot::boxed("solid").flat("transparency = 'gas'", &[]).at(31, 48)[3], 80);
    assert_near(
        middle(&Shot::of("gas").flat("", &["albedo = 'red.png', opacity = 'grey.png'"])),
        [100, 32, 32, 128],
    );
}

#[test]
fn repeat_lays_maps_upright_by_their_scale_and_offset() {
    let repeated = |set: &str| Shot::of("solid").flat("mapping = 'repeat'", &[set]);
    let across = repeated("albedo = 'left-bright.png', scale = 32");
    assert_eq!([8, 24, 40, 56].map(|x| across.at(x, 5)[0]), [200, 100, 200, 100]);
    let up = repeated("albedo = 'top-bright.png', scale = 32");
    assert_eq!([8, 24, 40, 56].map(|y| up.at(5, y)[0]), [100, 200, 100, 200]);
    let moved = repeated("albedo = 'left-bright.png', scale = 32, offset = [5, 0]");
    assert_eq!(moved.part(5..69, 0..1), across.part(0..64, 0..1));
}

#[test]
fn world_clamp_stretches_maps_once_with_no_wrap_at_the_edges() {
    let picture =
        Shot::of("solid").flat("mapping = 'world_clamp'", &["albedo = 'left-bright.png', scale = 8"]);
    assert_eq!([0, 20, 40, 56, 76, 95].map(|x| picture.at(x, 50)[0]), [200, 200, 200, 100, 100, 100]);
}

#[test]
fn stochastic_patches_break_the_repeat_by_their_seed() {
    let patched = |keys: &str| {
        Shot::of("solid")
            .flat(&format!("patch_size = 16\n{keys}"), &["albedo = 'left-bright.png', scale = 16"])
    };
    let picture = patched("");
    assert_ne!(picture.part(0..32, 0..32), picture.part(16..48, 0..32));
    assert!(
        picture == patched("variation_seed = 0") && picture.distance(&patched("variation_seed = 1")) > 90
    );
}

#[test]
fn regions_draw_the_enabled_sets_by_weight_and_fade_into_each_other() {
    let sets =
        ["albedo = 'red.png', weight = 3", "albedo = 'absent.png', enabled = false", "albedo = 'blue.png'"];
    let regions = |keys: &str| Shot::of("solid").flat(&format!("mapping = 'repeat'\n{keys}"), &sets);
    let small = regions("patch_size = 4\npatch_blend = 0");
    let reds = small.pixels.iter().filter(|pixel| pixel[0] > 190).count() as f32 / small.pixels.len() as f32;
    assert!((reds - 0.75).abs() < 0.06 && between(&small, 64, 200) == 0, "{reds}");
    let large = regions("patch_size = 16\npatch_blend = 0");
    assert!((0..6).all(|region| large.at(16 * region, 20) == large.at(16 * region + 15, 31)));
    assert!(between(&regions("patch_size = 16\npatch_blend = 0.5"), 64, 200) > 500);
}

#[test]
fn heights_move_outlines_and_fades_by_height_blend() {
    let shot = Shot { zoom: 4, ..Shot::boxed("solid") };
    let area = |blend: f32, set: &str| {
        shot.flat(&format!("height_blend = {blend}"), &[set]).mean(100..284, 100..284)[3]
    };
    let [high, low] =
        ["albedo = 'grey.png', height = 'white.png'", "albedo = 'grey.png', height = 'black.png'"];
    assert!(
        area(1.0, low) < area(0.0, low)
            && area(0.0, low) == area(0.0, high)
            && area(0.0, high) < area(1.0, high)
    );
    assert!(area(1.0, "albedo = 'grey.png', detail_height = 'white.png'") > area(1.0, "albedo = 'grey.png'"));

    let sets = ["albedo = 'red.png', height = 'white.png'", "albedo = 'blue.png', height = 'black.png'"];
    let red = |blend: f32| {
        Shot::of("solid")
            .flat(&format!("patch_size = 8\npatch_blend = 1\nheight_blend = {blend}"), &sets)
            .mean(0..96, 0..96)[0]
    };
    assert!(red(1.0) > red(0.0) + 20);
}

#[test]
fn boundary_blend_fades_into_substances_and_not_into_space() {
    let shot = Shot {
        zoom: 8,
        paints: &[("other", Rect::new(48, 0, 48, 96), 0), ("it", BOX, 0)],
        ..Shot::of("solid")
    };
    let [sharp, soft] = ["", "boundary_blend = 1"].map(|keys| shot.flat(keys, &[]));
    assert_eq!([sharp.at(8 * 64 + 1, 384)[0], sharp.at(8 * 64 - 2, 384)[0]], [0, 128]);
    assert!(soft.at(8 * 64 + 1, 384)[0] > 20);
    assert_eq!(soft.part(240..280, 384..385), sharp.part(240..280, 384..385));
}

#[test]
fn light_response_shapes_outlines_and_dims_in_the_dark() {
    let contrast = |response: f32| {
        let picture =
            Shot::boxed("solid").take(&format!("grain = 0\nrim = 0\nlight_response = {response}"), &[]);
        picture.at(48, 63)[0] - picture.at(48, 32)[0]
    };
    assert!(contrast(0.0) == 0 && contrast(1.0) > 40 && contrast(2.0) > contrast(1.0) + 40);
    for phase in ["solid", "liquid", "gas"] {
        let in_the_dark = |keys| middle(&Shot::of(phase).at_night().take(keys, &[]))[0];
        assert!(
            in_the_dark("") == 0 && in_the_dark("light_response = 0\nabsorption = 0\ngrain = 0") == 128,
            "{phase}"
        );
    }
}

#[test]
fn rim_brightens_edges_and_the_surface_of_a_liquid() {
    for phase in ["solid", "liquid"] {
        let [dull, bright] = [0, 1].map(|rim| Shot::boxed(phase).take(&format!("rim = {rim}"), &[]));
        assert!(
            bright.at(48, 63)[0] > dull.at(48, 63)[0] + 15 && bright.at(48, 48) == dull.at(48, 48),
            "{phase}"
        );
    }
}

#[test]
fn normals_occlusion_and_gloss_respond_to_light_in_base_and_detail_maps() {
    let lit = |keys: &str, maps: &str| {
        middle(
            &Shot::of("solid")
                .take(&format!("grain = 0\n{keys}"), &[&format!("albedo = 'grey.png', {maps}")]),
        )[0]
    };
    let plain = lit("", "weight = 1");
    for detail in ["", "detail_"] {
        assert!(lit("", &format!("{detail}normal = 'faces-up.png'")) > plain + 8, "the light is above");
        assert!(lit("", &format!("{detail}normal = 'faces-up.png', directx_normals = true")) < plain - 20);
        assert!(lit("", &format!("{detail}occlusion = 'black.png'")) < plain - 15);
        let glossy = format!("{detail}normal = 'faces-light.png', {detail}gloss = 'white.png'");
        assert!(lit("", &glossy) > lit("surface_response = 0", &glossy) + 50);
    }
    assert_eq!(
        lit("", "normal = 'faces-light.png', roughness = 'black.png'"),
        lit("", "normal = 'faces-light.png', gloss = 'white.png'")
    );
}

#[test]
fn emission_ignores_the_dark_and_lights_what_is_near() {
    let night = Shot {
        paints: &[("other", Rect::new(0, 0, 96, 32), 0), ("it", BOX, 255)],
        ..Shot::of("solid").at_night()
    };
    let [dark, glowing, heated] =
        ["", "emission = 1", "heat_emission = 1"].map(|keys| night.take(&format!("grain = 0\n{keys}"), &[]));
    assert_eq!([dark.at(48, 48), dark.at(48, 29), dark.at(48, 67)], [[0, 0, 0, 255], [0, 0, 0, 255], [0; 4]]);
    assert!(
        glowing.at(48, 48)[0] >= 128
            && glowing.at(48, 29)[1] > glowing.at(48, 29)[0] + 10
            && glowing.at(48, 67)[0] > 10
    );
    assert!(heated == glowing);
    assert_eq!(middle(&Shot::boxed("solid").at_night().take("heat_emission = 1", &[]))[0], 0, "it is cold");
    let mut no_halo = night;
    no_halo.light.glow = 0.0;
    assert_eq!(no_halo.take("emission = 1", &[]).at(48, 67), [0; 4]);
}

#[test]
fn emission_maps_show_in_the_dark_by_their_response() {
    let glow = |keys: &str, map: &str| {
        middle(
            &Shot::of("solid").at_night().take(keys, &[&format!("albedo = 'grey.png', {map} = 'red.png'")]),
        )
    };
    assert_near(glow("", "emission"), [200, 64, 64, 255]);
    assert_near(glow("emission_response = 0.5", "detail_emission"), [100, 32, 32, 255]);
}

#[test]
fn detail_lies_over_the_base_by_its_tiling_and_strength() {
    let detailed = |more: &str| {
        let set = format!("albedo = 'grey.png', detail_albedo = 'left-bright.png', {more}");
        let picture = Shot::of("solid").flat("mapping = 'repeat'", &[&set]);
        [4, 12, 20, 28].map(|x| picture.at(x, 5)[0])
    };
    assert_near(detailed("detail_tiling = 4"), [171, 85, 171, 85]);
    assert_near(detailed("detail_tiling = 2, detail_strength = 0.5"), [149, 149, 107, 107]);
}

#[test]
fn all_maps_of_a_set_share_one_place() {
    let picture = Shot::of("solid").flat(
        "patch_blend = 0\npatch_size = 16",
        &["albedo = 'left-bright.png', opacity = 'left-white.png', scale = 32"],
    );
    let opaque: Vec<_> = picture.pixels.iter().filter(|pixel| pixel[3] == 255).collect();
    assert!(opaque.len() > 3000 && opaque.iter().all(|pixel| pixel[0] >= 198));
}

#[test]
fn mips_keep_the_light_of_fine_patterns() {
    assert_near(solid("", &["albedo = 'checks.png', scale = 2"]), [188, 188, 188, 255]);
}

#[test]
fn a_set_can_be_a_material() {
    assert_near(
        solid("surface_response = 0", &["material = 'builtin://car-paint'"]),
        [0xa3, 0x12, 0x1a, 255],
    );
    let rock = Shot::of("solid").flat("", &["material = 'builtin://rock'"]);
    assert!(rock.at(10, 10) != rock.at(60, 30) && (rock.mean(0..96, 0..96)[0] - 0x77).abs() < 15);
}
