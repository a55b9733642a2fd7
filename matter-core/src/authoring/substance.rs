//! The definition of a substance, and its builder.

use serde::Serialize;

use super::text::Origin;
use crate::Phase;

/// A substance as its author describes it. Setters are named after the TOML keys, and accept any value:
/// [`Database::bake`](crate::Database::bake) reports those out of range.
///
/// ```
/// use matter_core::{Phase, Substance};
///
/// let honey = Substance::new("honey", Phase::Liquid).base_color("#e0a020").density(1400.0).viscosity(0.8);
/// assert_eq!(honey.name(), "honey");
/// ```
#[derive(Clone, Debug)]
#[must_use = "setters return the changed substance"]
pub struct Substance {
    pub(super) name: String,
    pub(super) display_name: Option<String>,
    pub(super) base_color: String,
    pub(super) temperature_gradient: Vec<String>,
    pub(super) physics: Physics,
    pub(super) origin: Origin,
}

/// The values that reach the tick. Integers are as wide as TOML's, so that the validator sees what was written.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Physics {
    pub phase: Phase,
    pub density: f64,
    pub viscosity: f64,
    pub flow_rate: f64,
    pub dispersion: f64,
    pub compressibility: f64,
    pub conductivity: f64,
    pub starting_temperature: i64,
    pub freeze_point: Option<i64>,
    pub melt_point: Option<i64>,
    pub boil_point: Option<i64>,
    pub frozen: Option<String>,
    pub melted: Option<String>,
    pub boiled: Option<String>,
    pub condensed: Option<String>,
    pub target_temperature: Option<i64>,
    pub self_strength: f64,
    pub surrounding_strength: f64,
    pub flammability: f64,
    pub terrain_collision: bool,
    pub displacement_mask: i64,
    pub impact_wave_mask: i64,
}

impl Substance {
    /// A substance with the defaults of its phase. A liquid's behave as water.
    #[track_caller]
    pub fn new(name: impl Into<String>, phase: Phase) -> Self {
        let (density, base_color) = match phase {
            Phase::Solid => (2500.0, "#808080"),
            Phase::Powder => (1600.0, "#c8b078"),
            Phase::Liquid => (1000.0, "#3b7dd8"),
            Phase::Gas => (1.0, "#c8d0d8"),
        };
        let layers = if phase == Phase::Solid { 0 } else { u32::MAX.into() };
        let physics = Physics {
            phase,
            density,
            viscosity: 0.0,
            flow_rate: 1.0,
            dispersion: 1.0,
            compressibility: 0.0,
            conductivity: 0.5,
            starting_temperature: 20,
            freeze_point: None,
            melt_point: None,
            boil_point: None,
            frozen: None,
            melted: None,
            boiled: None,
            condensed: None,
            target_temperature: None,
            self_strength: 0.0,
            surrounding_strength: 0.0,
            flammability: 0.0,
            terrain_collision: matches!(phase, Phase::Solid | Phase::Powder),
            displacement_mask: layers,
            impact_wave_mask: layers,
        };
        Self {
            name: name.into(),
            display_name: None,
            base_color: base_color.into(),
            temperature_gradient: Vec::new(),
            physics,
            origin: Origin::caller(),
        }
    }

    /// The name that other entries know it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Applies setters in place, to a substance from [`Database::substance_mut`](crate::Database::substance_mut).
    pub fn update(&mut self, change: impl FnOnce(Self) -> Self) {
        *self = change(self.clone());
    }

    /// The name that players see. Default: the name.
    pub fn display_name(mut self, display_name: impl Into<String>) -> Self {
        self.display_name = Some(display_name.into());
        self
    }

    /// Its colour, as `#rgb`, `#rrggbb` or `#rrggbbaa`.
    pub fn base_color(mut self, color: impl Into<String>) -> Self {
        self.base_color = color.into();
        self
    }

    /// Colours spaced evenly from 0 to 255 °C. The hotter a cell, the more they replace the base colour.
    pub fn temperature_gradient(mut self, colors: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.temperature_gradient = colors.into_iter().map(Into::into).collect();
        self
    }

