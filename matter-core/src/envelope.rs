//! What every binary format shares: 8 bytes of magic, a u32 version, a u64 checksum of the rest, then postcard.
//! Both integers are little-endian.

use serde::Serialize;

/// The first byte is not UTF-8, so no source file starts this way. One letter for the kind follows.
const MAGIC: &[u8; 7] = b"\x89MATTER";
pub(crate) const HEADER_BYTES: usize = MAGIC.len() + 1 + size_of::<u32>() + size_of::<u64>();

/// The kinds of binary data that Matter writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// From [`BakedDatabase::to_bytes`](crate::BakedDatabase::to_bytes).
    BakedDatabase,
    /// A [`SavedWorld`](crate::SavedWorld).
    World,
    /// A [`Stamp`](crate::Stamp).
    Stamp,
    /// A [`Snapshot`](crate::Snapshot).
    Snapshot,
    /// From [`Snapshot::delta_from`](crate::Snapshot::delta_from) or [`repair`](crate::Snapshot::repair).
    Delta,
    /// A [`Replay`](crate::Replay).
    Replay,
    /// From [`BakedDatabase::handshake`](crate::BakedDatabase::handshake).
    Handshake,
    /// The `RenderLibrary` of `matter-render`.
    RenderLibrary,
    /// From [`Command::to_bytes`](crate::Command::to_bytes).
    Command,
}

/// Why bytes hold no body.
pub(crate) enum Fault {
    OtherKind,
    Version(u32),
    Damaged,
}

impl FileKind {
    /// In the order of the variants: the last letter of the magic, the version that is written, and a name.
    const ALL: [(Self, u8, u32, &str); 9] = [
        (Self::BakedDatabase, b'B', 2, "baked database"),
        (Self::World, b'W', 1, "saved world"),
        (Self::Stamp, b'P', 1, "stamp"),
        (Self::Snapshot, b'S', 1, "snapshot"),
        (Self::Delta, b'D', 1, "delta"),
        (Self::Replay, b'R', 1, "replay"),
        (Self::Handshake, b'H', 1, "handshake"),
        (Self::RenderLibrary, b'L', 1, "render library"),
        (Self::Command, b'C', 1, "command"),
    ];

    /// What the first 8 bytes say that it is.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let letter = *bytes.strip_prefix(MAGIC)?.first()?;
        Self::ALL.into_iter().find(|entry| entry.1 == letter).map(|entry| entry.0)
    }

    pub(crate) fn version(self) -> u32 {
        Self::ALL[self as usize].2
    }

    pub(crate) fn seal(self, contents: &impl Serialize) -> Vec<u8> {
        let header =
            [MAGIC.as_slice(), &[Self::ALL[self as usize].1], &self.version().to_le_bytes(), &[0; 8]]
                .concat();
        let mut bytes = postcard::to_extend(contents, header).expect(ENCODES);
        let (header, body) = bytes.split_at_mut(HEADER_BYTES);
        header[HEADER_BYTES - 8..].copy_from_slice(&checksum(body).to_le_bytes());
        bytes
    }

    /// The body, if it is whole and of this kind and version.
    pub(crate) fn open(self, bytes: &[u8]) -> Result<&[u8], Fault> {
        if Self::of(bytes) != Some(self) {
            return Err(Fault::OtherKind);
        }
        let (&version, rest) = bytes[MAGIC.len() + 1..].split_first_chunk().ok_or(Fault::Damaged)?;
        let version = u32::from_le_bytes(version);
        if version != self.version() {
            return Err(Fault::Version(version));
        }
        let (&expected, body) = rest.split_first_chunk().ok_or(Fault::Damaged)?;
        if checksum(body) == u64::from_le_bytes(expected) { Ok(body) } else { Err(Fault::Damaged) }
    }
}

/// Its name in a sentence, such as `saved world`.
impl std::fmt::Display for FileKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(Self::ALL[*self as usize].3)
    }
}

const ENCODES: &str = "plain data with known lengths always encodes";

/// 64-bit FNV-1a. It detects accidents, not tampering.
fn checksum(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}

/// Hashes a value's postcard encoding, which has no padding and one byte order.
pub fn digest(value: &impl Serialize) -> u64 {
    checksum(&postcard::to_allocvec(value).expect(ENCODES))
}
