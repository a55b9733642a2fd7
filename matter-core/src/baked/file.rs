//! The baked file: 8 bytes of magic, a u32 version, a u64 checksum of the rest, then postcard.
//! Both integers are little-endian.

use super::digest::{checksum, encode};
use super::{BakedDatabase, invariants};

/// The first byte is not UTF-8, so no source file starts this way.
const MAGIC: &[u8; 8] = b"\x89MATTERB";
const VERSION: u32 = 2;

/// Why bytes are not a usable baked database.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BakedFileError {
    /// The bytes are some other kind of file.
    #[error("this is not a baked Matter database")]
    NotBaked,
    /// Another version of Matter wrote the file.
    #[error("the baked database has format version {0}, and this build reads version {VERSION}")]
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
        let body = encode(&self.contents());
        [MAGIC.as_slice(), &VERSION.to_le_bytes(), &checksum(&body).to_le_bytes(), &body].concat()
    }

    /// Reads a baked file. The bytes need not be trusted: all that the tick relies on is checked.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BakedFileError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(BakedFileError::NotBaked)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(BakedFileError::Damaged)?;
        let version = u32::from_le_bytes(version);
        if version != VERSION {
            return Err(BakedFileError::Version(version));
        }
        let (&expected, body) = rest.split_first_chunk().ok_or(BakedFileError::Damaged)?;
        if checksum(body) != u64::from_le_bytes(expected) {
            return Err(BakedFileError::Damaged);
        }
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
        body.saturating_add(MAGIC.len() + size_of::<u32>() + size_of::<u64>())
    }

    pub(crate) fn has_magic(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }
}
