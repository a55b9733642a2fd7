//! A material set and palette for mountains, generated from noise.

use glam::{Vec2, Vec3, Vec4};

use super::{MaterialSet, Palette, Role};
use crate::color::from_hex;
use crate::lab::Heights;
use crate::maps::Depth;
use crate::noise::{Lattice, scramble, smoothstep, unit};
use crate::{AssetId, AssetKind, Bundle, Document, Image, Mapping, Material, Problem, Sampler, Slot};

/// The height in metres, the sRGB colour and the roughness at one place.
type Ground = (f32, Vec3, f32);

/// A surface's name, the metres that one repeat covers, its roles, and how it is made.
type Recipe = (&'static str, f32, &'static [Role], fn(Vec2) -> Ground);

const RECIPES: [Recipe; 7] = [
    ("earth", 2.0, &[Role::Ground], earth),
    ("grass", 2.0, &[Role::Grass], grass),
    ("rock", 4.0, &[Role::Rock], |uv| stone(uv, [5, 6], 0.1, 0x77736c)),
    ("cliff", 16.0, &[Role::Cliff], |uv| stone(uv, [4, 11], 0.4, 0x94918c)),
    ("gravel", 1.25, &[Role::Sediment], gravel),
    ("sand", 2.0, &[Role::Sand], sand),
    ("snow", 2.5, &[Role::Snow], snow),
];

/// Seven surfaces with maps of `side` texels, and wet gravel, in a set that covers every role. A unit is a metre.
///
/// The palette is `asset://alpine/palette`.
///
/// # Errors
/// If `side` is not from 16 to 4096.
pub fn alpine(side: u32) -> Result<Bundle, Problem> {
    if !(16..=4096).contains(&side) {
        return Err(Problem::new(
            "alpine",
            "side",
            format!("the value is {side}"),
            "use a number from 16 to 4096",
        ));
    }
    let mut bundle = Bundle::default();
    let mut set =
        MaterialSet { name: "Alpine".into(), required_roles: Role::ALL.into(), ..MaterialSet::default() };
    for (name, metres, roles, ground) in RECIPES {
        let mut material = Material {
            name: Some(format!("Alpine {name}")),
            mapping: Mapping::Triplanar,
            ..Material::default()
        };
        material.parameters.tiling = 1.0 / f64::from(metres);
        material.parameters.macro_variation_strength = if name == "snow" { 0.06 } else { 0.25 };
        for (slot, image) in maps(side, metres, ground) {
            let id = bundle.add_texture(
                &format!("alpine/{name}/{}", slot.keyword()),
                "png",
                image.to_png(),
                Sampler::default(),
            );
            material.textures.insert(slot, id);
        }
        if name == "gravel" {
            let mut wet = Material { name: Some("Alpine wet gravel".into()), ..material.clone() };
            (wet.parameters.base_color, wet.parameters.wetness) = ([0.68, 0.69, 0.7, 1.0], Some(0.7));
            let id = bundle.add_material("alpine/wet_gravel", wet);
            set.roles.extend([Role::WetGround, Role::Underwater].map(|role| (role, id.clone())));
        }
        let id = bundle.add_material(&format!("alpine/{name}"), material);
        set.roles.extend(roles.iter().map(|&role| (role, id.clone())));
    }
    let palette =
        Palette { name: "Alpine".into(), material_set: Some(AssetId::named("alpine/set")), placements: None };
    for (stem, kind, document) in [
        ("alpine/set", AssetKind::MaterialSet, Document::MaterialSet(set)),
        ("alpine/palette", AssetKind::Palette, Document::Palette(palette)),
    ] {
        bundle.add_document(stem, AssetId::named(stem), kind, &document);
    }
    Ok(bundle)
}

fn maps(side: u32, metres: f32, ground: fn(Vec2) -> Ground) -> [(Slot, Image); 5] {
    let mut surface = Vec::new();
    let heights = Heights::new(side, |uv| {
        let (height, color, roughness) = ground(uv);
        surface.push(color.extend(roughness));
        height / metres
    });
    let (lowest, highest) = heights.range();
    let grey = |value: &dyn Fn(u32, u32) -> f32| {
        Image::from_fn([side; 2], 1, Depth::Byte, |x, y| Vec4::splat(value(x, y)))
    };
    // How far the ground round a place rises above it, at two distances.
    let openness = |x: u32, y: u32| {
        let around =
            [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]].map(|way: [i32; 2]| {
                let slope = |reach: u32| {
                    (heights.near(x, y, way.map(|step| step * reach as i32)) - heights.near(x, y, [0, 0]))
                        * side as f32
                        / reach as f32
                };
                slope(side.div_ceil(128)).max(slope(side.div_ceil(48))).clamp(0.0, 1.0)
            });
        1.0 - 0.7 * around.iter().sum::<f32>() / 8.0
    };
    [
        (Slot::Albedo, Image::from_fn([side; 2], 3, Depth::Byte, |x, y| surface[(y * side + x) as usize])),
        (Slot::Normal, heights.normal_map()),
        (Slot::Roughness, grey(&|x, y| surface[(y * side + x) as usize].w)),
        (Slot::AmbientOcclusion, grey(&openness)),
        (Slot::Height, grey(&|x, y| (heights.near(x, y, [0, 0]) - lowest) / (highest - lowest))),
    ]
}

fn noise(uv: Vec2, cells: u32, octaves: u32, seed: u32) -> f32 {
    Lattice::new(cells, seed).fractal(uv, octaves, 0.55)
}

