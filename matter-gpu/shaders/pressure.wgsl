// Pressure: moves the cells, as in `rules/liquid/carry.rs`, by the velocities that the files in `pressure/` work out.

// Takes the place of `LOAD`.
const WAITING_MEMORY = 3u;

// What goes with a cell during the sweeps.
struct Rider {
    role: i32,
    velocity: i32,
}

fn rider_word(at: Place) -> u32 { return u32((at.x & 1) + 2 * (at.y & 1)) * 2u; }
fn rider(at: Place) -> Rider { return Rider(work(at / 2, rider_word(at)), work(at / 2, rider_word(at) + 1u)); }

fn set_rider(at: Place, value: Rider) {
    set_work(at / 2, rider_word(at), value.role);
    set_work(at / 2, rider_word(at) + 1u, value.velocity);
}

struct Heading {
    is_upright: bool,
    way: i32,
    dither: i32,
    common_dither: i32,
    crowd: i32,
}

// What a sweep knows of the cells ahead of the next one.
struct Trail {
    open: i32,
    empty: i32,
    passed: i32,
    least: i32,
}

var<private> trail: Trail;

fn dither_of(role: i32, heading: Heading) -> i32 {
    return select(heading.dither, heading.common_dither, has(role, role_FLIES));
}

fn wanted_move(role: i32, speed: i32, heading: Heading) -> i32 {
    let half_speed = speed >> 1u;
    let is_at_front = trail.passed == passed_AIR;
    let dither = dither_of(role, heading);
    let own = flag(speed > 0, (half_speed + dither) >> 11u);
    if !heading.is_upright {
        let leaning = flag(has(role, select(role_LEANS_LEFT, role_LEANS_RIGHT, heading.way > 0)), (half_speed + LEAN + dither) >> 11u);
        return max(flag(!is_at_front | (speed >= CREEP), own), leaning);
    }
    if heading.way > 0 {
        return flag(!is_at_front | !has(role, role_RELUCTANT), own);
    }
    let sagging = max(own, flag(has(role, role_SAGS), (half_speed + SAG + dither) >> 11u));
    return select(sagging, max((half_speed - LAG + dither) >> 11u, 0), has(role, role_LAGS));
}

// How far a carried cell moves.
fn carry_distance(own: Rider, heading: Heading) -> i32 {
    let velocity = halves(own.velocity);
    let speed = select(velocity.x, velocity.y, heading.is_upright) * heading.way;
    let is_eager = heading.is_upright & (heading.way > 0) & (trail.passed == passed_AIR) & has(own.role, role_EAGER) & (speed > 0);
    let wanted = select(wanted_move(own.role, speed, heading), (2 * speed + dither_of(own.role, heading)) >> 11u, is_eager);
    let is_buoyed = has(own.role, role_BORNE) & (trail.open >= heading.crowd) & (speed > -UNIT_SPEED / 2);
    let least = select(trail.least, select(max(speed - (speed >> 2u), 1), -0x8000, is_buoyed), trail.passed == passed_HOLE);
    let drags = ((trail.passed == passed_HOLE) | (trail.passed == passed_DRAGGER)) & (speed >= least);
    let room = select(trail.empty, trail.open, has(own.role, role_EXPOSED));
    let cells_moved = select(min(wanted, room), room, drags);
    let behind = select(passed_NOTHING, passed_DRAGGER, (cells_moved > 0) & (drags | is_eager));
    trail = Trail(cells_moved, flag(cells_moved <= trail.empty, cells_moved), behind, select(least, max(speed >> 1u, 1), is_eager));
    return cells_moved;
}

