//! Declares the keys of TOML and JSON files once, for reading, checking, writing and the schema.
//!
//! A parser's values are [`Node`]s. A [`Form`] is one kind of value, such as a number within a range. [`Fields`] takes
//! the keys of one table, and [`table!`](crate::table) declares a struct whose fields are those keys.

mod fields;
pub mod forms;
mod node;
mod report;
pub mod schema;

pub use fields::Fields;
pub use forms::{Form, Keyword, Refusal, Shape};
pub use node::{Node, excerpt};
pub use report::{Place, Report, Syntax};
pub use schema::Key;
pub use serde_json::Value as Json;

/// A struct whose fields are the keys of a table. [`table!`](crate::table) implements this trait.
pub trait Keys: Default {
    /// The names of the keys, in the order of their declaration.
    const NAMES: &[&str];
    /// The keys that must be written, each with an example of its value.
    const REQUIRED: &[(&str, &str)];

    /// Takes each key from `fields`. A key that is absent or refused gets its default.
    fn read(fields: &mut Fields<'_, impl Node>) -> Self;

    /// Reports each value that is outside its limits.
    fn check(&self, table: &Place<'_>);

    /// Returns each key that has a value, with that value.
    fn write(&self) -> Vec<(&'static str, Json)>;

    /// Describes each key for a schema, with its value in `self` as the default.
    fn describe(&self) -> Vec<Key>;
}

/// Declares a struct that implements [`Keys`], from one line of `key: Type = default => form,` for each key.
///
/// `requires` lists the keys that must be written. Doc comments are the descriptions that editors show. `with`
/// adds fields that the macro neither reads nor writes.
#[doc(hidden)]
#[macro_export]
macro_rules! table {
    ($(#[$attribute:meta])* $visibility:vis struct $Name:ident $(requires $required:tt)? {
        $($(#[doc = $about:literal])+ $(#[serde $serde:tt])? $key:ident: $Type:ty = $default:expr => $form:expr,)+
    } $(with { $($(#[doc = $doc:literal])* $shown:vis $field:ident: $Field:ty,)+ })?) => {
        $(#[$attribute])*
        $visibility struct $Name {
            $($(#[doc = $about])+ $(#[serde $serde])? pub $key: $Type,)+
            $($($(#[doc = $doc])* $shown $field: $Field,)+)?
        }

        impl Default for $Name {
            fn default() -> Self {
                Self { $($key: $default,)+ $($($field: Default::default(),)+)? }
            }
        }

        impl $crate::keys::Keys for $Name {
            const NAMES: &[&str] = &[$(stringify!($key)),+];
            const REQUIRED: &[(&str, &str)] = [$(&$required as &[_],)? &[]][0];

            fn read(fields: &mut $crate::keys::Fields<'_, impl $crate::keys::Node>) -> Self {
                Self::REQUIRED.iter().for_each(|&(key, example)| fields.require(key, example, None));
                Self {
                    $($key: fields.take(stringify!($key), &$form).unwrap_or($default),)+
                    $($($field: Default::default(),)+)?
                }
            }

            fn check(&self, table: &$crate::keys::Place<'_>) {
                $($crate::keys::Form::check(&$form, &self.$key, &table.child(stringify!($key)));)+
            }

            fn write(&self) -> Vec<(&'static str, $crate::keys::Json)> {
                let mut all = vec![$((stringify!($key), $crate::keys::Form::write(&$form, &self.$key))),+];
                all.retain(|(_, value)| !value.is_null());
                all
            }

            fn describe(&self) -> Vec<$crate::keys::Key> {
                vec![$($crate::keys::Key::new(stringify!($key), concat!($($about),+), &$form, &self.$key)),+]
            }
        }
    };
}
