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

// The whole degrees that `cell` is about to gain from `partner`. Some drivers divide negatives wrongly.
fn coming_gain(cell: Cell, partner: Cell) -> i32 {
    let difference = temperature_of(partner) - temperature_of(cell);
    return sign(difference) * ((abs(difference) * min(conductance_of(cell), conductance_of(partner))) >> 8u);
}

fn change_cell_phase(at: Place, cell: Cell, beside: Cell, upright: Cell) {
    let id = id_of(cell);
    let is_cold = temperature_of(cell) < substance_stable_min(id);
    if !is_cold & (temperature_of(cell) <= substance_stable_max(id)) {
        return;
    }
    let coming = temperature_of(cell) + coming_gain(cell, beside) + coming_gain(cell, upright);
    let product = select(substance_hot_product(id), substance_cold_product(id), is_cold);
    if select((coming <= substance_stable_max(id)), (coming >= substance_stable_min(id)), is_cold) {
        mark(at, COULD_CHANGE);
    } else if product != id {
        note(EventKind_PhaseChange, at, id, product);
        put(at, turned_into(cell, product));
    }
}

// A thread has a block of 2 x 2 cells, and reads them all before it writes any.
@compute @workgroup_size(128)
fn change_phase(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let at = slice_corner(group) + 2 * Place(i32(thread % 32u), i32(thread / 32u));
    var block = array(cell_at(at), cell_at(at + Place(1, 0)), cell_at(at + Place(0, 1)), cell_at(at + Place(1, 1)));
    for (var index = 0; index < 4; index++) {
        change_cell_phase(at + Place(index & 1, index >> 1u), block[index], block[index ^ 1], block[index ^ 2]);
    }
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

@compute @workgroup_size(256)
fn age(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let foot = column_foot(group, thread);
    var rows = 0u;
    for (var up = 0; up < COLUMN_ROWS; up++) {
        rows |= u32(has_key(head_at(foot + Place(0, up)), key_BURNING | key_AGES)) << u32(up);
    }
    for (; rows != 0u; rows &= rows - 1u) {
        let at = foot + Place(0, lowest_bit(rows));
        let before = cells[index_of(at)];
        mark(at, COULD_CHANGE);
        rewrite(at, before, aged(at, before));
    }
}
