//! The types that files and messages hold, declared apart from the types in memory.
//!
//! A released wire type never changes: its fields keep their order, and an enum only gains variants at its end. New
//! data goes in a new [section](super::sections).

use std::sync::Arc;

use super::geometry::Size;
use super::ids::{BodyId, EmitterId, SourceId};

/// A wire type that holds all of a value in memory.
pub trait Wire<Memory> {
    /// Converts for writing.
    fn of(memory: &Memory) -> Self;
    /// Converts after reading. The caller still has to check the values.
    fn read(self) -> Memory;
}

/// Declares a wire type with the same field or variant names as a type in memory, and the conversions between them.
/// A change to the type in memory then fails to compile, and cannot alter the format unnoticed. `with`
/// gives the values of fields that are not stored. [`Wire`] must be in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire_type {
    ($(#[$meta:meta])* struct $name:ident for $memory:path { $($field:ident: $type:ty),* $(,)? }
        $(with { $($unstored:ident: $default:expr),* })?) => {
        $(#[$meta])*
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name {
            $(pub $field: $type),*
        }

        impl Wire<$memory> for $name {
            fn of(memory: &$memory) -> Self {
                Self { $($field: Wire::of(&memory.$field)),* }
            }

            fn read(self) -> $memory {
                $memory { $($field: Wire::read(self.$field),)* $($($unstored: $default),*)? }
            }
        }
    };
    ($(#[$meta:meta])* enum $name:ident for $memory:ty {
        $($variant:ident $(($value:ident: $inner:ty))? $({ $($field:ident: $type:ty),* })?),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) enum $name {
            $($variant $(($inner))? $({ $($field: $type),* })?),*
        }

        impl Wire<$memory> for $name {
            fn of(memory: &$memory) -> Self {
                type Memory = $memory;
                match memory {
                    $(Memory::$variant $(($value))? $({ $($field),* })? => Self::$variant
                        $((Wire::of($value)))?
                        $({ $($field: Wire::of($field)),* })?),*
                }
            }

            fn read(self) -> $memory {
                type Memory = $memory;
                match self {
                    $(Self::$variant $(($value))? $({ $($field),* })? => Memory::$variant
                        $((Wire::read($value)))?
                        $({ $($field: Wire::read($field)),* })?),*
                }
            }
        }
    };
}

pub use __wire_type as wire_type;

macro_rules! stored_as_it_is {
    ($($type:ty),*) => {$(
        impl Wire<$type> for $type {
            fn of(memory: &Self) -> Self {
                memory.to_owned()
            }

            fn read(self) -> Self {
                self
            }
        }
    )*};
}
stored_as_it_is!(bool, u8, u16, u32, u64, i16, i32, f32, String);

macro_rules! stored_as_its_field {
    ($($memory:path => $type:ty),*) => {$(
        impl Wire<$memory> for $type {
            fn of(memory: &$memory) -> Self {
                memory.0
            }

            fn read(self) -> $memory {
                $memory(self)
            }
        }
    )*};
}
pub(crate) use stored_as_its_field;

stored_as_its_field!(SourceId => u32, EmitterId => u32, BodyId => u32, Size => [u32; 2]);

impl<M, W: Wire<M>, const N: usize> Wire<[M; N]> for [W; N] {
    fn of(memory: &[M; N]) -> Self {
        memory.each_ref().map(W::of)
    }

    fn read(self) -> [M; N] {
        self.map(W::read)
    }
}

impl<M, W: Wire<M>> Wire<Option<M>> for Option<W> {
    fn of(memory: &Option<M>) -> Self {
        memory.as_ref().map(W::of)
    }

    fn read(self) -> Option<M> {
        self.map(W::read)
    }
}

impl<M, W: Wire<M>> Wire<Vec<M>> for Vec<W> {
    fn of(memory: &Vec<M>) -> Self {
        memory.iter().map(W::of).collect()
    }

    fn read(self) -> Vec<M> {
        self.into_iter().map(W::read).collect()
    }
}

impl<M, W: Wire<M>> Wire<Arc<[M]>> for Vec<W> {
    fn of(memory: &Arc<[M]>) -> Self {
        memory.iter().map(W::of).collect()
    }

    fn read(self) -> Arc<[M]> {
        self.into_iter().map(W::read).collect()
    }
}

impl<M, N, V: Wire<M>, W: Wire<N>> Wire<(M, N)> for (V, W) {
    fn of(memory: &(M, N)) -> Self {
        (V::of(&memory.0), W::of(&memory.1))
    }

    fn read(self) -> (M, N) {
        (self.0.read(), self.1.read())
    }
}
