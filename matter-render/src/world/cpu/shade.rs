//! The third pass: each cell in the light of its neighbours. `shade.wgsl` mirrors it.

use fearless_simd::prelude::*;
use matter_core::Transparency;

use super::Job;
use super::fields::{DEPTH_OF_LIQUID, Fields, SOLID};
use super::lanes::{
    Floats, Picks, Rgba, SLACK, Words, counting, each, first_of, float, lanes, load, mix, only, pack,
    saturate, splat, store, unpack,
};
use super::survey::{Survey, Surveyed, traits};
use crate::RenderLibrary;
use crate::library::records::{SurfaceRecord, flag};
use crate::world::layout::BLOCK;

/// One row of a piece's corners.
#[derive(Default)]
pub struct Shaded {
    pub y: Option<i32>,
    /// 0 for a gas.
    pub ids: Vec<u32>,
    /// With straight alpha.
    pub bodies: Vec<u32>,
    /// Gas and glow, premultiplied.
    pub overlays: Vec<u32>,
    pub has_overlay: bool,
}

/// Sums over the five rows round one, and the fields at its height.
#[derive(Default)]
pub struct Columns {
    /// Three bytes: the blurred solid cells; their slope, plus 3; and the open cells that brighten a liquid.
    shapes: Vec<u32>,
    /// Two channels of 16 bits in each.
    hazes: [Vec<u32>; 2],
    fields: [Vec<u32>; 5],
}

pub struct Shader<'a> {
    pub job: &'a Job<'a>,
    pub library: &'a RenderLibrary,
    pub survey: &'a Survey,
    pub fields: &'a Fields,
}

/// What a group of cells has round it.
struct Around<S: Simd> {
    halo: [Floats<S>; 3],
    buried: Floats<S>,
    depth: Floats<S>,
    /// How far its outline faces the light, from about -1 to 1.
    facing: Floats<S>,
    /// The share of open space near a solid, and above a liquid.
    exposed: Floats<S>,
    surfaced: Floats<S>,
}

#[inline(always)]
fn binomial<S: Simd>([a, b, c, d, e]: [Words<S>; 5]) -> Words<S> {
    a + e + ((b + c + d) << 2) + (c << 1)
}

