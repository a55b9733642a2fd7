//! From authored text to baked records: `parse` makes definitions, as the builder does, `validate`
//! checks them and resolves their names, and `bake` turns them into integers.

mod bake;
mod database;
mod direction;
mod keys;
mod load;
mod parse;
mod product;
mod quantize;
mod reaction;
mod substance;
pub(crate) mod text;
mod validate;

pub use database::{Database, Staleness};
pub use direction::Direction;
pub use product::Product;
pub use reaction::Reaction;
pub use substance::Substance;
pub use text::{Diagnostic, Diagnostics, Severity};
