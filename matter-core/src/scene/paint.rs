//! The keys of `[[paint]]`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::timing::Timing;
use super::{image, shape};
use crate::authoring::text::{Entry, Suggester, Table};
use crate::{BakedDatabase, Color, Diagnostics, Paint, Rect, Shape, SubstanceId};

/// Each repeat waits in the simulation's queue, so their number bounds its memory.
const MAX_PAINTS: u64 = 500_000;
const PLACES: [&str; 4] = ["rect", "circle", "line", "image"];
const COLORS_EXAMPLE: &str = r##"{ "#0000ff" = "water", "#ffffff" = "empty" }"##;

#[derive(Clone, Debug)]
pub(super) struct TimedPaint {
    pub paint: Paint,
    pub timing: Timing,
}

pub(super) struct PaintReader<'a> {
    /// `None` if it failed to load, which leaves names unchecked.
    database: Option<&'a BakedDatabase>,
    folder: &'a Path,
    size: [u32; 2],
    suggester: Suggester,
    paints_so_far: u64,
    /// The image files that it has read.
    pub files: Vec<PathBuf>,
}

impl<'a> PaintReader<'a> {
    pub fn new(database: Option<&'a BakedDatabase>, folder: &'a Path, size: [u32; 2]) -> Self {
        Self { database, folder, size, suggester: Suggester::new(), paints_so_far: 0, files: Vec::new() }
    }

    /// Gives `None` only where an error has been reported.
    pub fn read(&mut self, mut table: Table<'_>, diagnostics: &mut Diagnostics) -> Option<TimedPaint> {
        let substance = table.string("substance");
        let rect = table.integers("rect", "[x, y, width, height]");
        let circle = table.integers("circle", "[x, y, radius]");
        let line = table.integers("line", "[x0, y0, x1, y1]");
        let radius = table.integer("radius").unwrap_or(0);
        let image = table.string("image");
        let position = table.integers("position", "[x, y]").unwrap_or_default();
        let colors = table.string_map("colors", COLORS_EXAMPLE);
        let temperature = table.integer("temperature");
        let coverage = table.number("coverage").unwrap_or(1.0);
        let [tick, last_tick, every] = ["tick", "last_tick", "every"].map(|key| table.integer(key));
        let origin = table.finish();

        let entry = &mut Entry { origin: &origin, subject: "paint".into(), diagnostics };
        check_combination(entry);
        entry.within("coverage", coverage, 0.0..=1.0, "");
        let temperature = temperature.filter(|&celsius| entry.temperature("temperature", celsius));
        let timing =
            Timing::check(entry, tick, last_tick, every).inspect(|timing| self.count(*timing, entry));

        let paint = if let Some(file) = image {
            self.image(&file, position, &colors?, entry)?
        } else {
            let substance = substance.and_then(|name| self.resolve(&name, "substance", entry));
            let shape = (rect.and_then(|values| shape::rect(entry, values)))
                .or(circle.and_then(|values| shape::circle(entry, values)))
                .or(line.and_then(|values| shape::line(entry, values, radius)))?;
            self.warn_if_outside(shape, entry);
            Paint::new(substance?, shape)
        };
        let paint = match temperature {
            Some(celsius) => paint.temperature(celsius as i16),
            None => paint,
        };
        Some(TimedPaint { paint: paint.coverage(coverage), timing: timing? })
    }

    fn image(
        &mut self,
        file: &str,
        position: [i64; 2],
        colors: &[(String, String)],
        entry: &mut Entry<'_>,
    ) -> Option<Paint> {
        let key = self.color_key(colors, entry);
        let position = shape::point(entry, "position", position);
        let path = self.folder.join(file);
        let picture = image::decode(&path, entry)?;
        self.files.push(path.clone());
        let [x, y] = position?;
        let rect = Rect::new(x, y, picture.width, picture.height);
        self.warn_if_outside(rect.into(), entry);
        let cure = "list every opaque colour in colors, and draw without anti-aliasing";
        Paint::image(rect, &picture.rgba, &key?)
            .map_err(|error| entry.error("image", format_args!("in {}, {error}", path.display()), cure))
            .ok()
    }

    fn color_key(
        &mut self,
        colors: &[(String, String)],
        entry: &mut Entry<'_>,
    ) -> Option<Vec<([u8; 3], SubstanceId)>> {
        let mut key = BTreeMap::new();
        for (text, name) in colors {
            if let (Some(Color([red, green, blue, _])), Some(id)) =
                (entry.color("colors", text), self.resolve(name, "colors", entry))
                && key.insert([red, green, blue], id).is_some()
            {
                entry.error(
                    "colors",
                    format_args!("the colour {text:?} is listed twice"),
                    "keep one of the two",
                );
            }
        }
        (key.len() == colors.len()).then(|| key.into_iter().collect())
    }

    fn resolve(&mut self, name: &str, key: &str, entry: &mut Entry<'_>) -> Option<SubstanceId> {
        let database = self.database?;
        let id = database.id(name);
        if id.is_none() {
            let cure = self.suggester.cure_for_name(name, database.names().map(|(_, name)| name));
            entry.error(key, format_args!("unknown substance {name:?}"), cure);
        }
        id
    }

    fn count(&mut self, timing: Timing, entry: &mut Entry<'_>) {
        let total = self.paints_so_far.saturating_add(timing.count);
        if self.paints_so_far <= MAX_PAINTS && total > MAX_PAINTS {
            let message =
                format!("this makes {total} paints, counting each repeat, and the limit is {MAX_PAINTS}");
            entry.error("last_tick", message, "lower last_tick, or raise every");
        }
        self.paints_so_far = total;
    }

    fn warn_if_outside(&self, shape: Shape, entry: &mut Entry<'_>) {
        if shape::misses_world(shape, self.size) {
            let [width, height] = self.size;
            let key = PLACES.into_iter().find(|key| entry.origin.has(key)).unwrap_or_default();
            let message = format!("the {key} covers no cell of the {width} x {height} world");
            entry.warning(key, message, "move or enlarge it: (0, 0) is the bottom-left cell, and y runs up");
        }
    }
}

/// A paint has one place, and only the keys that go with it.
fn check_combination(entry: &mut Entry<'_>) {
    let origin = entry.origin;
    let places: Vec<_> = PLACES.into_iter().filter(|key| origin.has(key)).collect();
    let place = match places[..] {
        [] => {
            return entry.error(
                "",
                "it has no place",
                "add one of rect, circle, line and image, such as rect = [0, 0, 64, 32]",
            );
        }
        [first, second, ..] => {
            return entry.error(
                second,
                format_args!("it has both {first} and {second}"),
                "give each its own [[paint]]",
            );
        }
        [place] => place,
    };
    let (needed, example, allowed): (_, _, &[_]) = match place {
        "image" => ("colors", COLORS_EXAMPLE, &["position"]),
        "line" => ("substance", "\"water\"", &["radius"]),
        _ => ("substance", "\"water\"", &[]),
    };
    if !origin.has(needed) {
        entry.error(
            needed,
            format_args!("it has no {needed}"),
            format!("add a line such as {needed} = {example}"),
        );
    }
    for key in ["substance", "radius", "position", "colors"] {
        if origin.has(key) && key != needed && !allowed.contains(&key) {
            entry.error(key, format_args!("{key} does not go with {place}"), "remove it");
        }
    }
}
