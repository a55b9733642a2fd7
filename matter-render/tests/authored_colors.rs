//! Pictures show each cell where it is, in its authored colour.

use matter_core::{
    BakedDatabase, Cell, Color, Database, Paint, Phase, Rect, Simulation, Substance, SubstanceId,
};
use matter_render::{CellView, RenderError, RenderOptions, render};

const IRON: SubstanceId = SubstanceId(1);
const GLASS: SubstanceId = SubstanceId(2);

fn database() -> BakedDatabase {
    let iron = Substance::new("iron", Phase::Solid).base_color("#000064");
    Database::new()
        .add_substance(iron.temperature_gradient(["#ffffff", "#00c800", "#c80000"]))
        .add_substance(Substance::new("glass", Phase::Solid).base_color("#c8000080"))
        .bake()
        .unwrap()
}

fn painted(substance: SubstanceId, celsius: i16, count: u32) -> Vec<Cell> {
    let mut simulation = Simulation::builder(database(), count, 1).threads(1).build().unwrap();
    let row = Rect::new(0, 0, count, 1);
    simulation.paint(&Paint::new(substance, row).temperature(celsius)).unwrap();
    simulation.region(row).unwrap()
}

fn pixels(cells: &[Cell], width: u32, options: RenderOptions) -> Vec<[u8; 4]> {
    let view = CellView::new(cells, width, cells.len() as u32 / width).unwrap();
    let mut pixels = vec![[7; 4]; cells.len()];
    render(view, &database(), options, pixels.as_flattened_mut()).unwrap();
    pixels
}

#[track_caller]
fn assert_mean_color(cells: &[Cell], options: RenderOptions, expected: [usize; 4]) {
    let pixels = pixels(cells, 1, options);
    let mean = [0, 1, 2, 3]
        .map(|channel| pixels.iter().map(|pixel| usize::from(pixel[channel])).sum::<usize>() / pixels.len());
    assert!(
        mean.into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2),
        "{mean:?} is not near {expected:?}"
    );
}

#[test]
fn heat_blends_from_the_base_colour_to_the_end_of_the_gradient() {
    for (celsius, expected) in [(0, [0, 0, 100, 255]), (128, [0, 100, 50, 255]), (255, [200, 0, 0, 255])] {
        assert_mean_color(&painted(IRON, celsius, 1000), RenderOptions::default(), expected);
    }
}

#[test]
fn grain_varies_brightness_a_little() {
    let reds =
        pixels(&painted(IRON, 255, 1000), 1, RenderOptions::default()).into_iter().map(|pixel| pixel[0]);
    let spread = reds.clone().max().unwrap() - reds.min().unwrap();
    assert!((10..40).contains(&spread), "{spread}");
}

#[test]
fn the_background_shows_through_translucent_cells() {
    let (glass, on_blue) =
        (painted(GLASS, 200, 1000), RenderOptions::default().background(Color([0, 0, 200, 255])));
    assert_mean_color(&glass, RenderOptions::default(), [200, 0, 0, 128]);
    assert_mean_color(&glass, on_blue, [100, 0, 100, 255]);
    assert_eq!(pixels(&[Cell::EMPTY], 1, on_blue), [[0, 0, 200, 255]]);
}

#[test]
fn the_top_row_comes_first_unless_flipped() {
    let bottom_left_only = [painted(IRON, 20, 1)[0], Cell::EMPTY, Cell::EMPTY, Cell::EMPTY];
    let alphas =
        |options| pixels(&bottom_left_only, 2, options).iter().map(|pixel| pixel[3]).collect::<Vec<_>>();
    assert_eq!(alphas(RenderOptions::default()), [0, 0, 255, 0]);
    assert_eq!(alphas(RenderOptions::default().flip(true)), [255, 0, 0, 0]);
}

#[test]
fn a_refused_call_leaves_the_pixels_alone() {
    let cells = [Cell::EMPTY, painted(GLASS, 20, 1)[0]];
    assert!(matches!(
        CellView::new(&cells, u32::MAX, u32::MAX),
        Err(RenderError::CellCount { given: 2, .. })
    ));

    let (view, options, mut rgba) = (CellView::new(&cells, 2, 1).unwrap(), RenderOptions::default(), [7; 8]);
    let no_substances = Database::new().bake().unwrap();
    assert_eq!(
        render(view, &database(), options, &mut rgba[1..]),
        Err(RenderError::BufferSize { given: 7, needed: 8 })
    );
    assert_eq!(
        render(view, &no_substances, options, &mut rgba),
        Err(RenderError::UnknownSubstance { id: 2 })
    );
    assert_eq!(rgba, [7; 8]);
    assert_eq!(render(CellView::new(&[], 0, 5).unwrap(), &no_substances, options, &mut []), Ok(()));
}
