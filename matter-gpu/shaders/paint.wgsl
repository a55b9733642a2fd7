// Writes a stroke. The upload has the columns of each row, and then the cells or, of a fill, its cell and what it
// may write over.

fn uploaded_cell(first: u32) -> Cell {
    var words: array<u32, CELL_WORDS>;
    for (var word = 0u; word < cell_words(); word++) {
        words[word] = uploads[first + word];
    }
    return from_words(words);
}

// The first word is 0 for anything. Otherwise its bytes are: 1 for the IDs whose bits follow, or 2 for those at rest;
// 1 to refuse cells that do not burn, or 2 to refuse those that do; the least temperature; the greatest.
fn may_write_over(old: Cell, selection: u32) -> bool {
    if uploads[selection] == 0u {
        return true;
    }
    let is_chosen = ((uploads[selection + 1u + id_of(old) / 32u] >> (id_of(old) & 31u)) & 1u) != 0u;
    let is_at_rest = (has_key(old, key_SOLID) & !is_empty(old)) | (is_loose(old) & is_resting(old));
    let bytes = (vec4(uploads[selection]) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu);
    let temperature = u32(temperature_of(old));
    let is_in_state = (bytes.y != select(1u, 2u, is_burning(old))) & (temperature >= bytes.z) & (temperature <= bytes.w);
    return is_chosen & is_in_state & ((bytes.x == 1u) | is_at_rest);
}

@compute @workgroup_size(64, 4)
fn paint(@builtin(global_invocation_id) thread: vec3<u32>) {
    let extent = vec2<u32>(params.extent);
    if any(thread.xy >= extent) {
        return;
    }
    let columns = uploads[params.upload + thread.y];
    let at = Place(i32((columns & 0xffffu) + thread.x), params.corner.y + i32(thread.y));
    if at.x >= i32(columns >> 16u) {
        return;
    }
    let first = params.upload + extent.y;
    var cell = uploaded_cell(first + select(thread.y * extent.x + thread.x, 0u, params.is_fill != 0u) * cell_words());
    if params.is_fill == 0u {
        if cell.word0 == NO_CELL {
            return;
        }
    } else if (draw_word(Purpose_Coverage, at) >> 1u) >= params.coverage {
        return;
    } else if !may_write_over(load_cell(index_of(at)), first + cell_words()) {
        return;
    } else if !is_empty(cell) & (is_resting(cell) | !is_afloat(cell)) {
        // A thrown cell keeps its grain, which holds its sideways velocity.
        cell = with_grain(cell, draw_byte(Purpose_Grain, at));
    }
    if params.is_restoring == 0u {
        cell = painted_over(cell, load_cell(index_of(at)));
    }
    if differ(cell, load_cell(index_of(at))) {
        put(at, cell);
    }
}

// Writes `extent.x` cells, each of which is uploaded after its place.
@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x < u32(params.extent.x) {
        let first = params.upload + thread.x * (1u + cell_words());
        put(Place(vec2(uploads[first] & 0xffffu, uploads[first] >> 16u)), uploaded_cell(first + 1u));
    }
}
