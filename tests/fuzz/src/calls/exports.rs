//! Every export and struct, as the build script lists them.

use matter::*;

use super::arguments::{Argument, Caller};

pub type Call = fn(&mut Caller<'_>) -> MatterStatus;

pub fn zeroed<T: Argument>() -> T {
    // SAFETY: an argument is made of numbers and pointers.
    unsafe { std::mem::zeroed() }
}

macro_rules! handle {
    ($Type:ident) => {
        impl Argument for $Type {
            const HANDLE: Option<&str> = Some(stringify!($Type));

            fn draw(caller: &mut Caller<'_>, _: &str) -> Self {
                Self { id: caller.handle(stringify!($Type)) }
            }
        }
    };
}

macro_rules! plain {
    ($Type:ident: $($field:ident)+) => {
        impl Argument for $Type {
            fn draw(caller: &mut Caller<'_>, _: &str) -> Self {
                Self { $($field: Argument::draw(caller, stringify!($field))),+ }
            }
        }
    };
}

/// Starts from the defaults, and changes some fields.
macro_rules! options {
    ($Type:ident, $defaults:ident: struct_size $($field:ident)+) => {
        impl Argument for $Type {
            fn draw(caller: &mut Caller<'_>, _: &str) -> Self {
                let mut options = zeroed::<Self>();
                // SAFETY: the pointer is to a local, of the size given.
                unsafe { $defaults(&mut options, size_of::<Self>()) };
                $(if caller.changes(stringify!($field)) {
                    options.$field = Argument::draw(caller, stringify!($field));
                })+
                options
            }
        }
    };
}

macro_rules! call {
    ($name:ident: $($parameter:ident)+) => {
        (stringify!($name), |caller| {
            // SAFETY: the caller keeps each pointer's memory until the call has ended, and gives its true length.
            #[allow(unused_unsafe, reason = "some exports are safe")]
            unsafe { $name($(Argument::draw(caller, stringify!($parameter))),+) }
        })
    };
}

include!(concat!(env!("OUT_DIR"), "/api.rs"));
