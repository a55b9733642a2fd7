//! Decoding, mips and sampling.

use std::io::Cursor;

use ::image::{DynamicImage, ImageFormat};
use material_pbr::glam::{Vec2, Vec3, Vec4};
use material_pbr::{Filter, Image, Purpose, Sampler, Slot, Texture, Wrap, srgb_to_linear};
use serde_json::json;

use crate::{assert_near, data, files_in, image, surface};

fn texels(texture: &Texture, level: usize) -> Vec<Vec4> {
    let [width, height] = [texture.levels()[level].width, texture.levels()[level].height];
    (0..width * height).map(|index| texture.texel(level, index % width, index / width).unwrap()).collect()
}

/// The share of a level, or of a blend of two, whose filtered alpha reaches the cutoff.
pub fn coverage(texture: &Texture, level: f32, cutoff: f32) -> f32 {
    const SIDE: u32 = 331;
    let footprint = level.exp2() / texture.size()[0].max(texture.size()[1]) as f32;
    let place = |index: u32| (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32;
    let shown = (0..SIDE * SIDE).filter(|&index| texture.sample(place(index), footprint).w >= cutoff);
    shown.count() as f32 / (SIDE * SIDE) as f32
}

#[test]
fn every_pngsuite_image_loads_rightly() {
    let Some(folder) = data("pngsuite") else { return };
    assert_eq!(files_in(&folder, "png").len(), 68);
    for path in files_in(&folder, "png") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let expected: Vec<f32> =
            serde_json::from_slice(&std::fs::read(folder.join(format!("expected/{name}.json"))).unwrap())
                .unwrap();
        let image = Image::decode(&std::fs::read(&path).unwrap(), name, 64).unwrap();
        let [color, scalar] = [Purpose::Color, Purpose::Scalar]
            .map(|purpose| texels(&Texture::new(image.clone(), purpose, Sampler::default()), 0));
        assert_eq!(color.len() * 4, expected.len());
        for (index, pixel) in expected.chunks(4).enumerate() {
            let pixel = Vec4::from_slice(pixel) / if name.ends_with("16") { 65_535.0 } else { 255.0 };
            assert!(
                color[index].abs_diff_eq(pixel.truncate().map(srgb_to_linear).extend(pixel.w), 1e-5),
                "{name}"
            );
            assert_eq!(scalar[index].x, pixel.x, "{name}");
        }
    }
}

#[test]
fn each_format_loads_and_no_truncation_panics() {
    let grey = DynamicImage::from(::image::RgbImage::from_pixel(8, 8, [128; 3].into()));
    let bright = DynamicImage::from(::image::Rgb32FImage::from_pixel(8, 8, [3.0; 3].into()));
    for (source, format, expected) in [
        (&grey, ImageFormat::Png, 0.2159),
        (&grey.to_rgb16().into(), ImageFormat::Png, 0.2159),
        (&grey, ImageFormat::Jpeg, 0.2159),
        (&grey, ImageFormat::Tga, 0.2159),
        (&bright, ImageFormat::OpenExr, 3.0),
    ] {
        let mut bytes = Vec::new();
        source.write_to(Cursor::new(&mut bytes), format).unwrap();
        let texture =
            Texture::new(Image::decode(&bytes, "a.TGA", 8).unwrap(), Purpose::Color, Sampler::default());
        assert_near(texture.sample(Vec2::ZERO, 1.0).x, expected, 1e-3);
        assert!(Image::decode(&bytes, "a.tga", 7).unwrap_err().message.contains("8 x 8"));
        assert!(
            (0..bytes.len()).filter(|&end| Image::decode(&bytes[..end], "a.tga", 8).is_err()).count()
                > bytes.len() / 2
        );
    }
}

