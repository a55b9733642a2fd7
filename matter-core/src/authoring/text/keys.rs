//! Declares the keys of a table once, for the reader, the range checks and the schema.

use std::ops::RangeInclusive;

/// What a key's value must satisfy, beyond its type. Units start with a space.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Any,
    /// A number between these bounds, with its unit.
    Number(f64, f64, &'static str),
    /// Above 0 and at most this, with a unit.
    Positive(f64, &'static str),
    /// A whole number between these bounds, with its unit.
    Whole(i64, i64, &'static str),
    /// Each text is a colour.
    Color,
    /// Checked elsewhere. This shows its form in messages.
    Like(&'static str),
}

impl Limit {
    pub const SHARE: Self = Self::Number(0.0, 1.0, "");
    pub const CELSIUS: Self = Self::Whole(0, 255, " °C");

    pub fn number(range: RangeInclusive<f64>, unit: &'static str) -> Self {
        Self::Number(*range.start(), *range.end(), unit)
    }

    pub fn whole(range: RangeInclusive<u32>, unit: &'static str) -> Self {
        Self::Whole((*range.start()).into(), (*range.end()).into(), unit)
    }

    pub fn example(self) -> Option<&'static str> {
        if let Self::Like(example) = self { Some(example) } else { None }
    }
}

/// The keys of one kind of table, each absent or as written. [`keys!`] implements it.
pub(crate) trait Keys: Default {
    const NAMES: &[&str];
    /// The required keys, each with an example of its value.
    const REQUIRED: &[(&str, &str)];

    fn read(table: &mut super::Table<'_>) -> Self;

    /// Reports each written value that is outside its [`Limit`].
    fn check(&self, entry: &mut super::Entry<'_>);

    fn has(&self, key: &str) -> bool;

    /// Takes each absent key from `other`, except those in `unset`.
    fn inherit(&mut self, other: &Self, unset: &[String]);

    /// A copy with every default written out.
    fn with_defaults(&self) -> Self;

    /// The keys that it has, with their values.
    fn written(&self) -> Vec<(&'static str, super::Json)>;

    /// The keys for a schema, with the defaults that follow from those written here.
    fn properties(&self) -> Vec<super::schema::Property>;
}

/// Makes a struct with an `Option` for each line of `key: Type = default, limit;`.
///
/// A key with a default also gets a method of its name that applies it. Defaults see the struct under the
/// name in brackets, and `requires` lists the keys that must be written.
/// Doc comments are the descriptions that editors show.
macro_rules! keys {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $Name:ident($this:ident) $(requires $required:tt)? {
            $($(#[doc = $about:literal])+ $key:ident: $Type:ty $(= $default:expr)?, $limit:expr;)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, Default)]
        $visibility struct $Name {
            $($(#[doc = $about])+ pub $key: Option<$Type>,)*
        }

        #[allow(missing_docs, reason = "each gives the field of its name")]
        impl $Name {
            $($(pub fn $key(&self) -> $Type {
                let $this = self;
                $this.$key.clone().unwrap_or_else(|| $default)
            })?)*
        }

        impl $crate::authoring::text::Keys for $Name {
            const NAMES: &[&str] = &[$(stringify!($key)),*];
            const REQUIRED: &[(&str, &str)] = [$(&$required as &[_],)? &[]][0];

            fn read(table: &mut $crate::authoring::text::Table<'_>) -> Self {
                Self::REQUIRED.iter().for_each(|(key, example)| table.require(key, example));
                Self { $($key: $crate::authoring::text::Value::read(table, stringify!($key), $limit),)* }
            }

            fn check(&self, entry: &mut $crate::authoring::text::Entry<'_>) {
                $(if let Some(value) = &self.$key {
                    $crate::authoring::text::Value::check(value, stringify!($key), $limit, entry);
                })*
            }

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

            fn written(&self) -> Vec<(&'static str, $crate::authoring::text::Json)> {
                let all = [$(self.$key.as_ref().and_then($crate::authoring::text::Value::to_json)),*];
                Self::NAMES.iter().zip(all).filter_map(|(&key, json)| Some((key, json?))).collect()
            }

            fn properties(&self) -> Vec<$crate::authoring::text::schema::Property> {
                let defaults = self.with_defaults();
                vec![$($crate::authoring::text::schema::Property {
                    name: stringify!($key),
                    about: concat!($($about),+).into(),
                    limit: $limit,
                    form: <$Type as $crate::authoring::text::Value>::form($limit),
                    default: defaults.$key.as_ref().and_then($crate::authoring::text::Value::to_json),
                }),*]
            }
        }
    };
}
pub(crate) use keys;
