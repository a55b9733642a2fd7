// What Pressure sees of a node's four cells, as in `rules/liquid/site.rs`.

fn mass_of(id: u32) -> i32 {
    let density = min(substance_density(id), MOST_MASS * MASS_UNIT);
    return i32(max((density + MASS_UNIT / 2u) / MASS_UNIT, LEAST_MASS));
}

fn thickness_of(id: u32) -> vec2<i32> {
    let flow = i32(substance_flow_chance(id));
    let own = vec2(255 - flow + (255 - i32(substance_reach(id))) / 2, 255 - i32(substance_pressure_chance(id)));
    let of_liquid = select(min(own, vec2(RIGID - 1)), vec2(RIGID), flow == 0);
    return select(vec2(0), of_liquid, (substance_key(id) & key_LIQUID) != 0u);
}

fn is_wall(cell: Cell) -> bool {
    return has_key(cell, key_SOLID) | (has_key(cell, key_POWDER) & is_resting(cell) & !is_afloat(cell));
}

fn is_fluid(cell: Cell) -> bool {
    return has_key(cell, key_LIQUID) | is_afloat(cell) | is_swept(cell) | is_bubble(cell);
}

fn capacity(corners: i32) -> i32 { return countOneBits(corners & 15); }
fn site_fluid(site: i32) -> i32 { return field(site, Site_FLUID_AT, 3u); }
fn site_liquids(site: i32) -> i32 { return field(site, Site_LIQUIDS_AT, 3u); }
fn site_density(site: i32) -> i32 { return 4 * field(site, Site_MASS_AT, 10u); }
fn site_mass(site: i32) -> i32 { return site_density(site) * site_fluid(site) / max(capacity(site), 1); }

// For two sites or two loads, whose lowest bits are their open corners.
fn aperture(own: i32, other: i32, side: i32) -> i32 {
    let is_high = (side & 1) != 0;
    let is_upright = side >= SOUTH;
    let facing = select(other, own, is_high) >> select(1u, 2u, is_upright);
    return capacity(facing & select(own, other, is_high) & select(5, 3, is_upright));
}

struct Sensed {
    site: i32,
    newcomers: i32,
    impulse: vec2<i32>,
    thickness: vec2<i32>,
}

fn sense(at: NodePlace) -> Sensed {
    var corners = 0;
    var fluids = 0;
    for (var corner = 0; corner < 4; corner++) {
        let cell = head_at(cell_of(at, corner));
        corners |= i32(!is_wall(cell)) << u32(corner);
        fluids |= i32(is_fluid(cell)) << u32(corner);
    }
    let floors = ~corners | fluids;
    corners = select(corners, corners & 3, (corners == 9) | (corners == 6));
    var sensed = Sensed();
    var liquids = 0;
    var mass = 0;
    var slowest = MAX_SPEED;
    for (var left = corners; left != 0; left &= left - 1) {
        let cell = cell_at(cell_of(at, firstTrailingBit(left)));
        let motion = i32(motion_of(cell));
        let is_liquid = has_key(cell, key_LIQUID);
        let is_free = is_liquid & (motion_of(cell) <= MAX_SPEED);
        let is_new_powder = (key_of(cell) != 0u) & (motion == 0);
        sensed.site |= flag(!is_fluid(cell) & !has_key(cell, key_GAS) & !is_new_powder, Site_VACANT)
            | flag(is_swept(cell), Site_SWEPT)
            | flag(is_thrown(cell), Site_THROWN) | flag(is_liquid & (motion != 0), Site_TRIED)
            | flag(is_free & (motion != 0), Site_FALLING);
        if is_fluid(cell) {
            liquids += i32(is_liquid);
            mass += mass_of(id_of(cell));
            sensed.thickness = max(sensed.thickness, thickness_of(id_of(cell)));
            slowest = min(slowest, select(MAX_SPEED, top_speed(id_of(cell)), has_key(cell, key_POWDER)));
            sensed.newcomers += i32(is_thrown(cell) | is_free);
            let thrown = vec2((i32(grain_of(cell)) << 24u) >> 24u, (motion << 26u) >> 26u);
            let steps = select(vec2(0, -flag(is_free, motion)), thrown, is_thrown(cell));
            sensed.impulse += steps * (UNIT_SPEED / vec2(THROW_STEPS_ACROSS, THROW_STEPS_UP));
        }
    }
    let fluid = capacity(fluids & corners);
    if (fluid > 0) & (liquids == 0) {
        sensed.thickness = vec2(POWDER_THICKNESS, flag(slowest < MAX_SPEED, i32(255u / slowest)));
    }
    var lowest = 2;
    var highest = 0;
    for (var column = 0u; column < 2u; column++) {
        if has(corners >> column, 4) {
            let height = select((floors >> column) & 1, 2, has(fluids >> column, 4));
            lowest = min(lowest, height);
            highest = max(highest, height);
        }
    }
    let is_full = (fluid > 0) & (fluid == capacity(corners));
    sensed.site |= flag(is_full & (4 * liquids >= 3 * fluid), Site_DENSE) | flag(is_full & (liquids == fluid), Site_PURE)
        | (fluid << Site_FLUID_AT) | (liquids << Site_LIQUIDS_AT) | (lowest << Site_LOWEST_AT) | (highest << Site_HIGHEST_AT)
        | ((mass / max(fluid, 1)) << Site_MASS_AT);
    sensed.site = flag(corners != 0, sensed.site | corners);
    return sensed;
}

@compute @workgroup_size(256)
fn pressure_sense(@builtin(global_invocation_id) thread: vec3<u32>) {
    let at = awake_node(thread);
    let site = sense(at).site;
    let last = params.size.x - 1;
    let at_open_edges = flag((at.y == 0) & runs(Mode_OpenFloor), 3) | flag((at.x == 0) & runs(Mode_OpenLeft), 5)
        | flag((at.x == last / 2) & runs(Mode_OpenRight), 5i << u32(last & 1));
    show(at, SITE, select(site, (site & 15) | Site_VACANT | Site_DRAIN, has(site, at_open_edges)));
}
