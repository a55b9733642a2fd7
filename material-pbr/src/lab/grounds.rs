//! What each generated surface is at one place.

use glam::{Vec2, Vec3};

use crate::color::from_hex;
use crate::noise::{Lattice, scramble, smoothstep, unit};

/// The height in metres, the sRGB colour and the roughness.
pub type Ground = (f32, Vec3, f32);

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

pub fn earth(uv: Vec2) -> Ground {
    let (clods, grit, (stone, stone_color)) =
        (noise(uv, 12, 5, 1), noise(uv, 160, 2, 2), pebbles(uv, 40, 0.1, 3));
    let soil = from_hex(0x5a4733).lerp(from_hex(0x75624a), 0.5 + 0.4 * clods + 0.4 * grit);
    (
        0.012 * clods + 0.001 * grit + 0.01 * stone,
        soil.lerp(stone_color, 0.7 * smoothstep(0.1, 0.4, stone)),
        0.93 - 0.15 * stone,
    )
}

pub fn grass(uv: Vec2) -> Ground {
    let (tufts, bent) = (noise(uv, 20, 3, 4), warped(uv, 14, 0.012));
    let blades =
        [([220, 36], 5), ([36, 220], 6)].map(|(cells, seed)| Lattice::stretched(cells, seed).smooth(bent));
    let blade = (blades[0] + 0.3 * tufts).max(blades[1] - 0.3 * tufts);
    let green = from_hex(0x4f6e2c).lerp(from_hex(0x7d8340), smoothstep(-0.5, 1.2, noise(uv, 9, 4, 7)));
    (0.008 * tufts + 0.003 * blade, green * (0.88 + 0.35 * blade + 0.1 * tufts), 0.8 - 0.15 * blade)
}