    /// In kg/m³. It orders layers and nothing else: every gas rises, whatever its density.
    pub fn density(mut self, density: f64) -> Self {
        self.physics.density = density;
        self
    }

    /// 0 to 1: slows spreading, sinking and rising. Default 0.
    pub fn viscosity(mut self, viscosity: f64) -> Self {
        self.physics.viscosity = viscosity;
        self
    }

    /// 0 to 1: how often a powder or liquid moves sideways, and a gas rises. Default 1.
    pub fn flow_rate(mut self, flow_rate: f64) -> Self {
        self.physics.flow_rate = flow_rate;
        self
    }

    /// 0 to 1: how far a liquid is pushed at depth, and how often a gas drifts. Default 1.
    pub fn dispersion(mut self, dispersion: f64) -> Self {
        self.physics.dispersion = dispersion;
        self
    }

    /// 0 to 1: makes a gas fill its room, and a liquid level slowly through pipes. Default 0.
    pub fn compressibility(mut self, compressibility: f64) -> Self {
        self.physics.compressibility = compressibility;
        self
    }

    /// 0 to 1: how fast heat passes. 0 insulates. Default 0.5.
    pub fn conductivity(mut self, conductivity: f64) -> Self {
        self.physics.conductivity = conductivity;
        self
    }

    /// The temperature that it is painted at, 0 to 255 °C. Default 20.
    pub fn starting_temperature(mut self, celsius: i16) -> Self {
        self.physics.starting_temperature = celsius.into();
        self
    }

    /// It becomes `product` at or below `celsius`.
    pub fn freezes(mut self, celsius: i16, product: impl Into<String>) -> Self {
        self.physics.freeze_point = Some(celsius.into());
        self.physics.frozen = Some(product.into());
        self
    }

    /// A solid or powder becomes `product` at or above `celsius`.
    pub fn melts(mut self, celsius: i16, product: impl Into<String>) -> Self {
        self.physics.melt_point = Some(celsius.into());
        self.physics.melted = Some(product.into());
        self
    }

    /// Anything but a gas becomes `product` at or above `celsius`.
    pub fn boils(mut self, celsius: i16, product: impl Into<String>) -> Self {
        self.physics.boil_point = Some(celsius.into());
        self.physics.boiled = Some(product.into());
        self
    }

    /// A gas becomes `product` below `celsius`, which is its boil point.
    pub fn condenses(mut self, celsius: i16, product: impl Into<String>) -> Self {
        self.physics.boil_point = Some(celsius.into());
        self.physics.condensed = Some(product.into());
        self
    }

    /// Drives its own cells, and their four edge neighbours, towards `target` °C.
    /// The strengths are 0 to 65,535 °C per simulated second.
    pub fn temperature_control(mut self, target: i16, self_strength: f64, surrounding_strength: f64) -> Self {
        self.physics.target_temperature = Some(target.into());
        self.physics.self_strength = self_strength;
        self.physics.surrounding_strength = surrounding_strength;
        self
    }

    /// 0 to 1: how readily it burns. Default 0. It is baked for hosts; the tick does not read it.
    pub fn flammability(mut self, flammability: f64) -> Self {
        self.physics.flammability = flammability;
        self
    }

    /// Whether hosts should treat it as terrain. Default: true for solids and powders.
    pub fn terrain_collision(mut self, collides: bool) -> Self {
        self.physics.terrain_collision = collides;
        self
    }

    /// The layers of bodies that displace it, one bit each. Default: all, or none for a solid.
    pub fn displacement_mask(mut self, layers: u32) -> Self {
        self.physics.displacement_mask = layers.into();
        self
    }

    /// The layers of impact waves that move it, one bit each. Default: all, or none for a solid.
    pub fn impact_wave_mask(mut self, layers: u32) -> Self {
        self.physics.impact_wave_mask = layers.into();
        self
    }
}
