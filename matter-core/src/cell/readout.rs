//! Copies cells out of their planes, into the layouts that a host reads.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::arena::Arena;
use super::chunk::{Chunk, Line, Row, STRIPE};
use super::planes::plane;
use super::vectors::{Ids, load};
use super::{Cell, motion};
use crate::baked::{BakedDatabase, key};
use crate::base::geometry::{Rect, SIDE, by_chunk};
use crate::base::vectors::is_zero;

/// One value of each cell, as [`Simulation::read_plane`](crate::Simulation::read_plane) writes it for a texture.
/// Values of two bytes are little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellPlane {
    /// [`Cell::substance`], as a `u16`.
    Substance,
    /// [`Cell::temperature`], as an `i16`.
    Temperature,
    /// [`Cell::grain`], as a `u8`.
    Grain,
    /// [`Cell::life`] as a `u8`, or 0 where the cell has none.
    Life,
    /// [`Self::BURNING`] and [`Self::HAS_LIFE`], as a `u16`.
    Flags,
    /// The substance, temperature, grain, life and flags, in that order: 8 bytes.
    All,
    /// The 8 bytes of a cell in the `cells` binding of this release's exported shaders.
    Shader,
    /// [`Cell::foam`], as a `u8`.
    Foam,
}

impl CellPlane {
    /// The bit of [`Self::Flags`] that is [`Cell::is_burning`].
    pub const BURNING: u16 = 1;
    /// The bit of [`Self::Flags`] that means [`Cell::life`] has a value.
    pub const HAS_LIFE: u16 = 2;

    /// How many bytes the value of one cell takes.
    pub const fn bytes(self) -> usize {
        match self {
            Self::Grain | Self::Life | Self::Foam => 1,
            Self::Substance | Self::Temperature | Self::Flags => 2,
            Self::All | Self::Shader => 8,
        }
    }

    /// Writes the values of `rect` to `out`, whose rows are `stride` bytes apart.
    pub(crate) fn read(
        self,
        from: Rows<'_>,
        rect: Rect,
        database: &BakedDatabase,
        out: &mut [u8],
        stride: usize,
    ) {
        const ZEROS: &Line = &[0; SIDE];
        // Each plane has a loop of its own, which reads only the lines that the plane needs.
        macro_rules! each_row {
            ($plane:expr, |$simd:pat_param, $row:ident, $piece:ident| $write:expr) => {
                dispatch!(Level::new(), simd => {
                    from.each(rect, (out, stride, $plane.bytes()), #[inline(always)] |chunk, y, first, out| {
                        let ($simd, $row, $piece) = (simd, &chunk[y], Piece { first, out });
                        $write
                    })
                })
            };
        }
        match self {
            Self::Substance => each_row!(Self::Substance, |_, row, piece| piece
                .fill([&row.0[plane::ID_LOW], &row.0[plane::ID_HIGH]])),
            Self::Temperature => {
                each_row!(Self::Temperature, |_, row, piece| piece.fill([&row.0[plane::TEMPERATURE], ZEROS]))
            }
            Self::Grain => each_row!(Self::Grain, |_, row, piece| piece.fill([&row.0[plane::GRAIN]])),
            Self::Life => {
                each_row!(Self::Life, |simd, row, piece| match life_and_flags(simd, row, database, true) {
                    Some([life, _]) => piece.fill([&life]),
                    None => piece.out.fill(0),
                })
            }
            Self::Flags => {
                each_row!(Self::Flags, |simd, row, piece| match life_and_flags(simd, row, database, false) {
                    Some([_, flags]) => piece.fill([&flags, ZEROS]),
                    None => piece.out.fill(0),
                })
            }
            Self::All => each_row!(Self::All, |simd, row, piece| {
                let [life, flags] = &life_and_flags(simd, row, database, true).unwrap_or([*ZEROS; 2]);
                let (low, high) = (&row.0[plane::ID_LOW], &row.0[plane::ID_HIGH]);
                piece.fill([
                    low,
                    high,
                    &row.0[plane::TEMPERATURE],
                    ZEROS,
                    &row.0[plane::GRAIN],
                    life,
                    flags,
                    ZEROS,
                ]);
            }),
            Self::Shader => each_row!(Self::Shader, |simd, row, piece| {
                let (keys, mut lines) = (seen_keys(simd, row), row.0.each_ref());
                lines[plane::KEY] = &keys;
                piece.fill(lines);
            }),
            Self::Foam => each_row!(Self::Foam, |_, row, piece| {
                let mut line = row.0[plane::MOTION];
                for (bits, &key) in line.iter_mut().zip(&row.0[plane::KEY]) {
                    *bits = motion::whiteness(key, *bits);
                }
                piece.fill([&line]);
            }),
        }
    }
}