#[test]
fn mips_average_as_their_purpose_asks() {
    let last = |pixels: [[u8; 4]; 2], purpose| {
        let texture = Texture::new(image(2, 2, |x, _| pixels[x as usize]), purpose, Sampler::default());
        texture.levels()[1].bytes.clone()
    };
    assert_eq!(last([[0, 0, 0, 255], [255; 4]], Purpose::Color), [188, 188, 188, 255]);
    assert_eq!(last([[255, 0, 0, 254], [0, 255, 0, 0]], Purpose::Color), [255, 0, 0, 127]);
    assert_eq!(last([[90, 0, 0, 0]; 2], Purpose::Color), [90, 0, 0, 0]);
    assert_eq!(last([[0; 4], [200; 4]], Purpose::Scalar), [100]);
    // A short normal along x counts as much as a whole one along z.
    assert_eq!(last([[192, 128, 128, 255], [128, 128, 255, 255]], Purpose::Normal), [218, 128, 218, 255]);
}

#[test]
fn every_level_of_any_size_keeps_the_mean() {
    for (width, height) in [(1, 1), (1, 9), (7, 1), (5, 3), (6, 7), (37, 22), (64, 4), (63, 63)] {
        let noisy = image(width, height, |x, y| [((x * x * 31 + y * 57 + x * y) % 256) as u8, 0, 0, 255]);
        for purpose in [Purpose::Color, Purpose::Scalar] {
            let texture = Texture::new(noisy.clone(), purpose, Sampler::default());
            assert_eq!(texture.levels().len() as u32, width.max(height).ilog2() + 1);
            let mean =
                |level| texels(&texture, level).iter().sum::<Vec4>().x / texels(&texture, level).len() as f32;
            (1..texture.levels().len()).for_each(|level| assert_near(mean(level), mean(0), 0.004));
        }
    }
}

#[test]
fn a_cut_out_keeps_its_filtered_coverage_in_every_level_but_the_last() {
    let patterns: [fn(u32, u32) -> bool; 6] = [
        |x, _| x % 4 < 1,
        |x, _| x % 4 < 3,
        |x, _| x % 8 < 2,
        |_, y| y % 16 < 1,
        |x, y| (x + y) % 16 < 2 || (x + 128 - y) % 16 < 2,
        |x, y| (x as f32 - 60.0).hypot(y as f32 - 70.0) < 40.0,
    ];
    for (index, is_solid) in patterns.into_iter().enumerate() {
        let pattern = image(128, 128, |x, y| [9, 9, 9, 255 * u8::from(is_solid(x, y))]);
        for cutoff in [0.2, 0.5, 0.6, 0.8] {
            let kept = Texture::cut_out(pattern.clone(), Sampler::default(), cutoff);
            let wanted = coverage(&kept, 0.0, cutoff);
            for level in 1..7 {
                let [between, found] = [0.5, 0.0].map(|less| coverage(&kept, level as f32 - less, cutoff));
                let case =
                    format!("pattern {index} at {cutoff}, level {level}: {between} and {found} for {wanted}");
                // The thinnest lines are thickened, so that they last through the blend of two levels.
                let most = if wanted < 0.15 { 0.25 } else { wanted + 0.02 };
                assert!((wanted - 0.02..most).contains(&found), "{case}");
                assert!((wanted / 4.0..wanted + 0.15).contains(&between), "{case}");
            }
        }
        let nearest = Texture::cut_out(pattern, Sampler::new(Filter::Nearest, Wrap::Clamp, true), 0.5);
        (1..5).for_each(|level| {
            assert_near(coverage(&nearest, level as f32, 0.5), coverage(&nearest, 0.0, 0.5), 0.02)
        });
    }
}

#[test]
fn an_edge_takes_no_colour_from_clear_texels_unless_alpha_is_unused() {
    // The square touches the left edge, so that its colour has to wrap round too.
    let square =
        image(16, 16, |x, y| if x < 6 && (5..11).contains(&y) { [0, 255, 255, 255] } else { [0; 4] });
    let with = |state| surface(json!({ "render_state": state }), vec![("albedo", square.clone())]);
    for state in [json!({ "blend": "alpha" }), json!({ "alpha_cutoff": 0.3 })] {
        let surface = with(state);
        for (index, footprint) in
            (0..64 * 64).flat_map(|index| [0.0, 0.125, 0.2].map(|footprint| (index, footprint)))
        {
            let uv = Vec2::new((index % 64) as f32, (index / 64) as f32) / 64.0;
            let found = surface.map(Slot::Albedo).unwrap().sample(uv, footprint);
            assert!(
                found.w < 0.25 || found.truncate().abs_diff_eq(Vec3::new(0.0, 1.0, 1.0), 1e-3),
                "{found} at {uv}"
            );
        }
    }
    assert_eq!(with(json!({})).map(Slot::Albedo).unwrap().texel(0, 6, 8), Some(Vec4::ZERO));
}

