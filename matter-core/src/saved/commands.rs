//! Commands as they are sent, and lists of them as they are stored, in which the repeats of an image or stamp take no room.

use std::collections::HashMap;

use serde::Serialize;

use super::error::require;
use super::file::Body;
use super::{LoadLimits, SaveError};
use crate::simulation::queue::Queue;
use crate::{BakedDatabase, Command, FileKind};

impl Command {
    /// What to send a peer.
    pub fn to_bytes(&self) -> Vec<u8> {
        FileKind::Command.seal(self)
    }

    /// Reads what a peer sent, which need not be trusted. The world checks its values when it is applied.
    ///
    /// # Errors
    /// If the bytes are damaged, or hold a stamp past `limits`.
    pub fn from_bytes(bytes: &[u8], limits: LoadLimits) -> Result<Self, SaveError> {
        Body::open(bytes, &[FileKind::Command])?.take_command(limits)
    }
}

/// It has no `Deserialize`, so that nothing reads it without limits.
#[derive(Clone, Default, Serialize)]
pub(super) struct CommandTable {
    pub commands: Vec<Command>,
    /// By [`Command::bulk`], the last command that had it.
    #[serde(skip)]
    bulky: HashMap<usize, u32>,
}

impl CommandTable {
    pub fn read(body: &mut Body<'_>, limits: LoadLimits) -> Result<Self, SaveError> {
        let commands = (0..body.take::<u64>()?).map(|_| body.take_command(limits));
        Ok(Self { commands: commands.collect::<Result<_, _>>()?, ..Self::default() })
    }

    /// The place of `command` in the table.
    pub fn add(&mut self, command: &Command) -> u32 {
        let earlier = command.bulk().and_then(|bulk| self.bulky.get(&bulk).copied());
        earlier.filter(|&index| self.commands[index as usize] == *command).unwrap_or_else(|| {
            let index = self.commands.len() as u32;
            self.bulky.extend(command.bulk().map(|bulk| (bulk, index)));
            self.commands.push(command.clone());
            index
        })
    }

    pub fn get(&self, index: u32) -> Result<&Command, String> {
        self.commands.get(index as usize).ok_or_else(|| "it lacks one of its commands".into())
    }
}

#[derive(Serialize)]
pub(super) struct StoredQueue {
    table: CommandTable,
    /// The tick of each command, and its place in the table.
    entries: Vec<(u64, u32)>,
}

impl StoredQueue {
    pub fn of(queue: &Queue) -> Self {
        let mut table = CommandTable::default();
        let entries = queue.iter().map(|(tick, command)| (tick, table.add(command))).collect();
        Self { table, entries }
    }

    pub fn read(body: &mut Body<'_>, limits: LoadLimits) -> Result<Self, SaveError> {
        Ok(Self { table: CommandTable::read(body, limits)?, entries: body.take()? })
    }

    pub fn queue(&self, now: u64, database: &BakedDatabase) -> Result<Queue, String> {
        self.table
            .commands
            .iter()
            .try_for_each(|command| command.check(database))
            .map_err(|error| error.to_string())?;
        let mut queue = Queue::starting_at(now);
        for &(tick, index) in &self.entries {
            require(tick > now, "a command is scheduled in the past")?;
            queue.push(tick, self.table.get(index)?.clone());
        }
        Ok(queue)
    }
}
