// A cell's own colour, and the styles that show nothing else.

const POWDER_KEY: u32 = 0x80u;
const SOLID_KEY: u32 = 0x10u;
const AGES_KEY: u32 = 0x04u;
const BURNING_KEY: u32 = 0x02u;
const FIRST_EMBER: u32 = 252u;

struct Cell {
    id: u32,
    key: u32,
    celsius: u32,
    life: u32,
    grain: u32,
}

fn chunk_of(place: vec2<i32>) -> i32 {
    return (place.y >> 6u) * ((frame.world_size.x + 63) >> 6u) + (place.x >> 6u);
}

// Beyond the world its edge repeats.
fn cell_at(wanted: vec2<i32>) -> Cell {
    let place = clamp(wanted, vec2(0), frame.world_size - 1);
    let in_chunk = chunk_of(place) * 4096 + (place.y & 63) * 64 + (place.x & 63);
    let words = cells[select(place.y * frame.world_size.x + place.x, in_chunk, has(IN_CHUNKS))];
    return Cell(words.x & 0xffffu, (words.x >> 16u) & 255u, words.y & 255u, (words.y >> 16u) & 255u, words.y >> 24u);
}

fn bytes_of(word: u32) -> vec4<u32> {
    return (vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
}

// With straight alpha.
fn authored(cell: Cell) -> vec4<f32> {
    let by_heat = palette[cell.id * 256u + cell.celsius];
    if !has(NATURAL) || (cell.key & (AGES_KEY | BURNING_KEY)) == 0u {
        return unpack4x8unorm(by_heat);
    }
    if (cell.key & BURNING_KEY) != 0u {
        return unpack4x8unorm(palette[FIRST_EMBER + ((cell.grain + cell.life / 4u) & 3u)]);
    }
    let word = palette[frame.first_life_word + cell.id];
    let by_life = select(palette[(word & ~255u) | cell.life], by_heat, word == 0u);
    let share = cell.celsius * (word & 255u) / 255u;
    return vec4<f32>((bytes_of(by_life) * (255u - share) + bytes_of(by_heat) * share) / 255u) / 255.0;
}

@fragment
fn plain(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let place = frame.first_corner + vec2<i32>((place_of(position) + ONE / 2u) >> vec2(FRACTION));
    let cell = cell_at(place);
    let own = authored(cell);
    let variation =
        0.023 + select(0.0, 0.06, (cell.key & POWDER_KEY) != 0u) + select(0.0, 0.035, (cell.key & SOLID_KEY) != 0u);
    let shade = select(
        0.0,
        f32(cell.grain >> 6u) * (2.0 / 3.0) - 1.0,
        has(NATURAL) && (cell.key & (AGES_KEY | BURNING_KEY)) == 0u,
    );
    var color = vec4(min(own.rgb * (1.0 + shade * variation), vec3(1.0)) * own.a, own.a);
    if has(SHOWS_AWAKE) && awake[chunk_of(place)] != 0u {
        color = mix(color, vec4(0.2, 1.0, 0.3, 1.0), select(0.25, 0.8, min(place.x & 63, place.y & 63) == 0));
    }
    return finish(color);
}
