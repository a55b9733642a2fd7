//! The colour of one cell. Integer arithmetic gives the same picture on every platform.

use matter_core::{BakedDatabase, Cell, Color, Phase, SubstanceId};

/// Brightness has few steps, which keeps a picture's palette small.
const SHADES: u32 = 4;

pub(crate) struct Appearance<'a> {
    pub substance: SubstanceId,
    base: Color,
    gradient: &'a [Color],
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
        Some(Self { substance, base, gradient, variation })
    }

    pub fn color(&self, cell: Cell) -> Color {
        let Color([red, green, blue, alpha]) = self.at_temperature(cell.temperature().clamp(0, 255) as u32);
        let shade = u32::from(cell.grain()) * SHADES / 256;
        let brightness = 256 - self.variation + 2 * self.variation * shade / (SHADES - 1);
        let [red, green, blue] =
            [red, green, blue].map(|channel| (u32::from(channel) * brightness / 256).min(255) as u8);
        Color([red, green, blue, alpha])
    }

    /// The base colour at 0 °C, giving way to the gradient until only its last colour is left at 255 °C.
    fn at_temperature(&self, celsius: u32) -> Color {
        let Some(last) = self.gradient.len().checked_sub(1) else { return self.base };
        let along = celsius * last as u32;
        let stop = (along / 255) as usize;
        let sample = mix(self.gradient[stop], self.gradient[last.min(stop + 1)], along % 255);
        mix(self.base, sample, celsius)
    }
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
