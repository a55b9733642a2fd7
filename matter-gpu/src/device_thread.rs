//! Keeps OpenGL off the host's threads.
//!
//! A thread has one current GL context. wgpu makes its own current for each call and leaves none behind, so a host
//! that draws with OpenGL would lose its context to any call on a GL device, even to dropping a buffer.

use std::ops::{Deref, DerefMut};
use std::panic::resume_unwind;

/// Where the calls to a device run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceThread {
    /// On the calling thread: the device is not a GL one, or it is the host's own.
    Caller,
    /// On a thread that ends with the call.
    Separate,
}

impl DeviceThread {
    /// Runs `work`, and waits for it.
    pub fn run<T: Send>(self, work: impl FnOnce() -> T + Send) -> T {
        if self == Self::Caller {
            return work();
        }
        std::thread::scope(|scope| scope.spawn(work).join().unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Holds a device's objects, so that they are dropped where its calls run.
    pub fn hold<T: Send>(self, objects: T) -> Held<T> {
        Held { thread: self, objects: Some(objects) }
    }
}

/// What [`DeviceThread::hold`] gives.
pub struct Held<T: Send> {
    thread: DeviceThread,
    objects: Option<T>,
}

impl<T: Send> Held<T> {
    /// Where the calls to its device run.
    pub fn thread(&self) -> DeviceThread {
        self.thread
    }
}

impl<T: Send> Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.objects.as_ref().expect("only the drop takes them")
    }
}

impl<T: Send> DerefMut for Held<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.objects.as_mut().expect("only the drop takes them")
    }
}

impl<T: Send> Drop for Held<T> {
    fn drop(&mut self) {
        let objects = self.objects.take();
        self.thread.run(|| drop(objects));
    }
}
