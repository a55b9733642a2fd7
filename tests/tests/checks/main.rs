//! Checks of the simulation through its public interface.

mod api;
mod conditions;
mod fire;
mod friction;
mod golden;
mod heat;
mod lifetimes;
mod motion;
mod parity;
mod properties;
mod random;
mod random_database;
mod reactions;
mod reload;
mod stage;
mod starter;
