//! The top-level keys of a scene file.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use super::Scene;
use super::paint::PaintReader;
use super::source;
use crate::authoring::text::{Entry, Table};
use crate::{BakedDatabase, Diagnostics, Settings, Simulation, ThermalSource};

const DEFAULT_SIDE: u32 = 256;

/// Reads as much as it can, to report every fault. The scene is usable only if no error was reported.
pub(super) fn scene(mut table: Table<'_>, folder: &Path, diagnostics: &mut Diagnostics) -> Option<Scene> {
    let database_path = table.string("database").map(|path| folder.join(path));
    let sides = ["width", "height"].map(|key| (key, table.integer(key)));
    let seed = table.integer("seed").unwrap_or(1);
    let tick_hz = table.integer("tick_hz");
    let gravity = table.number("gravity");
    let pressure_iterations = table.integer("pressure_iterations");
    let paint_tables = table.tables("[[paint]]");
    let source_tables = table.tables("[[thermal_source]]");
    let origin = table.finish();
    let mut entry = Entry { origin: &origin, subject: "scene".into(), diagnostics };

    let database = match &database_path {
        Some(path) => load_database(path, &mut entry),
        None => (!origin.has("database")).then(BakedDatabase::starter),
    };
    let size = sides.map(|(key, side)| match side {
        None if !origin.has(key) => DEFAULT_SIDE,
        // After an error the largest world stands in, so that no paint is said to miss it.
        _ => {
            bounded(&mut entry, key, side, 1..=Simulation::MAX_SIDE, " cells").unwrap_or(Simulation::MAX_SIDE)
        }
    });
    entry.within("seed", seed, 0..=i64::MAX, "");
    let defaults = Settings::default();
    let settings = Settings {
        tick_hz: bounded(&mut entry, "tick_hz", tick_hz, Settings::TICK_HZ, " ticks a second")
            .unwrap_or(defaults.tick_hz),
        gravity: gravity.unwrap_or(defaults.gravity),
        pressure_iterations: bounded(
            &mut entry,
            "pressure_iterations",
            pressure_iterations,
            Settings::PRESSURE_ITERATIONS,
            "",
        )
        .unwrap_or(defaults.pressure_iterations),
    };
    entry.within("gravity", settings.gravity, Settings::GRAVITY, " cells/tick², downwards");
    if source_tables.len() > ThermalSource::LIMIT {
        let message = format!("there are {} thermal sources", source_tables.len());
        entry.error("thermal_source", message, format!("use at most {}", ThermalSource::LIMIT));
    }

    let mut reader = PaintReader::new(database.as_ref(), folder, size);
    let paints = paint_tables.into_iter().filter_map(|table| reader.read(table, diagnostics)).collect();
    let sources = source_tables.into_iter().map(|table| source::read(table, diagnostics)).collect();
    let files = database_path.into_iter().chain(reader.files).collect();
    let (database, seed) = (Arc::new(database?), seed as u64);
    Some(Scene { database, size, seed, settings, paints, sources, files, warnings: Diagnostics::default() })
}

fn load_database(path: &Path, entry: &mut Entry<'_>) -> Option<BakedDatabase> {
    if !path.is_file() {
        let cure = "give a path relative to the scene file, or remove the key to use the starter library";
        entry.error("database", format_args!("there is no database file at {}", path.display()), cure);
        return None;
    }
    let (database, diagnostics) = match BakedDatabase::load_with_warnings(path) {
        Ok((database, warnings)) => (Some(database), warnings),
        Err(errors) => (None, errors),
    };
    entry.diagnostics.append(diagnostics);
    database
}

fn bounded(
    entry: &mut Entry<'_>,
    key: &str,
    value: Option<i64>,
    range: RangeInclusive<u32>,
    unit: &str,
) -> Option<u32> {
    let range = (*range.start()).into()..=(*range.end()).into();
    value.filter(|&value| entry.within(key, value, range, unit)).map(|value| value as u32)
}
