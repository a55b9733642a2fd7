// What comes before and after the meshes of a preview.

// Two by two for each pixel, in linear light.
@group(1) @binding(0) var samples: texture_2d<f32>;

@fragment
fn backdrop(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let place = (position.xy / stage.size * 2.0 - 1.0) * vec2(1.0, -1.0);
    let along = place / vec2(dot(stage.right, stage.right), dot(stage.up, stage.up));
    let ray = stage.forward + stage.right * along.x + stage.up * along.y;
    let square = vec2<u32>(position.xy) / max(u32(stage.checker), 1u);
    let shade = select(1.0, 0.4, stage.checker > 0.0 && ((square.x + square.y) & 1u) == 1u);
    return vec4(min(environment(normalize(ray), stage.backdrop_blur) * shade * stage.exposure, vec3(1000.0)), 1.0);
}

// Leaves all but the brightest colours as they are, and takes those towards white.
fn tone_mapped(color: vec3<f32>) -> vec3<f32> {
    let peak = max(greatest(color), 0.7);
    let fitted = 1.0 - 0.09 / (peak - 0.4);
    return mix(vec3(fitted), color * fitted / peak, 1.0 / (1.0 + 0.2 * (peak - fitted)));
}

@fragment
fn develop(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    var mean = vec3(0.0);
    for (var index = 0; index < 4; index++) {
        mean +=
            tone_mapped(textureLoad(samples, vec2<i32>(position.xy) * 2 + vec2(index & 1, index >> 1u), 0).rgb) / 4.0;
    }
    let encoded = select(1.055 * pow(mean, vec3(1.0 / 2.4)) - 0.055, mean * 12.92, mean <= vec3(0.0031308));
    return vec4(select(encoded, mean, stage.is_linear_target != 0u), 1.0);
}
