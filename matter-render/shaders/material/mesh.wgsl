// One material on a mesh, whose instances sway in the wind.

@group(1) @binding(0) var<uniform> own_material: Material;
@group(1) @binding(1) var albedo_map: texture_2d<f32>;
@group(1) @binding(2) var normal_map: texture_2d<f32>;
@group(1) @binding(3) var roughness_map: texture_2d<f32>;
@group(1) @binding(4) var metallic_map: texture_2d<f32>;
@group(1) @binding(5) var occlusion_map: texture_2d<f32>;
@group(1) @binding(6) var detail_normal_map: texture_2d<f32>;
@group(1) @binding(7) var emissive_map: texture_2d<f32>;
@group(1) @binding(8) var relief_map: texture_2d<f32>;
@group(1) @binding(9) var albedo_sampler: sampler;
@group(1) @binding(10) var normal_sampler: sampler;
@group(1) @binding(11) var roughness_sampler: sampler;
@group(1) @binding(12) var metallic_sampler: sampler;
@group(1) @binding(13) var occlusion_sampler: sampler;
@group(1) @binding(14) var detail_normal_sampler: sampler;
@group(1) @binding(15) var emissive_sampler: sampler;
@group(1) @binding(16) var relief_sampler: sampler;

// `index` is that of the map's bit, and `place` has uv and its footprint.
fn map_or(map: texture_2d<f32>, how: sampler, index: u32, place: vec3<f32>, otherwise: vec4<f32>) -> vec4<f32> {
    if (own_material.maps & (1u << index)) == 0u {
        return otherwise;
    }
    let texel = textureSampleLevel(map, how, place.xy, mip_level(textureDimensions(map), place.z));
    return select(texel, vec4(srgb_to_linear(texel.rgb), texel.a), (own_material.live_maps & (1u << index)) != 0u);
}

fn fetch(material: Material, uv: vec2<f32>, footprint: f32) -> Texels {
    let place = vec3(uv, footprint);
    let level = vec4(0.5, 0.5, 1.0, 1.0);
    let green = vec3(1.0, material.green, 1.0);
    let scale = vec3(vec2(material.normal_scale), 1.0);
    let mapped = load_normal(map_or(normal_map, normal_sampler, 1u, place, level)) * green * scale;
    let relief = load_normal(map_or(relief_map, relief_sampler, 7u, place, level));
    let finer = place * material.detail_tiling;
    let detail = load_normal(map_or(detail_normal_map, detail_normal_sampler, 5u, finer, level)) * green;
    return Texels(
        map_or(albedo_map, albedo_sampler, 0u, place, vec4(1.0)),
        map_or(emissive_map, emissive_sampler, 6u, place, vec4(1.0)).rgb,
        vec4(
            map_or(occlusion_map, occlusion_sampler, 4u, place, material.unmapped.xxxx).x,
            map_or(roughness_map, roughness_sampler, 2u, place, material.unmapped.yyyy).x,
            map_or(metallic_map, metallic_sampler, 3u, place, material.unmapped.zzzz).x,
            material.unmapped.w,
        ),
        overlaid(
            overlaid(strengthened(mapped, material.normal_strength), relief),
            strengthened(detail, material.detail_strength),
        ),
    );
}

// What to add to a vertex that is `local_y` above the root of the copy at `root`.
fn wind(material: Material, local_y: f32, root: vec3<f32>) -> vec3<f32> {
    let bend = saturate(local_y / material.wind_height);
    let phase = 0.11 * root.x + 0.07 * root.z + 0.25 * value_noise(root.xz * 4.0);
    let angle = (fract(material.wind_cycle - phase + 0.5) - 0.5) * 2.0 * PI;
    let sway = vec3(0.8, 0.0, 0.6) * sin(angle) + vec3(-0.6, 0.0, 0.8) * 0.25 * sin(2.0 * angle);
    return sway * material.wind_strength * bend * bend;
}

fn turned(vector: vec3<f32>, heading: vec2<f32>) -> vec3<f32> {
    return vec3(heading.x * vector.x + heading.y * vector.z, vector.y, heading.x * vector.z - heading.y * vector.x);
}

// An instance has its root and scale, and the cosine and sine of its turn about y.
@vertex
fn mesh_vertex(vertex: Vertex, @location(5) root: vec4<f32>, @location(6) heading: vec2<f32>) -> Varyings {
    let position =
        root.xyz + turned(vertex.position.xyz, heading) * root.w + wind(own_material, vertex.position.y, root.xyz);
    let tangent = vec4(turned(vertex.tangent.xyz, heading), vertex.tangent.w);
    let normal = turned(vertex.normal, heading);
    return project(Vertex(vec4(position, vertex.position.w / root.w), normal, tangent, vertex.uv, vertex.tint));
}

@fragment
fn mesh_fragment(varyings: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let inputs = evaluate(own_material, point_of(varyings, is_front));
    if inputs.is_cut_out {
        discard;
    }
    return lit_on_stage(inputs, varyings.position.xyz);
}