/// Tilted slabs with cracks between them.
pub fn stone(uv: Vec2, slabs: [u32; 2], depth: f32, color: u32) -> Ground {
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

pub fn gravel(uv: Vec2) -> Ground {
    let (grit, (large, large_color), (small, small_color)) =
        (noise(uv, 128, 2, 15), pebbles(uv, 22, 0.6, 16), pebbles(uv, 56, 0.95, 17));
    let under = from_hex(0x574f45).lerp(small_color, smoothstep(0.05, 0.4, small));
    let color = under.lerp(large_color, smoothstep(0.1, 0.35, large)) * (1.0 + 0.12 * grit);
    ((0.018 * large).max(0.007 * small) + 0.0004 * grit, color, 0.9 - 0.2 * large)
}

pub fn sand(uv: Vec2) -> Ground {
    let phase = 14.0 * uv.y + 2.0 * uv.x + 0.9 * noise(uv, 4, 2, 18);
    let ripple =
        smoothstep(0.0, 0.5, (phase - phase.round()).abs()) * smoothstep(-0.9, 0.6, noise(uv, 5, 1, 19));
    let grain = noise(uv, 200, 2, 20);
    let color = from_hex(0xbba57c) * (0.96 + 0.05 * ripple + 0.08 * grain + 0.03 * noise(uv, 10, 3, 21));
    (0.011 * ripple + 0.0005 * grain, color, 0.9)
}

pub fn snow(uv: Vec2) -> Ground {
    let (drift, crust) = (Lattice::stretched([4, 7], 22).fractal(uv, 5, 0.45), noise(uv, 140, 2, 23));
    (
        0.03 * drift + 0.0008 * crust,
        from_hex(0xe2e8f1).lerp(from_hex(0xf3f5f8), 0.5 + 0.4 * drift + 0.3 * crust),
        0.62 + 0.2 * crust,
    )
}

/// Ridges that run up the image.
pub fn bark(uv: Vec2) -> Ground {
    let near = Lattice::stretched([22, 4], 24).nearest(warped(uv, 8, 0.008), 0.9);
    let (ridge, fibre) = (
        smoothstep(0.0, 0.35, near.second - near.first),
        Lattice::stretched([70, 7], 25).fractal(uv, 2, 0.5),
    );
    let tone = 0.68 + 0.32 * ridge + 0.12 * fibre + 0.14 * (unit(near.bits) - 0.5) * ridge;
    (0.008 * ridge + 0.0015 * fibre, from_hex(0x84593a) * tone, 0.85)
}

/// Small leaves in clumps.
pub fn leaves(uv: Vec2) -> Ground {
    let bent = warped(uv, 20, 0.01);
    let [(clump, _), (leaf, shade)] = [7, 26].map(|cells| {
        let near = Lattice::new(cells, 26).nearest(bent, 0.95);
        ((1.0 - 1.3 * near.first * near.first).max(0.0), unit(near.bits))
    });
    let green = from_hex(0x3f7a2c).lerp(from_hex(0x6c9c38), shade);
    (0.04 * clump + 0.011 * leaf, green * (0.55 + 0.3 * leaf + 0.25 * clump), 0.6)
}

/// A place in rows of blocks, every other row shifted: how far in it is on each axis, and its block's shade.
fn courses(uv: Vec2, [across, down]: [u32; 2]) -> (Vec2, f32) {
    let (counts, row) = (Vec2::new(across as f32, down as f32), (uv.y * down as f32) as u32);
    let place = uv * counts + Vec2::X * 0.5 * (row % 2) as f32;
    let inset = (0.5 - (place - place.floor() - 0.5).abs()) / counts;
    (inset, unit(scramble(row * across + place.x as u32 % across + 1)))
}

/// Riveted sheets of brushed steel.
pub fn plates(uv: Vec2) -> Ground {
    let ((inset, shade), brush) = (courses(uv, [2, 4]), Lattice::stretched([4, 90], 27).fractal(uv, 2, 0.6));
    let (sheet, rivet) =
        (smoothstep(0.002, 0.012, inset.min_element()), smoothstep(0.02, 0.008, (inset - 0.04).length()));
    let tone = (0.65 + 0.35 * sheet) * (0.94 + 0.1 * shade + 0.04 * brush + 0.05 * noise(uv, 5, 3, 28));
    (0.008 * sheet + 0.012 * rivet + 0.0004 * brush, from_hex(0x9aa2ac) * tone, 0.4 + 0.1 * brush)
}

pub fn bricks(uv: Vec2) -> Ground {
    let ((inset, shade), wear) = (courses(uv, [4, 8]), noise(uv, 24, 4, 29));
    let brick = smoothstep(0.003, 0.014, inset.min_element() + 0.002 * wear);
    let clay = from_hex(0x9c5640) * (0.86 + 0.24 * shade + 0.08 * wear);
    (0.012 * brick + 0.003 * wear, from_hex(0x55493f).lerp(clay, brick), 0.88)
}

/// Facets of ice with pale cracks between them.
pub fn frost(uv: Vec2) -> Ground {
    let near = Lattice::stretched([5, 7], 30).nearest(warped(uv, 9, 0.006), 0.95);
    let (edge, tilt) =
        (near.second - near.first, Vec2::new(unit(near.bits), unit(scramble(near.bits))) - 0.5);
    let (crack, cloud) = (smoothstep(0.06, 0.0, edge), noise(uv, 8, 4, 31));
    let color = from_hex(0xa8d0e8).lerp(from_hex(0xeef8ff), 0.3 + 0.5 * crack + 0.15 * cloud + 0.3 * tilt.x);
    (0.06 * near.offset.dot(tilt) * smoothstep(0.0, 0.15, edge) + 0.002 * cloud, color, 0.2 + 0.3 * crack)
}

/// Cooling rafts on molten rock.
pub fn crust(uv: Vec2) -> Ground {
    let near = Lattice::new(7, 32).nearest(warped(uv, 7, 0.035), 0.95);
    let raft = smoothstep(0.0, 0.5, near.second - near.first + 0.14 * noise(uv, 18, 3, 33));
    let cooled = raft * (0.55 + 0.45 * unit(near.bits));
    (0.01 * raft, from_hex(0xffb040).lerp(from_hex(0xc83408), cooled), 0.8)
}

/// The net of light in shallow water.
pub fn ripples(uv: Vec2) -> Ground {
    let near = Lattice::stretched([5, 9], 34).nearest(warped(uv, 6, 0.04), 0.9);
    let (net, swell) = (smoothstep(0.35, 0.0, near.second - near.first).powi(2), noise(uv, 4, 2, 35));
    (0.008 * swell, from_hex(0x4a86b8) * (0.97 + 0.08 * net + 0.035 * swell), 0.6)
}
