//! Lays valid definitions out as records.

use super::substance::Physics;
use super::validate::Valid;
use super::{Database, Substance, quantize};
use crate::baked::{Presentation, RuleRecord, SubstanceRecord, key};
use crate::{BakedDatabase, Color, Phase};

pub(super) fn bake(database: &Database, valid: &Valid<'_>) -> BakedDatabase {
    let mut records = vec![SubstanceRecord::EMPTY];
    let mut rules = Vec::with_capacity(valid.claims.len());
    let mut presentations = vec![Presentation::empty()];
    let layers = layers(&database.substances);

    for ((id, substance), changes) in (1..=u16::MAX).zip(&database.substances).zip(&valid.phase_changes) {
        let first_rule = rules.len();
        rules.extend(valid.claims.range([id, 0]..=[id, u16::MAX]).map(|(&[_, partner], claim)| RuleRecord {
            threshold: quantize::threshold(claim.reaction.rate),
            partner,
            products: claim.products,
            padding: 0,
        }));
        let layer = layer(&substance.physics);
        records.push(SubstanceRecord {
            weight: layers.partition_point(|&lighter| lighter <= layer) as u32,
            first_rule: first_rule as u32,
            rule_count: (rules.len() - first_rule) as u32,
            stable_min: changes.cold.map_or(0, |change| change.last_stable),
            stable_max: changes.hot.map_or(255, |change| change.last_stable),
            cold_product: changes.cold.map_or(0, |change| change.product),
            hot_product: changes.hot.map_or(0, |change| change.product),
            ..own_fields(&substance.physics)
        });
        presentations.push(presentation(substance).expect("the validator has read these colours"));
    }
    BakedDatabase::new(records, rules, presentations, database.source_digest())
}

/// `None` if a colour is malformed.
pub(super) fn presentation(substance: &Substance) -> Option<Presentation> {
    Some(Presentation {
        name: substance.name.clone(),
        display_name: substance.display_name.as_ref().unwrap_or(&substance.name).clone(),
        base_color: Color::from_hex(&substance.base_color)?,
        gradient: substance
            .temperature_gradient
            .iter()
            .map(|color| Color::from_hex(color))
            .collect::<Option<_>>()?,
    })
}

/// The fields that depend on no other substance.
fn own_fields(physics: &Physics) -> SubstanceRecord {
    let self_rate = quantize::thermal_rate(physics.self_strength);
    let surrounding_rate = quantize::thermal_rate(physics.surrounding_strength);
    let controls = if self_rate > 0 || surrounding_rate > 0 { key::CONTROLS } else { 0 };
    SubstanceRecord {
        key: physics.phase.key_bit() | controls,
        self_rate,
        surrounding_rate,
        conductance: quantize::conductance(physics.conductivity),
        starting_temperature: physics.starting_temperature as u8,
        target_temperature: physics.target_temperature.unwrap_or(physics.starting_temperature) as u8,
        flammability: quantize::flammability(physics.flammability),
        terrain_collision: physics.terrain_collision.into(),
        displacement_mask: physics.displacement_mask as u32,
        impact_wave_mask: physics.impact_wave_mask as u32,
        ..quantize::motion(physics)
    }
}

/// Sorts gases before all else, then by density. Positive floats order as their bits do.
fn layer(physics: &Physics) -> (bool, u64) {
    (physics.phase != Phase::Gas, physics.density.to_bits())
}

/// The distinct layers, lightest first.
fn layers(substances: &[Substance]) -> Vec<(bool, u64)> {
    let mut layers: Vec<_> = substances.iter().map(|substance| layer(&substance.physics)).collect();
    layers.sort_unstable();
    layers.dedup();
    layers
}
