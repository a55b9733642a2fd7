//! Adds inheritance to the shared declaration of keys.

use matter_files::keys::Keys;

/// Keys that are each absent or as written, so that one entry can inherit from another. [`keys!`] implements it.
pub(crate) trait Written: Keys {
    fn has(&self, key: &str) -> bool;

    /// Takes each absent key from `other`, except those in `unset`.
    fn inherit(&mut self, other: &Self, unset: &[String]);

    /// A copy with every default written out.
    fn with_defaults(&self) -> Self;
}

/// Declares a [`table!`](matter_files::table) with an `Option` for each line of `key: Type = default => form,`.
///
/// The default may be left out. A key with a default also gets a method of its name that applies the default. Defaults
/// see the struct under the name in brackets.
macro_rules! keys {
    (
        $(#[$($attribute:tt)*])*
        $visibility:vis struct $Name:ident($this:ident) $(requires $required:tt)? {
            $(
                $(#[doc = $about:literal])+ $(#[serde $serde:tt])?
                $key:ident: $Type:ty $(= $default:expr)? => $form:expr,
            )+
        }
    ) => {
        matter_files::table! {
            $(#[$($attribute)*])*
            #[derive(Clone, Debug)]
            $visibility struct $Name $(requires $required)? {
                $(
                    $(#[doc = $about])+ $(#[serde $serde])?
                    $key: Option<$Type> = None => matter_files::keys::forms::Optional($form),
                )+
            }
        }

        #[allow(missing_docs, reason = "each gives the field of its name")]
        impl $Name {
            $($(pub fn $key(&self) -> $Type {
                let $this = self;
                $this.$key.clone().unwrap_or_else(|| $default)
            })?)*
        }

        impl $crate::authoring::text::Written for $Name {
            fn has(&self, key: &str) -> bool {
                match key {
                    $(stringify!($key) => self.$key.is_some(),)*
                    _ => false,
                }
            }

            fn inherit(&mut self, other: &Self, unset: &[String]) {
                $(if self.$key.is_none() && !unset.iter().any(|key| key == stringify!($key)) {
                    self.$key.clone_from(&other.$key);
                })*
            }

            fn with_defaults(&self) -> Self {
                let $this = self;
                Self { $($key: $this.$key.clone()$(.or_else(|| Some($default)))?,)* }
            }
        }
    };
}
pub(crate) use keys;
