// One cell, as in `cell/mod.rs`.

alias Place = vec2<i32>;

const EMPTY = Cell();

fn wall() -> Cell { return with_key(EMPTY, key_SOLID); }
fn has_key(cell: Cell, bits: u32) -> bool { return (key_of(cell) & bits) != 0u; }
fn is_empty(cell: Cell) -> bool { return id_of(cell) == 0u; }
fn is_loose(cell: Cell) -> bool { return has_key(cell, key_POWDER | key_LIQUID); }
fn is_resting(cell: Cell) -> bool { return (motion_of(cell) & motion_RESTING) != 0u; }
fn is_afloat(cell: Cell) -> bool { return (motion_of(cell) & motion_AFLOAT) != 0u; }
fn is_swept(cell: Cell) -> bool { return (motion_of(cell) & ~motion_RESTING) - (MAX_SPEED + 1u) < motion_MOST_FOAM; }
fn is_thrown(cell: Cell) -> bool { return is_afloat(cell) & !is_resting(cell); }
fn falling_speed(cell: Cell) -> u32 { return select(0u, motion_of(cell), motion_of(cell) <= MAX_SPEED); }
fn is_bubble(cell: Cell) -> bool { return has_key(cell, key_GAS) & is_resting(cell); }
fn is_pooled(cell: Cell) -> bool { return has_key(cell, key_LIQUID) & is_resting(cell); }
fn is_open(cell: Cell) -> bool { return !has_key(cell, key_SOLID | key_POWDER | key_LIQUID) & !is_resting(cell); }

fn turned_into(cell: Cell, id: u32) -> Cell {
    if id == 0u {
        return EMPTY;
    }
    var made = with_conductance(with_key(with_id(EMPTY, id), substance_key(id)), i32(substance_conductance(id)));
    made = with_optional_planes_of(with_grain(with_temperature(made, temperature_of(cell)), grain_of(cell)), cell);
    if has_key(made, key_POWDER) & (is_pooled(cell) | is_afloat(cell)) {
        return with_motion(made, motion_RESTING | motion_AFLOAT);
    }
    if has_key(made, key_LIQUID) & is_swept(cell) {
        return with_motion(made, motion_of(cell));
    }
    if is_loose(made) {
        return with_motion(made, (motion_of(cell) & motion_RESTING) | falling_speed(cell));
    }
    let is_held = is_resting(cell) | is_swept(cell) | (has_key(cell, key_SOLID) & !is_empty(cell));
    return with_motion(made, select(0u, motion_RESTING, has_key(made, key_GAS) & is_held));
}

fn painted_over(cell: Cell, old: Cell) -> Cell {
    if has_key(cell, key_LIQUID) & (motion_of(cell) == 0u) & has_key(old, key_LIQUID) & (is_swept(old) | is_resting(old)) {
        return with_motion(cell, motion_of(old));
    }
    let is_buried = is_resting(old) & has_key(cell, key_AGES);
    let is_submerged = has_key(cell, key_GAS) & (has_key(old, key_LIQUID) | is_bubble(old) | is_buried);
    return with_motion(cell, select(motion_of(cell), motion_RESTING, is_submerged));
}

fn is_inside(at: Place) -> bool {
    return all(vec2<u32>(at) < vec2<u32>(params.size));
}

fn index_of(at: Place) -> u32 {
    return u32(at.y * params.size.x + at.x);
}

fn cell_at(at: Place) -> Cell {
    if is_inside(at) {
        return load_cell(index_of(at));
    }
    return wall();
}

// The ID, key and motion alone, which are safe to read while another thread writes the temperature.
fn head_at(at: Place) -> Cell {
    if is_inside(at) {
        return from_first_word(cells[index_of(at) * cell_words()]);
    }
    return wall();
}

fn id_at(at: Place) -> u32 {
    return id_of(head_at(at));
}

// Writes a cell that has moved or been replaced.
fn put(at: Place, cell: Cell) {
    store_cell(index_of(at), cell);
    mark(at, WAS_MOVED);
}

// Writes a cell that has changed where it is.
fn rewrite(at: Place, before: Cell, after: Cell) {
    if differ(before, after) {
        store_cell(index_of(at), after);
        mark(at, select(WAS_MOVED, WAS_CHANGED, before.word0 == after.word0));
    }
}

fn swap_cells(first: Place, second: Place) {
    let held = load_cell(index_of(first));
    put(first, load_cell(index_of(second)));
    put(second, held);
}

// The steps to a cell's four neighbours, as `fire::SIDES`.
fn side_step(side: u32) -> Place {
    return Place(i32(side == 2u) - i32(side == 1u), i32(side == 3u) - i32(side == 0u));
}
