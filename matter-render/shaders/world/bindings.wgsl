// What the passes of a world read. Colours are sRGB throughout.

// Places are in cells, with this many bits of fraction.
const FRACTION: u32 = 20u;
const ONE: u32 = 1048576u;
const BLOCK: i32 = 4;

// Bits of Frame.flags.
const CRISP: u32 = 1u;
// Fire, life and grain show.
const NATURAL: u32 = 2u;
const SHOWS_AWAKE: u32 = 4u;
// The cells lie in whole chunks of 64 x 64, one after another, rather than in rows of the world.
const IN_CHUNKS: u32 = 8u;
const STRAIGHT_ALPHA: u32 = 16u;
const LINEAR_TARGET: u32 = 32u;

// One rectangle of one picture, which spans at most 2,000 cells a side.
struct Frame {
    // Premultiplied.
    backdrop: vec4<f32>,
    // Of unit length, towards the light.
    light_direction: vec3<f32>,
    ambient: f32,
    light_color: vec3<f32>,
    glow: f32,
    // From the middle of first_corner to that of first_pixel, and from one pixel to the next.
    start: vec2<u32>,
    stride: vec2<u32>,
    // The cells at texel (0, 0) of what `shade` and `survey` write.
    first_corner: vec2<i32>,
    first_surveyed: vec2<i32>,
    world_size: vec2<i32>,
    // Where the rectangle's bottom-left pixel lies in the target.
    first_pixel: vec2<i32>,
    // 1 if the target's rows run up the world, and -1 if they run down.
    row_direction: i32,
    flags: u32,
    first_life_word: u32,
    // The side of one map. Its mips lie to its right, one under another, and a layer of the arrays holds a square
    // of such maps.
    map_size: u32,
}

// Surface.transparency, where 1 is translucent.
const OPAQUE: u32 = 0u;
const LIQUID: u32 = 2u;
const GAS: u32 = 3u;
// Surface.mapping.
const REPEAT: u32 = 0u;
const STOCHASTIC_PATCH: u32 = 1u;
const WORLD_CLAMP: u32 = 2u;
// Bits of Surface.flags.
const HAS_DEEP_COLOR: u32 = 1u;
const GRANULAR: u32 = 2u;

// Most fields are the keys of their names. The palette has the tint and the temperature in it already.
struct Surface {
    tint: vec3<f32>,
    color_influence: f32,
    mean_color: vec3<f32>,
    temperature_influence: f32,
    deep_color: vec3<f32>,
    absorption: f32,
    grain: f32,
    opacity: f32,
    softness: f32,
    patch_size: f32,
    patch_blend: f32,
    height_blend: f32,
    boundary_blend: f32,
    light_response: f32,
    rim: f32,
    surface_response: f32,
    emission: f32,
    heat_emission: f32,
    emission_response: f32,
    transparency: u32,
    mapping: u32,
    variation_seed: u32,
    first_set: u32,
    set_count: u32,
    flags: u32,
}

const NO_LAYER: u32 = 0xffffffffu;

struct TextureSet {
    repeats: vec2<f32>,
    offset: vec2<f32>,
    detail_tiling: f32,
    detail_strength: f32,
    detail_mean: f32,
    threshold: u32,
    layer: u32,
    detail_layer: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> cells: array<vec2<u32>>;
@group(0) @binding(2) var<storage> palette: array<u32>;
@group(0) @binding(3) var<storage> surfaces: array<Surface>;
@group(0) @binding(4) var<storage> texture_sets: array<TextureSet>;
@group(0) @binding(5) var<storage> awake: array<u32>;
// Albedo and opacity; the normal's x and y, gloss and occlusion; emission and height.
@group(0) @binding(6) var albedos: texture_2d_array<f32>;
@group(0) @binding(7) var shapes: texture_2d_array<f32>;
@group(0) @binding(8) var emissions: texture_2d_array<f32>;

// What `survey` wrote, and what the pass before this one wrote.
@group(1) @binding(0) var surveyed: texture_2d<u32>;
@group(1) @binding(1) var previous: texture_2d<u32>;

fn has(flag: u32) -> bool {
    return (frame.flags & flag) != 0u;
}

// The place of a pixel, from the middle of first_corner.
fn place_of(position: vec4<f32>) -> vec2<u32> {
    let pixels = (vec2<i32>(position.xy) - frame.first_pixel) * vec2(1, frame.row_direction);
    return frame.start + vec2<u32>(pixels) * frame.stride;
}

// Lays a premultiplied colour over the background.
fn finish(color: vec4<f32>) -> vec4<f32> {
    let over = min(color + frame.backdrop * (1.0 - color.a), vec4(1.0));
    let alpha = max(over.a, greatest(over.rgb));
    let straight = over.rgb / max(alpha, 1e-6);
    if has(LINEAR_TARGET) {
        return vec4(srgb_to_linear(straight) * alpha, alpha);
    }
    return vec4(select(over.rgb, straight, has(STRAIGHT_ALPHA)), alpha);
}

@fragment
fn background() -> @location(0) vec4<f32> {
    return finish(vec4(0.0));
}
