//! Which cells a query or an edit is about.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Serialize;

use crate::backend::reload::Reload;
use crate::baked::index::IdBits;
use crate::baked::{BakedDatabase, Phase, SubstanceId};
use crate::base::error::{SimulationError, in_range};
use crate::cell::selection::Selection;

/// Chooses cells.
///
/// Phases, tags and substances add up. A filter that is given none of them starts from every occupied cell, and one that
/// is given an empty list starts from no cell. The other conditions narrow that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter(pub(crate) Conditions);

/// Commands and emitters hold this, so that they choose anew under another database.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Conditions {
    /// Whether the filter starts from its phases, tags and substances, though there may be none, and not from all
    /// matter.
    pub is_listed: bool,
    /// Key bits.
    pub phases: u8,
    pub tags: Vec<String>,
    pub substances: Vec<SubstanceId>,
    pub layers: Option<u32>,
    pub terrain: bool,
    pub at_rest: bool,
    /// An emitter without any has none in its digest.
    #[serde(skip_serializing_if = "Narrowing::is_absent")]
    pub narrowing: Narrowing,
}

/// The conditions that files store apart from the others, and only where they are used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Narrowing {
    /// Key bits.
    pub excluded_phases: u8,
    pub excluded_tags: Vec<String>,
    pub excluded_substances: Vec<SubstanceId>,
    /// The least and the greatest, as the host gave them.
    pub temperatures: Option<[i16; 2]>,
    pub hardnesses: Option<[u8; 2]>,
    pub burning: Option<bool>,
}

impl Narrowing {
    pub fn is_absent(&self) -> bool {
        *self == Self::default()
    }

    pub fn check(&self) -> Result<(), SimulationError> {
        if let Some([least, greatest]) = self.temperatures {
            in_range("the filter's least temperature", least, 0..=255)?;
            in_range("the filter's greatest temperature", greatest, least..=255)?;
        }
        if let Some([least, greatest]) = self.hardnesses {
            in_range("the filter's greatest hardness", greatest, least..=255)?;
        }
        Ok(())
    }
}

fn bare_tag(tag: impl AsRef<str>) -> String {
    tag.as_ref().strip_prefix('#').unwrap_or(tag.as_ref()).to_owned()
}

impl Filter {
    /// Every occupied cell. To build a filter from a list that may be empty, use [`Self::substances`], [`Self::tags`] or
    /// [`Self::phases`].
    pub fn new() -> Self {
        Self::default()
    }

    /// What one can stand on: terrain that is at rest.
    pub fn ground() -> Self {
        Self::new().terrain().at_rest()
    }

    /// Adds the substances of a phase.
    pub fn phase(self, phase: Phase) -> Self {
        self.phases([phase])
    }

    /// Adds the substances of each phase in a list. An empty list chooses nothing.
    pub fn phases(self, phases: impl IntoIterator<Item = Phase>) -> Self {
        let phases = phases.into_iter().fold(self.0.phases, |bits, phase| bits | phase.key_bit());
        Self(Conditions { is_listed: true, phases, ..self.0 })
    }

    /// Adds the substances that have a tag, which is written with or without its `#`.
    pub fn tag(self, tag: &str) -> Self {
        self.tags([tag])
    }

    /// Adds the substances that have any tag in a list. An empty list chooses nothing.
    pub fn tags(mut self, tags: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.0.tags.extend(tags.into_iter().map(bare_tag));
        Self(Conditions { is_listed: true, ..self.0 })
    }

    /// Adds a substance, which may be [`SubstanceId::EMPTY`].
    pub fn substance(self, substance: SubstanceId) -> Self {
        self.substances([substance])
    }

    /// Adds each substance in a list. An empty list chooses nothing.
    pub fn substances(mut self, substances: impl IntoIterator<Item = SubstanceId>) -> Self {
        self.0.substances.extend(substances);
        Self(Conditions { is_listed: true, ..self.0 })
    }

    /// Keeps the substances whose `displacement_mask` has one of these bits.
    pub fn layers(self, layers: u32) -> Self {
        Self(Conditions { layers: Some(layers), ..self.0 })
    }

    /// Keeps the substances that have `terrain_collision`.
    pub fn terrain(self) -> Self {
        Self(Conditions { terrain: true, ..self.0 })
    }

    /// Keeps solids, and the powder and liquid that is supported. For a query, powder with liquid under it counts only
    /// where it lies at least 8 cells deep. An edit that does not flood takes such powder at any depth.
    pub fn at_rest(self) -> Self {
        Self(Conditions { at_rest: true, ..self.0 })
    }

    /// Leaves out the substances of each phase in a list, whatever has added them.
    pub fn except_phases(mut self, phases: impl IntoIterator<Item = Phase>) -> Self {
        phases.into_iter().for_each(|phase| self.0.narrowing.excluded_phases |= phase.key_bit());
        self
    }

