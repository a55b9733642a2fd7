//! Which kind of ground lies where.

use glam::Vec3;

use crate::AssetId;
use crate::json::forms::keywords;

keywords! {
    /// A role: a kind of ground, for which a material set gives a material.
    pub enum Role {
        /// Bare earth.
        Ground = "ground",
        /// Gentle, moist slopes.
        Grass = "grass",
        /// Steep slopes.
        Rock = "rock",
        /// The steepest slopes.
        Cliff = "cliff",
        /// Ground over which erosion has carried a lot of material.
        Sediment = "sediment",
        /// Flat, dry ground.
        Sand = "sand",
        /// Ground above the snow line.
        Snow = "snow",
        /// Ground that is soaked, or under very little water.
        WetGround = "wet_ground",
        /// Ground under water.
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

/// A site: what the host's terrain generator knows about one point of the terrain. Start from the default, and set
/// fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Site {
    /// The slope at the site, in degrees from horizontal.
    pub slope: f32,
    /// The amount of material that erosion has carried over the site, from 0 to 1.
    pub erosion: f32,
    /// The moisture at the site, from 0 to 1.
    pub moisture: f32,
    /// The degree to which water covers the site, from 0 to 1.
    pub water: f32,
    /// The site's altitude, from 0 at the terrain's lowest point to 1 at its highest.
    pub altitude: f32,
}

/// A biome, which changes the materials of one region of a terrain. Start from the default, and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Biome {
    /// The material that the biome uses instead of the material of every role.
    pub material: Option<AssetId>,
    /// A linear colour that multiplies every material in the biome.
    pub tint: Vec3,
    /// Whether the snow role can apply in the biome. The default is true.
    pub allow_snow: bool,
}

impl Default for Biome {
    fn default() -> Self {
        Self { material: None, tint: Vec3::ONE, allow_snow: true }
    }
}

/// The thresholds that choose the role of each point of a terrain. The roles are tried in the order of these fields,
/// and a point that matches no role is ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoleRules {
    /// The minimum water cover for the role `underwater`. The default is 0.5.
    pub underwater_water: f32,
    /// The minimum slope for the role `cliff`, in degrees. The default is 55.
    pub cliff_slope: f32,
    /// The minimum slope for the role `rock`, in degrees. Snow does not lie on such slopes. The default is 38.
    pub rock_slope: f32,
    /// The minimum altitude for the role `snow`. The default is 0.75.
    pub snow_altitude: f32,
    /// The minimum moisture for the role `wet_ground`. Any water cover also gives that role. The default is 0.85.
    pub wet_moisture: f32,
    /// The minimum erosion for the role `sediment`. The default is 0.5.
    pub sediment_erosion: f32,
    /// The minimum moisture for the role `grass`. The default is 0.35.
    pub grass_moisture: f32,
    /// The maximum moisture for the role `sand`. The default is 0.12.
    pub sand_moisture: f32,
    /// The maximum slope for the role `sand`, in degrees. The default is 20.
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
    /// Returns the role of a site.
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
