//! Statuses

/// `MATTER_OK` or a `MATTER_ERROR_*`. Take any other value for an error too.
pub type MatterStatus = i32;

/// The call has done its work.
pub const MATTER_OK: MatterStatus = 0;
/// A handle is null, destroyed or of another kind.
pub const MATTER_ERROR_HANDLE: MatterStatus = 1;
/// A pointer is NULL, a value is out of range or unknown, or text is not UTF-8.
pub const MATTER_ERROR_ARGUMENT: MatterStatus = 2;
/// A buffer is too short. Nothing has been written to it.
pub const MATTER_ERROR_SHORT_BUFFER: MatterStatus = 3;
/// Nothing has that name or ID.
pub const MATTER_ERROR_NOT_FOUND: MatterStatus = 4;
/// A database, scene or material has faults, or its file cannot be used. `matter_last_diagnostics` lists them.
pub const MATTER_ERROR_CONTENT: MatterStatus = 5;
/// Saved bytes are damaged, or are of another kind.
pub const MATTER_ERROR_DATA: MatterStatus = 6;
/// Two things do not belong together, such as a snapshot and another database, or a file and this release.
pub const MATTER_ERROR_MISMATCH: MatterStatus = 7;
/// A file cannot be read or written.
pub const MATTER_ERROR_FILE: MatterStatus = 8;
/// The work would pass a stated limit, or needs threads, or memory for cells, that the machine cannot give.
pub const MATTER_ERROR_LIMIT: MatterStatus = 9;
/// There is no such backend here, or it cannot hold the world.
pub const MATTER_ERROR_BACKEND: MatterStatus = 10;
/// Another thread is in a call on the object.
pub const MATTER_ERROR_BUSY: MatterStatus = 11;
/// Matter has met a fault of its own, or ran out of memory for cells halfway. An object that was being changed gives
/// this from then on, and can only be destroyed. All others carry on.
pub const MATTER_ERROR_FAILED: MatterStatus = 12;
