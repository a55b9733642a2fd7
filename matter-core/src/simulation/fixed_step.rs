//! Turns frame time into ticks.

use std::time::Duration;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// Keeps the part of a tick that a frame leaves over, so that ticks keep time with any frame rate.
///
/// ```
/// # use std::time::Duration;
/// let mut timer = matter_core::FixedStep::default();
/// assert_eq!(timer.ticks(Duration::from_millis(10), 60), 0);
/// assert_eq!(timer.ticks(Duration::from_millis(25), 60), 2);
/// assert_eq!(timer.fraction(), 0.1);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FixedStep {
    longest_frame: Duration,
    /// In billionths of a tick.
    remainder: u32,
}

impl FixedStep {
    /// A frame counts for at most `longest_frame`, so that a stall does not bring a longer one.
    pub fn new(longest_frame: Duration) -> Self {
        Self { longest_frame, remainder: 0 }
    }

    /// How many ticks to run for a frame that took `elapsed`.
    pub fn ticks(&mut self, elapsed: Duration, tick_hz: u32) -> u32 {
        let due =
            elapsed.min(self.longest_frame).as_nanos() * u128::from(tick_hz) + u128::from(self.remainder);
        self.remainder = (due % NANOS_PER_SECOND) as u32;
        u32::try_from(due / NANOS_PER_SECOND).unwrap_or(u32::MAX)
    }

    /// How much of the next tick has passed, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        f64::from(self.remainder) / NANOS_PER_SECOND as f64
    }
}

impl Default for FixedStep {
    /// Frames count for at most a quarter of a second.
    fn default() -> Self {
        Self::new(Duration::from_millis(250))
    }
}
