//! Matter's C interface: sand, liquid, gas, fire and heat, and the materials to draw them with.
//!
//! # Conventions
//!
//! Calls. Each returns a `MatterStatus`, and takes its object first, then inputs, then outputs. A call that fails
//! has changed nothing and written nothing, a required length aside, and `matter_last_error` says why. There are
//! no callbacks, and nothing has to be initialised.
//!
//! Handles. An object is named by a struct that holds one 64-bit `id`, which is 0 for none. A handle that is null,
//! destroyed or of another kind gives `MATTER_ERROR_HANDLE`. Every handle that a call gives is yours to pass to
//! `matter_destroy`, in any order: an object keeps alive what it needs of others.
//!
//! Pointers. None may be NULL unless its item says so, or its count or capacity is 0. Each has to reach as much
//! memory as you say, and an output must not overlap another argument. None is kept after the call.
//!
//! Text is UTF-8 and ends with a NUL, on Windows too. The contents of a file come with a length instead.
//!
//! Buffers are yours. Counts and capacities are in elements. Where a call has an output for the length, it sets
//! that even if the buffer is short, so NULL and 0 ask for the length, with `MATTER_ERROR_SHORT_BUFFER`. The length
//! of text counts its NUL.
//!
//! Structs that start with `struct_size` grow at the end in later releases. Have the library fill one that you pass
//! in, with its `_defaults` call, and then set fields. Give `sizeof` your struct wherever a call takes a
//! `struct_size`. Other structs never change. A flag is 0 or 1, and NaN and infinity are refused.
//!
//! Units. Cell (0, 0) is the bottom-left, and y runs up. Temperatures are whole degrees Celsius, from 0 to 255.
//!
//! Threads. Any thread may make any call. Most objects never change, and may be used by many threads at once. The
//! others give `MATTER_ERROR_BUSY` when calls overlap, and never wait. A simulation and a GPU backend may own
//! threads, which have ended when the last object that needs them is destroyed. Then you may unload the library.
//!
//! Memory. If the system refuses memory for a world's cells, or for reading them, the call fails. If it refuses any
//! other, as for a snapshot or a bake, the process ends. So bound what you load from others, with `MatterLoadLimits`
//! and `max_side`.
//!
//! Releases. A program built with this header works with every later library of the same `MATTER_ABI_VERSION`.
//! Later releases add functions, constants, statuses and fields.

#![expect(unsafe_code, reason = "C passes raw pointers; `boundary::pointers` alone reads and writes them")]
#![expect(
    unsafe_op_in_unsafe_fn,
    clippy::missing_safety_doc,
    reason = "each export passes its pointers on under the one contract of \"Pointers\" above"
)]

mod api;
mod boundary;

// For the test that holds C and C# to Rust's layouts. Rust programs use the other crates.
#[doc(hidden)]
pub use api::*;
