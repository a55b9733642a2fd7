//! [`crate::carry_on`] for the script in the relay test. Bytes cross one at a time, so that no pointers do.
#![expect(unsafe_code, reason = "exports need no_mangle, and these names clash with nothing")]

use std::cell::RefCell;
use std::collections::VecDeque;

thread_local! {
    static BYTES: RefCell<VecDeque<u8>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn matter_push(byte: u8) {
    BYTES.with_borrow_mut(|bytes| bytes.push_back(byte));
}

/// Replaces the bytes with the next snapshot and returns 0, or with a message and returns 1.
#[unsafe(no_mangle)]
extern "C" fn matter_run() -> i32 {
    let outcome = crate::carry_on(BYTES.take().make_contiguous());
    let status = outcome.is_err().into();
    BYTES.set(outcome.unwrap_or_else(|error| error.to_string().into()).into());
    status
}

/// The next byte, or -1.
#[unsafe(no_mangle)]
extern "C" fn matter_pull() -> i32 {
    BYTES.with_borrow_mut(VecDeque::pop_front).map_or(-1, i32::from)
}
