//! What every bake guarantees. The steppers index and compute by these without checking again.

use super::{BakedDatabase, Presentation, RATE_UNIT, RuleRecord, SubstanceRecord, key};

/// IDs are 16-bit, and `empty` takes one.
pub const MAX_SUBSTANCES: usize = u16::MAX as usize;
pub const MAX_GRADIENT_COLORS: usize = 256;
/// In °C/s.
pub const MAX_STRENGTH: u32 = 65_535;
pub const MAX_CONDUCTANCE: u8 = 128;
pub const MAX_SINK_CHANCE: u8 = 192;
pub const MAX_RISE_CHANCE: u8 = 176;
pub const MAX_DRIFT_CHANCE: u8 = 160;

pub(super) fn check(database: &BakedDatabase) -> Result<(), String> {
    let BakedDatabase { substances, rules, presentations, ids, .. } = database;
    let count = substances.len();
    require(count <= MAX_SUBSTANCES + 1, "it has more substances than there are IDs")?;
    require(presentations.len() == count && ids.len() == count, "its substances need one name each")?;
    require(
        substances.first() == Some(&SubstanceRecord::EMPTY) && presentations[0] == Presentation::empty(),
        "ID 0 is not `empty`",
    )?;

    let mut unclaimed = rules.as_slice();
    for (record, presentation) in substances.iter().zip(presentations).skip(1) {
        let start = rules.len() - unclaimed.len();
        let own = unclaimed.split_off(..record.rule_count as usize);
        own.filter(|_| record.first_rule as usize == start)
            .ok_or("its rules are out of place")
            .and_then(|own| check_rules(own, count))
            .and_then(|()| check_motion(record, count))
            .and_then(|()| check_heat(record, count))
            .and_then(|()| {
                require(presentation.gradient.len() <= MAX_GRADIENT_COLORS, "its gradient is too long")
            })
            .map_err(|fault| format!("substance {:?}: {fault}", presentation.name))?;
    }
    require(unclaimed.is_empty(), "some rules belong to no substance")?;

    let weights = |gas: bool| {
        let records = substances[1..].iter().filter(move |record| (record.key & key::GAS != 0) == gas);
        records.map(|record| record.weight)
    };
    let heaviest_gas = weights(true).max().unwrap_or(0);
    Ok(require(
        weights(false).all(|weight| weight > heaviest_gas),
        "a gas outweighs something that is not gas",
    )?)
}

fn check_motion(record: &SubstanceRecord, count: usize) -> Result<(), &'static str> {
    // The greatest chances to flow, sink, rise, drift and level, then the greatest reach.
    let limits = match record.key & !key::CONTROLS {
        key::SOLID => [0; 6],
        key::POWDER => [255, MAX_SINK_CHANCE, 0, 0, 0, 255],
        key::LIQUID => [255, MAX_SINK_CHANCE, 0, 0, 255, 255],
        key::GAS => [0, MAX_SINK_CHANCE, MAX_RISE_CHANCE, MAX_DRIFT_CHANCE, 0, 0],
        _ => return Err("its key does not name one phase"),
    };
    let &SubstanceRecord {
        flow_chance, sink_chance, rise_chance, drift_chance, pressure_chance, reach, ..
    } = record;
    let values = [flow_chance, sink_chance, rise_chance, drift_chance, pressure_chance, reach];
    let within_limits = values.into_iter().zip(limits).all(|(value, limit)| value <= limit);
    require(within_limits && record.descend_chance <= rise_chance, "its motion does not fit its phase")?;
    require((1..count).contains(&(record.weight as usize)), "its weight is out of range")?;
    require(record.terrain_collision <= 1 && record.padding == [0; 2], "it has unused bits set")
}

fn check_heat(record: &SubstanceRecord, count: usize) -> Result<(), &'static str> {
    let greatest_rate = record.self_rate.max(record.surrounding_rate);
    require(greatest_rate <= MAX_STRENGTH * RATE_UNIT, "a thermal rate is out of range")?;
    require((record.key & key::CONTROLS != 0) == (greatest_rate > 0), "its key disagrees with its rates")?;
    require(record.conductance <= MAX_CONDUCTANCE, "its conductance is out of range")?;
    require(
        (0..=256).contains(&record.stable_min) && (-1..=255).contains(&record.stable_max),
        "a phase change is out of range",
    )?;
    require(
        usize::from(record.cold_product.max(record.hot_product)) < count,
        "a phase change has an unknown product",
    )
}

fn check_rules(rules: &[RuleRecord], count: usize) -> Result<(), &'static str> {
    require(rules.is_sorted_by(|a, b| a.partner < b.partner), "its rules are out of order")?;
    rules.iter().try_for_each(|rule| {
        require((1..count).contains(&usize::from(rule.partner)), "a rule has an unknown partner")?;
        require(rule.products.iter().all(|&id| usize::from(id) < count), "a rule has an unknown product")?;
        require(rule.padding == 0, "a rule has unused bits set")
    })
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}
