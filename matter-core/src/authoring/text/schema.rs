//! Turns declared keys into JSON Schema, draft 7, which TOML editors read.

use super::document::FORMAT_VERSION;
use super::table::key_of;
use super::{Json, Keys, Limit};

/// One key as editors see it.
pub(crate) struct Property {
    pub name: &'static str,
    pub about: String,
    pub limit: Limit,
    /// The value's type and range.
    pub form: Json,
    pub default: Option<Json>,
}

impl Property {
    /// A list of `entry` tables, each written under `header`.
    pub fn tables(header: &'static str, about: &str, entry: Json) -> Self {
        let (name, form) = (key_of(header), array(entry));
        Self { name, about: about.into(), limit: Limit::Any, form, default: None }
    }

    fn into_member(self) -> (&'static str, Json) {
        let range = match self.limit {
            Limit::Number(min, max, unit) => format!(" From {min} to {max}{unit}."),
            Limit::Positive(max, unit) => format!(" Above 0 and at most {max}{unit}."),
            Limit::Whole(min, i64::MAX, unit) => format!(" {min} or more{unit}."),
            Limit::Whole(min, max, unit) => format!(" From {min} to {max}{unit}."),
            Limit::Color => " Colours are #rgb, #rrggbb or #rrggbbaa.".into(),
            Limit::Like(example) => format!(" Written as {example}."),
            Limit::Any => String::new(),
        };
        let schema = self.form.with("description", format!("{}{range}", self.about.trim()).as_str());
        (self.name, self.default.into_iter().fold(schema, |schema, default| schema.with("default", default)))
    }
}

pub(crate) fn of_type(name: &str) -> Json {
    Json::object([("type", name.into())])
}

pub(crate) fn array(item: Json) -> Json {
    of_type("array").with("items", item)
}

pub(crate) fn array_of_length(item: Json, length: usize) -> Json {
    array(item).with("minItems", Json::atom(length)).with("maxItems", Json::atom(length))
}

pub(crate) fn keywords<T>(choices: &[(&str, T)]) -> Json {
    of_type("string").with("enum", Json::list(choices.iter().map(|&(word, _)| word)))
}

pub(crate) fn any_of<const N: usize>(forms: [Json; N]) -> Json {
    Json::object([("anyOf", Json::list(forms))])
}

/// The table of `K`, with `more` keys and no others.
pub(crate) fn table<K: Keys>(more: impl IntoIterator<Item = Property>) -> Json {
    with_keys::<K>(of_type("object"), more)
}

/// The schema of a whole file, whose top level has the keys of `K` and `more`.
pub(crate) fn document<K: Keys>(title: &str, more: impl IntoIterator<Item = Property>) -> String {
    let version = Property {
        name: "format_version",
        about: "The version of this format.".into(),
        limit: Limit::Any,
        form: of_type("integer").with("enum", Json::list([Json::atom(FORMAT_VERSION)])),
        default: Some(Json::atom(FORMAT_VERSION)),
    };
    let head = Json::object([
        ("$schema", "http://json-schema.org/draft-07/schema#".into()),
        ("title", title.into()),
    ]);
    with_keys::<K>(head.with("type", "object"), [version].into_iter().chain(more)).to_string()
}

fn with_keys<K: Keys>(schema: Json, more: impl IntoIterator<Item = Property>) -> Json {
    let members = K::default().properties().into_iter().chain(more).map(Property::into_member).collect();
    let schema =
        schema.with("properties", Json::Object(members)).with("additionalProperties", Json::atom(false));
    match K::REQUIRED {
        [] => schema,
        required => schema.with("required", Json::list(required.iter().map(|&(key, _)| key))),
    }
}
