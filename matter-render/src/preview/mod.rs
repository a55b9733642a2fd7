//! Pictures of materials. `stage` sets one up for either side, and `raster` draws it on the CPU.

pub(crate) mod environment;
mod landscape;
pub(crate) mod mesh;
mod raster;
mod rig;
pub(crate) mod stage;

use material_pbr::Surface;
use material_pbr::lab::Lighting;
use material_pbr::terrain::{Arrays, Terrain};
pub use raster::Previewer;
pub use rig::Rig;

use crate::RenderError;
use crate::error::{check_size, within};

/// What a material is shown on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Of radius 1. The maps go round it twice.
    #[default]
    Sphere,
    /// With the maps once on each face.
    Cube,
    /// A square with the maps twice each way, so that a seam would show.
    Plane,
    /// Instanced blades about 1 high, which sway in the material's wind.
    Grass,
}

/// What a preview shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// One material.
    Material(&'a Surface, Shape),
    /// A patch of hills 16 units wide, blended from the terrain's five arrays.
    Terrain(&'a Terrain, &'a Arrays),
    /// The same where there are no arrays, with one material for each triangle.
    TerrainMeshes(&'a Terrain),
}

/// The size, light and camera of a picture of a [`Subject`]. Its pixels are opaque sRGB, top row first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Preview {
    pub(crate) size: [u32; 2],
    rig: Rig,
    lighting: Option<Lighting>,
    turn: f32,
    pub(crate) seconds: f64,
}

impl Preview {
    /// The greatest width and height.
    pub const MAX_SIDE: u32 = 4096;

    /// A picture of this many pixels, in the studio.
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: [width, height], rig: Rig::Studio, lighting: None, turn: 0.0, seconds: 0.0 }
    }

    /// The room or sky, and its lights.
    pub fn rig(self, rig: Rig) -> Self {
        Self { rig, ..self }
    }

    /// The main light, the horizon and the exposure, in the place of [`Rig::lighting`].
    pub fn lighting(self, lighting: Lighting) -> Self {
        Self { lighting: Some(lighting), ..self }
    }

    /// Moves the camera to its right round the subject, in degrees. The lights stay.
    pub fn turn(self, degrees: f32) -> Self {
        Self { turn: degrees, ..self }
    }

    /// The time of the wind.
    pub fn seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    fn own_lighting(&self) -> Lighting {
        self.lighting.unwrap_or(self.rig.lighting())
    }

    fn check(&self) -> Result<(), RenderError> {
        check_size(self.size, Self::MAX_SIDE)?;
        within("the turn", self.turn, -1e6, 1e6)?;
        within("the time", self.seconds, -1e12, 1e12)?;
        let lighting = self.own_lighting();
        for (color, direction) in lighting.light_color.into_iter().zip(lighting.light_direction) {
            within("a part of light_color", color, 0.0, 1.0)?;
            within("a part of light_direction", direction, -1e9, 1e9)?;
        }
        lighting
            .horizon_color
            .into_iter()
            .try_for_each(|part| within("a part of horizon_color", part, 0.0, 1.0))?;
        within("the exposure", lighting.exposure, -16.0, 16.0)
    }

    pub(crate) fn check_buffer(&self, given: usize) -> Result<(), RenderError> {
        self.check()?;
        let needed = 4 * u64::from(self.size[0]) * u64::from(self.size[1]);
        if (given as u64) < needed { Err(RenderError::BufferSize { given, needed }) } else { Ok(()) }
    }
}
