//! `matter-studio`: author substances and materials while watching them run.
//!
//! The open files' texts are the only model. An edit changes a text; the libraries then read, check, bake and draw it.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod database;
mod dialog;
mod documents;
mod form;
mod history;
mod lab;
mod opening;
mod panels;
mod preferences;
mod saving;
mod studio;
#[cfg(test)]
mod tests;
mod text;
mod worker;
mod world;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use eframe::egui::ViewportBuilder;
use matter_core::LoadLimits;

use crate::preferences::Preferences;
use crate::studio::Studio;

/// Author Matter's substances and materials while watching them run.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Databases, scenes, saved worlds or materials, opened in order [default: the starter library]
    files: Vec<PathBuf>,
    /// Read databases, scenes, materials and images only from this folder; repeat it for more [default: a path in a
    /// file must stay in that file's project]
    #[arg(long, value_name = "DIR")]
    within: Vec<PathBuf>,
    /// The greatest width times height of a saved world; a cell takes about 10 bytes
    #[arg(long, value_name = "N", default_value_t = LoadLimits::default().max_cells)]
    max_cells: u64,
}

fn main() -> ExitCode {
    let Arguments { files, within, max_cells } = Arguments::parse();
    if !within.is_empty()
        && let Err(error) = matter_core::allow_only_folders(within)
    {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    let viewport = ViewportBuilder::default()
        .with_title("Matter Studio")
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([960.0, 600.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let outcome = eframe::run_native(
        "matter-studio",
        options,
        Box::new(|creation| {
            Ok(Box::new(Studio::new(
                &creation.egui_ctx,
                Preferences::load(creation.storage),
                LoadLimits::cells(max_cells),
                files,
            )))
        }),
    );
    outcome.map_or_else(
        |error| {
            eprintln!(
                "error: cannot open a window: {error}\n  help: it needs a display and a graphics driver"
            );
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
