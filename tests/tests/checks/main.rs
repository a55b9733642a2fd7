//! Checks of the simulation through its public interface.

mod parity;
mod random;
