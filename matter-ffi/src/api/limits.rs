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
    /// allows every world.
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
