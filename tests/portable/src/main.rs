//! [`matter_portable::carry_on`] from standard input to standard output.

use std::io::{Read, Write, stdin, stdout};

fn main() -> matter_portable::Outcome<()> {
    let mut snapshot = Vec::new();
    stdin().read_to_end(&mut snapshot)?;
    eprintln!("{:?}", matter_core::InstructionSet::available());
    Ok(stdout().write_all(&matter_portable::carry_on(&snapshot)?)?)
}
