//! The definition of a reaction, and its builder.

use std::fmt;

use super::keys::Terms;
use super::product::Plain;
use super::text::Origin;
use super::{Direction, Product};

/// A + B -> C + D between touching cells. Each product replaces the input at the same position.
///
/// ```
/// use matter_core::{Direction, Reaction};
///
/// let growth = Reaction::new(["plant", "empty"], ["unchanged", "plant"])
///     .direction([Direction::Above])
///     .catalyst("water")
///     .rate(0.01);
/// assert_eq!(growth.to_string(), "plant + empty -> unchanged + plant");
/// ```
#[derive(Clone, Debug)]
#[must_use = "setters return the changed reaction"]
pub struct Reaction {
    pub(super) terms: Terms,
    pub(super) origin: Origin,
}

impl Reaction {
    /// A one-way reaction of rate 1. An input is a name, a tag such as `#metal`, or `empty`.
    #[track_caller]
    pub fn new(inputs: [impl Into<String>; 2], products: [impl Into<Product>; 2]) -> Self {
        let (inputs, products) = (Some(inputs.map(Into::into)), Some(products.map(Into::into)));
        Self { terms: Terms { inputs, products, ..Terms::default() }, origin: Origin::caller() }
    }

    /// The chance that it fires when its pair is tried: above 0, at most 1.
    pub fn rate(mut self, rate: f64) -> Self {
        self.terms.rate = Some(rate);
        self
    }

    /// Also claims B + A -> D + C. A touching pair is tried in one order a tick, drawn by chance,
    /// so a bidirectional reaction fires at its rate and a one-way reaction at half of it.
    pub fn bidirectional(mut self, bidirectional: bool) -> Self {
        self.terms.bidirectional = Some(bidirectional);
        self
    }

    /// The reaction applies only if the hotter of the two cells is at or above `celsius`.
    pub fn min_temperature(mut self, celsius: i16) -> Self {
        self.terms.min_temperature = Some(celsius.into());
        self
    }

    /// The reaction applies only if the hotter of the two cells is at or below `celsius`.
    pub fn max_temperature(mut self, celsius: i16) -> Self {
        self.terms.max_temperature = Some(celsius.into());
        self
    }

    /// Where the second input must lie, seen from the first. Default: anywhere.
    pub fn direction(mut self, directions: impl IntoIterator<Item = Direction>) -> Self {
        self.terms.direction = Some(directions.into_iter().collect());
        self
    }

    /// A name, a tag or `empty` that must be on one of the six cells around the pair. It is not used up.
    pub fn catalyst(mut self, catalyst: impl Into<String>) -> Self {
        self.terms.catalyst = Some(catalyst.into());
        self
    }

    /// Added to the temperature of both cells afterwards: -255 to 255 °C. Default 0.
    pub fn heat(mut self, celsius: i16) -> Self {
        self.terms.heat = Some(celsius.into());
        self
    }

    /// If several reactions match a pair of cells, the one with the higher priority is tried first. Default 0.
    pub fn priority(mut self, priority: i32) -> Self {
        self.terms.priority = Some(priority.into());
        self
    }
}

/// The equation, as in `water + lava -> steam + rock`.
impl fmt::Display for Reaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.terms.inputs, &self.terms.products) {
            (Some([a, b]), Some([c, d])) => write!(f, "{} + {} -> {c} + {d}", Plain(a), Plain(b)),
            (Some([a, b]), None) => write!(f, "{} + {} -> ?", Plain(a), Plain(b)),
            (None, _) => f.write_str("without inputs"),
        }
    }
}
