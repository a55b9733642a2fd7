//! A recorded run.

use serde::{Deserialize, Serialize};

use crate::base::sections::Tag;

/// The world's size, and the rules version.
pub(crate) const HEAD: Tag = *b"HEAD";
pub(crate) const START: Tag = *b"STRT";
pub(crate) const COMMANDS: Tag = *b"CMDS";
pub(crate) const ENTRIES: Tag = *b"ENTR";
/// The hash after the commands that follow the last tick.
pub(crate) const LAST_HASH: Tag = *b"HASH";

/// A whole state to carry on from. Both parts are files of their own, of any version.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Jump {
    /// A baked database, or nothing if it stays the same.
    pub database: Vec<u8>,
    pub snapshot: Vec<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Entry {
    /// A tick, and the hash after it.
    Step([u8; 8]),
    /// An index into the commands.
    Command(u32),
    Jump(Box<Jump>),
}
