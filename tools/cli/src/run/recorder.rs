//! Decides which ticks go to which output file.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use matter_core::{SavedWorld, Simulation};

use super::animation::Animation;
use super::frame;
use crate::args::{Picture, RunOptions};
use crate::output::{self, Output};

pub struct Recorder {
    last_tick: u64,
    every: Option<u64>,
    cells: Option<Output>,
    png: Option<Output>,
    gif: Option<Animation>,
    save: Option<Output>,
}

impl Recorder {
    /// Opens every output, so that a bad path fails before the first tick. Only the save may replace `world`.
    pub fn open<'a>(
        options: &'a RunOptions,
        mut in_use: Vec<&'a Path>,
        world: Option<&'a Path>,
        simulation: &Simulation,
        last_tick: u64,
    ) -> Result<Self> {
        let save = options.save.as_deref().map(|path| Output::create(path, &in_use)).transpose()?;
        in_use.extend(options.save.as_deref().into_iter().chain(world));
        let cells = options.cells.as_deref().map(|path| Output::create(path, &in_use)).transpose()?;
        in_use.extend(options.cells.as_deref());
        let (png, gif) = match &options.out {
            Some(Picture::Png(path)) => (Some(Output::create(path, &in_use)?), None),
            Some(Picture::Gif(path)) => (
                None,
                Some(Animation::new(Output::create(path, &in_use)?, simulation, last_tick, options.every)?),
            ),
            None => (None, None),
        };
        Ok(Self { last_tick, every: options.every, cells, png, gif, save })
    }

    /// Whether the world is read after this tick.
    pub fn is_due(&self, tick: u64) -> bool {
        tick == self.last_tick
            || self.every.is_some_and(|every| tick.is_multiple_of(every))
            || self.gif.as_ref().is_some_and(|gif| gif.starts_frame(tick))
    }

    /// Call before the first tick and after each, with how many have run.
    pub fn record(&mut self, simulation: &Simulation, tick: u64) -> Result<()> {
        let is_last = tick == self.last_tick;
        let cells_due = self.every.map_or(is_last, |every| tick.is_multiple_of(every));
        if let Some(file) = self.cells.as_mut().filter(|_| cells_due) {
            frame::write_cells(simulation, file).with_context(|| file.cannot_write())?;
        }
        if let Some(file) = self.png.as_mut().filter(|_| is_last) {
            frame::write_png(simulation, file).with_context(|| file.cannot_write())?;
        }
        if let Some(file) = self.save.as_mut().filter(|_| is_last) {
            file.write_all(&SavedWorld::of(simulation).to_bytes()).with_context(|| file.cannot_write())?;
        }
        self.gif.as_mut().map_or(Ok(()), |gif| gif.record(simulation, tick))
    }

    /// Puts the files in place, `replay` with them, and returns a line about each.
    pub fn commit(self, replay: Option<Output>) -> Result<String> {
        let gif = self.gif.map(Animation::finish).transpose()?;
        let files: Vec<_> = [self.png, gif, self.cells, self.save, replay].into_iter().flatten().collect();
        let lines = files.iter().map(|file| format!("\nwrote {}", file.path().display())).collect();
        output::commit(files).map(|()| lines)
    }
}
