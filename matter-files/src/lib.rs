//! How Matter's crates touch the disk. Programs use what `matter-core` and `material-pbr` export of it.

mod drives;
mod folders;
mod scope;
mod staged;

#[doc(hidden)]
pub use drives::cure_for_drive;
#[doc(hidden)]
pub use folders::{OUTSIDE_CURE, check_allowed};
pub use folders::{allow_all_folders, allow_only_folders};
#[doc(hidden)]
pub use scope::{Scope, is_assets};
#[doc(hidden)]
pub use staged::Staged;
