// Flow: liquid moves along its row, faster under a load.

// Sets of resting liquid cells.
const POOLED = 0u;
// Under a resting cell, or at the head of a pipe that turns into a slot one cell high.
const LOADED = 1u;
// Under more of their own substance.
const COVERED = 2u;

fn ledges_beside(word: Word, side: i32) -> u32 {
    return kinds_beside(Kind_Unsolid, word, side) & ~kinds_beside(Kind_Unsolid, below(word), side);
}

// Those of a set that lie in a run, in the `across`th word of its row.
fn members(which: u32, run: Run, across: i32) -> u32 {
    let word = Word(across, run.y);
    let pooled = kinds(Kind_Pooled, word) & run_bits(run, across);
    if which == POOLED {
        return pooled;
    }
    if which == COVERED {
        return pooled & kinds(Kind_LikeAbove, word);
    }
    var bends = pooled & ~kinds(Kind_Unsolid, above(word)) & kinds(Kind_LikeAbove, below(word));
    if bends != 0u {
        bends &= ledges_beside(word, LEFT) | ledges_beside(word, RIGHT);
    }
    return bends | (pooled & kinds(Kind_Settled, above(word)));
}

fn count_members(which: u32, run: Run) -> u32 {
    var count = 0u;
    for (var across = run.start >> 5u; across * 32 < run.end; across++) {
        count += countOneBits(members(which, run, across));
    }
    return count;
}

// The member that has `rank` others to its left, or a place past the run if there is none.
fn member(which: u32, run: Run, rank: u32) -> Place {
    var left = rank;
    for (var across = run.start >> 5u; across * 32 < run.end; across++) {
        var bits = members(which, run, across);
        if left < countOneBits(bits) {
            for (; left > 0u; left--) {
                bits &= bits - 1u;
            }
            return lowest_place(Word(across, run.y), bits);
        }
        left -= countOneBits(bits);
    }
    return beyond(run, RIGHT);
}

fn has_members(which: u32, run: Run) -> bool {
    return member(which, run, 0u).x < run.end;
}

fn hole_index(y: i32, count: u32, side: i32, into_gas: bool) -> u32 {
    let place = draw_word(Purpose_Hole, Place(0, 0)) + u32(y) * 0x9e3779b9u;
    let from_end = ((place >> 16u) * select(count, min(count, 32u), into_gas)) >> 16u;
    return select(count - 1u - from_end, from_end, side == LEFT);
}

// The part of a run that flows towards an open `side`.
fn share_of(run: Run, side: i32, both_open: bool) -> Run {
    if !both_open {
        return run;
    }
    let middle = (run.start + run.end + i32(favoured_side(run.y) == LEFT)) / 2;
    return Run(select(middle, run.start, side == LEFT), select(run.end, middle, side == LEFT), run.y);
}

// Pressure moves liquid that it has swept, but it takes thick gas for a wall. Gas from under a roof becomes bubbles.
fn flow_out(part: Run, side: i32, reach: i32) {
    let ahead = beyond(part, side);
    let into_gas = is_kind(Kind_Gas, ahead);
    if !into_gas & is_swept(head_at(ahead - Place(side, 0))) {
        return;
    }
    push(part, side, reach);
    for (var step = 1; into_gas & !is_kind(Kind_Unsolid, ahead + Place(0, 1)) & (step <= reach); step++) {
        let at = beyond(part, -side) + Place(side * step, 0);
        if has_key(cell_at(at), key_GAS) {
            put(at, with_motion(cell_at(at), motion_RESTING));
        }
    }
}

fn flow_room(part: Run, side: i32) -> i32 {
    return (gap_beyond(part, side) + i32(side == favoured_side(part.y))) / 2;
}

// The greatest load on any loaded cell of `part`.
fn deepest_load(part: Run) -> i32 {
    var deepest = 0;
    for (var across = part.start >> 5u; (across * 32 < part.end) & (deepest < MAX_DEPTH); across++) {
        // Only a column that is settled there can be deeper.
        var columns = members(LOADED, part, across) & kinds(Kind_Settled, Word(across, part.y + deepest + 1));
        for (var depth = 1; (columns != 0u) & (depth <= MAX_DEPTH); depth++) {
            columns &= kinds(Kind_Settled, Word(across, part.y + depth));
            deepest = max(deepest, select(0, depth, columns != 0u));
        }
    }
    return deepest;
}

fn push_distance(id: u32, depth: i32) -> i32 {
    let dither = draw_word(Purpose_Push, Place(0, 0)) >> 20u;
    let rest = max(wide_root(widen(u32(depth) * params.gravity)) * 128u, 4096u) - 4096u;
    return 1 + i32((rest * substance_reach(id) / 255u + dither) >> 12u);
}

