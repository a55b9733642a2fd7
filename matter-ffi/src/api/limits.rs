//! Limits on what is read

use matter_core::LoadLimits;

use super::prelude::*;

/// What a reader of saved bytes refuses, before it allocates anything for them.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterLoadLimits {
    /// In bytes.
    pub struct_size: u32,
    /// Leave it 0.
    pub reserved: u32,
    /// The greatest width times height of a world or a stamp. A full world takes about 10 bytes a cell. The default
    /// allows 8192 x 4096 cells.
    pub max_cells: u64,
}

impl Growing for MatterLoadLimits {
    const FIRST_SIZE: usize = 16;

    fn defaults() -> Self {
        Self { max_cells: LoadLimits::default().max_cells, ..Self::zeroed() }
    }
}

pub(crate) unsafe fn limits_from(given: *const MatterLoadLimits) -> Outcome<LoadLimits> {
    let given = options_or_defaults(given, "limits")?;
    within(given.reserved, "reserved", 0..=0)?;
    Ok(LoadLimits::cells(given.max_cells))
}

/// Fills the struct with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_load_limits_defaults(
    limits: *mut MatterLoadLimits,
    struct_size: usize,
) -> MatterStatus {
    describe(limits, struct_size, || Ok(Growing::defaults()))
}

/// From now on, this process reads databases, scenes, materials, manifests and images only from within these folders.
/// Until it is called, you may name any file, and a path in a file must stay in that file's project. The list replaces
/// that rule, so it can allow more as well as less. It holds for the paths that files name, and for those that you
/// name. Links are followed before a path is judged. With a `count` of 0, no such file is read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_allow_only_folders(
    folders: *const *const c_char,
    count: usize,
) -> MatterStatus {
    guard(|| {
        let folders = elements(folders, count, "folders")?.iter().map(|&folder| text(folder, "a folder"));
        let allowed = matter_core::allow_only_folders(folders.collect::<Outcome<Vec<_>>>()?);
        allowed.map_err(|error| Failure::new(MATTER_ERROR_FILE, error))
    })
}

/// From now on, a path in a file may lead anywhere on the disk. Call it only if you trust every file that you load.
/// It frees the list of `matter_allow_only_folders`.
#[unsafe(no_mangle)]
pub extern "C" fn matter_allow_all_folders() -> MatterStatus {
    guard(|| {
        matter_core::allow_all_folders();
        Ok(())
    })
}
