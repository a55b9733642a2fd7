// What WGSL lacks of Rust's integers.

// 64 bits, the low word first.
alias Wide = vec2<u32>;

fn widen(value: u32) -> Wide {
    return Wide(value, 0u);
}

fn wide_sum(first: Wide, second: Wide) -> Wide {
    let low = first.x + second.x;
    return Wide(low, first.y + second.y + u32(low < first.x));
}

fn wide_difference(first: Wide, second: Wide) -> Wide {
    return Wide(first.x - second.x, first.y - second.y - u32(first.x < second.x));
}

fn wide_product(first: u32, second: u32) -> Wide {
    let low = vec2(first, second) & vec2(0xffffu);
    let high = vec2(first, second) >> vec2(16u);
    let inner = low.x * high.y;
    let outer = high.x * low.y;
    let middle = wide_sum(Wide(inner << 16u, inner >> 16u), Wide(outer << 16u, outer >> 16u));
    return wide_sum(Wide(low.x * low.y, high.x * high.y), middle);
}

fn wide_times(value: Wide, factor: u32) -> Wide {
    return wide_product(value.x, factor) + Wide(0u, value.y * factor);
}

fn is_below(first: Wide, second: Wide) -> bool {
    return (first.y < second.y) | ((first.y == second.y) & (first.x < second.x));
}

// For a divisor of 16 bits.
fn wide_remainder(value: Wide, divisor: u32) -> u32 {
    let upper = (((value.y % divisor) << 16u) | (value.x >> 16u)) % divisor;
    return ((upper << 16u) | (value.x & 0xffffu)) % divisor;
}

// Exact below 2^42, where any device's estimate is within 1 of the root, so its rounding reaches no cell.
fn wide_root(value: Wide) -> u32 {
    let estimate = u32(sqrt(f32(value.y) * 4294967296.0 + f32(value.x)) + 0.5);
    let least = max(estimate, 2u) - 2u;
    let tried = vec4(least) + vec4(1u, 2u, 3u, 4u);
    // The squares are so near the value that the low words decide.
    let fits = vec4<u32>(bitcast<vec4<i32>>(vec4(value.x) - tried * tried) >= vec4(0));
    return least + fits.x + fits.y + fits.z + fits.w;
}

// The lowest `count` bits, for any count.
fn low_bits(count: i32) -> u32 {
    return select((1u << (u32(max(count, 0)) & 31u)) - 1u, 0xffffffffu, count >= 32);
}

// For bits that are not all 0.
fn lowest_bit(bits: u32) -> i32 {
    return i32(firstTrailingBit(bits));
}

// How many of the lowest bits are set.
fn streak(bits: u32) -> i32 {
    return i32(countTrailingZeros(~bits));
}
