//! Reading the parts of a format in turn, and files that are replaced whole or not at all.

use std::fs::File;
use std::io::{Error, ErrorKind, Read};
use std::path::Path;

use matter_files::Staged;
use serde::Deserialize;

use super::SaveError;
use super::error::invalid;
use crate::envelope::{Fault, HEADER_BYTES};
use crate::geometry::Size;
use crate::{Command, FileKind, Simulation};

/// Twice the snapshot of the largest world.
const MAX_FILE_BYTES: u64 = 4 << 30;

/// What a loader refuses before it allocates anything for it. The default allows every world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadLimits {
    /// The greatest width times height, of the world and of each stamp in a stored command.
    ///
    /// A full world takes about 10 bytes a cell, and its snapshot up to 7.
    pub max_cells: u64,
}

impl LoadLimits {
    /// Allows worlds of up to `max_cells`.
    pub fn cells(max_cells: u64) -> Self {
        Self { max_cells }
    }
}

impl Default for LoadLimits {
    fn default() -> Self {
        Self::cells(u64::from(Simulation::MAX_SIDE).pow(2))
    }
}

/// The bytes of a file that another of Matter's crates lays out.
pub fn seal(kind: FileKind, contents: &impl serde::Serialize) -> Vec<u8> {
    kind.seal(contents)
}

/// The reverse.
pub fn unseal<'a, T: Deserialize<'a>>(kind: FileKind, bytes: &'a [u8]) -> Result<T, SaveError> {
    Body::open(bytes, &[kind])?.take()
}

/// What is left to read of checksummed bytes.
pub(super) struct Body<'a> {
    pub kind: FileKind,
    rest: &'a [u8],
}

impl<'a> Body<'a> {
    /// Accepts any of `kinds`, of which the first is the one to ask for.
    pub fn open(bytes: &'a [u8], kinds: &[FileKind]) -> Result<Self, SaveError> {
        let found = FileKind::of(bytes);
        let kind = found.filter(|kind| kinds.contains(kind)).unwrap_or(kinds[0]);
        match kind.open(bytes) {
            Ok(rest) => Ok(Self { kind, rest }),
            Err(Fault::OtherKind) => Err(SaveError::WrongKind { expected: kind, found }),
            Err(Fault::Version(version)) => Err(SaveError::Version { kind, version }),
            Err(Fault::Damaged) => Err(SaveError::Damaged { kind }),
        }
    }

    /// Checks the size that the body starts with, and leaves it to be read.
    pub fn within(self, LoadLimits { max_cells }: LoadLimits) -> Result<Self, SaveError> {
        let (kind, size @ Size([width, height])) = (self.kind, Self { ..self }.take()?);
        if size.bounds().area() > max_cells {
            return Err(SaveError::TooLarge { kind, width, height, max_cells });
        }
        Ok(self)
    }

    /// Reads a command, unless its stamp is too large. Decoding a stamp inflates all of its chunks.
    pub fn take_command(&mut self, LoadLimits { max_cells }: LoadLimits) -> Result<Command, SaveError> {
        match Command::stamp_size(self.rest) {
            Some(size @ Size([width, height])) if size.bounds().area() > max_cells => {
                Err(SaveError::StampTooLarge { kind: self.kind, width, height, max_cells })
            }
            _ => self.take(),
        }
    }

    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T, SaveError> {
        let (value, rest) = postcard::take_from_bytes(self.rest)
            .map_err(|_| invalid(self.kind)("a part of it cannot be decoded"))?;
        self.rest = rest;
        Ok(value)
    }
}

/// The bytes of a file that Matter saved, or the start of any other.
pub fn read(path: &Path) -> Result<Vec<u8>, SaveError> {
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&file).take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        // Whatever else it is may be huge or endless, and its start is enough to refuse it.
        if FileKind::of(&bytes).is_some() {
            let length = file.metadata()?.len();
            if length > MAX_FILE_BYTES {
                let message = format!("it has {length} bytes, and the limit is {} GiB", MAX_FILE_BYTES >> 30);
                return Err(Error::new(ErrorKind::FileTooLarge, message));
            }
            file.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().map_err(|reason| SaveError::Read { path: path.into(), reason })
}

/// Writes a new file beside `path`, flushes it to the disk, and renames it over `path`.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    let written = Staged::new(path, bytes).and_then(Staged::commit);
    written.map_err(|reason| SaveError::Write { path: path.into(), reason })
}
