//! The colour of one cell. Integer arithmetic gives the same picture on every platform.

use matter_core::{BakedDatabase, Cell, Color, Phase, SubstanceId};

/// Brightness has few steps, which keeps a picture's palette small.
const SHADES: u32 = 4;

/// What a burning cell flickers between.
const EMBERS: [Color; 4] = [
    Color([150, 30, 8, 255]),
    Color([226, 72, 12, 255]),
    Color([255, 132, 24, 255]),
    Color([255, 200, 72, 255]),
];

pub(crate) struct Appearance<'a> {
    pub substance: SubstanceId,
    database: &'a BakedDatabase,
    base: Color,
    gradient: &'a [Color],
    lifetime_gradient: &'a [Color],
    /// How far grain moves the brightness either way, in 256ths.
    variation: u32,
}

impl<'a> Appearance<'a> {
    pub fn of(database: &'a BakedDatabase, substance: SubstanceId) -> Option<Self> {
        let variation = match database.phase(substance) {
            Some(Phase::Powder) => 21,
            Some(Phase::Solid) => 15,
            _ => 6,
        };
        let (base, gradient) = (database.base_color(substance)?, database.temperature_gradient(substance)?);
        let lifetime_gradient = database.lifetime_gradient(substance)?;
        Some(Self { substance, database, base, gradient, lifetime_gradient, variation })
    }

    pub fn color(&self, cell: Cell) -> Color {
        let Color([red, green, blue, alpha]) = self.unshaded(cell);
        let shade = u32::from(cell.grain()) * SHADES / 256;
        let brightness = 256 - self.variation + 2 * self.variation * shade / (SHADES - 1);
        let [red, green, blue] =
            [red, green, blue].map(|channel| (u32::from(channel) * brightness / 256).min(255) as u8);
        Color([red, green, blue, alpha])
    }

    fn unshaded(&self, cell: Cell) -> Color {
        let life = || cell.life(self.database);
        if cell.is_burning() {
            return EMBERS[usize::from(cell.grain().wrapping_add(life().unwrap_or(0) / 12)) % EMBERS.len()];
        }
        let aged = (!self.lifetime_gradient.is_empty()).then(life).flatten();
        let base =
            aged.and_then(|life| sample(self.lifetime_gradient, 255 - u32::from(life))).unwrap_or(self.base);
        // The base colour at 0 °C, giving way to the gradient until only its last colour is left at 255 °C.
        let celsius = cell.temperature().clamp(0, 255) as u32;
        sample(self.gradient, celsius).map_or(base, |heated| mix(base, heated, celsius))
    }
}

/// The colour `share` 255ths along evenly spaced stops, if there are any.
fn sample(gradient: &[Color], share: u32) -> Option<Color> {
    let last = gradient.len().checked_sub(1)?;
    let along = share * last as u32;
    let stop = (along / 255) as usize;
    Some(mix(gradient[stop], gradient[last.min(stop + 1)], along % 255))
}

/// `share` is in 255ths.
fn mix(from: Color, to: Color, share: u32) -> Color {
    Color(std::array::from_fn(|channel| {
        ((u32::from(from.0[channel]) * (255 - share) + u32::from(to.0[channel]) * share + 127) / 255) as u8
    }))
}

/// Lays `front` over `back`, both with straight alpha.
pub(crate) fn over(front: Color, back: Color) -> Color {
    let (front_alpha, back_alpha) = (u32::from(front.0[3]), u32::from(back.0[3]));
    if front_alpha == 255 || back_alpha == 0 {
        return front;
    }
    let alpha = front_alpha + (back_alpha * (255 - front_alpha) + 127) / 255;
    let Color([red, green, blue, _]) = mix(back, front, front_alpha * 255 / alpha);
    Color([red, green, blue, alpha as u8])
}
