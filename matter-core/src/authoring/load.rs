//! Databases from text, from files and from the embedded starter library.

use std::path::Path;

use super::text::{decode_text, read_document, read_file};
use super::{Database, Diagnostics, parse};
use crate::BakedDatabase;

const STARTER: &str = include_str!("../../starter/substances.toml");

impl Database {
    /// Reads TOML, with `file_name` as its name in diagnostics.
    ///
    /// It fails on bad syntax, keys or types, and then also lists what a bake would find. Other faults
    /// wait for the bake, so that the text may refer to substances that code adds afterwards.
    pub fn from_toml(text: &str, file_name: &str) -> Result<Self, Diagnostics> {
        let (database, mut diagnostics) = read_document(text, file_name, parse::database)?;
        if diagnostics.is_empty() {
            return Ok(database);
        }
        diagnostics.append(database.check());
        Err(diagnostics.sorted())
    }

    /// Reads a TOML file as [`from_toml`](Self::from_toml) does.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let (bytes, name) = (read_file(path.as_ref())?, path.as_ref().display().to_string());
        if BakedDatabase::has_magic(&bytes) {
            let cure = "open the TOML file that it was baked from";
            return Err(Diagnostics::fatal(&name, None, "a baked database cannot be edited", cure));
        }
        Self::from_toml(decode_text(&bytes, &name)?, &name)
    }

    /// The starter library: sand, water, oil, rock, lava, ice and steam.
    pub fn starter() -> Self {
        Self::from_toml(STARTER, "starter library").expect("the starter library parses")
    }
}

impl BakedDatabase {
    /// [`Database::starter`], baked.
    pub fn starter() -> Self {
        Database::starter().bake().expect("the starter library is valid")
    }

    /// Reads a baked file, or reads and bakes a TOML file. The contents tell which it is.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Ok(Self::load_with_warnings(path)?.0)
    }

    /// As [`load`](Self::load), with the warnings of a TOML file.
    pub fn load_with_warnings(path: impl AsRef<Path>) -> Result<(Self, Diagnostics), Diagnostics> {
        let (bytes, name) = (read_file(path.as_ref())?, path.as_ref().display().to_string());
        if !Self::has_magic(&bytes) {
            return Database::from_toml(decode_text(&bytes, &name)?, &name)?.bake_with_warnings();
        }
        match Self::from_bytes(&bytes) {
            Ok(baked) => Ok((baked, Diagnostics::default())),
            Err(error) => {
                Err(Diagnostics::fatal(&name, None, error.to_string(), "bake it again from its TOML file"))
            }
        }
    }
}
