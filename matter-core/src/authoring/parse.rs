//! The keys of a database file. Their values are checked later, by the validator that the builder shares.

use super::keys::{Looks, Physics, Terms};
use super::text::{Keys, Table};
use super::{Database, Reaction, Substance};

pub(super) fn database(mut table: Table<'_>) -> Database {
    let substances = table.tables("[[substance]]").into_iter().map(substance).collect();
    let reactions = table.tables("[[reaction]]").into_iter().map(reaction).collect();
    table.finish();
    Database { substances, reactions }
}

fn substance(mut table: Table<'_>) -> Substance {
    table.require("name", "\"water\"");
    table.require("phase", "\"liquid\" (or solid, powder or gas)");
    let name = table.string("name").unwrap_or_default();
    let (physics, looks) = (Physics::read(&mut table), Looks::read(&mut table));
    let display_name = table.string("display_name");
    Substance { name, display_name, looks, physics, origin: table.finish() }
}

fn reaction(mut table: Table<'_>) -> Reaction {
    table.require("inputs", r#"["water", "lava"]"#);
    table.require("products", r#"["steam", "rock"]"#);
    Reaction { terms: Terms::read(&mut table), origin: table.finish() }
}
