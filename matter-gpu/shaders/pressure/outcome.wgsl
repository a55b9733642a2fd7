// A node after the substeps, and what its cells are told, as in `rules/liquid/outcome.rs`.

// These take the place of the words of work that only the node itself read.
const NEW_PRESSURE = 3u;
const NEW_VELOCITY = 4u;
const NEW_MEMORY = 5u;
const ORDERS = 6u;

// What slows a node.
struct Drag {
    is_pressed: bool,
    is_by_wall: bool,
    turbulence: i32,
    air: i32,
}

fn dragged(pushed: i32, thickness: i32, is_across: bool, drag: Drag) -> i32 {
    let velocity = within(rounded(pushed, 9u), 1 << 20);
    let share = ((thickness * thickness * thickness) >> 14u) + thickness / 2 + drag.turbulence + flag(drag.is_by_wall, WALL_DRAG);
    let is_rigid = (thickness == RIGID) & (is_across | drag.is_pressed);
    let loss = flag(drag.is_pressed | drag.is_by_wall, rounded(velocity * share, 12u)) + rounded(velocity * drag.air, 8u);
    return flag(!is_rigid, velocity - loss);
}

fn liquid_dither() -> i32 {
    return i32((params.tick.x * ROW_STEP) >> 27u);
}

fn settled(sum: i32, drag: Drag) -> i32 {
    return (sum - flag(drag.is_pressed | drag.is_by_wall, within(rounded(sum, 5u), FRICTION)) + liquid_dither()) >> 5u;
}

fn disturbs_sleepers(at: NodePlace, own: Seen) -> bool {
    var found = false;
    for (var side = 0; side < 4; side++) {
        let other = at + step_to(side);
        if is_node(other) && !is_awake(other) && stored(other, Tile_PRESSURES) != 0 {
            found |= disturbs(own, side, Seen(sense(other).site, node_of(stored(other, Tile_PRESSURES), 0)));
        }
    }
    return found;
}

// Returns the words from `NEW_PRESSURE` to `ORDERS`. It sets the node up again, since the prospects would not fit a binding.
fn outcome(at: NodePlace, own: Loaded) -> vec4<i32> {
    let setting = set_up(at, own);
    let sensed = sense(at);
    let told = setting.flags;
    let rise = work(at, RISE);
    let swing = halves(stored(at, Tile_MEMORIES)).x * SWING_STEP + within(rise, 1 << 22);
    let loss = swing * SWING_LOSS / 256;
    let pressure = within(own.node.pressure + rise - loss, TOP_PRESSURE);

    let is_pressed = 2 * pressure > head(load_mass(own.load));
    let turbulence = flag(is_pressed, clamp(((speed_of(own.node) * speed_of(own.node)) >> 16u) - SMOOTH_FLOW, 0, TURBULENT_DRAG));
    let has_liquid = site_liquids(sensed.site) > 0;
    let is_by_wall = has(told, Prospect_BY_WALL);
    let air = flag(!has_liquid & !is_pressed & !is_by_wall & (own.node.velocity.y < 0), sensed.thickness.y);
    let thickness = select(sensed.thickness.xx, sensed.thickness, has_liquid);
    let drag = Drag(is_pressed, is_by_wall, turbulence, air);
    let yields = setting.yields >> ((vec4(u32(told & 15)) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u));
    let pushes = yields * sum_differences(at, SUBSTEPS) * vec4(-1, 1, -1, 1);
    let pushed = setting.velocities + vec3(pushes.x + pushes.y, pushes.z + pushes.w, pushes.w);
    let across = within(settled(dragged(pushed.x, thickness.x, true, drag), drag), TOP_SPEED);
    let up = clamp(settled(dragged(pushed.y, thickness.y, false, drag), drag), -TOP_FALL, TOP_SPEED);
    let climb = within(dragged(pushed.z, thickness.y, false, drag), 1 << 18);
    let has_level = (told >> 16u) != 0;
    let level = flag(has_level, (told >> 16u) + ((climb + liquid_dither()) >> 5u));

    let is_slow = has_level & (up < SLOW_RISE);
    let is_eager = is_slow & has(told, Prospect_UNDERFULL);
    let role = role_CARRIED | flag(has(own.load, Load_EXPOSED), role_EXPOSED) | flag(is_eager, role_EAGER)
        | flag(!is_eager & (is_slow | has(told, Prospect_OVERFULL)), role_RELUCTANT)
        | flag(has(told, Prospect_BORNE), role_BORNE) | flag(has(told, Prospect_LEANS_LEFT), role_LEANS_LEFT)
        | flag(has(told, Prospect_LEANS_RIGHT), role_LEANS_RIGHT) | flag(has(told, Prospect_SAGS), role_SAGS)
        | flag(has(told, Prospect_LAGS), role_LAGS) | flag(has(told, Prospect_FLIES), role_FLIES);
    let jolt = abs(up - own.node.velocity.y);
    let foam = min(1 + max(abs(across), abs(up)) / (UNIT_SPEED / 2) + jolt / (UNIT_SPEED / 8) / 4 * 4, i32(motion_MOST_FOAM));
    let orders = role | ((own.load & 15) << Orders_CORNERS_AT) | (foam << Orders_FOAM_AT)
        | flag(has(told, Prospect_BORNE) & (max(abs(across), abs(up)) < UNIT_SPEED), Orders_RESTS)
        | flag(has_liquid, Orders_HAS_LIQUID);
    let node = Node(true, pressure, vec2(across, up));
    if (has_level & (abs(climb) >= FINE * STIRRING_RISE)) | has(told, Prospect_STRAINED)
        || (!has(own.load, Load_EXPOSED) && disturbs_sleepers(at, Seen(sensed.site, node))) {
        mark(at * 2, mark_RIPPLING);
    }
    let memory = joined(vec2(clamp((swing - loss) * 3 / (4 * SWING_STEP), -0x8000, 0x7fff), level));
    return vec4(pressure_word(node), joined(node.velocity), memory, orders);
}

