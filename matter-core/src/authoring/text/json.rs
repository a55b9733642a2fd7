//! Just enough JSON to write a schema, which spares games a dependency.

use std::fmt::{self, Write};

#[derive(Clone, PartialEq)]
pub(crate) enum Json {
    /// A number, a boolean or a quoted text, already spelt.
    Atom(String),
    List(Vec<Json>),
    Object(Vec<(&'static str, Json)>),
}

impl Json {
    pub fn atom(value: impl fmt::Display) -> Self {
        Self::Atom(value.to_string())
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    pub fn object<const N: usize>(members: [(&'static str, Self); N]) -> Self {
        Self::Object(members.into())
    }

    /// An object with one more member.
    pub fn with(mut self, name: &'static str, value: impl Into<Self>) -> Self {
        if let Self::Object(members) = &mut self {
            members.push((name, value.into()));
        }
        self
    }

    fn write(&self, out: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let (brackets, items): (_, Vec<_>) = match self {
            Self::Atom(text) => return out.write_str(text),
            Self::List(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
            Self::Object(members) => {
                (['{', '}'], members.iter().map(|(name, item)| (Some(name), item)).collect())
            }
        };
        let is_flat = items.iter().all(|item| matches!(item, (None, Self::Atom(_))));
        out.write_char(brackets[0])?;
        for (index, (name, item)) in items.into_iter().enumerate() {
            match (index, is_flat) {
                (0, true) => {}
                (_, true) => out.write_str(", ")?,
                _ => write!(out, "{}\n{}", if index == 0 { "" } else { "," }, "  ".repeat(depth + 1))?,
            }
            if let Some(&name) = name {
                write!(out, "{}: ", Self::from(name))?;
            }
            item.write(out, depth + 1)?;
        }
        if !is_flat {
            write!(out, "\n{}", "  ".repeat(depth))?;
        }
        out.write_char(brackets[1])
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        let escape = |character: char| match character {
            '"' | '\\' => format!("\\{character}"),
            ..' ' => format!("\\u{:04x}", u32::from(character)),
            _ => character.into(),
        };
        Self::Atom(format!("\"{}\"", text.chars().map(escape).collect::<String>()))
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}
