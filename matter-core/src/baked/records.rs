//! The integer records that every backend reads unchanged.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// Thermal rates count in these parts of 1 °C/s.
pub const RATE_UNIT: u32 = 4096;

/// What the tick knows of one substance. The record of `empty` is [`SubstanceRecord::EMPTY`].
///
/// Fields named `*_chance` are in 256ths, for each time that the move is tried.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
pub struct SubstanceRecord {
    /// Rank by density from 1, equal for equal densities, with every gas below all that is not gas.
    pub weight: u32,
    /// How fast it drives itself to `target_temperature`, in [`RATE_UNIT`]s.
    pub self_rate: u32,
    /// How fast it drives its four edge neighbours there, in [`RATE_UNIT`]s.
    pub surrounding_rate: u32,
    /// The layers of bodies that displace it.
    pub displacement_mask: u32,
    /// The layers of impact waves that move it.
    pub impact_wave_mask: u32,
    /// Where the rules that have it as first input start. They are sorted by partner.
    pub first_rule: u32,
    /// How many such rules there are.
    pub rule_count: u32,
    /// Below this temperature it becomes `cold_product`; 0 if it never does.
    pub stable_min: i16,
    /// Above this temperature it becomes `hot_product`; 255 if it never does.
    pub stable_max: i16,
    /// What it freezes or condenses to.
    pub cold_product: u16,
    /// What it melts or boils to.
    pub hot_product: u16,
    /// How readily it burns, in 65,535ths.
    pub flammability: u16,
    /// The [`key`] bits that each of its cells carries.
    pub key: u8,
    /// The share of a temperature difference that a pair exchanges, in 256ths, at most 128.
    pub conductance: u8,
    /// The temperature that it is painted at.
    pub starting_temperature: u8,
    /// The temperature that its control drives towards.
    pub target_temperature: u8,
    /// That a powder or liquid moves sideways. 255 means always.
    pub flow_chance: u8,
    /// That it trades places by density with a cell above or below; a pair uses its lesser.
    pub sink_chance: u8,
    /// That a gas moves up into an empty cell.
    pub rise_chance: u8,
    /// That a gas moves down into an empty cell.
    pub descend_chance: u8,
    /// That a gas moves sideways.
    pub drift_chance: u8,
    /// That a liquid levels through a pipe. 255 means always.
    pub pressure_chance: u8,
    /// How far a liquid is pushed, and a powder or liquid slides, 0 to 255.
    pub reach: u8,
    /// 1 if it counts as terrain for colliders.
    pub terrain_collision: u8,
    /// Zero. Rounds the record up to whole 32-bit words.
    pub padding: [u8; 2],
}

impl SubstanceRecord {
    /// The record of ID 0.
    pub const EMPTY: Self = Self { stable_max: 255, sink_chance: 255, ..bytemuck::zeroed() };
}

/// Bits of [`SubstanceRecord::key`]. An occupied cell has exactly one of the four phases.
pub mod key {
    /// The phase is powder.
    pub const POWDER: u8 = 0x80;
    /// The phase is liquid.
    pub const LIQUID: u8 = 0x40;
    /// The phase is gas.
    pub const GAS: u8 = 0x20;
    /// The phase is solid.
    pub const SOLID: u8 = 0x10;
    /// It has a self or surrounding rate.
    pub const CONTROLS: u8 = 0x08;
}

/// The reaction of one ordered pair: the substance that lists this rule, then `partner`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
pub struct RuleRecord {
    /// The rule fires when a 32-bit draw is at most this.
    pub threshold: u32,
    /// The second input.
    pub partner: u16,
    /// What replaces the first and the second input.
    pub products: [u16; 2],
    /// Zero. Rounds the record up to whole 32-bit words.
    pub padding: u16,
}