// Sweeps `count` cells from `start` on, against the way that they move.
fn carry_line(start: Place, count: i32, heading: Heading) {
    let step = select(Place(1, 0), Place(0, 1), heading.is_upright) * heading.way;
    trail = Trail();
    for (var index = 0; index < count; index++) {
        let at = start - step * index;
        var role = work(at / 2, rider_word(at));
        if role == role_BLOCKED {
            trail = Trail();
        } else if !has(role, role_CARRIED) {
            if (role == role_HOLE) & (trail.passed == passed_AIR) {
                role = role_AIR;
                set_work(at / 2, rider_word(at), role);
            }
            let more = min(vec2(trail.open, trail.empty) + 1, vec2(MAX_PUSH));
            trail = Trail(more.x, flag(role != role_GAS, more.y), select(passed_AIR, passed_HOLE, role == role_HOLE), 0);
        } else if trail.open == 0 {
            trail = Trail();
        } else {
            let own = rider(at);
            let to = at + step * carry_distance(own, heading);
            if any(to != at) {
                swap_cells(at, to);
                set_work(at / 2, rider_word(at), select(role_HOLE, role_GAS, rider(to).role == role_GAS));
                set_rider(to, own);
                mark(at, mark_RIPPLING);
            }
        }
    }
}

// Runs once for each axis of each round. The first tile of a stretch that is awake sweeps all of it, both ways.
@compute @workgroup_size(64)
fn pressure(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let chunk = maps[params.awake_tiles + group.x];
    let done = maps[params.sweeps_done + chunk];
    storageBarrier();
    if thread == 0u {
        maps[params.sweeps_done + chunk] = done + 1u;
    }
    let is_upright = (done & 1u) != 0u;
    let along = select(Place(1, 0), Place(0, 1), is_upright);
    let corner = chunk_place(chunk) * SIDE;
    if is_awake(corner / 2 - along) {
        return;
    }
    var count = SIDE;
    while is_awake((corner + along * count) / 2) {
        count += SIDE;
    }
    let first = corner + along.yx * i32(thread);
    let line = dot(first, along.yx);
    let turn = params.tick.x * ROUNDS + done / 2u;
    let dither = i32((u32(line) * LINE_DITHER + turn * TURN_DITHER) >> 21u);
    let common_dither = i32((turn * TURN_DITHER) >> 21u);
    let crowd = select(CROWD, 1, allows(Purpose_Pressure, BUOYANCY, Place(line, 0)));
    var way = select(-1, 1, is_upright | (((params.tick.x + done / 2u) & 1u) != 0u));
    for (var sweeps = 0; sweeps < 2; sweeps++) {
        let is_last = (done + 1u == 2u * ROUNDS) & (way < 0);
        carry_line(first + along * flag(way > 0, count - 1), count, Heading(is_upright, way, dither, common_dither, select(0x7fff, crowd, is_last)));
        way = -way;
    }
}

// Makes a tile's new words from the riders.
@compute @workgroup_size(256)
fn pressure_gather(@builtin(global_invocation_id) thread: vec3<u32>) {
    let at = awake_node(thread);
    var count = 0;
    var sum = vec2(0);
    for (var corner = 0; corner < 4; corner++) {
        let own = rider(cell_of(at, corner));
        count += i32(own.role >= role_HOLE);
        sum += halves(own.velocity) * i32(own.role >= role_HOLE);
    }
    store(at, Tile_PRESSURES, flag(count > 0, shown(at, CLAIMED_PRESSURE) | 1));
    store(at, Tile_VELOCITIES, joined(sum / max(count, 1)));
    store(at, Tile_MEMORIES, shown(at, WAITING_MEMORY) & ~flag(count == 0, 0xffff));
    if thread.x == 0u {
        let chunk = tile_of(at);
        let marks = atomicAnd(&ledger.chunks[chunk].marks, ~mark_RIPPLING);
        let before = ledger.chunks[chunk].countdown;
        var countdown = before - select(min(before, 1u), CALMING, before > FADING + CALMING);
        countdown = select(countdown, ledger.chunks[chunk].awake_for - 1u, (marks & mark_RIPPLING) != 0u);
        if countdown != before {
            ledger.chunks[chunk].countdown = countdown;
            mark(at * 2, TILE_CHANGED);
        }
    }
}