// The cells that move, and how far: 0 for not at all.
struct Push {
    part: Run,
    reach: i32,
}

fn loaded_push(part: Run, side: i32) -> Push {
    let count = count_members(LOADED, part);
    if count == 0u {
        return Push();
    }
    let chosen = member(LOADED, part, hole_index(part.y, count, side, is_kind(Kind_Gas, beyond(part, side))));
    let id = id_at(chosen);
    let size = part.end - part.start;
    var reach = flow_room(part, side);
    if (reach == 0) | !allows(Purpose_Flow, select(substance_flow_chance(id), step_chance(id), size == 1), chosen) {
        return Push();
    }
    if reach > 1 {
        reach = min(reach, push_distance(id, min(deepest_load(part), size)));
    }
    let behind = select(part.end - 1 - chosen.x, chosen.x - part.start, side == RIGHT);
    let moving = size - behind / reach * reach;
    return Push(front_of(part, side, moving), min(reach, moving));
}

fn film_sight(id: u32) -> i32 {
    return 1 + i32(substance_reach(id) / 17u);
}

// Whether a level floor goes on past a run for as far as a cell rolls.
fn is_level_beyond(run: Run, side: i32) -> bool {
    let at = beyond(run, side);
    return streak(kinds_towards(Kind_Open, at, side) & ~kinds_towards(Kind_Open, at - Place(0, 1), side)) >= MAX_REPOSE;
}

// How far off a film of the liquid `id` sees a way down; 0 if it sees none.
fn steps_to_drop(run: Run, side: i32, id: u32) -> i32 {
    let sight = min(gap_beyond(run, side), film_sight(id));
    let drops = kinds_towards(Kind_Open, beyond(run, side) - Place(0, 1), side) & low_bits(sight);
    return select(0, lowest_bit(drops) + 1, drops != 0u);
}

fn flow_run(run: Run) {
    let open = vec2(is_kind(Kind_Open, beyond(run, LEFT)), is_kind(Kind_Open, beyond(run, RIGHT)));
    if !any(open) {
        return;
    }
    // A drop that is perched over an edge is left to Slide.
    let under = Run(run.start, run.end, run.y - 1);
    let perched = vec2<i32>(open & vec2(is_kind(Kind_Open, beyond(under, LEFT)), is_kind(Kind_Open, beyond(under, RIGHT))));
    if !has_members(POOLED, Run(run.start + perched.x, run.end - perched.y, run.y)) {
        return;
    }
    let loaded = has_members(LOADED, run);
    // So is a short run, unless it is a film that may see a way down beyond the reach of Slide.
    if run.end - run.start <= SHORT_RUN && (loaded || !(is_level_beyond(run, LEFT) | is_level_beyond(run, RIGHT))) {
        return;
    }
    let first = member(POOLED, run, 0u);
    let id = id_at(first);
    var ways = vec2<i32>(open);
    if !loaded {
        ways = vec2(steps_to_drop(run, LEFT, id), steps_to_drop(run, RIGHT, id)) * i32(substance_flow_chance(id) > 0u);
    }
    // The two parts have no cell in common, so the second is as it was when the first has moved.
    for (var side = LEFT; side <= RIGHT; side += 2) {
        let way = select(ways.y, ways.x, side == LEFT);
        if way == 0 {
            continue;
        }
        mark(first, COULD_MOVE);
        var planned = Push(share_of(run, side, all(ways > vec2(0))), 0);
        if planned.part.start == planned.part.end {
            continue;
        }
        if loaded {
            planned = loaded_push(planned.part, side);
        } else if allows(Purpose_Flow, substance_flow_chance(id), first) {
            planned.reach = min(min(1 + i32(substance_reach(id) / 128u), way), flow_room(planned.part, side));
        }
        if planned.reach > 0 {
            flow_out(planned.part, side, planned.reach);
        }
    }
}

@compute @workgroup_size(64)
fn flow(@builtin(global_invocation_id) thread: vec3<u32>) {
    let word = moving_word(thread);
    var starts = kinds(Kind_Carried, word) & ~kinds_beside(Kind_Carried, word, LEFT);
    // Most runs in a busy world are single falling drops.
    starts &= kinds(Kind_Pooled, word) | kinds_beside(Kind_Carried, word, RIGHT);
    for (; starts != 0u; starts &= starts - 1u) {
        flow_run(run_from(Kind_Carried, lowest_place(word, starts)));
    }
}
