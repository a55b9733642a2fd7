// The sound waves of `rules/liquid/equation.rs`.

// A node's words of work. The sums before and after a substep take turns, and the yields lie two to a word.
const SUMS = 0u;
const RISE = 2u;
const YIELDS = 3u;
// The stiffness, with the number of the next substep in the upper half. It is 0 for a dry node.
const STIFFNESS_AND_NUMBER = 5u;
const OUTFLOW = 6u;
const GROWTH = 7u;

struct Face {
    width: i32,
    is_open: bool,
    velocity: i32,
    yields: i32,
    excess: i32,
}

fn face_between(low: Loaded, high: Loaded, axis: i32, lift: i32) -> Face {
    let width = aperture(low.load, high.load, select(EAST, NORTH, axis == 1));
    let mass = max(load_mass(low.load) + load_mass(high.load), 16);
    let first = low.node.velocity * i32(low.node.is_wet);
    let second = high.node.velocity * i32(high.node.is_wet);
    let along = select(vec2(first.x, second.x), vec2(first.y, second.y), axis == 1);
    let velocity = FINE * along.x + rounded((along.y - along.x) * (256 * load_mass(high.load) / mass), 4u);
    let weight = flag(axis == 1, head(mass) + rounded(head(load_density(low.load)) * lift, 10u));
    let excess = low.node.pressure - high.node.pressure - weight;
    let is_pinned = (axis == 0) & has(low.load | high.load, Load_EXPOSED) & (abs(velocity) < FINE * PINNED)
        & (max(abs(first.y), abs(second.y)) < CALM)
        & (abs(excess) < 2 * head(max(load_density(low.load), load_density(high.load))));
    let is_shut = is_pinned & !(low.node.is_wet & high.node.is_wet);
    let yields = flag((width > 0) & !is_pinned, (YIELD + mass / 2) / mass);
    return Face(flag(!is_shut, width), width > 0, flag(width > 0, velocity), yields, excess);
}

// A wet node's `Equation` and `Prospect`.
struct Setting {
    yields: vec4<i32>,
    outflow: i32,
    growth: i32,
    velocities: vec3<i32>,
    flags: i32,
}

fn set_up(at: NodePlace, own: Loaded) -> Setting {
    let level = level_of(at, own);
    let mass = load_mass(own.load);
    var setting = Setting();
    var masses = vec4(0);
    var open = vec4(false);
    var support = own.node.pressure;
    for (var side = 0; side < 4; side++) {
        let other = loaded(at + step_to(side));
        let axis = side >> 1u;
        let is_high = (side & 1) != 0;
        var low = other;
        var high = own;
        if is_high {
            low = own;
            high = other;
        }
        let face = face_between(low, high, axis, flag(side == NORTH, level.lift));
        let outwards = select(-face.width, face.width, is_high);
        let force = face.yields * face.excess;
        let velocity = 512 * face.velocity + force * SUBSTEPS;
        let share = SHEAR * min(mass, load_mass(other.load)) / max(mass, 1);
        let shear = flag(face.is_open, 4 * FINE * share) * (other.node.velocity - own.node.velocity);
        let is_this = vec4(side) == vec4(WEST, EAST, SOUTH, NORTH);
        setting.yields = select(setting.yields, vec4(face.width * face.yields), is_this);
        setting.outflow += outwards * 512 * face.velocity;
        setting.growth += force * outwards;
        setting.velocities += select(vec3(velocity, shear.y, 0), vec3(shear.x, velocity, flag(side == NORTH, velocity)), axis == 1);
        setting.flags |= flag(face.width == 2, 1i << u32(side)) | flag(!face.is_open, Prospect_BY_WALL);
        masses = select(masses, vec4(load_mass(other.load)), is_this);
        open = select(open, vec4(face.is_open), is_this);
        support = select(support, max(support, other.node.pressure), side == SOUTH);
    }
    let is_borne = !open[SOUTH] | (2 * support >= head(load_density(own.load)));
    let bulk = select(vec4(0x7fffffff), masses, open);
    let is_exposed = has(own.load, Load_EXPOSED);
    let flies = !is_borne & (max(abs(own.node.velocity.x), own.node.velocity.y) >= FLIGHT);
    let is_thin = masses[WEST] + masses[EAST] <= load_density(own.load);
    let is_stream = is_exposed & is_thin & !is_borne & !flies & (own.node.velocity.y < -STREAM);
    let is_stopped = (is_borne & (own.node.velocity.y < -STREAM) & (bulk[NORTH] > 0))
        | (!open[NORTH] & (own.node.velocity.y > FLIGHT));
    let lands = is_exposed & is_stopped & ((bulk[WEST] | bulk[EAST]) == 0) & (abs(own.node.velocity.x) < CREEP);
    let is_left = select(own.node.velocity.x < 0, (liquid_dither() & 1) == 0, own.node.velocity.x == 0);
    setting.flags |= flag(lands, select(Prospect_LEANS_RIGHT, Prospect_LEANS_LEFT, is_left));
    setting.flags |= flag(is_borne, Prospect_BORNE) | flag(flies, Prospect_FLIES)
        | flag(is_stream & (load_mass(own.load) > masses[NORTH]), Prospect_LAGS)
        | flag(is_exposed & !is_borne & (bulk[WEST] > bulk[EAST]), Prospect_LEANS_LEFT)
        | flag(is_exposed & !is_borne & (bulk[EAST] > bulk[WEST]), Prospect_LEANS_RIGHT)
        | flag(is_exposed & select(own.node.velocity.y <= 0, masses[SOUTH] > masses[NORTH], open[SOUTH]), Prospect_SAGS)
        | flag(level.lift < -LEVEL_UNIT / 4, Prospect_OVERFULL) | flag(level.strain > 0, Prospect_UNDERFULL)
        | flag(abs(level.strain) > Prospect_MOST_STRAIN, Prospect_STRAINED) | (level.stored << 16u);
    return setting;
}

