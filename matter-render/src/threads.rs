//! Work shared among threads that end with the call, so that a host can unload the library at any other time.

use std::sync::{Mutex, PoisonError};
use std::thread;

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on each item, on the caller's thread and up to `threads - 1` more. Each has a scratch of its own.
pub fn share<T, Scratch: Default>(
    threads: usize,
    items: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(&mut Scratch, T) + Sync,
) {
    let (threads, items) = (threads.min(items.len()), Mutex::new(items));
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    let run = || {
        let mut scratch = Scratch::default();
        std::iter::from_fn(next).for_each(|item| work(&mut scratch, item));
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // Where there are no threads to be had, as on the web, the caller's does it all.
            thread::Builder::new().spawn_scoped(scope, run).ok();
        }
        run();
    });
}

/// `work` of each item, in order.
pub fn map<T: Sync, R: Send>(threads: usize, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    share(threads, items.iter().zip(&mut results), |(), (item, result)| *result = Some(work(item)));
    results.into_iter().flatten().collect()
}
