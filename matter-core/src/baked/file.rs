//! The baked file.

use super::{BakedDatabase, invariants};
use crate::FileKind;
use crate::envelope::{Fault, HEADER_BYTES};

/// Why bytes are not a usable baked database.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BakedFileError {
    /// The bytes are some other kind of file.
    #[error("this is not a baked Matter database")]
    NotBaked,
    /// Another version of Matter wrote the file.
    #[error("the baked database has format version {0}, and this build reads version {known}", known = FileKind::BakedDatabase.version())]
    Version(u32),
    /// The file was cut short or altered.
    #[error("the baked database is damaged or cut short")]
    Damaged,
    /// The file is whole, but holds something that no bake produces.
    #[error("the baked database is invalid: {0}")]
    Invalid(String),
}

impl BakedDatabase {
    /// The baked file. One database gives the same bytes on every run and platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        FileKind::BakedDatabase.seal(&self.contents())
    }

    /// Reads a baked file. The bytes need not be trusted: all that the tick relies on is checked.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BakedFileError> {
        let body = FileKind::BakedDatabase.open(bytes).map_err(|fault| match fault {
            Fault::OtherKind => BakedFileError::NotBaked,
            Fault::Version(version) => BakedFileError::Version(version),
            Fault::Damaged => BakedFileError::Damaged,
        })?;
        let Ok(((records, presentations, listing, source_digest), [])) = postcard::take_from_bytes(body)
        else {
            return Err(BakedFileError::Damaged);
        };
        let database = Self::new(records, presentations, listing, source_digest);
        invariants::check(&database).map_err(BakedFileError::Invalid)?;
        Ok(database)
    }

    /// The length of [`to_bytes`](Self::to_bytes), found without writing them.
    pub(crate) fn file_size(&self) -> usize {
        let counter = postcard::ser_flavors::Size::default();
        let body = postcard::serialize_with_flavor(&self.contents(), counter).unwrap_or(usize::MAX);
        body.saturating_add(HEADER_BYTES)
    }

    pub(crate) fn has_magic(bytes: &[u8]) -> bool {
        FileKind::of(bytes) == Some(FileKind::BakedDatabase)
    }
}