@compute @workgroup_size(256)
fn pressure_set_up(@builtin(global_invocation_id) thread: vec3<u32>) {
    let at = awake_node(thread);
    let own = loaded(at);
    var stiffness = 0;
    if own.node.is_wet {
        let setting = set_up(at, own);
        let yields = dot(setting.yields, vec4(1));
        stiffness = flag(yields > 0, min(STIFFNESS / max(yields, 1), MOST_STIFFNESS));
        set_work(at, YIELDS, joined(setting.yields.xy));
        set_work(at, YIELDS + 1u, joined(setting.yields.zw));
        set_work(at, OUTFLOW, setting.outflow);
        set_work(at, GROWTH, setting.growth);
    }
    set_work(at, STIFFNESS_AND_NUMBER, stiffness);
    set_work(at, SUMS, 0);
    set_work(at, SUMS + 1u, 0);
    set_work(at, RISE, 0);
}

// How far a node's sum of pressures exceeds those of its neighbours, before substep `number`.
fn sum_differences(at: NodePlace, number: i32) -> vec4<i32> {
    let word = SUMS + u32(number & 1);
    var differences = vec4(work(at, word));
    for (var side = 0; side < 4; side++) {
        if is_awake(at + step_to(side)) {
            differences -= work(at + step_to(side), word) * vec4<i32>(vec4(side) == vec4(WEST, EAST, SOUTH, NORTH));
        }
    }
    return differences;
}

@compute @workgroup_size(256)
fn pressure_substep(@builtin(global_invocation_id) thread: vec3<u32>) {
    let at = awake_node(thread);
    let packed = work(at, STIFFNESS_AND_NUMBER);
    if packed == 0 {
        return;
    }
    let number = packed >> 16u;
    let flows = vec4(halves(work(at, YIELDS)), halves(work(at, YIELDS + 1u))) * sum_differences(at, number);
    let outflow = work(at, OUTFLOW) + work(at, GROWTH) * number + flows.x + flows.y + flows.z + flows.w;
    let drop = rounded(within(rounded(outflow, 9u), MOST_OUTFLOW) * (packed & 0xffff), 8u);
    let rise = work(at, RISE) - drop;
    set_work(at, SUMS + u32(~number & 1), work(at, SUMS + u32(number & 1)) + rise - rounded(drop, 3u));
    set_work(at, RISE, rise);
    set_work(at, STIFFNESS_AND_NUMBER, packed + 0x10000);
}
