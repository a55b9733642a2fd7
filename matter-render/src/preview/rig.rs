//! The rooms and skies that previews are lit by.

use glam::{Vec2, Vec3};
use material_pbr::lab::Lighting;
use material_pbr::mirror::smoothstep;
use material_pbr::{Light, srgb_to_linear};

/// The surroundings of a preview, with their lights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rig {
    /// A neutral room with a window and two panels, and a key, a fill and a rim light.
    #[default]
    Studio,
    /// A high sun in a blue sky.
    Daylight,
    /// A low, warm sun.
    Sunset,
    /// An even, grey sky.
    Overcast,
    /// Moonlight, to show what glows.
    Night,
}

fn linear(color: [f64; 3]) -> Vec3 {
    Vec3::from(color.map(|part| srgb_to_linear(part as f32)))
}

fn towards_light(lighting: &Lighting) -> Vec3 {
    Vec3::from(lighting.light_direction.map(|part| part as f32)).normalize_or(Vec3::Y)
}

impl Rig {
    /// Returns the rig's own main light, horizon colour and exposure.
    pub fn lighting(self) -> Lighting {
        let mut lighting = Lighting::default();
        (lighting.light_color, lighting.light_direction, lighting.horizon_color) = match self {
            Self::Studio => return lighting,
            Self::Daylight => ([1.0, 0.96, 0.89], [-0.62, 0.62, 0.4], [0.78, 0.85, 0.93]),
            Self::Sunset => ([1.0, 0.72, 0.45], [-0.85, 0.24, 0.45], [0.95, 0.68, 0.52]),
            Self::Overcast => ([0.95, 0.97, 1.0], [-0.3, 0.9, 0.3], [0.8, 0.82, 0.85]),
            Self::Night => ([0.7, 0.8, 1.0], [-0.5, 0.6, 0.4], [0.16, 0.19, 0.28]),
        };
        lighting
    }

    pub(super) fn lights(self, lighting: &Lighting) -> Vec<Light> {
        let strength = match self {
            Self::Studio => 1.7,
            Self::Daylight => 3.0,
            Self::Sunset => 3.2,
            Self::Overcast => 0.5,
            Self::Night => 0.35,
        };
        let mut lights = vec![Light::new(towards_light(lighting), linear(lighting.light_color) * strength)];
        if self == Self::Studio {
            lights.push(Light::new(Vec3::new(0.85, 0.15, 0.5), Vec3::splat(0.2)));
            lights.push(Light::new(Vec3::new(0.6, 0.5, -0.8), Vec3::splat(0.9)));
        }
        lights
    }

    /// The light that comes from a direction, the lights themselves aside.
    pub(super) fn surroundings(self, lighting: &Lighting) -> impl Fn(Vec3) -> Vec3 + Sync {
        let (horizon, sun, sun_color) =
            (linear(lighting.horizon_color), towards_light(lighting), linear(lighting.light_color));
        let (zenith, halo) = match self {
            Self::Daylight => (Vec3::new(0.17, 0.28, 0.5), 0.5),
            Self::Sunset => (Vec3::new(0.07, 0.12, 0.3), 1.5),
            Self::Overcast => (Vec3::new(0.85, 0.88, 0.93), 0.2),
            Self::Studio | Self::Night => (Vec3::new(0.003, 0.006, 0.018), 0.04),
        };
        move |direction| {
            if self == Self::Studio {
                return room(direction, horizon);
            }
            let sky = horizon.lerp(zenith, 1.0 - (1.0 - direction.y.max(0.0)).powi(4));
            let ground = horizon * Vec3::new(0.26, 0.23, 0.19);
            let glare = sun_color * halo * direction.dot(sun).max(0.0).powi(12);
            (sky + glare).lerp(ground, smoothstep(0.0, -0.5, direction.y).sqrt())
        }
    }
}

fn room(direction: Vec3, horizon: Vec3) -> Vec3 {
    // How much of a rectangle that faces the middle of the room lies this way, and where on it.
    let panel = |centre: Vec3, half_size: Vec2| {
        let centre = centre.normalize();
        let right = Vec3::Y.cross(centre).normalize();
        let place = Vec2::new(direction.dot(right), direction.dot(centre.cross(right)))
            / direction.dot(centre).max(1e-3);
        (smoothstep(0.02, -0.02, (place.abs() - half_size).max_element()), place)
    };
    let (window, on_window) = panel(Vec3::new(-0.8, 0.45, 0.55), Vec2::new(0.42, 0.34));
    let panes = window * smoothstep(0.005, 0.035, on_window.abs().min_element());
    let strip = panel(Vec3::new(0.9, 0.2, 0.3), Vec2::new(0.11, 0.55)).0;
    let lamp = panel(Vec3::new(0.15, 1.0, -0.25), Vec2::new(0.45, 0.25)).0;
    // They take only some of the horizon's hue, or metals would be off colour.
    let walls = horizon.lerp(Vec3::splat(horizon.element_sum() / 3.0), 0.5)
        * (0.36 + 0.3 * smoothstep(0.0, 0.8, direction.y))
        * (1.0 + 0.6 * direction.z);
    let floor = Vec3::splat(0.15 + 0.11 * direction.z);
    floor.lerp(walls, smoothstep(-0.2, -0.12, direction.y)) + 3.6 * panes + 2.0 * strip + 1.6 * lamp
}
