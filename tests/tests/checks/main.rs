//! Checks of the simulation through its public interface.

mod api;
mod conditions;
mod damage;
mod fire;
mod fixtures;
mod friction;
mod heat;
mod lifetimes;
mod motion;
mod parity;
mod properties;
mod random;
mod random_database;
mod reactions;
mod reload;
mod replays;
mod saves;
mod snapshots;
mod stage;
mod starter;
