//! Turns frame time into ticks.

use std::time::Duration;

/// Time counts in billionths of a tick, which are nanoseconds times the tick rate.
const TICK: i128 = 1_000_000_000;

/// Keeps the part of a tick that a frame leaves over, so that ticks keep time with any frame rate.
///
/// Where the frame rate is the tick rate, or a whole multiple or fraction of it, noise in the clock does not disturb the
/// rhythm: at equal rates every frame runs one tick. The ticks are always less than one tick ahead of or behind the clock.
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
    /// The part of the next tick that has passed.
    remainder: u32,
    /// The time that frames which were a little short have borrowed, and that longer ones pay back. It is under a tick.
    borrowed: u32,
    /// The running mean of the frames since the last one of a very different length.
    usual_frame: i128,
}

impl FixedStep {
    /// A frame counts for at most `longest_frame`, so that a stall does not bring a longer one.
    pub fn new(longest_frame: Duration) -> Self {
        Self { longest_frame, remainder: 0, borrowed: 0, usual_frame: 0 }
    }

    /// How many ticks to run for a frame that took `elapsed`.
    pub fn ticks(&mut self, elapsed: Duration, tick_hz: u32) -> u32 {
        // The longest duration has 94 bits, so the product fits.
        let frame = elapsed.min(self.longest_frame).as_nanos() as i128 * i128::from(tick_hz);
        let usual = if is_near(frame, self.usual_frame) { self.usual_frame } else { frame };
        self.usual_frame = usual + (frame - usual) / 8;
        let steady = Some(steady_length(self.usual_frame)).filter(|&steady| is_near(frame, steady));
        let borrowed = (i128::from(self.borrowed) + steady.unwrap_or(frame) - frame).clamp(0, TICK - 1);
        let due = i128::from(self.remainder) + frame + borrowed - i128::from(self.borrowed);
        (self.remainder, self.borrowed) = ((due % TICK) as u32, borrowed as u32);
        u32::try_from(due / TICK).unwrap_or(u32::MAX)
    }

    /// How much of the next tick has passed, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        f64::from(self.remainder) / TICK as f64
    }
}

/// Whether noise in the clock could explain the difference. It may be up to a sixth.
fn is_near(frame: i128, expected: i128) -> bool {
    (frame - expected).abs() <= expected / 6
}

/// The whole number of ticks, or the whole fraction of one, that is nearest to `frame`.
fn steady_length(frame: i128) -> i128 {
    match frame {
        0 => 0,
        _ if frame > 2 * TICK / 3 => (frame + TICK / 2) / TICK * TICK,
        _ => {
            // Rounded up, so that this many frames reach a whole tick.
            let frames = (TICK + frame / 2) / frame;
            (TICK + frames - 1) / frames
        }
    }
}

impl Default for FixedStep {
    /// Frames count for at most a quarter of a second.
    fn default() -> Self {
        Self::new(Duration::from_millis(250))
    }
}
