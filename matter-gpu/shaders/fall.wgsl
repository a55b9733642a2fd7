// Fall: powders and liquids drop down their column.

// What the sweep of a column knows of the cells under the next one.
struct Sweep {
    gap: u32,
    hollow: u32,
    grounded: bool,
    wet: bool,
    // No gas lies above this row, so a cell that lands there need not read what it displaces.
    gas_top: i32,
    // For the chunk that it is in, and for the one under that.
    marks: u32,
    marks_below: u32,
}

var<private> sweep: Sweep;

fn top_speed(id: u32) -> u32 {
    let left = MAX_FLUTTER_CHANCE - min(substance_drift_chance(id), MAX_FLUTTER_CHANCE);
    let whole = MAX_FLUTTER_CHANCE * MAX_FLUTTER_CHANCE;
    return max((MAX_SPEED * left * left + whole / 2u) / whole, 1u);
}

fn fall_cell(at: Place, cell: Cell, over: Cell) {
    var now = cell;
    if has_key(cell, key_GAS) & sweep.grounded & (sweep.gap == 0u) & is_pooled(over) & is_swept(over) {
        now = with_motion(cell, motion_RESTING);
    }
    let closes = sweep.grounded & is_resting(now) & (sweep.hollow <= MAX_HOLLOW) & (sweep.gap <= MAX_DROP);
    if is_bubble(now) & !(closes & (sweep.wet | (sweep.gap == 0u)) & (is_loose(over) | is_bubble(over))) {
        now = with_motion(cell, 0u);
    }
    var drop = 0u;
    if is_open(now) {
        // Counting farther would change nothing, and would hide that two sweeps are alike.
        sweep.gap = min(sweep.gap + 1u, MAX_DROP + 1u);
        sweep.hollow = min(sweep.hollow + 1u, MAX_HOLLOW + 1u);
        sweep.gas_top = select(at.y, sweep.gas_top, is_empty(now));
    } else if is_bubble(now) {
        drop = sweep.gap;
        sweep.hollow = 0u;
        sweep.wet = true;
    } else if !is_loose(now) {
        sweep.gap = 0u;
        sweep.hollow = 0u;
        sweep.grounded = true;
        sweep.wet = false;
    } else if is_swept(cell) & runs(Pass_Pressure) {
        sweep.gap = 0u;
        sweep.hollow = 0u;
        sweep.grounded = has_key(cell, key_LIQUID);
        sweep.wet = sweep.grounded;
    } else {
        let start = select(motion_of(cell) & motion_SPEED, grain_of(cell) & SPRAY, is_pooled(cell));
        let top = top_speed(id_of(cell));
        let speed = min(start + params.acceleration, top);
        let is_alone = (sweep.hollow > 0u) & !is_loose(over) & !is_bubble(over);
        let lags = is_alone & (speed >= LAGGING_SPEED) & (speed < grain_of(cell) / 8u);
        let dither = select(select(params.fall_dither, 0u, lags), (grain_of(cell) + params.tick.x) & 3u, top < MAX_SPEED);
        drop = select(min(sweep.gap, (speed + dither) / 4u), sweep.gap, closes);
        sweep.grounded &= drop == sweep.gap;
        sweep.wet = sweep.grounded & (sweep.wet | has_key(cell, key_LIQUID));
        let at_rest = motion_RESTING | select(0u, motion_AFLOAT, sweep.wet & has_key(cell, key_POWDER));
        now = with_motion(cell, select(speed, at_rest, sweep.grounded));
        sweep.gap = drop;
        sweep.hollow = 0u;
        sweep.marks |= select(COULD_MOVE, 0u, sweep.grounded);
    }
    if (drop == 0u) & (motion_of(now) == motion_of(cell)) {
        return;
    }
    let to = at - Place(0, i32(drop));
    if drop > 0u {
        var displaced = EMPTY;
        if (to.y >= 0) & (to.y <= sweep.gas_top) {
            displaced = load_cell(index_of(to));
            sweep.gas_top = select(at.y, sweep.gas_top, is_empty(displaced));
        }
        store_cell(index_of(at), displaced);
    }
    sweep.marks |= WAS_MOVED;
    if to.y < 0 {
        return;
    }
    store_cell(index_of(to), now);
    sweep.marks_below |= select(0u, WAS_MOVED, to.y / SIDE != at.y / SIDE);
}

fn fall_chunk(corner: Place) {
    sweep.marks = 0u;
    sweep.marks_below = 0u;
    let up = Place(0, 1);
    var next = cell_at(corner);
    for (var at = corner; at.y < min(corner.y + SIDE, params.size.y); at.y += 8) {
        // A step writes only at and under its own row, so the loads can all go first, and overlap.
        let rows = array(
            next, cell_at(at + up), cell_at(at + 2 * up), cell_at(at + 3 * up),
            cell_at(at + 4 * up), cell_at(at + 5 * up), cell_at(at + 6 * up), cell_at(at + 7 * up),
        );
        next = cell_at(at + 8 * up);
        fall_cell(at, rows[0], rows[1]);
        fall_cell(at + up, rows[1], rows[2]);
        fall_cell(at + 2 * up, rows[2], rows[3]);
        fall_cell(at + 3 * up, rows[3], rows[4]);
        fall_cell(at + 4 * up, rows[4], rows[5]);
        fall_cell(at + 5 * up, rows[5], rows[6]);
        fall_cell(at + 6 * up, rows[6], rows[7]);
        fall_cell(at + 7 * up, rows[7], next);
    }
    mark(corner, sweep.marks);
    if sweep.marks_below != 0u {
        mark(corner - up, sweep.marks_below);
    }
}

// A thread sweeps a column. It skips a sleeping chunk that it enters as it did the last time.
@compute @workgroup_size(64)
fn fall(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let x = i32(maps[params.moving_strips + group.x]) * SIDE + i32(thread);
    if x >= params.size.x {
        return;
    }
    let open_floor = u32(runs(Mode_OpenFloor));
    sweep = Sweep(open_floor * (MAX_DROP + 1u), open_floor * (MAX_HOLLOW + 1u), true, false, -1, 0u, 0u);
    var enters_anew = false;
    for (var band = 0; band < params.chunks.y; band++) {
        let corner = Place(x, band * SIDE);
        let slot = params.sweeps + u32(band * params.size.x + x);
        let last = maps[slot];
        if enters_anew | (maps[params.chunk_moves + chunk_of(corner)] != 0u) {
            fall_chunk(corner);
            let state = sweep.gap | (sweep.hollow << 8u) | (u32(sweep.grounded) << 16u) | (u32(sweep.wet) << 17u);
            maps[slot] = state;
            enters_anew = state != last;
        } else {
            let top = corner.y + SIDE - 1;
            sweep = Sweep(last & 0xffu, (last >> 8u) & 0xffu, ((last >> 16u) & 1u) != 0u, (last >> 17u) != 0u, top, 0u, 0u);
        }
    }
}
