//! JSON documents: text to values, and values to checked fields.

pub mod fields;
pub mod forms;

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use matter_files::{OUTSIDE_CURE, Scope, check_allowed, cure_for_drive};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::Problem;

/// The longest material, manifest, set or palette.
pub const MAX_DOCUMENT_BYTES: u64 = 4 << 20;

const BACKSLASH_CURE: &str =
    "in JSON a backslash starts an escape, so write a path with / or with two backslashes";

pub type Object = Map<String, Value>;

/// The file that `link` names in the `key` of `document`, if it may be read.
pub fn resolve(document: &Path, key: &str, link: &str, scope: &Scope) -> Result<PathBuf, Problem> {
    scope.resolve(document.parent().unwrap_or(document), link).map_err(|message| {
        Problem::new(document.display(), key, message, cure_for_drive(link).unwrap_or(OUTSIDE_CURE))
    })
}

/// Reads a regular file of at most `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let fault = |message: String, cure: &str| Problem::new(path.display(), "", message, cure);
    let cure = match path.to_string_lossy() {
        text if text.contains(char::is_control) => BACKSLASH_CURE,
        text => cure_for_drive(&text).unwrap_or("check the path and its permissions"),
    };
    let unreadable = |error| fault(format!("cannot read the file: {error}"), cure);
    check_allowed(path).map_err(|_| fault("it is outside the allowed folders".into(), OUTSIDE_CURE))?;
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(fault("it is a folder or a device".into(), "name a file"));
    }
    if metadata.len() > limit {
        let message = format!("it has {} bytes, and the limit is {} MiB", metadata.len(), limit >> 20);
        return Err(fault(message, "check that it is the right file, or make it smaller"));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(limit).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    Ok(bytes)
}

/// The object that is a whole document.
pub fn parse(bytes: &[u8], file: &str) -> Result<Object, Problem> {
    let text = str::from_utf8(bytes).map_err(|_| {
        Problem::new(file, "", "the file is not UTF-8 text", "save it as UTF-8, which JSON requires")
    })?;
    match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
        Ok(Unambiguous(Value::Object(object))) => Ok(object),
        Ok(_) => Err(Problem::new(file, "", "the document is not an object", "write it between { and }")),
        Err(error) => {
            let cure = if error.is_data() {
                "keep one of the two"
            } else if error.to_string().starts_with("invalid escape") {
                BACKSLASH_CURE
            } else {
                "write plain JSON: straight double quotes, no comments, and no comma after the last item"
            };
            Err(Problem {
                line: Some(error.line() as u32),
                ..Problem::new(file, "", error.to_string(), cure)
            })
        }
    }
}

pub fn print(object: Object) -> String {
    format!("{:#}\n", Value::Object(object))
}

/// A value in which no object has a key twice. `Value` itself would keep the last in silence.
struct Unambiguous(Value);

impl<'de> Deserialize<'de> for Unambiguous {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Builder).map(Self)
    }
}

struct Builder;

macro_rules! scalars {
    ($($visit:ident: $type:ty),+) => {$(
        fn $visit<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )+};
}

impl<'de> Visitor<'de> for Builder {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("JSON")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .map(|item| item.map(|Unambiguous(value)| value))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut object = Object::new();
        while let Some(key) = entries.next_key::<String>()? {
            if object.contains_key(&key) {
                return Err(de::Error::custom(format!("the key {key:?} is given twice")));
            }
            object.insert(key, entries.next_value::<Unambiguous>()?.0);
        }
        Ok(object.into())
    }
}
