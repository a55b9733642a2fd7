//! `FixedStep` keeps a steady rhythm under a noisy clock, and never drifts.

use std::time::Duration;

use matter_core::FixedStep;

/// From -1 to 1.
fn noise(index: u64) -> f64 {
    let mixed = [32, 29, 32]
        .iter()
        .fold(index, |bits, shift| (bits ^ bits >> shift).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    (mixed >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
}

/// Frames at `frame_hz`, read from a clock that is off by up to `error` seconds.
fn frames(frame_hz: f64, error: f64, count: u64) -> impl Iterator<Item = Duration> {
    let reading =
        move |frame: u64| Duration::from_secs_f64(1.0 + frame as f64 / frame_hz + error * noise(frame + 1));
    (0..count).map(move |frame| reading(frame + 1) - reading(frame))
}

/// The ticks of each frame. It checks that their sum is never a whole tick from the clock.
fn ticks(frames: impl Iterator<Item = Duration>, tick_hz: u32) -> Vec<u32> {
    let (mut timer, mut elapsed, mut total) = (FixedStep::default(), Duration::ZERO, 0);
    let run = |frame: Duration| {
        let ticks = timer.ticks(frame, tick_hz);
        (elapsed, total) = (elapsed + frame, total + i128::from(ticks));
        let ahead = total * 1_000_000_000 - elapsed.as_nanos() as i128 * i128::from(tick_hz);
        assert!(ahead.abs() < 1_000_000_000, "{total} ticks in {elapsed:?}");
        ticks
    };
    frames.map(run).collect()
}

#[test]
fn each_frame_runs_the_same_ticks_when_the_tick_rate_is_a_multiple_of_the_frame_rate() {
    for (frame_hz, tick_hz) in [(60, 60), (50, 50), (144, 144), (240, 240), (30, 60), (60, 240), (50, 1000)] {
        let ticks = ticks(frames(frame_hz.into(), 0.0002, 100_000), tick_hz);
        assert!(ticks.iter().all(|&count| count == tick_hz / frame_hz), "{frame_hz} frames at {tick_hz} Hz");
    }
}

#[test]
fn ticks_are_evenly_spaced_when_the_frame_rate_is_a_multiple_of_the_tick_rate() {
    for (frame_hz, tick_hz) in [(120, 60), (180, 60), (240, 60), (60, 30), (210, 30)] {
        let ticks = ticks(frames(frame_hz.into(), 0.0002, 100_000), tick_hz);
        let period = (frame_hz / tick_hz) as usize;
        // It takes a few frames to tell a seventh of a tick from a sixth.
        assert!(
            ticks[3 * period..].windows(period).all(|window| window.iter().sum::<u32>() == 1),
            "{frame_hz} frames"
        );
    }
}

#[test]
fn a_display_that_is_slightly_off_gains_or_loses_only_the_ticks_that_it_must() {
    for (frame_hz, odd_count) in [(59.94, 2), (60.05, 0)] {
        let ticks = ticks(frames(frame_hz, 0.0002, 100_000), 60);
        let odd: Vec<u32> = ticks.into_iter().filter(|&count| count != 1).collect();
        let needed = (100_000.0 * (60.0 / frame_hz - 1.0_f64)).abs();
        assert!((odd.len() as f64 - needed).abs() <= 1.0, "{} for {needed}", odd.len());
        assert!(odd.iter().all(|&count| count == odd_count));
    }
}

#[test]
fn the_rhythm_returns_after_a_stall_of_any_length() {
    for stall in (0..100).map(|step| Duration::from_micros(33_333 + 167 * step)) {
        let ticks = ticks([stall].into_iter().chain(frames(60.0, 0.0002, 2000)), 60);
        assert!(ticks[1..].iter().filter(|&&count| count != 1).count() <= 1, "after {stall:?}");
    }
}

#[test]
fn ticks_keep_time_at_any_other_frame_rate() {
    for frame_hz in [7.0, 24.0, 45.0, 55.0, 62.5, 75.0, 90.0, 144.0, 165.0, 1000.0] {
        let total: u32 = ticks(frames(frame_hz, 0.0004, 20_000), 60).iter().sum();
        assert!((f64::from(total) - 20_000.0 * 60.0 / frame_hz).abs() < 1.1, "{total} at {frame_hz}");
    }
}
