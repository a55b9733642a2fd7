// Drift: gas wanders sideways, and falling powder that has drag flutters.

fn bubbles(word: Word) -> u32 {
    return kinds(Kind_Gas, word) & ~kinds(Kind_Open, word);
}

fn is_thrown_grain(cell: Cell) -> bool {
    return has_key(cell, key_POWDER) & is_swept(cell);
}

@compute @workgroup_size(64)
fn drift(@builtin(global_invocation_id) thread: vec3<u32>) {
    let word = moving_word(thread);
    let bubbles_beside = (bubbles(word) >> 1u) | (bubbles(word + Word(1, 0)) << 31u);
    let wobbling = (bubbles(word) & kinds_beside(Kind_Pooled, word, RIGHT)) | (kinds(Kind_Pooled, word) & bubbles_beside);
    let open = vec2(kinds(Kind_Open, word), kinds_beside(Kind_Open, word, RIGHT));
    let falling = vec2(kinds(Kind_Powder, word), kinds_beside(Kind_Powder, word, RIGHT))
        & ~vec2(kinds(Kind_Settled, word), kinds_beside(Kind_Settled, word, RIGHT));
    var pairs = wobbling | (open.x & open.y & ~kinds(Kind_LikeRight, word)) | (open.x & falling.y) | (falling.x & open.y);
    for (pairs &= 0x55555555u << u32(params.side_parity); pairs != 0u; pairs &= pairs - 1u) {
        let at = lowest_place(word, pairs);
        let to = at + Place(1, 0);
        if has_flag(Flag_Moved, at) | has_flag(Flag_Moved, to) {
            continue;
        }
        let ids = vec2(id_at(at), id_at(to));
        let drifts = select(vec2(substance_drift_chance(ids.x), substance_drift_chance(ids.y)), vec2(255u), ids == vec2(0u));
        var chance = min(drifts.x, drifts.y);
        if (wobbling & bit_of(at)) != 0u {
            let sink = min(substance_sink_chance(ids.x), substance_sink_chance(ids.y));
            chance = min(max(drifts.x, drifts.y), sink) >> WOBBLE_SHIFT;
        }
        if chance > 0u && !is_thrown_grain(head_at(at)) && !is_thrown_grain(head_at(to)) {
            try_swap(Purpose_Drift, chance, at, to);
        }
    }
}
