//! The sway of rooted plants, and whether copies of them can be drawn at once.

use std::f64::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use crate::noise::unbounded;
use crate::{Blend, Material};

/// The sway of a material's vertices in the wind. Wind moves only what is drawn, and leaves normals and collision
/// unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wind {
    strength: f32,
    frequency: f64,
    height: f32,
}

impl Material {
    /// Returns the material's wind, or `None` if the material does not sway.
    pub fn wind(&self) -> Option<Wind> {
        let parameters = &self.parameters;
        (parameters.wind_strength > 0.0).then_some(Wind {
            strength: parameters.wind_strength as f32,
            frequency: parameters.wind_frequency,
            height: parameters.wind_height as f32,
        })
    }

    /// Returns the reason why each mesh with this material needs its own draw call, or `None` if the meshes can be
    /// instanced.
    pub fn instancing_obstacle(&self) -> Option<&'static str> {
        if self.is_custom() {
            Some("a custom shader may not read the transforms of instances")
        } else if self.render_state.blend != Blend::Opaque {
            Some("transparent copies have to be sorted and drawn one by one")
        } else {
            None
        }
    }
}

impl Wind {
    /// Returns the displacement to add to the world position of a vertex that is `local_y` above its mesh's root. The
    /// displacement is horizontal, and no longer than the wind's strength. Use the same displacement in the colour,
    /// shadow and depth passes.
    ///
    /// `instance` is the world position of this copy of the mesh, which gives each copy its own phase.
    pub fn displacement(&self, local_y: f32, instance: Vec3, seconds: f64) -> Vec3 {
        let bend = (local_y / self.height).clamp(0.0, 1.0).powi(2);
        // Gusts travel across a field, and each plant lags a little. The lag is smooth, since a root may move.
        let phase = 0.11 * instance.x + 0.07 * instance.z + 0.25 * unbounded(instance.xz() * 4.0);
        let angle = ((seconds * self.frequency - f64::from(phase)).fract() * TAU) as f32;
        // A figure of eight whose two ends lie at the full strength.
        let sway =
            Vec3::new(0.8, 0.0, 0.6) * angle.sin() + Vec3::new(-0.6, 0.0, 0.8) * 0.25 * (2.0 * angle).sin();
        sway * self.strength * bend
    }

    /// Widens a bounding box so that it contains every swayed position. The box is given by its minimum and maximum
    /// corners in world space.
    pub fn bounds(&self, [least, greatest]: [Vec3; 2]) -> [Vec3; 2] {
        let reach = Vec3::new(self.strength, 0.0, self.strength);
        [least - reach, greatest + reach]
    }
}
