//! Checks of the simulation through its public interface.

mod api;
mod golden;
mod heat;
mod motion;
mod parity;
mod properties;
mod random;
mod reactions;
mod stage;
