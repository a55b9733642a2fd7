//! Which kind of ground lies where.

use glam::Vec3;

use crate::AssetId;
use crate::json::forms::keywords;

keywords! {
    /// A kind of ground.
    pub enum Role {
        /// Bare earth.
        Ground = "ground",
        /// Gentle, moist slopes.
        Grass = "grass",
        /// Steep slopes.
        Rock = "rock",
        /// The steepest.
        Cliff = "cliff",
        /// Where erosion has carried much.
        Sediment = "sediment",
        /// Flat and dry.
        Sand = "sand",
        /// Above the snow line.
        Snow = "snow",
        /// Soaked, or under very little water.
        WetGround = "wet_ground",
        /// Under water.
        Underwater = "underwater",
    }
}

impl Role {
    /// What serves where a set lacks it.
    pub(super) fn stand_in(self) -> Option<Self> {
        match self {
            Self::Ground => None,
            Self::Cliff => Some(Self::Rock),
            Self::Underwater => Some(Self::WetGround),
            Self::Sand | Self::WetGround => Some(Self::Sediment),
            Self::Grass | Self::Rock | Self::Sediment | Self::Snow => Some(Self::Ground),
        }
    }
}

/// What the host's generator knows of one point of the field. Start from the default, and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Site {
    /// In degrees from level.
    pub slope: f32,
    /// How much erosion has carried over it, from 0 to 1.
    pub erosion: f32,
    /// From 0 to 1.
    pub moisture: f32,
    /// How far water covers it, from 0 to 1.
    pub water: f32,
    /// From 0 at the terrain's lowest point to 1 at its highest.
    pub altitude: f32,
}

/// A region's say in its materials. Start from the default, and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Biome {
    /// Takes the place of every role.
    pub material: Option<AssetId>,
    /// A linear colour that multiplies whatever material lies there.
    pub tint: Vec3,
    /// Whether the role of snow applies. It does by default.
    pub allow_snow: bool,
}

impl Default for Biome {
    fn default() -> Self {
        Self { material: None, tint: Vec3::ONE, allow_snow: true }
    }
}

/// Where each role begins. They are tried in this order, and what is left is ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoleRules {
    /// The least water of `underwater`; 0.5.
    pub underwater_water: f32,
    /// The least slope of `cliff`; 55.
    pub cliff_slope: f32,
    /// The least slope of `rock`, which snow slides off too; 38.
    pub rock_slope: f32,
    /// The least altitude of `snow`; 0.75.
    pub snow_altitude: f32,
    /// The least moisture of `wet_ground`, which any water makes too; 0.85.
    pub wet_moisture: f32,
    /// The least erosion of `sediment`; 0.5.
    pub sediment_erosion: f32,
    /// The least moisture of `grass`; 0.35.
    pub grass_moisture: f32,
    /// The greatest moisture of `sand`; 0.12.
    pub sand_moisture: f32,
    /// The greatest slope of `sand`; 20.
    pub sand_slope: f32,
}

impl Default for RoleRules {
    fn default() -> Self {
        Self {
            underwater_water: 0.5,
            cliff_slope: 55.0,
            rock_slope: 38.0,
            snow_altitude: 0.75,
            wet_moisture: 0.85,
            sediment_erosion: 0.5,
            grass_moisture: 0.35,
            sand_moisture: 0.12,
            sand_slope: 20.0,
        }
    }
}

impl RoleRules {
    /// The role of a site.
    pub fn role(&self, site: &Site, biome: &Biome) -> Role {
        let cases = [
            (site.water >= self.underwater_water, Role::Underwater),
            (site.slope >= self.cliff_slope, Role::Cliff),
            (site.slope >= self.rock_slope, Role::Rock),
            (site.altitude >= self.snow_altitude && biome.allow_snow, Role::Snow),
            (site.moisture >= self.wet_moisture || site.water > 0.0, Role::WetGround),
            (site.erosion >= self.sediment_erosion, Role::Sediment),
            (site.moisture >= self.grass_moisture, Role::Grass),
            (site.moisture <= self.sand_moisture && site.slope <= self.sand_slope, Role::Sand),
        ];
        cases.into_iter().find(|&(applies, _)| applies).map_or(Role::Ground, |(_, role)| role)
    }
}
