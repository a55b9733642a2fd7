//! Decides which ticks go to which output file.

use std::path::Path;

use anyhow::{Context, Result};
use matter_core::{Scene, Simulation};

use super::animation::Animation;
use super::frame;
use crate::args::{Picture, RunArgs};
use crate::output::{self, Output};

pub struct Recorder {
    last_tick: u64,
    every: Option<u64>,
    cells: Option<Output>,
    png: Option<Output>,
    gif: Option<Animation>,
}

impl Recorder {
    /// Opens every output, so that a bad path fails before the first tick.
    pub fn open(args: &RunArgs, scene: &Scene, simulation: &Simulation) -> Result<Self> {
        let mut in_use: Vec<&Path> = scene.files().chain([args.scene.as_path()]).collect();
        let cells = args.cells.as_deref().map(|path| Output::create(path, &in_use)).transpose()?;
        in_use.extend(args.cells.as_deref());
        let (png, gif) = match &args.out {
            Some(Picture::Png(path)) => (Some(Output::create(path, &in_use)?), None),
            Some(Picture::Gif(path)) => (
                None,
                Some(Animation::new(Output::create(path, &in_use)?, simulation, args.ticks, args.every)?),
            ),
            None => (None, None),
        };
        Ok(Self { last_tick: args.ticks, every: args.every, cells, png, gif })
    }

    /// Call before the first tick and after each.
    pub fn record(&mut self, simulation: &Simulation) -> Result<()> {
        let is_last = simulation.tick() == self.last_tick;
        let cells_due = self.every.map_or(is_last, |every| simulation.tick().is_multiple_of(every));
        if let Some(file) = self.cells.as_mut().filter(|_| cells_due) {
            frame::write_cells(simulation, file).with_context(|| file.cannot_write())?;
        }
        if let Some(file) = self.png.as_mut().filter(|_| is_last) {
            frame::write_png(simulation, file).with_context(|| file.cannot_write())?;
        }
        self.gif.as_mut().map_or(Ok(()), |gif| gif.record(simulation))
    }

    pub fn commit(self) -> Result<()> {
        let gif = self.gif.map(Animation::finish).transpose()?;
        output::commit([self.cells, self.png, gif].into_iter().flatten().collect())
    }
}
