//! A checkpoint on the host and all that was done since, from which the CPU can take over.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use matter_core::backend::{Backend, Frozen, KeptStroke, Query, Setup, SourceRecord, Tick};

use super::requests::Answer;

#[derive(Clone)]
pub struct Checkpoint {
    pub frozen: Frozen,
    pub revision: u64,
    pub sources: Arc<[SourceRecord]>,
}

pub enum Entry {
    Step(Tick),
    Paint(KeptStroke),
    Sources(Arc<[SourceRecord]>),
    /// So that a request that the device never answered gets the cells of its own tick.
    Request(Query, Weak<Answer>),
}

impl Entry {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Paint(stroke) => stroke.bytes(),
                Self::Sources(sources) => size_of_val(&**sources),
                Self::Step(_) | Self::Request(..) => 0,
            }
    }

    fn ticks(&self) -> u64 {
        matches!(self, Self::Step(_)).into()
    }
}

pub struct Journal {
    checkpoint: Checkpoint,
    entries: VecDeque<Entry>,
    ticks: u64,
    bytes: usize,
}

impl Journal {
    pub fn new(checkpoint: Checkpoint) -> Self {
        Self { checkpoint, entries: VecDeque::new(), ticks: 0, bytes: 0 }
    }

    pub fn checkpoint(&self) -> &Checkpoint {
        &self.checkpoint
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn push(&mut self, entry: Entry) {
        self.ticks += entry.ticks();
        self.bytes += entry.bytes();
        self.entries.push_back(entry);
    }

    /// Moves on to a checkpoint that includes the first `entries`.
    pub fn advance(&mut self, checkpoint: Checkpoint, entries: usize) {
        self.checkpoint = checkpoint;
        for entry in self.entries.drain(..entries) {
            self.ticks -= entry.ticks();
            self.bytes -= entry.bytes();
        }
    }

    pub fn replay(&self, setup: &Setup) -> Box<dyn Backend> {
        let mut cpu = setup.clone().fallback();
        cpu.restore(&self.checkpoint.frozen, 0, 0);
        cpu.set_sources(&self.checkpoint.sources);
        for entry in &self.entries {
            match entry {
                Entry::Step(tick) => cpu.step(tick),
                Entry::Paint(stroke) => cpu.paint(&stroke.stroke(&setup.database)),
                Entry::Sources(sources) => cpu.set_sources(sources),
                Entry::Request(query, answer) => {
                    answer.upgrade().inspect(|answer| _ = answer.get_or_init(|| query.answer(&*cpu)));
                }
            }
        }
        cpu
    }
}
