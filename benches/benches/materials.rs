//! Times an sRGB mip chain against `fast_image_resize`, and fails unless it is twice as fast. Also times evaluation.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use fast_image_resize::images::Image as Resizable;
use fast_image_resize::{FilterType, PixelComponentMapper, PixelType, ResizeAlg, ResizeOptions, Resizer};
use material_pbr::glam::Vec3;
use material_pbr::{Image, Loader, Purpose, Sampler, ShadingInputs, SurfacePoint, Texture, terrain};
use matter_benches::median;

const SIDE: u32 = 2048;

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = black_box(work());
    let elapsed = start.elapsed();
    drop(result);
    elapsed.as_secs_f64() * 1000.0
}

/// A box filter, with the tables and the resizer made beforehand, and without weighting by alpha.
fn their_chain(
    top: &Resizable<'_>,
    mapper: &PixelComponentMapper,
    resizer: &mut Resizer,
) -> Vec<Resizable<'static>> {
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Box)).use_alpha(false);
    let mut linear = Resizable::new(SIDE, SIDE, PixelType::U16x4);
    mapper.forward_map(top, &mut linear).expect("the sizes agree");
    let level = |halvings: u32| {
        let side = SIDE >> halvings;
        let (mut next, mut encoded) =
            (Resizable::new(side, side, PixelType::U16x4), Resizable::new(side, side, PixelType::U8x4));
        resizer.resize(&linear, &mut next, &options).expect("the types agree");
        mapper.backward_map(&next, &mut encoded).expect("the sizes agree");
        linear = next;
        encoded
    };
    (1..=SIDE.ilog2()).map(level).collect()
}

fn main() -> ExitCode {
    let noise =
        |index: u32| (index.wrapping_mul(0x9e37_79b9) ^ index >> 7).wrapping_mul(0x7feb_352d).to_le_bytes();
    let rgba: Vec<u8> = (0..SIDE * SIDE).flat_map(noise).collect();
    let theirs = Resizable::from_vec_u8(SIDE, SIDE, rgba.clone(), PixelType::U8x4).expect("the length fits");
    let (mapper, mut resizer) = (fast_image_resize::create_srgb_mapper(), Resizer::new());
    let rounds: [[f64; 2]; 15] = std::array::from_fn(|_| {
        let image = Image::from_rgba8(SIDE, SIDE, rgba.clone()).expect("the length fits");
        [
            milliseconds(|| Texture::new(image, Purpose::Color, Sampler::default())),
            milliseconds(|| their_chain(&theirs, &mapper, &mut resizer)),
        ]
    });
    let [own, other] = [0, 1].map(|side| median(rounds.map(|round| round[side])));
    let ratio = median(rounds.map(|[own, other]| other / own));
    println!(
        "mips of {SIDE} x {SIDE}: {own:.1} ms; fast_image_resize {other:.1} ms; {ratio:.2} times as fast (target 2)"
    );
    time_evaluation();
    if ratio >= 2.0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn time_evaluation() {
    let bundle = terrain::alpine(512).expect("the side is in range");
    let (_, id) = bundle.materials().next().expect("it has materials");
    let surface = Loader::new(bundle.catalog()).load_id(id).expect("it is valid");
    let point = |index: u32| {
        let mut point = SurfacePoint::default();
        (point.position, point.footprint) =
            (Vec3::new((index % 512) as f32, (index / 512) as f32, 0.0) / 200.0, 0.005);
        point
    };
    let points: Vec<_> = (0..512 * 512).map(point).collect();
    let mut inputs = vec![ShadingInputs::default(); points.len()];
    let each = |times: [f64; 5]| median(times) * 1e6 / points.len() as f64;
    let evaluation = each([0; 5].map(|_| milliseconds(|| surface.evaluate_all(&points, &mut inputs))));
    let brdf = each([0; 5].map(|_| {
        milliseconds(|| inputs.iter().map(|at| at.brdf(Vec3::Z, Vec3::new(0.6, 0.0, 0.8))).sum::<Vec3>())
    }));
    println!("a point with four trilinear maps: {evaluation:.0} ns; its BRDF: {brdf:.0} ns");
}
