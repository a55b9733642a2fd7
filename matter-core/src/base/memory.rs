//! Asks whether the system has memory, before work that cannot report a failed allocation.

use super::error::SimulationError;

const MEBIBYTE: u64 = 1 << 20;

/// Whether the system can give `bytes` in one piece now. The memory is not touched, so asking is quick.
pub(crate) fn is_available(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_given = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // The compiler may otherwise leave out an allocation that is never used.
    std::hint::black_box(&mut probe);
    is_given
}

/// What has to stay free beside `used` bytes of cells, for the scratch memory of the passes and for small allocations.
///
/// A tick in which every cell reacts, or all liquid moves, takes about three times the cells' memory as scratch. To ask for that much beside
/// a huge world would refuse many that run, so past 64 MiB only a quarter of the cells is expected to do so at once.
pub(crate) fn headroom(used: u64) -> u64 {
    MEBIBYTE / 4 + used + 3 * used.min(64 * MEBIBYTE)
}

/// Refuses an amount that the system cannot give, with a mebibyte to spare. A small amount is not worth the asking.
///
/// # Errors
/// [`SimulationError::OutOfMemory`].
pub fn check_available(bytes: u64) -> Result<(), SimulationError> {
    if bytes < MEBIBYTE / 2 || is_available(bytes + MEBIBYTE) {
        Ok(())
    } else {
        Err(SimulationError::OutOfMemory { bytes })
    }
}

/// Checks that a file can be put together from `bytes` of packed cells, which are copied and then grow a buffer.
pub(crate) fn check_room_for_file(bytes: usize) -> Result<(), SimulationError> {
    check_available(4 * bytes as u64)
}

/// Keeps asking for memory ahead of work that allocates many small blocks, whose total is not known beforehand.
#[derive(Default)]
pub(crate) struct Growth {
    since_asking: u64,
}

impl Growth {
    pub fn add(&mut self, bytes: usize) -> Result<(), SimulationError> {
        self.since_asking += bytes as u64;
        if self.since_asking < MEBIBYTE / 4 {
            return Ok(());
        }
        self.since_asking = 0;
        check_available(MEBIBYTE)
    }
}

/// For the calls that cannot return an error. Unlike a failed allocation, a panic can be caught.
#[track_caller]
pub(crate) fn or_panic<T>(outcome: Result<T, SimulationError>) -> T {
    outcome.unwrap_or_else(|error| panic!("{error}"))
}
