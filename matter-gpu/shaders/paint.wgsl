// Writes a stroke. The upload has the columns of each row, and then the cells, unless it is a fill.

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
    var cell = Cell(params.fill.x, params.fill.y);
    if cell.head == NO_CELL {
        let first = params.upload + extent.y + (thread.y * extent.x + thread.x) * 2u;
        cell = Cell(uploads[first], uploads[first + 1u]);
    } else if (draw_word(Purpose_Coverage, at) >> 1u) >= params.coverage {
        return;
    } else if !is_empty(cell) {
        cell.tail |= draw_byte(Purpose_Grain, at) << 24u;
    }
    if (cell.head != NO_CELL) & differ(cell, cells[index_of(at)]) {
        put(at, cell);
    }
}
