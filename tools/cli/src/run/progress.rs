//! A progress bar on standard error. indicatif draws it only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Runs shorter than this show no bar.
const DELAY: Duration = Duration::from_millis(500);

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(ticks: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} tick {pos}/{len}, {eta} left")
            .expect("the template is valid");
        Self(ProgressBar::new(ticks).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, tick: u64) {
        if self.0.elapsed() >= DELAY {
            self.0.set_position(tick);
        }
    }
}