@compute @workgroup_size(256)
fn pressure_finish(@builtin(global_invocation_id) thread: vec3<u32>) {
    let at = awake_node(thread);
    let own = loaded(at);
    var words = vec4(0, joined(own.node.velocity), 0, 0);
    if own.node.is_wet {
        words = outcome(at, own);
    }
    set_work(at, NEW_PRESSURE, words.x);
    set_work(at, NEW_VELOCITY, words.y);
    set_work(at, NEW_MEMORY, words.z);
    set_work(at, ORDERS, words.w);
}

fn role_of(cell: Cell, is_part: bool, orders: i32) -> i32 {
    if key_of(cell) == 0u {
        return select(role_AIR, role_HOLE, is_part & !has(orders, role_EXPOSED));
    }
    return select(select(role_BLOCKED, role_GAS, has_key(cell, key_GAS)), flag(is_part, orders & 0xffff), is_fluid(cell));
}

fn ordered_motion(cell: Cell, is_part: bool, orders: i32, up: i32, countdown: u32) -> u32 {
    let was_marked = is_swept(cell) | is_thrown(cell);
    let is_liquid = has_key(cell, key_LIQUID);
    let is_marked = is_part & (is_liquid | (was_marked & !has(orders, Orders_HAS_LIQUID)));
    let earlier = flag(is_swept(cell), i32(motion_of(cell) & motion_MOST_FOAM));
    let faded = earlier - i32((motion_MOST_FOAM + FADING - 1u) / FADING);
    let foam = select(faded, max(field(orders, Orders_FOAM_AT, 5u), earlier - 1), countdown > FADING);
    let rests = is_marked & is_liquid & has(orders, Orders_RESTS);
    if is_marked & (foam > 0) {
        return select(0u, motion_RESTING, rests) | (MAX_SPEED + u32(foam));
    }
    let falling = u32(clamp((UNIT_SPEED / 8 - up) / (UNIT_SPEED / 4), 1, i32(MAX_SPEED)));
    return select(motion_of(cell), select(falling, motion_RESTING, rests), was_marked);
}

// Gives each cell its rider and its marks. The node's new pressure and memory wait where its neighbours read the old.
@compute @workgroup_size(256)
fn pressure_board(@builtin(global_invocation_id) thread: vec3<u32>) {
    let at = awake_node(thread);
    let velocity = work(at, NEW_VELOCITY);
    let orders = work(at, ORDERS);
    show(at, CLAIMED_PRESSURE, work(at, NEW_PRESSURE));
    show(at, WAITING_MEMORY, work(at, NEW_MEMORY));
    for (var corner = 0; corner < 4; corner++) {
        let place = cell_of(at, corner);
        let cell = cell_at(place);
        let is_part = has(orders >> Orders_CORNERS_AT, 1i << u32(corner));
        set_rider(place, Rider(role_of(cell, is_part, orders), velocity));
        let motion = ordered_motion(cell, is_part, orders, velocity >> 16u, ledger.chunks[tile_of(at)].awake_for);
        if motion != motion_of(cell) {
            put(place, with_grain(with_motion(cell, motion), select(grain_of(cell), draw_byte(Purpose_Grain, place), is_thrown(cell))));
        }
    }
}
