// Places a mesh on the stage, and lights what a material gives.

struct Vertex {
    // With how far uv changes in one unit.
    @location(0) position: vec4<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) tangent: vec4<f32>,
    @location(3) uv: vec2<f32>,
    @location(4) tint: vec3<f32>,
}

struct Varyings {
    @builtin(position) projected: vec4<f32>,
    @location(0) position: vec4<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) tangent: vec4<f32>,
    @location(3) uv: vec2<f32>,
    @location(4) tint: vec3<f32>,
}

// `vertex` is in the world's space. Depth runs from 0 at half a unit to 1 far away.
fn project(vertex: Vertex) -> Varyings {
    let ray = vertex.position.xyz - stage.eye;
    let distance = dot(ray, stage.forward);
    let projected = vec4(dot(ray, stage.right), dot(ray, stage.up), distance - 0.5, distance);
    return Varyings(projected, vertex.position, vertex.normal, vertex.tangent, vertex.uv, vertex.tint);
}

fn point_of(varyings: Varyings, is_front: bool) -> SurfacePoint {
    let ray = stage.eye - varyings.position.xyz;
    let normal = normalize(varyings.normal) * select(-1.0, 1.0, is_front);
    let footprint = stage.sample_angle * length(ray) / sqrt(max(abs(dot(normal, normalize(ray))), 0.05));
    return SurfacePoint(
        varyings.position.xyz,
        footprint,
        normal,
        footprint * varyings.position.w,
        varyings.tangent,
        vec4(varyings.tint, 1.0),
        varyings.uv,
    );
}

// Linear and premultiplied.
fn lit_on_stage(inputs: ShadingInputs, position: vec3<f32>) -> vec4<f32> {
    let view = normalize(stage.eye - position);
    var light = ambient_light(inputs, view);
    for (var index = 0; index < 3; index++) {
        light += direct_light(inputs, view, stage.directions[index].xyz, stage.irradiances[index].xyz);
    }
    return vec4(min(light * stage.exposure, vec3(1000.0)), 1.0) * saturate(inputs.alpha);
}
