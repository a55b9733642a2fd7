//! The library

use super::prelude::*;

/// Changes only if a program built with this header could not use the library.
pub const MATTER_ABI_VERSION: u32 = 1;

/// Facts about the loaded library.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MatterLibraryInfo {
    /// In bytes.
    pub struct_size: u32,
    /// Peers and replays need equal rules versions.
    pub rules_version: u32,
    /// How many handles have not been destroyed.
    pub live_objects: u64,
    /// A flag: whether it was built with the GPU backend.
    pub has_gpu_backend: u32,
    /// The release, such as 1002003 for 1.2.3.
    pub version: u32,
}

impl Growing for MatterLibraryInfo {
    const FIRST_SIZE: usize = 24;
}

/// The `MATTER_ABI_VERSION` of the loaded library. It cannot fail.
#[unsafe(no_mangle)]
pub extern "C" fn matter_abi_version() -> u32 {
    MATTER_ABI_VERSION
}

/// Describes the loaded library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matter_library_info(
    info: *mut MatterLibraryInfo,
    struct_size: usize,
) -> MatterStatus {
    describe(info, struct_size, || {
        let parts = env!("CARGO_PKG_VERSION").split('.').map_while(|part| part.parse::<u32>().ok());
        Ok(MatterLibraryInfo {
            struct_size: 0,
            rules_version: matter_core::RULES_VERSION,
            live_objects: live_objects(),
            has_gpu_backend: cfg!(feature = "gpu").into(),
            version: parts.fold(0, |version, part| version * 1000 + part),
        })
    })
}

/// Why this thread's last failed call failed: the place, the value and the cure. It is never NULL. The text is the
/// library's, and lasts until this thread's next failed call.
#[unsafe(no_mangle)]
pub extern "C" fn matter_last_error() -> *const c_char {
    with_last_failure(|last| last.message.as_ptr()).unwrap_or(c"".as_ptr())
}

/// Destroys the object of any handle's `id`. If another thread is in a call on it, that call ends first and then
/// frees it; this one does not wait.
#[unsafe(no_mangle)]
pub extern "C" fn matter_destroy(id: u64) -> MatterStatus {
    guard(|| destroy(id))
}
