//! Which cells a query or an edit is about.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::simulation::reload::Reload;
use crate::{BakedDatabase, Cell, Phase, SimulationError, SubstanceId};

/// Chooses cells.
///
/// Phases, tags and substances add up, and with none of them it starts from every occupied cell. The other conditions
/// narrow that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    phases: u8,
    tags: Vec<String>,
    substances: Vec<SubstanceId>,
    layers: Option<u32>,
    terrain: bool,
    at_rest: bool,
}

impl Filter {
    /// Every occupied cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// What one can stand on: terrain that is at rest.
    pub fn ground() -> Self {
        Self::new().terrain().at_rest()
    }

    /// Adds the substances of a phase.
    pub fn phase(self, phase: Phase) -> Self {
        Self { phases: self.phases | phase.key_bit(), ..self }
    }

    /// Adds the substances that have a tag, which is written with or without its `#`.
    pub fn tag(mut self, tag: &str) -> Self {
        self.tags.push(tag.strip_prefix('#').unwrap_or(tag).to_owned());
        self
    }

    /// Adds a substance, which may be [`SubstanceId::EMPTY`].
    pub fn substance(mut self, substance: SubstanceId) -> Self {
        self.substances.push(substance);
        self
    }

    /// Keeps the substances whose `displacement_mask` has one of these bits.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Keeps the substances that have `terrain_collision`.
    pub fn terrain(self) -> Self {
        Self { terrain: true, ..self }
    }

    /// Keeps solids, and the powder and liquid that is supported.
    pub fn at_rest(self) -> Self {
        Self { at_rest: true, ..self }
    }

    pub(crate) fn select(&self, database: &BakedDatabase) -> Result<Selection, SimulationError> {
        let (count, records) = (database.id_count(), &database.records.substances);
        let takes_all = self.phases == 0 && self.tags.is_empty() && self.substances.is_empty();
        let phases = if takes_all { u8::MAX } else { self.phases };
        let mut chosen: Vec<bool> = records.iter().map(|record| record.key & phases != 0).collect();
        for &SubstanceId(id) in &self.substances {
            *chosen.get_mut(usize::from(id)).ok_or(SimulationError::UnknownSubstance { id, count })? = true;
        }
        for tag in &self.tags {
            let has_tag = |&id: &SubstanceId| {
                database.tags(id).unwrap_or_default().contains(tag)
                    || database.phase(id).is_some_and(|phase| phase.keyword() == tag)
            };
            let mut tagged = database.names().map(|(id, _)| id).filter(has_tag).peekable();
            tagged.peek().ok_or_else(|| SimulationError::UnknownTag { tag: tag.clone() })?;
            tagged.for_each(|SubstanceId(id)| chosen[usize::from(id)] = true);
        }
        let kept = (0..count).filter(|&id| {
            chosen[id]
                && self.layers.is_none_or(|layers| records[id].displacement_mask & layers != 0)
                && (!self.terrain || records[id].terrain_collision == 1)
        });
        Ok(Selection::of(kept, count, self.at_rest))
    }
}

/// A filter as it is under one database. Commands hold this, since tags are outside the fingerprint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    /// A bit for each ID.
    pub ids: Arc<[u32]>,
    /// Whether a cell also has to be solid, or a resting powder or liquid.
    pub at_rest: bool,
}

impl Selection {
    fn of(ids: impl Iterator<Item = usize>, count: usize, at_rest: bool) -> Self {
        let mut words = vec![0; count.div_ceil(32)];
        ids.for_each(|id| words[id / 32] |= 1 << (id % 32));
        Self { ids: words.into(), at_rest }
    }

    /// `phases` are key bits.
    pub(crate) fn of_phases(phases: u8, database: &BakedDatabase) -> Self {
        let records = &database.records.substances;
        Self::of((0..records.len()).filter(|&id| records[id].key & phases != 0), records.len(), false)
    }

    pub(crate) fn without(mut self, SubstanceId(id): SubstanceId) -> Self {
        if self.has(id) {
            Arc::make_mut(&mut self.ids)[usize::from(id / 32)] &= !(1 << (id % 32));
        }
        self
    }

    #[inline(always)]
    pub(crate) fn has(&self, id: u16) -> bool {
        self.ids.get(usize::from(id / 32)).is_some_and(|word| word >> (id % 32) & 1 != 0)
    }

    #[inline(always)]
    pub(crate) fn admits(&self, cell: Cell) -> bool {
        self.has(cell.id) && (!self.at_rest || cell.seen().is_solid() || cell.is_settled())
    }

    /// A backend may take it to have a word for every ID.
    pub(crate) fn check(&self, database: &BakedDatabase) -> Result<(), SimulationError> {
        let (given, needed) = (self.ids.len(), database.id_count().div_ceil(32));
        if given == needed { Ok(()) } else { Err(SimulationError::OtherFilter) }
    }

    /// A substance that is gone, or is replaced by another, leaves it.
    pub(crate) fn reloaded(&self, reload: &Reload<'_>) -> Self {
        let names = reload.old.names().filter(|&(id, _)| self.has(id.0));
        let ids = names.filter_map(|(_, name)| Some(usize::from(reload.new.id(name)?.0)));
        Self::of(ids, reload.new.id_count(), self.at_rest)
    }
}
