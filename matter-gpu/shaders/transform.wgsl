// Products, phase changes and ageing, as in `rules/product.rs` and `rules/transform.rs`.

// The first item of a list, and how many it has.
alias Span = vec2<u32>;

// In place of an ID: the cell stays what it is.
const UNCHANGED = 0x10000u;

fn choose_product(list: Span, draw: u32) -> u32 {
    for (var entry = list.x; entry < list.x + list.y; entry++) {
        if product_threshold(entry) >= draw {
            return select(product_id(entry), UNCHANGED, product_unchanged(entry) != 0u);
        }
    }
    return 0u;
}

// `cell` as the product `id`, which `draw` has chosen.
fn replaced(cell: Cell, id: u32, draw: u32) -> Cell {
    var old = cell;
    if is_empty(cell) {
        old.tail = substance_starting_temperature(id) | (scramble(draw) << 24u);
    }
    let least = substance_stable_min(id);
    let most = substance_stable_max(id);
    // The range may be inverted, and some drivers divide negatives wrongly.
    let margin = min(MARGIN, sign(most - least) * (abs(most - least) / 2));
    let before = temperature_of(old);
    let after = select(select(before, most - margin, before > most), least + margin, before < least);
    return turned_into(with_temperature(old, clamp(after, 0, 255)), id);
}

fn phase_changed(cell: Cell) -> Cell {
    let id = id_of(cell);
    if temperature_of(cell) < substance_stable_min(id) {
        return turned_into(cell, substance_cold_product(id));
    }
    if temperature_of(cell) > substance_stable_max(id) {
        return turned_into(cell, substance_hot_product(id));
    }
    return cell;
}

// For a cell that burns or has a lifetime.
fn aged(at: Place, before: Cell) -> Cell {
    var cell = before;
    let id = id_of(cell);
    // A `Countdown`: least, spread and period.
    var countdown = substance_lifetime(id);
    var products = substance_decay(id);
    if has_key(cell, key_BURNING) {
        cell = with_temperature(cell, max(temperature_of(cell), i32(substance_burn_temperature(id))));
        countdown = substance_burn_time(id);
        products = substance_residue(id);
    }
    var life = life_of(cell);
    if life == 0u {
        life = (countdown & 0xffu) + ((draw_byte(Purpose_Life, at) * (((countdown >> 8u) & 0xffu) + 1u)) >> 8u);
    }
    cell = with_life(cell, life - u32(wide_remainder(params.tick, max(countdown >> 16u, 1u)) == 0u));
    if life_of(cell) > 0u {
        return cell;
    }
    let draw = draw_word(Purpose_Decay, at);
    let product = choose_product(products, draw);
    if product == UNCHANGED {
        return Cell(cell.head & ~(key_BURNING << 16u), cell.tail);
    }
    return replaced(cell, product, draw);
}

// Writes a cell that has changed where it is.
fn rewrite(at: Place, before: Cell, after: Cell) {
    if differ(before, after) {
        cells[index_of(at)] = after;
        mark(at, select(WAS_MOVED, WAS_CHANGED, before.head == after.head));
    }
}

fn transform_cell(at: Place) {
    let before = cells[index_of(at)];
    var cell = before;
    if runs(Pass_ChangePhase) {
        cell = phase_changed(cell);
        if id_of(cell) != id_of(before) {
            note(EventKind_PhaseChange, at, id_of(before), id_of(cell));
        }
    }
    if runs(Pass_Age) & has_key(cell, key_BURNING | key_AGES) {
        mark(at, COULD_CHANGE);
        cell = aged(at, cell);
    }
    rewrite(at, before, cell);
}

@compute @workgroup_size(256)
fn transform(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let foot = column_foot(group, thread);
    var rows = 0u;
    for (var up = 0; up < COLUMN_ROWS; up++) {
        let cell = cell_at(foot + Place(0, up));
        let unstable = (temperature_of(cell) < substance_stable_min(id_of(cell))) | (temperature_of(cell) > substance_stable_max(id_of(cell)));
        rows |= u32(unstable | has_key(cell, key_BURNING | key_AGES)) << u32(up);
    }
    for (; rows != 0u; rows &= rows - 1u) {
        transform_cell(foot + Place(0, lowest_bit(rows)));
    }
}
