//! The [wire types](crate::base::wire) of cells, commands, replays and the state.

pub(crate) mod cells;
pub(crate) mod command;
pub(crate) mod replay;
pub(crate) mod state;
