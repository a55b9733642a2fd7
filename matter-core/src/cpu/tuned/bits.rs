//! Work on rows of flags that only the tuned stepper needs.

/// Flags in `N` rows, visited as row and lane in one loop.
///
/// A loop for each row would mispredict its end in most rows, which costs more than the visits.
pub(super) struct Marks<const N: usize = 64> {
    words: [u64; N],
    /// The rows that have a flag left.
    pub rows: u64,
}

impl<const N: usize> Marks<N> {
    pub const NONE: Self = Self { words: [0; N], rows: 0 };

    /// The flags of those `rows`, each of which must have one.
    #[inline(always)]
    pub fn new(words: [u64; N], rows: u64) -> Self {
        Self { words, rows }
    }

    /// Sets the flags of a row that has none.
    #[inline(always)]
    pub fn set(&mut self, row: usize, lanes: u64) {
        self.words[row] = lanes;
        self.rows |= u64::from(lanes != 0) << row;
    }
}

impl<const N: usize> Iterator for Marks<N> {
    type Item = (usize, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, usize)> {
        if self.rows == 0 {
            return None;
        }
        let row = self.rows.trailing_zeros() as usize % N;
        let word = self.words[row];
        self.words[row] = word & word.wrapping_sub(1);
        self.rows ^= u64::from(self.words[row] == 0) << row;
        Some((row, word.trailing_zeros() as usize % 64))
    }
}

/// Each bit replaced by the one below it, where `previous` is the word before.
#[inline(always)]
pub(super) fn from_below(word: u64, previous: u64) -> u64 {
    word << 1 | previous >> 63
}

/// Each bit replaced by the one above it, where `next` is the word after.
#[inline(always)]
pub(super) fn from_above(word: u64, next: u64) -> u64 {
    word >> 1 | next << 63
}

/// `word` with the bits next to its set bits set too.
#[inline(always)]
pub(super) fn widened(previous: u64, word: u64, next: u64) -> u64 {
    word | from_below(word, previous) | from_above(word, next)
}

/// Every second bit, starting from bit `parity`.
#[inline(always)]
pub(super) fn alternate(parity: i32) -> u64 {
    0x5555_5555_5555_5555 << parity
}
