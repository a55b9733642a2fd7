//! A looping GIF in which each frame holds only the pixels that changed.

use anyhow::{Context, Result};
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::palette::Palette;
use crate::output::Output;
use crate::picture::{Pixels, plane};

const FRAMES_A_SECOND: u32 = 30;
/// Past this many frames a run becomes a time-lapse.
const MAX_FRAMES: u64 = 1000;
/// The last frame stays this long before the loop restarts, in hundredths of a second.
const FINAL_HOLD: u16 = 100;
/// A pixel is redrawn once a channel is off by more than this, so slow heating costs few bytes.
const TOLERANCE: u8 = 3;

pub struct Animation {
    encoder: Encoder<Output>,
    ticks_a_frame: u64,
    last_tick: u64,
    /// In hundredths of a second.
    frame_time: f64,
    /// Each pixel as a player shows it. Transparent before the first frame.
    shown: Vec<[u8; 4]>,
}

impl Animation {
    pub fn new(
        file: Output,
        [width, height]: [u32; 2],
        tick_hz: u32,
        last_tick: u64,
        every: Option<u64>,
    ) -> Result<Self> {
        let mut encoder = Encoder::new(file, width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let real_time_ticks = tick_hz.div_ceil(FRAMES_A_SECOND);
        let ticks_a_frame = every.unwrap_or(last_tick.div_ceil(MAX_FRAMES).max(real_time_ticks.into()));
        let frame_time = 100.0 * f64::from(real_time_ticks) / f64::from(tick_hz);
        let shown = plane([0; 4], [width, height])?;
        Ok(Self { encoder, ticks_a_frame, last_tick, frame_time, shown })
    }

    pub fn starts_frame(&self, tick: u64) -> bool {
        tick.is_multiple_of(self.ticks_a_frame)
    }

    /// For the last tick, and those that start a frame.
    pub fn add_frame(&mut self, pixels: &Pixels, tick: u64) -> Result<()> {
        let delay = if tick == self.last_tick {
            FINAL_HOLD
        } else {
            // Rounding the running time, not each delay, keeps the pace true.
            let start_of = |frame: u64| (frame as f64 * self.frame_time).round();
            let index = tick / self.ticks_a_frame;
            (start_of(index + 1) - start_of(index)) as u16
        };
        let frame = Frame { delay, ..redraw(&mut self.shown, &pixels.rgba, pixels.size[0] as usize)? };
        self.encoder.write_frame(&frame).with_context(|| self.encoder.get_ref().cannot_write())
    }

    pub fn finish(self) -> Result<Output> {
        let failure = self.encoder.get_ref().cannot_write();
        self.encoder.into_inner().context(failure)
    }
}

/// The rows from the first changed pixel to the last, transparent where nothing changed.
fn redraw(shown: &mut [[u8; 4]], pixels: &[[u8; 4]], width: usize) -> Result<Frame<'static>> {
    let differs = |old: [u8; 4], new: [u8; 4]| {
        old != new && (0..4).any(|channel| old[channel].abs_diff(new[channel]) > TOLERANCE)
    };
    let changed = || (0..pixels.len()).filter(|&at| differs(shown[at], pixels[at]));
    let [top, bottom] = [changed().next(), changed().next_back()].map(|at| at.map_or(0, |at| at / width));

    let palette = Palette::new(changed().map(|at| pixels[at]));
    let mut indices = plane(Palette::TRANSPARENT, [width as u32, (bottom + 1 - top) as u32])?;
    for at in top * width..(bottom + 1) * width {
        if !differs(shown[at], pixels[at]) {
            continue;
        }
        let index = palette.index_of(pixels[at]);
        indices[at - top * width] = index;
        // Where the palette falls short, a later frame makes up for it.
        shown[at] = palette.color(index);
    }
    Ok(Frame {
        top: top as u16,
        width: width as u16,
        height: (bottom + 1 - top) as u16,
        buffer: indices.into(),
        palette: Some(palette.rgb),
        transparent: Some(Palette::TRANSPARENT),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    })
}
