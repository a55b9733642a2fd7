//! Cell storage: 64 x 64 chunks, from a pool.

use std::sync::{Mutex, PoisonError};

use bytemuck::Zeroable;

/// Blocks that have emptied, kept so that matter moving on into new chunks allocates nothing.
pub(super) struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T: Zeroable> Pool<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// A block as it was given back, or a zeroed one.
    #[cold]
    pub fn take(&self) -> Box<T> {
        let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        // A host can catch a panic, but not the abort that a failed `Box::new` brings.
        spare.unwrap_or_else(|| {
            bytemuck::try_zeroed_box().unwrap_or_else(|()| panic!("out of memory for the world's cells"))
        })
    }

    #[cold]
    pub fn give_back(&self, block: Box<T>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(block);
    }

    pub fn trim(&mut self, keep: usize) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).truncate(keep);
    }
}