impl Shader<'_> {
    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, y: i32, columns: &mut Columns, row: &mut Shaded) {
        let corners = &self.job.piece.corners[0];
        let skipped = (corners.start - self.survey.cells[0].start) as usize;
        let has_haze = self.sum_columns(simd, y, skipped - 2, columns);
        for words in [&mut row.ids, &mut row.bodies, &mut row.overlays] {
            words.resize(corners.len() + SLACK, 0);
        }
        let (own, zero, mut any_overlay) = (self.survey.row(y), splat(simd, 0.0), <Words<S>>::splat(simd, 0));
        for first in (0..corners.len()).step_by(lanes::<S>()) {
            let (colors, traits) =
                (load(simd, own.colors, skipped + first), load(simd, own.traits, skipped + first));
            let (ids, around) = (traits & 0xffff, self.around(simd, columns, skipped, first));
            let (color, unlit) =
                (unpack::<S>(colors), float::<S>(traits >> traits::EMISSION_SHIFT & 255) * (1.0 / 255.0));

            let (mut body, mut pending) = (colors, ids.simd_ne(0));
            while pending.any_true() {
                let id = first_of::<S>(ids, pending);
                let lit = self.lit(simd, &self.library.surfaces[id as usize], color, unlit, &around);
                body = ids.simd_eq(id).select(pack::<S>(lit), body);
                pending &= !ids.simd_eq(id);
            }

            let mut overlay = each!(channel in 4 => only(simd, ids.simd_eq(0), color[channel]));
            if has_haze {
                let [even, odd] = each!(pair in [0, 1] => binomial::<S>(each!(tap in [0, 1, 2, 3, 4] => load(simd, &columns.hazes[pair], first + tap))));
                let haze = [even & 0xffff, odd & 0xffff, even >> 16, odd >> 16];
                overlay = each!(channel in 4 => float::<S>(haze[channel]).mul_add(1.0 / (255.0 * 256.0), overlay[channel]));
            }
            let bloom = unlit.mul_add(-0.4, 0.5);
            let halo = [around.halo[0], around.halo[1], around.halo[2], zero];
            let overlay = pack::<S>(each!(channel in 4 => halo[channel].mul_add(bloom, overlay[channel])));
            any_overlay |= overlay;
            store::<S>(ids, &mut row.ids, first);
            store::<S>(body, &mut row.bodies, first);
            store::<S>(overlay, &mut row.overlays, first);
        }
        (row.y, row.has_overlay) = (Some(y), any_overlay.simd_ne(0).any_true());
    }

    /// From the column that is `skipped` into the survey. Says whether there is any haze.
    #[inline(always)]
    fn sum_columns<S: Simd>(&self, simd: S, y: i32, skipped: usize, columns: &mut Columns) -> bool {
        let rows: [Surveyed<'_>; 5] = each!(row in [0, 1, 2, 3, 4] => self.survey.row(y + row as i32 - 2));
        let (count, has_haze) =
            (self.job.piece.corners[0].len() + 4, rows.iter().any(|row| !row.hazes.is_empty()));
        for words in columns.hazes.iter_mut().chain([&mut columns.shapes]) {
            words.resize(count + SLACK, 0);
        }
        for first in (0..count).step_by(lanes::<S>()) {
            let kinds = each!(row in [0, 1, 2, 3, 4] => load(simd, rows[row].traits, skipped + first) >> traits::SOLID_SHIFT);
            let solid = each!(row in [0, 1, 2, 3, 4] => kinds[row] & 1);
            let open = each!(row in [2, 3, 4] => kinds[row].min(1) ^ 1);
            let slope = solid[4] + solid[3] + solid[3] + 3 - solid[1] - solid[1] - solid[0];
            let surfaced = open[0] + (open[1] << 2) + open[2];
            store::<S>(binomial::<S>(solid) | slope << 10 | surfaced << 20, &mut columns.shapes, first);
            if has_haze {
                let hazes = each!(row in [0, 1, 2, 3, 4] => match rows[row].hazes {
                    [] => <Words<S>>::splat(simd, 0),
                    hazes => load(simd, hazes, skipped + first),
                });
                for (words, shift) in columns.hazes.iter_mut().zip([0, 8]) {
                    store::<S>(
                        binomial::<S>(each!(row in [0, 1, 2, 3, 4] => hazes[row] >> shift & 0x00ff_00ff)),
                        words,
                        first,
                    );
                }
            }
        }

        let height = (y - self.survey.cells[1].start - BLOCK / 2) as usize;
        let (strip, share) =
            (height / BLOCK as usize, ((height % BLOCK as usize) as f32 + 0.5) / BLOCK as f32);
        for (plane, words) in columns.fields.iter_mut().enumerate() {
            let [lower, upper] = [self.fields.row(plane, strip), self.fields.row(plane, strip + 1)];
            words.resize(lower.len(), 0);
            for ((word, lower), upper) in words.iter_mut().zip(lower).zip(upper) {
                *word = (lower + (upper - lower) * share).to_bits();
            }
        }
        has_haze
    }

    #[inline(always)]
    fn around<S: Simd>(&self, simd: S, columns: &Columns, skipped: usize, first: usize) -> Around<S> {
        let left = skipped + first - BLOCK as usize / 2;
        let places = counting(simd) + left as u32 % BLOCK as u32;
        let picks = Picks::new(simd, left / BLOCK as usize, places >> BLOCK.ilog2(), 1.0);
        let share = (float::<S>(places & (BLOCK as u32 - 1)) + 0.5) * (1.0 / BLOCK as f32);
        let fields = each!(plane in [0, 1, 2, 3, 4] => {
            let [left, right] = each!(shift in [0, 1] => <Floats<S>>::from_bits(picks.read(&columns.fields[plane], shift)));
            mix::<S>(left, right, share)
        });
        // It levels off, so that one flame shows and a lake of lava does not blind.
        let gain = fields[0].max(fields[1]).max(fields[2]).mul_add(3.0, 1.0).recip()
            * (3.0 * self.job.view.light.glow);

        let shapes = each!(tap in [0, 1, 2, 3, 4] => load(simd, &columns.shapes, first + tap));
        let (blurred, light) = (binomial::<S>(shapes), self.job.light_direction);
        let solid = each!(tap in [0, 1, 3, 4] => shapes[tap] & 1023);
        let slope_x = float::<S>(solid[3] + solid[2] + solid[2] - solid[1] - solid[1] - solid[0]);
        let slope_y = float::<S>(blurred >> 10 & 1023) - 48.0;
        Around {
            halo: each!(channel in 3 => fields[channel] * gain),
            buried: saturate::<S>(fields[SOLID].mul_add(2.0, -1.0)),
            depth: fields[DEPTH_OF_LIQUID],
            facing: slope_x.mul_add(-light.x / 48.0, slope_y * (-light.y / 48.0)),
            exposed: float::<S>(blurred & 1023).mul_add(-1.0 / 256.0, 1.0),
            surfaced: float::<S>((shapes[1] + shapes[2] + shapes[2] + shapes[3]) >> 20) * (1.0 / 24.0),
        }
    }

    #[inline(always)]
    fn lit<S: Simd>(
        &self,
        simd: S,
        surface: &SurfaceRecord,
        mut color: Rgba<S>,
        unlit: Floats<S>,
        around: &Around<S>,
    ) -> Rgba<S> {
        let (response, light) = (surface.light_response, &self.job.view.light);
        let (shape, rim) = if surface.is(Transparency::Liquid) {
            let absorbed = around.depth * surface.absorption;
            let share = absorbed / (absorbed + 1.0);
            let deep = each!(channel in 3 => match surface.has(flag::HAS_DEEP_COLOR) {
                true => splat(simd, surface.deep_color[channel]),
                false => color[channel] * color[channel].mul_add(0.35, 0.1),
            });
            let deep = [deep[0], deep[1], deep[2], splat(simd, 1.0)];
            color = each!(channel in 4 => mix::<S>(color[channel], deep[channel], share));
            (splat(simd, 1.0), around.surfaced * (0.9 * surface.rim))
        } else {
            let relief =
                around.facing.mul_add(0.7 * (1.0 - light.ambient), around.buried * around.buried * -0.2);
            (
                relief.mul_add(response, 1.0),
                around.exposed * around.facing.mul_add(0.5, 0.3).max(0.0) * surface.rim,
            )
        };
        let [red, green, blue] = each!(channel in 3 => {
            let lamp = around.halo[channel] * response.min(1.0);
            let level = shape.mul_add(1.0 + (self.job.light_color[channel] - 1.0) * response.min(1.0), lamp);
            // A rim tends to a paler form of the colour, rather than to white.
            let rimmed = mix::<S>(color[channel], color[channel].mul_add(0.9, 0.5), rim.min(1.0));
            (rimmed * mix::<S>(level, splat(simd, 1.0), unlit)).max(0.0)
        });
        [red, green, blue, color[3]]
    }
}
