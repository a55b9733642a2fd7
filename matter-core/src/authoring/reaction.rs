//! The definition of a reaction, and its builder.

use std::fmt;

use super::text::Origin;

/// A + B -> C + D between touching cells. Each product replaces the input at the same position.
#[derive(Clone, Debug)]
#[must_use = "setters return the changed reaction"]
pub struct Reaction {
    pub(super) inputs: [String; 2],
    pub(super) products: [String; 2],
    pub(super) rate: f64,
    pub(super) bidirectional: bool,
    pub(super) origin: Origin,
}

impl Reaction {
    /// A one-way reaction of rate 1. A product may be `empty`.
    #[track_caller]
    pub fn new(inputs: [impl Into<String>; 2], products: [impl Into<String>; 2]) -> Self {
        let (inputs, products) = (inputs.map(Into::into), products.map(Into::into));
        Self { inputs, products, rate: 1.0, bidirectional: false, origin: Origin::caller() }
    }

    /// The chance that it fires when its pair is tried: above 0, at most 1.
    pub fn rate(mut self, rate: f64) -> Self {
        self.rate = rate;
        self
    }

    /// Also claims B + A -> D + C. A touching pair is tried in one order a tick, drawn by chance,
    /// so a bidirectional reaction fires at its rate and a one-way reaction at half of it.
    pub fn bidirectional(mut self, bidirectional: bool) -> Self {
        self.bidirectional = bidirectional;
        self
    }
}

/// The equation, as in `water + lava -> steam + rock`.
impl fmt::Display for Reaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [[a, b], [c, d]] =
            [&self.inputs, &self.products].map(|pair| pair.each_ref().map(|name| name.escape_debug()));
        write!(f, "{a} + {b} -> {c} + {d}")
    }
}
