//! Reads of many cells at once give what the accessors of `Cell` give for the reference stepper's cells.

use matter_core::{
    BakedDatabase, Blast, Body, Cell, CellPlane, Paint, Pose, Rect, Simulation, SimulationError,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::random::{case, config};

const PLANES: [CellPlane; 8] = {
    use CellPlane::*;
    [Substance, Temperature, Grain, Life, Flags, All, Shader, Foam]
};
const UNTOUCHED: u8 = 0xa5;

fn value(cell: Cell, plane: CellPlane, database: &BakedDatabase) -> Vec<u8> {
    let life = cell.life(database);
    let flags = (u16::from(cell.is_burning()) * CellPlane::BURNING)
        | (u16::from(life.is_some()) * CellPlane::HAS_LIFE);
    match plane {
        CellPlane::Substance => cell.substance().0.to_le_bytes().into(),
        CellPlane::Temperature => cell.temperature().to_le_bytes().into(),
        CellPlane::Grain => vec![cell.grain()],
        CellPlane::Life => vec![life.unwrap_or(0)],
        CellPlane::Flags => flags.to_le_bytes().into(),
        CellPlane::Foam => vec![cell.foam()],
        CellPlane::All => PLANES[..5].iter().flat_map(|&plane| value(cell, plane, database)).collect(),
        _ => cell.words()[..2].iter().flat_map(|word| word.to_le_bytes()).collect(),
    }
}

/// Holds the reads of both worlds to the cells of `reference`.
fn assert_reads(reference: &Simulation, tuned: &Simulation, rect: Rect, gap: usize) {
    let cells = reference.cells(rect).unwrap();
    assert!(tuned.cells(rect).unwrap() == cells, "{rect:?}");
    for plane in PLANES {
        let mut expected = Vec::new();
        for row in cells.chunks(rect.width.max(1) as usize) {
            expected.extend(row.iter().flat_map(|&cell| value(cell, plane, reference.database())));
            expected.extend(vec![UNTOUCHED; gap]);
        }
        let stride = if gap == 0 { 0 } else { rect.width as usize * plane.bytes() + gap };
        for world in [reference, tuned] {
            let mut bytes = vec![UNTOUCHED; expected.len()];
            world.read_plane(rect, plane, &mut bytes, stride).unwrap();
            assert!(bytes == expected, "{plane:?} of {rect:?}");
        }
    }
}

#[test]
fn planes_show_fire_and_smoke_and_hide_the_shells_of_bodies() {
    let [reference, tuned] = [true, false].map(|is_reference| {
        let builder = Simulation::builder(BakedDatabase::starter(), 200, 100);
        let mut world = builder.reference(is_reference).build().unwrap();
        for name in ["wood", "oil", "smoke"] {
            let paint = Paint::new(world.database().id(name).unwrap(), Rect::new(0, 0, 200, 40));
            world.paint(&paint.coverage(0.5)).unwrap();
        }
        world.add_body(&Body::circle(9.0), Pose::new([64.0, 80.0], 0.0)).unwrap();
        world.blast(&Blast::new([100, 20], 30, 100)).unwrap();
        (0..20).for_each(|_| world.step());
        world
    });
    let cells = reference.cells(reference.bounds()).unwrap();
    let is_half_spent = |cell: &&Cell| cell.life(reference.database()).is_some_and(|life| life < 255);
    for is_burning in [false, true] {
        assert!(cells.iter().filter(is_half_spent).any(|cell| cell.is_burning() == is_burning));
    }
    assert_reads(&reference, &tuned, reference.bounds(), 0);
}

#[test]
fn planes_show_the_foam_of_a_broken_dam() {
    let [reference, tuned] = [true, false].map(|is_reference| {
        let mut world =
            Simulation::builder(BakedDatabase::starter(), 100, 60).reference(is_reference).build().unwrap();
        world.paint(&Paint::new(world.database().id("water").unwrap(), Rect::new(0, 0, 50, 50))).unwrap();
        (0..20).for_each(|_| world.step());
        world
    });
    assert!(reference.cells(reference.bounds()).unwrap().iter().any(|cell| cell.foam() > 30));
    assert_reads(&reference, &tuned, reference.bounds(), 0);
}

#[test]
fn a_plane_that_does_not_fit_is_refused() {
    let (world, mut bytes) = (Simulation::new(BakedDatabase::starter(), 8, 8).unwrap(), [UNTOUCHED; 128]);
    let mut read = |rect, stride| world.read_plane(rect, CellPlane::Substance, &mut bytes, stride);
    assert!(matches!(read(Rect::new(1, 0, 8, 8), 0), Err(SimulationError::OutsideWorld { .. })));
    assert!(matches!(read(world.bounds(), 15), Err(SimulationError::OutOfRange { .. })));
    assert!(matches!(read(world.bounds(), 17), Err(SimulationError::WrongLength { needed: 135, .. })));
    assert_eq!(bytes, [UNTOUCHED; 128]);
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn any_plane_of_any_rectangle_holds_the_values_of_its_cells(
        case in case(false),
        rects in vec((any::<[u32; 4]>(), 0..4_usize), 4),
    ) {
        let builder = case.builder(&case.database());
        let [reference, tuned] = [true, false].map(|is_reference| {
            let mut world = builder.clone().reference(is_reference).build().unwrap();
            (0..case.schedule(&mut world).min(30)).for_each(|_| world.step());
            world
        });
        let whole = reference.bounds();
        assert_reads(&reference, &tuned, whole, 0);
        for ([x, y, width, height], gap) in rects {
            let (x, y) = (x % whole.width, y % whole.height);
            let (width, height) = (width % (whole.width - x + 1), height % (whole.height - y + 1));
            assert_reads(&reference, &tuned, Rect::new(x as i32, y as i32, width, height), gap);
        }
    }
}