/// Where the cells of a rectangle come from.
#[derive(Clone, Copy)]
pub(crate) enum Rows<'a> {
    Arena(&'a Arena),
    /// The rectangle's own cells, from a backend that does not lend its chunks.
    Copied(&'a [Cell]),
}

impl Rows<'_> {
    /// Calls `write` with each piece of a row that lies in one chunk: the chunk, the row in it, the first lane, and the
    /// piece's part of `out`. In `out`, rows are `stride` elements apart, and a cell takes `per_cell` elements.
    #[inline(always)]
    fn each<T>(
        self,
        rect: Rect,
        (out, stride, per_cell): (&mut [T], usize, usize),
        mut write: impl FnMut(&Chunk, usize, usize, &mut [T]),
    ) {
        let (width, height) = (rect.width as usize, rect.height as usize);
        let ([left, bottom], mut staged) = match self {
            Self::Arena(_) => ([rect.x as usize, rect.y as usize], None),
            Self::Copied(_) => ([0, 0], Some(bytemuck::zeroed_box::<Chunk>())),
        };
        // A stripe at a time: the rows of a whole chunk would evict one another from the cache of a wide buffer.
        for stripe in (bottom / STRIPE * STRIPE..bottom + height).step_by(STRIPE) {
            let rows = stripe.max(bottom)..(stripe + STRIPE).min(bottom + height);
            for piece in by_chunk(left..left + width) {
                let chunk = match (self, &mut staged) {
                    (Self::Copied(cells), Some(staged)) => stage(staged, cells, width, &rows, &piece),
                    (Self::Arena(arena), _) => {
                        arena.chunk([(piece.start / SIDE) as i32, (stripe / SIDE) as i32])
                    }
                    (Self::Copied(_), None) => unreachable!("copied cells have a chunk to pass through"),
                };
                let start = |y: usize| (y - bottom) * stride + (piece.start - left) * per_cell;
                if piece.len() == SIDE {
                    // With a constant length, the compiler drops all that `write` does for a part of a row.
                    for y in rows.clone() {
                        write(chunk, y % SIDE, 0, &mut out[start(y)..][..SIDE * per_cell]);
                    }
                } else {
                    for y in rows.clone() {
                        write(
                            chunk,
                            y % SIDE,
                            piece.start % SIDE,
                            &mut out[start(y)..][..piece.len() * per_cell],
                        );
                    }
                }
            }
        }
    }
}

/// Puts some `rows` and `columns` of `cells` where they would lie in a chunk.
fn stage<'a>(
    chunk: &'a mut Chunk,
    cells: &[Cell],
    width: usize,
    rows: &Range<usize>,
    columns: &Range<usize>,
) -> &'a Chunk {
    for y in rows.clone() {
        let row = &mut chunk[y % SIDE];
        for (lane, cell) in (0..SIDE).zip(&cells[y * width..][columns.clone()]) {
            row.0.iter_mut().zip(cell.planes()).for_each(|(line, byte)| line[lane] = byte);
        }
    }
    chunk
}

impl Arena {
    /// Copies the cells of `rect`, lowest row first. With `hides_shells`, the shells of bodies read as empty cells.
    pub(crate) fn read(&self, rect: Rect, hides_shells: bool, cells: &mut [Cell]) {
        let out = (cells, rect.width as usize, 1);
        dispatch!(Level::new(), simd => Rows::Arena(self).each(rect, out, #[inline(always)] |chunk, y, first, cells| {
            chunk.read_row(simd, y, first, hides_shells, cells);
        }));
    }
}

impl Chunk {
    /// Copies cells of row `y`, from lane `first` on. For many cells it is faster than [`Self::cell`].
    #[inline(always)]
    fn read_row<S: Simd>(&self, simd: S, y: usize, first: usize, hides_shells: bool, cells: &mut [Cell]) {
        let keys = if hides_shells { seen_keys(simd, &self[y]) } else { self[y].0[plane::KEY] };
        let lines: [&Line; size_of::<Cell>()] = std::array::from_fn(
            #[inline(always)]
            |at| match at {
                plane::KEY => &keys,
                ..plane::REQUIRED => &self[y].0[at],
                _ if at < plane::ALL => self.optional_line(at - plane::REQUIRED, y),
                _ => &[0; SIDE],
            },
        );
        Piece { first, out: bytemuck::cast_slice_mut(cells) }.fill(lines);
    }
}

/// The keys of a row as a host sees them. A shell differs from an empty cell in its key alone.
#[inline(always)]
fn seen_keys<S: Simd>(simd: S, row: &Row) -> Line {
    Ids::of(simd, row).are(0).select(u8x64::splat(simd, 0), load(simd, row, plane::KEY)).into()
}

/// The place in a host's buffer for some cells of a row, from lane `first` on.
struct Piece<'a> {
    first: usize,
    out: &'a mut [u8],
}

