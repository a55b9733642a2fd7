// material-pbr's BRDF: glTF 2.0 with a clear coat, and the energy that it loses or gains put right.

const PI: f32 = 3.14159265;
const DIELECTRIC: f32 = 0.04;

// 33 rows of roughness by 65 angles, and then a row of 129 means. Each has the light that one bounce loses, and
// what it returns weighted by Schlick's term.
@group(0) @binding(1) var energy: texture_2d<f32>;

fn energy_along(row: i32, columns: i32, share: f32) -> vec2<f32> {
    let place = share * f32(columns - 1);
    let column = min(i32(place), columns - 2);
    return mix(
        textureLoad(energy, vec2(column, row), 0).xy,
        textureLoad(energy, vec2(column + 1, row), 0).xy,
        place - f32(column),
    );
}

fn energy_at(any_roughness: f32, any_cosine: f32) -> vec2<f32> {
    let roughness = clamp(any_roughness, MIN_ROUGHNESS, 1.0);
    let cosine = saturate(any_cosine);
    let place = (roughness - MIN_ROUGHNESS) / (1.0 - MIN_ROUGHNESS) * 32.0;
    let row = min(i32(place), 31);
    let share = 0.5 * cosine * (1.0 + (1.0 + roughness * roughness) / (cosine + roughness * roughness));
    return max(mix(energy_along(row, 65, share), energy_along(row + 1, 65, share), place - f32(row)), vec2(0.0));
}

fn mean_energy(roughness: f32) -> vec2<f32> {
    let found = energy_along(33, 129, saturate(1.0 - log(roughness) / log(MIN_ROUGHNESS)));
    return vec2(max(found.x, 1e-12), found.y);
}

fn grazing(cosine: f32) -> f32 {
    let rest = saturate(1.0 - cosine);
    return rest * rest * rest * rest * rest;
}

fn fresnel(head_on: vec3<f32>, weight: f32) -> vec3<f32> {
    return head_on + (1.0 - head_on) * weight;
}

// The colour of the light that has bounced between microfacets more than once.
fn rebounded(head_on: vec3<f32>, mean: vec2<f32>) -> vec3<f32> {
    let average = fresnel(head_on, 1.0 / 21.0);
    return average * average * (1.0 - mean.x) / (1.0 - average * mean.x);
}

fn specular_albedo(head_on: vec3<f32>, albedo: vec2<f32>, mean: vec2<f32>) -> vec3<f32> {
    return head_on * (1.0 - albedo.x) + (1.0 - head_on) * albedo.y + rebounded(head_on, mean) * albedo.x;
}

fn entering(albedo: vec2<f32>, mean: vec2<f32>) -> f32 {
    return max(1.0 - specular_albedo(vec3(DIELECTRIC), albedo, mean).x, 0.0);
}

// One GGX lobe with a Fresnel term of 1.
struct Lobe {
    single: f32,
    rebound: f32,
    seen: vec2<f32>,
    lit: vec2<f32>,
    mean: vec2<f32>,
}

fn lobe_of(normal: vec3<f32>, roughness: f32, view: vec3<f32>, light: vec3<f32>, halfway: vec3<f32>) -> Lobe {
    let cosines = vec2(max(dot(normal, view), 1e-5), max(dot(normal, light), 0.0));
    let alpha = roughness * roughness;
    let sideways = cross(normal, halfway);
    let along = alpha * dot(normal, halfway);
    let root = alpha / (dot(sideways, sideways) + along * along);
    let masked = sqrt(alpha * alpha + (1.0 - alpha * alpha) * cosines * cosines);
    let seen = energy_at(roughness, cosines.x);
    let lit = energy_at(roughness, cosines.y);
    let mean = mean_energy(roughness);
    return Lobe(root * root / PI * 0.5 / dot(cosines.yx, masked), seen.x * lit.x / (PI * mean.x), seen, lit, mean);
}

fn coat_weight(inputs: ShadingInputs, view: vec3<f32>) -> f32 {
    return inputs.clearcoat * mix(DIELECTRIC, 1.0, grazing(abs(dot(inputs.coat_normal, view))));
}

// Without the cosine, for unit directions that point away from the surface.
fn brdf(inputs: ShadingInputs, view: vec3<f32>, light: vec3<f32>) -> vec3<f32> {
    if !inputs.is_lit || dot(inputs.coat_normal, view) <= 0.0 {
        return vec3(0.0);
    }
    let halfway = unit_or(view + light, inputs.normal);
    let lobe = lobe_of(inputs.normal, inputs.roughness, view, light, halfway);
    let diffuse = inputs.base_color * entering(lobe.seen, lobe.mean) / PI;
    var base = diffuse * (1.0 - inputs.metallic) * inputs.transmission;
    if dot(inputs.normal, light) > 0.0 {
        let weight = grazing(dot(view, halfway));
        let metal =
            fresnel(inputs.base_color, weight) * lobe.single + rebounded(inputs.base_color, lobe.mean) * lobe.rebound;
        let gloss =
            fresnel(vec3(DIELECTRIC), weight) * lobe.single + rebounded(vec3(DIELECTRIC), lobe.mean) * lobe.rebound;
        let scattered =
            diffuse * (1.0 - inputs.transmission) * entering(lobe.lit, lobe.mean) / entering(lobe.mean, lobe.mean);
        base = mix(gloss + scattered, metal, inputs.metallic);
    }
    let coat = coat_weight(inputs, view);
    base *= 1.0 - coat;
    if coat > 0.0 && dot(inputs.coat_normal, light) > 0.0 {
        let film = lobe_of(inputs.coat_normal, inputs.coat_roughness, view, light, halfway);
        base += coat * (film.single + film.rebound);
    }
    return base;
}

// What one light adds. Bumps catch no light from behind the surface itself.
fn direct_light(inputs: ShadingInputs, view: vec3<f32>, light: vec3<f32>, irradiance: vec3<f32>) -> vec3<f32> {
    let side = select(1.0, -1.0, dot(inputs.coat_normal, light) < 0.0);
    return brdf(inputs, view, light) * irradiance * max(dot(inputs.normal, light) * side, 0.0);
}

// A rough lobe leans from the mirror direction towards the normal.
fn reflection(view: vec3<f32>, normal: vec3<f32>, roughness: f32) -> vec3<f32> {
    return environment(unit_or(mix(reflect(-view, normal), normal, roughness * roughness), normal), roughness);
}

// What the surroundings add, with the emission.
fn ambient_light(inputs: ShadingInputs, view: vec3<f32>) -> vec3<f32> {
    if !inputs.is_lit {
        return inputs.base_color + inputs.emission;
    }
    let coat = coat_weight(inputs, view);
    let seen = energy_at(inputs.roughness, dot(inputs.normal, view));
    let mean = mean_energy(inputs.roughness);
    let specular = mix(
        specular_albedo(vec3(DIELECTRIC), seen, mean),
        specular_albedo(inputs.base_color, seen, mean),
        inputs.metallic,
    );
    let diffuse = inputs.base_color * (1.0 - inputs.metallic) * entering(seen, mean);
    let scattered = mix(environment(inputs.normal, 1.0), environment(-inputs.normal, 1.0), inputs.transmission);
    let base = specular * reflection(view, inputs.normal, inputs.roughness) + diffuse * scattered;
    let film = reflection(view, inputs.coat_normal, inputs.coat_roughness);
    return mix(base, film, coat) * inputs.occlusion + inputs.emission * (1.0 - coat);
}