    /// Leaves out the substances that have any tag in a list, whatever has added them.
    pub fn except_tags(mut self, tags: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.0.narrowing.excluded_tags.extend(tags.into_iter().map(bare_tag));
        self
    }

    /// Leaves out each substance in a list, whatever has added it.
    pub fn except_substances(mut self, substances: impl IntoIterator<Item = SubstanceId>) -> Self {
        self.0.narrowing.excluded_substances.extend(substances);
        self
    }

    /// Keeps the cells whose temperature is in a range of degrees Celsius, within 0 to 255. An empty cell has 0.
    pub fn temperature(mut self, degrees: RangeInclusive<i16>) -> Self {
        self.0.narrowing.temperatures = Some(degrees.into_inner().into());
        self
    }

    /// Keeps the substances whose `hardness` is in a range. An empty cell has 0.
    pub fn hardness(mut self, hardness: RangeInclusive<u8>) -> Self {
        self.0.narrowing.hardnesses = Some(hardness.into_inner().into());
        self
    }

    /// Keeps the cells that are on fire, or else those that are not. A flame is a substance, and is not on fire itself.
    pub fn burning(mut self, is_burning: bool) -> Self {
        self.0.narrowing.burning = Some(is_burning);
        self
    }

    /// The filter's conditions, if they are in range and `database` has every substance and tag that they name.
    pub(crate) fn checked(&self, database: &BakedDatabase) -> Result<&Conditions, SimulationError> {
        self.0.narrowing.check()?;
        database.check_ids(self.0.ids())?;
        let mut tags = self.0.tags.iter().chain(&self.0.narrowing.excluded_tags);
        match tags.find(|tag| !database.index.tags.contains_key(*tag)) {
            Some(tag) => Err(SimulationError::UnknownTag { tag: tag.clone() }),
            None => Ok(&self.0),
        }
    }

    pub(crate) fn select(&self, database: &BakedDatabase) -> Result<Selection, SimulationError> {
        Ok(self.checked(database)?.select(database, None))
    }
}

impl Conditions {
    /// The substances that it names.
    pub fn ids(&self) -> impl Iterator<Item = SubstanceId> {
        self.substances.iter().chain(&self.narrowing.excluded_substances).copied()
    }

    /// What it chooses, but for `left_out`. `database` must have its substances. A tag that no substance has any longer
    /// chooses nothing.
    pub fn select(&self, database: &BakedDatabase, left_out: Option<SubstanceId>) -> Selection {
        let (index, narrowing) = (&database.index, &self.narrowing);
        let mut ids = listed(
            database,
            if self.is_listed { self.phases } else { u8::MAX },
            &self.tags,
            &self.substances,
        );
        let on_layers = self.layers.map(|layers| index.on_layers(layers));
        let as_hard = narrowing.hardnesses.map(|[least, greatest]| database.with_hardness(least..=greatest));
        for kept in on_layers.iter().chain(&as_hard).chain(self.terrain.then_some(&index.terrain)) {
            ids.iter_mut().zip(kept).for_each(|(word, kept)| *word &= kept);
        }
        if !narrowing.is_absent() {
            let Narrowing { excluded_phases, excluded_tags, excluded_substances, .. } = narrowing;
            let excluded = listed(database, *excluded_phases, excluded_tags, excluded_substances);
            ids.iter_mut().zip(excluded).for_each(|(word, excluded)| *word &= !excluded);
        }
        left_out.iter().map(word_of).for_each(|(position, bit)| ids[position] &= !bit);
        let temperatures = narrowing.temperatures.map(|degrees| degrees.map(|degrees| degrees as u8));
        Selection::new(ids, self.at_rest, database).by_state(temperatures, narrowing.burning)
    }

    pub fn reloaded(&self, reload: &Reload<'_>) -> Arc<Self> {
        let mut conditions = self.clone();
        for ids in [&mut conditions.substances, &mut conditions.narrowing.excluded_substances] {
            *ids = ids.iter().filter_map(|&id| reload.listed(id)).collect();
        }
        Arc::new(conditions)
    }
}

fn word_of(&SubstanceId(id): &SubstanceId) -> (usize, u32) {
    (usize::from(id / 32), 1 << (id % 32))
}

/// The substances that have one of the phases, which are key bits, or one of the tags, or are in the list.
fn listed(database: &BakedDatabase, phases: u8, tags: &[String], substances: &[SubstanceId]) -> IdBits {
    let mut ids = database.index.of_phases(phases);
    let tagged = tags.iter().filter_map(|tag| database.index.tags.get(tag)).flatten().copied();
    substances.iter().map(word_of).chain(tagged).for_each(|(position, bits)| ids[position] |= bits);
    ids
}
