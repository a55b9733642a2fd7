//! The types that keys have: how each is read and checked.

use std::sync::Arc;

use super::table::{list, string};
use super::{Entry, Limit, Table};
use crate::Phase;
use crate::baked::invariants::MAX_GRADIENT_COLORS;

/// Shared, so that inheriting a long list costs nothing.
pub(crate) type Texts = Arc<[String]>;

pub(crate) trait Value: Sized {
    /// `None` if the key is absent, or after reporting that it has the wrong type.
    fn read(table: &mut Table<'_>, key: &'static str, limit: Limit) -> Option<Self>;

    fn check(&self, _key: &str, _limit: Limit, _entry: &mut Entry<'_>) {}
}

impl Value for bool {
    fn read(table: &mut Table<'_>, key: &'static str, _: Limit) -> Option<Self> {
        table.boolean(key)
    }
}

impl Value for f64 {
    fn read(table: &mut Table<'_>, key: &'static str, _: Limit) -> Option<Self> {
        table.number(key)
    }

    fn check(&self, key: &str, limit: Limit, entry: &mut Entry<'_>) {
        match limit {
            Limit::Number(min, max, unit) => _ = entry.within(key, *self, min..=max, unit),
            Limit::Positive(max, unit) => entry.positive(key, *self, max, unit),
            _ => {}
        }
    }
}

impl Value for i64 {
    fn read(table: &mut Table<'_>, key: &'static str, _: Limit) -> Option<Self> {
        table.integer(key)
    }

    fn check(&self, key: &str, limit: Limit, entry: &mut Entry<'_>) {
        if let Limit::Whole(min, max, unit) = limit {
            entry.within(key, *self, min..=max, unit);
        }
    }
}

impl Value for String {
    fn read(table: &mut Table<'_>, key: &'static str, _: Limit) -> Option<Self> {
        table.string(key)
    }

    fn check(&self, key: &str, limit: Limit, entry: &mut Entry<'_>) {
        if let Limit::Color = limit {
            entry.color(key, self);
        }
    }
}

impl Value for Texts {
    fn read(table: &mut Table<'_>, key: &'static str, limit: Limit) -> Option<Self> {
        let example = match limit {
            Limit::Like(example) => example,
            _ => r##"["#402020", "#ffd040"]"##,
        };
        table.read(key, "a list of quoted texts", example, |value| Some(list(value, string)?.into()))
    }

    fn check(&self, key: &str, limit: Limit, entry: &mut Entry<'_>) {
        if let Limit::Color = limit {
            if self.len() > MAX_GRADIENT_COLORS {
                let message = format!("{key} has {} colours", self.len());
                entry.error(key, message, format!("use at most {MAX_GRADIENT_COLORS}"));
            }
            self.iter().take(MAX_GRADIENT_COLORS).for_each(|color| color.check(key, limit, entry));
        }
    }
}

impl Value for [String; 2] {
    fn read(table: &mut Table<'_>, key: &'static str, _: Limit) -> Option<Self> {
        table.read(key, "a list of two names", r#"["water", "lava"]"#, |value| {
            list(value, string)?.try_into().ok()
        })
    }
}

impl Value for Phase {
    fn read(table: &mut Table<'_>, key: &'static str, _: Limit) -> Option<Self> {
        table.keyword(key, &Self::KEYWORDS)
    }
}