fn warped(uv: Vec2, cells: u32, reach: f32) -> Vec2 {
    uv + Vec2::new(noise(uv, cells, 3, 90), noise(uv, cells, 3, 91)) * reach
}

/// Rounded stones in `share` of the cells: how high one is here, from 0 to 1, and its colour.
fn pebbles(uv: Vec2, cells: u32, share: f32, seed: u32) -> (f32, Vec3) {
    let near = Lattice::new(cells, seed).nearest(warped(uv, cells, 0.12 / cells as f32), 0.85);
    let [kept, size, shade] = [0, 1, 2].map(|draw| unit(scramble(near.bits ^ draw)));
    let dome = (1.0 - (near.first / (0.32 + 0.35 * size)).powi(2)).max(0.0)
        * smoothstep(0.02, 0.3, near.second - near.first);
    let color = from_hex(0x66635f).lerp(from_hex(0xa39b8d), shade) * (0.85 + 0.25 * unit(near.bits));
    (if kept < share { dome.sqrt() * (0.6 + 0.4 * size) } else { 0.0 }, color)
}

fn earth(uv: Vec2) -> Ground {
    let (clods, grit, (stone, stone_color)) =
        (noise(uv, 12, 5, 1), noise(uv, 160, 2, 2), pebbles(uv, 40, 0.1, 3));
    let soil = from_hex(0x5a4733).lerp(from_hex(0x75624a), 0.5 + 0.4 * clods + 0.4 * grit);
    (
        0.012 * clods + 0.001 * grit + 0.01 * stone,
        soil.lerp(stone_color, 0.7 * smoothstep(0.1, 0.4, stone)),
        0.93 - 0.15 * stone,
    )
}

fn grass(uv: Vec2) -> Ground {
    let (tufts, bent) = (noise(uv, 20, 3, 4), warped(uv, 14, 0.012));
    let blades =
        [([220, 36], 5), ([36, 220], 6)].map(|(cells, seed)| Lattice::stretched(cells, seed).smooth(bent));
    let blade = (blades[0] + 0.3 * tufts).max(blades[1] - 0.3 * tufts);
    let green = from_hex(0x4f6e2c).lerp(from_hex(0x7d8340), smoothstep(-0.5, 1.2, noise(uv, 9, 4, 7)));
    (0.008 * tufts + 0.003 * blade, green * (0.88 + 0.35 * blade + 0.1 * tufts), 0.8 - 0.15 * blade)
}

/// Tilted slabs with cracks between them.
fn stone(uv: Vec2, slabs: [u32; 2], depth: f32, color: u32) -> Ground {
    let (bent, weathering) = (warped(uv, 6, 0.018), noise(uv, 8, 6, 8));
    let [(large, crack, shade), (small, fissure, _)] = [1, 3].map(|finer| {
        let near = Lattice::stretched(slabs.map(|count| count * finer), 8 + finer).nearest(bent, 0.9);
        let tilt = Vec2::new(unit(near.bits), unit(scramble(near.bits))) - 0.5;
        let edge = near.second - near.first;
        (
            (0.25 + near.offset.dot(tilt) + 0.4 * tilt.x) * smoothstep(0.0, 0.22, edge),
            smoothstep(0.05, 0.0, edge),
            tilt.y * smoothstep(0.0, 0.1, edge),
        )
    });
    // Only some of the joints have opened.
    let open = smoothstep(-0.3, 0.5, noise(uv, 5, 2, 12)) * (crack + 0.4 * fissure);
    let tone = 1.0 + 0.14 * weathering + 0.12 * shade + 0.1 * noise(uv, 128, 2, 13) - 0.3 * open;
    let stained = from_hex(color).lerp(from_hex(0x837258), 0.5 * smoothstep(0.1, 0.9, noise(uv, 6, 4, 14)));
    (
        depth * (0.7 * large + 0.18 * small + 0.3 * weathering - 0.08 * open),
        stained * tone,
        0.82 + 0.1 * weathering,
    )
}

fn gravel(uv: Vec2) -> Ground {
    let (grit, (large, large_color), (small, small_color)) =
        (noise(uv, 128, 2, 15), pebbles(uv, 22, 0.6, 16), pebbles(uv, 56, 0.95, 17));
    let under = from_hex(0x574f45).lerp(small_color, smoothstep(0.05, 0.4, small));
    let color = under.lerp(large_color, smoothstep(0.1, 0.35, large)) * (1.0 + 0.12 * grit);
    ((0.018 * large).max(0.007 * small) + 0.0004 * grit, color, 0.9 - 0.2 * large)
}

fn sand(uv: Vec2) -> Ground {
    let phase = 14.0 * uv.y + 2.0 * uv.x + 0.9 * noise(uv, 4, 2, 18);
    let ripple =
        smoothstep(0.0, 0.5, (phase - phase.round()).abs()) * smoothstep(-0.9, 0.6, noise(uv, 5, 1, 19));
    let grain = noise(uv, 200, 2, 20);
    let color = from_hex(0xbba57c) * (0.96 + 0.05 * ripple + 0.08 * grain + 0.03 * noise(uv, 10, 3, 21));
    (0.011 * ripple + 0.0005 * grain, color, 0.9)
}

fn snow(uv: Vec2) -> Ground {
    let (drift, crust) = (Lattice::stretched([4, 7], 22).fractal(uv, 5, 0.45), noise(uv, 140, 2, 23));
    (
        0.03 * drift + 0.0008 * crust,
        from_hex(0xe2e8f1).lerp(from_hex(0xf3f5f8), 0.5 + 0.4 * drift + 0.3 * crust),
        0.62 + 0.2 * crust,
    )
}
