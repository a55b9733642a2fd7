//! Why there is no GPU to run on, and how its failures are kept from the host.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// The reasons why a GPU cannot be used, or why its results cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what the fields are")]
pub enum GpuError {
    #[error("there is no GPU adapter ({reason}); install a driver, check WGPU_BACKEND, or use the CPU")]
    #[non_exhaustive]
    NoAdapter { reason: String },
    #[error("{adapter} is a software driver, which is slower than the CPU stepper")]
    #[non_exhaustive]
    Software { adapter: String },
    #[error(
        "{adapter} has a {limit} of {has}, and Matter needs {needs}; raise the device's limits, or use the CPU"
    )]
    #[non_exhaustive]
    Limit { adapter: String, limit: &'static str, has: u64, needs: u64 },
    #[error(
        "a world of {width} x {height} needs a {limit} of {needs}, and the device on {adapter} has {has}; \
         use a smaller world, a device with higher limits, or the CPU"
    )]
    #[non_exhaustive]
    TooLarge { width: u32, height: u32, adapter: String, limit: &'static str, has: u64, needs: u64 },
    #[error("{adapter} failed: {reason}")]
    #[non_exhaustive]
    Failed { adapter: String, reason: String },
    #[error("the world is not on a GPU: {reason}")]
    #[non_exhaustive]
    NotOnGpu { reason: String },
    /// The GPU and the CPU computed different results. `tick` is the number of ticks run, including the tick that
    /// differs. `pass` is `None` if no single pass differs. `cell` is `None` if something other than a cell differs,
    /// such as a conduction timer.
    #[error("the CPU and the GPU part at tick {tick}, in {}: {detail}", pass.as_deref().unwrap_or("no single pass"))]
    #[non_exhaustive]
    Diverged { tick: u64, pass: Option<String>, cell: Option<[i32; 2]>, detail: String },
}

/// What went wrong on a device.
#[derive(Debug)]
pub(crate) struct Fault(pub String);

impl Fault {
    pub fn lost() -> Self {
        Self("the device was lost".into())
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        // wgpu lays a chain of causes out over several lines.
        Self(error.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// Keeps a panic from the host. wgpu has no other way to report some errors, such as a loss while polling.
pub(crate) fn unwound<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Fault(text.unwrap_or("the driver panicked").into()))
    })
}

/// Runs `work` so that no error of its making reaches the device's own handler, which may be the host's.
pub(crate) fn guarded<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    unwound(|| {
        let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
        let outcome = unwound(work);
        let mut first = None;
        for scope in scopes.into_iter().rev() {
            first = first.or(pollster::block_on(scope.pop()));
        }
        first.map_or(outcome, |error| Err(error.into()))
    })
}

/// Runs `work`, and returns wgpu's errors and panics as text, for `matter-render`.
#[doc(hidden)]
pub fn guard<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, String> {
    guarded(device, || Ok(work())).map_err(|Fault(reason)| reason)
}
