//! Tells a database from a scene, so that the wrong file earns one message.

use toml::de::DeTable;

use super::Diagnostics;

/// What a TOML file describes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Database,
    Scene,
}

impl Kind {
    pub fn of(text: &str) -> Option<Self> {
        super::bulk::check_bulk(text, "").ok()?;
        Self::marked(DeTable::parse_recoverable(text).0.get_ref())
    }

    /// `None` if it has marks of both kinds, or of neither.
    fn marked(root: &DeTable<'_>) -> Option<Self> {
        // A lone `substance = "sand"` is more likely a paint that lacks its header.
        let is_list = |key: &&str| root.get(*key).is_some_and(|value| value.get_ref().is_array());
        let is_database = ["substance", "reaction", "include", "mods"].iter().any(is_list);
        let is_scene = ["paint", "thermal_source", "database", "width", "height"]
            .iter()
            .any(|key| root.contains_key(*key));
        (is_database != is_scene).then_some(if is_scene { Self::Scene } else { Self::Database })
    }

    /// Refuses a file of the other kind.
    pub(super) fn check(self, root: &DeTable<'_>, file: &str) -> Result<(), Diagnostics> {
        match (self, Self::marked(root)) {
            (Self::Database, Some(Self::Scene)) => Err(self.refuse("scene", file, Some(1))),
            (Self::Scene, Some(Self::Database)) => Err(self.refuse("database", file, Some(1))),
            _ => Ok(()),
        }
    }

    /// The error for a file that is a `found` instead.
    pub(super) fn refuse(self, found: &str, file: &str, line: Option<u32>) -> Diagnostics {
        let (expected, cure) = match self {
            Self::Database => ("database", "give a file of [[substance]] and [[reaction]] entries"),
            Self::Scene => {
                ("scene", "give a file of [[paint]] entries, which names its database as database = \"path\"")
            }
        };
        Diagnostics::fatal(file, line, format!("this is a {found}, not a {expected}"), cure)
    }
}