#[test]
fn an_opaque_material_keeps_its_colour_in_the_mips_whatever_its_alpha() {
    let stripes = image(2, 2, |x, _| if x == 0 { [255, 0, 0, 254] } else { [0, 255, 0, 0] });
    let surface = surface(json!({}), vec![("albedo", stripes.clone()), ("emissive", stripes)]);
    for slot in [Slot::Albedo, Slot::Emissive] {
        assert_eq!(surface.map(slot).unwrap().levels()[1].bytes, [188, 188, 0, 127]);
    }
}

#[test]
fn filters_and_wraps() {
    let ramp = image(4, 1, |x, _| [[0, 40, 80, 240][x as usize], 0, 0, 255]);
    let at = |filter, wrap, u: f32, footprint| {
        (Texture::new(ramp.clone(), Purpose::Scalar, Sampler::new(filter, wrap, true))
            .sample(Vec2::new(u, 0.5), footprint)
            .x
            * 255.0)
            .round()
    };
    let wraps = [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror];
    assert_eq!(wraps.map(|wrap| at(Filter::Nearest, wrap, -0.3, 0.0)), [80.0, 0.0, 40.0]);
    assert_eq!(wraps.map(|wrap| at(Filter::Bilinear, wrap, 1.0, 0.0)), [120.0, 240.0, 240.0]);
    assert_eq!(
        [Filter::Bilinear, Filter::Trilinear].map(|filter| at(
            filter,
            Wrap::Clamp,
            0.125,
            0.25 * 2.0_f32.powf(0.25)
        )),
        [0.0, 5.0]
    );
    for odd in [f32::NAN, f32::INFINITY, -1e30] {
        assert!(wraps.iter().all(|&wrap| at(Filter::Trilinear, wrap, odd, odd).is_finite()));
    }
}

#[test]
fn a_live_image_is_decoded_after_filtering_and_has_no_mips() {
    let pair = image(2, 1, |x, _| [255 * x as u8; 4]);
    let live = Texture::live(pair.clone(), Purpose::Color, Sampler::default());
    assert_eq!(live.levels().len(), 1);
    assert_eq!(live.sample(Vec2::splat(0.5), 9.0), Vec3::splat(srgb_to_linear(0.5)).extend(0.5));
    assert_eq!(
        Texture::new(pair, Purpose::Color, Sampler::default()).sample(Vec2::splat(0.5), 0.0),
        Vec4::splat(0.5)
    );
}

#[test]
fn a_grey_exr_loads_and_half_a_jpeg_does_not() {
    use exr::prelude::{SpecificChannels, WritableImage};
    let (channels, mut bytes) = (SpecificChannels::build().with_channel("Y"), Vec::new());
    let grey = exr::image::Image::from_channels((4, 2), channels.with_pixel_fn(|at| (at.x() as f32 / 4.0,)));
    grey.write().to_buffered(Cursor::new(&mut bytes)).unwrap();
    assert_eq!(Image::decode(&bytes, "a", 4).unwrap().pixel(3, 1), Some(Vec4::new(0.75, 0.75, 0.75, 1.0)));

    let mut bytes = Vec::new();
    let noisy = ::image::RgbImage::from_fn(64, 64, |x, y| [(x * y) as u8; 3].into());
    noisy.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Jpeg).unwrap();
    assert!(Image::decode(&bytes[..bytes.len() - 200], "a", 64).unwrap_err().message.contains("cut short"));
}