impl Piece<'_> {
    /// Writes the bytes of each lane side by side. `N` is 1, 2 or a multiple of 4.
    #[inline(always)]
    fn fill<const N: usize>(self, lines: [&Line; N]) {
        let Self { first, out } = self;
        let (out, _) = out.as_chunks_mut::<N>();
        if out.len() < SIDE / 8 {
            for (bytes, lane) in out.iter_mut().zip(first..SIDE) {
                *bytes = std::array::from_fn(|at| lines[at][lane]);
            }
        } else if let Ok(whole) = <&mut [_; SIDE]>::try_from(&mut *out) {
            interleave(lines, whole);
        } else {
            let mut whole = [[0; N]; SIDE];
            interleave(lines, &mut whole);
            out.copy_from_slice(&whole[first..first + out.len()]);
        }
    }
}

/// Putting the bytes together as words first lets the compiler use vectors.
#[inline(always)]
fn interleave<const N: usize>(lines: [&Line; N], out: &mut [[u8; N]; SIDE]) {
    if N == 1 {
        return out.as_flattened_mut().copy_from_slice(lines[0]);
    }
    let lines = lines.map(|line| *line);
    for (lane, bytes) in out.iter_mut().enumerate() {
        let pair = |at: usize| u16::from(lines[at][lane]) | u16::from(lines[at + 1][lane]) << 8;
        if N == 2 {
            bytes.copy_from_slice(&pair(0).to_le_bytes());
        }
        for (index, word) in bytes.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            *word = (u32::from(pair(4 * index)) | u32::from(pair(4 * index + 2)) << 16).to_le_bytes();
        }
    }
}

/// The lines of [`CellPlane::Life`] and [`CellPlane::Flags`], or `None` if both are all zeros.
#[inline(always)]
fn life_and_flags<S: Simd>(
    simd: S,
    row: &Row,
    database: &BakedDatabase,
    needs_life: bool,
) -> Option<[Line; 2]> {
    let (keys, zero) = (load(simd, row, plane::KEY), u8x64::splat(simd, 0));
    let either = keys & (key::AGES | key::BURNING);
    if is_zero(either) {
        return None;
    }
    let has_neither = either.simd_eq(0);
    let (ids, fire) = (Ids::of(simd, row), keys & key::BURNING);
    let ageing = has_neither.select(zero, u8x64::splat(simd, CellPlane::HAS_LIFE as u8));
    let mut flags = fire.simd_eq(0).select(ageing, u8x64::splat(simd, CellPlane::BURNING as u8));
    // The key tells the flags of all cells but those that burn, which may have no burn time.
    let (mut life, mut pending) =
        (zero, !if needs_life { has_neither } else { fire.simd_eq(0) }.to_bitmask());
    // Each round takes all the cells that have one countdown.
    while pending != 0 {
        let lane = pending.trailing_zeros() as usize % SIDE;
        let (id, burning) = (row.id(lane), row.0[plane::KEY][lane] & key::BURNING);
        let alike = ids.are(id) & fire.simd_eq(burning);
        pending &= !alike.to_bitmask();
        // The checks of a baked database keep this within a byte.
        let longest = database.record(id).longest_life(burning != 0) as u8;
        if longest > 0 {
            life = alike.select(shares(load(simd, row, plane::LIFE), longest), life);
            flags = alike.select(flags | CellPlane::HAS_LIFE as u8, flags);
        }
    }
    Some([life.into(), flags.into()])
}

/// [`Cell::life`] for a line of steps left, without a division.
#[inline(always)]
fn shares<S: Simd>(steps: u8x64<S>, longest: u8) -> u8x64<S> {
    /// `255 / longest` as a whole part and a fraction, rounded up. The error never reaches the next whole number.
    const FACTORS: [[u16; 2]; 256] = {
        let (mut factors, mut longest) = ([[0; 2]; 256], 1);
        while longest < 256 {
            let factor = (255_u32 << 16).div_ceil(longest);
            factors[longest as usize] = [(factor >> 16) as u16, factor as u16];
            longest += 1;
        }
        factors
    };
    let [whole, fraction] = FACTORS[usize::from(longest)];
    let share = |left: u16| {
        left.wrapping_mul(whole).wrapping_add(((u32::from(left) * u32::from(fraction)) >> 16) as u16)
    };
    // 0 stands for a life that is not drawn yet, and counts as the longest.
    let left: Line = ((steps - 1).min(longest.wrapping_sub(1)) + 1).into();
    // Two lanes to a word, so that no byte has to move to be widened.
    let mut pairs: [u16; SIDE / 2] = bytemuck::cast(left);
    for pair in &mut pairs {
        *pair = share(*pair & 0xff) | share(*pair >> 8) << 8;
    }
    u8x64::load_array(steps.simd, bytemuck::cast(pairs))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fixed_point_share_of_a_life_is_the_quotient() {
        let shares = |steps: u8, longest: u8| -> Line {
            dispatch!(Level::new(), simd => shares(u8x64::splat(simd, steps), longest).into())
        };
        for longest in 1..=255 {
            assert_eq!(shares(0, longest), [255; SIDE]);
            for steps in 1..=255_u8 {
                let expected = 255 * u32::from(steps.min(longest)) / u32::from(longest);
                assert_eq!(shares(steps, longest), [expected as u8; SIDE], "{steps} of {longest}");
            }
        }
    }
}
