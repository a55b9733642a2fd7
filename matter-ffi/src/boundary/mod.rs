//! What stands between C and the other crates: checked pointers, checked handles and the panic guard.

mod failure;
mod guard;
mod handles;
mod pointers;

pub use failure::{Failure, Outcome, choice, finite, flag, nth, within};
pub use guard::{create, describe, guard, query, with_last_failure};
pub(crate) use handles::handle;
pub use handles::{Handle, destroy, exclusive, live_objects, reading, writing};
pub use pointers::{
    Growing, Output, elements, elements_mut, give, give_text, options, options_or_defaults, put_sized, text,
};
