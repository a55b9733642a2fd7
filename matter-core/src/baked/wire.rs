//! The wire types of a baked database.

use super::{Color, SubstanceId};
use crate::base::sections::Tag;
use crate::base::wire::{Wire, stored_as_its_field, wire_type};

pub(crate) const RECORDS: Tag = *b"RECS";
pub(crate) const PRESENTATIONS: Tag = *b"LOOK";
pub(crate) const LISTING: Tag = *b"LIST";
pub(crate) const SOURCE_DIGEST: Tag = *b"SRCE";

stored_as_its_field!(SubstanceId => u16, Color => [u8; 4]);

wire_type! {
    struct Records for super::Records {
        substances: Vec<Substance>,
        rules: Vec<Rule>,
        reactions: Vec<Reaction>,
        products: Vec<Product>,
        catalysts: Vec<u16>,
    }
}

wire_type! {
    struct Substance for super::SubstanceRecord {
        weight: u32,
        density: u32,
        self_rate: u32,
        surrounding_rate: u32,
        displacement_mask: u32,
        impact_wave_mask: u32,
        flammability: u32,
        emit_chance: u32,
        rules: Span,
        decay: Span,
        residue: Span,
        emits: Span,
        debris: Span,
        lifetime: Countdown,
        burn_time: Countdown,
        stable_min: i16,
        stable_max: i16,
        cold_product: u16,
        hot_product: u16,
        ignition_point: i16,
        key: u8,
        conductance: u8,
        starting_temperature: u8,
        target_temperature: u8,
        flow_chance: u8,
        sink_chance: u8,
        rise_chance: u8,
        descend_chance: u8,
        drift_chance: u8,
        pressure_chance: u8,
        reach: u8,
        terrain_collision: u8,
        friction: u8,
        fire: u8,
        burn_temperature: u8,
        hardness: u8,
        blast_strength: u8,
        blast_radius: u8,
    }
}

wire_type! { struct Span for super::Span { first: u32, count: u32 } }

wire_type! { struct Countdown for super::Countdown { least: u8, spread: u8, period: u16 } }

wire_type! { struct Rule for super::RuleRecord { reaction: u32, partner: u16, directions: u8, effect: u8 } }

wire_type! {
    struct Reaction for super::ReactionRecord {
        threshold: u32,
        products: [Span; 2],
        catalysts: Span,
        heat: i16,
        temperatures: [u8; 2],
    }
}

wire_type! { struct Product for super::ProductRecord { threshold: u32, id: u16, unchanged: u16 } }

wire_type! {
    struct Presentation for super::Presentation {
        name: String,
        display_name: String,
        base_color: [u8; 4],
        gradient: Vec<[u8; 4]>,
        lifetime_gradient: Vec<[u8; 4]>,
    }
}

wire_type! { struct Listing for super::Listing { profiles: Vec<Profile>, equations: Vec<Equation> } }

wire_type! { struct Profile for super::Profile { tags: Vec<String>, changes: Vec<String> } }

wire_type! { struct Equation for super::Equation { text: String, names: Vec<String> } }
